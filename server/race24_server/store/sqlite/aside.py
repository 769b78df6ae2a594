"""Damaged files that a recovery has set aside, as `damaged/NUMBER/`.

Nothing can be deleted from a damaged file, so all of it goes when anything in it must.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from .copies import flush_folder

_LABEL = "rooms.json"


class Label(msgspec.Struct):
    codes: set[str]  # of the rooms that the file may hold
    expires_at: int  # Unix seconds


class SetAside:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "damaged"

    def new_place(self, label: Label) -> Path:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        place = next(p for number in count(1) if not (p := self.folder / str(number)).exists())
        place.mkdir(mode=0o700)
        (place / _LABEL).write_bytes(msgspec.json.encode(label))
        return place

    def drop(self, code: str) -> None:
        """Delete those that may hold this room. If that fails, `finish_drops` retries."""
        places = self._places(lambda label: code in label.codes)
        for place in places:
            (place / _LABEL).unlink()
        for place in places:
            shutil.rmtree(place)
        if places:
            flush_folder(self.folder)

    def expire(self, expired_by: int) -> None:
        for place in self._places(lambda label: label.expires_at <= expired_by):
            shutil.rmtree(place, ignore_errors=True)

    def finish_drops(self) -> None:
        """Delete whatever has no label, such as the work of a recovery that was cut off."""
        for place in self.folder.glob("*/"):
            if not (place / _LABEL).exists():
                shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):  # It is not there, or not empty.
            self.folder.rmdir()

    def _places(self, is_meant: Callable[[Label], bool]) -> list[Path]:
        """One whose label cannot be read may hold anything."""
        found = []
        for file in self.folder.glob(f"*/{_LABEL}"):
            with suppress(msgspec.DecodeError):
                if not is_meant(msgspec.json.decode(file.read_bytes(), type=Label)):
                    continue
            found.append(file.parent)
        return found

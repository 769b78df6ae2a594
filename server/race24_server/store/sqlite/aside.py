"""Damaged files that a recovery has set aside, each in a folder `damaged/NUMBER/`.

Nothing can be deleted from inside a damaged file, so the whole file is deleted when anything in it
must be.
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
    """A label lies beside a damaged file, and says when that file must be deleted."""

    codes: set[str]  # of the rooms that the file may hold
    expires_at: int  # Unix seconds


class SetAside:
    """The `damaged/` folder inside a data folder."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "damaged"

    def new_place(self, label: Label) -> Path:
        """Make and label the folder with the lowest free number, and return it."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        numbered = (self.folder / str(number) for number in count(1))
        place = next(path for path in numbered if not path.exists())
        place.mkdir(mode=0o700)
        (place / _LABEL).write_bytes(msgspec.json.encode(label))
        return place

    def drop(self, code: str) -> None:
        """Delete the files that may hold this room. If that fails, `finish_drops` retries."""
        places = self._places_where(lambda label: code in label.codes)
        for place in places:
            (place / _LABEL).unlink()
        for place in places:
            shutil.rmtree(place)
        if places:
            flush_folder(self.folder)

    def expire(self, expired_by: int) -> None:
        for place in self._places_where(lambda label: label.expires_at <= expired_by):
            shutil.rmtree(place, ignore_errors=True)

    def finish_drops(self) -> None:
        """Delete whatever has no label, such as the work of a recovery that was cut off."""
        for place in self.folder.glob("*/"):
            if not (place / _LABEL).exists():
                shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):  # It is not there, or not empty.
            self.folder.rmdir()

    def _places_where(self, matches: Callable[[Label], bool]) -> list[Path]:
        """List the folders whose label matches.

        A folder whose label cannot be read may hold anything, so it always matches.
        """
        found = []
        for file in self.folder.glob(f"*/{_LABEL}"):
            with suppress(msgspec.DecodeError):
                if not matches(msgspec.json.decode(file.read_bytes(), type=Label)):
                    continue
            found.append(file.parent)
        return found

"""The folder of recent copies, as `copies/CODE/NUMBER`.

Each room has copies of its own, which only a later copy of that room pushes out. So an empty or
damaged store costs no copy, and deleting a room's copies touches no other room's. Copies are
numbered, so a wrong date cannot decide which of them stay.
"""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..contract import LogPosition, StoredRoom

KEPT = 3  # copies of each room
SPARE_BYTES = 50 * 2**20
"""No copy is written if it would leave the games less free disk space than this."""

_DRAFT = "draft"
_DROPPED = ".dropped"
_DIGEST_BYTES = 32


class Copy(NamedTuple):
    stored: StoredRoom
    made_at: float  # Unix seconds, only to be shown


class NoSpace(OSError):
    strerror = "the disk is nearly full"


class Copies:
    """The copies in one data folder. A file is a SHA-256 digest, then the room in MessagePack."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "copies"

    def codes(self) -> list[str]:
        """List the rooms that have a copy."""
        return sorted(code for code in _names_in(self.folder) if self._numbers(code))

    def latest(self, code: str) -> Copy | None:
        """Return the room's latest copy that is not damaged."""
        for number in reversed(self._numbers(code)):
            file = self.folder / code / str(number)
            with suppress(OSError, msgspec.DecodeError):
                content = memoryview(file.read_bytes())
                digest = content[:_DIGEST_BYTES]
                packed = content[_DIGEST_BYTES:]
                if hashlib.sha256(packed).digest() == digest:
                    return Copy(
                        msgspec.msgpack.decode(packed, type=StoredRoom), file.stat().st_mtime
                    )
        return None

    def is_ahead_of(self, code: str, head: LogPosition) -> bool:
        """Whether the room's copy is newer than `head`.

        If so, the store has lost the room or its latest moves, as when its write-ahead log is lost.
        """
        copy = self.latest(code)
        return copy is not None and end_of(copy.stored).version > head.version

    def keep(self, code: str, stored: StoredRoom, *, replaces_latest: bool) -> int:
        """Write a copy, whole or not at all, and return its size in bytes."""
        packed = msgspec.msgpack.encode(stored)
        room = self.folder / code
        if self._drop_marker(code).exists():
            self._remove(code)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if shutil.disk_usage(self.folder).free < len(packed) + SPARE_BYTES:
            raise NoSpace
        room.mkdir(mode=0o700, exist_ok=True)
        numbers = self._numbers(code)
        number = max(numbers, default=0) + 1
        if numbers and replaces_latest:
            number = numbers.pop()
        try:
            with open(room / _DRAFT, "wb", opener=_open_for_owner_only) as draft:
                draft.writelines([hashlib.sha256(packed).digest(), packed])
                draft.flush()
                os.fsync(draft.fileno())
            (room / _DRAFT).replace(room / str(number))
        finally:
            (room / _DRAFT).unlink(missing_ok=True)
        for old in numbers[: -(KEPT - 1)]:  # The new copy is one of those kept.
            (room / str(old)).unlink()
        return len(packed)

    def drop(self, code: str) -> None:
        """Delete a room's copies. If that fails, none is used again, and `finish_drops` retries."""
        if code.isalnum() and (self.folder / code).exists():
            try:
                self._remove(code)
            except OSError:
                self._drop_marker(code).touch(0o600)
                raise
            finally:
                flush_folder(self.folder)

    def finish_drops(self) -> None:
        for mark in self.folder.glob(f"*{_DROPPED}"):
            with suppress(OSError):
                self._remove(mark.stem)

    def _remove(self, code: str) -> None:
        if (self.folder / code).exists():
            shutil.rmtree(self.folder / code)
        self._drop_marker(code).unlink(missing_ok=True)

    def _drop_marker(self, code: str) -> Path:
        """Return the path of the file that marks a room's copies as still to be deleted."""
        return self.folder / (code + _DROPPED)

    def _numbers(self, code: str) -> list[int]:
        """List the numbers of the room's usable copies, oldest first."""
        if not code.isalnum() or os.path.exists(self._drop_marker(code)):  # noqa: PTH110
            return []
        return sorted(int(name) for name in _names_in(self.folder / code) if name.isdecimal())


def end_of(stored: StoredRoom) -> LogPosition:
    """Return the position at which a stored room's log ends."""
    return stored.entries[-1].position if stored.entries else stored.position


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _open_for_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def flush_folder(folder: Path) -> None:
    """Make the deletions and renames in a folder outlast a power cut.

    This does nothing on Windows, which cannot open a folder.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)

"""Keeping the copies up to date, on a connection that holds up no game."""

import sqlite3
import time

import msgspec

from ..contract import LogPosition, StoredRoom
from . import tables
from .copies import Copies, end_of

PAUSE_SECONDS = 10.0
"""The least time between two rounds of copying, as a laptop's server is killed without notice."""

_BYTES_A_SECOND = 100_000
_LONGEST_PAUSE_SECONDS = 600
_DAY_SECONDS = 86_400


class WorseThanItsCopy(Exception):
    """A room has lost its latest moves, or holds damage that SQLite cannot see."""


class Copier:
    """Decides which rooms to copy, and when.

    Each start of a server, and each day that it stays up, begins a new copy of a changed room.
    Until the next start or day, that copy is written over. So the older copies reach back several
    lessons.
    """

    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self._checked_heads: dict[str, LogPosition] = {}
        self._copied_today: set[str] = set()
        self._day_began = time.monotonic()
        self._bytes_written = 0

    def due(self, db: sqlite3.Connection) -> list[str]:
        """List the rooms that may have changed since their last copy."""
        if time.monotonic() - self._day_began >= _DAY_SECONDS:
            self._checked_heads = {}
            self._copied_today = set()
            self._day_began = time.monotonic()
        return [code for code, head in tables.heads(db) if self._checked_heads.get(code) != head]

    def copy(self, db: sqlite3.Connection, code: str) -> None:
        """Copy a room that has changed, or raise `WorseThanItsCopy` and keep its old copy."""
        head = tables.head(db, code)
        latest = None if code in self._checked_heads else self._copies.latest(code)
        if latest:
            end = end_of(latest.stored)
            if end == head:
                self._checked_heads[code] = head
                return
            if end.version > head.version:
                self._checked_heads[code] = head
                raise WorseThanItsCopy
        if stored := tables.load(db, code, with_records=True):
            if not _is_all_json(stored) and self._copies.latest(code):
                self._checked_heads[code] = head
                raise WorseThanItsCopy
            replaces_latest = code in self._copied_today
            self._bytes_written += self._copies.keep(code, stored, replaces_latest=replaces_latest)
            self._copied_today.add(code)
        self._checked_heads[code] = head

    def forget(self, code: str) -> None:
        """Forget a room whose copies have been deleted."""
        self._checked_heads.pop(code, None)
        self._copied_today.discard(code)

    def next_pause(self) -> float:
        """Return the seconds until the next round: more after much writing, to spare the disk."""
        written, self._bytes_written = self._bytes_written, 0
        return min(PAUSE_SECONDS + written // _BYTES_A_SECOND, _LONGEST_PAUSE_SECONDS)


def _is_all_json(stored: StoredRoom) -> bool:
    events = [entry.events for entry in stored.entries]
    try:
        for part in (stored.snapshot, *events, *stored.records.values()):
            msgspec.json.decode(part, type=msgspec.Raw)
            part.decode()
    except (ValueError, TypeError, AttributeError):
        return False
    return True

"""Keeping the copies up to date, on a connection that holds up no game."""

import sqlite3
import time

import msgspec

from ..contract import LogPosition, Stored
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
    """Each start of a server, and each day that it stays up, begins a new copy of a changed room.

    Until the next of those, that copy is written over. The older ones so reach back some lessons.
    """

    def __init__(self, copies: Copies) -> None:
        self._copies = copies
        self._seen: dict[str, LogPosition] = {}
        self._begun: set[str] = set()
        self._day_began = time.monotonic()
        self._written = 0

    def due(self, db: sqlite3.Connection) -> list[str]:
        """The rooms that may have changed since their last copy."""
        if time.monotonic() - self._day_began >= _DAY_SECONDS:
            self._seen, self._begun, self._day_began = {}, set(), time.monotonic()
        return [code for code, head in tables.heads(db) if self._seen.get(code) != head]

    def copy(self, db: sqlite3.Connection, code: str) -> None:
        head = tables.head(db, code)
        if code not in self._seen and (latest := self._copies.latest(code)):
            end = end_of(latest.stored)
            if end == head:
                self._seen[code] = head
                return
            if end.version > head.version:
                self._seen[code] = head
                raise WorseThanItsCopy
        if stored := tables.load(db, code, with_records=True):
            if not _is_all_json(stored) and self._copies.latest(code):
                self._seen[code] = head
                raise WorseThanItsCopy
            self._written += self._copies.keep(code, stored, replaces_latest=code in self._begun)
            self._begun.add(code)
        self._seen[code] = head

    def forget(self, code: str) -> None:
        """Its copies have been dropped."""
        self._seen.pop(code, None)
        self._begun.discard(code)

    def next_pause(self) -> float:
        """In seconds. It is longer after much was written, to spare the disk."""
        written, self._written = self._written, 0
        return min(PAUSE_SECONDS + written // _BYTES_A_SECOND, _LONGEST_PAUSE_SECONDS)


def _is_all_json(stored: Stored) -> bool:
    events = [entry.events for entry in stored.entries]
    try:
        for part in (stored.snapshot, *events, *stored.records.values()):
            msgspec.json.decode(part, type=msgspec.Raw)
            part.decode()
    except (ValueError, TypeError, AttributeError):
        return False
    return True

"""Writing a room with a year of records, which in one transaction would hold up every game.

A new room is written in parts. Until the last one, its row has version 0, and no read counts it as
a room.
"""

import json
from collections.abc import Iterator
from itertools import islice
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace as with_fields

from ..contract import EMPTY_LOG, Change, LogPosition
from . import tables

RECORDS_AT_ONCE = 1500


def reserve(db: Connection, code: str, change: Change) -> bool:
    """Claim the code for an unfinished room, and return whether it was free."""
    row = code, change.batch, change.expires_at
    return db.execute("INSERT OR IGNORE INTO rooms VALUES (?, 0, ?, ?)", row).rowcount == 1


def parts(change: Change) -> Iterator[dict[str, bytes]]:
    rest = iter(change.records.items())
    while part := dict(islice(rest, RECORDS_AT_ONCE)):
        yield part


def add(db: Connection, code: str, change: Change, part: dict[str, bytes]) -> None:
    """Write some of the records, unless the code no longer belongs to this unfinished room."""
    if tables.head(db, code) == (0, change.batch):
        tables.write_records(db, code, part)


def finish(db: Connection, code: str, change: Change) -> bool:
    """Make the unfinished room a real one. Return False if a replacement has taken its code."""
    if tables.head(db, code) != (0, change.batch):
        return False
    tables.begin_log(db, code, with_fields(change, records={}))
    return True


def abandon(db: Connection, batch: str | None = None) -> None:
    """Delete the unfinished room that this batch began, or with no batch all unfinished rooms."""
    db.execute("DELETE FROM rooms WHERE version = 0 AND batch = coalesce(?, batch)", (batch,))


class Difference(NamedTuple):
    """How the records of a replacement differ from those that are stored."""

    head: LogPosition  # where the log ended when they were compared
    gone: list[str]
    changed: dict[str, bytes]


def difference(db: Connection, code: str, change: Change) -> Difference:
    """Compare the change's records with the stored ones, so that few need to be written.

    A class that comes back from another computer has mostly the same records.
    """
    stored = dict(db.execute("SELECT name, record FROM records WHERE code = ?", (code,)))
    gone = [name for name in stored if name not in change.records]
    changed = {name: new for name, new in change.records.items() if stored.get(name) != new}
    return Difference(tables.head(db, code), gone, changed)


def replace(db: Connection, code: str, change: Change, known: Difference | None) -> None:
    """Replace a room. If `known` is still up to date, write only the records that differ."""
    if known is None or known.head == EMPTY_LOG or known.head != tables.head(db, code):
        return tables.replace(db, code, change)
    db.execute("DELETE FROM log WHERE code = ?", (code,))
    db.execute("DELETE FROM boards WHERE code = ?", (code,))
    db.execute(
        "DELETE FROM records WHERE code = ? AND name IN (SELECT value FROM json_each(?))",
        (code, json.dumps(known.gone)),
    )
    return tables.begin_log(db, code, with_fields(change, records=known.changed))

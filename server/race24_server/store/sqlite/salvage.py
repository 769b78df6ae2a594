"""Reading around damaged pages. A row can be found by its index, or by a scan of its table."""

import sqlite3
from sqlite3 import Connection
from typing import Any

from ..contract import Change, Entry, LogPosition, Salvage, Scoreboard, StoredRoom
from . import tables
from .faults import is_damage

Rows = list[tuple[Any, ...]]


def _readable(db: Connection, query: str, *values: object) -> tuple[Rows, bool]:
    """Return the rows that come before any damage, and whether those are all of them."""
    rows: Rows = []
    try:
        rows.extend(db.execute(query, values))
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return rows, False
    return rows, True


def _read_by_any_query(
    db: Connection, queries: list[str], *values: object
) -> tuple[set[Any], bool]:
    """Try equivalent queries for one column, until one of them runs to its end.

    Return every value that was read, and whether any query ran to its end.
    """
    found: set[Any] = set()
    for query in queries:
        rows, is_complete = _readable(db, query, *values)
        found.update(value for (value,) in rows)
        if is_complete:
            return found, True
    return found, False


def _rows(
    db: Connection, columns: str, table: str, where: str, *values: object
) -> tuple[Rows, bool]:
    """Return every matching row that can be read, and whether those are all of them."""
    rows, is_complete = _readable(db, f"SELECT {columns} FROM {table} WHERE {where}", *values)
    if is_complete:
        return rows, True
    queries = [f"SELECT rowid FROM {table} {way} WHERE {where}" for way in ("", "NOT INDEXED")]
    ids, is_complete = _read_by_any_query(db, queries, *values)
    one = f"SELECT {columns} FROM {table} WHERE rowid = ?"
    rows = [row for rowid in ids for row in _readable(db, one, rowid)[0]]
    return rows, is_complete and len(rows) == len(ids)


def codes(db: Connection, expired_by: int | None) -> list[str]:
    """List the rooms' codes, or only those of the rooms that had expired by a Unix time.

    If the table of rooms is damaged, so are some dates, and those rooms count as expired.
    """
    query = "SELECT code FROM rooms WHERE version AND expires_at <= coalesce(?, expires_at)"
    rows, is_complete = _readable(db, query, expired_by)
    if is_complete:
        return [code for (code,) in rows]
    queries = [
        f"SELECT code FROM {table}" for table in ("rooms", "snapshots", "snapshots NOT INDEXED")
    ]
    found = (code for code in _read_by_any_query(db, queries)[0] if isinstance(code, str))
    return [code for code in found if expired_by is None or _expiry(db, code) <= expired_by]


def _expiry(db: Connection, code: str) -> int:
    rows, _ = _readable(db, "SELECT expires_at FROM rooms WHERE code = ?", code)
    return int(rows[0][0]) if rows else 0


def room(db: Connection, code: str) -> Salvage:
    """Return what can be read of a room."""
    snapshots, is_complete = _rows(db, "room, version, batch", "snapshots", "code = ?", code)
    if not snapshots:
        return Salvage(None, is_complete and not _expiry(db, code))
    snapshot, version, batch = snapshots[0]
    return since(db, code, snapshot, LogPosition(version, batch))


def since(db: Connection, code: str, snapshot: bytes, start: LogPosition) -> Salvage:
    """Return what can be read of a room, from a snapshot that may have been kept elsewhere."""
    end = start
    columns = "version, batch, previous, events"
    later = "code = ? AND version > ?"
    log, has_log = _rows(db, columns, "log", later, code, start.version)
    following = {
        previous: Entry(LogPosition(version, batch), previous, events)
        for version, batch, previous, events in log
    }
    entries = []
    while entry := following.pop(end.batch, None):
        entries.append(entry)
        end = entry.position
    records, has_records = _rows(db, "name, record", "records", "code = ?", code)
    stored = StoredRoom(snapshot, start, entries, _expiry(db, code), dict(records))
    return Salvage(stored, has_log and has_records and len(entries) == len(log))


def is_sound(db: Connection) -> bool:
    """Whether SQLite's own integrity check passes."""
    return _readable(db, "PRAGMA integrity_check(1)") == ([("ok",)], True)


def is_all_json(db: Connection) -> bool:
    """Whether every snapshot, entry and record is JSON, which SQLite's own check does not test."""
    return all(
        _readable(db, f"SELECT 1 FROM {table} WHERE NOT json_valid(CAST({column} AS TEXT))")
        == ([], True)
        for table, column in (("snapshots", "room"), ("log", "events"), ("records", "record"))
    )


def breaks_every_room(db: Connection) -> bool:
    """Whether writing a room meets damage at the start, middle and end of the indexes alike.

    Each trial write is rolled back.
    """
    return all(_fails_as_a_room(db, code) for code in ("0", "M", "~"))


def _fails_as_a_room(db: Connection, code: str) -> bool:
    large = bytes(10_000)  # It takes new pages, and so tries the list of free ones.
    trial = Change(
        "", b"[]", expires_at=1, snapshot=large, records={"": b""}, scores=Scoreboard({"": 0})
    )
    try:
        db.execute("BEGIN IMMEDIATE")
        tables.replace(db, code, trial)
    except sqlite3.Error as error:
        return is_damage(error)
    finally:
        db.rollback()
    return False

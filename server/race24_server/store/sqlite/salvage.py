"""Reading around damaged pages. A row can be found by its index, or by a scan of its table."""

import sqlite3
from sqlite3 import Connection
from typing import Any

from ..contract import Change, Entry, LogPosition, Salvage, Scoreboard, Stored
from . import tables
from .faults import is_damage

Rows = list[tuple[Any, ...]]


def _readable(db: Connection, query: str, *values: object) -> tuple[Rows, bool]:
    """The rows that come before any damage, and whether those are all."""
    rows: Rows = []
    try:
        rows.extend(db.execute(query, values))
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return rows, False
    return rows, True


def _by_any(db: Connection, queries: list[str], *values: object) -> tuple[set[Any], bool]:
    """One column, from queries that should all give the same, until one runs to its end."""
    found: set[Any] = set()
    for query in queries:
        rows, is_all = _readable(db, query, *values)
        found.update(value for (value,) in rows)
        if is_all:
            return found, True
    return found, False


def _rows(
    db: Connection, columns: str, table: str, where: str, *values: object
) -> tuple[Rows, bool]:
    """Every such row that can be read, and whether those are all."""
    rows, is_all = _readable(db, f"SELECT {columns} FROM {table} WHERE {where}", *values)
    if is_all:
        return rows, True
    ways = [f"SELECT rowid FROM {table} {way} WHERE {where}" for way in ("", "NOT INDEXED")]
    ids, is_all = _by_any(db, ways, *values)
    one = f"SELECT {columns} FROM {table} WHERE rowid = ?"
    rows = [row for rowid in ids for row in _readable(db, one, rowid)[0]]
    return rows, is_all and len(rows) == len(ids)


def codes(db: Connection, expired_by: int | None) -> list[str]:
    """If the list of rooms is damaged, so are some dates, and those rooms count as expired."""
    query = "SELECT code FROM rooms WHERE version AND expires_at <= coalesce(?, expires_at)"
    rows, is_all = _readable(db, query, expired_by)
    if is_all:
        return [code for (code,) in rows]
    ways = [
        f"SELECT code FROM {table}" for table in ("rooms", "snapshots", "snapshots NOT INDEXED")
    ]
    found = (code for code in _by_any(db, ways)[0] if isinstance(code, str))
    return [code for code in found if expired_by is None or _expiry(db, code) <= expired_by]


def _expiry(db: Connection, code: str) -> int:
    rows, _ = _readable(db, "SELECT expires_at FROM rooms WHERE code = ?", code)
    return int(rows[0][0]) if rows else 0


def room(db: Connection, code: str) -> Salvage:
    snapshots, is_all = _rows(db, "room, version, batch", "snapshots", "code = ?", code)
    if not snapshots:
        return Salvage(None, is_all and not _expiry(db, code))
    snapshot, *at = snapshots[0]
    return since(db, code, snapshot, LogPosition(*at))


def since(db: Connection, code: str, snapshot: bytes, start: LogPosition) -> Salvage:
    """The room, from a snapshot that may have been kept elsewhere."""
    end = start
    columns, later = "version, batch, previous, events", "code = ? AND version > ?"
    log, has_log = _rows(db, columns, "log", later, code, start.version)
    following = {row[2]: Entry(LogPosition(*row[:2]), *row[2:]) for row in log}
    entries = []
    while entry := following.pop(end.batch, None):
        entries.append(entry)
        end = entry.position
    records, has_records = _rows(db, "name, record", "records", "code = ?", code)
    stored = Stored(snapshot, start, entries, _expiry(db, code), dict(records))
    return Salvage(stored, has_log and has_records and len(entries) == len(log))


def is_sound(db: Connection) -> bool:
    return _readable(db, "PRAGMA integrity_check(1)") == ([("ok",)], True)


def is_all_json(db: Connection) -> bool:
    """SQLite's own check does not look inside a row."""
    return all(
        _readable(db, f"SELECT 1 FROM {table} WHERE NOT json_valid(CAST({column} AS TEXT))")
        == ([], True)
        for table, column in (("snapshots", "room"), ("log", "events"), ("records", "record"))
    )


def breaks_every_room(db: Connection) -> bool:
    """Whether a room fails wherever in the indexes it is put. This writes nothing."""
    return all(_fails_as_a_room(db, code) for code in ("0", "M", "~"))


def _fails_as_a_room(db: Connection, code: str) -> bool:
    large = bytes(10_000)  # It takes new pages, and so tries the list of free ones.
    trial = Change("", b"[]", 1, large, records={"": b""}, scores=Scoreboard({"": 0}))
    try:
        db.execute("BEGIN IMMEDIATE")
        tables.replace(db, code, trial)
    except sqlite3.Error as error:
        return is_damage(error)
    finally:
        db.rollback()
    return False

"""The SQL of the SQLite store. Each function runs inside a transaction, off the event loop."""

import json
from collections.abc import Sequence
from importlib.resources import files
from itertools import islice
from sqlite3 import Connection

from ... import FORMAT
from ..contract import (
    EMPTY_LOG,
    HEARTBEAT_KEPT,
    AppendResult,
    Change,
    Entry,
    LogPosition,
    Scoreboard,
    StoredRoom,
    require_continuation,
)

SCHEMA = files(__package__).joinpath("schema.sql").read_text("utf-8")

_ROWS_AT_ONCE = 300


def _check_writable(db: Connection) -> None:
    """Fail on a read-only file, where `BEGIN IMMEDIATE` alone succeeds. This writes nothing."""
    db.execute("DELETE FROM boards WHERE 0")


def upgrade(db: Connection) -> None:
    _check_writable(db)
    for statement in SCHEMA.split(";"):  # `executescript` would end the transaction.
        db.execute(statement)
    if db.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
        db.execute(f"PRAGMA user_version = {FORMAT}")


def head(db: Connection, code: str) -> LogPosition:
    """Return the position at which a room's log ends."""
    row = db.execute("SELECT version, batch FROM rooms WHERE code = ?", (code,)).fetchone()
    return LogPosition(*row) if row else EMPTY_LOG


def heads(db: Connection) -> list[tuple[str, LogPosition]]:
    rows = db.execute("SELECT code, version, batch FROM rooms WHERE version")
    return [(code, LogPosition(version, batch)) for code, version, batch in rows]


def append(db: Connection, code: str, after: LogPosition, change: Change | None) -> AppendResult:
    if change and change.expires_at:
        if not _move_head(db, code, after, change):
            return AppendResult.CONFLICT
        _write(db, code, after, change)
    elif head(db, code) != after:
        return AppendResult.CONFLICT
    elif change:
        db.execute("DELETE FROM rooms WHERE code = ?", (code,))
    else:
        _check_writable(db)
    return AppendResult.STORED


def replace(db: Connection, code: str, change: Change) -> None:
    db.execute("DELETE FROM rooms WHERE code = ?", (code,))
    _move_head(db, code, EMPTY_LOG, change)
    _write(db, code, EMPTY_LOG, change)


def begin_log(db: Connection, code: str, change: Change) -> None:
    """Write the first entry of a room that already has its row and some records."""
    db.execute(
        "UPDATE rooms SET version = 1, batch = ?, expires_at = ? WHERE code = ?",
        (change.batch, change.expires_at, code),
    )
    _write(db, code, EMPTY_LOG, change)


def _move_head(db: Connection, code: str, after: LogPosition, change: Change) -> bool:
    """Advance the room's version if its log ends at `after`, and return whether it did.

    One statement does both the check and the update.
    """
    version = after.version + 1
    if after == EMPTY_LOG:
        moved = db.execute(
            "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)",
            (code, version, change.batch, change.expires_at),
        )
    else:
        moved = db.execute(
            "UPDATE rooms SET version = ?, batch = ?, expires_at = ?"
            " WHERE code = ? AND version = ? AND batch = ?",
            (version, change.batch, change.expires_at, code, after.version, after.batch),
        )
    return moved.rowcount == 1


def _write(db: Connection, code: str, after: LogPosition, change: Change) -> None:
    version = after.version + 1
    db.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?)",
        (code, version, change.batch, after.batch, change.events),
    )
    if change.snapshot:
        db.execute(
            "REPLACE INTO snapshots VALUES (?, ?, ?, ?)",
            (code, version, change.batch, change.snapshot),
        )
        db.execute("DELETE FROM log WHERE code = ? AND version <= ?", (code, version - change.keep))
    write_records(db, code, change.records)
    for name, scores in (("scores", change.scores), ("totals", change.totals)):
        if scores:
            _write_board(db, code, name, scores)


def write_records(db: Connection, code: str, records: dict[str, bytes]) -> None:
    """Write many records in each statement, as a class from a file brings a year of them."""
    rest = iter(records.items())
    while some := list(islice(rest, _ROWS_AT_ONCE)):
        rows = ", ".join(["(?, ?, ?)"] * len(some))
        values = [value for name, record in some for value in (code, name, record)]
        db.execute(f"REPLACE INTO records VALUES {rows}", values)


def _write_board(db: Connection, code: str, name: str, board: Scoreboard) -> None:
    if board.whole:
        db.execute("DELETE FROM boards WHERE code = ? AND board = ?", (code, name))
    # One statement for all rows: the thread waits for Python's lock again after each one it runs.
    db.execute(
        "REPLACE INTO boards SELECT ?, ?, key, value FROM json_each(?)",
        (code, name, json.dumps(board.scores, ensure_ascii=False)),
    )


def _entries(db: Connection, code: str, after: int) -> list[Entry]:
    rows = db.execute(
        "SELECT version, batch, previous, events FROM log"
        " WHERE code = ? AND version > ? ORDER BY version",
        (code, after),
    )
    return [
        Entry(LogPosition(version, batch), previous, events)
        for version, batch, previous, events in rows
    ]


def read(db: Connection, code: str, after: LogPosition) -> list[Entry]:
    if head(db, code) == after:
        return []
    return require_continuation(after, _entries(db, code, after.version))


def load(db: Connection, code: str, with_records: bool) -> StoredRoom | None:
    row = db.execute(
        "SELECT room, snapshots.version, snapshots.batch, expires_at"
        " FROM snapshots JOIN rooms USING (code) WHERE code = ?",
        (code,),
    ).fetchone()
    if row is None:
        return None
    snapshot, version, batch, expires_at = row
    query = "SELECT name, record FROM records WHERE code = ?"
    found = dict(db.execute(query, (code,))) if with_records else {}
    return StoredRoom(
        snapshot, LogPosition(version, batch), _entries(db, code, version), expires_at, found
    )


def records(db: Connection, code: str, names: Sequence[str]) -> dict[str, bytes]:
    query = (
        "SELECT name, record FROM records"
        " WHERE code = ? AND name IN (SELECT value FROM json_each(?))"
    )
    return dict(db.execute(query, (code, json.dumps(list(names)))))


def scoreboard(db: Connection, code: str, name: str) -> dict[str, int]:
    query = "SELECT name, score FROM boards WHERE code = ? AND board = ?"
    return dict(db.execute(query, (code, name)))


def sweep_note(db: Connection) -> bytes | None:
    note: bytes | None = db.execute("SELECT max(note) FROM sweeps").fetchone()[0]
    return note


def keep_sweep_note(db: Connection, note: bytes) -> None:
    db.execute("REPLACE INTO sweeps (rowid, note) VALUES (1, ?)", (note,))


def heartbeat(db: Connection, server: str, now: int) -> None:
    db.execute("DELETE FROM heartbeats WHERE at < ?", (now - HEARTBEAT_KEPT * 1000,))
    db.execute("REPLACE INTO heartbeats VALUES (?, ?)", (server, now))


def heartbeats(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT server, at FROM heartbeats"))

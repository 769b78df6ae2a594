"""The store that keeps rooms in one SQLite file, for one server."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ... import FORMAT
from ..contract import (
    EMPTY_LOG,
    NO_CONDITIONS,
    AppendResult,
    Change,
    Entry,
    LogDiverged,
    LogPosition,
    Salvage,
    Store,
    StoreDamaged,
    StoredRoom,
    StoreError,
    StoreFull,
    WriteConditions,
    check_format,
)
from . import bulk, faults, salvage, tables
from .copies import Copies, end_of
from .upkeep import Upkeep

log = logging.getLogger(__name__)
T = TypeVar("T")

FILE_NAME = "race24.sqlite3"
BUSY_SECONDS = 5.0
"""How long a write waits for another program's."""

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=1",  # Without it, macOS leaves a flush in the drive's cache.
    "foreign_keys=1",
    "secure_delete=1",
    "cell_size_check=1",  # A damaged page is noticed before it is written to.
)


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    writes: bool
    done: asyncio.Future[Any]


class SqliteStore(Store):
    """All waiting calls run in one transaction, so that many rooms share one flush to disk."""

    def __init__(self, folder: Path, *, lock: bool = True) -> None:
        self.description = f"SQLite in {folder}"
        self._folder = folder
        self._file = folder / FILE_NAME
        self._is_serving = lock
        self._opened: os.stat_result | None = None
        self._damaged_rooms: set[str] = set()
        self._logged: set[str] = set()
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection | None = None
        self._upkeep: Upkeep | None = None
        self._is_damaged = False
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None

    @property
    def is_damaged(self) -> bool:
        return self._is_damaged

    @property
    def keeps_deleted_data(self) -> bool:
        return bool(self._upkeep and self._upkeep.keeps_deleted_data)

    async def open(self) -> list[str]:
        try:
            warnings = await self._in_thread(self._open)
        except OSError as error:
            reason = error.strerror
            raise StoreError(f"Cannot use the data folder {self._folder}: {reason}.") from None
        except sqlite3.Error as error:
            if faults.is_damage(error):
                fault = "is not a database, or is cut short or damaged at its start"
                raise faults.unusable(self._file, fault) from None
            raise faults.explain(error, self._file) from None
        if self._is_serving:
            self._require_upkeep().start()
        return warnings

    def _open(self) -> list[str]:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        warnings = faults.check_before_opening(self._file)
        if self._is_serving:
            self._lock = faults.take_lock(self._folder)
        db = self._db = sqlite3.connect(self._file, BUSY_SECONDS, isolation_level=None)
        (stored_format,) = db.execute("PRAGMA user_version").fetchone()
        check_format(stored_format, str(self._folder))
        is_new = not stored_format
        if is_new:
            with suppress(OSError):  # Some file systems have no owners.
                self._file.chmod(0o600)
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        if is_new:
            db.executescript(f"BEGIN; {tables.SCHEMA} PRAGMA user_version = {FORMAT}; COMMIT;")
        self._opened = self._file.stat()
        self._upkeep = Upkeep(self._file, db, self._thread, self._log_once)
        if self._is_serving:
            with suppress(sqlite3.Error):  # Whatever is wrong, the next write meets it too.
                bulk.abandon(db)
            self._look_for_shared_damage()
            warnings += faults.about_lost_rooms(self._folder, salvage.codes(db, None))
        return warnings

    def _require_upkeep(self) -> Upkeep:
        if self._upkeep is None:
            raise StoreError("The store is closed.")
        return self._upkeep

    async def upgrade(self) -> None:
        await self._run(tables.upgrade, writes=True)

    async def close(self) -> None:
        upkeep, self._upkeep = self._upkeep, None
        if upkeep:
            await upkeep.stop()
        if self._worker:
            await self._worker
        for connection in filter(None, (self._db, self._lock)):
            await self._in_thread(connection.close)
        if upkeep:
            upkeep.release_file()
        self._db = self._lock = None
        self._thread.shutdown()

    async def time(self) -> float:
        await self._run(lambda db: None)
        return time.time() * 1000

    async def append(
        self,
        code: str,
        after: LogPosition,
        change: Change | None,
        conditions: WriteConditions = NO_CONDITIONS,
    ) -> AppendResult:
        def work(db: sqlite3.Connection) -> AppendResult:
            return tables.append(db, code, after, change)

        if change and change.shred:
            return await self._unless_damaged(code, partial(self._shred, code, work))
        is_large = change and len(change.records) > bulk.RECORDS_AT_ONCE
        if change and is_large and after == EMPTY_LOG and self._is_serving:
            return await self._add_in_parts(code, change)
        return await self._unless_damaged(code, partial(self._run, work, writes=True))

    async def _add_in_parts(self, code: str, change: Change) -> AppendResult:
        """Write a large new room in several transactions, so that games go on in between."""
        write = partial(self._run, writes=True)
        if not await write(lambda db: bulk.reserve(db, code, change)):
            return AppendResult.CONFLICT
        try:
            for part in bulk.parts(change):
                await write(partial(bulk.add, code=code, change=change, part=part))
            is_stored = await write(lambda db: bulk.finish(db, code, change))
        except StoreError:
            await write(lambda db: bulk.abandon(db, change.batch))
            raise
        return AppendResult.STORED if is_stored else AppendResult.CONFLICT

    async def replace(self, code: str, change: Change) -> None:
        """Replace a room, and shred the old one, which may hold a pupil who was deleted since."""
        known = None
        if len(change.records) > bulk.RECORDS_AT_ONCE:
            with suppress(StoreDamaged):
                known = await self._run_long_read(lambda db: bulk.difference(db, code, change))

        def work(db: sqlite3.Connection) -> AppendResult:
            bulk.replace(db, code, change, known)
            return AppendResult.STORED

        await self._shred(code, work)
        self._damaged_rooms.discard(code)

    async def _shred(
        self, code: str, work: Callable[[sqlite3.Connection], AppendResult]
    ) -> AppendResult:
        """Do `work`, and then clear what it overwrote from every file."""
        upkeep = self._require_upkeep()

        def work_and_drop_copies(db: sqlite3.Connection) -> AppendResult:
            if (outcome := work(db)) == AppendResult.STORED:
                upkeep.drop_copies(code)
            return outcome

        async def write_and_clear() -> AppendResult:
            async with upkeep.lock:
                outcome = await self._run(work_and_drop_copies, writes=True)
                await upkeep.clear_traces()
            return outcome

        return await asyncio.shield(write_and_clear())

    async def expire_copies(self, expired_by: int) -> None:
        await self._require_upkeep().expire(expired_by)

    async def read(self, code: str, after: LogPosition) -> list[Entry]:
        return await self._unless_damaged(
            code, partial(self._run, lambda db: tables.read(db, code, after))
        )

    async def load(self, code: str, *, with_records: bool = False) -> StoredRoom | None:
        run = self._run_long_read if with_records else self._run
        return await self._unless_damaged(
            code, lambda: run(lambda db: tables.load(db, code, with_records))
        )

    async def _run_long_read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a long read outside the writer's thread, where every room would wait for it."""
        try:
            return await self._require_upkeep().read(work)
        except sqlite3.Error as error:
            raise await self._in_thread(self._explain, error) from None

    async def salvage(self, code: str) -> Salvage:
        return await self._run(lambda db: salvage.room(db, code))

    async def salvage_since(self, code: str, older: StoredRoom) -> Salvage:
        """Return an older copy of a room, continued with all that can be read since."""
        end = end_of(older)
        found = await self._run(lambda db: salvage.since(db, code, older.snapshot, end))
        assert found.stored
        entries = older.entries + found.stored.entries
        records = older.records | found.stored.records
        return found._replace(stored=older._replace(entries=entries, records=records))

    async def looks_whole(self) -> bool:
        """Check the file for damage. This decodes no room, so it is quick enough for a start."""
        return await self._run(lambda db: salvage.is_sound(db) and salvage.is_all_json(db))

    async def rooms_behind_their_copies(self) -> list[str]:
        """List the rooms whose copy is newer than the store, including those that it has lost."""
        copies = Copies(self._folder)
        heads = dict(await self._run(tables.heads))
        return [
            code for code in copies.codes() if copies.is_ahead_of(code, heads.get(code, EMPTY_LOG))
        ]

    async def verify(self) -> None:
        if not await self._run(salvage.is_sound):
            raise faults.damaged(self._file)

    async def records(self, code: str, names: Sequence[str]) -> dict[str, bytes]:
        return await self._run(lambda db: tables.records(db, code, names))

    async def scoreboard(self, code: str, name: str) -> dict[str, int]:
        return await self._run(lambda db: tables.scoreboard(db, code, name))

    async def codes(self, *, expired_by: int | None = None) -> list[str]:
        return await self._run(lambda db: salvage.codes(db, expired_by))

    async def sweep_note(self) -> bytes | None:
        return await self._run(tables.sweep_note)

    async def keep_sweep_note(self, note: bytes) -> None:
        await self._run(lambda db: tables.keep_sweep_note(db, note), writes=True)

    async def _unless_damaged(self, code: str, call: Callable[[], Awaitable[T]]) -> T:
        """Make a call about a room, unless that room has already met damage.

        A damaged room stays shut, or it would load, fail and load again without end.
        """
        if code in self._damaged_rooms:
            raise faults.damaged(self._file)
        try:
            return await call()
        except StoreDamaged:
            self._damaged_rooms.add(code)
            raise

    async def heartbeat(self, server: str, now: int) -> None:
        await self._run(lambda db: tables.heartbeat(db, server, now), writes=True)

    async def heartbeats(self, servers: Collection[str]) -> dict[str, int]:
        kept = await self._run(tables.heartbeats)
        return {server: kept.get(server, 0) for server in servers}

    def _in_thread(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *args)

    def _run(
        self, work: Callable[[sqlite3.Connection], T], *, writes: bool = False
    ) -> asyncio.Future[T]:
        """Queue `work` for the next transaction, and return a future of its result."""
        if self._db is None:
            raise StoreError("The store is closed.")
        job = _Job(work, writes, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._worker = self._worker or asyncio.create_task(self._run_waiting_jobs())
        return job.done

    async def _run_waiting_jobs(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            results = await self._in_thread(self._transact, jobs)
            for job, result in zip(jobs, results, strict=True):
                if job.done.cancelled():
                    continue
                if isinstance(result, Exception):
                    job.done.set_exception(result)
                else:
                    job.done.set_result(result)
        self._worker = None

    def _transact(self, jobs: list[_Job]) -> list[Any]:
        """Run the jobs in one transaction, and return each one's result or exception."""
        assert self._db
        assert self._opened
        writes = any(job.writes for job in jobs)
        try:
            faults.check_in_place(self._file, self._opened)
            with self._db as db:
                db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                results = [_attempt(job, db) for job in jobs]
                if not writes:
                    db.rollback()  # SQLite refuses to commit after reading a damaged page.
                return results
        except Exception as error:
            if len(jobs) > 1:  # Run each alone, so that one job's failure does not fail the others.
                return [self._transact([job])[0] for job in jobs]
            return [self._explain(error) if isinstance(error, sqlite3.Error) else error]

    def _explain(self, error: sqlite3.Error) -> StoreError:
        """Turn an error into a `StoreError`, which a server logs once.

        A full disk is not logged here, because the caller that meets it logs it.
        """
        fault = faults.explain(error, self._file)
        if not isinstance(fault, StoreFull):
            self._log_once(fault)
        if isinstance(fault, StoreDamaged) and self._is_serving:
            self._look_for_shared_damage()
        return fault

    def _look_for_shared_damage(self) -> None:
        if self._db and not self._is_damaged and salvage.breaks_every_room(self._db):
            self._is_damaged = True
            self._log_once(faults.damaged(self._file))

    def _log_once(self, fault: object) -> None:
        if self._is_serving and str(fault) not in self._logged:
            self._logged.add(str(fault))
            log.error("%s", fault)


def _attempt(job: _Job, db: sqlite3.Connection) -> Any:
    """Run a job. `LogDiverged` is returned as its result, so that the transaction goes on."""
    try:
        return job.work(db)
    except LogDiverged as diverged:
        return diverged

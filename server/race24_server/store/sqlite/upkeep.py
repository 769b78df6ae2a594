"""The work that goes on beside the games: making copies, and making deletions reach every file."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from . import faults, tables
from .aside import SetAside
from .copier import Copier, WorseThanItsCopy
from .copies import Copies
from .traces import Scrubber

T = TypeVar("T")

_RETRY_SECONDS = 0.25
_LAST_WORK_SECONDS = 2
_STEPS_AWAITED = 16
_SHARING_VIOLATION = 32
"""Windows gives this error for deleting a file that another program reads. A retry will work."""


class Upkeep:
    """Runs the background work, with a thread and a connection of its own for reading.

    Create it in the writer's thread.
    """

    def __init__(
        self,
        file: Path,
        writer: sqlite3.Connection,
        writers_thread: ThreadPoolExecutor,
        report: Callable[[object], None],
    ) -> None:
        self._file = file
        self._writers_thread = writers_thread
        self._report = report
        self._copies = Copies(file.parent)
        self._set_aside = SetAside(file.parent)
        self._copier = Copier(self._copies)
        self._scrubber = Scrubber(writer, file)
        self._reader = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1, "sqlite-reader")
        self._tasks: list[asyncio.Task[None]] = []
        self._has_deleted = asyncio.Event()
        self._lacks_copy = asyncio.Event()
        self.keeps_deleted_data = False
        self.lock = asyncio.Lock()
        """Deletions and reads hold this, so that no copy is made of what is being deleted."""

    def start(self) -> None:
        self._scrubber.start_over()  # The last server may have been killed amid a deletion.
        self._has_deleted.set()
        self._tasks = [
            asyncio.create_task(self._keep_copying()),
            asyncio.create_task(self._keep_scrubbing()),
        ]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_WORK_SECONDS):
                if self._tasks:
                    await self._copy_changed_rooms()
                while not self._scrubber.is_done and await self._scrub():
                    pass
        async with self.lock:
            await self._in_thread(self._reader.close)
        self._thread.shutdown()

    def release_file(self) -> None:
        """Close the scrubber's file. Call this once the writer has closed."""
        self._scrubber.close()

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a read that may be long, in a transaction on the reader's connection."""

        def in_a_transaction() -> T:
            self._reader.execute("BEGIN")
            try:
                return work(self._reader)
            finally:
                self._reader.rollback()

        async def with_the_lock() -> T:
            async with self.lock:
                return await self._in_thread(in_a_transaction)

        # The thread cannot be stopped, so the lock is held even if the caller is cancelled.
        return await asyncio.shield(with_the_lock())

    def _in_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    # Copies.

    async def _keep_copying(self) -> None:
        while True:
            self._lacks_copy.clear()
            await self._copy_changed_rooms()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._copier.next_pause()):
                    await self._lacks_copy.wait()

    async def _copy_changed_rooms(self) -> None:
        await self._read_or_report(lambda _: self._finish_drops())
        for code in await self._read_or_report(self._copier.due) or ():
            await self._read_or_report(partial(self._copier.copy, code=code))

    async def _read_or_report(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run a read. If it fails, report the fault and return None."""
        try:
            return await self.read(work)
        except WorseThanItsCopy:
            self._report(faults.damaged(self._file))
        except sqlite3.Error as error:
            self._report(faults.explain(error, self._file))
        except OSError as error:
            self._report(f"Cannot keep copies in {self._copies.folder}: {error.strerror}.")
        return None

    async def expire(self, expired_by: int) -> None:
        """Delete the expired files of rooms that the store has lost. A sweep finds the others."""

        def work(db: sqlite3.Connection) -> None:
            self._set_aside.expire(expired_by)
            for code in set(self._copies.codes()) - dict(tables.heads(db)).keys():
                copy = self._copies.latest(code)
                if copy is None or copy.stored.expires_at <= expired_by:
                    self._copies.drop(code)

        await self._read_or_report(work)

    # Deletions.

    def drop_copies(self, code: str) -> None:
        """Delete a room's copies. Call this in the deletion's transaction, just before its commit.

        A crash then leaves at worst a room without a copy, and never a copy of what was deleted.
        """
        self.keeps_deleted_data = False
        self._copier.forget(code)
        self._scrubber.start_over()
        for kept in (self._copies, self._set_aside):
            try:
                kept.drop(code)
            except OSError as error:
                if getattr(error, "winerror", None) == _SHARING_VIOLATION:
                    continue
                self.keeps_deleted_data = True
                self._report(f"Deleted data stays in {kept.folder}: {error.strerror}.")

    def _finish_drops(self) -> None:
        self._copies.finish_drops()
        self._set_aside.finish_drops()

    async def clear_traces(self) -> None:
        """Clear deleted data from the file, for a limited number of steps.

        What is left, in a large file or one that another program reads, is cleared later.
        """
        for _ in range(_STEPS_AWAITED):
            if self._scrubber.is_done or not await self._scrub():
                break
        self._has_deleted.set()
        self._lacks_copy.set()

    async def _keep_scrubbing(self) -> None:
        while await self._has_deleted.wait():
            self._has_deleted.clear()
            while not self._scrubber.is_done:
                if not await self._scrub():
                    await asyncio.sleep(_RETRY_SECONDS)

    def _scrub(self) -> asyncio.Future[bool]:
        return asyncio.get_running_loop().run_in_executor(self._writers_thread, self._scrubber.step)

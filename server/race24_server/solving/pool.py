"""Where searches and other slow jobs run, so that none stalls a room."""

import asyncio
import os
from collections.abc import Callable
from typing import Any, TypeVar

from race24_solver import CLASSIC, BadInput, Hand, OutOfTime, Position, Rules, time_limit

from ..game.refusal import BadSetting, Refusal
from .workers import Lane, WorkerLost, Workers

T = TypeVar("T")

_HINT_SECONDS = 3
_FILE_SECONDS = 10
_REPORT_SECONDS = 300
_SECONDS_TO_START = 10
_SHORT_LIST = 4000  # characters
_FEW_RECORDS = 300_000  # bytes


class Pool:
    """Small jobs run in this process, and the others in one pool of workers.

    Each class of job has its own lane. So a hint never waits for a deal, and no room waits for a
    worksheet, a file or a report.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        cores = max(os.cpu_count() or 1, 3)
        self._hints = Lane(cores, _HINT_SECONDS + _SECONDS_TO_START, nice=5)
        self._rooms = Lane(cores, seconds + _SECONDS_TO_START, nice=5)
        self._visitors = Lane(2, seconds + _SECONDS_TO_START, nice=15)
        self._files = Lane(2, _FILE_SECONDS, nice=5, reuses_workers=False)
        self._reports = Lane(1, _REPORT_SECONDS, nice=10, reuses_workers=False)
        self._workers = Workers(
            self._hints, self._rooms, self._visitors, self._files, self._reports
        )

    async def run_quick(
        self, asker: str, search: Callable[[Position, Rules], T], position: Position, rules: Rules
    ) -> T:
        """Answer a question about one position."""
        if is_instant(position, rules):
            return search(position, rules)
        return await self._run(
            self._hints, asker, _with_time_limit, _HINT_SECONDS, search, position, rules
        )

    async def run_slow(self, asker: str, rules: Rules, search: Callable[..., T], *args: Any) -> T:
        """Answer a room's question about many hands, or about all of one hand's solutions."""
        return await self._search(self._rooms, asker, rules, search, *args)

    async def run_public(self, asker: str, rules: Rules, search: Callable[..., T], *args: Any) -> T:
        """Answer a question about many hands or solutions, for somebody who is in no room."""
        return await self._search(self._visitors, asker, rules, search, *args)

    async def run_reading(
        self, asker: str, size: int, rules: Rules | None, read: Callable[..., T], *args: Any
    ) -> T:
        """Read a list of `size` characters, whose hands, if any, are searched under `rules`."""
        if size > _SHORT_LIST:
            return await self._run(self._rooms, asker, _with_time_limit, self._seconds, read, *args)
        return await self.run_slow(asker, rules or CLASSIC, read, *args)

    async def run_file(
        self, asker: str, read: Callable[[bytes], T], data: bytes, failure: Refusal
    ) -> T:
        """Read a file in a process of its own. Raises `failure` if that dies or takes too long."""
        try:
            return await self._workers.run(self._files, asker, read, data)
        except WorkerLost:
            raise failure from None

    async def run_report(
        self, asker: str, size: int, job: Callable[..., T], *args: Any, rules: Rules = CLASSIC
    ) -> T:
        """Make a report from `size` bytes of records. A large one gets its own process."""
        if size > _FEW_RECORDS:
            return await self._run(self._reports, asker, job, *args)
        return await self.run_slow(asker, rules, job, *args)

    def close(self) -> None:
        self._workers.close()

    async def _search(
        self, lane: Lane, asker: str, rules: Rules, search: Callable[..., T], *args: Any
    ) -> T:
        is_small = rules.cards <= 4 and rules.max_value <= 13 and rules.target == 24
        is_small = is_small and rules.deck in ("classic", "single_digits")
        if is_small and _is_plain(rules):
            return await asyncio.to_thread(_with_time_limit, self._seconds, search, *args)
        return await self._run(lane, asker, _with_time_limit, self._seconds, search, *args)

    async def _run(self, lane: Lane, asker: str, job: Callable[..., T], *args: Any) -> T:
        try:
            return await self._workers.run(lane, asker, job, *args)
        except WorkerLost:
            raise Refusal("server_error", "The server's helper stopped. Try again.") from None


def is_instant(position: Position | Hand, rules: Rules) -> bool:
    """Whether a search of this position is quick enough to run on the event loop."""
    return _is_plain(rules) and len(position) - position.count(None) <= 4


def _is_plain(rules: Rules) -> bool:
    return "^" not in rules.ops and "%" not in rules.ops


def _with_time_limit(seconds: float, search: Callable[..., T], *args: Any) -> T:
    """Run a search under a time limit, and turn the solver's errors into refusals."""
    try:
        with time_limit(seconds):
            return search(*args)
    except OutOfTime:
        raise Refusal(
            "too_slow", "These rules take too long to search. Try simpler ones."
        ) from None
    except BadInput as error:
        setting = "hands" if error.code == "unsolvable" else "difficulty"
        raise BadSetting(setting, str(error)) from None

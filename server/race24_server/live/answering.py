"""Questions that all of a room's pages ask at the same moment."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from ..log.diaries import ignore_failure

T = TypeVar("T")

_KEPT_SECONDS = 30


class SharedAnswers:
    """Recent answers, each worked out once for all who ask.

    A subject is the key of an answer, and begins with the question's name.
    """

    __slots__ = ("_tasks",)

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Future[Any]] = {}

    async def get(self, subject: Hashable, work_out: Callable[[], Awaitable[T]]) -> T:
        task = self._tasks.get(subject)
        if task is None or (task.done() and task.exception()):
            task = self._tasks[subject] = asyncio.ensure_future(work_out())
            task.add_done_callback(lambda _: self._forget_later(subject))
            task.add_done_callback(ignore_failure)
        answer: T = await asyncio.shield(task)
        return answer

    def _forget_later(self, subject: Hashable) -> None:
        asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._tasks.pop, subject, None)


class OneAtATime:
    """A lock that admits one holder in each turn of the loop, so other rooms run in between."""

    __slots__ = ("_lock",)

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def __aenter__(self) -> None:
        await self._lock.acquire()
        try:
            await asyncio.sleep(0)
        except BaseException:
            self._lock.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()

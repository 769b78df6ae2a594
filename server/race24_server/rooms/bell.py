"""Waking a task."""

import asyncio


class Bell:
    """An `asyncio.Event` for a single waiter, at a fraction of the cost."""

    __slots__ = ("_loop", "rung")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.rung: asyncio.Future[None] = self._loop.create_future()

    def ring(self) -> None:
        if not self.rung.done():
            self.rung.set_result(None)

    def reset(self) -> None:
        self.rung = self._loop.create_future()

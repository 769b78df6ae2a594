"""A timer that is cheap to set again and again."""

import asyncio
from collections.abc import Callable

from ..game.state import Ms
from .clock import Clock


class Alarm:
    """Rings at the earliest moment that it has been set for, and its owner then checks what is due.

    Moving a deadline later costs nothing, as the early ring does no harm.
    """

    __slots__ = ("_clock", "_due", "_handle", "_ring")

    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock = clock
        self._ring = ring
        self._handle: asyncio.TimerHandle | None = None
        self._due: Ms = 0

    def set(self, due: Ms | None) -> None:
        if due is None or (self._handle and self._due <= due):
            return
        self.cancel()
        self._due = due
        seconds = max(due - self._clock.now(), 1) / 1000
        self._handle = asyncio.get_running_loop().call_later(seconds, self._fire)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None

    def _fire(self) -> None:
        self._handle = None
        self._ring()

"""The clock that all servers share, which is set by the store's."""

import asyncio
import logging
from collections.abc import Callable
from time import perf_counter

from .. import metrics
from ..game.state import Ms
from ..store.contract import Store, StoreError

log = logging.getLogger(__name__)

STALL_SECONDS = 0.25
"""A store that takes this much longer than usual has stalled."""


class Clock:
    """Tells the time from a fine, steady counter and its offset to the store's time."""

    def __init__(self, seconds: Callable[[], float] = perf_counter) -> None:
        self._seconds = seconds
        self._offset: float | None = None

    def now(self) -> Ms:
        return int(self._seconds() * 1000 + (self._offset or 0))

    def catch_up(self, moment: Ms) -> None:
        """Move the clock forward to `moment`, if it is behind that."""
        self._offset = (self._offset or 0) + max(moment - self.now(), 0)

    async def sync_with(self, store: Store, *, may_jump: bool = True) -> None:
        """Correct the clock from one reading of the store's.

        The clock moves only as far as the reading proves it wrong, so a slow reply changes nothing.
        """
        asked_at = self._seconds() * 1000
        store_time = await store.time()
        lowest = store_time - self._seconds() * 1000
        highest = store_time - asked_at
        if self._offset is None:
            self._offset = (lowest + highest) / 2
        elif may_jump:
            self._offset = min(max(self._offset, lowest), highest)


class StallDetector:
    """Asks the store the time, again and again, and so learns when it stalls."""

    def __init__(self, store: Store, clock: Clock, on_stall: Callable[[], None]) -> None:
        self._store = store
        self._clock = clock
        self._on_stall = on_stall
        self._usual_seconds = 0.0
        self.stalled = False
        self.recovered_at: Ms = 0

    async def beat(self, *, may_jump: bool) -> None:
        """Ask the store the time once, and note whether it has stalled or recovered."""
        loop = asyncio.get_running_loop()
        began = loop.time()
        patience = STALL_SECONDS + 4 * self._usual_seconds
        alarm = loop.call_later(patience, self._stall, "The store is slow to answer.")
        try:
            await self._clock.sync_with(self._store, may_jump=may_jump)
        except StoreError as error:
            metrics.STORE_ERRORS.inc()
            self._stall(str(error))
        else:
            self._usual_seconds = min(loop.time() - began, 1)
            if self.stalled:
                log.info("The store answers again.")
                self.stalled = False
                self.recovered_at = self._clock.now()
        finally:
            alarm.cancel()

    def _stall(self, cause: str) -> None:
        if not self.stalled:
            log.warning("%s Games wait until it is back.", cause)
            self.stalled = True
            self._on_stall()

"""Noticing that this process has not been running: the laptop slept, or it was suspended."""

import time

from ..game.state import Ms
from .clock import Clock

ASLEEP_SECONDS = 2


class SleepDetector:
    """Compares the wall clock with CPU time. Ask it several times a second, and before deciding."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._awake_at = clock.now()
        self._wall = time.time()
        self._cpu = time.process_time()

    def fell_asleep_at(self) -> Ms | None:
        """Return when the process fell asleep, if it has slept since the last call.

        A process that was only busy has used CPU time, and so does not count as having slept.
        """
        wall = time.time()
        cpu = time.process_time()
        awake_at = self._awake_at
        passed = wall - self._wall
        used = cpu - self._cpu
        has_slept = passed - used > ASLEEP_SECONDS
        if has_slept:  # On Linux and macOS the steady counter has stood still.
            self._clock.catch_up(awake_at + int(passed * 1000))
        self._awake_at = self._clock.now()
        self._wall = wall
        self._cpu = cpu
        return awake_at if has_slept else None

"""One timer for many sockets."""

import asyncio
from collections.abc import Callable
from math import ceil

_NOTCH = 0.01
"""Seconds. The pings of one notch must be few enough not to wait long behind each other."""


class Wheel:
    """Calls things a little later than asked, together with the others that are due then.

    A timer of the event loop costs about as much as the ping that it sends.
    """

    def __init__(self) -> None:
        self._notches: dict[int, list[Callable[[], None]]] = {}

    def call_later(self, seconds: float, action: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        notch = ceil((loop.time() + seconds) / _NOTCH)
        if notch not in self._notches:
            self._notches[notch] = []
            loop.call_at(notch * _NOTCH, self._turn, notch)
        self._notches[notch].append(action)

    def _turn(self, notch: int) -> None:
        loop = asyncio.get_running_loop()
        for action in self._notches.pop(notch):
            loop.call_soon(action)  # so that one that fails takes no other with it

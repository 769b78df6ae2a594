"""Counting how often something happens, so that too often can be refused."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from time import monotonic
from weakref import WeakValueDictionary

from .game.refusal import Refusal

_MOST_ADDRESSES = 100_000


class Bucket:
    """A token bucket: `burst` at once, then `rate` a second."""

    __slots__ = ("_burst", "_filled_at", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._filled_at = monotonic()

    def level(self) -> float:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        return self._tokens

    def take(self) -> bool:
        if self.level() < 1:
            return False
        self._tokens -= 1
        return True


class RateLimit:
    """Allows each address `count` of something in each period of `seconds`."""

    def __init__(self, count: int, seconds: int, code: str, message: str) -> None:
        self._count = count
        self._seconds = seconds
        self._refusal = code, message
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def is_used_up(self, address: str) -> bool:
        return address in self._buckets and self._buckets[address].level() < 1

    def check(self, address: str) -> None:
        """Refuse an address that has nothing left."""
        if self.is_used_up(address):
            raise Refusal(*self._refusal)

    def spend(self, address: str) -> None:
        """Count one use, and refuse it if the address has nothing left."""
        bucket = self._buckets.pop(address, None)
        self._forget_the_idle()
        bucket = bucket or Bucket(self._count / self._seconds, self._count)
        self._buckets[address] = bucket
        if not bucket.take():
            raise Refusal(*self._refusal)

    def _forget_the_idle(self) -> None:
        buckets = self._buckets
        while buckets:
            oldest = next(iter(buckets.values()))
            if len(buckets) < _MOST_ADDRESSES and oldest.level() < self._count:
                break
            buckets.popitem(last=False)


class SlowLane:
    """Lets each address through once in so many seconds, in the order of arrival.

    It is for guesses that cannot be refused unread, because one of them may be honest.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def wait(self, address: str, has_gone: Callable[[], bool]) -> None:
        """Wait for this address's turn. Somebody who has gone by then is refused at once."""
        queue = self._queues.setdefault(address, asyncio.Lock())
        async with queue:
            if has_gone():
                raise Refusal("too_many_tries", "The socket closed before its turn.")
            await asyncio.sleep(self._seconds)

"""Which servers are running, and since when one has not been."""

from collections.abc import Collection

from ..game.commands import Interrupt
from ..game.state import Ms, Room
from ..log.clock import Clock
from ..log.sleep import SleepDetector
from ..store.contract import Store

BEAT = 500
"""The time between a server's heartbeats."""

SILENT = 1250
"""A match whose servers have all been silent for this long is not being played."""

DEAD = 15_000
"""A server that has been silent for this long has its seats marked away."""

_RELOADING = 3000


class Liveness:
    _sleep: SleepDetector

    def __init__(self, own_id: str, store: Store, clock: Clock) -> None:
        self.id = own_id
        self._store = store
        self._clock = clock
        self._fell_asleep_at: Ms = 0
        self._woke_at: Ms = 0

    async def start(self) -> None:
        """Start to watch for sleep. The clock must have been set first."""
        self._sleep = SleepDetector(self._clock)
        if self._store.shared:
            await self.beat()

    async def beat(self) -> None:
        """Send a heartbeat, unless this server has only just woken.

        Servers that slept together must each find the others silent when they wake.
        """
        now = self._clock.now()
        if now > self._woke_at + _RELOADING:
            await self._store.heartbeat(self.id, now)

    async def say_goodbye(self) -> None:
        await self._store.heartbeat(self.id, 0)

    def has_just_woken(self) -> bool:
        if since := self._sleep.fell_asleep_at():
            self._fell_asleep_at = since
            self._woke_at = self._clock.now()
        return bool(since)

    async def dead(self, others: Collection[str]) -> set[str]:
        if not self._store.shared:
            return set(others)
        latest = await self._store.heartbeats(others)
        now = self._clock.now()
        # A heartbeat from the future was made under a wrong date, and counts as dead too.
        return {server for server, at in latest.items() if abs(now - at) > DEAD}

    async def outage_of(self, room: Room) -> Interrupt | None:
        """Return the command that pauses a loading room's match, if its servers were all away."""
        if not (room.running and room.servers):
            return None
        latest = await self._store.heartbeats(room.servers.keys() - {self.id})
        now = self._clock.now()
        if self._store.shared and any(at > now - SILENT for at in latest.values()):
            return None
        if self.id in room.servers:  # It slept, or has had to load the room again.
            latest[self.id] = self._fell_asleep_at if now < self._woke_at + DEAD else now
        return Interrupt(tuple(room.servers), max(latest.values()))

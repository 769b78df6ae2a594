"""A store in memory that keeps the contract, and breaks in every way that the contract allows."""

import asyncio
import math
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from race24_server.store.contract import (
    EMPTY_LOG,
    NO_CONDITIONS,
    AppendResult,
    Entry,
    LogPosition,
    Store,
    StoredRoom,
    StoreError,
    require_continuation,
)
from tests.faults.virtual_time import later

TURN_MS = 250


@dataclass
class _Room:
    head: LogPosition = EMPTY_LOG
    log: list = field(default_factory=list)
    snapshot: tuple = ()
    expires_at: int = 0
    records: dict = field(default_factory=dict)
    boards: dict = field(default_factory=lambda: {"scores": {}, "totals": {}})
    turn: tuple = (None, 0, 0)  # whose it is, since when they have waited, and when it ends

    def since(self, position):
        return [entry for entry in self.log if entry.position.version > position.version]


class Faulty:
    """The store, or one server's connection to it. Faults may overlap."""

    def __init__(self):
        self._stalls = self._outages = 0
        self._moving = asyncio.Event()
        self._moving.set()

    @contextmanager
    def paused(self):
        self._stalls += 1
        self._moving.clear()
        try:
            yield
        finally:
            self._stalls -= 1
            if not self._stalls:
                self._moving.set()

    @contextmanager
    def down(self):
        self._outages += 1
        try:
            yield
        finally:
            self._outages -= 1

    async def pass_through(self):
        await self._moving.wait()
        if self._outages:
            raise StoreError("The store is down.")


class Memory(Faulty):
    """What the servers share. `seconds` is its clock."""

    def __init__(self, seconds):
        super().__init__()
        self.rooms, self.heartbeats, self.connections = {}, {}, []
        self._seconds, self.sweep_note = seconds, None

    def now(self):
        return self._seconds() * 1000

    def room(self, code):
        room = self.rooms.get(code)
        return room if room and room.expires_at else _Room()

    def append(self, server, code, after, change, conditions):
        room, now = self.room(code), self.now()
        holder, waited_since, ends_at = room.turn
        is_theirs = holder is server or ends_at < now
        may_write = is_theirs or (conditions.waiting_since or math.inf) < waited_since
        if room.head != after:
            if conditions.waiting_since and may_write:
                room.turn = server, conditions.waiting_since, now + TURN_MS
            return AppendResult.CONFLICT
        if change and not may_write:
            return AppendResult.NOT_YOUR_TURN
        if conditions.not_after and now > conditions.not_after:
            return AppendResult.STALE
        if is_theirs:
            room.turn = None, 0, 0
        if change:
            self.write(code, room, change)
        return AppendResult.STORED

    def write(self, code, room, change):
        entry = Entry(
            LogPosition(room.head.version + 1, change.batch), room.head.batch, change.events
        )
        self.rooms[code], room.head = room, entry.position
        room.expires_at = change.expires_at
        room.log.append(entry)
        if change.snapshot:
            room.snapshot, room.log = (change.snapshot, entry.position), room.log[-change.keep :]
        room.records |= change.records
        for name, board in (("scores", change.scores), ("totals", change.totals)):
            if board:
                room.boards[name] = ({} if board.whole else room.boards[name]) | board.scores
        self.publish(code, "heard", entry)

    def publish(self, code, kind, news):
        for connection in self.connections:
            connection.deliver(code, kind, news)


class MemoryStore(Faulty, Store):
    """One server's connection. The `lost_` and `repeated_` figures are chances."""

    description = "memory"

    def __init__(self, memory, rng=None, *, shared=True):
        super().__init__()
        self.shared = shared
        self.delay = 0.001  # each way
        self.lost_calls = self.lost_replies = self.lost_news = self.repeated_news = 0
        self.conflicts = self.replies_lost = 0
        self._memory, self._rng, self._followers = memory, rng or Random(0), {}
        self._is_closed = False

    async def open(self):
        if self.shared:
            self._memory.connections.append(self)
        return []

    async def upgrade(self):
        """It has no past."""

    async def close(self):
        """A call that is on its way still arrives."""
        self._is_closed = True
        self._followers.clear()

    def _journey(self):
        return self.delay * self._rng.uniform(0.5, 1.5)

    async def _call(self, work):
        if self._is_closed or self._rng.random() < self.lost_calls:
            raise StoreError("The call was lost.")
        await self.pass_through()
        await self._memory.pass_through()
        await asyncio.sleep(self._journey())
        await self._memory.pass_through()
        answer = work()
        await asyncio.sleep(self._journey())
        await self.pass_through()
        if self._rng.random() < self.lost_replies:
            self.replies_lost += 1
            raise StoreError("The reply was lost.")
        return answer

    async def time(self):
        return await self._call(self._memory.now)

    async def append(self, code, after, change, conditions=NO_CONDITIONS):
        outcome = await self._call(
            lambda: self._memory.append(self, code, after, change, conditions)
        )
        self.conflicts += outcome == AppendResult.CONFLICT
        return outcome

    async def replace(self, code, change):
        await self._call(lambda: self._memory.write(code, _Room(), change))

    async def read(self, code, after):
        def read():
            room = self._memory.room(code)
            return [] if room.head == after else require_continuation(after, room.since(after))

        return await self._call(read)

    async def load(self, code, *, with_records=False):
        def load():
            room = self._memory.room(code)
            if not room.snapshot:
                return None
            records = dict(room.records) if with_records else {}
            return StoredRoom(
                *room.snapshot, room.since(room.snapshot[1]), room.expires_at, records
            )

        return await self._call(load)

    async def records(self, code, names):
        found = await self._call(lambda: self._memory.room(code).records)
        return {name: found[name] for name in names if name in found}

    async def scoreboard(self, code, name):
        return await self._call(lambda: self._memory.room(code).boards[name])

    async def codes(self, *, expired_by=None):
        rooms, latest = self._memory.rooms, math.inf if expired_by is None else expired_by
        return await self._call(lambda: [c for c in rooms if 0 < rooms[c].expires_at <= latest])

    async def sweep_note(self):
        return await self._call(lambda: self._memory.sweep_note)

    async def keep_sweep_note(self, note):
        await self._call(lambda: setattr(self._memory, "sweep_note", note))

    def follow(self, code, follower):
        if self.shared:
            self._followers[code] = follower
            later(2 * self._journey(), follower.may_have_missed)

    def unfollow(self, code):
        self._followers.pop(code, None)

    def publish_transient(self, code, news):
        if not self._is_closed:
            self._memory.publish(code, "heard_transient", news)

    def deliver(self, code, kind, news):
        def arrive():
            if code in self._followers and not (self._stalls or self._outages):
                getattr(self._followers[code], kind)(news)

        if code in self._followers and self._rng.random() >= self.lost_news:
            later(self._journey(), arrive)
            if self._rng.random() < self.repeated_news:
                later(self._rng.uniform(0, 0.5), arrive)

    async def heartbeat(self, server, now):
        await self._call(lambda: self._memory.heartbeats.update({server: now}))

    async def heartbeats(self, servers):
        kept = self._memory.heartbeats
        return await self._call(lambda: {server: kept.get(server, 0) for server in servers})

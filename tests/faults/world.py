"""Real hubs, sessions, audiences and runners, joined by a network that exists only in memory."""

import asyncio
import json
from functools import cache
from random import Random

import msgspec

from race24_server.config import Config
from race24_server.game.state import Draw
from race24_server.live.hub import Hub
from race24_server.live.session import Session
from race24_server.log import codec, records
from race24_server.log.clock import Clock
from race24_server.reports.match import report
from race24_server.solving import jobs
from tests.faults import views
from tests.faults.memory_store import Memory, MemoryStore
from tests.faults.players import solution
from tests.faults.virtual_time import Wire, now
from tests.support.views import told

EPOCH = 1_800_000_000
HANDS = [(4, 6, 7, 8), (3, 3, 8, 8), (1, 2, 3, 4), (1, 5, 5, 5), (2, 4, 10, 10), (6, 6, 6, 6)]


@cache
def _draw(hand):
    return Draw(hand, "easy", solution(hand))


class _Dealer:
    """Stands in for the pool, whose threads would run on real time."""

    def __init__(self, rng):
        self._rng = rng

    async def run_slow(self, asker, rules, search, *arguments):
        await asyncio.sleep(0.01)
        if search in (jobs.draw_set, jobs.draw_spares):
            return tuple(map(_draw, self._rng.sample(HANDS, 5)))
        if search is not jobs.draw_deck:
            return search(*arguments)
        settings, _ = arguments
        return tuple(
            map(
                _draw, self._rng.choices(HANDS, k=len(settings.hands or ()) or settings.rounds or 4)
            )
        )

    async def run_report(self, asker, size, job, *arguments, rules=None):
        return job(*arguments)

    async def run_quick(self, asker, search, position, rules):
        return search(position, rules)

    def close(self):
        pass


class Server:
    def __init__(self, name, store, rng):
        booted = rng.uniform(0, 1e5)
        self.store, self.lines, self.is_up = store, [], False
        self.hub = Hub(store, Config(), "build", Clock(lambda: booted + now()))
        self.hub.id = self.hub.liveness.id = name
        self.hub.pool = _Dealer(rng)

    async def crash(self):
        """Nothing that it does from here on reaches a player or the store."""
        self.is_up = False
        await self.store.close()
        for line in self.lines:
            line.cut()
        await self.hub.stop()


class Line:
    """One socket: a `Peer` to the server, and a line to the client."""

    address, may_be_owner = "192.0.2.1", False

    def __init__(self, server, client, round_trip, rng):
        self.round_trip = None
        self._server, self._client = server, client
        self.view = {}  # from all that the server has sent
        self._is_silent = self.is_closed = False
        self._up, self._down = (
            Wire(lambda: (round_trip + rng.uniform(0, 4)) / 2000) for _ in range(2)
        )
        self._session = Session(server.hub, self)
        server.lines.append(self)
        if server.is_up:
            self._down.send(self._to_client, "opened")
            self._down.send(self._up.send, self._measure, round_trip)
        else:
            self.cut()

    def _measure(self, round_trip):
        if not self.is_closed:
            self.round_trip = round_trip
            self._session.measured()

    def _to_client(self, what, *arguments):
        if self._client and not self._is_silent:
            getattr(self._client, what)(*arguments)

    def _to_server(self, frame):
        if not (self.is_closed or self._is_silent):
            self._session.receive(frame, self._server.hub.clock.now())

    def _end(self):
        if not self.is_closed:
            self.is_closed = True
            self._session.closed()

    # The client's end.

    def say(self, message):
        self._up.send(self._to_server, json.dumps(message).encode())

    def hang_up(self):
        self._client = None
        if not self._is_silent:
            self._up.send(self._end)

    # The server's end.

    def send(self, packet):
        if not self.is_closed:
            message = told(msgspec.json.decode(packet.json), self.view)
            self.view = message.view
            self._down.send(self._to_client, "hear", message)

    def close(self, why):
        if not self.is_closed:
            self.is_closed = True
            self._down.send(self._to_client, "closed", int(why))
            asyncio.get_running_loop().call_soon(self._session.closed)

    # Faults. What is on its way is lost.

    def cut(self):
        client, self._client = self._client, None
        self._end()
        if client and not self._is_silent:
            client.closed(1006)

    def go_silent(self):
        """Half open: neither end is told, until the server's pings give up."""
        self._is_silent = True
        asyncio.get_running_loop().call_later(23, self._end)


class World:
    def __init__(self, servers=2, seed=0, *, shared=True):
        self.rng, self.memory = Random(seed), Memory(lambda: EPOCH + now())
        self.servers, self.all_servers = [None] * servers, []
        self._shared = shared

    async def __aenter__(self):
        for place in range(len(self.servers)):
            await self.start(place)
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(server.crash() for server in self.servers if server.is_up))

    def new_rng(self):
        return Random(self.rng.random())

    async def start(self, place):
        store = MemoryStore(self.memory, self.new_rng(), shared=self._shared)
        server = Server(f"server{len(self.all_servers)}", store, self.new_rng())
        self.all_servers.append(server)
        await store.open()
        await server.hub.start()
        self.servers[place], server.is_up = server, True

    def dialler(self, place=None, round_trip=10):
        """Connects to one server, or with no `place` to any, as a balancer does."""
        rng = self.new_rng()

        def dial(client):
            server = rng.choice(self.servers) if place is None else self.servers[place]
            return Line(server, client, round_trip, Random(rng.random()))

        return dial

    def broken_views(self):
        broken = {}
        for server in self.servers:
            for audience in server.hub.audiences.values() if server.is_up else ():
                for viewer in audience.screens.viewers():
                    if not viewer.peer.is_closed:
                        broken |= views.broken_promises(audience, viewer, viewer.peer.view)
        return broken

    async def stored_room(self, code):
        return codec.replay(await MemoryStore(self.memory).load(code))[0]

    async def sets(self, code):
        store, room = MemoryStore(self.memory), await self.stored_room(code)
        return {
            one.id: (one, list(await records.hands_of(store, room, one, one.runs)))
            for one in await records.all_sets(store, room)
        }

    async def reports(self, code, count):
        store, room = MemoryStore(self.memory), await self.stored_room(code)
        names = {
            seat: room.full_name_of(seat) for seat in [*room.seats, *room.former, *room.merged]
        }
        made = []
        for match in await records.matches(store, room, range(1, count + 1)):
            rounds = await records.hands_of(store, room, match, match.tallies)
            made.append(msgspec.to_builtins(report(code, match, rounds, names)))
        return made


async def until(condition, seconds=60):
    """Whether `condition()` came true in that much of the loop's time."""
    deadline = now() + seconds
    while not condition() and now() < deadline:
        await asyncio.sleep(seconds / 2000)
    return bool(condition())

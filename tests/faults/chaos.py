"""Matches on real processes, through one fault after another: python -m tests.faults.chaos"""

import argparse
import asyncio
import json
import math
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, ExitStack, suppress
from itertools import cycle, takewhile
from pathlib import Path
from random import Random
from statistics import median

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast
from websockets.exceptions import WebSocketException

from tests.faults import checks
from tests.faults.deals import IN_STEP, Deals
from tests.faults.defences import DEFENCES
from tests.faults.players import Host, Player
from tests.faults.proxy import Proxy
from tests.store.cluster import running_cluster
from tests.store.nodes import cut_off
from tests.store.sentinel import running_sentinels
from tests.support.processes import GameServer, RedisServer
from tests.support.views import told
from tests.support.waiting import until

NOTHING_GOES_BACK = "no server finds that a room's log has gone back"
WITHOUT_A_REPLICA = "games go on while a replica is down"

FAILOVERS = (
    *("planned_failover", "kill_primary", "suspend_primary"),
    *("kill_primary_ahead", "suspend_primary_ahead"),
)
_WITH_REPLICAS = (*FAILOVERS, "kill_replica", "suspend_replica", "kill_server", "suspend_server")
FAULTS = {
    "redis": (
        *("kill_server", "kill_redis", "pause_redis", "cut_pub_sub", "drop_replies"),
        *("half_open_players", "half_open_redis", "pause_server", "suspend_server"),
    ),
    "sqlite": ("kill_server", "kill_server", "suspend_server", "half_open_players"),
    "sentinel": _WITH_REPLICAS,
    "cluster": _WITH_REPLICAS,
}
ROOMS = [  # and each one's share of the players, and its computer players
    ({"mode": "first"}, 0.2, 0),
    ({"mode": "everyone", "teams": 2}, 0.15, 0),
    ({"mode": "tables"}, 0.2, 0),
    ({"mode": "first", "countdown_seconds": 1, "handicap": True}, 0.15, 2),
    ({"mode": "first", "fair": False}, 0.1, 0),
    ({"mode": "sprint", "sprint_seconds": 10, "levelled": True}, 0.2, 2),
]
PACE = {"rounds": 3, "round_seconds": 5, "countdown_seconds": 0, "reveal_seconds": 0}


class Line:
    """A player's real socket."""

    def __init__(self, url, client, deals):
        self.url, self._deals = url, deals
        self._client, self._socket, self._is_silent = client, None, False
        self._view = {}
        self.task = asyncio.create_task(self._run(url))

    async def _run(self, url):
        try:
            with suppress(OSError, WebSocketException):
                self._socket = await connect(url, proxy=None, ping_interval=None)
                self._client.opened()
                async for text in self._socket:
                    if self._client.line is self:
                        self._hear(json.loads(text))
            if self._client.line is self:
                self._client.closed(self._socket and self._socket.close_code)
            await asyncio.sleep(30 if self._is_silent else 0)
        finally:
            if self._socket:
                self._socket.transport.abort()

    def _hear(self, message):
        message = told(message, self._view)
        self._view = message.view
        if message["type"] == "deal":
            self._deals.note(self._client.room, message["round"], self.url)
        self._client.hear(message)

    def say(self, message):
        if not self._is_silent:
            broadcast([self._socket], json.dumps(message))  # which sends without waiting

    def hang_up(self):
        if not self._is_silent:
            self.task.cancel()

    def go_silent(self):
        """Half open: the server's end stays up, and hears nothing more."""
        self._is_silent = True
        self._socket.transport.pause_reading()


class Chaos(AsyncExitStack):
    def __init__(self, folder, store, *, without=None, seed=0, patience=60):
        super().__init__()
        self.counts, self.rooms, self.servers = Counter(), [], []
        self.recoveries = defaultdict(list)  # by fault: the seconds until in step, and the gap
        self._deals, self._broken = Deals(), {}
        self._folder, self._store, self._patience = folder, store, patience
        self._rng, self._lines, self._proxies = Random(seed), [], {}
        self._program = without and [sys.executable, "-m", "tests.faults.defences", without]

    async def run(self, players, faults):
        """Return the promises that were broken."""
        await self._start_processes()
        await self._seat(players)
        for _ in range(3):  # so that there are points to lose
            await self._play_on()
        for fault in faults:
            await asyncio.sleep(self._rng.uniform(0, 0.6))
            self.counts[f"fault: {fault}"] += 1
            await getattr(self, fault)(self._rng.choice(self.servers))
            if not await self._play_on():
                break
        for host, *_ in self.rooms:
            host.matches = 0
        await self._wait_for(lambda: all(map(checks.is_at_rest, self.rooms)))
        return await self._judge()

    async def _start_processes(self):
        urls = [None]
        if self._store == "redis":
            self._redis = self.enter_context(RedisServer(self._folder / "redis"))
            proxies = [await self.enter_async_context(Proxy(self._redis.port)) for _ in range(3)]
            urls = [f"redis://127.0.0.1:{proxy.port}" for proxy in proxies]
        elif self._store == "sentinel":
            self._redis = self.enter_context(running_sentinels(self._folder / "redis", 3))
            urls = [self._redis.url_of_all] * 3
        elif self._store == "cluster":
            self._redis = self.enter_context(running_cluster(self._folder / "redis", replicas=True))
            urls = [self._redis.url_of_all] * 3
        env = {"PYTHONPATH": str(Path(__file__).parents[2])}
        for url in urls:
            server = GameServer(self._folder, redis_url=url, program=self._program, env=env)
            self.callback(server.kill)
            self.servers.append(await asyncio.to_thread(server.start))
        if self._store == "redis":
            self._proxies = dict(zip(self.servers, proxies, strict=True))

    async def _seat(self, players):
        rng = self._rng

        def dial(client):
            self._lines.append(line := Line(rng.choice(self.servers).ws_url, client, self._deals))
            return line

        def think(deal):
            return rng.uniform(0.2, 0.7)

        self.push_async_callback(self._send_everybody_home)
        for settings, share, bots in ROOMS:
            self.rooms.append(room := [Host(None, dial, rng, PACE | settings).enter()])
            code = await until(lambda: self.rooms[-1][0].room)
            for number in range(round(players * share)):
                room.append(Player(f"P{number + 2}", dial, rng, think, fidgets=0.1).enter(code))
            await self._wait_for(lambda: all(client.is_in for client in self.rooms[-1]))
            for _ in range(bots):
                room[0].say("add_bot", level="match")
            room[0].matches = math.inf

    async def _send_everybody_home(self):
        for client in self._clients:
            client.leave()
        for line in self._lines:
            line.task.cancel()
        await asyncio.gather(*(line.task for line in self._lines), return_exceptions=True)

    @property
    def _clients(self):
        return [client for room in self.rooms for client in room]

    async def _wait_for(self, condition):
        with suppress(AssertionError):
            return await until(condition, seconds=self._patience)

    async def _play_on(self):
        """Wait for a new hand in most rooms, so that the next fault strikes a game in play."""
        before = [room[-1].deal for room in self.rooms]

        def most_have_moved_on():
            moved = sum(
                room[-1].deal is not old for room, old in zip(self.rooms, before, strict=True)
            )
            return moved > len(self.rooms) / 2

        return await self._wait_for(most_have_moved_on)

    async def _reports(self, host):
        """The last fault may still be on the server's link to Redis, so a 503 is asked again."""

        async def ask():
            path = f"api/rooms/{host.room}/matches/{len(reports) + 1}"
            headers = {"X-Race24-Token": host.token}
            reply = await asyncio.to_thread(self.servers[0].get, path, headers)
            return reply.status != 503 and reply

        reports = []
        while (reply := await self._wait_for(ask)) and reply.status == 200:
            reports.append(json.loads(reply.body))
        if not reply or reply.status != 404:
            self._broken["reports are served"] = reply.body if reply else "503 for good"
        return reports

    async def _judge(self):
        broken = self._broken
        all_reports = await asyncio.gather(*(self._reports(host) for host, *_ in self.rooms))
        for room, reports in zip(self.rooms, all_reports, strict=True):
            broken |= checks.broken_promises(room, reports)
            self.counts["matches"] += len(reports)
            self.counts["rounds"] += sum(len(report["hands"]) for report in reports)
        for client in self._clients:
            accepted = (v["round"] for v in client.all_of("verdict") if v["status"] == "accepted")
            self.counts["accepted"] += len(set(accepted))
            self.counts["resumes"] += len(client.all_of("welcome")) - 1
            if client.has_left:
                broken["nobody loses a seat"] = f"{client.name} heard {client.heard[-1:]}"
        for proxy in self._proxies.values():
            self.counts["lost replies"] += proxy.replies_dropped
        for server in self.servers:
            if "Traceback" in server.log:
                broken["nothing raises"] = server.log[server.log.index("Traceback") :][:2000]
            if self._store in ("sentinel", "cluster") and "log does not go on" in server.log:
                broken[NOTHING_GOES_BACK] = f"see {server.log_path.name}"
        return broken

    # The faults. Each is given the server to strike.

    def _a_while(self):
        return asyncio.sleep(self._rng.choice([0.1, 0.3, 0.6, 1.5]))

    async def _kill(self, process):
        process.kill()
        await self._a_while()
        await asyncio.to_thread(process.start)

    async def kill_server(self, server):
        await self._kill(server)

    async def kill_redis(self, server):
        await self._kill(self._redis)

    async def pause_server(self, server):
        with server.paused():
            await self._a_while()

    async def suspend_server(self, server):
        """For long enough that it knows, and at times until its players have given it up."""
        with server.paused():
            await asyncio.sleep(self._rng.choice([2.5, 2.5, 6]))

    async def pause_redis(self, server):
        with self._redis.paused():
            await self._a_while()

    async def cut_pub_sub(self, server):
        with self._proxies[server].without_pub_sub():
            await self._a_while()

    async def drop_replies(self, server):
        for proxy in self._proxies.values():  # as one server may have no players
            proxy.drop_replies(2)

    async def half_open_redis(self, server):
        self._proxies[server].go_silent()

    async def half_open_players(self, server):
        players = [client for _, *room in self.rooms for client in room if client.is_in]
        for player in self._rng.sample(players, math.ceil(len(players) / 10)):
            player.line.go_silent()

    async def planned_failover(self, server):
        room = await self._room_to_strike()
        await asyncio.to_thread(self._redis.hand_over, room[0].room)
        await self._time_recovery(room, "planned_failover")

    async def kill_primary(self, server):
        await self._lose_primary(await self._room_to_strike(), "killed", "kill_primary")

    async def suspend_primary(self, server):
        await self._lose_primary(await self._room_to_strike(), "paused", "suspend_primary")

    async def kill_primary_ahead(self, server):
        await self._lose_primary_ahead("killed", "kill_primary_ahead")

    async def suspend_primary_ahead(self, server):
        await self._lose_primary_ahead("paused", "suspend_primary_ahead")

    async def _lose_primary_ahead(self, how, fault):
        """Its replica has had nothing for some hands. On loopback it would hardly lag otherwise."""
        room = await self._room_to_strike()
        with cut_off(self._replica_of(room)):
            await asyncio.sleep(2.5)
            await self._lose_primary(room, how, fault)

    async def _lose_primary(self, room, how, fault):
        with ExitStack() as stack:
            await asyncio.to_thread(stack.enter_context, self._redis.losing(room[0].room, how))
            await self._time_recovery(room, fault)
            await asyncio.to_thread(stack.close)

    async def kill_replica(self, server):
        await self._lose_replica("killed")

    async def suspend_replica(self, server):
        await self._lose_replica("paused")

    async def _lose_replica(self, how):
        room = await self._room_to_strike()
        with ExitStack() as stack:
            stack.enter_context(getattr(self._replica_of(room), how)())
            if not (await self._next_hand(room) and await self._next_hand(room)):
                self._broken[WITHOUT_A_REPLICA] = f"no hand was dealt while it was {how}"
            await asyncio.to_thread(stack.close)

    def _replica_of(self, room):
        return self._redis.partner_of(self._redis.node_of(room[0].room))

    async def _next_hand(self, room):
        before = room[-1].deal
        return await self._wait_for(lambda: room[-1].deal is not before)

    async def _room_to_strike(self):
        """One that deals to all at once, with no countdown to hide late news."""
        await until(lambda: asyncio.to_thread(self._redis.is_whole), "Redis to settle")
        await asyncio.sleep(1)  # The promise holds for a replica that has been back for this long.
        return self._rng.choice(self.rooms[:3])

    async def _time_recovery(self, room, fault):
        since = time.monotonic()

        def in_step():
            servers = {client.line.url for client in room if client.is_in}
            if len(servers) == 1 and all(client.is_in for client in room):
                room[-1].closed(None)  # to come back on any server
            return self._deals.in_step(room[0].room, servers, since)

        if found := await self._wait_for(in_step):
            self.recoveries[fault].append((found[0] - since, found[1]))
        else:
            gaps = self._deals.last_gaps(room[0].room)
            self._broken[IN_STEP] = f"{self._patience} s after a {fault}, the gaps were {gaps} ms"


async def _run(store, options):
    kinds = cycle(options.only or FAULTS[store])
    faults = [next(kinds) for _ in range(options.faults)]
    Random(options.seed).shuffle(faults)
    began = time.monotonic()
    faults = takewhile(lambda _: time.monotonic() < began + 60 * options.minutes, faults)
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).absolute() / store
        async with Chaos(folder, store, without=options.without, seed=options.seed) as chaos:
            broken = await chaos.run(options.players, faults)
    print(f"On {store}, {options.players} players, {time.monotonic() - began:.0f} s:")
    for name, count in sorted(chaos.counts.items()):
        print(f"{count:8,} {name}")
    for fault, recoveries in sorted(chaos.recoveries.items()):
        waits, gaps = zip(*recoveries, strict=True)
        print(
            f"{len(waits):8,} times in step after {fault}: in {median(waits):.1f} s "
            f"(at most {max(waits):.1f}), {median(gaps) * 1000:.0f} ms apart "
            f"(at most {max(gaps) * 1000:.0f})"
        )
    print(f"{len(broken):8,} broken promises", flush=True)
    for promise, example in broken.items():
        print(f"         {promise}: {example}")
    return bool(broken)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=FAULTS, help="default: one after the other")
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=math.inf, help="no faults after this")
    parser.add_argument("--seed", type=int, default=0)
    kinds = sorted({kind for of_store in FAULTS.values() for kind in of_store})
    parser.add_argument("--only", nargs="+", choices=kinds, metavar="FAULT")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the logs and the data")
    parser.add_argument("--without", choices=DEFENCES, help="take this defence out of the servers")
    options = parser.parse_args()
    stores = [options.store] if options.store else FAULTS
    return max(asyncio.run(_run(store, options)) for store in stores)


if __name__ == "__main__":
    sys.exit(main())

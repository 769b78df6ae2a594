"""deploy/Caddyfile in the real Caddy, over TLS, before two servers and one Redis."""

import asyncio
import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.deploy.proxies import Caddy
from tests.support.bots import QUICK, Bot, merges_for
from tests.support.waiting import until

pytestmark = [pytest.mark.posix, pytest.mark.redis]


@pytest.fixture
def servers(start_server, redis_server):
    flags = ("--trusted-proxies", "127.0.0.1")
    return [start_server(*flags, redis_url=redis_server.url) for _ in range(2)]


@pytest.fixture
def caddy(tmp_path, servers):
    with Caddy(tmp_path, servers) as process:
        yield process


class Player:
    """Answers every hand, and comes back when the socket closes, as the page does."""

    def __init__(self, caddy, number):
        self.caddy, self.address = caddy, f"127.0.0.{number}"
        self.accepted, self.goodbyes, self.ending = set(), [], None

    async def enter(self, kind, **fields):
        options = {"ssl": self.caddy.tls, "origin": self.caddy.origin, "host": "127.0.0.1"}
        self.bot = await Bot.connect(self.caddy.ws_url, local_addr=(self.address, 0), **options)
        await self.bot.enter(kind, **fields)
        return self

    async def play(self):
        while True:
            with suppress(ConnectionClosed):
                await self._play_until_closed()
            if self.ending:
                return await self.bot.drop()
            self.goodbyes.append(await self.bot.closed())
            await self.enter("resume", room=self.bot.room, token=self.bot.token)

    async def _play_until_closed(self):
        bot, read = self.bot, 0
        self.ending = bot.welcome if "finished" in bot.welcome.view else None
        while not self.ending:
            await until(lambda at=read: len(bot.heard) > at or bot.socket.close_code)
            if len(bot.heard) == read:
                return
            message, read = bot.heard[read], read + 1
            match message:
                case {"type": "deal", "round": round_, "cards": cards}:
                    await bot.send("submit", round=round_, merges=merges_for(cards))
                case {"type": "verdict", "status": "accepted", "round": round_}:
                    self.accepted.add(round_)
                case {"type": "finished"}:
                    self.ending = message


async def test_no_point_is_lost_while_both_servers_restart_in_turn(caddy, servers):
    settings = QUICK | {"mode": "everyone", "rounds": 100, "reveal_seconds": 0.4}
    host = await Player(caddy, 2).enter("create", name="P2", settings=settings)
    room, token, players = host.bot.room, host.bot.token, [host]
    # Caddy picks a server by the player's address.
    while len(players) < 6 or not all(server.metric("race24_sockets") for server in servers):
        number = len(players) + 2
        players.append(await Player(caddy, number).enter("join", room=room, name=f"P{number}"))

    async def another_round_for_everybody():
        dealt = max(max(player.accepted, default=0) for player in players)
        await until(lambda: all(max(p.accepted, default=0) > dealt for p in players))

    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(player.play())
        await host.bot.send("start")
        for server in servers:
            await another_round_for_everybody()
            await asyncio.to_thread(server.restart)
        await another_round_for_everybody()
        await host.bot.send("end")

    assert all(set(player.goodbyes) == {1012} for player in players)
    path = f"api/rooms/{room}/matches/1"
    report = json.loads(servers[0].get(path, {"X-Race24-Token": token}).body)
    rows = {row["id"]: row for row in report["players"]}
    for player in players:
        row = rows[player.bot.id]
        points = {number: answer["points"] for number, answer in enumerate(row["answers"], 1)}
        assert len(player.accepted) >= 3
        assert all(points[number] >= 2 for number in player.accepted)
        assert player.ending.view["me"]["score"] == row["score"] == sum(points.values())


def test_the_page_is_served_with_either_server_down_and_metrics_never_are(caddy, servers):
    for path in ("/metrics", "/metrics?x", "/%6detrics", "//metrics"):
        assert caddy.get(path).status == 404, path
    first, second = servers
    with first.killed():
        assert b"<title>race24" in caddy.get("/").body
    second.kill()
    assert b"<title>race24" in caddy.get("/").body

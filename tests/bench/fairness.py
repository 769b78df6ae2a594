"""Does the faster mind win over the faster link? python -m tests.bench.fairness

One player is 10 ms from the server and one is 200 ms, through delay proxies on loopback. They take
turns at answering or claiming sooner, counted from when each sees the hand.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from tests.faults.proxy import Proxy
from tests.support.bots import Bots, merges_for
from tests.support.processes import GameServer, RedisServer

NEAR_MS, FAR_MS = 10, 200
THINK_MS = 200
ROOMS = 4


class Round(NamedTuple):
    sooner: str
    winner: str
    lead_ms: float  # as it really was: a busy machine makes the players late


async def answer(bot, number, ms, buzzer):
    deal = await bot.expect("deal", number=number)
    seen, merges = time.perf_counter(), merges_for(deal["cards"])
    await asyncio.sleep(seen + ms / 1000 - time.perf_counter())
    took = time.perf_counter() - seen
    if buzzer:
        await bot.send("buzz", round=deal["round"], ref="buzz")
        await bot.expect("done", "error", ref="buzz")  # The later claim may be refused.
    if not buzzer or (await bot.expect("buzzed", round=deal["round"]))["seat"] == bot.id:
        await bot.submit(deal, merges)
    return took * 1000


async def duel(servers, fair, buzzer, options):
    async with AsyncExitStack() as stack:
        urls = []
        for server, trip in zip(servers, (NEAR_MS, FAR_MS), strict=True):

            def one_way(trip=trip):
                return max(trip + random.uniform(-options.jitter, options.jitter), 0) / 2000

            proxy = await stack.enter_async_context(Proxy(server.port, one_way))
            urls.append(f"ws://127.0.0.1:{proxy.port}/ws")
        bots, count = await stack.enter_async_context(Bots(urls[0])), options.rounds // ROOMS
        pace = {"countdown_seconds": 0, "reveal_seconds": 0.3}
        near = await bots.create("near", fair=fair, buzzer=buzzer, rounds=count, **pace)
        players = {"near": near, "far": await bots.join(near.room, "far", urls[1])}
        await asyncio.sleep(1 + random.random())
        await near.send("start")
        rounds = []
        for number in range(1, count + 1):
            sooner, later = ("near", "far") if number % 2 else ("far", "near")
            first, second = await asyncio.gather(
                answer(players[sooner], number, THINK_MS, buzzer),
                answer(players[later], number, THINK_MS + options.lead, buzzer),
            )
            result = await near.expect("result", number=number)
            rounds.append(Round(sooner, result["winner_name"], second - first))
        return rounds


async def measure(title, servers, options, *, fair=True, buzzer=False):
    duels = await asyncio.gather(*(duel(servers, fair, buzzer, options) for _ in range(ROOMS)))
    rounds = [round_ for rounds in duels for round_ in rounds]
    sooner = sum(round_.winner == round_.sooner for round_ in rounds)
    near = sum(round_.winner == "near" for round_ in rounds)
    leads = [round_.lead_ms for round_ in rounds]
    print(f"{title:28}{len(rounds):7}{sooner:12}{near:10}{min(leads):9.0f}–{max(leads):.0f} ms")
    return (sooner if fair else near) >= 0.99 * len(rounds)


async def compare(folder, options):
    print(f"{'':28}{'rounds':>7}{'sooner won':>12}{'near won':>10}{'real lead':>15}")
    with (
        RedisServer(folder / "redis") as redis,
        GameServer(folder) as alone,
        GameServer(folder, redis_url=redis.url) as one,
        GameServer(folder, redis_url=redis.url) as other,
    ):
        return [
            await measure("one process, SQLite", (alone, alone), options),
            await measure("two processes, Redis", (one, other), options),
            await measure("one process, the buzzer", (alone, alone), options, buzzer=True),
            await measure("two processes, the buzzer", (one, other), options, buzzer=True),
            await measure("one process, fair: false", (alone, alone), options, fair=False),
        ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="up to 400")
    parser.add_argument("--lead", type=int, default=20, help="how many ms sooner")
    parser.add_argument("--jitter", type=int, default=10, help="± ms on each round trip")
    with tempfile.TemporaryDirectory() as folder:
        return not all(asyncio.run(compare(Path(folder), parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())

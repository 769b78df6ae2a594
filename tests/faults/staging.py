"""Setting up one situation on virtual time."""

import asyncio
from functools import wraps

from tests.faults import virtual_time
from tests.faults.players import Host, Player
from tests.faults.world import until


def on_virtual_time(test):
    @wraps(test)
    def run(*arguments, **keywords):
        return virtual_time.run(test(*arguments, **keywords), keywords.get("seed", 0))

    return run


async def seat(world, *places, round_trips=None, **settings):
    """A host and players, who do nothing unasked. Each is on the server in that place."""
    settings = {"countdown_seconds": 0, "reveal_seconds": None} | settings
    trips = round_trips or [10] * len(places)
    first, *others = map(world.dialler, places, trips)
    clients = [Host("P1", first, world.new_rng(), settings).enter()]
    assert await until(lambda: clients[0].is_in)
    for number, dial in enumerate(others, 2):
        clients.append(Player(f"P{number}", dial, world.new_rng()).enter(clients[0].room))
    assert await until(lambda: all(client.is_in for client in clients))
    await asyncio.sleep(1)
    return clients


async def first_of(client, kind, seconds=20):
    assert await until(lambda: client.all_of(kind), seconds), f"{client.name} heard no {kind}."
    return client.all_of(kind)[0]


async def start(host, *players):
    """Return the first deal, once all have it."""
    host.say("start")
    for player in players:
        await first_of(player, "deal", 10)
    return await first_of(host, "deal", 10)

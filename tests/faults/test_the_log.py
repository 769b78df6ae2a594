"""Runners keeping up with a log whose replies, news and data get lost."""

import asyncio
import copy

import pytest

from race24_server.log import codec, runner
from race24_server.store.contract import AppendResult, StoreError
from tests.faults.players import Player
from tests.faults.staging import first_of, on_virtual_time, seat, start
from tests.faults.world import World, until


async def lose_a_reply(store, send):
    append, outcomes = store.append, []

    async def unanswered_at_first(*arguments):
        outcomes.append(await append(*arguments))
        if len(outcomes) == 1:
            raise StoreError("The reply was lost.")
        return outcomes[-1]

    store.append = unanswered_at_first
    send()
    await asyncio.sleep(2)
    assert outcomes[:2] == [AppendResult.STORED, AppendResult.CONFLICT]


@on_virtual_time
async def test_a_join_whose_reply_is_lost_does_not_collide_with_itself():
    async with World() as world:
        (host,) = await seat(world, 0)
        player = Player("Bo", world.dialler(1), world.new_rng())
        await lose_a_reply(world.servers[1].store, lambda: player.enter(host.room))
        assert (player.is_in, player.all_of("error")) == (True, [])
        assert len((await world.stored_room(host.room)).seats) == 2


@on_virtual_time
async def test_an_order_whose_reply_is_lost_is_obeyed_once():
    async with World() as world:
        host, player = await seat(world, 0, 1, round_seconds=60)
        await start(host, player)
        await lose_a_reply(world.servers[0].store, lambda: host.say("add_time", seconds=30))
        round_ = (await world.stored_room(host.room)).round
        assert round_.deadline - round_.started_at == 90_000


@pytest.mark.parametrize("rewritten", [False, True], ids=["behind", "another last entry"])
@on_virtual_time
async def test_a_server_that_is_ahead_of_its_store_has_its_sockets_resume(rewritten):
    async with World() as world:
        host, player = await seat(world, 0, 0)
        backup = copy.deepcopy(world.memory.rooms)
        host.say("rename", seat=player.id, name="Lost")
        assert await until(lambda: player.view["me"]["name"] == "Lost")
        world.memory.rooms = backup
        if rewritten:
            room = backup[host.room]
            room.head = room.head._replace(version=room.head.version + 1, batch="another")
            room.snapshot = codec.encode(await world.stored_room(host.room)), room.head
        await asyncio.sleep(5)
        assert player.closes == [1012]
        assert [welcome["name"] for welcome in player.all_of("welcome")] == ["P2", "P2"]
        await start(host, player)


@pytest.mark.parametrize("places", [(0, 1, 1), (0, 0, 1)], ids=["with others", "alone"])
@on_virtual_time
async def test_a_player_who_does_not_come_back_from_a_reload_is_not_waited_for(places):
    async with World() as world:
        host, _, gone = await seat(world, *places)
        gone.has_left = True  # so it stays on its line, but dials no other
        world.servers[1].hub.audiences[host.room].diverged()
        await asyncio.sleep(30)
        assert host.view["crowd"]["present"] == 2


@on_virtual_time
async def test_a_lost_last_message_is_found_by_the_slow_check():
    async with World() as world:
        host, player = await seat(world, 0, 1)
        deal = await start(host, player)
        world.servers[1].store.lost_news = 1
        host.answer(deal)
        assert (await first_of(player, "result", seconds=3))["winner"] == host.id


@on_virtual_time
async def test_a_server_that_finds_its_place_trimmed_reloads():
    async with World() as world:
        host, player = await seat(world, 0, 1)
        with world.servers[1].store.paused():
            for number in range(2 * runner.SNAPSHOT_EVERY + 20):
                host.say("rename", seat=player.id, name=f"Name {number}")
                await asyncio.sleep(0.01)
            await asyncio.sleep(1)
        await asyncio.sleep(5)
        assert player.closes == [1012]
        assert player.all_of("welcome")[-1]["name"] == f"Name {number}"


@on_virtual_time
async def test_an_answer_is_not_called_late_by_a_server_that_missed_the_added_time():
    async with World() as world:
        host, player = await seat(world, 0, 1, round_trips=(200, 10), round_seconds=5)
        player.think = lambda deal: 5.05
        await start(host, player)
        await asyncio.sleep(4.7)
        world.servers[1].store.lost_news = 1
        host.say("add_time")
        assert (await first_of(player, "verdict"))["status"] == "accepted"


@on_virtual_time
async def test_a_room_loaded_long_past_its_deadline_closes_one_round_and_goes_on():
    async with World(1) as world:
        host, player = await seat(world, 0, 0, round_seconds=5, reveal_seconds=1)
        await start(host, player)
        await world.servers[0].crash()
        await asyncio.sleep(100)
        await world.start(0)
        assert await until(lambda: player.deal["number"] > 1)
        assert player.deal["number"] == 2
        assert player.deal["ends_in_ms"] > 4000


@on_virtual_time
async def test_a_dead_servers_seats_go_away_within_half_a_minute():
    async with World() as world:
        host, _ = await seat(world, 0, 1)
        assert host.view["crowd"]["present"] == 2
        await world.servers[1].crash()
        assert await until(lambda: host.view["crowd"]["present"] == 1, seconds=30)


@on_virtual_time
async def test_a_server_that_was_taken_for_dead_brings_its_seats_back():
    async with World() as world:
        host, player = await seat(world, 0, 1)
        with world.servers[1].store.paused():
            assert await until(lambda: host.view["crowd"]["present"] == 1)
        assert await until(lambda: host.view["crowd"]["present"] == 2, seconds=5)
        assert not player.closes


@on_virtual_time
async def test_a_long_outage_makes_no_server_look_dead():
    async with World() as world:
        host, _ = await seat(world, 0, 1)
        head = world.memory.rooms[host.room].head
        with world.memory.down():
            await asyncio.sleep(60)
        await asyncio.sleep(20)
        assert world.memory.rooms[host.room].head == head


@pytest.mark.parametrize("delay", [0.03, 0.1, 0.2, 0.5])
@on_virtual_time
async def test_a_store_that_is_always_slow_does_not_stop_a_match(delay):
    async with World() as world:
        host, player = await seat(world, 0, 1, rounds=3, round_seconds=5, reveal_seconds=0)
        for server in world.servers:
            server.store.delay = delay
        player.think = lambda deal: 1
        host.meddle = lambda host: host.say("lift_bans")  # so that the store is never idle long
        host.say("start")
        await first_of(player, "finished", seconds=60)
        assert [result["number"] for result in player.all_of("result")] == [1, 2, 3]


@on_virtual_time
async def test_a_server_far_from_the_store_gets_its_turn_in_a_busy_room():
    async with World() as world:
        host, player = await seat(world, 0, 1)
        deal = await start(host, player)
        world.servers[1].store.delay = 0.02
        player.answer(deal)
        for number in range(100):
            host.say("rename", seat=host.id, name=f"Name {number}")
            await asyncio.sleep(0.005)
        assert player.all_of("verdict")

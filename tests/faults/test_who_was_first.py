"""Fairness where runners, the store and its stalls come into it."""

import asyncio

import pytest

from race24_server.game.rounds import together
from race24_server.live import audience
from race24_server.log import close_guard
from tests.faults import virtual_time
from tests.faults.staging import first_of, on_virtual_time, seat, start
from tests.faults.world import World

SEEDS = range(20)


def wins(duel, **options):
    return sum(virtual_time.run(duel(seed, **options), seed) for seed in SEEDS)


async def duel(seed, round_trips=(10, 10), delays=(0.001, 0.001), stall=None, **settings):
    """Whether the player who takes 1 s beats one on another server who takes 15 ms more."""
    async with World(2, seed) as world:
        quick, slow = await seat(world, 0, 1, round_trips=round_trips, **settings)
        for server, delay in zip(world.servers, delays, strict=True):
            server.store.delay = delay
        quick.think, slow.think = (lambda deal: 1), (lambda deal: 1.015)
        await start(quick, slow)
        if stall:
            fault, seconds = stall
            await asyncio.sleep(0.98)
            with getattr(world.memory, fault)():
                await asyncio.sleep(seconds)
                assert not quick.all_of("verdict") + slow.all_of("verdict")
        return (await first_of(slow, "result"))["winner"] == quick.id


@pytest.mark.parametrize("round_trips", [(200, 10), (10, 200)])
def test_the_faster_mind_wins_from_another_server(round_trips):
    assert wins(duel, round_trips=round_trips) == len(SEEDS)


async def claims(seed, round_trips):
    """Whether the player who claims after 1 s has the hand, and not one who takes 20 ms more."""
    async with World(2, seed) as world:
        quick, slow = await seat(world, 0, seed % 2, round_trips=round_trips, buzzer=True)
        quick.think, slow.think = (lambda deal: 1), (lambda deal: 1.02)
        await start(quick, slow)
        return (await first_of(slow, "buzzed"))["seat"] == quick.id


@pytest.mark.parametrize("round_trips", [(200, 10), (10, 200)])
def test_the_sooner_claim_has_the_hand_from_near_or_far(round_trips):
    assert sum(virtual_time.run(claims(seed, round_trips), seed) for seed in range(100)) >= 99


def test_without_fair_the_nearer_player_wins():
    assert wins(duel, round_trips=(200, 10), fair=False) == 0


def test_an_answer_on_its_way_to_the_log_is_waited_for(monkeypatch):
    far_from_the_store = {"round_trips": (100, 10), "delays": (0.02, 0.001)}
    assert wins(duel, **far_from_the_store) == len(SEEDS)
    monkeypatch.setattr(together, "RELAY", 0)
    assert wins(duel, **far_from_the_store) < len(SEEDS)


@pytest.mark.parametrize("fault", ["paused", "down"])
@pytest.mark.parametrize("seconds", [0.05, 0.1, 0.2, 0.4, 3, 25])
def test_answers_wait_out_a_stall_and_the_first_still_wins(fault, seconds):
    assert wins(duel, stall=(fault, seconds), round_seconds=5) == len(SEEDS)


def test_without_the_hold_a_stall_loses_winners(monkeypatch):
    monkeypatch.setattr(close_guard, "HOLD", 0)
    assert wins(duel, stall=("down", 3)) < len(SEEDS)


@on_virtual_time
async def test_an_answer_sent_before_the_deadline_counts_though_another_server_keeps_time():
    async with World() as world:
        near, far = await seat(world, 0, 1, round_trips=(10, 240), round_seconds=5)
        far.think = lambda deal: 4.95  # so it arrives 190 ms after the deadline
        await start(near, far)
        assert (await first_of(near, "result"))["winner"] == far.id


async def last_moment_answer(seed, fault, seconds):
    async with World(2, seed) as world:
        idle, player = await seat(world, 0, 1, round_seconds=5)
        player.think = lambda deal: 4.9
        await asyncio.sleep(seed * 0.11)  # out of step with the servers' chores
        await start(idle, player)
        await asyncio.sleep(4.85)
        with getattr(world.memory, fault)():
            await asyncio.sleep(seconds)
        return (await first_of(idle, "result"))["winner"] == player.id


@pytest.mark.parametrize("fault", ["paused", "down"])
@pytest.mark.parametrize("seconds", [0.1, 0.4, 2])
def test_an_idle_server_does_not_time_a_round_out_over_a_stalled_answer(fault, seconds):
    assert wins(last_moment_answer, fault=fault, seconds=seconds) == len(SEEDS)


def test_without_a_shelf_life_a_stalled_time_out_beats_the_answer(monkeypatch):
    monkeypatch.setattr(close_guard, "SHELF_LIFE", 10**9)
    assert wins(last_moment_answer, fault="paused", seconds=2) < len(SEEDS)


async def time_left_after_a_stall(servers, seconds):
    async with World(servers, shared=servers > 1) as world:
        clients = await seat(world, 0, servers - 1, round_seconds=5, reveal_seconds=1)
        await start(*clients)
        clients[0].say("skip")
        await asyncio.sleep(0.9)
        with world.memory.paused():  # the next deal is decided in here
            await asyncio.sleep(seconds)
        await asyncio.sleep(0.5)
        deals = [deal for client in clients for deal in client.all_of("deal")]
        return [deal["ends_in_ms"] for deal in deals if deal["number"] == 2]


@pytest.mark.parametrize("servers", [1, 2])
@pytest.mark.parametrize("seconds", [2, 30])
def test_a_round_decided_before_a_stall_opens_with_all_its_time(servers, seconds):
    left = virtual_time.run(time_left_after_a_stall(servers, seconds))
    assert left == [pytest.approx(5000, abs=50)] * 2


def test_without_postponing_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(audience, "MOST_LATENESS", 10**9)
    assert max(virtual_time.run(time_left_after_a_stall(2, 3))) < 3000


@on_virtual_time
async def test_servers_show_a_hand_at_one_moment_however_late_each_heard_of_it():
    async with World() as world:
        clients, shown_at = await seat(world, 0, 1, countdown_seconds=1), []
        world.servers[1].store.delay = 0.1
        for client in clients:
            client.think = lambda deal: shown_at.append(virtual_time.now())
        await start(*clients)
        assert shown_at[1] - shown_at[0] < 0.005


@pytest.mark.parametrize("servers", [1, 2])
@on_virtual_time
async def test_a_hand_that_was_shown_as_a_pause_was_being_stored_is_dealt_again(servers):
    async with World(servers, shared=servers > 1) as world:
        host, player = await seat(world, 0, servers - 1, countdown_seconds=1)
        host.say("start")
        await asyncio.sleep(0.9)
        with world.memory.paused():
            host.say("pause")
            await asyncio.sleep(0.2)
        await asyncio.sleep(1)
        host.say("pause", paused=False)
        await asyncio.sleep(1)
        assert (host.phase, player.phase) == ("round", "round")

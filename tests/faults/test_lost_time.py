"""An outage of the server decides no hand."""

import asyncio
import time
from itertools import dropwhile

import pytest

from race24_server.log import sleep
from tests.faults import world
from tests.faults.players import solution
from tests.faults.staging import first_of, on_virtual_time, seat, start
from tests.faults.world import World
from tests.support.bots import STEPWISE, Bots, merges_for
from tests.support.waiting import until


def answer(player, deal):
    player.say("submit", round=deal["round"], merges=solution(tuple(deal["cards"])))


async def down_for(place, seconds):
    await asyncio.gather(*(server.crash() for server in place.servers))
    await asyncio.sleep(seconds)
    for index in range(len(place.servers)):
        await place.start(index)


async def after_the_pause(client):
    """The message that ends an outage."""

    def since_the_outage():
        told = [message for _, message in client.heard if "room" in message.get("view", ())]
        return list(dropwhile(lambda message: not message.view["room"]["outage"], told))

    def resumed():
        return [one for one in since_the_outage() if one.view["room"]["paused_at"] is None]

    assert await world.until(resumed)
    return resumed()[0]


@pytest.mark.parametrize("servers", [1, 2])
@pytest.mark.parametrize("settings", [{"minutes": 1}, {"mode": "sprint", "sprint_seconds": 60}])
@on_virtual_time
async def test_the_clock_gets_back_the_time_that_the_servers_were_down(servers, settings):
    async with World(servers, shared=servers > 1) as place:
        al, bo = await seat(place, 0, servers - 1, round_seconds=60, **settings)
        await start(al, bo)
        await asyncio.sleep(20)
        await down_for(place, 300)
        told = await after_the_pause(bo)
        assert not bo.all_of("result") + bo.all_of("finished")
        assert told.view["deal"]["ends_at"] - told["now"] == pytest.approx(40_000, abs=600)
        assert told.view["room"]["match_ends_at"] - told["now"] == pytest.approx(40_000, abs=600)


@pytest.mark.parametrize(
    ("mode", "points"), [("first", [1, 1, 0]), ("everyone", [5, 5, 3]), ("tables", [5, 5, 3])]
)
@on_virtual_time
async def test_those_who_solved_it_meanwhile_share_the_place(mode, points):
    async with World(1, shared=False) as place:
        everybody = al, bo, cy = await seat(place, 0, 0, 0, round_trips=[10, 900, 10], mode=mode)
        deal = await start(*everybody)
        await down_for(place, 120)
        for player in (al, bo):
            assert await world.until(lambda player=player: len(player.all_of("welcome")) > 1)
            answer(player, deal)
        await after_the_pause(cy)
        answer(cy, deal)
        results = [await first_of(player, "result") for player in everybody]
        assert [
            (told["tied"], told.view["mine"]["result"].get("points", 0)) for told in results
        ] == [(2, earned) for earned in points]


@on_virtual_time
async def test_a_match_that_was_left_for_a_day_gets_no_time_back(monkeypatch):
    async with World(1, shared=False) as place:
        al, bo = await seat(place, 0, 0, minutes=1)
        await start(al, bo)
        await place.servers[0].crash()
        monkeypatch.setattr(world, "EPOCH", world.EPOCH + 86_400)
        await place.start(0)
        assert await world.until(lambda: bo.phase == "reveal", 10)
        assert not bo.paused


@on_virtual_time
async def test_after_a_sleep_that_stops_the_steady_clock_the_date_is_right(monkeypatch):
    async with World(1, shared=False) as place:
        al, bo = await seat(place, 0, 0, round_seconds=60)
        await start(al, bo)
        await asyncio.sleep(20)
        real = time.time
        monkeypatch.setattr(sleep.time, "time", lambda: real() + 1800)
        monkeypatch.setattr(world, "EPOCH", world.EPOCH + 1800)
        told = await after_the_pause(bo)
        assert told.view["deal"]["ends_at"] - told["now"] == pytest.approx(40_000, abs=600)
        assert place.servers[0].hub.clock.now() == pytest.approx(place.memory.now(), abs=1000)


@pytest.mark.posix
@pytest.mark.parametrize("fault", ["paused", "killed", "stopped"])
async def test_the_first_phone_back_does_not_win_after_a_real_outage(own_server, fault):
    async with Bots(own_server.ws_url) as bots:
        al = await bots.create("Al", fair=False, **STEPWISE)
        bo = await bots.join(al.room, "Bo")
        await al.send("start")
        deal, ends_at = await bo.expect("deal"), time.monotonic() + 2.6
        if fault == "stopped":
            own_server.stop()
        with own_server.paused() if fault == "paused" else own_server.killed():
            await until(lambda: time.monotonic() > ends_at, "an outage that counts")
        await asyncio.gather(al.closed(), bo.closed())
        for bot in (al, bo):
            back = await bots.resume(bot)
            assert back.welcome.view["room"]["outage"]
            await back.send("submit", round=deal["round"], merges=merges_for(deal["cards"]))
            await back.expect("verdict", status="accepted")
        result = await back.expect("result")
        assert (result["tied"], [one["score"] for one in result["leaders"]]) == (2, [1, 1])

"""A circle of friends: their seats, their series, and their daily hands."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from race24_server.game.events.matches import RematchCalled, Started
from race24_server.game.events.seats import Arrived
from race24_server.game.seats.seating import new_room
from race24_server.game.settings import Settings
from race24_server.views import info
from tests.faults import virtual_time, world
from tests.faults.homework import Pupil
from tests.faults.players import Host
from tests.live.test_sets import begin, order, solve
from tests.support.bots import QUICK, Bots


async def test_a_friend_who_knocks_gets_her_seat_from_the_host_and_a_prankster_does_not(bots):
    host = await bots.create("Hal")
    fay = await bots.join(host.room, "Fay")
    again, prankster = await bots.connect(), await bots.connect()

    def knock(bot, key, name="fay"):
        return bot.refused("join", room=host.room, name=name, key=key, knock=True)

    assert (await knock(prankster, "p"), await knock(again, "f", "Hal")) == (
        *("name_taken", "no_such_seat"),
    )
    await fay.drop()
    await host.shown("roster", where=lambda told: told["seats"][-1].get("away"))
    assert (await knock(prankster, "p"), await knock(again, "f")) == ("knocked", "name_taken")
    await host.shown("roster", where=lambda told: told["seats"][-1].get("knocking"))
    await order(host, "let_in", seat=fay.id, yes=False)
    await order(host, "let_in", seat=fay.id)
    assert (await knock(prankster, "p"), await knock(again, "f")) == ("turned_away", "knocked")
    await order(host, "let_in", seat=fay.id)
    assert (await again.enter("join", room=host.room, name="fay", key="f", knock=True)).id == fay.id
    assert await again.refused("let_in", seat=fay.id) == "not_host"


async def test_a_knock_moves_to_a_new_tab_and_only_its_own_sender_withdraws_it(bots):
    host = await bots.create("Hal")
    await (await bots.join(host.room, "Fay")).drop()
    await host.shown("roster", where=lambda told: told["seats"][-1].get("away"))
    door = await bots.connect()

    def knock(key, device, **more):
        fields = {"room": host.room, "name": "Fay", "key": key, "device": device, "knock": True}
        return door.refused("join", **fields, **more)

    assert (await knock("a", "phone"), await knock("b", "phone")) == ("knocked", "knocked")
    await knock("c", "other", withdraw=True)
    assert await knock("c", "other") == "name_taken"
    await knock("b", "phone", withdraw=True)
    assert await knock("c", "other") == "knocked"


@pytest.mark.parametrize(("away", "calls"), [(5000, ["s1"]), (86_400_000, [])])
def test_a_call_for_a_rematch_outlasts_a_reload_and_not_the_evening(away, calls):
    room = new_room("BCDFGH", Settings(), "Hal", "token", "projector", 0)
    Started(0, ()).apply(room)
    for event in (RematchCalled("s1"), Arrived("s1", "server:1", away)):
        event.apply(room)
    assert room.match.rematch == calls


def test_tomorrows_hands_are_told_of_before_anybody_has_come_to_have_them_dealt():
    room = new_room("BCDFGH", Settings(daily=True), "", "token", "projector", 0)
    room.last_day = 1
    assert [info.room(room, None, day * 86_400_000).new_day for day in (1, 2)] == [False, True]


async def test_a_rematch_starts_once_all_have_called_and_the_series_keeps_count(bots):
    host = await bots.create(None, rounds=1, **QUICK)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    assert await ann.refused("call_rematch") == "wrong_phase"
    await host.send("start")
    for match, winner in enumerate([ann, bo, ann], 1):
        await winner.submit(await winner.expect("deal", round=match))
        await ann.expect("finished", match=match)
        await order(ann, "call_rematch")
        await bo.shown("room", match=match, rematch=[{"id": ann.id, "name": "Ann"}])
        if match < 3:
            await order(bo, "call_rematch")
    await bo.send("series")
    friends = (await bo.expect("series"))["friends"]
    assert [[one[key] for key in ("name", "wins", "ahead", "behind")] for one in friends] == [
        ["Ann", 2, 1, 2],
        ["Bo", 1, 0, 0],
    ]


async def test_the_days_hands_are_the_same_on_two_servers_and_have_a_table(
    redis_server, start_server
):
    one, other = (start_server(redis_url=redis_server.url) for _ in range(2))
    async with Bots(one.ws_url) as bots:
        assert await (await bots.connect()).refused("create", settings={"time_zone": "../x"})
        ann = await bots.create("Ann", time_zone="Pacific/Auckland")
        bo = await bots.join(ann.room, "Bo", other.ws_url)
        await order(ann, "configure", settings={"daily": True})
        for bot, passes in ((bo, 1), (ann, 0)):
            (today,) = await bot.shown("sets")
            deal = await begin(bot, today["set"])
            if passes:
                await bot.send("sit_out", round=deal["round"])
                deal = await bot.expect("deal")
            while deal["type"] == "deal":
                deal = await solve(bot, deal)
        assert [d["cards"] for d in ann.all_of("deal")] == [d["cards"] for d in bo.all_of("deal")]
        assert (await begin(bo, today["set"]))["type"] == "set_done"
        await ann.send("day_table", set=today["set"])
        rows = (await ann.expect("day_table"))["rows"]
    assert [(r["name"], r["solved"], r["place"], r["days_running"]) for r in rows] == [
        *(("Ann", 5, 1, 1), ("Bo", 4, 2, 1))
    ]


@pytest.mark.parametrize(
    ("zone", "eve", "hours"),
    [("Europe/Madrid", (2027, 3, 27), 23), ("America/New_York", (2026, 10, 31), 25)],
)
def test_a_day_ends_at_the_rooms_own_midnight_when_the_clocks_change(monkeypatch, zone, eve, hours):
    where = ZoneInfo(zone)
    monkeypatch.setattr(world, "EPOCH", datetime(*eve, 23, 59, tzinfo=where).timestamp())

    async def three_days():
        async with world.World(2) as place:
            settings = {"daily": True, "time_zone": zone}
            host = Host(None, place.dialler(0), place.new_rng(), settings).enter()
            await world.until(lambda: host.room)
            pupil = Pupil("Ann", place.dialler(1), place.new_rng()).enter(host.room)
            await asyncio.sleep(120)
            monkeypatch.setattr(world, "EPOCH", world.EPOCH + hours * 3600 - 120)
            await asyncio.sleep(120)
            return await place.sets(host.room), (await place.stored_room(host.room)).seats[pupil.id]

    sets, seat = virtual_time.run(three_days(), 0)
    ends = [one.due_at / 1000 for one, _ in sets.values()]
    assert [f"{datetime.fromtimestamp(end, where):%H:%M}" for end in ends] == ["00:00"] * 3
    assert [ends[1] - ends[0], ends[2] - ends[1]] == [hours * 3600, 24 * 3600]
    begun = [one.assigned_at / 1000 for one, _ in sets.values()]
    assert all(0 <= start - end < 2 for start, end in zip(begun[1:], ends, strict=False))
    assert seat.days_running == 3

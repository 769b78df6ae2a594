"""Homework over real sockets: across devices, crashes and backups, and beside a live match."""

import asyncio
import json
import time

import pytest

from race24_server.cli import main
from race24_solver import kinds, tactic
from tests.support.bots import STEPWISE, Bots, pupils_named
from tests.support.processes import GameServer


async def assign(host, count=3, **fields):
    await host.send("assign", count=count, **fields)
    return (await host.expect("assigned"))["set"]


async def begin(bot, set_id):
    await bot.send("begin", set=set_id)
    return await bot.expect("deal", "set_done")


async def solve(bot, deal):
    """Return the message that follows."""
    assert (await bot.submit(deal))["status"] == "accepted"
    return await bot.expect("deal", "set_done")


async def order(host, kind, **fields):
    await host.send(kind, ref=kind, **fields)
    await host.expect("done", ref=kind)


async def race24(*words):
    return await asyncio.to_thread(main, words)


def read(server, bot, path, status=200):
    response = server.get(f"api/rooms/{bot.room}/{path}", {"X-Race24-Token": bot.token})
    assert response.status == status, response.body
    return json.loads(response.body)


async def listed_class(bots, *names):
    host = await bots.create(None)
    await order(host, "enrol", pupils=pupils_named(names))
    return host


async def cards_of(host, **fields):
    await host.send("issue_cards", **fields)
    return {card["name"]: card for card in (await host.expect("seat_cards"))["cards"]}


async def test_a_pupil_plays_a_set_once_while_the_others_race(bots, server):
    host = await bots.create(None, rounds=1, title="5A", **STEPWISE)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    set_id = await assign(host, title="Week 1")
    assert [one["title"] for one in await ann.shown("sets")] == ["Week 1"]
    first = await begin(ann, set_id)

    await host.send("start")
    live = await bo.expect("deal")
    second = await solve(ann, first)
    result = await ann.expect("result")
    assert (result["winner"], result["solution"], result.view["mine"]["result"]["points"]) == (
        ann.id,
        None,
        1,
    )
    assert await ann.refused("submit", round=live["round"], merges=[]) == "not_playing"
    assert await ann.refused("ways", round=first["round"]) == "wrong_phase"
    await bo.submit(live)
    assert (await bo.expect("result"))["winner"] == bo.id
    await host.send("next")
    assert (await bo.expect("finished"))["players"] == 1
    await ann.in_phase("finished")

    await ann.send("sit_out", round=second["round"])
    done = await solve(ann, await ann.expect("deal"))
    assert (done["set"], done["solved"]) == (set_id, 2)
    assert [deal["number"] for deal in ann.all_of("deal")] == [1, 2, 3]
    assert "finish" not in ann.view["me"]
    assert await begin(ann, set_id) == done
    assert (await ann.submit(first))["status"] == "accepted"
    assert (await ann.submit(second))["status"] == "late"

    report = read(server, host, f"sets/{set_id}")
    outcomes = {p["name"]: [a["outcome"] for a in p["answers"]] for p in report["pupils"]}
    assert outcomes == {"Ann": ["solved", "sat_out", "solved"], "Bo": []}
    assert [hand["cards"] for hand in report["hands"]] == [d["cards"] for d in ann.all_of("deal")]
    await host.shown("sets", where=lambda sets: sets[0]["finished"] == 1)
    assert (await begin(bo, set_id))["cards"] == first["cards"]

    await host.send("start")
    assert "set" not in await ann.expect("deal")


async def test_a_set_survives_a_crash_a_backup_and_another_device(own_server, tmp_path):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, levelled=True)
        ann = await bots.join(host.room, "Ann")
        set_id = await assign(host, 4)
        second = await solve(ann, await begin(ann, set_id))
        with own_server.killed():
            pass
        ann = await bots.resume(ann)
        assert ann.welcome.view["sets"][0]["played"] == 1
        again = await begin(ann, set_id)
        assert (again["round"], again["cards"]) == (second["round"], second["cards"])
        third = await solve(ann, again)

    file, other = str(tmp_path / "rooms.jsonl"), GameServer(tmp_path / "other")
    assert await race24("backup", file, *own_server.store_flags) == 0
    assert await race24("restore", file, *other.store_flags) == 0
    with other:
        async with Bots(other.ws_url) as bots:
            ann = await bots.resume(ann)
            again = await begin(ann, set_id)
            assert (again["round"], again["cards"]) == (third["round"], third["cards"])
            assert (await solve(ann, await solve(ann, again)))["solved"] == 4


async def test_after_its_date_a_set_takes_nothing_more_and_tells_its_solutions(bots, server):
    host = await bots.create(None)
    ann = await bots.join(host.room, "Ann")
    assert await host.refused("assign", count=3, due_at=int(time.time())) == "bad_settings"
    set_id = await assign(host)
    second = await solve(ann, await begin(ann, set_id))
    await order(host, "reschedule", set=set_id, due_at=int(time.time() * 1000) + 1500)
    assert (await ann.expect("set_done"))["closed"]
    assert (await ann.submit(second))["status"] == "late"
    assert await ann.refused("begin", set=set_id) == "set_closed"
    await ann.send("recap", set=set_id)
    rounds = (await ann.expect("recap"))["rounds"]
    assert [(r["outcome"], bool(r["solution"])) for r in rounds] == [
        ("solved", True),
        ("unfinished", True),
    ]
    (summary,) = read(server, host, "sets")["sets"]
    assert (summary["open"], summary["started"], summary["finished"]) == (False, 1, 0)


async def test_from_home_a_name_cannot_be_tapped_and_a_card_opens_the_seat(bots, server):
    host = await listed_class(bots, "Ann", "Bo")
    set_id, cards = await assign(host), await cards_of(host)
    assert await cards_of(host) == cards
    prankster = await bots.join(host.room, "Ann")
    assert await prankster.refused("begin", set=set_id) == "needs_card"
    read(server, prankster, f"progress/{prankster.id}", 403)
    await host.drop()
    await prankster.shown("room", where=lambda state: state["stand_in"])

    stranger = await bots.connect()
    assert await stranger.refused("join", room=host.room, name="Bo") == "needs_card"
    assert await stranger.refused("join", room=host.room, card="BBBBBBBB") == "bad_card"
    code = cards["Ann"]["code"]
    phone = await bots.join(host.room, None, card=f"{code[:4].lower()} {code[4:]}")
    second = await solve(phone, await begin(phone, set_id))
    laptop = await bots.join(host.room, None, card=code)
    assert (await begin(laptop, set_id))["round"] == second["round"]
    assert read(server, phone, f"progress/{phone.id}")["pupil"]["total"]["solved"] == 1
    read(server, phone, f"progress/{cards['Bo']['id']}", 403)
    read(server, phone, "progress", 403)
    assert await stranger.refused("resume", room=host.room, token=prankster.token) == "needs_card"
    await laptop.drop()
    teacher = await bots.resume(host)
    await teacher.shown("roster", where=lambda told: told["seats"][0].get("away"))
    back = await bots.resume(prankster)
    assert await back.refused("sit_out", round=second["round"]) == "needs_card"


async def test_a_lost_card_is_replaced_and_its_finder_is_put_out(bots):
    host = await listed_class(bots, "Ann", "Bo")
    old = await cards_of(host)
    finder = await bots.join(host.room, None, card=old["Ann"]["code"])
    new = await cards_of(host, seats=[old["Ann"]["id"]], replace=True)
    assert (await finder.closed(), new["Bo"]) == (4001, old["Bo"])
    again = await bots.connect()
    assert await again.refused("resume", room=host.room, token=finder.token) == "bad_token"
    assert await again.refused("join", room=host.room, card=old["Ann"]["code"]) == "bad_card"
    ann = await bots.join(host.room, None, card=new["Ann"]["code"])
    assert await ann.refused("seat_cards") == await ann.refused("issue_cards") == "not_host"


async def test_the_hands_that_the_class_missed_become_a_set(bots):
    hands = [[4, 6, 7, 8], [3, 3, 8, 8], [1, 5, 5, 5]]
    host = await bots.create(None, mode="everyone", hands=hands, **STEPWISE)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    assert await host.refused("assign", count=5, missed_since=0) == "no_hands"
    await host.send("start")
    for solvers in ([ann, bo], [ann], []):
        for bot in (ann, bo):
            deal = await bot.expect("deal")
            await (bot.submit(deal) if bot in solvers else bot.send("sit_out", round=deal["round"]))
        await host.expect("result")
        await order(host, "next")
    first = await begin(bo, await assign(host, 5, missed_since=0))
    second = await solve(bo, first)
    assert [first["cards"], second["cards"], second["last"]] == [hands[2], hands[1], True]


@pytest.mark.parametrize("kind", ["division", "factor_pair", "fraction", "bridge", "spare"])
async def test_practice_on_one_kind_of_hand_is_for_one_pupil(sqlite_game_server, kind):
    async with Bots(sqlite_game_server.ws_url) as bots:
        host = await bots.create(None, whole=True, max_value=9, levelled=True)
        ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
        set_id = await assign(host, 5, kind=kind, seats=[ann.id])
        assert await bo.refused("begin", set=set_id) == "no_such_set"
        await solve(ann, await begin(ann, set_id))
        assert (await ann.expect("result"))["solution"]
        hands = read(sqlite_game_server, host, f"sets/{set_id}")["hands"]
    assert [kind in {*kinds(h["cards"]), tactic(h["cards"])} for h in hands] == [True] * 5


async def test_a_new_host_link_ends_the_old_one_while_the_server_runs(own_server, capsys):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, title="5A <b>")
        solo = await bots.create("Me", mode="solo")
        assert await race24("rooms", *own_server.store_flags) == 0
        listing = capsys.readouterr().out
        assert next(row for row in listing.splitlines() if host.room in row).endswith("5A <b>")
        assert solo.room not in listing

        typed = [host.room[:3].lower(), host.room[3:]]
        assert await race24("host-link", *typed, *own_server.store_flags) == 0
        address, _, token = capsys.readouterr().out.strip().rpartition("/")
        assert address == f"http://localhost:2424/#{host.room}/host"
        read(own_server, host, "history", 403)
        assert await host.closed() == 4001
        new = await (await bots.connect()).enter("resume", room=host.room, token=token)
        assert new.welcome["host"]
        await bots.watch(host.room, token=new.welcome["projector"])
        assert await race24("host-link", "BBBBBB", *own_server.store_flags) == 1
        assert "No room has the code" in capsys.readouterr().err


async def test_nudges_follow_the_cards_and_count_as_help(sqlite_game_server):
    async with Bots(sqlite_game_server.ws_url) as bots:
        host = await bots.create(None)
        ann = await bots.join(host.room, "Ann")
        own = {"hands": [[1, 5, 7, 8]], "hints": "free"}
        set_id = await assign(host, 1, settings=own)
        deal = await begin(ann, set_id)
        one, seven = deal["cards"].index(1), deal["cards"].index(7)

        async def told(merges, **step):
            await ann.send("hint", round=deal["round"], merges=merges, **step)
            return await ann.expect("hint")

        first = await told([], nudge=1)
        assert (first["merge"], first["nudge"]["card"], first["nudge"]["goal"]) == (None, 8, None)
        second = await told([[one, "+", seven]], nudge=2)
        assert second["nudge"]["goal"] == {"cards": [5, 8], "value": 3}
        await solve(ann, deal)
        [pupil] = read(sqlite_game_server, host, f"sets/{set_id}")["pupils"]
        assert [answer["outcome"] for answer in pupil["answers"]] == ["helped"]

        no_help = await begin(ann, await assign(host, 1, settings={"hints": "off"}))
        assert await ann.refused("hint", round=no_help["round"], merges=[], nudge=1) == "no_hint"

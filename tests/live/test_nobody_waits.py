"""Sprints, handicaps, bots and other ways, on real sockets."""

import asyncio
import csv
import io
import json

from race24_server.store import choose_store
from tests.support.bots import STEPWISE, Bots, merges_for

SPRINT = {"mode": "sprint", "countdown_seconds": 0}


def get(server, host, path):
    return server.get(f"api/rooms/{host.room}/{path}", {"X-Race24-Token": host.token}).body


async def run(player, hands):
    """Solve this many hands, and return their deals."""
    deals = []
    for _ in range(hands):
        deals.append(await player.expect("deal"))
        assert (await player.submit(deals[-1]))["status"] == "accepted"
    return deals


async def test_all_race_through_one_deck_and_nobody_is_shown_a_solution_until_the_end(server, bots):
    host = await bots.create(None, **SPRINT)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    await host.send("start")
    anns, bos = await asyncio.gather(run(ann, 3), run(bo, 2))
    assert [deal["cards"] for deal in anns[:2]] == [deal["cards"] for deal in bos]
    assert len({deal["round"] for deal in anns + bos}) == 5

    passed = await bo.expect("deal")
    await bo.send("sit_out", round=passed["round"])
    result = await bo.expect("result", round=passed["round"])
    assert (result["winner"], result.view["me"]["score"]) == (None, 2)
    await bo.send("recap")
    await bo.expect("recap")
    assert await bo.refused("ways", round=passed["round"]) == "wrong_phase"
    assert await bo.refused("ways", round=anns[2]["round"]) == "unknown_round"
    assert (await bo.submit(passed))["status"] == "late"
    assert (await ann.submit(anns[0]))["status"] == "accepted"
    assert '"solution": "' not in json.dumps(bo.heard + ann.heard + host.heard)
    await host.shown("lanes", where=lambda told: told["goal"]["solved"] == 5)

    await host.send("end")
    assert (await bo.expect("finished"))["champion"]["name"] == "Ann"
    await bo.send("recap")
    rounds = (await bo.expect("recap"))["rounds"]
    assert [one["outcome"] for one in rounds[:3]] == ["solved", "solved", "sat_out"]
    assert all(one["solution"] for one in rounds)
    rows = list(csv.DictReader(io.StringIO(get(server, host, "matches/1.csv").decode("utf-8-sig"))))
    assert [(row["Name"], row["Solved"]) for row in rows] == [("Ann", "3"), ("Bo", "2")]
    assert get(server, host, "matches/1.xlsx").startswith(b"PK")
    assert host.all_of("deal") == []


async def test_a_crash_loses_no_solved_hand_and_each_returns_to_the_hand_that_they_had(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, levelled=True, hints="free", **SPRINT)
        ann = await bots.join(host.room, "Ann")
        await host.send("add_bot", level=5)
        await host.send("start")
        solved = await run(ann, 2)
        had = await ann.expect("deal")
        await ann.send("hint", round=had["round"])
        await ann.expect("hint", hints_used=1)
        with own_server.killed():
            pass
        ann = await bots.resume(ann)
        assert ann.welcome["score"] == sum(deal["worth"] for deal in solved)
        assert (ann.welcome.view["mine"]["hints_used"], len(ann.welcome.view["room"]["bots"])) == (
            1,
            1,
        )
        await ann.expect("deal", round=had["round"], cards=had["cards"], number=3)


async def test_deleting_a_pupil_takes_their_hands_and_their_pace(own_server, store_kind):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, **SPRINT)
        ann = await bots.join(host.room, "Ann")
        await host.send("start")
        await run(ann, 2)
        await host.send("end")
        await host.send("forget", seat=ann.id, ref="")
        await host.expect("done")
    url = own_server.store_flags[1] if store_kind == "redis" else None
    store = choose_store(url, own_server.data_dir, serving=False)
    await store.open()
    stored = await store.load(host.room, with_records=True)
    await store.close()
    kept = stored.snapshot + b"".join(stored.records.values())
    assert b"turn:" in "".join(stored.records).encode()
    assert not any(word in kept for word in (f'"{ann.id}"'.encode(), b'"pace', b'"merges"'))


async def test_everybody_sees_the_handicaps_and_who_is_to_be_beaten(bots):
    hare = await bots.create("Hare", handicap=True, **STEPWISE)
    slow = await bots.join(hare.room, "Slow")
    assert await hare.refused("handicap", seat=slow.id, handicap=0.5) == "bad_message"
    await hare.send("handicap", seat=slow.id, handicap=10)
    await slow.shown(
        "crowd", where=lambda crowd: [one.get("handicap") for one in crowd["players"]] == [1, 10]
    )
    await hare.send("configure", settings={"mode": "everyone"})
    await hare.send("start")
    await slow.shown("me", handicap=10)
    await hare.submit(await hare.expect("deal"))
    lead = await slow.shown("lead")
    assert (lead["leader"]["name"], lead["corrected_ms"]) == ("Hare", lead["ms"])
    await (await bots.resume(slow)).shown("lead", ms=lead["ms"])


async def test_a_player_who_has_finished_finds_other_ways_and_is_mentioned(bots):
    ann = await bots.create("Ann", mode="everyone", hands=[[1, 2, 3, 4]], **STEPWISE)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    product = [[0, "*", 1], [1, "*", 2], [2, "*", 3]]
    reordered = [[3, "*", 2], [2, "*", 1], [1, "*", 0]]
    by_a_sum = [[0, "+", 1], [1, "+", 2], [2, "*", 3]]
    await ann.submit(await ann.expect("deal"), product)
    assert await bo.refused("another_way", round=1, merges=product) == "wrong_phase"
    assert await ann.refused("another_way", round=1, merges=product[:2]) == "bad_message"
    for merges, new, found in ((reordered, False, 0), (by_a_sum, True, 1), (by_a_sum, False, 1)):
        await ann.send("another_way", round=1, merges=merges)
        await ann.expect("way", new=new, found=found, count=3)
    await ann.send("skip")
    assert (await bo.expect("result"))["explorers"] == [{"id": ann.id, "name": "Ann", "ways": 1}]


async def test_racing_the_computer_takes_no_key_and_its_cards_are_seen_going_down(start_server):
    async with Bots(start_server("--create-key", "secret").ws_url) as bots:
        me = await bots.create("Me", mode="computer", round_seconds=5, countdown_seconds=0)
        assert await me.refused("add_bot", level=6) == "bad_message"
        assert await (await bots.connect()).refused("join", room=me.room, name="X") == "room_full"
        await me.send("add_bot", level=1)
        await me.send("start")
        await me.shown(
            "crowd", where=lambda c: any(rival["left"] < 4 for rival in c.get("rivals", ()))
        )


async def test_a_solo_sprint_shows_the_solution_of_a_hand_that_is_passed(bots):
    me = await bots.create("Me", **SPRINT | {"mode": "solo_sprint"})
    await me.send("start")
    deal = await me.expect("deal")
    await me.send("sit_out", round=deal["round"])
    assert (await me.expect("result"))["merges"] is not None
    assert (await me.submit(deal, merges_for(deal["cards"])))["status"] == "late"

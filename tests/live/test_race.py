"""Races over real sockets, on each store."""

import asyncio
import json
import subprocess

import pytest

import race24_solver as solver
from race24_solver import Rules, check
from tests.support.bots import QUICK, STEPWISE, Bots, merges_for

HARD = [3, 3, 8, 8]
EASY = [4, 6, 7, 8]


async def test_two_friends_play_a_match_and_then_another(bots):
    ann = await bots.create("Ann", rounds=3, **QUICK)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    for number, winner in enumerate([ann, bo, bo], 1):
        deals = [await bot.expect("deal", round=number) for bot in (ann, bo)]
        assert deals[0]["cards"] == deals[1]["cards"]
        assert (await winner.submit(deals[0]))["status"] == "accepted"
        for bot in (ann, bo):
            result = await bot.expect("result", round=number)
            assert (result["winner"], result["last"]) == (winner.id, number == 3)
            check(tuple(result["cards"]), result["merges"])
    finished = await ann.expect("finished")
    assert finished["champion"] == {"id": bo.id, "name": "Bo"}
    assert [(leader["name"], leader["score"]) for leader in finished["leaders"]] == [
        ("Bo", 2),
        ("Ann", 1),
    ]
    assert finished.view["me"]["finish"].items() >= {"score": 1, "place": 2, "solved": 1}.items()

    await ann.send("start")
    assert (await bo.expect("deal", round=4)).view["me"]["score"] == 0


async def test_of_200_answers_at_once_each_has_a_verdict_and_one_wins(bots):
    host = await bots.create(None, hands=[EASY], **QUICK)
    players = await asyncio.gather(*(bots.join(host.room, f"P{n}") for n in range(200)))
    await host.send("start")
    deals = await asyncio.gather(*(player.expect("deal") for player in players))

    verdicts = await asyncio.gather(*(p.submit(d) for p, d in zip(players, deals, strict=True)))
    endings = await asyncio.gather(*(player.expect("finished") for player in players))

    statuses = {p.id: verdict["status"] for p, verdict in zip(players, verdicts, strict=True)}
    assert set(statuses.values()) <= {"accepted", "late"}
    (winner,) = {result["winner"] for player in players for result in player.all_of("result")}
    assert statuses[winner] == "accepted"
    assert sorted(ending.view["me"]["score"] for ending in endings) == [0] * 199 + [1]


async def test_two_answers_in_the_same_instant_of_the_last_round_end_the_match_once(bots):
    ann = await bots.create("Ann", hands=[EASY], **QUICK)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    deal = await ann.expect("deal")

    verdicts = await asyncio.gather(ann.submit(deal), bo.submit(deal))

    assert "accepted" in {verdict["status"] for verdict in verdicts}
    for bot in (ann, bo):
        await bot.expect("finished")
        await bot.send("recap")
        await bot.expect("recap")
        assert (len(bot.all_of("result")), len(bot.all_of("finished"))) == (1, 1)


async def test_a_repeated_answer_is_accepted_again_long_after_and_scores_once(bots):
    ann = await bots.create("Ann", rounds=4, **QUICK)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    deals = []
    for _ in range(4):
        deals.append(await ann.expect("deal"))
        await ann.submit(deals[-1])
    await ann.expect("finished")

    for deal in (deals[0], deals[-1]):
        assert (await ann.submit(deal))["status"] == "accepted"
        assert (await bo.submit(deal))["status"] == "late"
        assert (await bo.submit(deal, []))["code"] == "card_left_over"
    assert (await bots.resume(ann)).welcome["score"] == 4
    assert await bo.refused("submit", round=5, merges=[]) == "unknown_round"


async def test_exact_arithmetic_and_every_card(bots):
    ann = await bots.create("Ann", hands=[[4, 3, 4, 6], [4, 7, 6, 1]], **STEPWISE)
    await ann.send("start")
    verdict = await ann.submit(await ann.expect("deal"), [[0, "*", 3]])
    assert (verdict["status"], verdict["code"]) == ("wrong", "card_left_over")
    await ann.send("skip")
    await ann.send("next")
    sixth = [[1, "/", 2], [2, "-", 3], [0, "/", 3]]
    assert (await ann.submit(await ann.expect("deal"), sixth))["status"] == "accepted"
    assert (await ann.expect("result", round=2))["solution"] == "4/(7/6-1)"


@pytest.mark.parametrize("how", ["skip", "time"])
async def test_nobody_can_do_it_and_everybody_is_shown_how_but_never_before(bots, how):
    ann = await bots.create("Ann", hands=[HARD, EASY], round_seconds=5, **STEPWISE)
    watcher = await bots.watch(ann.room)
    await ann.send("start")
    await watcher.expect("deal")
    assert await ann.refused("ways", round=1) == "wrong_phase"
    if how == "skip":
        await ann.send("skip")

    for bot in (ann, watcher):
        result = await bot.expect("result")
        assert (result["winner"], result["solution"]) == (None, "8/(3-8/3)")
        assert len(result["merges"]) == 3
        before = json.dumps(bot.heard[: bot.heard.index(result)])
        assert "solution" not in before
        assert "merges" not in before
        assert str(EASY) not in json.dumps(bot.heard)


async def test_the_hand_stays_secret_during_the_countdown(bots):
    ann = await bots.create("Ann", hands=[HARD], countdown_seconds=10)
    await ann.send("start")
    told = await ann.expect("update", where=lambda told: "countdown" in told.view)
    assert 0 < told.view["countdown"]["ends_at"] - told["now"] <= 10_000
    await ann.send("pause")
    await ann.shown("room", where=lambda room: room["paused_at"])
    assert await ann.refused("submit", round=1, merges=merges_for(HARD)) == "unknown_round"
    assert await ann.refused("hint", round=1) == "unknown_round"
    again = await bots.resume(ann)
    await again.shown("crowd")
    assert str(HARD) not in json.dumps(ann.heard + again.heard)


async def test_the_hand_comes_when_the_countdown_ends(bots):
    ann = await bots.create("Ann", hands=[HARD], countdown_seconds=0.3)
    await ann.send("start")
    assert (await ann.expect("deal"))["cards"] == HARD
    assert ann.view["room"]["settings"]["own_hands"] == 1
    await ann.send("end")
    assert (await ann.expect("finished"))["settings"]["own_hands"] == 1


async def test_a_pupil_who_arrives_in_round_three_plays_at_once(bots):
    ann = await bots.create("Ann", rounds=3, **QUICK)
    await ann.send("start")
    for _ in range(2):
        await ann.submit(await ann.expect("deal"))
    await ann.expect("deal", round=3)

    bo = await bots.join(ann.room, "Bo")

    assert bo.welcome.view["deal"]["round"] == 3
    assert (await bo.submit(await bo.expect("deal", round=3)))["status"] == "accepted"
    assert (await bo.expect("result"))["winner"] == bo.id


async def test_phone_that_slept_two_rounds_sees_the_current_hand(bots):
    ann = await bots.create("Ann", rounds=5, **QUICK)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    await bo.submit(await bo.expect("deal"))
    await bo.expect("result")
    await bo.drop()
    for number in (2, 3):
        await ann.submit(await ann.expect("deal", round=number))
    current = await ann.expect("deal", round=4)

    woken = await bots.resume(bo)

    assert (woken.id, woken.welcome["score"]) == (bo.id, 1)
    assert (await woken.expect("deal"))["cards"] == current["cards"]


async def test_a_rival_shows_as_cards_left_and_never_as_merges(bots):
    ann = await bots.create("Ann", hands=[EASY], **QUICK)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    await ann.expect("deal")

    await ann.send("progress", round=1, merges=[[3, "-", 2]])
    crowd = await bo.shown("crowd", where=lambda crowd: crowd.get("rivals", ()))
    assert crowd["rivals"] == [{"id": ann.id, "name": "Ann", "left": 3}]
    assert "merges" not in json.dumps(bo.heard)


async def test_the_next_hand_comes_when_all_are_ready(bots):
    ann = await bots.create("Ann", countdown_seconds=0, reveal_seconds=60)
    bo = await bots.join(ann.room, "Bo")
    await bots.watch(ann.room)
    await ann.send("start")
    await ann.submit(await ann.expect("deal"))
    await ann.expect("result")
    await ann.send("ready", round=1)
    await bo.shown("crowd", ready=1)
    assert len(bo.all_of("deal")) == 1
    await bo.send("ready", round=1)
    await bo.expect("deal", round=2)


async def test_solo_play_has_free_hints_and_goes_on_past_its_first_deck(bots):
    me = await bots.create(None, mode="solo", **STEPWISE)
    assert await (await bots.connect()).refused("join", room=me.room, name="Bo") == "room_full"
    await me.send("start")
    deal = await me.expect("deal")
    assert (deal["ends_in_ms"], deal["hints_at"]) == (None, [deal["started_at"]] * 3)
    await me.send("ways", round=1)
    ways = await me.expect("ways")
    assert (ways["count"] > 0, ways["others"]) == (True, [])

    merges = []
    for used in (1, 2, 3):
        await me.send("hint", round=1, merges=merges)
        merges.append((await me.expect("hint", hints_used=used))["merge"])
    assert await me.refused("hint", round=1) == "no_hint"
    assert (await me.submit(deal, merges))["status"] == "accepted"

    for number in range(2, 25):
        await me.send("next")
        await me.expect("deal", round=number)
    assert len({tuple(sorted(deal["cards"])) for deal in me.all_of("deal")}) == 24


async def test_a_hint_in_a_dead_end_costs_nothing_and_a_reload_gives_none_back(bots):
    ann = await bots.create("Ann", hands=[HARD], hints="free", **QUICK)
    await ann.send("start")
    await ann.send("hint", round=1, merges=[[0, "+", 1]])
    assert await ann.expect("hint", merge=None, hints_used=0)
    await ann.send("hint", round=1)
    await ann.expect("hint", hints_used=1)
    assert (await bots.resume(ann)).welcome.view["mine"]["hints_used"] == 1


async def test_after_a_round_the_other_ways_leave_out_the_winners(bots):
    ann = await bots.create("Ann", hands=[[3, 5, 9, 13]], **STEPWISE)
    await ann.send("start")
    await ann.submit(await ann.expect("deal"))
    result = await ann.expect("result")
    await ann.send("ways", round=1)
    ways = await ann.expect("ways", count=3)
    assert len({result["solution"], *ways["others"]}) == len(ways["others"]) + 1 == 3
    assert (result["ways"], result["others"]) == (3, ways["others"])


async def test_a_race_under_house_rules(bots):
    rules = Rules(target=36, cards=5, ops="+-*/^")
    ann = await bots.create("Ann", rounds=1, target=36, cards=5, ops="+-*/^", hints="free", **QUICK)
    await ann.send("start")
    deal = await ann.expect("deal", target=36)
    await ann.send("hint", round=1)
    assert (await ann.expect("hint"))["merge"]
    assert (await ann.submit(deal, rules=rules))["status"] == "accepted"


async def test_a_room_plays_a_whole_match_while_another_waits_for_a_slow_search(start_server):
    async with Bots(start_server("--search-seconds", "120").ws_url) as bots:
        slow = await bots.create(
            "Slow", rounds=100, cards=5, max_value=20, ops="+-*/^%", target=997, **QUICK
        )
        ann = await bots.create("Ann", rounds=3, **QUICK)
        await slow.send("start")
        await ann.send("start")
        for _ in range(3):
            await ann.submit(await ann.expect("deal"))
        await ann.expect("finished")
        assert not slow.all_of("deal") + slow.all_of("error")


async def test_after_a_restart_a_class_resumes_with_its_scores(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, mode="everyone", rounds=2, **STEPWISE)
        pupils = [await bots.join(host.room, f"Pupil {n}") for n in range(30)]
        await host.send("start")
        await asyncio.gather(*[pupil.submit(await pupil.expect("deal")) for pupil in pupils])
        scores = [(await pupil.expect("result")).view["me"]["score"] for pupil in pupils]
        await host.send("next")
        deal = await host.expect("deal", round=2)

        await asyncio.to_thread(own_server.restart)

        back = await asyncio.gather(*map(bots.resume, pupils))
        assert [pupil.welcome["score"] for pupil in back] == scores
        assert sum(scores) == 30 * 2 + 6
        assert (await back[0].expect("deal"))["cards"] == deal["cards"]


@pytest.mark.redis
async def test_redis_cli_shows_the_scores(redis_server, redis_game_server):
    async with Bots(redis_game_server.ws_url) as bots:
        ann = await bots.create("Ann", rounds=2, **QUICK)
        await bots.join(ann.room, "李明")
        await ann.send("start")
        for _ in range(2):
            await ann.submit(await ann.expect("deal"))
        await ann.expect("finished")
    for board in ("scores", "totals"):
        query = ["ZRANGE", f"race24:{{{ann.room}}}:{board}", "0", "-1", "REV", "WITHSCORES"]
        shown = subprocess.check_output(["redis-cli", "-p", str(redis_server.port), *query])
        assert shown.decode().split() == ["Ann", "2", "李明", "0"]


@pytest.mark.redis
async def test_players_on_two_servers_share_one_race(redis_server, redis_game_server, start_server):
    other = start_server(redis_url=redis_server.url)
    async with Bots(redis_game_server.ws_url) as bots:
        ann = await bots.create("Ann", rounds=4, **QUICK)
        bo = await bots.join(ann.room, "Bo", other.ws_url)
        await ann.send("start")
        await bo.expect("deal")
        await bo.send("progress", round=1, merges=[[0, "+", 1]])
        await ann.shown("crowd", where=lambda crowd: crowd.get("rivals", ()))
        await ann.send("skip")
        for number, winner in enumerate([bo, ann, bo], 2):
            await winner.submit(await winner.expect("deal", round=number))
            for bot in (ann, bo):
                assert (await bot.expect("result", round=number))["winner"] == winner.id
        await bots.resume(bo)
        assert await bo.closed() == 4000


async def test_a_room_sees_no_hand_twice_until_its_pool_is_used_up(bots):
    pool = {tuple(sorted(hand)) for hand in solver.deal(Rules(cards=3, max_value=6), count=200)}
    ann = await bots.create("Ann", cards=3, max_value=6, rounds=len(pool) // 2, **QUICK)
    dealt = []
    for _ in range(2):
        await ann.send("start")
        for _ in range(len(pool) // 2):
            hand = await ann.expect("deal")
            dealt.append(tuple(sorted(hand["cards"])))
            await ann.send("skip")
        await ann.expect("finished")
    assert len(set(dealt)) == len(dealt) >= 10

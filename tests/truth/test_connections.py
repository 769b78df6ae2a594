"""A connection never costs anything, and never buys time."""

import pytest

from race24_server import days
from race24_server.game import commands as c
from race24_server.game import configuring
from race24_server.game.runs import assigning
from race24_server.game.state.hand_set import OVERTIME
from race24_server.log import records
from race24_server.views import circle
from tests.support.game import DRAW, RIGHT
from tests.support.stored import StoredGame

DAY = 86_400_000


def friends():
    game = StoredGame("Ann", "Bo", host="Hal", daily=True)
    game.now = 100 * DAY
    return game


def deal_the_day(game, hands=1):
    today = game.now // DAY
    game.do(
        c.DealDay(today, (today + 1) * DAY, assigning.daily_settings(game.room), (DRAW,) * hands)
    )
    return game.room.sets_made


def solve(game, name, set_id, after=1000):
    game.do(c.Begin(set_id), name)
    game.wait(after)
    game.do(c.Submit(game.room.sets[set_id].turn_of(game.ids[name]).id, RIGHT, game.now), name)


def table(game, set_id):
    rows = circle.day_table(game.room, game.read(records.hand_set, set_id), "s1").rows
    return [(row.name, row.ms, row.days_running) for row in rows]


@pytest.mark.parametrize("fault", ["reload", "new tab", "restart", "none"])
def test_a_daily_hand_counts_from_its_deal_to_its_answer_whatever_the_socket_does(fault):
    game = friends()
    today = deal_the_day(game)
    solve(game, "Bo", today, after=30_000)
    game.do(c.Begin(today), "Ann")
    game.wait(8000)
    if fault == "restart":
        game.restart()
    elif fault != "none":
        game.drop("Ann")
    game.wait(2000)
    if fault != "none":
        game.resume("Ann", apart=fault != "new tab")
    solve(game, "Ann", today, after=7000)
    assert table(game, today) == [("Ann", 17_000, 1), ("Bo", 30_000, 1)]
    assert game.progress(of="Ann")["pupil"]["total"]["median_ms"] == 17_000


def test_a_hand_that_is_left_lying_counts_as_five_minutes_and_tells_nothing_of_pace():
    game = friends()
    today = deal_the_day(game)
    game.do(c.Begin(today), "Ann")
    game.resume("Ann")
    game.wait(3_600_000)
    solve(game, "Ann", today)
    assert (table(game, today), game.seat("Ann").pace) == ([("Ann", 300_000, 1)], None)


def test_only_a_hand_that_was_dealt_unseen_starts_its_clock_on_return():
    game = StoredGame("Ann", mode="sprint").start()
    for passes, counted in ((False, 10_500), (True, 1000)):
        if passes:
            game.do(c.SitOut(game.room.turn_of("s2").id), "Ann")
        game.wait(500)
        game.drop("Ann")
        game.wait(9000)
        game.resume("Ann")
        game.wait(1000)
        game.do(c.Submit(game.room.turn_of("s2").id, RIGHT, game.now), "Ann")
        assert game.records[-1].ms == counted


@pytest.mark.parametrize("new_day_first", [False, True])
def test_a_run_that_crosses_midnight_is_finished_and_keeps_its_streak(new_day_first):
    game = friends()
    monday = deal_the_day(game)
    solve(game, "Ann", monday)
    game.wait(102 * DAY - 5000 - game.now)
    tuesday = deal_the_day(game, hands=2)
    solve(game, "Ann", tuesday)
    game.wait(10_000)
    wednesday = deal_the_day(game)
    assert game.refusal(c.Begin(tuesday), "Bo") == "set_closed"
    assert [one.set for one in game.view("Bo")["sets"]] == [wednesday]
    for day in (wednesday, tuesday) if new_day_first else (tuesday, wednesday):
        solve(game, "Ann", day)
    assert list(game.room.sets) == [wednesday]
    streaks = [table(game, day)[0][2] for day in (monday, tuesday, wednesday)]
    assert (streaks, game.seat("Ann").days_running) == ([1, 2, 3], 3)


def test_a_run_that_is_abandoned_keeps_its_day_open_for_an_hour():
    game = friends()
    today = deal_the_day(game)
    game.do(c.Begin(today), "Ann")
    game.wait(DAY + OVERTIME - 1)
    assert today in game.room.sets
    game.wait(1)
    assert not game.room.sets


def test_a_browser_that_does_not_know_its_zone_has_its_offset_used():
    for sent, kept in (("Etc/Unknown,+05:30", "+05:30"), ("Asia/Kolkata,+05:30", "Asia/Kolkata")):
        assert configuring.changed({"time_zone": sent}).time_zone == kept
        assert days.day_at(0, kept) == (0, DAY - 5.5 * 3_600_000)


def test_somebody_who_comes_back_in_mid_hand_has_their_handicap():
    game = StoredGame("Hare", "Tortoise", handicap=True)
    game.do(c.Handicap(game.ids["Tortoise"], 3))
    game.drop("Tortoise")
    game.start().wait(1000)
    game.resume("Tortoise")
    assert game.me("Tortoise").handicap == 3

"""Answers are ranked fairly, whatever each player's network delay."""

import pytest

from race24_server.game import commands
from race24_server.game.rounds import delays
from tests.support.game import Game


def near_and_far(far_trip=200, far_server="a", **settings):
    game = Game(**settings)
    game.join("Near", round_trip=10)
    game.join("Far", round_trip=far_trip, server=far_server)
    return game.start()


def race(game, near_arrives, far_arrives):
    game.wait(near_arrives)
    game.do(game.submission(), "Near")
    game.wait(far_arrives - near_arrives)
    if game.phase == "round":
        game.do(game.submission(), "Far")
    return game.winner


def test_the_faster_mind_wins_over_the_faster_link():
    assert race(near_and_far(), near_arrives=1050 + 10, far_arrives=1000 + 200) == "Far"


def test_a_slow_link_is_no_advantage_either():
    assert race(near_and_far(), near_arrives=1000 + 10, far_arrives=1050 + 200) == "Near"


def test_without_fair_the_first_to_arrive_wins_at_once():
    game = near_and_far(fair=False)
    game.wait(1060)
    game.do(game.submission(), "Near")
    assert (game.phase, game.winner) == ("reveal", "Near")


def test_credit_stops_at_the_cap():
    assert race(near_and_far(far_trip=900), 1010, far_arrives=1000 + 249) == "Far"
    assert race(near_and_far(far_trip=900), 1010, far_arrives=1000 + 251) == "Near"


def test_equal_times_go_by_the_order_of_the_log():
    game = Game("Ann", "Bo", mode="everyone").start()
    for name in ("Bo", "Ann"):
        game.do(game.submission(), name)
    assert game.points == {"Bo": 5, "Ann": 4}


@pytest.mark.parametrize(("far_server", "waits"), [("a", 190), ("b", 190 + delays.RELAY)])
def test_settling_waits_just_as_long_as_somebody_could_still_win(far_server, waits):
    game = near_and_far(far_server=far_server)
    game.wait(1000)
    game.do(game.submission(), "Near")
    game.wait(waits - 1)
    assert game.phase == "round"
    game.wait(1)
    assert game.phase == "reveal"


def test_nobody_waits_for_a_slow_link_that_has_sat_out():
    game = near_and_far()
    game.do(commands.SitOut(1), "Far")
    game.do(game.submission(), "Near")
    assert game.phase == "reveal"


def test_a_link_that_is_not_measured_yet_is_waited_for_but_earns_no_credit():
    game = Game("Ann")
    game.join("New", round_trip=None)
    game.start().answer("Ann")
    game.wait(delays.CREDIT_CAP - 2)
    game.answer("New")
    assert list(game.points) == ["Ann", "New"]


def test_the_deadline_is_credited_too():
    game = near_and_far(round_seconds=5)
    game.wait(5150)
    assert game.refusal(game.submission(), "Near") == "late"
    game.do(game.submission(), "Far")
    game.wait(100)
    assert game.winner == "Far"


def test_an_answer_keeps_its_arrival_time_however_long_it_waits_to_be_decided():
    game = Game("Ann", "Bo", mode="everyone").start()
    game.wait(1000)
    queued = game.submission()
    game.wait(4000)
    game.answer("Bo")
    game.do(queued, "Ann")
    assert game.winner == "Ann"
    assert game.room.closed.answers[game.ids["Ann"]].ms == 1000


def test_time_counts_from_the_rounds_opening_and_not_from_a_late_arrival():
    game = Game("Ann", mode="everyone").start()
    game.wait(20_000)
    game.join("Bo")
    game.answer("Bo")
    assert game.room.round.answers[game.ids["Bo"]].ms == 20_000


def test_a_pause_costs_no_time_and_an_answer_during_it_stops_the_clock_where_it_stood():
    game = Game("Ann", "Bo", mode="everyone", round_seconds=5).start()
    game.wait(1000)
    game.do(commands.Pause())
    game.wait(60_000)
    game.do(game.submission(), "Ann")
    game.do(commands.Pause(False))
    game.wait(500)
    game.answer("Bo")
    assert [answer.ms for answer in game.room.closed.answers.values()] == [1000, 1500]


def test_a_steady_link_writes_nothing_and_a_changed_one_is_believed():
    game = near_and_far()
    before = len(game.events)
    game.measure("Far", 203)
    assert len(game.events) == before
    game.measure("Far", 62)
    assert game.seat("Far").credit == 60


def test_a_link_on_the_edge_of_a_step_keeps_its_credit_and_one_well_below_does_not():
    game = near_and_far()
    game.measure("Far", 198)
    assert game.seat("Far").credit == 200
    game.measure("Far", 196)
    assert game.seat("Far").credit == 195

"""Points, and when rounds and matches end."""

import pytest

from race24_server.game import commands
from race24_server.game.matches import scoring
from tests.support.game import Game

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_everyone_who_solves_scores_and_the_first_three_score_more():
    game = Game(*FIVE, mode="everyone").start()
    game.answer(*FIVE)
    assert game.points == {"Ann": 5, "Bo": 4, "Cy": 3, "Di": 2, "Ed": 2}


def test_an_answer_after_a_hint_earns_one_point_in_all():
    game = Game("Ann", "Bo", mode="everyone", hints="free").start()
    game.do(commands.TakeHint(1), "Ann")
    game.answer("Ann", "Bo")
    assert game.points == {"Ann": 1, "Bo": 4}


def test_timed_hints_unlock_at_a_half_and_at_three_quarters():
    game = Game("Ann").start()
    hint = commands.TakeHint(1)
    for wait in (30_000, 15_000):
        game.wait(wait - 1)
        assert game.refusal(hint, "Ann") == "no_hint"
        game.wait(1)
        game.do(hint, "Ann")
    game.wait(14_000)
    assert game.refusal(hint, "Ann") == "no_hint"
    assert Game("Ann", hints="off").start().refusal(hint, "Ann") == "no_hint"


def test_once_four_in_five_have_finished_fifteen_seconds_remain():
    game = Game(*FIVE, mode="everyone").start()
    game.answer("Ann", "Bo", "Cy")
    game.wait(20_000)
    game.do(commands.SitOut(1), "Di")
    game.wait(14_999)
    assert game.phase == "round"
    game.wait(1)
    assert game.phase == "reveal"


def test_wifi_that_drops_most_of_the_class_for_a_moment_does_not_hurry_them():
    game = Game(*FIVE, mode="everyone").start()
    deadline = game.room.round.deadline
    game.answer("Ann")
    for name in FIVE[1:]:
        game.drop(name)
    game.wait(5000)
    for name in FIVE[1:]:
        game.resume(name)
    assert game.room.round.deadline == deadline


def test_a_seat_that_has_been_away_for_ten_seconds_holds_nothing_up():
    game = Game("Ann", "Bo", mode="everyone").start()
    game.drop("Bo")
    game.answer("Ann")
    game.wait(9998)
    assert game.phase == "round"
    game.wait(1)
    assert game.phase == "reveal"
    game.do(commands.Next())
    game.answer("Ann")
    assert game.phase == "reveal"


def test_a_round_goes_on_when_everybody_has_dropped_until_its_time_is_up():
    game = Game("Ann", "Bo", mode="everyone").start()
    game.do(game.submission(), "Ann")
    game.drop("Bo")
    game.drop("Ann")
    game.wait(59_999)
    assert game.phase == "round"
    game.wait(1)
    assert game.points == {"Ann": 5}


def test_whoever_sits_out_cannot_answer_afterwards():
    game = Game("Ann", "Bo").start()
    game.do(commands.SitOut(1), "Ann")
    assert game.refusal(game.submission(), "Ann") == "sat_out"


def test_a_tie_on_points_goes_to_the_lower_total_time():
    game = Game("Ann", "Bo", "Cy", "Di", rounds=2).start()
    for name, ms in (("Ann", 9000), ("Bo", 4000)):
        game.wait(ms)
        game.answer(name)
        game.do(commands.Next())
    assert game.champion == "Bo"
    places = scoring.places(game.room.match)
    assert [places[game.ids[name]] for name in ("Bo", "Ann", "Cy", "Di")] == [1, 2, 3, 3]


def test_a_match_in_which_nobody_scores_has_no_champion():
    game = Game("Ann").start()
    game.do(commands.End())
    assert (game.phase, game.room.match.champion) == ("finished", None)


def test_a_match_in_minutes_ends_with_the_hand_in_play():
    game = Game("Ann", minutes=2, round_seconds=50, reveal_seconds=0).start()
    game.wait(149_999)
    assert (game.phase, game.room.round.number) == ("round", 3)
    game.wait(1)
    assert game.phase == "finished"


def test_a_class_that_is_ready_still_waits_for_its_teacher():
    game = Game("Ann", mode="everyone").start()
    game.answer("Ann")
    game.do(commands.Ready(1), "Ann")
    game.wait(600_000)
    assert game.phase == "reveal"


def test_a_second_tap_on_next_does_not_pass_over_a_hand():
    game = Game(host="Me", mode="solo").start()
    game.answer("Me")
    for _ in range(2):
        game.do(commands.Next(1))
    assert (game.phase, game.room.round.id) == ("round", 2)


def test_ending_in_the_countdown_drops_the_unseen_hand_and_never_reuses_its_number():
    game = Game("Ann", countdown_seconds=3).start()
    game.do(commands.End())
    assert (game.phase, game.room.match.played) == ("finished", 0)
    assert game.start().room.round.id == 2


def test_a_pause_stops_the_countdown_the_reveal_and_the_match_clock():
    game = Game("Ann", countdown_seconds=3, reveal_seconds=5, minutes=1).start()

    def pause_a_while():
        game.do(commands.Pause())
        game.wait(600_000)
        game.do(commands.Pause(False))

    for phase, lasts in (("countdown", 3000), ("reveal", 4999)):
        pause_a_while()
        game.wait(lasts - 1)
        assert game.phase == phase
        game.wait(1)
        if game.phase == "round":
            game.answer("Ann")
    assert game.phase == "countdown"


@pytest.mark.parametrize(("host", "after"), [("Host", 30_000), ("", 300_000)])
def test_a_room_whose_host_never_returns_is_not_stranded(host, after):
    game = Game("Ann", host=host, rounds=1, round_seconds=5).start()
    game.drop(host)
    game.wait(after - 1)
    assert game.phase == "reveal"
    assert game.refusal(commands.Next(), "Ann") == "not_host"
    game.wait(1)
    assert game.refusal(commands.End(), "Ann") == "not_host"
    game.do(commands.Next(), "Ann")
    assert game.phase == "finished"
    if host:
        assert game.start("Ann").phase == "round"
    else:
        assert game.refusal(commands.MayStart(), "Ann") == "not_host"


def test_an_old_sockets_late_close_changes_nothing():
    game = Game("Ann")
    old = game.seat("Ann").link
    game.resume("Ann")
    game.do(commands.Leave(old), "Ann")
    assert game.ids["Ann"] in game.room.present

"""Sprints, in which one clock runs for all and each player has their own run of hands."""

import csv

from race24_server.game import commands
from race24_server.game.levelling import pace
from race24_server.reports.exports import match_table
from race24_server.reports.spreadsheets import to_csv
from race24_server.reports.wording import wording_for
from tests.support.game import HAND, RIGHT, Game


def sprint(*names, **settings):
    return Game(*names, **{"mode": "sprint", "sprint_seconds": 100} | settings).start()


def turn(game, name):
    return game.room.turn_of(game.ids[name])


def solve(game, name, hands=1, ms=1000):
    for _ in range(hands):
        game.wait(ms)
        game.do(commands.Submit(turn(game, name).id, RIGHT, game.now), name)


def test_the_next_hand_comes_at_once_and_a_pass_costs_three_seconds():
    game = sprint("Ann", "Bo")
    solve(game, "Ann", 12)
    assert (turn(game, "Ann").number, game.room.score_of(game.ids["Ann"])) == (13, 12)
    game.do(commands.SitOut(turn(game, "Bo").id), "Bo")
    game.wait(2999)
    assert turn(game, "Bo") is None
    game.wait(1)
    assert turn(game, "Bo").number == 2


def test_a_repeat_scores_once_and_a_neighbours_hand_is_not_ones_own():
    game = sprint("Ann", "Bo")
    answer = commands.Submit(turn(game, "Ann").id, RIGHT, game.now)
    assert game.refusal(answer, "Bo") == "unknown_round"
    assert game.refusal(commands.SitOut(answer.round), "Bo") == "wrong_phase"
    for _ in range(2):
        game.do(answer, "Ann")
    assert game.room.score_of(game.ids["Ann"]) == 1


def test_an_answer_that_was_sent_in_time_counts_and_one_after_it_does_not():
    game = sprint("Near")
    game.join("Far", round_trip=200)
    game.wait(100_150)
    solve(game, "Far", ms=0)
    late = commands.Submit(turn(game, "Near").id, RIGHT, game.now)
    assert (game.refusal(late, "Near"), turn(game, "Far")) == ("late", None)
    game.wait(100)
    assert (game.phase, game.champion) == ("finished", "Far")


def test_a_pause_stops_the_clock_the_hints_and_a_passs_wait_and_added_time_counts():
    game = sprint("Ann", "Bo", countdown_seconds=3)
    assert game.phase == "countdown"
    game.wait(3000)
    game.do(commands.SitOut(turn(game, "Bo").id), "Bo")
    game.do(commands.Pause())
    game.wait(500_000)
    game.do(commands.Next())
    hint = commands.TakeHint(turn(game, "Ann").id)
    assert (turn(game, "Bo"), game.refusal(hint, "Ann")) == (None, "no_hint")
    game.wait(30_000)
    game.do(hint, "Ann")
    game.do(commands.AddTime(10))
    game.wait(80_000)
    assert game.phase == "round"
    game.wait(250)
    assert game.phase == "finished"


def test_a_latecomer_starts_at_the_first_hand_and_a_dropped_phone_keeps_its_own():
    game = sprint("Ann")
    solve(game, "Ann", 2)
    had = turn(game, "Ann").id
    learned = game.seat("Ann").pace
    game.wait(3000)
    game.drop("Ann")
    game.wait(60_000)
    game.resume("Ann")
    game.join("Late")
    assert (turn(game, "Ann").id, turn(game, "Late").number) == (had, 1)
    solve(game, "Ann")
    assert game.seat("Ann").pace == learned


def test_pupils_who_take_turns_on_a_tablet_are_timed_for_their_own_hands_alone():
    game = Game("Ann", "Bo", mode="sprint")
    game.share("Ann", "Bo")
    game.start()
    for leaving, coming in (("Ann", "Bo"), ("Bo", "Ann")) * 2:
        game.wait(7000)
        game.do(commands.Submit(turn(game, leaving).id, RIGHT, game.now), leaving)
        game.wait(300)
        game.drop(leaving)
        game.wait(2000)
        game.resume(coming)
    assert [(record.ms, record.was_away) for record in game.records] == [(7000, False)] * 4


def test_a_levelled_hand_earns_its_stars_or_one_after_a_hint_or_with_the_handicap():
    for settings, helped, points in (({}, 0, 3), ({}, 1, 1), ({"handicap": True}, 0, 1)):
        game = sprint("Ann", levelled=True, hints="free", **settings)
        if helped:
            game.do(commands.TakeHint(1), "Ann")
        solve(game, "Ann")
        assert game.room.score_of(game.ids["Ann"]) == points


def test_a_team_scores_the_mean_of_its_members():
    game = sprint("Ann", "Bo", "Cy", teams=2)
    solve(game, "Ann", 3)
    solve(game, "Bo", 2)
    game.do(commands.End())
    assert [(team.score, team.members) for team in game.finished().teams] == [(2, 1), (1.5, 2)]


def test_a_hosts_own_list_ends_when_all_are_through_it():
    game = sprint("Ann", "Bo", hands=[HAND] * 2)
    solve(game, "Ann", 2)
    game.wait(1000)
    assert (turn(game, "Ann"), game.phase) == (None, "round")
    solve(game, "Bo", 2)
    assert game.phase == "finished"


def test_the_hand_that_the_clock_caught_is_a_miss_only_after_a_long_time():
    game = sprint("Ann", "Stuck")
    solve(game, "Ann", ms=90_000)
    game.wait(20_000)
    rows = {row.name: [one.outcome for one in row.answers] for row in game.report().players}
    assert rows == {"Ann": ["solved", "unfinished"], "Stuck": ["missed", "absent"]}
    assert [row.accuracy for row in game.report().players] == [1, 0]


def test_a_pupil_who_is_stuck_from_start_to_end_is_noticed_and_is_not_taken_for_quick():
    game = sprint("Ann", "Stuck", sprint_seconds=30)
    solve(game, "Ann", 3)
    game.wait(30_000)
    assert {row.name: row.needs_help for row in game.report().players} == {
        "Ann": False,
        "Stuck": True,
    }
    assert pace.typical_ms(game.seat("Stuck").pace) > 15_000


def test_the_csv_has_each_players_hands_in_their_own_order():
    game = sprint("Ann", "Bo")
    solve(game, "Ann", 2)
    game.do(commands.End())
    file = to_csv(match_table(game.report(), wording_for("en")))
    ann, bo = csv.DictReader(file.decode("utf-8-sig").splitlines())
    assert [ann[f"Hand {n} outcome"] for n in (1, 2, 3)] == ["solved", "solved", "unfinished"]
    assert (bool(bo["Hand 1 cards"]), bo["Hand 2 cards"]) == (True, "")


def test_each_pupil_ends_with_their_own_best_and_how_they_have_grown():
    game = sprint("Ann")
    for hands, ms in ((9, 10_000), (20, 4000), (5, 3000)):
        solve(game, "Ann", hands, ms)
        game.wait(101_000)
        run = game.me("Ann").finish.run
        game.start()
    assert (run.tried, run.best_ms, run.last_score, run.best_score) == (5, 3000, 20, 20)
    assert run.pace_ms < run.pace_before_ms

    game.do(commands.End())
    game.do(commands.Configure({"sprint_seconds": 50}))
    game.start().wait(51_000)
    assert game.me("Ann").finish.run.best_score is None


def test_a_runner_sees_their_neighbours_and_nobody_sees_who_is_behind():
    names = [f"p{n}" for n in range(20)]
    game = sprint(*names)
    for place, name in enumerate(names):
        solve(game, name, 20 - place, ms=100)

    def lanes(name):
        told = game.view(name)["lanes"]
        return [(lane.name, lane.score, lane.place) for lane in told.near or told.front]

    assert lanes("p4") == [(f"p{n}", 20 - n, n + 1) for n in range(2, 7)]
    assert lanes("p19") == [("", score, None) for score in (5, 4, 3, 2)] + [("p19", 1, None)]
    assert [name for name, *_ in lanes("the projector")] == names[:10]
    game.do(commands.Configure({"hide_ranking": True}))
    assert (lanes("p4"), lanes("the projector")) == ([("p4", 16, None)], [])

"""Levelling the field, and computer players."""

from statistics import median

import pytest
from msgspec.structs import replace

from race24_server.game import commands
from race24_server.game.seats import bots
from tests.support.game import DRAW, Game, listing


def hare_and_tortoise(**settings):
    game = Game("Hare", "Tortoise", handicap=True, **settings)
    game.do(commands.Handicap(game.ids["Tortoise"], 3))
    return game.start()


def test_a_hand_stays_open_just_while_somebody_could_still_beat_the_leader():
    game = hare_and_tortoise()
    game.wait(6000)
    game.do(game.submission(), "Hare")
    game.wait(11_999)
    assert game.phase == "round"
    game.wait(1)
    assert (game.phase, game.winner) == ("reveal", "Hare")


@pytest.mark.parametrize("mode", ["first", "everyone", "tables"])
def test_the_better_corrected_time_wins_and_both_times_are_shown(mode):
    game = hare_and_tortoise(mode=mode, occasion="party")
    game.wait(6000)
    game.do(game.submission(), "Hare")
    game.wait(9000)
    game.do(game.submission(), "Tortoise")
    result = game.view("Hare")["result"]
    times = [(one.name, one.ms, one.corrected_ms) for one in result.times]
    assert times == [("Tortoise", 15_000, 5000), ("Hare", 6000, 6000)]
    assert game.me("Tortoise").handicap == 3


def test_a_tie_on_points_goes_by_corrected_time():
    game = hare_and_tortoise(rounds=2)
    for name, ms in (("Hare", 6000), ("Tortoise", 15_000)):
        game.wait(ms)
        game.play(name)
    assert game.champion == "Tortoise"


def test_with_it_off_a_set_handicap_changes_nothing_and_a_rout_brings_the_offer():
    game = Game("Hare", "Tortoise", rounds=3)
    game.do(commands.Handicap(game.ids["Tortoise"], 10))
    assert game.refusal(commands.Handicap(game.ids["Hare"], 10), "Hare") == "not_host"
    game.start()
    for _ in range(3):
        game.wait(1000)
        game.answer("Hare")
        assert game.phase == "reveal"
        game.play()
    assert game.finished().one_sided
    game.do(commands.Configure({"handicap": True}))
    game.start()
    for _ in range(3):
        game.play("Hare")
    assert not game.finished().one_sided


def test_a_bot_answers_at_its_own_time_and_a_pause_stops_it():
    game = Game("Ann")
    game.do(commands.AddBot(5))
    (plan,) = game.start().room.round.plans.values()
    game.wait(plan.ms - 1)
    game.do(commands.Pause())
    game.wait(100_000)
    game.do(commands.Pause(False))
    assert (plan.solves, game.phase) == (True, "round")
    game.wait(1)
    assert game.winner == "🤖 Bit"


def test_nobody_waits_for_a_bot_and_it_is_in_no_report():
    game = Game("Ann", mode="everyone", rounds=1, teams=2)
    for level in (1, 5, 5):
        game.do(commands.AddBot(level))
    game.start().answer("Ann")
    assert game.phase == "reveal"
    game.play()
    told = game.finished()
    report = game.report()
    assert (told.players, [team.members for team in told.teams]) == (4, [2, 2])
    assert ([row.name for row in report.players], report.hands[0].players) == (["Ann"], 1)


def test_bots_alone_are_nobody_to_start_for_and_are_only_the_hosts_to_add():
    game = Game("Ann")
    assert game.refusal(commands.AddBot(1), "Ann") == "not_host"
    for _ in range(20):
        game.do(commands.AddBot("match"))
    assert game.refusal(commands.AddBot(1)) == "room_full"
    assert game.refusal(commands.Rename("b3", "Human")) == "no_such_seat"
    game.do(listing(("Ann",)))
    game.drop("Ann")
    assert (len(game.room.bots), game.refusal(commands.MayStart())) == (20, "no_players")
    assert Game(host="Me", mode="solo").refusal(commands.AddBot(1)) == "wrong_phase"


def test_higher_levels_are_quicker_and_all_are_slower_on_hard_hands_and_sometimes_fail():
    game = Game("Ann", round_seconds=600)
    for level in range(1, 6):
        game.do(commands.AddBot(level))
    match = game.start().room.match

    def typical(bot, difficulty):
        draw = replace(DRAW, difficulty=difficulty)
        plans = [bots.plan(game.room, match, bot, draw, number) for number in range(400)]
        assert not all(plan.solves for plan in plans)
        return median(plan.ms for plan in plans if plan.solves)

    times = [typical(bot, 0) for bot in game.room.bots.values()]
    assert times == sorted(times, reverse=True)
    assert all(typical(bot, 1) > 2 * typical(bot, 0) for bot in game.room.bots.values())

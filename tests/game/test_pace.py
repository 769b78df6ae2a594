"""What a room learns of each player's speed, and what it does with that."""

from math import log

import pytest

from race24_server.game import commands
from race24_server.game.levelling import pace
from race24_server.game.state import Pace
from tests.support import simulated
from tests.support.game import Game, listing
from tests.support.simulated import CLASS, FRIENDS, Party

TEN_SECONDS = Pace(log(10_000), 0.1)
LEVELLED = {"mode": "sprint", "sprint_seconds": 300, "levelled": True}


def seconds(game, name):
    return pace.typical_ms(game.seat(name).pace) / 1000


def test_an_unsolved_hand_only_ever_says_slower_and_a_short_one_says_nothing():
    after = [
        pace.learn(TEN_SECONDS, pace.implied_mean(ms, 0), solved=False)
        for ms in (500, 6000, 20_000, 10**9)
    ]
    assert after[0] is None
    assert TEN_SECONDS.mean < after[1].mean < after[2].mean < after[3].mean < log(15_000)


def test_a_hard_hand_is_allowed_its_time():
    hard = pace.difficulty(9, 4)
    assert (
        pace.learn(TEN_SECONDS, pace.implied_mean(30_000, hard), solved=True).mean
        < TEN_SECONDS.mean
    )
    assert pace.difficulty(9, 3) < pace.difficulty(1, 4) < hard < pace.difficulty(9, 5)


def test_a_hint_a_pass_and_being_beaten_are_all_evidence_and_being_away_is_not():
    names = ["Quick", "Helped", "Passed", "Stuck", "Away"]
    game = Game(*names, mode="everyone", hints="free").start()
    game.drop("Away")
    game.wait(10_000)
    game.answer("Quick")
    game.do(commands.TakeHint(1), "Helped")
    game.do(commands.SitOut(1), "Passed")
    game.wait(30_000)
    game.play("Helped")
    assert seconds(game, "Quick") == pytest.approx(10, rel=0.01)
    assert seconds(game, "Helped") == seconds(game, "Passed") > 15
    assert seconds(game, "Stuck") > seconds(game, "Helped")
    assert game.seat("Away").pace is None


def test_a_hand_that_the_host_cuts_short_says_nothing_and_none_is_counted_twice():
    game = Game("Ann", countdown_seconds=3).start()
    game.wait(4000)
    game.play()
    assert game.seat("Ann").pace is None
    game.wait(9000)
    game.play("Ann")
    learned = game.seat("Ann").pace
    game.do(commands.End())
    assert game.seat("Ann").pace == learned


def test_a_pace_lasts_with_the_room_and_goes_with_an_impostors_points():
    game = Game(rounds=1)
    game.do(listing(("Ann",)))
    game.join("Ann")
    game.start().play("Ann")
    assert game.start().seat("Ann").pace
    game.do(commands.Release(game.ids["Ann"], wipe=True))
    assert game.seat("Ann").pace is None


@pytest.mark.parametrize("rules", [{}, {"target": 36, "max_value": 10, "whole": True}])
def test_thirty_hands_put_a_simulated_class_in_order(rules):
    party = Party(CLASS, 0, mode="everyone", rounds=30, **rules)
    party.play_match()
    assert simulated.spearman_of_paces(party) >= 0.95


def test_with_the_handicap_any_of_four_simulated_friends_can_win():
    assert simulated.shares_of_matches(FRIENDS, range(4))[0] > 0.9
    for people in (FRIENDS, [one.faster(20) for one in FRIENDS]):
        shares = simulated.shares_of_matches(people, range(30), handicap=True)
        assert all(0.15 <= share <= 0.35 for share in shares), shares


def test_a_bot_at_my_level_wins_about_half_the_hands():
    for person in (FRIENDS[0], FRIENDS[3].faster(20)):
        assert 0.4 <= simulated.share_of_a_matching_bot(person, range(12)) <= 0.6


def test_in_a_levelled_sprint_nobody_waits_and_everybody_solves_most_hands():
    party = Party(CLASS, 0, **LEVELLED)
    for _ in range(3):
        party.play_match()
    assert max(party.idle_ms.values()) < 0.05 * 300_000
    rows = party.report().players
    assert 0.65 <= sum(row.solved for row in rows) / sum(row.played for row in rows) <= 0.95

    def dealt(name):
        turns = [r for r in party.records if getattr(r, "seat", None) == party.ids[name]]
        return {(len(turn.draw.cards), turn.worth) for turn in turns[-4:]}

    assert (dealt("0"), dealt("27")) == ({(4, 5)}, {(3, 1)})

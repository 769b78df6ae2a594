"""Pupils who share a tablet are whole pupils."""

from collections import Counter

import pytest

from race24_server.game import commands as c
from race24_server.game import state
from race24_server.game.matches import queue
from race24_server.game.matches.finishing import BETWEEN_GAMES
from race24_server.views import info
from tests.support.game import DRAW, RIGHT, Game, listing


def in_teams(**settings):
    """A and B share a tablet, and play C."""
    game = Game(*"ABC", teams=2, **settings)
    for name, team in zip("ABC", (0, 0, 1), strict=True):
        game.do(c.Team(team, game.ids[name]))
    game.share("A", "B")
    return game.start()


@pytest.mark.parametrize("countdown", [0, 3])
def test_whoever_has_handed_the_tablet_on_is_not_in_the_hand(countdown):
    game = in_teams(mode="everyone", rounds=2, countdown_seconds=countdown)
    game.wait(3000)
    game.play("C", "A")
    game.wait(100)
    game.hand_on("A", "B")
    game.wait(3000)
    game.answer("B")
    game.do(c.SitOut(2), "C")
    assert game.phase == "reveal"
    game.play()
    assert [(one.team, one.score) for one in game.finished().teams] == [(0, 9), (1, 5)]


def test_in_a_sprint_a_team_scores_by_its_devices():
    game = in_teams(mode="sprint")
    for name in "ACBC":
        if name == "B":
            game.hand_on("A", "B")
        game.wait(5000)
        game.do(c.Submit(game.room.turn_of(game.ids[name]).id, RIGHT, game.now), name)
    game.do(c.End())
    assert [one.score for one in game.finished().teams] == [2, 2]


def test_those_who_wait_are_here_and_their_names_are_taken_until_the_tablet_goes():
    game = Game(*"AB")
    game.do(listing("AB"))
    game.share("A", "B")

    def shown():
        seats = game.view("")["roster"].seats
        free = [one.name for one in info.room(game.room, "x", game.now).class_list if one.free]
        return [one.name for one in seats if one.away], free, game.view("")["crowd"].present

    assert shown() == ([], [], 2)
    assert game.refusal(c.Join("B", "a stranger's", "a.99")) == "name_taken"
    game.drop("A")
    assert shown() == (["A", "B"], ["A", "B"], 0)


def test_a_pupil_who_moves_to_a_device_of_their_own_shares_no_longer():
    game = Game(*"ABC")
    game.share(*"ABC")
    game.do(c.Resume("token of B", game.link()))
    assert set(game.room.tablets) == {game.ids["A"], game.ids["C"]}


@pytest.mark.parametrize("teams_first", [False, True])
def test_three_tablets_of_three_make_teams_of_five_and_four_with_both_in_every_hand(teams_first):
    tablets = ("ABC", "DEF", "GHI")
    game = Game(*"".join(tablets), mode="everyone", teams=2 if teams_first else 0)
    for tablet in tablets:
        game.share(*tablet)
    game.do(c.Configure({"teams": 2}))
    game.start()
    assert sorted(Counter(game.seat(name).team for name in "ABCDEFGHI").values()) == [4, 5]
    for together in zip(*tablets, strict=True):
        assert {game.seat(name).team for name in together} == {0, 1}


def test_tablets_of_two_and_four_have_both_teams_in_every_hand():
    game = Game(*"ABCDEF", mode="everyone", teams=2)
    game.share(*"AB")
    game.share(*"CDEF")
    game.start()
    for together in zip("ABAB", "CDEF", strict=True):
        assert {game.seat(name).team for name in together} == {0, 1}


@pytest.mark.parametrize("mode", ["tables", "knockout"])
def test_a_game_of_duels_does_not_start_on_shared_tablets(mode):
    game = Game(*"ABC", rounds=1)
    game.do(c.Queue((state.Game(queue.settings_for(game.room, {"mode": mode}), (DRAW,) * 5, 0),)))
    game.share("A", "B")
    game.start().play("A")
    game.wait(2 * BETWEEN_GAMES)
    assert (game.room.running, game.refusal(c.MayStart())) == (None, "shared_device")
    game.do(c.Resume("token of B", game.link()))
    assert game.start().room.running.settings.mode == mode

from collections import Counter

from race24_server.game import commands
from tests.support.game import Game

SEVEN = list("ABCDEFG")


def sizes(game):
    return sorted(Counter(seat.team for seat in game.room.present.values()).values())


def members(game, team):
    return [seat.name for seat in game.room.present.values() if seat.team == team]


def test_teams_are_dealt_evenly_and_evened_out_again_at_the_start():
    game = Game(*SEVEN, teams=2)
    assert sizes(game) == [3, 4]
    for name in members(game, 1):
        game.drop(name)
    assert sizes(game.start()) == [2, 2]


def test_teams_that_were_picked_stay_as_picked():
    game = Game("Ann", "Bo", "Cy", teams=2, pick_teams=True)
    for name in ("Ann", "Bo", "Cy"):
        game.do(commands.Team(1), name)
    assert members(game.start(), 1) == ["Ann", "Bo", "Cy"]
    assert game.refusal(commands.Team(0), "Ann") == "wrong_phase"


def test_a_player_picks_only_their_own_team_and_only_where_allowed():
    game = Game("Ann", "Bo", teams=2)
    assert game.refusal(commands.Team(1), "Ann") == "not_host"
    game.do(commands.Configure({"pick_teams": True}))
    assert game.refusal(commands.Team(1, game.ids["Bo"]), "Ann") == "not_host"
    assert game.refusal(commands.Team(2), "Ann") == "bad_message"


def test_a_team_of_four_has_no_edge_when_each_player_wins_as_often():
    game = Game(*SEVEN, teams=2, rounds=7).start()
    for name in SEVEN:
        game.answer(name)
        game.do(commands.Next())
    assert [round(score, 6) for score in game.room.match.team_scores] == [1, 1]


def test_nor_in_everyone_when_each_player_takes_each_place_in_turn():
    game = Game(*SEVEN, teams=2, rounds=7, mode="everyone").start()
    for turn in range(7):
        game.answer(*SEVEN[turn:], *SEVEN[:turn])
        game.do(commands.Next())
    assert [round(score, 6) for score in game.room.match.team_scores] == [20, 20]


def test_a_late_arrival_joins_the_smallest_team_and_does_not_dilute_its_past_rounds():
    game = Game("Ann", "Bo", "Cy", teams=2).start()
    game.answer("Bo")
    game.join("Di")
    assert members(game, 1) == ["Bo", "Di"]
    assert game.room.match.team_scores == [0, 1]


def test_teams_chosen_later_reach_those_who_were_away():
    game = Game("Ann", "Bo")
    game.drop("Bo")
    game.do(commands.Configure({"teams": 2}))
    game.resume("Bo")
    assert sizes(game) == [1, 1]


def test_the_host_still_learns_the_team_scores_that_are_hidden():
    game = Game("Ann", "Bo", teams=2, rounds=1, hide_ranking=True).start()
    game.play("Bo")
    told = game.view("")["roster"].hidden_teams
    assert [(team.team, team.place) for team in told] == [(1, 1), (0, 2)]
    assert game.finished().teams == []

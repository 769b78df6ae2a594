"""Rules that are each right alone, and must be right together."""

from math import exp

import pytest

from race24_server.game import commands as c
from race24_server.game import state
from race24_server.game.matches import queue
from race24_server.game.matches.finishing import BETWEEN_GAMES
from race24_solver import Rules
from tests.support.bots import QUICK
from tests.support.game import DRAW, Game
from tests.support.simulated import FRIENDS, PAIR, Party, shares_of_matches


def test_those_who_are_out_of_a_knockout_cannot_cut_the_others_time():
    names = [f"p{number}" for number in range(20)]
    game = Game(*names, mode="knockout").start()
    while game.view()["mode"].stage.left != 3:
        game.play(*names)
    game.answer(*names[3:])
    assert game.room.round.deadline - game.room.round.started_at == 60_000


def queue_up(game, *changes):
    games = (state.Game(queue.settings_for(game.room, one), (DRAW,) * 5, 0) for one in changes)
    game.do(c.Queue(tuple(games)))


def test_a_queue_keeps_the_teams_that_were_picked():
    game = Game(*"ABCD", mode="everyone", rounds=1, teams=2, pick_teams=True)
    picks = dict(zip("ABCD", (1, 1, 1, 0), strict=True))
    for name, team in picks.items():
        game.do(c.Team(team), name)
    queue_up(game, {"mode": "tables", "teams": 0}, {"mode": "first", "teams": 2})
    game.start()
    modes = []
    while game.room.running:
        modes.append(game.room.running.settings.mode)
        game.play("A")
        game.wait(BETWEEN_GAMES)
    assert modes == ["everyone", "tables", "first"]
    assert {name: game.me(name).finish.team for name in picks} == picks


async def test_saved_settings_reach_the_queued_games(bots):
    host = await bots.create("Hal", **QUICK)
    await host.send("queue", games=[{"mode": "everyone"}, {"mode": "knockout"}, {"rounds": 7}])
    changes = {"target": 10, "round_seconds": 30, "teams": 2, "rounds": 4}
    await host.send("configure", settings=changes)
    room = await host.shown("room", where=lambda room: room["settings"]["target"] == 10)
    assert [[game[name] for name in ("mode", *changes)] for game in room["queue"]] == [
        ["everyone", 10, 30, 2, 10],
        ["knockout", 10, 30, 0, 10],
        ["first", 10, 30, 2, 7],
    ]
    for kind in ("start", "end", "start"):
        await host.send(kind, ref=kind)
        await host.expect("done", ref=kind)
    deal = await host.expect("deal", round=2)
    assert (await host.submit(deal, rules=Rules(target=10)))["status"] == "accepted"


@pytest.mark.parametrize("mode", ["first", "everyone"])
@pytest.mark.parametrize(("people", "least", "most"), [(PAIR, 0.42, 0.58), (FRIENDS, 0.2, 0.3)])
def test_with_the_handicap_unequal_friends_each_win_their_share(mode, people, least, most):
    shares = shares_of_matches(people, range(200), handicap=True, mode=mode)
    assert least <= min(shares) <= max(shares) <= most


@pytest.mark.parametrize("handicap", [False, True])
def test_instant_passes_make_a_levelled_sprint_easier_and_no_quicker_to_score_in(handicap):
    game = Party(FRIENDS[:1], 0, mode="sprint", levelled=True, handicap=handicap)
    game.seat("0").pace = state.Pace(10.3, 0.02)  # 30 s for a middling hand
    game.do(c.Start(game._deck(), game.room.settings))
    began, hands = game.now, []
    for _ in range(5):
        turn = game.room.turn_of(game.ids["0"])
        hands.append((turn.draw.difficulty, turn.worth, game.now - began))
        game.do(c.SitOut(turn.id), "0")
        game.wait(game.room.match.sprint.waiting[turn.seat] - game.now)
    (first, first_worth, _), (last, last_worth, waited) = hands[0], hands[-1]
    assert last < first - 0.7
    if handicap:
        assert waited >= 30_000 * (exp(first) - exp(last))
    else:
        assert last_worth < first_worth

"""Several matches in one evening: their standings, their queue and their awards."""

from functools import partial

from race24_server.game import commands as c
from race24_server.game import state
from race24_server.game.matches import queue
from race24_server.game.matches.finishing import BETWEEN_GAMES, SAME_NIGHT
from race24_server.reports import feats
from race24_server.reports.played import columns_of
from race24_server.solving import jobs
from race24_server.views import ending
from race24_solver import CLASSIC, solutions
from tests.support.game import DRAW, HAND, Game


def standings(game, name="A"):
    night = game.finished(name).night
    return night and [(one.name, one.score, one.place) for one in night.leaders]


def match(game, *hands):
    game.start()
    for hand in hands:
        game.play(*hand)


def test_the_nights_standings_carry_on_until_the_host_or_a_long_break_ends_them():
    game = Game(*"ABC", mode="everyone", rounds=1)
    match(game, "ABC")
    assert standings(game) is None
    match(game, "BA")
    assert standings(game) == [("A", 17, 1), ("B", 17, 1), ("C", 5, 3)]
    game.do(c.Forget(game.ids["B"]))
    assert standings(game) == [("A", 17, 1), ("C", 5, 2)]
    game.do(c.Configure({"hide_ranking": True}))
    assert (standings(game), game.me("A").night.place) == ([], None)
    game.do(c.Configure({"hide_ranking": False}))
    for end_it in (lambda: game.do(c.NewNight()), lambda: game.wait(SAME_NIGHT + 1000)):
        end_it()
        match(game, "C")
        match(game, "C")
        assert standings(game) == [("C", 20, 1)]


def queued(game, *changes):
    games = (state.Game(queue.settings_for(game.room, one), (DRAW,) * 5, 0) for one in changes)
    game.do(c.Queue(tuple(games)))


def test_queued_games_start_by_themselves_with_their_own_settings():
    game = Game(*"AB", rounds=1)
    queued(game, {"mode": "everyone", "teams": 2}, {"mode": "knockout"})
    match(game, "A")
    game.do(c.Configure({"locked": True}))
    game.wait(BETWEEN_GAMES - 10)
    assert game.phase == "finished"
    game.wait(10)
    settings = game.room.running.settings
    assert (settings.mode, settings.locked, settings.reveal_seconds) == ("everyone", True, 5)
    assert {tally.team for tally in game.room.match.tallies.values()} == {0, 1}
    game.play("A")
    game.start()
    assert (game.room.running.settings.mode, game.room.queue) == ("knockout", [])


def test_a_queue_waits_for_a_room_that_is_reconnecting_and_not_for_next_week():
    for away, is_started in ((BETWEEN_GAMES + 20_000, True), (600_000, False)):
        game = Game("A", rounds=1)
        queued(game, {})
        match(game, "A")
        game.drop("A")
        game.wait(away)
        game.resume("A")
        assert (bool(game.room.running), game.room.queue) == (is_started, [])


def test_the_podium_is_revealed_by_one_clock_for_all():
    game = Game(*"ABC", mode="everyone", rounds=1, countdown_seconds=1).start()
    game.wait(1000)
    game.play(*"ABC")
    assert game.finished().reveal_at == game.now + 6000
    game.wait(2500)
    assert game.finished("A").reveal_at == game.now + 3500
    game.do(c.Lobby())
    assert game.finished().reveal_at == 0


def test_a_streak_is_told_until_it_is_broken():
    game = Game(*"AB", rounds=5).start()
    told = []
    for winner in "AAABA":
        game.answer(winner)
        told.append(game.view()["result"].leaders[0].streak)
        game.play()
    assert told == [0, 2, 3, 0, 0]


def awards_of(game):
    rounds = game.records[:-1]
    ideas = partial(jobs.name_ways, HAND, CLASSIC)
    match = game.room.match
    found = feats.feats_in(match, columns_of(match, rounds))
    found += [way for round_ in rounds for way in feats.unique_ways(round_, ideas)]
    told = ending.awards(game.room, 1, feats.awards(match, found)).awards
    return {one.kind: (one.name, one.value) for one in told}


def test_an_outage_breaks_no_streak():
    game = Game(*"ABC", mode="everyone", rounds=5).start()
    for number in range(5):
        if number == 2:
            game.do(c.Interrupt(tuple(game.room.servers), game.now))
            for name in "ABC":
                game.resume(name)
            game.wait(11_000)
        game.play("A", "B")
    assert awards_of(game)["streak"] == ("B", 5)


def test_points_scored_while_out_are_no_comeback():
    game = Game(*"ABCDE", mode="knockout").start()
    for hand in ("ABCD", "ABC", "AB", "EA", "EA", "EA"):
        game.play(*hand)
    assert game.finished().champion.name == "A"
    assert "comeback" not in awards_of(game)


def test_awards_are_true_and_go_to_different_people():
    game = Game(*"ABCDE", mode="everyone", rounds=4).start()
    usual, other = (way.merges for way in solutions(HAND)[:2])
    turned = tuple(
        (b, op, a) if i == 2 and op in "+*" else (a, op, b) for i, (a, op, b) in enumerate(usual)
    )
    for after, hand in (
        (900, {"A": usual, "B": turned, "C": usual, "D": other}),
        (2000, {"A": usual, "B": usual, "C": usual}),
        (2000, {"E": usual, "B": usual}),
        (2000, {"E": usual}),
    ):
        game.wait(after)
        for name, merges in hand.items():
            game.do(game.submission(merges), name)
            game.wait(1)
        game.play()
    assert awards_of(game) == {
        "fastest": ("A", 900),
        "comeback": ("E", 2),
        "own_way": ("D", 4),
        "streak": ("B", 3),
    }
    game.do(c.Configure({"hide_ranking": True}))
    assert awards_of(game) == {"own_way": ("D", 4)}

"""What a player's own screen says of the others."""

from race24_server.game import commands
from tests.support.game import Game


def test_a_pupil_is_told_only_their_own_extra_time():
    game = Game(*"ABC", mode="everyone", occasion="class", handicap=True, rounds=2)
    game.do(commands.Handicap(game.ids["C"], 3))
    assert [one.handicap for one in game.view("A")["crowd"].players] == [None] * 3
    assert [one.handicap for one in game.everybody("A").present] == [None] * 3
    game.start().wait(900)
    game.answer("C", "A", "B")
    assert all(one.ms == one.corrected_ms for one in game.view("A")["result"].times)
    assert game.me("C").handicap == 3


def test_the_phones_of_a_small_class_leave_the_last_one_out_of_sight():
    named = {}
    for occasion in ("class", "party"):
        game = Game(*"ABCDEF", mode="everyone", occasion=occasion, rounds=1).start()
        game.play(*"ABCDEF")
        lists = game.finished("A").leaders, game.everybody("A").ranking
        named[occasion] = ["".join(one.name for one in rows) for rows in lists]
    assert named == {"class": ["ABC", "ABC"], "party": ["ABCDE", "ABCDE"]}


def test_a_removed_winners_result_does_not_show_the_runner_ups_time_as_the_best():
    game = Game(*"ABC", mode="everyone", occasion="party", rounds=2).start()
    game.answer(*"ABC")
    assert game.view("B")["result"].margin_ms == 1
    game.do(commands.Remove(game.ids["A"]))
    result = game.view("B")["result"]
    assert (result.winner_name, result.times, result.margin_ms) == (None, [], None)


def test_a_rematch_is_offered_only_where_players_can_start_one():
    assert Game(*"AB", host="Hal", occasion="friends").view("A")["room"].rematch == []
    assert Game(*"AB", occasion="friends").view("A")["room"].rematch is None

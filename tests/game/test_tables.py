from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from race24_server.game import commands
from race24_server.game.rounds import delays
from tests.support.competition import names_at_tables
from tests.support.game import Game


def test_places_are_counted_at_each_table():
    game = Game(*"ABCDEF", mode="tables").start()
    assert names_at_tables(game) == [list("ABC"), list("DEF")]
    game.answer(*"ABCDEF")
    assert game.points == {"A": 5, "B": 4, "C": 3, "D": 5, "E": 4, "F": 3}


def test_after_each_heat_equals_meet_and_the_last_heat_at_the_top_decides():
    game = Game(*"ABCDEF", mode="tables", rounds=6).start()
    for _ in range(3):
        assert names_at_tables(game) == [list("ABC"), list("DEF")]
        game.play(*"AFE")
    assert names_at_tables(game) == [list("AEF"), list("BCD")]
    for fastest_first in ("EAB", "EAB", "EAB"):
        game.play(*fastest_first)
    assert game.room.score_of(game.ids["A"]) == game.room.score_of(game.ids["E"])
    assert game.champion == "E"


def test_a_late_arrival_plays_at_once_but_not_in_the_final():
    game = Game(*"ABCDEFG", mode="tables", rounds=3).start()
    game.join("H")
    assert names_at_tables(game) == [list("ABCD"), list("EFGH")]


def test_a_phone_that_blinks_at_the_deal_keeps_its_table():
    game = Game(*"ABCDEF", mode="tables").start()
    game.drop("A")
    game.play()
    game.resume("A")
    assert names_at_tables(game) == [list("ABC"), list("DEF")]


@settings(max_examples=60)
@given(st.integers(2, 200), st.integers(1, 10), st.integers(0, 2**32))
@example(2, 4, 0)
@example(5, 4, 1)
@example(200, 10, 2)
def test_any_crowd_that_comes_and_goes_is_seated_and_gets_a_champion(head_count, rounds, seed):
    random = Random(seed)
    game = Game(*(f"p{n}" for n in range(head_count)), mode="tables", rounds=rounds).start()

    def here():
        return [seat.name for seat in game.room.present.values()]

    def come_and_go():
        for _ in range(random.randint(0, 4)):
            away = [seat.name for seat in game.room.seats.values() if seat.plays and not seat.link]
            match random.choice(["join", "return", "drop", "remove"]):
                case "join":
                    game.join(f"p{len(game.ids) + 1000}")
                case "return" if away:
                    game.resume(random.choice(away))
                case "drop" if len(here()) > 2:
                    game.drop(random.choice(here()))
                case "remove" if len(here()) > 2:
                    game.do(commands.Remove(game.ids[random.choice(here())]))

    play_offs = 0
    while game.phase != "finished":
        match = game.room.match
        seated = names_at_tables(game)
        finalists = [s for s in match.mode_state.finalists or () if s in game.room.seats]
        play_offs += bool(match.mode_state.ties)
        expected = {*here(), *map(game.room.name_of, game.room.round.absent)}
        if finalists:
            assert seated.pop(0) == sorted(map(game.room.name_of, finalists))
            expected -= set(map(game.room.name_of, finalists))
        everybody = sorted(name for table in seated for name in table)
        assert everybody == sorted(expected)
        if len(everybody) in (1, 2, 5):
            assert len(seated) == 1
        else:
            assert {len(table) for table in seated} <= {3, 4}

        come_and_go()
        assert game.room.present.keys() <= game.room.match.tables.keys()
        game.answer(*random.sample(here(), random.randrange(len(here()))))
        game.do(commands.Skip())
        come_and_go()
        game.wait(random.choice([0, delays.GRACE]))
        game.do(commands.Next())

    assert game.room.match.played == rounds + play_offs
    has_scored = any(game.room.score_of(seat) for seat in game.room.seats)
    is_draw = list(game.room.match.places.values()).count(1) > 1
    assert (game.room.match.champion in game.room.seats) == (has_scored and not is_draw)


def test_a_finalist_is_told_the_points_of_the_final_alone():
    game = Game(*"ABC", mode="tables", rounds=6).start()
    for _ in range(4):
        game.play("A", "B")
    me = game.me("A")
    assert (me.score, me.mode.reached, me.mode.points) == (20, "final", 5)

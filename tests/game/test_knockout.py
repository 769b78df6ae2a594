"""Knockout: who goes out, and how it ends."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from race24_server.game import commands
from race24_server.game.modes import MODES
from race24_server.game.modes.knockout import MOST_HANDS, TO_FINISH, KnockoutSeat
from tests.support.game import RIGHT, Game

KNOCKOUT = MODES["knockout"]


def knockout(*names, **settings):
    return Game(*names, mode="knockout", **settings).start()


def still_in(game):
    return set(KNOCKOUT.contenders(game.room.match) or ())


def names_in(game):
    return "".join(sorted(map(game.room.name_of, still_in(game))))


@settings(max_examples=80)
@given(st.integers(2, 200) | st.integers(2, 9), st.booleans(), st.integers(0, 2**32))
@example(200, True, 0)
def test_it_ends_with_one_champion_and_nobody_goes_out_who_did_better(heads, handicap, seed):
    random = Random(seed)
    game = Game(*(f"p{n}x" for n in range(heads)), mode="knockout", handicap=handicap)
    for _ in range(random.choice([0, 0, 2])):
        game.do(commands.AddBot(random.choice([1, 5])))
    match = game.start().room.match
    skill = random.choice([0.05, 0.4, 0.9])
    somebody_solved = False
    while game.phase != "finished":
        round_ = game.room.round
        before = still_in(game)
        for _ in range(random.choice([0, 0, 1, 3])):
            come_or_go(game, random)
        before &= still_in(game)
        here = [seat.name for seat in game.room.present.values()]
        for name in random.sample(here, len(here)):
            if game.room.round is round_ and random.random() < skill:
                game.do(commands.Submit(round_.id, RIGHT, game.now), name)
                game.wait(random.choice([0, 1, 30, 900]))
        game.wait(80_000)
        stayed = before & still_in(game)
        went = before - still_in(game)
        time = {seat: round_.corrected_ms(seat) for seat in round_.answers}
        assert all(time.get(a, 1e9) <= time.get(b, 1e9) for a in stayed for b in went)
        assert bool(went) == (len(before) > 2 and not before.isdisjoint(time))
        assert len(stayed) >= min(len(before), 2)
        somebody_solved |= not still_in(game).isdisjoint(time)
        game.do(commands.Next())
    assert match.played <= MOST_HANDS
    places = list(KNOCKOUT.places(match).items())
    if somebody_solved and any(match.tallies[seat].score for seat in still_in(game)):
        firsts = [seat for seat, place in places if place == 1]
        assert match.champion == (firsts[0] if len(firsts) == 1 else None)
        assert set(firsts) <= still_in(game)


def come_or_go(game, random):
    seat = random.choice([seat for seat in game.room.seats.values() if seat.is_pupil] or [None])
    what = random.choice(["drop or return"] * 4 + ["join", "join", "remove"])
    if what == "join" or seat is None:
        game.join(f"late{len(game.ids)}x")
    elif what == "remove":
        game.do(commands.Remove(seat.id))
    else:
        (game.drop if seat.link else game.resume)(seat.name)


@pytest.mark.parametrize(("heads", "hands"), [(2, 1), (3, 2), (20, 7), (200, 12)])
def test_a_field_comes_down_to_two_in_so_many_hands_with_the_warm_up(heads, hands):
    names = [f"p{n}x" for n in range(heads)]
    game = knockout(*names)
    while not game.view()["mode"].stage.is_final:
        game.play(*names)
    assert (game.room.match.played, still_in(game)) == (hands, {game.ids[n] for n in names[:2]})


def test_a_duel_is_to_three_and_those_who_are_out_have_a_prize_of_their_own():
    game = knockout(*"ABCD")
    for hand in ("DCBA", "ABCD", "", "D", "BAC"):
        game.play(*hand)
    game.join("Late")
    assert (names_in(game), [game.me(n).mode for n in ("A", "C", "D", "Late")]) == (
        "AB",
        [None, KnockoutSeat(5), KnockoutSeat(2), KnockoutSeat(0)],
    )
    for hand in ("DAB", "B", "B", "A"):
        game.play(*hand)
    game.answer("D", "A")
    assert not any(one.merges for one in game.view()["mode"].stage.finalists)
    game.wait(TO_FINISH - 500)
    game.answer("B")
    game.wait(500)
    stage = game.view()["mode"].stage
    assert [(one.name, one.score, one.merges) for one in stage.finalists] == [
        ("A", 3, RIGHT),
        ("B", 2, RIGHT),
    ]
    assert [(one.name, one.score) for one in game.view()["mode"].chasers] == [("D", 15)]
    game.do(commands.Next())
    told = game.finished()
    assert [one.name for one in told.leaders] == ["A", "B", "C", "D", "Late"]
    assert (told.decided_by, [one.score for one in told.final]) == ("final", [3, 2])


def test_a_room_that_has_gone_quiet_ends_after_three_hands():
    game = knockout(*"ABCD", reveal_seconds=1)
    game.answer(*"BACD")
    game.wait(600_000)
    assert (game.room.match.played, game.champion) == (4, "B")


def test_with_the_handicap_a_hand_waits_for_the_slower_duellist():
    game = Game("A", "B", mode="knockout", handicap=True)
    for name, times in (("A", 1), ("B", 4)):
        game.do(commands.Handicap(game.ids[name], times))
    game.start().play("A", "B")
    game.wait(10_000)
    game.answer("A")
    game.wait(29_000)
    game.answer("B")
    assert [one.score for one in game.view()["mode"].stage.finalists] == [0, 1]


def test_a_hidden_ranking_leaves_only_numbers_on_the_stage_and_the_track():
    game = knockout(*"ABC", hide_ranking=True)
    game.play(*"ABC")
    game.play(*"ABC")
    game.answer("C", "A")
    field = game.view()["mode"]
    track = game.view()["track"]
    stage = field.stage
    assert (field.went, stage.finalists, field.chasers, track.landed, track.chasers) == ([],) * 5
    assert (stage.left, stage.went_count, track.solved, track.by_cards) == (2, 1, 1, [0, 0, 0, 1])


@pytest.mark.parametrize("names", ["ab", "abc"])
def test_nobody_loses_by_an_order_that_an_outage_hid(names):
    game = knockout(*names, fair=False)
    game.do(commands.Skip())
    game.do(commands.Next())
    game.do(commands.Interrupt(tuple(game.room.servers), game.now))
    for name in names:
        game.resume(name)
        game.do(commands.Submit(game.room.round.id, RIGHT, game.now), name)
    game.wait(2000)
    assert game.room.closed.number == 2
    assert list(KNOCKOUT.contenders(game.room.match).values()) == [0] * len(names)

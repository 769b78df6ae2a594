"""The buzzer, and who goes where at Tables."""

from contextlib import suppress
from random import Random

import pytest

from race24_server.game import commands as c
from race24_server.game.refusal import Refusal
from race24_server.game.state import Pace, Plan
from race24_server.log import codec
from tests.support.game import RIGHT, Game

DEAD_END = ((0, "/", 2),)


def buzz(game, name):
    game.do(c.Buzz(game.room.rounds_dealt, game.now), name)


def holders(game):
    return [game.room.name_of(seat) for seat in game.room.round.holds]


@pytest.mark.parametrize(("sooner_away", "later_away"), [(200, 10), (10, 200)])
def test_the_claim_that_was_made_20_ms_sooner_has_the_hand(sooner_away, later_away):
    game = Game(buzzer=True)
    game.join("Sooner", round_trip=sooner_away)
    game.join("Later", round_trip=later_away)
    game.start()
    began = game.now
    for arrival, name in sorted([(1000 + sooner_away, "Sooner"), (1020 + later_away, "Later")]):
        game.wait(began + arrival - game.now)
        with suppress(Refusal):  # The hand may have been given by then.
            buzz(game, name)
    game.wait(300)
    assert holders(game) == ["Sooner"]
    assert game.refusal(game.submission(), "Later") == "not_claimed"
    game.wait(3000)
    game.answer("Sooner")
    assert game.room.closed.answers[game.ids["Sooner"]].ms == 1000


@pytest.mark.parametrize(("merges", "lapses_after"), [((), 4500), (RIGHT, 15_500), (DEAD_END, 0)])
def test_a_claim_that_lapses_frees_the_hand_and_costs_a_wait(merges, lapses_after):
    game = Game("Ann", "Bo", buzzer=True).start()
    buzz(game, "Ann")
    game.do(c.FirstMerge(1, merges), "Ann")
    if lapses_after:
        game.wait(lapses_after - 1)
        assert game.refusal(c.Buzz(1, game.now), "Bo") == "cannot_claim"
        game.wait(1)
    assert game.refusal(c.Buzz(1, game.now), "Ann") == "wrong_phase"
    buzz(game, "Bo")
    game.play("Bo")
    assert game.refusal(c.Buzz(2, game.now), "Ann") == "cannot_claim"
    game.wait(10_000)
    buzz(game, "Ann")
    assert holders(game) == ["Ann"]


def test_a_claim_survives_a_reload_and_a_restart():
    game = Game("Ann", "Bo", buzzer=True).start()
    buzz(game, "Ann")
    game.drop("Ann")
    game.resume("Ann")
    game.room = codec.copy(game.room)
    game.now += 60_000
    game.do(c.Interrupt(("a",), game.now - 60_000))
    for name in ("Ann", "Bo"):
        game.resume(name)
    while game.room.paused_at is not None:
        game.wait(100)
    assert game.view("Ann")["mine"].holds_until > game.now
    assert game.view("Bo")["mine"].is_taken


def test_a_bot_waits_for_a_claim_and_does_not_jump_the_queue_after_it():
    game = Game("Ann", "Bo", buzzer=True)
    game.do(c.AddBot(5))
    round_ = game.start().room.round
    [bot] = round_.plans
    round_.plans[bot] = Plan(1000, solves=True)
    buzz(game, "Ann")
    game.wait(5999)
    assert not round_.answers
    game.wait(1)
    assert round_.answers[bot].ms == 6000


def test_each_table_has_its_own_claim():
    game = Game(*"ABCDEF", mode="tables", buzzer=True).start()
    for name in "AD":
        buzz(game, name)
    assert holders(game) == ["A", "D"]
    game.answer("A")
    buzz(game, "B")
    assert holders(game) == ["D", "B"]


def a_match_with_a_blind_claimer(seed, mode):
    """All three are as quick, and see a hand in about 12 s. One claims as soon as it is allowed."""
    random = Random(seed)
    game = Game("Blind", "Ann", "Bo", mode=mode, buzzer=True, rounds=12).start()
    while game.room.running:
        round_ = game.room.round
        sees_at = {
            name: game.now + 12_000 * random.lognormvariate(0, 0.6) for name in game.ids if name
        }
        is_lucky = random.random() < 0.15  # A first merge at random leads to the target.
        while game.room.round is round_:
            assert game.now - round_.started_at <= 91_000
            for name, seen_at in sees_at.items():
                seat = game.ids[name]
                if game.room.round is not round_ or round_.is_done(seat):
                    continue
                waits = seat in round_.held_back and game.now < round_.started_at + 10_000
                may_claim = not (round_.holds or waits)
                if seat in round_.holds and seen_at <= game.now:
                    game.answer(name)
                elif seat in round_.holds and is_lucky:
                    game.do(c.FirstMerge(round_.id, RIGHT), name)
                elif may_claim and (name == "Blind" or seen_at <= game.now):
                    buzz(game, name)
            game.wait(250)
        game.do(c.Next())
    return [game.room.match.tallies[game.ids[name]].score for name in ("Blind", "Ann", "Bo")]


@pytest.mark.parametrize("mode", ["first", "tables"])
def test_claiming_with_no_answer_loses_and_stalls_nobody(mode):
    scores = [a_match_with_a_blind_claimer(seed, mode) for seed in range(20)]
    blind, *honest = map(sum, zip(*scores, strict=True))
    assert blind < 0.8 * min(honest), (blind, honest)


def test_the_first_tables_keep_the_quickest_apart():
    game = Game(*"ABCDEFGH", mode="tables")
    for rank, name in enumerate("ABCDEFGH"):
        game.seat(name).pace = Pace(8 + rank / 10, 0.1)
    tables = game.start().room.match.table_members()
    assert ["".join(map(game.room.name_of, table)) for table in tables] == ["ADEH", "BCFG"]


def test_reaching_the_final_costs_no_place():
    game = Game(*"ABCDEFGH", mode="tables", rounds=4).start()
    game.play(*"ABEF")
    for _ in range(3):
        game.play(*"ACDGH")
    game.play_out()
    places = [game.room.name_of(seat) for seat in game.room.match.places]
    assert (places[0], set(places[:4])) == ("A", set("ABEF"))

"""Stages and play-offs, and what the host does when the day goes wrong."""

import pytest

from race24_server.game import commands as c
from race24_server.game.modes import MODES
from race24_server.game.modes.competition.voiding import Void
from race24_server.game.refusal import Refusal
from race24_server.game.state import Draw
from race24_server.log import codec
from race24_server.reports.history import history
from tests.support.competition import (
    YEARS,
    at_the_door,
    bracket,
    game_names,
    names_at_tables,
    names_by_place,
    programme,
    school,
)
from tests.support.game import Game

DAY = 86_400_000


def statuses(game, names):
    return [game.me(name).mode.status for name in names]


def close(game, *fastest_first):
    """These solve the hand, and its result stays up."""
    game.answer(*fastest_first)
    if game.room.round:
        game.do(c.Skip())


# The plan and the draw.


@pytest.mark.parametrize(
    ("each", "minutes", "hands", "semifinalists"),
    [
        (4, 45, (12, 0, 9), 0),
        (8, 45, (14, 8, 11), 8),
        (150, 60, (15, 9, 12), 32),
        (8, 10, (3, 0, 3), 0),
    ],
)
def test_the_plan_follows_from_the_pupils_and_the_time(each, minutes, hands, semifinalists):
    game = school(each=each, minutes=minutes, rounds=100, reveal_seconds=10)
    plan = programme(game)
    assert (plan.heat_hands, plan.semi_hands, plan.final_hands) == hands
    assert plan.divisions[0].semifinalists == semifinalists
    assert plan.minutes <= max(minutes, 12)
    assert (game.start().room.match.ends_at, bracket(game).last) == (None, hands[0])


def test_the_draw_parts_classmates_and_the_quickest_and_is_played_as_printed():
    game = Game(mode="tables", stages=True)
    pupils = [
        c.Pupil(f"p{n}", class_name=f"5{'ABCD'[n // 4]}", pace_ms=8000 + n) for n in range(16)
    ]
    game.do(c.Enrol(tuple(pupils)))
    printed = [sorted(map(game.room.name_of, one)) for one in programme(game).divisions[0].tables]
    for table in printed:
        assert {int(name[1:]) // 4 for name in table} == {0, 1, 2, 3}
    for pupil in reversed(pupils[1:]):
        game.join(pupil.name)
    assert names_at_tables(game.start()) == [
        [one for one in table if one != "p0"] for table in printed
    ]


@pytest.mark.parametrize("classes", [("A", "B", "C", "D"), ("A", "B", "C", "D", "E", "F", "G")])
def test_no_classmates_meet_where_there_are_classes_enough_whatever_their_paces(classes):
    game = Game(mode="tables", stages=True)
    pupils = [
        c.Pupil(f"{name}-{n}", class_name=name, pace_ms=8000 + hash((n, ord(name))) % 9000)
        for name in classes
        for n in range(12)
    ]
    game.do(c.Enrol(tuple(pupils)))
    for table in programme(game).divisions[0].tables:
        assert len({game.room.seats[seat].class_name for seat in table}) == len(table)


# Play-offs.


def tied_at_the_cut(**settings):
    """A and D have won their tables, and B and E are level for the final's third place."""
    game = Game(*"ABCDEF", mode="tables", rounds=4, **settings).start()
    close(game, *"ABDE")
    return game


def test_a_tie_at_the_cut_is_played_off_and_the_final_keeps_its_three_hands():
    game = tied_at_the_cut()
    assert statuses(game, "ABCE") == ["through", "tied", "out", "tied"]
    game.do(c.Next())
    assert game.view("C")["mode"].is_play_off
    close(game, *"CFEB")
    assert statuses(game, "ABCE") == ["through", "out", "out", "through"]
    game.do(c.Next())
    for _ in range(3):
        assert names_at_tables(game)[0] == list("ADE")
        game.play(*"EDAF")
    assert names_by_place(game)[:4] == list("EDAB")
    assert [one.name for one in game.view("F")["mode"].brackets[0].chasers] == ["F"]
    assert [one.name for one in game.report().players if one.reached.has_prize] == ["F"]


def test_a_play_off_that_nobody_solves_ends_and_says_that_time_decided():
    game = tied_at_the_cut()
    for _ in range(2):
        game.do(c.Next())
        close(game, "A")
    assert statuses(game, "BE") == ["through", "out"]
    assert game.view("E")["mode"].brackets[0].went_by_time


def test_nobody_waits_for_a_play_off_between_the_absent():
    game = Game(*"ABC", mode="tables", rounds=4).start()
    game.play(*"CBA")
    for name in "BC":
        game.drop(name)
    game.wait(60_000)
    for _ in range(3):
        game.play("A")
    assert (names_by_place(game), game.room.match.played) == (list("ACB"), 4)


def test_play_offs_and_replays_leave_the_hosts_own_hands_their_turns():
    listed = [(4, 6, 8, 7), (6, 4, 7, 8), (6, 4, 8, 7), (7, 8, 4, 6)]
    game = Game(*"ABCDEF", mode="tables", hands=listed)
    game.do(c.Start(tuple(Draw(hand, "easy", ()) for hand in listed), game.room.settings))
    game.do(Void(1))
    game.do(c.Next())
    game.play(*"ABDE")
    game.do(Void(3))
    game.do(c.Next())
    game.play("B")
    final = []
    for _ in range(3):
        final.append(game.room.round.draw.cards)
        game.play()
    assert final == listed[1:]


def test_nobody_is_shown_with_a_medal_that_they_have_not_scored_for():
    game = school(each=4, rounds=4).start()
    for _ in range(4):
        game.play("5A-0", "5B-0")
    game.play_out()
    assert {row.name for row in bracket(game).rows} == {"5A-0", "5B-0"}


def test_a_hint_does_not_win_a_play_off():
    game = tied_at_the_cut(hints="free")
    game.do(c.Next())
    game.do(c.TakeHint(2), "B")
    close(game, *"BE")
    assert statuses(game, "BE") == ["out", "through"]


def test_with_the_buzzer_a_play_off_has_a_table_of_its_own():
    game = Game(*"ABCDEF", mode="tables", rounds=4, buzzer=True).start()
    for name in "ABDE":
        game.do(c.Buzz(1, game.now), name)
        game.answer(name)
    game.play()
    assert names_at_tables(game) == [list("BE"), list("ACDF")]


def tied_for_gold():
    game = Game(*"ABC", mode="tables", rounds=4).start()
    for order in ("A", "ABC", "BAC"):
        game.play(*order)
    close(game)
    return game


def test_a_tie_for_a_medal_is_played_off():
    game = tied_for_gold()
    assert not game.view("A")["result"].last
    game.do(c.Next())
    assert game.view("A")["deal"].last
    game.play(*"CBA")
    assert (names_by_place(game), game.finished().decided_by) == (list("BAC"), "play_off")
    assert [one.score for one in game.finished().final] == [9, 9, 6]
    assert [one.reached.play_off_place for one in game.report().players] == [1, 2, None]


def test_a_tie_is_gone_once_one_of_two_is_removed():
    game = tied_for_gold()
    game.do(c.Remove(game.ids["A"]))
    game.do(c.Next())
    assert (game.champion, game.room.match.played) == ("B", 4)


# Holding, and those who are not there.


def after_the_heats(**settings):
    """The first four of each class have played the one hand of the heats, each at their pace."""
    game = school(each=4, rounds=4, reveal_seconds=5, **settings).start()
    close(game, *(name for table in names_at_tables(game) for name in table[:3]))
    return game


def test_a_competition_waits_between_stages_for_its_host_alone_even_overnight():
    game = after_the_heats()
    through = [row.name for row in bracket(game).rows]
    for name in [name for name in game.ids if game.seat(name).link]:
        game.drop(name)
    game.wait(DAY)
    game.room = codec.copy(game.room)
    for name in through:
        game.resume(name)
    assert (game.phase, game.refusal(c.Next(), through[0])) == ("reveal", "not_host")
    game.resume("")
    game.do(c.Next())
    assert names_at_tables(game) == [sorted(through)]


def test_the_next_best_are_called_up_for_absent_finalists_who_keep_their_places():
    game = after_the_heats()
    through = [row.name for row in bracket(game).rows]
    for name in through[:2]:
        game.drop(name)
    game.wait(DAY)
    game.do(c.Next())
    final, out = names_at_tables(game)
    assert (len(final), set(through) < set(final)) == (6, True)
    assert [game.room.score_of(game.ids[name]) for name in out] == [0, 0]


def test_a_pupil_who_is_removed_makes_way_and_one_who_loses_a_phone_does_not():
    game = after_the_heats()
    removed, phoneless, *_ = (row.name for row in bracket(game).rows)
    game.do(c.Remove(game.ids[removed]))
    game.do(c.Release(game.ids[phoneless]))
    rows = {row.name: row.status for row in bracket(game).rows}
    assert (removed in rows, rows[phoneless], bracket(game).tied) == (False, "through", 2)
    game.join(phoneless, token="a borrowed phone")
    assert game.me(phoneless).mode.points == 5


def test_a_pupil_who_is_removed_gets_their_place_back_only_from_the_host():
    game = after_the_heats()
    name = bracket(game).rows[0].name
    game.do(c.Remove(game.ids[name]))
    with pytest.raises(Refusal, match="out of the competition"):
        game.join(name, token="again")
    assert name not in at_the_door(game)
    assert [seat.name for seat in game.view("")["roster"].seats if seat.put_out] == [name]

    game.do(c.Release(game.ids[name]))
    game.join(name, token="again")
    assert game.me(name).mode.status == "through"


def test_a_latecomer_joins_the_heats_of_their_own_division_and_later_only_the_prize():
    absent = ("6A-0", "6B-0")
    game = school(
        each=4, classes=("5A", "5B", "6A", "6B"), divisions=YEARS, absent=absent, rounds=4
    )
    game.start().join("6A-0")
    assert all(len({name[0] for name in table}) == 1 for table in names_at_tables(game))
    assert game.me("6A-0").mode.status == "in"
    while bracket(game, 1).stage != "final":
        game.play(*game_names(game))
    game.join("6B-0")
    mates = names_at_tables(game)[game.me("6B-0").table]
    assert game.report().other_divisions[0].players[-1].reached.stage is None
    assert ({name[0] for name in mates}, set(statuses(game, mates))) == ({"6"}, {"out"})


def test_a_phone_is_told_what_it_needs_to_go_on():
    game = school(each=4).start()
    first, second = names_at_tables(game)
    close(game, *first[:3], *second[:3])
    assert [game.me(name).mode.behind for name in first] == [0, 0, 1, 4]
    game.do(c.Configure({"hide_ranking": True}))
    assert (game.me(first[3]).mode.behind, bracket(game).rows) == (None, [])


# Voiding a hand.


@pytest.mark.parametrize("has_closed", [False, True])
def test_a_void_hand_counts_nowhere_and_its_number_is_played_again(has_closed):
    game = Game(*"ABC", mode="tables", rounds=2).start()
    game.play(*"AB")
    before = codec.copy(game.room).match.tallies
    game.answer(*("CAB" if has_closed else "CA"))
    assert game.refusal(Void(2), "A") == "not_host"
    game.do(Void(2))
    game.do(Void(2))
    assert (game.room.match.tallies, game.view("C")["result"].is_void) == (before, True)
    game.do(c.Next())
    assert game.refusal(Void(1)) == "wrong_phase"
    assert (game.room.round.id, game.room.round.number) == (3, 2)
    game.play("B")
    assert game.room.match.round_ids == [1, 3]
    assert [(one.name, one.score) for one in game.report().players] == [
        ("B", 9),
        ("A", 5),
        ("C", 0),
    ]


def test_voiding_a_play_off_brings_its_tie_back():
    game = tied_at_the_cut()
    game.do(c.Next())
    close(game, "E")
    game.do(Void(2))
    assert statuses(game, "BE") == ["tied", "tied"]


# Before and after.


def test_a_championship_is_offered_the_list_and_nobody_else():
    game = Game("Visitor", "Ann", rounds=1).start()
    game.play("Visitor")
    game.do(c.Enrol((c.Pupil("Ann"), c.Pupil("New"))))
    assert [one.name for one in history(game.room, []).entrants] == ["Ann", "New"]


def test_a_match_of_an_older_format_keeps_the_places_that_it_had():
    game = Game(*"ABCDEFGH", mode="tables", rounds=4).start()
    game.play(*"ABEF")
    for _ in range(3):
        game.play(*"BEFCD")
    match = game.room.match
    match.places = {}
    by_points = list(map(game.room.name_of, MODES["tables"].places(match)))
    assert by_points[:4] == list("BECF")

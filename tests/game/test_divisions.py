"""Age groups in one competition, and how a pupil comes to be in the right one."""

import pytest

from race24_server.game import commands as c
from race24_server.game import configuring
from race24_server.game.refusal import BadSetting, Refusal
from race24_server.game.state import Draw
from race24_server.reports import exports
from race24_server.reports.wording import wording_for
from tests.support.competition import (
    YEARS,
    at_the_door,
    bracket,
    game_names,
    programme,
    school,
)
from tests.support.game import DRAW, RIGHT


def test_a_name_that_is_added_late_waits_for_its_class_and_so_gets_its_own_division():
    game = school(each=4, classes=("5A", "6A"), divisions=YEARS).start()
    listed = [c.Pupil(seat.name) for seat in game.room.seats.values() if seat.listed]

    game.do(c.Enrol((*listed, c.Pupil("Late"))))
    assert at_the_door(game) == [pupil.name for pupil in listed]
    with pytest.raises(Refusal, match="yet to give that name a class"):
        game.join("Late")

    game.do(c.Enrol((*listed, c.Pupil("Late", class_name="6A"))))
    assert "Late" in at_the_door(game)
    game.join("Late")
    assert game.room.division_of(game.room.lookalike("Late").id) == 1

    game.do(c.Enrol((*listed, c.Pupil("Late", class_name="6B"))))
    with pytest.raises(Refusal, match=r"Late: .* another division"):
        game.do(c.Enrol((*listed, c.Pupil("Late", class_name="5A"))))


def test_a_pupil_who_began_in_the_wrong_division_is_deleted_and_added_again():
    game = school(each=4, classes=("5A", "6A"), divisions=YEARS).start()
    game.play("5A-0", "5A-1", "6A-0")
    game.do(c.Forget(game.ids["5A-0"]))
    listed = [c.Pupil(seat.name) for seat in game.room.seats.values() if seat.listed]
    game.do(c.Enrol((*listed, c.Pupil("5A-0", class_name="6A"))))
    game.join("5A-0", token="again")
    game.play("5A-0")
    game.do(c.End())
    report = game.report()
    names = [[one.name for one in part.players] for part in (report, *report.other_divisions)]
    assert ["5A-0" in division for division in names] == [False, True]


def test_a_name_without_a_class_is_in_no_plan_and_no_draw():
    game = school(each=6, classes=("5A", "6A"), divisions=YEARS)
    before = programme(game)
    listed = [c.Pupil(seat.name) for seat in game.room.seats.values() if seat.listed]
    game.do(c.Enrol((*listed, c.Pupil("Late"))))
    assert programme(game) == before


def test_each_division_has_its_own_hand_rules_pace_medals_and_report():
    years = [YEARS[0], YEARS[1] | {"deck": "starter"}]
    game = school(each=3, classes=("5A", "6A"), divisions=years, rounds=4)
    small = Draw((2, 3, 5), "easy", ((0, "+", 1), (1, "+", 2)))
    game.do(c.Start((DRAW, small) * 4, game.room.settings))
    view = game.view("6A-0")
    assert (view["deal"].cards, view["deal"].target, view["deal"].divisions) == ((2, 3, 5), 10, [])
    assert (view["room"].settings.deck, game.view("5A-0")["deal"].target) == ("starter", 24)
    assert [one.target for one in game.view("")["deal"].divisions] == [24, 10]
    assert game.refusal(game.submission(RIGHT), "6A-0")
    for _ in range(4):
        for number in range(3):
            game.do(game.submission(small.solution), f"6A-{number}")
            game.answer(f"5A-{2 - number}")
        assert game.view("6A-1")["result"].winner_name == "6A-0"
        game.do(c.Next())
    assert [game.finished(name).champion.name for name in ("5A-0", "6A-2")] == ["5A-2", "6A-0"]
    assert [game.seat(name).wins for name in ("5A-2", "6A-0", "6A-1")] == [1, 1, 0]
    assert (game.seat("6A-0").pace, list(game.seat("6A-0").paces)) == (None, ["starter"])
    report = game.report()
    (other,) = report.other_divisions
    assert (other.division, other.target, other.hands[0].cards) == ("Year 6", 10, (2, 3, 5))
    assert [(one.place, one.class_name) for one in other.players] == [(n, "6A") for n in (1, 2, 3)]
    (rows,) = exports.in_blocks(exports.match_table, report, wording_for("en")).values()
    assert [row[10:14] for row in rows if row[:1] == [1]] == [
        ["Year 5", "5A", "final", 15],
        ["Year 6", "6A", "final", 15],
    ]


def test_a_small_division_plays_on_through_the_semi_finals_of_a_large_one():
    years = [
        {"name": "Large", "classes": ["A", "B", "C", "D"]},
        {"name": "Small", "classes": ["E"]},
    ]
    game = school(each=4, classes="ABCDE", divisions=years, rounds=9).start()
    seen = []
    while game.room.running:
        seen.append((bracket(game, 0).stage, bracket(game, 1).stage))
        game.play(*sorted(game_names(game)))
    assert list(dict.fromkeys(seen)) == [("heats", "heats"), ("semis", "heats"), ("final", "final")]


def test_the_quick_of_one_division_do_not_cut_short_the_time_of_another():
    years = [
        {"name": "Large", "classes": ["A", "B", "C", "D"]},
        {"name": "Small", "classes": ["E"]},
    ]
    game = school(each=4, classes="ABCDE", divisions=years).start()
    deadline = game.room.round.deadline
    game.answer(*(name for name in game_names(game) if name[0] != "E"))
    assert game.room.round.deadline == deadline


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"divisions": YEARS[:1]}, "2 to 4"),
        ({"divisions": [YEARS[0], YEARS[0] | {"name": "Again"}]}, "only one"),
        ({"divisions": [{"name": "Same"}, {"name": "Same"}]}, "of its own"),
        ({"divisions": [{"name": " "}, {"name": "B"}]}, "visible"),
        ({"divisions": [{"name": "A", "deck": "tarot"}, {"name": "B"}]}, "a deck"),
        ({"divisions": YEARS, "hands": [[4, 6, 7, 8]]}, "own deck"),
    ],
)
def test_bad_divisions_are_refused_with_the_cause(changes, words):
    with pytest.raises(BadSetting, match=words):
        configuring.changed({"mode": "tables", "stages": True} | changes)


def test_divisions_wait_through_a_warm_up_in_another_game():
    settings = configuring.changed({"mode": "tables", "stages": True, "divisions": YEARS})
    warm_up = configuring.changed({"mode": "sprint"}, settings)
    assert (warm_up.stages, len(warm_up.by_division)) == (False, 1)
    assert configuring.changed({"mode": "tables", "stages": True}, warm_up) == settings

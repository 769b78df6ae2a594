"""Stages, play-offs and divisions, and what the host does when the day goes wrong."""

import pytest

from race24_server.game import commands as c
from race24_server.game import configuring
from race24_server.game.modes import MODES
from race24_server.game.modes.competition.voiding import Void
from race24_server.game.refusal import BadSetting, Refusal
from race24_server.game.state import Draw
from race24_server.log import codec
from race24_server.reports import exports
from race24_server.reports.history import history
from race24_server.reports.wording import wording_for
from race24_server.views import info
from tests.support.competition import YEARS, bracket, names_at_tables, names_by_place, school
from tests.support.game import DRAW, RIGHT, Game

DAY = 86_400_000


def programme(game):
    return game.view("")["roster"].programme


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


def at_the_door(game):
    return [one.name for one in info.room(game.room, "", game.now).class_list]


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


def game_names(game):
    return [seat.name for seat in game.room.present.values()]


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


# Divisions.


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

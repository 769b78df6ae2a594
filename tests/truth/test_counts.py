"""One count of who solved what."""

from datetime import date

from race24_server.game import commands as c
from race24_server.game.modes.wall import Award, Work
from race24_server.game.state import Draw
from race24_solver import solve
from tests.support.game import DRAW, RIGHT, listing
from tests.support.stored import StoredGame

WEEK = 7 * 86_400_000
WEDNESDAY = 1_790_150_400_000  # 23 September 2026
HANDS = [(4, 6, 7, 8), (1, 2, 3, 4), (6, 6, 6, 6), (3, 3, 8, 8)]
DECK = tuple(Draw(hand, "easy", tuple(map(tuple, solve(hand).merges))) for hand in HANDS)


def with_four_hands(*players, **settings):
    game = StoredGame(*players, rounds=4, **settings)
    game.do(c.Start(DECK, game.room.settings))
    return game


def close(game, *solvers):
    game.wait(11_000)
    for name in solvers:
        game.do(game.submission(game.room.round.draw.solution), name)
    game.play()


def test_being_beaten_is_named_and_leaves_accuracy_alone_in_the_report_and_in_progress():
    game = with_four_hands("Ann", "Bo", "Cy")
    for solvers in (["Ann"], ["Bo"], ["Bo"], []):
        close(game, *solvers)
    rows = {row["name"]: row for row in game.match_report(1)["players"]}
    for name, counts in (("Ann", [2, 1, 2]), ("Cy", [1, 0, 3])):
        for told in (rows[name], game.progress(of=name)["pupil"]["total"]):
            assert [told[key] for key in ("played", "solved", "beaten")] == counts
    outcomes = [one["outcome"] for one in rows["Ann"]["answers"]]
    assert outcomes == ["solved", "beaten", "beaten", "missed"]
    assert game.missed_hands() == [HANDS[3]]


def test_nobody_who_was_beaten_to_a_hand_is_called_flawless():
    game = with_four_hands("Ann", "Bo")
    for name in ("Ann", "Bo") * 2:
        close(game, name)
    assert "flawless" not in {row["feat"]["kind"] for row in game.match_report(1)["players"]}


def lesson_on_the_wall(*players):
    """The class makes the first hand, gets points for the next two, and misses the last."""
    game = with_four_hands(*players, mode="wall", teams=2)
    game.do(Work(1, RIGHT))
    game.do(Work(1, ()))
    close(game)
    game.do(Award(0))
    close(game)
    game.wait(11_000)
    game.do(c.Skip())
    game.do(Award(1, 2))
    game.do(c.Next())
    game.do(Work(4, DECK[3].solution[:1]))
    for points in (1, -1):
        game.do(Award(1, points))
    close(game)
    return game


def test_after_whole_class_only_the_hands_that_the_class_did_not_solve_come_again():
    for players in ((), ("Ann",)):
        assert lesson_on_the_wall(*players).missed_hands() == [HANDS[3]]


def test_the_csv_of_whole_class_has_its_hands_and_its_teams():
    rows = lesson_on_the_wall().match_report(1, "csv")
    assert [(row[1].lstrip("'"), row[-1]) for row in rows[:5]] == [
        ("Cards", "Whole class"),
        *((" ".join(map(str, hand)), "solved") for hand in HANDS[:3]),
        ("3 3 8 8", "missed"),
    ]
    assert [row[:2] for row in rows[6:]] == [["Team", "Score"], ["Whales", "2.0"], ["Foxes", "1.0"]]


def do_homework(game, *names):
    game.do(c.Assign(game.room.settings, (DRAW,), 1))
    set_id = game.room.sets_made
    for name in names:
        game.do(c.Begin(set_id), name)
        game.wait(5000)
        game.do(c.Submit(game.room.sets[set_id].turn_of(game.ids[name]).id, RIGHT, game.now), name)
    game.do(c.CloseSet(set_id))


def test_a_holiday_in_which_one_pupil_plays_marks_only_who_had_stopped_before_it():
    game = StoredGame(*"ABCDE")
    game.now = WEDNESDAY
    for players in ("ABCDE", "ABCD", "ABCD", "A", "A", "A"):
        do_homework(game, *players)
        game.wait(WEEK)
    assert [one["name"] for one in game.progress()["pupils"] if one["trend"] == "away"] == ["E"]


def test_a_pupil_who_joins_later_is_not_on_homework_that_had_closed():
    game = StoredGame("Ann", "Bo")
    game.do(listing(("Ann", "Bo")))
    do_homework(game, "Ann")
    game.do(listing(("Ann", "Bo", "New")))
    pupils = game.set_report(1)["pupils"]
    assert [(one["name"], one["started"]) for one in pupils] == [("Ann", True), ("Bo", False)]


def test_a_parents_page_begins_on_the_day_that_was_asked_for_or_with_the_first_hand():
    game = StoredGame("Ann")
    game.now = WEDNESDAY
    do_homework(game, "Ann")
    assert game.progress(of="Ann")["first_day"] == "2026-09-23"
    assert game.progress(of="Ann", since=date(2026, 9, 22))["first_day"] == "2026-09-22"

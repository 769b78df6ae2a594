"""Missed hands that come back to a pupil's seat, and nudges."""

import pytest

from race24_server.game import commands as c
from race24_server.game.attempts import Attempt
from race24_server.game.runs import reviews
from race24_solver import CLASSIC
from tests.support.game import DRAW, Game, listing

DAY = 86_400_000


def a_class():
    game = Game(occasion="class")
    game.do(listing(["Ann", "Bo"]))
    game.join("Ann")
    game.join("Bo")
    return game


def days_due(*story):
    """The story is of (day, outcome). Returns the first day after it on which the hand is due."""
    diary = [Attempt("s2", 0, 0, day * DAY, DRAW, CLASSIC, how) for day, how in story]
    days = range(story[-1][0], 40)
    return next((day for day in days if reviews.due(a_class().room, diary, day * DAY)), None)


def test_a_missed_hand_waits_a_day_then_three_and_then_a_week_each_time():
    story = [(0, "missed")]
    for _ in range(4):
        story.append((days_due(*story), "missed"))
    assert [day for day, _ in story] == [0, 1, 4, 11, 18]


@pytest.mark.parametrize(
    ("story", "due"),
    [
        ([(0, "missed"), (1, "solved")], None),
        ([(0, "missed"), (1, "helped")], 4),
        ([(0, "missed"), (0, "solved")], 1),
        ([(0, "beaten")], None),
    ],
)
def test_only_an_unaided_answer_on_a_later_day_ends_it(story, due):
    assert days_due(*story) == due


def test_a_review_is_one_pupils_own_and_does_not_spoil_open_homework():
    game = a_class()
    diary = [Attempt("s2", 0, 0, 0, DRAW, CLASSIC, "missed")]
    review = reviews.due(game.room, diary, 2 * DAY)
    game.do(review, "Ann")
    game.do(review, "Ann")
    assert game.room.sets_made == 1
    assert game.refusal(c.Begin(1), "Bo") == "no_such_set"
    assert game.refusal(review) == "not_playing"
    game.do(c.Assign(game.room.settings, (DRAW,), 1))
    assert reviews.due(game.room, diary, 2 * DAY) is None


@pytest.mark.parametrize("mode", ["first", "everyone", "sprint", "knockout"])
def test_a_race_has_no_nudges_even_where_it_has_hints(mode):
    game = Game("Ann", "Bo", "Cy", mode=mode, hints="free").start()
    hand = game.room.turn_of(game.ids["Ann"]) or game.room.round
    assert game.refusal(c.TakeHint(hand.id, is_nudge=True), "Ann") == "no_hint"
    game.do(c.TakeHint(hand.id), "Ann")

"""What the certificates say of each player."""

from race24_server.game import commands
from race24_server.game.attempts import Attempt
from race24_server.game.state import Draw
from race24_server.reports import feats
from race24_server.reports.played import Column
from race24_solver import CLASSIC
from tests.support.game import Game

OUTCOMES = {"h": "helped", "x": "missed", "p": "sat_out", "-": "absent"}


def attempt(name, draw, word):
    """`word` is the seconds of an unaided answer, or one of `OUTCOMES`."""
    (number,) = draw.cards
    made = Attempt(name, number, number, 0, draw, CLASSIC, OUTCOMES.get(word, "solved"))
    made.hints = word.count("h")
    made.ms = int(word) * 1000 if word.isdigit() else None
    return made


def praise(**lines):
    """The players come by place, each with a line of hands. Hand n has the one card n."""
    columns = []
    for number, words in enumerate(zip(*map(str.split, lines.values()), strict=True), 1):
        draw = Draw((number,), "easy", ())
        attempts = zip(lines, words, strict=True)
        columns.append(Column(draw, {name: attempt(name, draw, w) for name, w in attempts}, {}))
    match = Game("A", mode="everyone").start().room.match
    match.tallies.clear()
    places = {name: place for place, name in enumerate(lines, 1)}
    given = feats.for_certificates(places, feats.feats_in(match, columns))
    return {name: (feat.kind, feat.value, feat.cards) for name, feat in given.items()}


def test_everybody_who_tried_is_told_something_true_and_no_two_the_same():
    assert praise(
        Ann="3 4 5 9",
        Bo="4 5 6 x",
        Cy="5 2 x x",
        Di="x 9 4 x",
        Ed="x 9 x x",
        Flo="9 x x x",
        Gus="h h x x",
        Hal="h x x x",
        Ivy="x x x p",
        Jo="p p p p",
        Kit="- - - -",
    ) == {
        "Ann": ("only_solver", 4, (4,)),
        "Bo": ("streak", 3, None),
        "Cy": ("fastest", 2000, (2,)),
        "Di": ("quickest", 4000, (3,)),
        "Ed": ("recovery", 9000, (2,)),
        "Flo": ("best_time", 9000, (1,)),
        "Gus": ("solved", 2, None),
        "Hal": ("hint", 1, None),
        "Ivy": ("tried", 3, None),
    }


def test_nobody_is_the_fastest_or_the_only_one_with_no_rival():
    assert praise(Ann="3 4") == {"Ann": ("flawless", 2, None)}


def test_a_removed_players_answers_still_count_against_a_claim():
    game = Game("Ann", "Bo", mode="everyone", rounds=1).start()
    game.play("Ann", "Bo")
    game.do(commands.Remove(game.ids["Ann"]))
    kinds = {one.name: one.feat.kind for one in game.report().players if not one.removed}
    assert kinds == {"Bo": "best_time"}

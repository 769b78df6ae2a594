"""Dealing each player hands that they will mostly solve."""

from bisect import bisect
from itertools import islice
from math import log, sqrt

from race24_solver import Hand, ascending

from ..moments import in_ms
from ..randomness import seeded_random
from ..settings import Settings
from ..state import Contest, Draw, Ms, Pace, Run, SeatId

AIM = 0.5
"""A hand should take this share of `round_seconds`, after which a player is likely to pass."""

_FIRST_HAND = log(0.55)  # for a room that knows nobody's pace: an easy one of four cards
_STAR_CUTS = [log(share) for share in (0.5, 0.8, 1.15, 2)]
_CANDIDATES = 4
_EASIER = 0.7
"""From the second pass in a row, each makes the next hand take this share of the time."""


def stars(difficulty: float) -> int:
    """A hand's stars, from one for three cards to five for twice a middling hand's time."""
    return 1 + bisect(_STAR_CUTS, difficulty)


def choose(contest: Contest, seat: SeatId, run: Run, pace: Pace | None) -> int:
    """The place in the deck of a hand that suits this pace.

    An uncertain pace gets an easier one.
    """
    wanted = _FIRST_HAND
    if pace:
        aimed_ms = AIM * in_ms(contest.settings.round_seconds)
        wanted = log(aimed_ms) - pace.mean - sqrt(pace.variance) / 2
    wanted += log(_ease(run.passes))
    deck = contest.deck
    remembered = len(deck) // 4 + 1
    had = {_unordered(deck[index]) for index in run.dealt[-remembered:]}
    distances = [abs(draw.difficulty - wanted) for draw in deck]
    by_fit = sorted(range(len(deck)), key=distances.__getitem__)
    fresh = (index for index in by_fit if _unordered(deck[index]) not in had)
    # A choice among a few, so that neighbours of one level do not play the same hands.
    fitting = list(islice(fresh, _CANDIDATES)) or by_fit
    return fitting[int(seeded_random(contest.seed, seat, len(run.dealt)) * len(fitting))]


def _ease(passes: int) -> float:
    """A quick pass says nothing of a pace, so passes in a row make hands easier by themselves."""
    return max(_EASIER ** max(passes - 1, 0), 0.01)


def saved_by_a_pass(settings: Settings, passes_before: int) -> Ms:
    """How much less time the next hand should take because of one more pass."""
    return in_ms(AIM * settings.round_seconds * (_ease(passes_before) - _ease(passes_before + 1)))


def _unordered(draw: Draw) -> Hand:
    return ascending(draw.cards)

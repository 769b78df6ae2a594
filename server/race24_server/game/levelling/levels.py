"""Dealing each player hands that they will mostly solve."""

from bisect import bisect
from itertools import islice
from math import log, sqrt

from ..moments import in_ms
from ..randomness import luck
from ..state import Contest, Draw, Pace, Run, SeatId

AIM = 0.5
"""A hand should take this share of `round_seconds`, after which a player is likely to pass."""

_FIRST_HAND = log(0.55)  # for a room that knows nobody's pace: an easy one of four cards
_STAR_CUTS = [log(share) for share in (0.5, 0.8, 1.15, 2)]
_CHOICE = 4


def stars(difficulty: float) -> int:
    """One for three cards, and five for a hand that takes twice as long as a middling one."""
    return 1 + bisect(_STAR_CUTS, difficulty)


def choose(contest: Contest, seat: SeatId, run: Run, pace: Pace | None) -> int:
    """A place in the deck. Less is asked of a player whose pace is in doubt."""
    wanted = _FIRST_HAND
    if pace:
        wanted = (
            log(AIM * in_ms(contest.settings.round_seconds)) - pace.mean - sqrt(pace.variance) / 2
        )
    deck = contest.deck
    had = {_unordered(deck[index]) for index in run.dealt[-(len(deck) // 4) - 1 :]}
    by_fit = sorted(range(len(deck)), key=lambda index: abs(deck[index].difficulty - wanted))
    fresh = (index for index in by_fit if _unordered(deck[index]) not in had)
    # A choice among a few, so that neighbours of one level do not play the same hands.
    fitting = list(islice(fresh, _CHOICE)) or by_fit
    return fitting[int(luck(contest.seed, seat, len(run.dealt)) * len(fitting))]


def _unordered(draw: Draw) -> tuple[int, ...]:
    return tuple(sorted(draw.cards))

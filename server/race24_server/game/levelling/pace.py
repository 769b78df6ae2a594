"""How fast a player is.

    log(time) = the player's pace + the hand's difficulty + noise

A pace is a mean and a variance, and each hand moves it by one Kalman step. A hand that was not
solved says that the time would have been longer than the time that it had. No speed is assumed:
a newcomer starts from the room's middle, and the room's first player from their own first hand.
"""

from collections.abc import Iterable
from itertools import islice
from math import erfc, exp, log, pi, sqrt
from statistics import median

from ..state import Ms, Pace, Room

NOISE = 0.55**2
"""The variance of one log time: like hands spread by 0.5, and a hand's rating errs by 0.23."""

DRIFT = 0.03**2
"""How far a player may change from one hand to the next, so that the estimate follows learning."""

NEWCOMER_VARIANCE = 1.0**2
"""The variance of the pace of somebody who has yet to play."""

SETTLED = 0.3**2
"""The variance at or below which a pace is certain enough to show."""

_MOST_SURPRISE = 1.5
"""The most standard deviations that an unsolved hand counts as, since anybody can get stuck."""

_MOST_FIRST_SURPRISE = 5  # A newcomer's pace is only the room's, which may be far quicker.
_LEAST_SURPRISE = -2.5  # A hand that was cut this short says nothing.
_QUICKEST_MS = 10
_MIDDLING_SECONDS = 8.3  # the median over the classic hands, by the solver's rating
_SAMPLE = 50  # how many players' paces the room's middle is taken from
_ROOT_2 = sqrt(2)
_ROOT_2_OVER_PI = sqrt(2 / pi)


def difficulty(rating: float, cards: int) -> float:
    """The log of the time that a hand takes, against a middling one of four cards.

    Nobody has been timed on three cards or five, so a third of the time, and twice it, are guesses.
    """
    rated = log(40 / max(10 - rating, 0.6) / _MIDDLING_SECONDS)
    if cards == 3:
        return round(log(0.3) + rated / 4, 2)
    return round(rated + log(2) * (cards - 4), 2)


def learn(pace: Pace, seen: float, *, solved: bool) -> Pace | None:
    """The pace after one more hand, or None if the hand says nothing.

    `seen` is from `implied_mean`.
    """
    variance = pace.variance + DRIFT
    spread = sqrt(variance + NOISE)
    most = _MOST_SURPRISE if pace.variance < NEWCOMER_VARIANCE else _MOST_FIRST_SURPRISE
    surprise, weight = evidence((seen - pace.mean) / spread, solved, most)
    if not weight:
        return None
    gain = variance / spread
    mean = pace.mean + gain * surprise
    variance = variance - gain * gain * weight
    return Pace(round(mean * 1000) / 1000, round(variance * 1000) / 1000)


def evidence(surprise: float, solved: bool, most: float = _MOST_SURPRISE) -> tuple[float, float]:
    """How far a time lies from the expected one, in standard deviations, and its weight.

    For an unsolved hand these are the mean of a normal beyond the time that it had, and how much
    of its variance is gone there.
    """
    if solved:
        return surprise, 1
    if surprise < _LEAST_SURPRISE:
        return 0, 0
    least = surprise if surprise < most else most
    beyond = _ROOT_2_OVER_PI * exp(-least * least / 2) / erfc(least / _ROOT_2)
    return beyond, beyond * (beyond - least)


def implied_mean(ms: Ms, difficulty: float) -> float:
    """The pace of somebody for whom this time on this hand is typical."""
    return log(max(ms, _QUICKEST_MS)) - difficulty


def typical_ms(pace: Pace) -> Ms:
    """The time that a middling hand takes at this pace."""
    return round(exp(pace.mean))


def of_newcomer(room: Room, topic: str, first_means: Iterable[float] = ()) -> Pace | None:
    """The pace assumed for a newcomer, which is the median of the players here.

    Until anybody has a pace, `first_means` stand in for theirs.
    """
    match = room.running
    players = match.tallies if match and match.tallies else room.present
    seats = (room.seats[seat] for seat in players if seat in room.seats)
    known = (own.mean for seat in seats if (own := seat.pace_in(topic)))
    means = list(islice(known, _SAMPLE)) or list(first_means)
    return Pace(round(median(means), 3), NEWCOMER_VARIANCE) if means else None

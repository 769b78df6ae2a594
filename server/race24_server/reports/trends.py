"""Whether a pupil is getting faster, beyond what chance would do."""

from collections.abc import Mapping, Sequence
from math import inf, log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from ..game.attempts import Attempt
from ..game.levelling import pace
from ..game.state import SeatId
from ..protocol.bodies import Trend

WEEKS = 12
"""A trend is over the latest weeks in which the pupil played, and takes at least three."""

_FEWEST_WEEKS = 3
_FEWEST_HANDS = 30
_SURE = 3  # standard errors
_WORTH_SAYING = log(1.2)


class Gain(NamedTuple):
    """By how much the log of the typical time has fallen, and the standard error of that."""

    size: float
    error: float


def gain(weeks: Sequence[Sequence[Attempt]]) -> Gain | None:
    """Fit a straight line through the weeks' times, allowing for each hand's difficulty."""
    played = [week for week in weeks if week][-WEEKS:]
    timed = [
        (number, pace.implied_mean(one.unaided_ms, one.draw.difficulty), one.outcome == "solved")
        for number, week in enumerate(played)
        for one in week
        if one.unaided_ms is not None
    ]
    if len(played) < _FEWEST_WEEKS or len(timed) < _FEWEST_HANDS:
        return None
    level = fmean(mean for _, mean, _ in timed)
    spread = sqrt(pace.NOISE)
    for _ in range(4):  # Unsolved hands count as longer than they lasted, which moves the level.
        seen = [(x, *pace.evidence((mean - level) / spread, solved)) for x, mean, solved in timed]
        weight = sum(weight for _, _, weight in seen) or inf
        level += spread * sum(surprise for _, surprise, _ in seen) / weight
    middle = sum(x * weight for x, _, weight in seen) / weight
    leverage = sum(weight * (x - middle) ** 2 for x, _, weight in seen)
    if not leverage:
        return None
    pulls = [surprise * (x - middle) for x, surprise, _ in seen]
    scale = spread * (len(played) - 1) / leverage
    return Gain(-sum(pulls) * scale, sqrt(sum(pull * pull for pull in pulls)) * scale)


def trends(gains: Mapping[SeatId, Gain]) -> dict[SeatId, Trend]:
    """Name each pupil's trend.

    "Stalled" means slower than before, or standing still while most of the class moves on.
    """
    usual = max(median(gain.size for gain in gains.values()), 0) if gains else 0
    return {seat: _trend(gain, usual) for seat, gain in gains.items()}


def _trend(gain: Gain, usual: float) -> Trend:
    margin = max(_SURE * gain.error, _WORTH_SAYING)
    if gain.size >= margin:
        return "improving"
    return "stalled" if usual - gain.size >= margin and gain.size < gain.error else "steady"

"""What to teach after one lesson: a tactic whose hands were missed more than their difficulty says.

One lesson has too few hands for each pupil to be their own yardstick, as in `needs`. So the chance
of a miss is fitted for the whole class:

    log-odds of a miss = the class's level + the pupil's own + slope × the hand's difficulty

A tactic is named if its hands' extra misses pass a score test. Many pupils may have had one hand,
whose rating may be off, so each hand's own error is counted once for all of them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import exp, sqrt
from typing import TypeVar, get_args

from race24_solver import Tactic, ascending

from ..game.attempts import Attempt
from ..game.state import is_bot
from ..protocol.bodies import Need
from .needs import example_of, tactic_of

Key = TypeVar("Key", bound=Hashable)

_USUAL_SLOPE = 1.2
_SLOPE_SPREAD = 0.7
_PUPIL_SPREAD = 1.0
_HAND_SPREAD = 0.4  # All three are standard deviations, in log-odds.
_FITTING_STEPS = 20
_SURE = 2.2  # standard errors
_FEWEST_HANDS = 8
_FEWEST_EXTRA = 4


def lesson_need(attempts: Iterable[Attempt]) -> Need | None:
    decided = [one for one in attempts if one.is_decided and not is_bot(one.seat)]
    if not 0 < sum(one.is_missed for one in decided) < len(decided):
        return None
    chances = _chances_of_a_miss(decided)
    tactics = [tactic_of(one) for one in decided]
    scored = [_scored(kind, decided, tactics, chances) for kind in get_args(Tactic)]
    sureness, need = max(scored, key=lambda found: found[0])
    return need if sureness >= _SURE else None


def _chances_of_a_miss(attempts: Sequence[Attempt]) -> list[float]:
    """Fit the model by Newton's steps, on one kind of term at a time."""
    level = 0.0
    slope = _USUAL_SLOPE
    own: dict[str, float] = defaultdict(float)
    middle = sum(one.draw.difficulty for one in attempts) / len(attempts)
    hardness = [one.draw.difficulty - middle for one in attempts]

    def chances() -> list[float]:
        odds = (
            level + own[one.seat] + slope * x for one, x in zip(attempts, hardness, strict=True)
        )
        return [1 / (1 + exp(-max(min(each, 20), -20))) for each in odds]

    def pulls() -> list[tuple[float, float]]:
        """Each attempt's surprise, and its weight."""
        return [
            (one.is_missed - p, p * (1 - p)) for one, p in zip(attempts, chances(), strict=True)
        ]

    for _ in range(_FITTING_STEPS):
        now = pulls()
        level += sum(surprise for surprise, _ in now) / (sum(weight for _, weight in now) + 1)
        now = pulls()
        pull = sum(surprise * x for (surprise, _), x in zip(now, hardness, strict=True))
        hold = sum(weight * x * x for (_, weight), x in zip(now, hardness, strict=True))
        slope += (pull - (slope - _USUAL_SLOPE) / _SLOPE_SPREAD**2) / (hold + _SLOPE_SPREAD**-2)
        now = pulls()
        seats = [one.seat for one in attempts]
        weights = _sums(seats, [weight for _, weight in now])
        for seat, pull in _sums(seats, [surprise for surprise, _ in now]).items():
            own[seat] += (pull - own[seat] / _PUPIL_SPREAD**2) / (weights[seat] + _PUPIL_SPREAD**-2)
    return chances()


def _sums(keys: Sequence[Key], amounts: Sequence[float]) -> dict[Key, float]:
    sums: dict[Key, float] = defaultdict(float)
    for key, amount in zip(keys, amounts, strict=True):
        sums[key] += amount
    return sums


def _scored(
    kind: Tactic,
    attempts: Sequence[Attempt],
    tactics: Sequence[Tactic | None],
    chances: Sequence[float],
) -> tuple[float, Need | None]:
    """How many standard errors more this tactic's hands were missed than the model says."""
    is_own = [each == kind for each in tactics]
    missed = [one for one, own in zip(attempts, is_own, strict=True) if own and one.is_missed]
    if not missed or not _FEWEST_HANDS <= sum(is_own) <= len(attempts) - _FEWEST_HANDS:
        return 0, None
    weights = [p * (1 - p) for p in chances]
    share = sum(w for w, own in zip(weights, is_own, strict=True) if own) / sum(weights)
    # The fit has already taken up this tactic's share of any extra misses.
    extra = len(missed) - sum(p for p, own in zip(chances, is_own, strict=True) if own)
    leverage = [w * (own - share) for w, own in zip(weights, is_own, strict=True)]
    by_hand = _sums([ascending(one.draw.cards) for one in attempts], leverage)
    variance = sum(weights) * share * (1 - share)
    variance += _HAND_SPREAD**2 * sum(each * each for each in by_hand.values())
    expected = max(round(len(missed) - extra / (1 - share)), 0)
    if len(missed) - expected < _FEWEST_EXTRA:
        return 0, None
    need = Need(kind, sum(is_own), len(missed), expected, example_of(missed))
    return extra / sqrt(variance), need

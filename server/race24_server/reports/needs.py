"""What to teach: the tactics whose hands are missed more often than a pace predicts.

Each hand is set against the same pupil's others that should have taken about as long, so a tactic
is not blamed for being hard. The test is Cochran-Mantel-Haenszel's, with those as its strata.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log, sqrt
from typing import get_args

from race24_solver import Tactic, ascending, explain, tactic

from ..game.attempts import Attempt
from ..protocol.bodies import Example, Need

_STEP = log(1.6)  # between the predicted times of two strata
_FEWEST_HANDS = 8
_FEWEST_EXTRA = 4
_LEAST_SHARE = 0.1
_SURE = 3  # standard errors

Strata = list[list[Attempt]]


def strata(predicted: Iterable[tuple[Attempt, float]]) -> Strata:
    """Group one pupil's hands by the log of the time that each was predicted to take."""
    alike = defaultdict(list)
    for one, log_ms in predicted:
        if one.is_decided:
            alike[log_ms // _STEP].append(one)
    return list(alike.values())


def needs(groups: Strata) -> list[Need]:
    """Return the tactics to teach, the most pressing first. Too few hands give none."""
    with_tactics = [[(one, tactic_of(one)) for one in group] for group in groups]
    found = (_need(kind, with_tactics) for kind in get_args(Tactic))
    return sorted(filter(None, found), key=lambda need: need.expected - need.missed)


def tactic_of(attempt: Attempt) -> Tactic | None:
    """The plainest tactic for an attempt's hand. Five cards are too slow to explain in bulk."""
    cards = attempt.draw.cards
    return tactic(cards, attempt.rules) if len(cards) < 5 else None


def _need(kind: Tactic, groups: Sequence[Sequence[tuple[Attempt, Tactic | None]]]) -> Need | None:
    hands = 0
    expected = 0.0
    excess = 0.0
    variance = 0.0
    missed: list[Attempt] = []
    for group in groups:
        own = [one for one, its_own in group if its_own == kind]
        size = len(group)
        others = len(group) - len(own)
        if not (own and others):
            continue
        misses = [one for one in own if one.is_missed]
        share = sum(one.is_missed for one, _ in group) / size
        hands = hands + len(own)
        missed = missed + misses
        expected += len(own) * (share * size - len(misses)) / others
        excess += len(misses) - len(own) * share
        variance += len(own) * others * share * (1 - share) / (size - 1)
    is_large = len(missed) - expected >= max(_FEWEST_EXTRA, _LEAST_SHARE * hands)
    if hands < _FEWEST_HANDS or not is_large or excess < _SURE * sqrt(variance):
        return None
    return Need(kind, hands, len(missed), round(max(expected, 0)), example_of(missed))


def example_of(missed: Sequence[Attempt]) -> Example:
    """Pick the hand that was missed most often, and of those the easiest."""
    times = Counter(ascending(one.draw.cards) for one in missed)
    one = min(missed, key=lambda one: (-times[ascending(one.draw.cards)], one.draw.difficulty))
    return Example(one.draw.cards, explain(one.draw.cards, one.rules)[0].solution.text)

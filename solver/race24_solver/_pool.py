"""The hands that a set of rules deals from."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from random import Random

from ._cards import Hand
from ._rules import MOST_CARDS, Rules

_SAMPLE = 2500


def is_sampled(rules: Rules) -> bool:
    """Whether the hands are too many to search, as five cards from more than ten values are."""
    hands = comb(rules.max_value + rules.cards - 1, rules.cards)
    return rules.cards == MOST_CARDS and hands > _SAMPLE


def candidates(rules: Rules) -> tuple[Hand, ...]:
    """Every ascending hand, solvable or not, or a sample of them, in a fixed and mixed order.

    Being fixed, the sample gives every process the same grades, and rules that could be dealt once
    can be dealt always.
    """
    return _candidates(rules.cards, rules.max_value, is_sampled(rules))


@lru_cache(maxsize=8)
def _candidates(cards: int, max_value: int, sampled: bool) -> tuple[Hand, ...]:
    hands = list(combinations_with_replacement(range(1, max_value + 1), cards))
    return tuple(Random(24).sample(hands, _SAMPLE if sampled else len(hands)))

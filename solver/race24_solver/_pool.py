"""The hands that a set of rules deals from."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from random import Random

from ._cards import Card, Hand
from ._decks import cards_in, practises_its_topic
from ._rules import CLASSIC, MOST_CARDS, Rules

_SAMPLE = 2500
_STRIDE = 7919  # a prime, so that it visits every hand of any deck once


def every_hand(rules: Rules = CLASSIC) -> Iterator[Hand]:
    """The deck's hands in ascending order, solvable or not."""
    hands = combinations_with_replacement(cards_in(rules), rules.cards)
    return (hand for hand in hands if practises_its_topic(hand, rules))


def is_sampled(rules: Rules) -> bool:
    """Whether the hands are too many to search, as five cards from more than ten values are."""
    hands = comb(len(cards_in(rules)) + rules.cards - 1, rules.cards)
    return rules.cards == MOST_CARDS and hands > _SAMPLE


def candidates(rules: Rules) -> tuple[Hand, ...]:
    """Every ascending hand of the deck's cards, or a sample of them, in a fixed and mixed order.

    Being fixed, the sample gives every process the same grades, and rules that could be dealt once
    can be dealt always. Whether a hand can be solved, and practises the topic, is not yet known.
    """
    return _candidates(rules.cards, cards_in(rules), is_sampled(rules))


@lru_cache(maxsize=8)
def _candidates(count: int, cards: tuple[Card, ...], sampled: bool) -> tuple[Hand, ...]:
    hands = list(combinations_with_replacement(cards, count))
    size = _SAMPLE if sampled else len(hands)
    if cards[0] == 1 and len(cards) <= 20:
        return tuple(Random(24).sample(hands, size))
    # The larger decks would take several times as long to shuffle as to deal from.
    return tuple([hands[at % len(hands)] for at in range(0, size * _STRIDE, _STRIDE)])

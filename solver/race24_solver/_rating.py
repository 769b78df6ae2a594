"""How hard a hand is for a person.

Every solution is a route, and each route takes some effort to find. A player stops at the first
that they come upon, so the easiest counts most, and each of the others helps a little:

    rating = effort of the hand - log(sum of exp(-effort of a route))

An effort is a weighted sum of `_features`. `tools/fit_rating.py` fitted the weights to the times of
the players of 4nums.com, as published in princeton-nlp/tree-of-thought-llm (MIT, (c) 2023 Shunyu
Yao). They aim at 10 - 40/seconds: 2 for five seconds, 6 for ten, and 9 for forty.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, inf, log

from ._cards import Cards, Held, cards_of
from ._features import Features, hand_features, route_features, routes
from ._grades import Grade, grade, is_standard, ways
from ._rules import CLASSIC, Rules
from ._solve import reachable
from ._trees import Tree

WEIGHTS = {
    "any hand": 4.724,
    "different cards": 0.643,
    "mean card": -0.142,
    "aces": -0.385,
    "picture cards": 0.079,
    "factor of 24 that leads nowhere": 0.211,
    "three cards make 24": 0.318,
    "makes a factor of 24": -0.261,
    "adds or takes 1": -0.929,
    "size of a sum": 0.388,
    "carries a ten": 0.545,
    "makes a 1": -0.765,
    "makes an odd number over 13": 0.444,
    "doubles by adding": -0.696,
    "divides": 0.979,
    "passes through a fraction": 1.636,
    "ends by adding": -0.586,
    "size of a product": 0.258,
    "squares": -0.697,
    "size of a difference": 0.573,
    "difference of two cards": -0.524,
    "length of the bridge": 0.443,
    "one more of the same": -1.197,
    "cancels a pair": -0.256,
    "divides a result midway": 0.732,
}

_OF_A_BEGINNERS_GRADE: dict[Grade | None, int] = {"easy": 2, "medium": 6, "hard": 9}


def rating(hand: Sequence[Held], rules: Rules = CLASSIC) -> float:
    """From about 0 to about 12, and higher is harder. A hand with no solution rates infinity.

    Nobody has been timed under other decks, targets, operations or numbers of cards. There, fewer
    ways are harder, and larger cards break a tie.

    >>> rating((1, 1, 3, 8)) < rating((4, 6, 7, 9)) < rating((3, 3, 8, 8))
    True
    """
    cards = cards_of(hand)
    is_timed = rules.deck in ("classic", "single_digits") and is_standard(rules)
    if is_timed and len(cards) == 4 and all(n > 0 and d == 1 for n, d in cards):
        return _modelled(cards) if reachable(hand, rules) else inf
    found = ways(hand, rules)
    if not found and not reachable(hand, rules):
        return inf
    smallness = 1 / (1 + sum(abs(top) for top, _ in cards))
    if rules.deck == "starter":
        return _OF_A_BEGINNERS_GRADE[grade(hand, rules)] - smallness
    return 10 / (1 + log(1 + found + smallness) / 2)


@lru_cache(maxsize=2048)
def _modelled(cards: Cards) -> float:
    ease = sum(exp(-route_effort(route)) for route in routes(cards))
    return _effort(hand_features(cards)) - log(ease)


def _effort(features: Features) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in features.items())


def route_effort(route: Tree) -> float:
    """How hard one solution is to come upon."""
    return _effort(route_features(route))

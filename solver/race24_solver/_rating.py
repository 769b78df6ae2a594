"""How hard a hand is for a person.

Every solution is a route, and each route takes some effort to find. A player stops at the first
that they come upon, so the easiest counts most, and each of the others helps a little:

    rating = effort of the hand - log(sum of exp(-effort of a route))

An effort is a weighted sum of `_features`. `tools/fit_rating.py` fitted the weights to the times of
the players of 4nums.com, as published in princeton-nlp/tree-of-thought-llm (MIT, (c) 2023 Shunyu
Yao). The scale is 10 - 40/seconds: 2 for five seconds, 6 for ten, and 9 for forty.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, inf, log

from ._cards import Cards, cards_of
from ._features import Features, hand_features, route_features, routes
from ._grades import is_classic, ways
from ._rules import CLASSIC, Rules
from ._solve import reachable

WEIGHTS = {
    "any hand": 4.485,
    "different cards": 0.630,
    "mean card": -0.126,
    "aces": -0.312,
    "picture cards": 0.078,
    "factor of 24 that leads nowhere": 0.207,
    "three cards make 24": 0.326,
    "makes a factor of 24": -0.289,
    "adds or takes 1": -0.980,
    "size of a sum": 0.442,
    "carries a ten": 0.547,
    "makes a 1": -0.668,
    "makes an odd number over 13": 0.394,
    "doubles by adding": -0.695,
    "divides": 1.157,
    "passes through a fraction": 1.525,
    "overshoot": -0.491,
    "ends by adding": -0.673,
    "size of a product": 0.340,
    "squares": -0.728,
    "size of a difference": 0.622,
    "difference of two cards": -0.506,
    "length of the bridge": 0.444,
    "one more of the same": -1.274,
    "cancels a pair": -0.209,
    "divides a result midway": 0.715,
}


def rating(hand: Sequence[int], rules: Rules = CLASSIC) -> float:
    """From about 1 to about 10, and higher is harder. A hand with no solution rates infinity.

    Nobody has been timed under other targets, operations or numbers of cards. There, fewer ways
    are harder, and larger cards break a tie.

    >>> rating((1, 1, 3, 8)) < rating((3, 5, 7, 13)) < rating((3, 3, 8, 8))
    True
    """
    cards = cards_of(hand)
    if is_classic(rules, len(cards)) and all(top > 0 and bottom == 1 for top, bottom in cards):
        return _modelled(cards) if reachable(hand, rules) else inf
    found = ways(hand, rules)
    if not found and not reachable(hand, rules):
        return inf
    smallness = 1 / (1 + sum(abs(top) for top, _ in cards))
    return 10 / (1 + log(1 + found + smallness) / 2)


@lru_cache(maxsize=2048)
def _modelled(cards: Cards) -> float:
    ease = sum(exp(-_effort(route_features(route))) for route in routes(cards))
    return _effort(hand_features(cards)) - log(ease)


def _effort(features: Features) -> float:
    return sum(WEIGHTS[name] * amount for name, amount in features.items())

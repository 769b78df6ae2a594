"""What a hand cannot be solved without, in the words of a lesson."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from ._cards import Cards, Held, cards_of
from ._features import route_features, routes
from ._grades import is_standard
from ._rules import CLASSIC, Rules
from ._trees import Tree

Kind = Literal["division", "factor_pair", "fraction", "bridge"]


def kinds(hand: Sequence[Held], rules: Rules = CLASSIC) -> frozenset[Kind]:
    """What every solution of the hand has. Only the classic game, with 3 or 4 cards, has any.

    A `factor_pair` ends on 3 × 8, 4 × 6 or 2 × 12, and a `bridge` by adding or taking a card.

    >>> [sorted(kinds(hand)) for hand in [(3, 3, 8, 8), (5, 5, 1), (4, 6, 7, 8)]]
    [['division', 'fraction'], ['bridge'], []]
    """
    cards = cards_of(hand)
    is_known = is_standard(rules) and len(cards) in (3, 4)
    return _shared(cards) if is_known and all(n > 0 and d == 1 for n, d in cards) else frozenset()


@lru_cache(maxsize=4096)
def _shared(cards: Cards) -> frozenset[Kind]:
    found = [_of_route(route) for route in routes(cards)]
    return frozenset.intersection(*found) if found else frozenset()


def _of_route(route: Tree) -> frozenset[Kind]:
    features = route_features(route)
    has: dict[Kind, object] = {
        "division": features.get("divides"),
        "fraction": features.get("passes through a fraction"),
        "bridge": "length of the bridge" in features,
        "factor_pair": route.op == "*"
        and all(side.value[1] == 1 and side.value[0] > 1 for side in route.sides),
    }
    return frozenset(kind for kind, has_it in has.items() if has_it)

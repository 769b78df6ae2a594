"""How many algebraically different expressions make the target.

`a+b/(c-d)` and `a-b/(d-c)` are one expression in two spellings. Rather than simplify them, give
each card a huge arbitrary value and work modulo a prime: equal expressions always get the same
fingerprint, and different ones collide about once in 10^18 pairs.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from random import Random

from ._arithmetic import arithmetic_of
from ._cards import Cards, Held, cards_of
from ._numbers import Ratio
from ._rules import CLASSIC, Rules
from ._search import endings

_PRIME = 2**61 - 1


def count(hand: Sequence[Held], rules: Rules = CLASSIC) -> int:
    """The algebraically different expressions that make the target. Equal cards count as different.

    >>> count((10, 1, 2, 12))
    14
    """
    return _count(cards_of(hand), rules)


def variable(place: int) -> int:
    """The fingerprint of a card."""
    return _scrambled(place)


def fingerprint(a: int, op: str, b: int) -> int:
    """The fingerprint of `a op b`. Only `+ - * /` have laws: any other operation is a black box."""
    match op:
        case "+":
            return (a + b) % _PRIME
        case "-":
            return (a - b) % _PRIME
        case "*":
            return a * b % _PRIME
        case "/":
            return a * pow(b, -1, _PRIME) % _PRIME
    return _scrambled((a * _PRIME + b) * _PRIME + ord(op))


def _scrambled(seed: int) -> int:
    return Random(seed).randrange(1, _PRIME)


@lru_cache(maxsize=2048)
def _count(cards: Cards, rules: Rules) -> int:
    arithmetic = arithmetic_of(rules)
    unordered = rules._unordered

    @cache
    def expressions(places: tuple[int, ...], goal: Ratio) -> set[int]:
        if len(places) == 1:
            return {variable(places[0])} if cards[places[0]] == goal else set()
        found: set[int] = set()
        for ending in endings(tuple(cards[i] for i in places), goal, arithmetic):
            op = ending.op
            for left in combinations(places, len(ending.left_cards)):
                if tuple(cards[i] for i in left) == ending.left_cards:
                    right = tuple(i for i in places if i not in left)
                    found.update(
                        fingerprint(b, op, a)
                        if op in unordered and b < a
                        else fingerprint(a, op, b)
                        for a in expressions(left, ending.left)
                        for b in expressions(right, ending.right)
                    )
        return found

    return len(expressions(tuple(range(len(cards))), (rules.target, 1)))

"""A solver that shares nothing with the real one: fractions, brute force and no caches."""

import operator
from fractions import Fraction
from itertools import permutations

LIMIT = 10**9


def _power(a, b):
    if a == 0:
        return a if b > 0 else None
    if b.denominator != 1:
        if a < 0:
            return None
        top, bottom = (_root(n, b.denominator) for n in a.as_integer_ratio())
        if top is None or bottom is None:
            return None
        a = Fraction(top, bottom)
    return a**b.numerator if abs(a) == 1 or abs(b.numerator) < 100 else None


def _root(n, degree):
    if degree > 100:
        return 1 if n == 1 else None
    root = 1
    while root**degree < n:
        root += 1
    return root if root**degree == n else None


def _remainder(a, b):
    return a % b if a.denominator == b.denominator == 1 and a >= 0 and b > 0 else None


OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else None,
    "^": _power,
    "%": _remainder,
}


def merge(a, op, b, whole=False):
    """`a op b`, or None if it is refused."""
    value = OPERATIONS[op](a, b)
    if value is None or abs(value.numerator) > LIMIT or value.denominator > LIMIT:
        return None
    return None if whole and value.denominator != 1 else value


def solvable(position, target=24, ops="+-*/", whole=False, allowed=None):
    """Whether the target can be made, by steps that are all `allowed`."""

    def search(cards):
        if len(cards) == 1:
            return cards[0] == target
        for i, j in permutations(range(len(cards)), 2):
            rest = [card for k, card in enumerate(cards) if k not in (i, j)]
            for op in ops:
                if op in "+*" and i > j:
                    continue
                value = merge(cards[i], op, cards[j], whole)
                if value is not None and (not allowed or allowed(value)) and search([*rest, value]):
                    return True
        return False

    return search([Fraction(card) for card in position if card is not None])


def ways(hand, target=24, ops="+-*/"):
    """Write out every whole-number tree, and count the different ones."""
    found = set()

    def search(cards):
        if len(cards) == 1 and cards[0][0] == target:
            found.add(cards[0][1])
        for i, j in permutations(range(len(cards)), 2):
            (a, left), (b, right) = cards[i], cards[j]
            rest = [card for k, card in enumerate(cards) if k not in (i, j)]
            for op in ops:
                if (op not in "+*" or left <= right) and (
                    value := merge(a, op, b, True)
                ) is not None:
                    search([*rest, (value, f"({left}{op}{right})")])

    search([(Fraction(card), str(card)) for card in hand])
    return len(found)

"""What helps or hinders a person who is looking for 24. `_rating` says by how much."""

from collections import defaultdict
from itertools import combinations
from math import log

from ._arithmetic import arithmetic_of
from ._cards import Cards
from ._numbers import ONE
from ._rules import CLASSIC
from ._search import can_make
from ._trees import Tree, steps, trees

Features = dict[str, float]

_TARGET = (24, 1)
_FACTORS = (2, 3, 4, 6, 8, 12)


def routes(cards: Cards) -> list[Tree]:
    """The solutions that people look for: no negatives, and fractions only as a last resort."""
    for fractions in (False, True):
        arithmetic = arithmetic_of(CLASSIC, fractions=fractions, negatives=False)
        if found := list(trees(cards, _TARGET, arithmetic)):
            return found
    return []


def hand_features(cards: Cards) -> Features:
    """What the cards look like before any route is found, and the dead ends that look promising."""
    plain = arithmetic_of(CLASSIC, fractions=False, negatives=False)
    numbers = [top for top, _ in cards]
    false_factors = {
        number
        for i, number in enumerate(numbers)
        if number in (3, 4, 6, 8)
        and not can_make(cards[:i] + cards[i + 1 :], (24 // number, 1), plain)
    }
    return {
        "any hand": 1,
        "different cards": len(set(numbers)),
        "mean card": sum(numbers) / len(numbers),
        "aces": numbers.count(1),
        "picture cards": sum(number > 10 for number in numbers),
        "factor of 24 that leads nowhere": len(false_factors),
        "three cards make 24": any(can_make(few, _TARGET, plain) for few in combinations(cards, 3)),
    }


def route_features(route: Tree) -> Features:
    """The pattern of one solution, and the mental arithmetic on the way."""
    found: Features = defaultdict(float)
    *early, last = steps(route)
    for step in early:
        _note_arithmetic(step, found)
        found["makes a 1"] += step.value == ONE
        found["makes an odd number over 13"] += _size(step) > 13 and _size(step) % 2 == 1
    for step in (*early, last):
        a, b = map(_size, step.sides)
        found["doubles by adding"] += step.op == "+" and a == b
        found["divides"] += step.op == "/" and b not in (1, a)
    found["passes through a fraction"] = any(step.value[1] != 1 for step in early)
    _note_ending(last, found)
    return found


def _note_arithmetic(step: Tree, found: Features) -> None:
    a, b = map(_size, step.sides)
    op, result = step.op, _size(step)
    if (op in "*/" and b == 1) or (op == "*" and a == 1) or (op in "+-" and 0 in (a, b)):
        return  # Nothing to work out.
    if op in "-/" and a == b:
        found["cancels a pair"] += 1
        return
    found["makes a factor of 24"] += result in _FACTORS
    found["adds or takes 1"] += op in "+-" and 1 in (a, b)
    from_cards = not any(side.sides for side in step.sides)
    if op == "+":
        found["size of a sum"] += log(1 + result)
        found["carries a ten"] += a % 10 + b % 10 > 10
    elif op == "-":
        found["size of a difference"] += log(1 + result)
        found["difference of two cards"] += from_cards
    elif op == "*":
        found["size of a product"] += log(1 + result)
        found["squares"] += a == b
    else:
        found["divides a result midway"] += not from_cards


def _note_ending(last: Tree, found: Features) -> None:
    found["ends by adding"] = last.op == "+"
    card, rest = sorted(last.sides, key=lambda side: len(side.sides))
    if last.op in "+-" and not card.sides:  # Three cards come near, and the fourth is a bridge.
        found["length of the bridge"] = log(max(_size(card), 1))
        # 2*8+8 is only 3*8 in other words.
        found["one more of the same"] = rest.op == "*" and any(
            side.value == card.value for side in rest.sides
        )


def _size(tree: Tree) -> float:
    return abs(tree.value[0]) / tree.value[1]

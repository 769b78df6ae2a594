"""The solutions that a person would call different.

Two solutions are the same when they have the same *idea*: what is left of a tree once order,
brackets and signs are forgotten, and the cards that do nothing are taken away.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ._arithmetic import arithmetic_of
from ._cards import Cards, Held, cards_of
from ._numbers import ONE, ZERO, Ratio
from ._replay import Merges, check
from ._rules import CLASSIC, MOST_CARDS, Rules
from ._trees import Solution, Tree, solution_of, steps, tree_of, trees, written


class Idea(NamedTuple):
    """A number without its sign, and the parts that it is made of.

    In a sum, a part is added (1) or taken away (-1); in a product it multiplies or divides.
    """

    size: Ratio
    op: str = ""
    parts: tuple[tuple[int, "Idea"], ...] = ()


def solutions(
    hand: Sequence[Held], rules: Rules = CLASSIC, *, besides: Merges | None = None
) -> list[Solution]:
    """The distinct solutions, plainest first. `besides` is a right answer whose idea is left out.

    >>> len(solutions((7, 3, 2, 2)))
    2
    """
    cards = cards_of(hand)
    is_plain = arithmetic_of(rules).reversible
    listed = _long_list if len(cards) == MOST_CARDS else _plain_list if is_plain else _short_list
    found = listed(cards, rules)
    known = None
    if besides is not None:
        merges = tuple(besides)
        check(hand, merges, rules)
        known = _idea_of(tree_of(hand, merges, rules), rules._unordered)
    return [solution_of(tree, hand) for idea, tree in found if idea != known]


def _distinct(cards: Cards, rules: Rules) -> list[tuple[Idea, Tree]]:
    """Each idea, with its plainest tree."""
    best: dict[Idea, tuple[tuple[int, ...], Tree]] = {}
    for tree in trees(cards, (rules.target, 1), arithmetic_of(rules)):
        idea, entry = _idea_of(tree, rules._unordered), (_awkwardness(tree), tree)
        best[idea] = min(entry, best.get(idea, entry))
    return [(idea, tree) for idea, (_, tree) in sorted(best.items(), key=lambda item: item[1])]


# Every classic hand fits in the first. Five cards can have two thousand solutions: megabytes.
_plain_list = lru_cache(maxsize=1400)(_distinct)
_short_list = lru_cache(maxsize=256)(_distinct)
_long_list = lru_cache(maxsize=8)(_distinct)


def _awkwardness(tree: Tree) -> tuple[int, ...]:
    """Fractions put a reader off most, then negatives, rarer operations, brackets and size."""
    made = list(steps(tree))
    return (
        sum(step.value[1] != 1 for step in made),
        sum(step.value[0] < 0 for step in made),
        sum(step.op not in "+-*" for step in made),
        written(tree)[0].count("("),
        sum(abs(step.value[0]) for step in made),
    )


def _idea_of(tree: Tree, unordered: set[str]) -> Idea:
    size = (abs(tree.value[0]), tree.value[1])
    if not tree.sides or size == ZERO:
        return Idea(size)
    left, right = (_idea_of(side, unordered) for side in tree.sides)
    if tree.op in "*/":
        parts = _flat("*", 1, left) + _flat("*", 1 if tree.op == "*" else -1, right)
        return _without_idlers(size, "*", parts, ONE)
    if tree.op in "+-":
        a, b = (_sign(side) * _sign(tree) for side in tree.sides)
        parts = _flat("+", a, left) + _flat("+", b if tree.op == "+" else -b, right)
        return _without_idlers(size, "+", parts, ZERO)
    if tree.op in "^%" and size == left.size:
        return left
    if tree.op == "^" and size == ONE:
        return Idea(ONE)
    if tree.op in unordered:
        left, right = sorted((left, right))
    return Idea(size, tree.op, ((1, left), (1, right)))


def _sign(tree: Tree) -> int:
    return -1 if tree.value[0] < 0 else 1


def _flat(op: str, way: int, idea: Idea) -> list[tuple[int, Idea]]:
    """A sum within a sum is just more terms, and a product within a product more factors."""
    if idea.op == op:
        return [(way * inner, part) for inner, part in idea.parts]
    return [(way, idea)]


def _without_idlers(size: Ratio, op: str, parts: list[tuple[int, Idea]], idle: Ratio) -> Idea:
    """Drop the parts that change nothing, alone (`* 1`) or as a pair (`+ 5 - 5`)."""
    if all(part.size == idle for _, part in parts):
        return max(part for _, part in parts)
    kept: list[tuple[int, Idea]] = []
    for way, part in parts:
        if (-way, part) in kept:
            kept.remove((-way, part))
        elif part.size != idle:
            kept.append((way, part))
    if not kept:
        return Idea(size)
    if len(kept) == 1 and kept[0][0] == 1:
        return kept[0][1]
    return Idea(size, op, tuple(sorted(kept)))

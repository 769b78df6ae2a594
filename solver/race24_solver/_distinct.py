"""The solutions that a person would call different.

Two solutions are the same when they have the same *idea*: what is left of a tree once order,
brackets and signs are forgotten, and the cards that do nothing are taken away.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ._arithmetic import arithmetic_of
from ._cards import Cards, cards_of
from ._numbers import ONE, ZERO, Ratio
from ._replay import Merges, check
from ._rules import CLASSIC, Rules
from ._trees import Solution, Tree, solution_of, steps, tree_of, trees


def solutions(
    hand: Sequence[int], rules: Rules = CLASSIC, *, besides: Merges | None = None
) -> list[Solution]:
    """The distinct solutions, plainest first. `besides` is a right answer whose idea is left out.

    >>> len(solutions((7, 3, 2, 2)))
    2
    """
    found = _distinct(cards_of(hand), rules)
    known = None
    if besides is not None:
        merges = tuple(besides)
        check(hand, merges, rules)
        known = idea_of(tree_of(hand, merges, rules))
    return [solution_of(tree, hand) for idea, tree in found if idea != known]


@lru_cache(maxsize=256)
def _distinct(cards: Cards, rules: Rules) -> list[tuple[Hashable, Tree]]:
    found: dict[Hashable, Tree] = {}
    for tree in sorted(trees(cards, (rules.target, 1), arithmetic_of(rules)), key=_awkwardness):
        found.setdefault(idea_of(tree), tree)
    return list(found.items())


def _awkwardness(tree: Tree) -> tuple[int, ...]:
    made = list(steps(tree))
    return (
        sum(step.value[1] != 1 for step in made),
        sum(step.value[0] < 0 for step in made),
        sum(step.op not in "+-*" for step in made),
        sum(abs(step.value[0]) for step in made),
    )


class Idea(NamedTuple):
    size: Ratio
    op: str = ""
    parts: tuple[tuple[int, "Idea"], ...] = ()


def idea_of(tree: Tree) -> Idea:
    size = (abs(tree.value[0]), tree.value[1])
    if not tree.sides:
        return Idea(size)
    if tree.op not in "+-*/":
        return Idea(size, tree.op, tuple((1, idea_of(side)) for side in tree.sides))
    op = "+" if tree.op in "+-" else "*"
    parts = []
    for way, side in zip((1, -1 if tree.op in "-/" else 1), tree.sides, strict=True):
        if op == "+" and (side.value[0] < 0) != (tree.value[0] < 0):
            way = -way
        parts += _spread(way, idea_of(side), op)
    parts = [part for part in parts if part[1].size != (ZERO if op == "+" else ONE)]
    for way, part in list(parts):
        if (way, part) in parts and (-way, part) in parts:
            parts.remove((way, part))
            parts.remove((-way, part))
    if len(parts) == 1 and parts[0][0] == 1:
        return parts[0][1]
    return Idea(size, op, tuple(sorted(parts)))


def _spread(way: int, idea: Idea, op: str) -> Iterator[tuple[int, Idea]]:
    if idea.op == op:
        return ((way * inner, part) for inner, part in idea.parts)
    return iter([(way, idea)])

"""Expressions as trees, and the way from a tree back to the merges that a player would make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ._arithmetic import Arithmetic
from ._cards import Cards, Held, Merge, ratio_of, shown
from ._notation import CARD, Written, write
from ._numbers import Ratio, show
from ._replay import Merges
from ._rules import Rules
from ._search import endings


class Tree(NamedTuple):
    """A card, or an operation on two trees."""

    value: Ratio
    op: str = ""
    sides: tuple["Tree", ...] = ()


@dataclass(frozen=True, slots=True)
class Solution:
    """One way to make the target: as ASCII infix, and as merges on the cards as they were given."""

    text: str
    merges: tuple[Merge, ...]

    def __str__(self) -> str:
        return self.text


def trees(cards: Cards, goal: Ratio, arithmetic: Arithmetic) -> Iterator[Tree]:
    """The trees by which the cards make the goal, one at a time."""
    if len(cards) == 1:
        if cards[0] == goal:
            yield Tree(goal)
        return
    for ending in endings(cards, goal, arithmetic):
        for left in trees(ending.left_cards, ending.left, arithmetic):
            for right in trees(ending.right_cards, ending.right, arithmetic):
                yield Tree(goal, ending.op, (left, right))


def steps(tree: Tree) -> Iterator[Tree]:
    """The merges in a tree, in the order of play."""
    if tree.sides:
        for side in tree.sides:
            yield from steps(side)
        yield tree


def written(tree: Tree) -> Written:
    if not tree.sides:
        return show(tree.value), CARD
    left, right = tree.sides
    return write(written(left), tree.op, written(right))


def solution_of(tree: Tree, position: Sequence[Held], *, grouped: bool = False) -> Solution:
    """Lay a tree over the cards as they lie."""
    unused = [None if card is None else ratio_of(card) for card in position]
    texts = [(shown(card), CARD) for card in position]
    merges = []

    def play(tree: Tree) -> int:
        if not tree.sides:
            place = unused.index(tree.value)
            unused[place] = None
            return place
        first, second = map(play, tree.sides)
        merges.append(Merge(first, tree.op, second))
        texts[second] = write(texts[first], tree.op, texts[second], grouped=grouped)
        return second

    last = play(tree)
    return Solution(texts[last][0], tuple(merges))


def tree_of(hand: Sequence[Held], merges: Merges, rules: Rules) -> Tree:
    """The tree of an answer that has passed `check`."""
    table = [Tree(ratio_of(card)) for card in hand]
    second = 0
    for first, op, second in merges:
        left, right = table[first], table[second]
        value = rules._operations[op](left.value, right.value)
        assert not isinstance(value, str)
        table[second] = Tree(value, op, (left, right))
    return table[second]

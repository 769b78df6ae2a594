"""The search.

Every expression ends with one merge, of a value made from some of the cards with a value made from
the rest. So there are two things to know: what a few cards can make (`values`), and which last
merges give a goal (`endings`). The first is a table, computed once and shared by every hand that
holds those cards. The second works backwards: with a 3 in hand and 24 to make, do not try all that
the other cards offer, but ask whether they make 8, 21, 27, 72 or an eighth.

>>> from ._arithmetic import arithmetic_of
>>> from ._rules import CLASSIC
>>> sorted(values(((2, 1), (4, 1)), arithmetic_of(CLASSIC)))
[(-2, 1), (1, 2), (2, 1), (6, 1), (8, 1)]
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ._arithmetic import Arithmetic
from ._cards import Cards
from ._clock import check_time
from ._numbers import ZERO, Outcome, Ratio

Table = dict[Ratio, int]
"""Each value that some cards make, and by how many different trees."""

_TABLED = 3  # Four cards make a thousand values: it is quicker to ask for the few that matter.


class Ending(NamedTuple):
    """A last merge, `left op right`, with the cards that make each side."""

    left_cards: Cards
    left: Ratio
    op: str
    right_cards: Cards
    right: Ratio
    trees: int
    """How many different trees end this way."""


@lru_cache(maxsize=1024)
def splits(cards: Cards) -> list[tuple[Cards, Cards]]:
    """The different ways to part the cards in two, the smaller part first."""
    found: dict[tuple[Cards, Cards], None] = {}
    for size in range(1, len(cards) // 2 + 1):
        # Combinations come in order, so their complements come in reverse order.
        rests = reversed(list(combinations(cards, len(cards) - size)))
        for few, rest in zip(combinations(cards, size), rests, strict=True):
            if (rest, few) not in found:
                found[few, rest] = None
    return list(found)


def values(cards: Cards, arithmetic: Arithmetic) -> Table:
    """All that can be made by using each of the cards once."""
    return (_small_table if len(cards) <= _TABLED else _large_table)(cards, arithmetic)


def _tabulate(cards: Cards, arithmetic: Arithmetic) -> Table:
    if len(cards) == 1:
        return {cards[0]: 1}
    table: Table = {}
    allows = arithmetic.allows
    for few, rest in splits(cards):
        check_time()
        twins = few == rest
        partners = values(rest, arithmetic).items()
        for a, m in values(few, arithmetic).items():
            for _, apply, commutative, known_first, _ in arithmetic.moves:
                if twins and known_first:
                    continue
                for b, n in partners:
                    value = apply(a, b) if known_first else apply(b, a)
                    if isinstance(value, str) or not allows(value):
                        continue
                    if not (twins and commutative) or a < b:
                        table[value] = table.get(value, 0) + m * n
                    elif a == b:
                        table[value] = table.get(value, 0) + _unordered_pairs(n)
    return table


_small_table = lru_cache(maxsize=2048)(_tabulate)
_large_table = lru_cache(maxsize=16)(_tabulate)


def _unordered_pairs(n: int) -> int:
    return n * (n + 1) // 2


def endings(cards: Cards, goal: Ratio, arithmetic: Arithmetic) -> Iterator[Ending]:
    """Every last merge by which the cards make the goal. `b+a` is the same one as `a+b`."""
    if not arithmetic.allows(goal):
        return
    for few, rest in splits(cards):
        check_time()
        twins = few == rest
        trees_of = _tree_counter(rest, arithmetic)
        for a, m in values(few, arithmetic).items():
            for op, apply, commutative, known_first, undo in arithmetic.moves:
                if twins and known_first:
                    continue
                partners: Iterable[Outcome]
                if undo and (a != ZERO or op in "+-"):
                    partners = (undo(goal, a),)
                elif undo and goal != ZERO:
                    continue
                elif known_first:  # `^`, `%` and a zero imply no one partner, so try them all.
                    partners = [b for b in values(rest, arithmetic) if apply(a, b) == goal]
                else:
                    partners = [b for b in values(rest, arithmetic) if apply(b, a) == goal]
                for b in partners:
                    if isinstance(b, str) or not (n := trees_of(b)):
                        continue
                    if known_first:
                        yield Ending(few, a, op, rest, b, m * n)
                    elif not (twins and commutative) or a < b:
                        yield Ending(rest, b, op, few, a, m * n)
                    elif a == b:
                        yield Ending(rest, b, op, few, a, _unordered_pairs(n))


def _tree_counter(cards: Cards, arithmetic: Arithmetic) -> Callable[[Ratio], int | None]:
    """Look goals up where a table is cheap or needed anyway, and otherwise search for each."""
    if len(cards) <= _TABLED or not arithmetic.reversible:
        return values(cards, arithmetic).get
    return lambda goal: count_trees(cards, goal, arithmetic)


def count_trees(cards: Cards, goal: Ratio, arithmetic: Arithmetic) -> int:
    """How many different expression trees over the cards make the goal."""
    if len(cards) <= _TABLED:
        return values(cards, arithmetic).get(goal, 0)
    return sum(ending.trees for ending in endings(cards, goal, arithmetic))


def can_make(cards: Cards, goal: Ratio, arithmetic: Arithmetic) -> bool:
    if len(cards) <= _TABLED:
        return goal in values(cards, arithmetic)
    return any(endings(cards, goal, arithmetic))


def solvable(cards: Cards, target: Ratio, arithmetic: Arithmetic) -> bool:
    """`can_make`, with a short cut for four cards and a target that many hands will ask about.

    Some pair is merged first, and the other pair must finish the job. A deck has just 91 pairs.
    Once we know what each pair makes and what each pair needs, a hand takes six look-ups.
    """
    if len(cards) != 4 or not arithmetic.reversible or ZERO in cards:
        return can_make(cards, target, arithmetic)
    pairs = list(combinations(cards, 2))
    for first, last in zip(pairs, reversed(pairs), strict=True):
        if not _needs(last, target, arithmetic).isdisjoint(_small_table(first, arithmetic)):
            return True
    return False


@lru_cache(maxsize=512)
def _needs(cards: Cards, target: Ratio, arithmetic: Arithmetic) -> frozenset[Ratio]:
    """The values that make the target with the help of one or two cards, none of them zero."""
    check_time()
    steps = [(target, known) for known in values(cards, arithmetic)]
    if len(cards) == 2:
        for last, known in (cards, cards[::-1]):
            steps += [(goal, known) for goal in _needs((last,), target, arithmetic)]
    needs = {
        move.undo(goal, known)
        for goal, known in steps
        for move in arithmetic.moves
        if move.undo and (known != ZERO or move.op in "+-")
    }
    return frozenset(n for n in needs if not isinstance(n, str) and arithmetic.allows(n))

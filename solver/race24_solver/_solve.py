"""What a player asks from any position: can it still be done, what next, and how?"""

from collections.abc import Sequence
from functools import lru_cache

from ._arithmetic import arithmetic_of
from ._cards import Cards, Held, Merge, cards_of
from ._rules import CLASSIC, Rules
from ._search import solvable
from ._trees import Solution, Tree, solution_of, trees


def reachable(position: Sequence[Held], rules: Rules = CLASSIC) -> bool:
    """Whether the cards on the table can still make the target.

    >>> reachable((3, 3, 8, 8)), reachable((None, 9, 8, 8))
    (True, False)
    """
    return solvable(cards_of(position), (rules.target, 1), arithmetic_of(rules))


def solve(position: Sequence[Held], rules: Rules = CLASSIC) -> Solution | None:
    """One solution, clear of fractions and negative numbers if any is, or `None`.

    >>> solve((8, 3, 8, 3)).text
    '8/(3-8/3)'
    """
    tree = _gentlest(cards_of(position), rules)
    return None if tree is None else solution_of(tree, position)


def hint(position: Sequence[Held], rules: Rules = CLASSIC) -> Merge | None:
    """A merge that keeps the target in reach. There is none in a dead end, or with one card left.

    >>> hint((8, 3, 8, 3))
    Merge(first=2, op='/', second=3)
    """
    solution = solve(position, rules)
    return solution.merges[0] if solution and solution.merges else None


@lru_cache(maxsize=4096)
def _gentlest(cards: Cards, rules: Rules) -> Tree | None:
    """Search with the numbers that a child knows, and widen them only when that fails."""
    target = (rules.target, 1)

    def first(fractions: bool, negatives: bool) -> Tree | None:
        arithmetic = arithmetic_of(rules, fractions=fractions, negatives=negatives)
        return next(trees(cards, target, arithmetic), None)

    if tree := first(fractions=False, negatives=False):
        return tree
    fallback = first(fractions=True, negatives=True)
    if fallback is None:
        return None
    return (
        first(fractions=False, negatives=True) or first(fractions=True, negatives=False) or fallback
    )

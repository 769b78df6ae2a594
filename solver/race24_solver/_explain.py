"""How a person could have thought of a solution: a tactic, and the smaller goal that it sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple, get_args

from ._arithmetic import Arithmetic, arithmetic_of
from ._cards import Cards, Held, cards_of
from ._numbers import ONE, ZERO, Number, Ratio, to_number
from ._rating import route_effort
from ._replay import Merges, check
from ._rules import CLASSIC, Rules
from ._search import endings
from ._trees import Solution, Tree, solution_of, steps, tree_of, trees

Tactic = Literal["sum", "partner", "factors", "spare", "bridge", "halves", "overshoot", "fraction"]

_SCHOOL_OPS = "+-*/"
_IDLE = {"+": ZERO, "-": ZERO, "*": ONE, "/": ONE}
_SIMPLER = 2  # in the rating's effort
_TREES_OF_A_SIDE = 12  # Four cards of five can make a number in hundreds of ways.


class Goal(NamedTuple):
    """Some of the cards, and the value to make of them."""

    cards: tuple[Number, ...]
    value: Number


@dataclass(frozen=True, slots=True)
class Explanation:
    """A solution, with the thought that leads to it."""

    tactic: Tactic
    goal: Goal
    """What to work on first."""
    rest: Goal | None
    """What the other cards make. There is none if the goal takes them all."""
    last_step: tuple[Number, str, Number]
    solution: Solution


def explain(position: Sequence[Held], rules: Rules = CLASSIC) -> list[Explanation]:
    """The plainest solution by each tactic that works, plainest first.

    There are none where the cards cannot make the target with `+ - * /` alone.

    >>> first = explain((1, 5, 7, 8))[0]
    >>> first.tactic, first.goal, first.solution.text
    ('partner', Goal(cards=(1, 5, 7), value=3), '(7+1-5)*8')
    """
    return [_told(tactic, tree, position) for tactic, tree in _plainest(cards_of(position), rules)]


def explain_answer(
    hand: Sequence[Held], merges: Merges, rules: Rules = CLASSIC
) -> Explanation | None:
    """The thought behind a right answer, unless that has an operation beyond `+ - * /`."""
    merges = tuple(merges)
    check(hand, merges, rules)
    if any(op not in _SCHOOL_OPS for _, op, _ in merges):
        return None
    tree = tree_of(hand, merges, rules)
    return _told(_tactic_of(tree), tree, hand)


def tactic(hand: Sequence[Held], rules: Rules = CLASSIC) -> Tactic | None:
    """The tactic of the plainest explanation, if there is one.

    >>> tactic((4, 6, 7, 8)), tactic((3, 3, 8, 8)), tactic((1, 1, 1, 1))
    ('spare', 'fraction', None)
    """
    found = _plainest(cards_of(hand), rules)
    return found[0][0] if found else None


@lru_cache(maxsize=2048)
def _plainest(cards: Cards, rules: Rules) -> list[tuple[Tactic, Tree]]:
    best: dict[Tactic, tuple[tuple[int, float], Tree]] = {}
    with_an_idle_step = []
    for tree in _gentlest_trees(cards, rules):
        made = list(steps(tree))
        oddities = sum((step.value[1] != 1) + (step.value[0] < 0) for step in made)
        shape = _tactic_of(tree)
        effort = oddities, round(route_effort(tree) - _simplicity(shape, tree), 6)
        if shape not in best or effort < best[shape][0]:
            best[shape] = effort, tree
        if any(map(_idle_side, made)):
            with_an_idle_step.append(effort)
    if "spare" in best:  # 4 × (6 × 1) is the same thought as 4 × 6 × 1, however it is bracketed.
        best["spare"] = min(with_an_idle_step), best["spare"][1]
    simplest_first = ("sum", "spare", *get_args(Tactic))
    order = sorted(best, key=lambda shape: (best[shape][0], simplest_first.index(shape)))
    return [
        (shape, _tidied(best[shape][1], rules, keeps_last_step=shape != "sum")) for shape in order
    ]


def _simplicity(shape: Tactic, tree: Tree) -> float:
    """How much sooner a learner sees this shape than the rating says, which is of adults."""
    if shape == "sum":
        return _SIMPLER * (2 if all(step.op == "+" for step in steps(tree)) else 1)
    if shape == "spare":
        return _SIMPLER if all(side.sides for side in tree.sides) else 0
    # 5 × 3 + (10 − 1) is a bridge with a needless bracket.
    is_a_chain = shape == "halves" and any(side.op in "+-" for side in tree.sides)
    return -_SIMPLER if is_a_chain else 0


def _gentlest_trees(cards: Cards, rules: Rules) -> list[Tree]:
    """Search with the numbers that a child knows, and widen them only when that fails."""
    ops = "".join(op for op in rules.ops if op in _SCHOOL_OPS)
    if len(cards) < 2 or len(ops) < 2:
        return []
    school = rules if ops == rules.ops and not rules.extra else replace(rules, ops=ops, extra=())
    for fractions, negatives in ((False, False), (False, True), (True, False), (True, True)):
        arithmetic = arithmetic_of(school, fractions=fractions, negatives=negatives)
        if found := list(_some_trees(cards, (rules.target, 1), arithmetic)):
            return found
    return []


def _some_trees(cards: Cards, target: Ratio, arithmetic: Arithmetic) -> Iterator[Tree]:
    for ending in endings(cards, target, arithmetic):
        for left in islice(trees(ending.left_cards, ending.left, arithmetic), _TREES_OF_A_SIDE):
            for right in trees(ending.right_cards, ending.right, arithmetic):
                yield Tree(target, ending.op, (left, right))


def _idle_side(step: Tree) -> Tree | None:
    """The 0 or the 1 that changes nothing in this step, if it has one."""
    left, right = step.sides
    if right.value == _IDLE[step.op]:
        return right
    return left if left.value == _IDLE[step.op] and step.op in "+*" else None


def _tactic_of(tree: Tree) -> Tactic:
    made = list(steps(tree))
    has_lone_card = not all(side.sides for side in tree.sides)
    if _idle_side(tree):
        return "spare"
    if all(step.op in "+-" for step in made):
        return "sum"
    if tree.op in "*/" and any(side.value[1] != 1 for side in tree.sides):
        return "fraction"
    if tree.op == "/":
        return "overshoot"
    if tree.op == "*":
        return "partner" if has_lone_card else "factors"
    return "bridge" if has_lone_card else "halves"


def _leaves(tree: Tree) -> Iterator[Tree]:
    if not tree.sides:
        yield tree
    for side in tree.sides:
        yield from _leaves(side)


def _terms(tree: Tree, sign: int = 1) -> Iterator[tuple[int, Tree]]:
    """The parts of a sum, each with whether it is added (1) or taken away (-1)."""
    if tree.op not in ("+", "-"):
        yield sign, tree
        return
    yield from _terms(tree.sides[0], sign)
    yield from _terms(tree.sides[1], -sign if tree.op == "-" else sign)


def _tidied(tree: Tree, rules: Rules, *, keeps_last_step: bool = False) -> Tree:
    """Write a tree as people say it: a sum adds before it takes away, and `× 1` comes last."""
    if not tree.sides:
        return tree
    if tree.op in "+-" and not keeps_last_step and (chain := _as_a_chain(tree, rules)):
        return chain
    left, right = (_tidied(side, rules) for side in tree.sides)
    if tree.op in "+*" and left.value == _IDLE[tree.op]:
        left, right = right, left
    return Tree(tree.value, tree.op, (left, right))


def _as_a_chain(tree: Tree, rules: Rules) -> Tree | None:
    """A sum with its largest term first, unless that would bring in a fraction or a negative."""
    terms = sorted(_terms(tree), key=lambda term: (-term[0], -to_number(term[1].value)))
    is_plain = all(term.value[1] == 1 and term.value[0] >= 0 for _, term in terms)
    if not is_plain or "+" not in rules.ops:
        return None
    total = _tidied(terms[0][1], rules)
    for sign, term in terms[1:]:
        value = total.value[0] + sign * term.value[0], 1
        total = Tree(value, "+" if sign > 0 else "-", (total, _tidied(term, rules)))
    return total


def _told(shape: Tactic, tree: Tree, position: Sequence[Held]) -> Explanation:
    left, right = tree.sides
    first, other = left, right
    if _idle_side(tree) is left:
        first, other = other, first
    if not first.sides:
        first, other = other, first
    is_all_at_once = not first.sides or all(step.op == "+" for step in steps(tree))
    return Explanation(
        tactic=shape,
        goal=_goal(tree if is_all_at_once else first),
        rest=None if is_all_at_once else _goal(other),
        last_step=(to_number(left.value), tree.op, to_number(right.value)),
        solution=solution_of(tree, position, grouped=True),
    )


def _goal(tree: Tree) -> Goal:
    cards = sorted(to_number(card.value) for card in _leaves(tree))
    return Goal(tuple(cards), to_number(tree.value))

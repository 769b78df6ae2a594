"""Explanations, held to Python's own arithmetic and to the naive solver."""

import ast
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from random import Random

import pytest

from race24_solver import CLASSIC, Rules, explain, explain_answer, reachable, replay, tactic
from tests.solver import naive

SOLVABLE = [hand for hand in combinations_with_replacement(range(1, 14), 4) if reachable(hand)]
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def played(position, merges):
    """Each merge as (left, op, right, value, the cards that went into it)."""
    piles = [card if card is None else (Fraction(card), [card]) for card in position]
    steps = []
    for first, op, second in merges:
        (left, ours), (right, theirs) = piles[first], piles[second]
        value = naive.merge(left, op, right)
        piles[first], piles[second] = None, (value, ours + theirs)
        steps.append((left, op, right, value, sorted(ours + theirs)))
    return steps


def worth(node):
    if isinstance(node, ast.BinOp):
        return naive.merge(worth(node.left), SIGNS[type(node.op)], worth(node.right))
    return Fraction(ast.literal_eval(node))


def fits(name, steps, lone):
    """What each tactic's name promises."""
    left, op, right, _, _ = steps[-1]
    return {
        "sum": all(step[1] in "+-" for step in steps),
        "partner": op == "*" and lone,
        "factors": op == "*" and not lone,
        "spare": (0 if op in "+-" else 1) in (left, right),
        "bridge": op in "+-" and lone,
        "halves": op in "+-" and not lone,
        "overshoot": op == "/" and abs(left) >= steps[-1][3],
        "fraction": left.denominator * right.denominator > 1,
    }[name]


def check_explanations(position, rules=CLASSIC):
    cards = sorted(card for card in position if card is not None)
    found = explain(position, rules)
    assert len({one.tactic for one in found}) == len(found)
    for one in found:
        steps = played(position, one.solution.merges)
        assert steps[-1][3:] == (rules.target, cards)
        assert steps[-1][:3] == one.last_step
        assert all(step[1] in rules.ops for step in steps)
        assert not rules.whole or all(step[3].denominator == 1 for step in steps)
        assert worth(ast.parse(one.solution.text, mode="eval").body) == rules.target
        assert (one.goal.value, list(one.goal.cards)) in [step[3:] for step in steps]
        assert sorted(one.goal.cards + (one.rest.cards if one.rest else ())) == cards
        if one.rest:
            assert {one.goal.value, one.rest.value} == {steps[-1][0], steps[-1][2]}
            assert naive.solvable(one.rest.cards, one.rest.value, rules.ops)
        assert fits(one.tactic, steps, lone=not one.rest or len(one.rest.cards) == 1)
    return found


def test_every_classic_hand_is_explained_truly():
    plainest = Counter(check_explanations(hand)[0].tactic for hand in SOLVABLE)
    assert (plainest.total(), len(plainest), plainest["fraction"]) == (1362, 8, 16)


def test_no_explanation_passes_through_a_needless_fraction_or_negative_number():
    for hand in SOLVABLE:
        for one in explain(hand):
            values = [step[3] for step in played(hand, one.solution.merges)]
            if any(value.denominator > 1 for value in values):
                assert not naive.solvable(hand, whole=True)
            if min(values) < 0:
                assert not naive.solvable(hand, allowed=lambda value: value >= 0)


def after_one_merge(position):
    lying = [index for index, card in enumerate(position) if card is not None]
    for first, second in permutations(lying, 2):
        for op in "+-*/":
            if op != "/" or position[second]:
                yield replay(position, [(first, op, second)])


def test_help_is_true_at_every_position_that_can_still_be_solved():
    positions = SOLVABLE
    for _ in range(2):
        later = (one for position in positions for one in after_one_merge(position))
        distinct = {tuple(sorted(card for card in one if card is not None)): one for one in later}
        positions = [one for one in distinct.values() if reachable(one)]
        assert len(positions) > 100
        assert all(map(check_explanations, positions))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=36),
        Rules(target=10, cards=3, ops="+-"),
        Rules(target=100, whole=True, max_value=20),
        Rules(ops="*/"),
        Rules(ops="-*"),
        Rules(ops="+-*/^%"),
        Rules(cards=5, target=61),
    ],
    ids=str,
)
def test_under_house_rules_it_explains_what_the_four_operations_can_do(rules):
    random = Random(1)
    school = "".join(op for op in rules.ops if op in "+-*/")
    for _ in range(8 if rules.cards == 5 else 60):
        hand = random.choices(range(1, rules.max_value + 1), k=rules.cards)
        can = naive.solvable(hand, rules.target, school, rules.whole)
        assert bool(check_explanations(hand, rules)) == can


def test_nothing_is_claimed_of_a_hand_that_needs_a_power():
    rules = Rules(target=36, ops="+^")
    assert reachable((2, 5, 4), rules)
    assert (explain((2, 5, 4), rules), tactic((2, 5, 4), rules)) == ([], None)
    assert explain_answer((2, 5, 4), [(0, "^", 1), (1, "+", 2)], rules) is None

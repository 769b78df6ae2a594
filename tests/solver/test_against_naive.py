"""Replay, search, hints and notation must agree with a solver that shares no code with them."""

import ast
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import race24_solver as solver
from race24_solver import Rules, WrongAnswer
from tests.solver import naive

SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "%"}

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)
any_ops = st.just("+-*/") | st.sets(st.sampled_from("+-*/^%"), min_size=2).map(sorted).map("".join)
any_rules = st.builds(
    Rules, target=st.just(24) | st.integers(1, 12), ops=any_ops, whole=st.booleans()
)
cards = st.integers(1, 13)
hands = st.lists(cards, min_size=3, max_size=4)
odd_cards = cards | st.integers(-3, 3) | st.fractions(-6, 6, max_denominator=4)


def evaluate(text):
    """The value and the cards of some infix, read with Python's own precedence."""

    def walk(node):
        if isinstance(node, ast.Constant):
            return Fraction(node.value), [node.value]
        (a, left), (b, right) = walk(node.left), walk(node.right)
        return naive.merge(a, SYMBOLS[type(node.op)], b), sorted(left + right)

    return walk(ast.parse(text.replace("^", "**"), mode="eval").body)


def naive_solvable(position, rules):
    return naive.solvable(position, rules.target, rules.ops, rules.whole)


@seeded
@given(st.lists(odd_cards, min_size=1, max_size=4), any_rules)
def test_from_any_position_hints_lead_home_exactly_when_home_can_be_reached(position, rules):
    expected = naive_solvable(position, rules)
    assert solver.reachable(position, rules) == expected
    assert (solver.solve(position, rules) is not None) == expected
    while merge := solver.hint(position, rules):
        position = solver.replay(position, [merge], rules)
        assert naive_solvable(position, rules)
    assert ([card for card in position if card is not None] == [rules.target]) == expected


@settings(seeded, max_examples=12)
@given(
    st.lists(cards, min_size=5, max_size=5),
    st.integers(1, 300),
    st.sampled_from(["+*", "-*^", "+/%"]),
)
def test_five_cards(hand, target, ops):
    rules = Rules(cards=5, target=target, ops=ops)
    assert solver.reachable(hand, rules) == naive_solvable(hand, rules)
    assert solver.ways(hand, rules) == naive.ways(hand, target, ops)


@settings(seeded, max_examples=600)
@given(st.lists(cards, min_size=3, max_size=5), any_rules, st.data())
def test_any_merges_replay_and_are_written_as_naive_arithmetic_has_them(hand, rules, data):
    table, merges = [Fraction(card) for card in hand], []
    for _ in hand[1:]:
        places = [place for place, card in enumerate(table) if card is not None]
        first, second, *_ = data.draw(st.permutations(places))
        op = data.draw(st.sampled_from(rules.ops))
        merges.append((first, op, second))
        value = naive.merge(table[first], op, table[second], rules.whole)
        if value is None:
            with pytest.raises(WrongAnswer):
                solver.replay(hand, merges, rules)
            return
        table[first], table[second] = None, value
        assert solver.replay(hand, merges, rules) == tuple(table)
    assert evaluate(solver.infix(hand, merges, rules)) == (value, sorted(hand))


@settings(seeded, max_examples=100)
@given(hands, any_rules)
def test_ways_are_the_whole_number_trees(hand, rules):
    assert solver.ways(hand, rules) == naive.ways(hand, rules.target, rules.ops)


@seeded
@given(hands, any_rules)
def test_every_listed_solution_is_right_and_leaves_itself_out(hand, rules):
    found = solver.solutions(hand, rules)
    assert bool(found) == bool(solver.count(hand, rules)) == solver.reachable(hand, rules)
    for solution in found:
        solver.check(hand, solution.merges, rules)
        assert solver.infix(hand, solution.merges, rules) == solution.text
        assert evaluate(solution.text) == (rules.target, sorted(hand))
        others = solver.solutions(hand, rules, besides=solution.merges)
        assert others == [other for other in found if other != solution]


def test_hints_meet_no_negative_and_a_fraction_only_in_the_sixteen_hands():
    with_fraction = 0
    for hand in filter(solver.reachable, combinations_with_replacement(range(1, 14), 4)):
        position, met = hand, set()
        while merge := solver.hint(position):
            position = solver.replay(position, [merge])
            met.add(position[merge.second])
        assert min(met) >= 0
        with_fraction += any(isinstance(card, Fraction) for card in met)
    assert with_fraction == 16

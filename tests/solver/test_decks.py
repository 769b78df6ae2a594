"""The decks, held to the naive solver."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

import race24_solver as solver
from race24_solver import DECKS, Rules, WrongAnswer
from tests.solver import naive
from tests.solver.test_explain import check_explanations

NEW = [name for name in DECKS if name != "classic"]


def can_be_solved(hand, rules, target=None):
    allowed = (lambda value: value >= 0) if rules.no_negatives else None
    return naive.solvable(
        hand, rules.target if target is None else target, rules.ops, allowed=allowed
    )


@pytest.mark.parametrize("deck", NEW)
def test_a_brute_force_agrees_on_what_can_be_solved(deck):
    hands = list(solver.every_hand(DECKS[deck]))
    for hand in Random(1).sample(hands, min(len(hands), 250)):
        assert solver.reachable(hand, DECKS[deck]) == can_be_solved(hand, DECKS[deck]), hand


@pytest.mark.parametrize("deck", NEW)
def test_dealt_hands_can_be_solved_and_explained_and_need_their_topic(deck):
    rules = DECKS[deck]
    for hand in solver.deal(rules, "any", 70, rng=Random(2)):
        values = [Fraction(card) for card in hand]
        solver.check(hand, solver.solve(hand, rules).merges, rules)
        assert can_be_solved(hand, rules)
        assert check_explanations(values, rules)
        special = [value for value in values if value < 0 or value.denominator > 1]
        assert bool(special) == (deck in ("integers", "fractions", "decimals"))
        assert all([abs(other) for other in values].count(abs(one)) == 1 for one in special)
        assert (max(values) >= 10) if deck == "double_digits" else (max(values) <= 12)
        plain = [value for value in values if value not in special]
        for pair in combinations(plain, 2) if special else ():
            rest = list((Counter(values) - Counter(pair)).elements())
            is_spare = can_be_solved(rest, rules, 0) or can_be_solved(rest, rules, 1)
            assert not (is_spare and can_be_solved(pair, rules)), hand


@pytest.mark.parametrize("deck", NEW)
def test_a_deck_has_three_grades_whose_ratings_rise(deck):
    rules = DECKS[deck]
    dealt = [solver.deal(rules, grade, 10, rng=Random(3)) for grade in ("easy", "medium", "hard")]
    assert all(len(set(map(solver.ascending, hands))) == 10 for hands in dealt)
    means = [sum(solver.rating(hand, rules) for hand in hands) for hands in dealt]
    assert means == sorted(means)


def test_only_hard_starter_hands_need_times_tables():
    rules = DECKS["starter"]
    for hand in solver.deal(rules, "any", 71):
        assert naive.solvable(hand, 10, "+-") == (solver.grade(hand, rules) != "hard")


def test_no_negatives_refuses_a_step_and_never_offers_one():
    rules = Rules(no_negatives=True)
    with pytest.raises(WrongAnswer) as wrong:
        solver.check((3, 5, 13, 13), [(0, "-", 1), (2, "+", 3), (1, "+", 3)], rules)
    assert wrong.value.code == "negative"
    for hand in solver.deal(rules, "any", 50, rng=Random(4)):
        for way in solver.solutions(hand, rules):
            solver.check(hand, way.merges, rules)


def test_a_solution_spells_its_cards_as_they_were_given():
    texts = [solver.solve((card, 4), Rules(target=2)).text for card in ("1/2", "0.5", -2)]
    assert texts == ["4*(1/2)", "4*0.5", "4+(-2)"]

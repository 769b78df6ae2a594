import pickle
from fractions import Fraction

import pytest

from race24_solver import Rules, WrongAnswer, check, infix, reachable, replay

ALL = Rules(ops="+-*/^%")


def refusal(function, *args):
    with pytest.raises(WrongAnswer) as caught:
        function(*args)
    return caught.value


def test_an_answer_that_floats_miss_is_right():
    hand, merges = (4, 7, 6, 1), [[1, "/", 2], [2, "-", 3], [0, "/", 3]]
    assert 4 / (7 / 6 - 1) != 24
    check(hand, merges)
    assert infix(hand, merges) == "4/(7/6-1)"


def test_four_times_six_is_wrong_when_two_cards_lie_unused():
    error = refusal(check, (4, 3, 4, 6), [(0, "*", 3)])
    assert error.code == "card_left_over"
    assert "3, 4, 24" in str(error)


@pytest.mark.parametrize(
    ("merges", "code", "words"),
    [
        ([(0, "+", 1), (0, "+", 2)], "card_reused", "position 0"),
        ([(0, "+", 1), (2, "+", 0)], "card_reused", "position 0"),
        ([(1, "*", 1)], "same_card", "the 6"),
        ([(0, "+", 4)], "no_such_card", "position 4"),
        ([(-1, "+", 0)], "no_such_card", "position -1"),
        ([(True, "+", 0)], "no_such_card", "position True"),
        ([(0, "+")], "no_such_card", "a merge is"),
        ([], "card_left_over", "4 are left"),
        ([(1, "-", 2), (0, "/", 2)], "division_by_zero", "4 / 0"),
        ([(0, "^", 1)], "op_not_allowed", "'^'"),
        ([(0, "", 1)], "op_not_allowed", "''"),
        ([(0, ["+"], 1)], "op_not_allowed", "['+']"),
        ([(0, "+", 1), (1, "+", 2), (2, "+", 3)], "wrong_total", "makes 23, not 24"),
    ],
)
def test_a_wrong_answer_is_told_why(merges, code, words):
    error = refusal(check, (4, 6, 6, 7), merges)
    assert error.code == code
    assert words in str(error)
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.code, str(copy)) == (WrongAnswer, code, str(error))


def test_whole_steps_refuse_eight_thirds():
    error = refusal(replay, (8, 3, 3, 8), [(0, "/", 1)], Rules(whole=True))
    assert (error.code, str(error)) == ("not_whole", "8 / 3 is not a whole number")


@pytest.mark.parametrize(
    ("a", "op", "b", "outcome"),
    [
        (5, "%", 0, "division_by_zero"),
        (0, "^", -1, "division_by_zero"),
        (0, "^", 0, "undefined"),
        (0, "^", Fraction(1, 2), 0),
        (5, "^", 0, 1),
        (2, "^", -2, Fraction(1, 4)),
        (Fraction(4, 9), "^", Fraction(-3, 2), Fraction(27, 8)),
        (2, "^", Fraction(1, 2), "not_exact"),
        (2, "^", Fraction(1, 10**9), "not_exact"),
        (-8, "^", Fraction(1, 3), "not_exact"),
        (-2, "^", -3, Fraction(-1, 8)),
        (1, "^", Fraction(10**9, 7), 1),
        (-1, "^", 10**9 - 1, -1),
        (0, "^", 10**9, 0),
        (2, "^", 29, 2**29),
        (2, "^", 30, "too_big"),
        (10, "^", 9, 10**9),
        (Fraction(1, 2), "^", 10**9, "too_big"),
        (10**9, "+", 1, "too_big"),
        (-(10**9), "-", 1, "too_big"),
        (Fraction(1, 10**9), "/", 2, "too_big"),
        (0, "%", 5, 0),
        (-7, "%", 5, "undefined"),
        (7, "%", -5, "undefined"),
        (Fraction(7, 2), "%", 2, "undefined"),
        (7, "%", Fraction(1, 2), "undefined"),
    ],
)
def test_edges_of_arithmetic(a, op, b, outcome):
    if isinstance(outcome, str):
        assert refusal(replay, (a, b), [(0, op, 1)], ALL).code == outcome
    else:
        assert replay((a, b), [(0, op, 1)], ALL) == (None, outcome)


def test_a_tower_of_thirteens_is_refused_at_its_first_step():
    error = refusal(check, (13,) * 4, [(2, "^", 3), (1, "^", 3), (0, "^", 3)], ALL)
    assert error.code == "too_big"
    assert str(error).startswith("13 ^ 13 is too big")


def test_search_stops_at_the_same_size_as_replay():
    rules = Rules(target=100, ops="^%")
    assert reachable((2, 29, (2**29 - 100) // 2), rules)
    assert not reachable((2, 30, (2**30 - 100) // 2), rules)


@pytest.mark.parametrize(
    ("inner", "outer", "on_the_left", "on_the_right"),
    [
        ("+", "+", "2+3+2", "2+2+3"),
        ("-", "+", "2-3+2", "2+2-3"),
        ("+", "-", "2+3-2", "2-(2+3)"),
        ("+", "*", "(2+3)*2", "2*(2+3)"),
        ("*", "-", "2*3-2", "2-2*3"),
        ("/", "*", "2/3*2", "2*2/3"),
        ("*", "/", "2*3/2", "2/(2*3)"),
        ("%", "*", "2%3*2", "2*(2%3)"),
        ("^", "^", "(2^3)^2", "2^2^3"),
        ("^", "/", "2^3/2", "2/2^3"),
    ],
)
def test_only_the_brackets_needed(inner, outer, on_the_left, on_the_right):
    assert infix((2, 3, 2), [(0, inner, 1), (1, outer, 2)], ALL) == on_the_left
    assert infix((2, 3, 2), [(0, inner, 1), (2, outer, 1)], ALL) == on_the_right


def test_a_remainder_deep_in_a_product_keeps_its_brackets():
    merges = [(1, "%", 2), (2, "*", 3), (0, "*", 3)]
    assert infix((2, 7, 4, 3), merges, ALL) == "2*(7%4*3)"

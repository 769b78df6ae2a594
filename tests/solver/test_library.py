"""What a programmer who imports the solver meets: rules, input, limits and the manual."""

import doctest
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import race24_solver as solver
from race24_solver import BadInput, Operation, OutOfTime, Rules, WrongAnswer

ROOT = Path(__file__).parents[2]


def mean(a, b):
    return (a + b) / 2


def test_the_manuals_examples_are_true():
    text = (ROOT / "docs/solver.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "solver.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed
    assert [name for name in solver.__all__ if not re.search(rf"`{name}\b", text)] == []


@pytest.mark.parametrize(
    "text",
    ["A 5 J k", "1,5,11,13", " a, 5 ,j\tK\n", "１　５　１１　１３", "Ａ、5，Ｊ;Ｋ", "١ ٥ ١١ ١٣"],
)
def test_cards_are_read_as_people_type_them(text):
    assert solver.parse_cards(text) == (1, 5, 11, 13)


@pytest.mark.parametrize("card", ["1.5.", "0", "-0", "x", "1_0", "1/0", "0/2", "3388", "2²", "⑩"])
def test_a_bad_card_is_named(card):
    with pytest.raises(BadInput) as caught:
        solver.parse_cards(f"3 {card} 8")
    assert caught.value.code == "bad_cards"
    assert repr(card) in str(caught.value)


@pytest.mark.parametrize(
    "hand", [(), (1,) * 6, (1.5, 2, 3), ("1", 2, 3), (True, 2, 3), (10**10, 1)]
)
@pytest.mark.parametrize("name", ["reachable", "hint", "solutions", "count", "grade", "rating"])
def test_what_is_no_hand_is_refused(name, hand):
    with pytest.raises(BadInput):
        getattr(solver, name)(hand)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("target", value) for value in (0, 1000, 24.0, "24", True)],
        *[("cards", 2), ("cards", 6), ("max_value", 5), ("max_value", 21), ("whole", 1)],
        *[("ops", value) for value in ("", "+", "++", "+&", ["+", "-"])],
    ],
)
def test_a_bad_rule_is_named(name, value):
    with pytest.raises(BadInput, match=name):
        Rules(**{name: value})


def test_rules_and_errors_can_go_to_another_process():
    rules = Rules(cards=5, ops="^+", extra=(Operation("~", mean),))
    assert pickle.loads(pickle.dumps(rules)) in {rules}
    for error in (BadInput("bad_cards", "why"), OutOfTime("why")):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), copy.code, str(copy)) == (type(error), error.code, "why")


def test_an_operation_of_your_own_works_everywhere():
    rules = Rules(target=9, cards=3, ops="*", extra=(Operation("~", mean, commutative=True),))
    (solution,) = solver.solutions((1, 2, 6), rules)
    assert solution.text in ("(2~1)*6", "(1~2)*6")
    solver.check((1, 2, 6), solution.merges, rules)
    assert solver.count((1, 2, 6), rules) == 1
    assert solver.reachable(solver.deal(rules)[0], rules)


@pytest.mark.parametrize(
    ("function", "code"),
    [
        (lambda a, b: None, "undefined"),
        (lambda a, b: 0.5, "not_exact"),
        (lambda a, b: a / 0, "division_by_zero"),
        (lambda a, b: 10**10, "too_big"),
    ],
)
def test_an_operation_of_your_own_is_held_to_the_same_edges(function, code):
    with pytest.raises(WrongAnswer) as caught:
        solver.replay((1, 2), [(0, "~", 1)], Rules(extra=(Operation("~", function),)))
    assert caught.value.code == code


@pytest.mark.parametrize("symbol", ["+", "", "ab", "1", "("])
def test_a_symbol_that_would_confuse_is_refused(symbol):
    with pytest.raises(BadInput, match="symbol"):
        Operation(symbol, mean)


def test_other_solutions_leave_out_the_winners_however_it_was_spelled():
    hand = (5, 5, 12, 2)
    twelve_by_two_by_five_fifths = [(0, "/", 1), (1, "*", 2), (2, "*", 3)]
    (other,) = solver.solutions(hand, besides=twelve_by_two_by_five_fifths)
    assert "*" not in other.text


@pytest.mark.parametrize("name", ["reachable", "hint", "solutions", "count", "grade"])
def test_a_search_that_ran_out_of_time_can_be_asked_again(name):
    ask, hand = getattr(solver, name), (2, 3, 5, 7, 11)
    rules = Rules(cards=5, target=100 + len(name), max_value=6)
    with pytest.raises(OutOfTime), solver.time_limit(0), solver.time_limit(60):
        ask(hand, rules)
    assert ask(hand, rules)


def test_a_hopeless_deal_stops_at_its_limit():
    with pytest.raises(OutOfTime), solver.time_limit(0.02):
        solver.deal(Rules(cards=5, target=997, max_value=20, ops="*/^"))


def test_one_threads_limit_does_not_stop_another():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with solver.time_limit(0):
            assert pool.submit(solver.solve, (2, 3, 5, 7, 11), Rules(target=99)).result()


def test_the_fitting_script_learns_a_rating_back_from_times_made_of_it(tmp_path):
    hands = solver.deal(count=150, rng=Random(1))
    rows = [f"{' '.join(map(str, hand))},{4 + 1.4 ** solver.rating(hand)}" for hand in hands]
    times = tmp_path / "times.csv"
    times.write_text("\n".join(["hand,seconds", *rows]))
    command = [sys.executable, ROOT / "tools/fit_rating.py", times]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"cross-validated: (\S+)", output)[1]) > 0.9

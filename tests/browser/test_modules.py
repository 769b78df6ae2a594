"""The client's modules that need no page, run by Node."""

import itertools
import json
import re
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
from random import Random

import pytest

from race24_server.protocol.codes import ERRORS
from race24_server.tokens import ALPHABET
from race24_solver import Rules, WrongAnswer, reachable, replay
from tests.browser.info import default_info
from tests.browser.modules import CLIENT, SOURCE, phrases, run

LANGUAGES = sorted({path.stem for path in SOURCE.glob("lang/??.ts")})

EDGES = (
    "0 1 -1 2 -2 3 -3 4 8 -8 9 13 27 29 30 31 64 1000 31622 31623 536870912 999999999 1000000000 "
    "-1000000000 1/2 -1/2 1/3 2/3 -2/3 3/2 4/9 8/27 -8/27 1/29 1/30 1/31 9/4 1/1000000000"
)


def test_board_and_solver_agree_on_every_edge_of_the_arithmetic():
    values = [Fraction(text) for text in EDGES.split()]
    cases = list(itertools.product(values, "+-*/^%", values, [False, True]))

    def by_solver(a, op, b, whole):
        if whole and a.denominator * b.denominator > 1:
            return None  # Such cards never reach a table of whole steps.
        try:
            value = replay((a, b), [(0, op, 1)], Rules(ops="+-*/^%", whole=whole))[1]
        except WrongAnswer as wrong:
            return wrong.code
        return list(value.as_integer_ratio())

    by_board = run(
        "board/arithmetic.ts",
        """({ combine }, cases) => cases.map(([a, op, b, whole]) => {
            const card = ([n, d]) => ({ n: BigInt(n), d: BigInt(d) });
            const value = combine(card(a), op, card(b), { whole });
            return typeof value === "string" ? value : [Number(value.n), Number(value.d)];
        })""",
        [(a.as_integer_ratio(), op, b.as_integer_ratio(), whole) for a, op, b, whole in cases],
    )
    expected = [by_solver(*case) for case in cases]
    compared = zip(cases, by_board, expected, strict=True)
    assert [row for row in compared if row[2] not in (None, row[1])] == []
    flaws = {answer for answer in expected if isinstance(answer, str)}
    assert flaws == {"division_by_zero", "undefined", "not_exact", "too_big", "not_whole"}


def test_board_and_solver_agree_on_every_dead_end():
    random, cases = Random(24), []
    for ops, whole, count in itertools.product(["+-*/", "+-", "+-*/^%"], [False, True], [3, 4, 5]):
        rules = Rules(random.choice([10, 24, 36]), count, ops=ops, whole=whole)
        for _ in range(15 if count == 5 else 300):
            cards, merges = [random.randint(1, 13) for _ in range(count)], []
            for first in range(random.randint(1, count - 1)):
                merges.append((first, random.choice(ops), random.randrange(first + 1, count)))
            with suppress(WrongAnswer):
                cases.append((cards, merges, rules, replay(cards, merges, rules)))
    by_board = run(
        "board/dead-ends.ts",
        "({ isDeadEnd }, cases) => cases.map((one) => isDeadEnd(...one))",
        [(cards, merges, asdict(rules)) for cards, merges, rules, _ in cases],
    )
    assert by_board == [not reachable(position, rules) for _, _, rules, position in cases]
    assert 100 < sum(by_board) < len(cases) - 100


def placeholders(entry):
    return set(re.findall(r"\{(\w+)\}", entry if isinstance(entry, str) else entry["other"]))


def gaps(english, other):
    missing = english.keys() ^ other.keys()
    shared = english.keys() & other.keys()
    changed = {key for key in shared if placeholders(english[key]) != placeholders(other[key])}
    return missing | changed | {key for key in shared if not other[key]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_language_has_every_phrase_and_placeholder(language):
    translated = phrases(language)
    assert gaps(phrases("en"), translated) == set()
    for entry in translated.values():
        if isinstance(entry, dict):
            # "One hand" may spell its number out, and must keep every other placeholder.
            assert placeholders(entry["one"]) - {"n"} == placeholders(entry) - {"n"}


def test_a_lost_phrase_or_placeholder_would_be_noticed():
    english = phrases("en")
    damaged = {**english, "hand.make": "Haz 24"}
    del damaged["tool.undo"]
    assert gaps(english, damaged) == {"hand.make", "tool.undo"}


def test_every_error_code_of_the_protocol_has_a_phrase():
    assert {f"error.{code}" for code in ERRORS} - phrases("en").keys() == set()


def test_every_letter_of_the_servers_codes_is_read():
    codes = [letter * 6 for letter in ALPHABET]
    found = run("door/pasted.ts", "(m, texts) => texts.map(m.addressIn)", codes)
    assert found == [f"#{code}" for code in codes]


def test_the_clients_own_tests_have_what_a_server_says_of_itself():
    written = (CLIENT / "tests" / "info.json").read_text("utf-8")
    assert json.loads(written) == json.loads(default_info()), "Run `make format`."

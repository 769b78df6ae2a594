import argparse
import csv
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from race24_server.cli.hands import add_commands
from race24_solver import Rules, reachable

PROGRAM = [sys.executable, "-c", "from race24_server.cli import main; raise SystemExit(main())"]


@pytest.fixture
def race24(capsys):
    def run(*argv):
        parser = argparse.ArgumentParser()
        add_commands(parser.add_subparsers())
        args = parser.parse_args(argv)
        return args.run(args), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "cards", [["3", "3", "8", "8"], ["3,3,8,8"], ["3 3 8 8"], ["３ ３", "８，８"]]
)
def test_solve_takes_cards_as_they_are_typed(race24, cards):
    code, out, _ = race24("solve", *cards, "--json")
    assert code == 0
    assert json.loads(out) == {
        "cards": [3, 3, 8, 8],
        "target": 24,
        "count": 4,
        "solutions": ["8/(3-8/3)"],
    }


def test_solve_speaks_to_people(race24):
    assert race24("solve", "3 3 8 8") == (
        0,
        "8/(3-8/3) = 24\n1 distinct solution, 4 expressions\n",
        "",
    )
    assert race24("solve", "5 5 5 J") == (1, "5 5 5 11 cannot make 24\n", "")


def test_solve_follows_house_rules(race24):
    assert race24("solve", "3 3 8 8", "--whole")[0] == 1
    assert race24("solve", "2 5 4", "--target", "36")[0] == 1
    assert race24("solve", "2 5 4", "--target", "36", "--ops", "+^")[1].startswith("2^5+4 = 36")
    assert race24("solve", "A 2 3 4 5", "--ops", "+ ×")[0] == 0


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        ("solve", "too few"),
        ("solve 4 6", "too few"),
        ("solve 1 2 3 4 5 6", "too many"),
        ("solve 1/0 2 3 4", "'1/0'"),
        ("solve 0 2 3 4", "'0'"),
        ("solve 1 2 3 4 --ops +&", "'&'"),
        ("solve 1 2 3 4 --ops=--", "two or more"),
        ("solve 1 2 3 4 --target 0", "target"),
        ("deal --count 0", "count"),
        ("deal --difficulty fiendish", "'fiendish'"),
        ("deal --target 99 --ops +-", "no hand"),
        ("hands --target 99 --ops +-", "no hand"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(race24, argv, words):
    code, out, err = race24(*argv.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_deal_tells_how_many_solutions_and_spoils_none(race24):
    _, out, _ = race24("deal", "--count", "5", "--difficulty", "hard", "--seed", "0")
    assert len(out.splitlines()) == out.count("(hard, ") == out.count(" solution") == 5
    assert not set(out) & set("+-*/")
    assert race24("deal", "--count", "5", "--difficulty", "hard", "--seed", "0")[1] == out


def test_deal_follows_house_rules(race24):
    _, out, _ = race24("deal", "--cards", "5", "--max-value", "9", "--target", "36", "--json")
    (row,) = json.loads(out)
    assert len(row["cards"]) == 5
    assert max(row["cards"]) <= 9
    assert reachable(row["cards"], Rules(target=36))
    assert row["count"] >= row["distinct"] >= 1


def test_hands_lists_the_same_in_every_format(race24):
    rows = json.loads(race24("hands", "--json")[1])
    assert Counter(row["grade"] for row in rows) == {"easy": 463, "medium": 586, "hard": 313}
    assert all(row["cards"] == sorted(row["cards"]) for row in rows)
    table = csv.DictReader(race24("hands", "--csv")[1].splitlines())
    assert [(row["cards"], int(row["ways"]), float(row["rating"])) for row in table] == [
        (" ".join(map(str, row["cards"])), row["ways"], row["rating"]) for row in rows
    ]
    assert len(race24("hands")[1].splitlines()) == 1 + 1362


def test_a_legacy_console_gets_the_error_and_no_traceback():
    legacy = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = subprocess.run([*PROGRAM, "solve", "1 2 3 四"], env=legacy, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_a_reader_that_has_left_causes_no_noise():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "solve", "3 3 8 8"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")

"""The commands that need no server: `solve`, `explain`, `deal` and `hands`."""

import argparse
import errno
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import msgspec

import race24_solver as solver
from race24_solver import DECKS, BadInput, Hand, Rules

from ..game.settings import RULES
from ..lists.typed import typed_hand
from ..protocol.coaching import explanation_of

_Report = tuple[int, str]
"""A command's exit code, and what it prints."""

_NEGATIVE_CARD = re.compile(r"-[\d.¼-¾]")
_MOST_DEALT = 10_000
_TYPED_OPS = str.maketrans("×xX÷:−", "***//-", " ,")


def add_commands(subparsers: "argparse._SubParsersAction[Any]") -> None:
    """Add the commands. Each sets `run`, a function from the arguments to an exit code."""

    def add(name: str, command: Callable[[argparse.Namespace], _Report], summary: str) -> Any:
        parser = subparsers.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=partial(_run, name, command))
        return parser

    solve = add("solve", _solve, "list the distinct solutions of a hand")
    explain = add("explain", _explain, "say how a person could think of a hand's solutions")
    for parser in (solve, explain):
        parser.add_argument(
            "hand",
            nargs="*",
            metavar="CARD",
            help="3 to 5 cards, such as 8, K, 1/2, 0.5 or -3",
        )
        _add_rules(parser, dealing=False)
        parser._negative_number_matcher = _NEGATIVE_CARD  # Or else -1/2 is taken for a flag.
        parser.add_argument("--json", action="store_true", help="print JSON")

    deal = add("deal", _deal, "deal solvable hands, without their solutions")
    deal.add_argument(
        "--difficulty",
        default="any",
        metavar="D",
        help="easy, medium, hard, ramp, fractions or any (default)",
    )
    deal.add_argument("--count", type=int, default=1, metavar="N", help="how many hands (1)")
    deal.add_argument("--seed", type=int, metavar="N", help="the same seed deals the same hands")
    _add_rules(deal, dealing=True)
    deal.add_argument("--json", action="store_true", help="print JSON")

    hands = add("hands", _hands, "list every solvable hand, with its ways, grade and rating")
    _add_rules(hands, dealing=True)
    formats = hands.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print CSV")


def _add_rules(parser: argparse.ArgumentParser, *, dealing: bool) -> None:
    add = parser.add_argument_group("house rules").add_argument
    add("--deck", choices=DECKS, default="classic", help="sets the cards, and the usual rules")
    add("--target", type=int, metavar="N", help="1 to 999 (24)")
    add("--ops", help="two or more of +-*/^%% (+-*/)")
    add("--whole", action="store_true", default=None, help="every step must be a whole number")
    add("--no-negatives", action="store_true", default=None, help="no step may be below zero")
    if dealing:
        add("--cards", type=int, metavar="N", help="cards in a hand, 3 to 5 (4)")
        add("--max-value", type=int, metavar="N", help="the highest card, 6 to 20 (13)")


def _rules(args: argparse.Namespace) -> Rules:
    given = {name: value for name in RULES if (value := getattr(args, name, None)) is not None}
    if "ops" in given:  # argparse makes `--ops=--` an empty list.
        given["ops"] = "".join(args.ops).translate(_TYPED_OPS)
    return replace(DECKS[args.deck], **given)


def _hand(args: argparse.Namespace) -> Hand:
    hand = typed_hand(" ".join(args.hand))
    if not 3 <= len(hand) <= 5:
        problem = "too few" if len(hand) < 3 else "too many"
        raise BadInput("bad_cards", f"{problem} cards: a hand has 3 to 5, not {len(hand)}")
    return hand


def _explain(args: argparse.Namespace) -> _Report:
    hand = _hand(args)
    rules = _rules(args)
    found = [explanation_of(one) for one in solver.explain(hand, rules)]
    is_solvable = solver.reachable(hand, rules)
    if args.json:
        explanations = msgspec.to_builtins(found)
        text = json.dumps({"cards": hand, "target": rules.target, "explanations": explanations})
    elif found:
        text = "\n".join(
            f"{one.tactic}: make {one.goal.value} from {_spaced(one.goal.cards)}."
            f" {one.solution} = {rules.target}"
            for one in found
        )
    elif is_solvable:
        text = f"No tactic fits: {_spaced(hand)} needs an operation beyond + - * /"
    else:
        text = f"{_spaced(hand)} cannot make {rules.target}"
    return (0 if is_solvable else 1), text


def _solve(args: argparse.Namespace) -> _Report:
    hand = _hand(args)
    rules = _rules(args)
    found = [solution.text for solution in solver.solutions(hand, rules)]
    count = solver.count(hand, rules)
    if args.json:
        text = json.dumps(
            {"cards": hand, "target": rules.target, "count": count, "solutions": found}
        )
    elif found:
        summary = f"{_plural(len(found), 'distinct solution')}, {_plural(count, 'expression')}"
        text = "\n".join([*(f"{solution} = {rules.target}" for solution in found), summary])
    else:
        text = f"{_spaced(hand)} cannot make {rules.target}"
    return (0 if found else 1), text


def _deal(args: argparse.Namespace) -> _Report:
    if not 1 <= args.count <= _MOST_DEALT:
        raise BadInput("bad_settings", f"count must be from 1 to {_MOST_DEALT}, not {args.count}")
    rules = _rules(args)
    rows: list[dict[str, Any]] = [
        {
            "cards": hand,
            "target": rules.target,
            "grade": solver.grade(hand, rules),
            "count": solver.count(hand, rules),
            "distinct": len(solver.solutions(hand, rules)),
        }
        for hand in solver.deal(rules, args.difficulty, args.count, rng=Random(args.seed))
    ]
    if args.json:
        return 0, json.dumps(rows)
    return 0, "\n".join(
        f"Make {rules.target} from {_spaced(row['cards'])}"
        f" ({row['grade']}, {_plural(row['distinct'], 'solution')})"
        for row in rows
    )


def _hands(args: argparse.Namespace) -> _Report:
    rules = _rules(args)
    rows = [
        (hand, solver.ways(hand, rules), grade, round(solver.rating(hand, rules), 3))
        for hand in solver.every_hand(rules)
        if (grade := solver.grade(hand, rules))
    ]
    if not rows:
        raise BadInput("bad_settings", f"no hand makes {rules.target} under these rules")
    columns = ("cards", "ways", "grade", "rating")
    if args.json:
        return 0, json.dumps([dict(zip(columns, row, strict=True)) for row in rows])
    line = "{},{},{},{}" if args.csv else "{:<15}{:>5}  {:<7}{:>7}"
    body = (
        line.format(_as_a_cell(hand) if args.csv else _spaced(hand), ways, grade, f"{rating:.3f}")
        for hand, ways, grade, rating in rows
    )
    return 0, "\n".join([line.format(*columns), *body])


def _run(
    name: str, command: Callable[[argparse.Namespace], _Report], args: argparse.Namespace
) -> int:
    try:
        code, text = command(args)
    except BadInput as error:
        # Python escapes on stderr whatever a legacy console cannot show; stdout gets only ASCII.
        print(f"race24 {name}: {error}", file=sys.stderr)
        return 2
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes once more on its way out, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` may leave early. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            print(f"race24 {name}: cannot write the output: {error.strerror}", file=sys.stderr)
            return 2
    return code


def _spaced(hand: Iterable[object]) -> str:
    return " ".join(map(str, hand))


def _as_a_cell(hand: Hand) -> str:
    """In brackets, a spreadsheet takes no fraction for a date and no minus for a formula."""
    text = _spaced(hand)
    return text if text.replace(" ", "").isdecimal() else f"[{text}]"


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"

"""The referee: play a list of merges, and say precisely what is wrong with a wrong one."""

from collections.abc import Iterable, Sequence
from typing import Any

from ._cards import Held, Position, ratio_of, shown
from ._errors import BadInput, WrongAnswer
from ._notation import CARD, write
from ._numbers import LIMIT, Ratio, show, to_number
from ._rules import CLASSIC, Rules

Merges = Iterable[Sequence[Any]]
"""Each is a `Merge`, or a plain tuple or list of the same three things."""

_REFUSALS = {
    "division_by_zero": "divides by zero",
    "not_whole": "is not a whole number",
    "negative": "is below zero",
    "not_exact": "has no exact value",
    "undefined": "is not defined",
    "too_big": f"is too big: numerators and denominators stop at {LIMIT:,}",
}


def replay(hand: Sequence[Held], merges: Merges, rules: Rules = CLASSIC) -> Position:
    """The position after some merges. Raises `WrongAnswer` at the first that cannot be made.

    >>> replay((3, 3, 8, 8), [(2, "/", 1)])
    (3, Fraction(8, 3), None, 8)
    """
    return tuple(None if card is None else to_number(card) for card in _play(hand, merges, rules))


def check(hand: Sequence[Held], merges: Merges, rules: Rules = CLASSIC) -> None:
    """Raise `WrongAnswer` unless the merges use every card and make the target.

    >>> check((4, 6, 7, 8), [(3, "-", 2), (0, "*", 1), (2, "*", 1)])
    >>> check((4, 6, 7, 8), [(2, "-", 0), (0, "*", 3)])
    Traceback (most recent call last):
    race24_solver._errors.WrongAnswer: every card must be used, and 2 are left: 6, 24
    """
    total = _last_card(_play(hand, merges, rules))
    if total != (rules.target, 1):
        raise WrongAnswer("wrong_total", f"that makes {to_number(total)}, not {rules.target}")


def infix(
    hand: Sequence[Held], merges: Merges, rules: Rules = CLASSIC, *, grouped: bool = False
) -> str:
    """Write merges that use every card as one expression, whatever its total.

    With `grouped`, the merges can be read back from it: `8*3*(9/9)` is another thought than
    `8*3*9/9`.

    >>> infix((3, 3, 8, 8), [(2, "/", 1), (0, "-", 1), (3, "/", 1)])
    '8/(3-8/3)'
    """
    merges = tuple(merges)
    table = _play(hand, merges, rules)
    last = table.index(_last_card(table))
    written = [(shown(card), CARD) for card in hand]
    for first, op, second in merges:
        written[second] = write(written[first], op, written[second], grouped=grouped)
    return written[last][0]


def _play(hand: Sequence[Held], merges: Merges, rules: Rules) -> list[Ratio | None]:
    table = [None if card is None else ratio_of(card) for card in hand]
    operations = rules._operations
    for merge in merges:
        try:
            first, op, second = merge
        except (TypeError, ValueError):
            raise WrongAnswer(
                "no_such_card", "a merge is a position, an operation and a position"
            ) from None
        a, b = _card_at(table, first), _card_at(table, second)
        if first == second:
            raise WrongAnswer("same_card", f"the {to_number(a)} cannot be merged with itself")
        if not isinstance(op, str) or op not in operations:
            allowed = " ".join(operations)
            raise WrongAnswer("op_not_allowed", f"{op!r:.20} is not allowed: use one of {allowed}")
        result = operations[op](a, b)
        if not isinstance(result, str) and rules.whole and result[1] != 1:
            result = "not_whole"
        if not isinstance(result, str) and rules.no_negatives and result[0] < 0:
            result = "negative"
        if isinstance(result, str):
            raise WrongAnswer(result, f"{show(a)} {op} {show(b)} {_REFUSALS[result]}")
        table[first], table[second] = None, result
    return table


def _card_at(table: list[Ratio | None], place: object) -> Ratio:
    if type(place) is not int or not 0 <= place < len(table):
        raise WrongAnswer("no_such_card", f"there is no card at position {place!r:.20}")
    card = table[place]
    if card is None:
        raise WrongAnswer("card_reused", f"the card at position {place} has been used already")
    return card


def _last_card(table: list[Ratio | None]) -> Ratio:
    left = list(filter(None, table))
    if not left:
        raise BadInput("bad_cards", "there are no cards")
    if len(left) > 1:
        cards = ", ".join(str(to_number(card)) for card in left)
        raise WrongAnswer(
            "card_left_over", f"every card must be used, and {len(left)} are left: {cards}"
        )
    return left[0]

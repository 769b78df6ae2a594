"""A match as a table of attempts, with a column for each hand."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from race24_solver import infix

from ..game.attempts import NOT_PLAYED, Attempt, attempt_of
from ..game.state import Draw, Match, Ms, Round, SeatId, Turn, is_bot

cached_infix = lru_cache(1024)(infix)  # In a large room many find the same way.


class Column(NamedTuple):
    """One hand, with each seat's attempt at it."""

    draw: Draw
    attempts: dict[SeatId, Attempt]
    expressions: dict[SeatId, str]


class Counts(NamedTuple):
    played: int
    solved: int  # unaided
    helped: int
    median_ms: Ms | None  # of the unaided answers


def counts_of(attempts: Iterable[Attempt]) -> Counts:
    played = [one for one in attempts if one.outcome not in NOT_PLAYED]
    times = [one.ms or 0 for one in played if one.outcome == "solved"]
    helped = sum(one.outcome == "helped" for one in played)
    return Counts(len(played), len(times), helped, round(median(times)) if times else None)


def columns_of(match: Match, hands: Iterable[Round | Turn]) -> list[Column]:
    """Make a column for each round or, in a sprint, for each hand that any person was dealt."""
    columns: dict[tuple[int, int], Column] = {}
    times_dealt: Counter[tuple[SeatId, int]] = Counter()
    for hand in hands:
        if isinstance(hand, Round):
            seats = list(match.tallies)
            key = (hand.number, 0)
        elif is_bot(hand.seat):
            continue
        else:
            times_dealt[hand.seat, hand.index] += 1
            seats = [hand.seat]
            key = (times_dealt[hand.seat, hand.index], hand.index)
        column = columns.setdefault(key, Column(hand.draw, {}, {}))
        for seat in seats:
            _add(column, attempt_of(seat, hand, match.settings))
    return [columns[key] for key in sorted(columns)]


def _add(column: Column, attempt: Attempt) -> None:
    """Add an attempt. Its merges become text, or they would be most of a large match's memory."""
    if attempt.merges:
        column.expressions[attempt.seat] = cached_infix(
            attempt.draw.cards, attempt.merges, attempt.rules
        )
        attempt.merges = None
    column.attempts[attempt.seat] = attempt


def hardest(match: Match, columns: list[Column]) -> list[int]:
    """Return the indexes of the hands that somebody missed, the hardest first.

    In a sprint a hand may have come to only one player, so the number of misses counts there, and
    not their share.
    """
    merits = {}
    for index, column in enumerate(columns):
        people = (one for one in column.attempts.values() if not is_bot(one.seat))
        played, solved, _, median_ms = counts_of(people)
        if solved < played:
            misses = played - solved if match.sprint else 0
            merits[index] = -misses, solved / played, -(median_ms or 0)
    return sorted(merits, key=merits.__getitem__)

"""A match as a table of attempts, with a column for each hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from race24_solver import infix

from ..game.attempts import (
    NOT_PLAYED,
    Attempt,
    Outcome,
    attempt_of,
    attempts_by_pupil,
    class_outcome,
)
from ..game.state import Draw, Match, Ms, Round, SeatId, Turn, is_bot
from ..game.state.round import DeletedAnswer

cached_infix = lru_cache(1024)(infix)  # In a large room many find the same way.


class Column(NamedTuple):
    """One hand, with each seat's attempt at it."""

    draw: Draw
    attempts: dict[SeatId, Attempt]
    expressions: dict[SeatId, str]
    deleted: Sequence[DeletedAnswer] = ()
    class_outcome: Outcome | None = None


class Counts(NamedTuple):
    played: int
    solved: int  # unaided
    helped: int
    median_ms: Ms | None  # of the unaided answers
    beaten: int


def counts_of(attempts: Iterable[Attempt]) -> Counts:
    outcomes: Counter[Outcome] = Counter()
    times = []
    for one in attempts:
        outcomes[one.outcome] += 1
        if one.outcome == "solved" and one.is_timed:
            times.append(one.ms or 0)
    return Counts(
        played=sum(count for outcome, count in outcomes.items() if outcome not in NOT_PLAYED),
        solved=outcomes["solved"],
        helped=outcomes["helped"],
        median_ms=round(median(times)) if times else None,
        beaten=outcomes["beaten"],
    )


def hands_in(hands: Iterable[Round | Turn], division: int) -> Iterator[Round | Turn]:
    """Yield a match's hands as one division played them."""
    return (hand.of_division(division) if isinstance(hand, Round) else hand for hand in hands)


def columns_of(
    match: Match, hands: Iterable[Round | Turn], twins: Mapping[SeatId, SeatId] = {}
) -> list[Column]:
    """Make a column for each round or, in a sprint, for each hand that any person was dealt.

    What a seat in `twins` played goes to the other seat of the same pupil.
    """
    pupils = {seat: twins.get(seat, seat) for seat in match.tallies}
    columns: dict[tuple[int, int], Column] = {}
    times_dealt: Counter[tuple[SeatId, int]] = Counter()
    turns: Counter[SeatId] = Counter()
    for hand in hands:
        attempts = attempts_by_pupil(hand, match.settings, pupils)
        if isinstance(hand, Round):
            outcome = class_outcome(hand, match.settings)
            column = columns[hand.number, 0] = Column(
                hand.draw, {}, {}, hand.deleted_answers, outcome
            )
            for seat in match.tallies:
                if seat not in twins:
                    _add(column, attempts.get(seat) or attempt_of(seat, hand, match.settings))
        elif attempts and not is_bot(hand.seat):
            ((seat, attempt),) = attempts.items()
            turns[seat] += 1
            attempt.number = turns[seat]
            times_dealt[seat, hand.index] += 1
            key = (times_dealt[seat, hand.index], hand.index)
            _add(columns.setdefault(key, Column(hand.draw, {}, {})), attempt)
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
        played, solved, _, median_ms, _ = counts_of(people)
        if solved < played:
            misses = played - solved if match.sprint else 0
            merits[index] = -misses, solved / played, -(median_ms or 0)
    return sorted(merits, key=merits.__getitem__)

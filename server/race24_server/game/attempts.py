"""An attempt is what one seat did with one hand, in a round, a sprint or a set.

Every report, recap and feat reads attempts, so all of them count alike.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from race24_solver import Rules

from .modes import mode_of
from .moments import in_ms
from .settings import Settings
from .state import Draw, Merges, Ms, Round, SeatId, Turn

Outcome = Literal["solved", "helped", "missed", "sat_out", "absent", "skipped", "unfinished"]

NOT_PLAYED: tuple[Outcome, ...] = ("absent", "skipped", "unfinished")


class Attempt(Struct, gc=False):
    """What one seat did with one closed hand."""

    seat: SeatId
    hand_id: int
    number: int  # the hand's place among this seat's, in its match or set
    at: Ms
    draw: Draw
    rules: Rules
    outcome: Outcome
    open_ms: Ms = 0  # how long the hand was open to them
    unaided_ms: Ms | None = None  # how long they worked alone, if that is known
    ms: Ms | None = None  # the time of a right answer
    merges: Merges | None = None
    hints: int = 0
    points: int = 0
    is_timed: bool = True  # It is false if an outage or an absence makes `ms` doubtful.
    was_beaten: bool = False  # Somebody else's answer ended the hand.

    @property
    def is_solved(self) -> bool:
        return self.outcome in ("solved", "helped")

    @property
    def is_decided(self) -> bool:
        """Whether the attempt shows if the player could solve the hand.

        A hand that the clock or a faster player ended tells of pace, and of nothing else.
        """
        return self.outcome not in NOT_PLAYED and not self.was_beaten

    @property
    def is_missed(self) -> bool:
        """Whether the player had their chance, and did not solve it unaided."""
        return self.is_decided and self.outcome != "solved"


def attempt_of(seat: SeatId, hand: Round | Turn, settings: Settings) -> Attempt:
    """The seat's attempt at a closed hand. A turn has only its own seat, so `seat` is ignored."""
    if isinstance(hand, Turn):
        return _in_a_run(hand, settings)
    return _in_a_round(seat, hand, settings)


def attempts_at(hand: Round | Turn, settings: Settings) -> Iterator[Attempt]:
    """The attempts of all who were dealt this closed hand."""
    return (attempt_of(seat, hand, settings) for seat in hand.players)


def _in_a_round(seat: SeatId, round_: Round, settings: Settings) -> Attempt:
    outcome = _outcome_in_a_round(seat, round_)
    attempt = Attempt(
        seat, round_.id, round_.number, round_.started_at, round_.draw, settings.rules, outcome
    )
    attempt.hints = round_.hints_of(seat)
    attempt.open_ms = round_.open_ms(seat)
    attempt.is_timed = round_.untimed is None
    if answer := round_.answers.get(seat):
        attempt.ms = answer.shown_ms
        attempt.merges = answer.merges
        attempt.points = round_.points[seat]
    elif outcome == "missed" and round_.answers:
        attempt.was_beaten = mode_of(settings).traits.first_wins
    if attempt.is_timed and outcome not in NOT_PLAYED:
        attempt.unaided_ms = _unaided_ms(seat, round_)
    return attempt


def _outcome_in_a_round(seat: SeatId, round_: Round) -> Outcome:
    if seat in round_.answers:
        return "helped" if seat in round_.hints else "solved"
    if round_.skipped:
        return "skipped" if round_.took_part(seat) else "absent"
    if seat in round_.sat_out:
        return "sat_out"
    return "missed" if round_.had_a_chance(seat) else "absent"


def _unaided_ms(seat: SeatId, round_: Round) -> Ms | None:
    if seat in round_.away or seat in round_.absent:
        return None
    if seat in round_.hints or seat in round_.sat_out:
        return round_.unaided_ms.get(seat)
    if seat in round_.answers:
        return round_.answers[seat].shown_ms
    return round_.closed_at - round_.started_at if round_.closed_at else None


def _in_a_run(turn: Turn, settings: Settings) -> Attempt:
    outcome = _outcome_in_a_run(turn, settings)
    attempt = Attempt(
        turn.seat, turn.id, turn.number, turn.started_at, turn.draw, settings.rules, outcome
    )
    attempt.hints = turn.hints
    attempt.open_ms = turn.ms
    attempt.is_timed = not turn.was_away
    if turn.merges:
        attempt.ms = turn.ms
        attempt.merges = turn.merges
        attempt.points = turn.points
    if attempt.is_timed:
        attempt.unaided_ms = turn.unaided_ms if turn.hints else turn.ms
    return attempt


def _outcome_in_a_run(turn: Turn, settings: Settings) -> Outcome:
    """A hand that the clock cut off is a miss only if the player had it for `round_seconds`."""
    if turn.merges:
        return "helped" if turn.hints else "solved"
    if not turn.is_unfinished:
        return "sat_out"
    was_stuck = turn.ms >= in_ms(settings.round_seconds) and not turn.was_away
    return "missed" if was_stuck else "unfinished"

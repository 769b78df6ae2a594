"""An attempt is what one seat did with one hand, in a round, a sprint or a set.

Every report, recap and feat reads attempts, so all of them count alike.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from msgspec import Struct

from race24_solver import Rules, Tactic, explain_answer

from .modes import mode_of
from .moments import in_ms
from .rounds.answers import rules_of
from .settings import Settings
from .state import Draw, Merges, Ms, Round, SeatId, Turn, is_bot

Outcome = Literal[
    "solved", "helped", "missed", "sat_out", "beaten", "absent", "skipped", "unfinished"
]

NOT_PLAYED: tuple[Outcome, ...] = ("beaten", "absent", "skipped", "unfinished")
"""These do not show whether the player could solve the hand, so they leave accuracy alone."""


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
    used: Tactic | None = None  # stands in for `merges` in a long history

    @property
    def is_solved(self) -> bool:
        return self.outcome in ("solved", "helped")

    @property
    def is_decided(self) -> bool:
        """Whether the attempt shows if the player could solve the hand.

        A hand that the clock or a faster player ended tells of pace, and of nothing else.
        """
        return self.outcome not in NOT_PLAYED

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


def attempts_by_pupil(
    hand: Round | Turn, settings: Settings, pupils: Mapping[SeatId, SeatId]
) -> dict[SeatId, Attempt]:
    """The attempt of each pupil who was dealt this closed hand. `pupils` says whose a seat is.

    Somebody who had it under two names has the better attempt.
    """
    found: dict[SeatId, Attempt] = {}
    for seat in hand.players:
        if pupil := pupils.get(seat):
            attempt = attempt_of(seat, hand, settings)
            attempt.seat = pupil
            found[pupil] = min(found[pupil], attempt, key=_merit) if pupil in found else attempt
    return found


def _merit(attempt: Attempt) -> tuple[int, Ms, Ms]:
    return get_args(Outcome).index(attempt.outcome), attempt.ms or 0, -(attempt.unaided_ms or 0)


def tactic_used(attempt: Attempt) -> Tactic | None:
    """The tactic of an unaided answer."""
    if attempt.outcome != "solved" or not attempt.merges:
        return None
    told = explain_answer(attempt.draw.cards, attempt.merges, attempt.rules)
    return told.tactic if told else None


def class_outcome(round_: Round, settings: Settings) -> Outcome | None:
    """What the class as a whole did with a hand, in a mode where it works on the wall."""
    mode = mode_of(settings)
    if not mode.traits.waits_for_host:
        return None
    if mode.was_taken(round_) or not all(map(is_bot, round_.answers)):
        return "solved"
    return "skipped" if round_.skipped else "missed"


def _in_a_round(seat: SeatId, round_: Round, settings: Settings) -> Attempt:
    outcome = _outcome_in_a_round(seat, round_, settings)
    draw = round_.draw_of(seat)
    rules = rules_of(round_, settings, seat)
    attempt = Attempt(seat, round_.id, round_.number, round_.started_at, draw, rules, outcome)
    attempt.hints = round_.hints_of(seat)
    attempt.open_ms = round_.open_ms(seat)
    attempt.is_timed = round_.untimed is None
    if answer := round_.answers.get(seat):
        attempt.ms = answer.shown_ms
        attempt.merges = answer.merges
        attempt.points = round_.points[seat]
    if attempt.is_timed and (attempt.is_decided or outcome == "beaten"):
        attempt.unaided_ms = _unaided_ms(seat, round_)
    return attempt


def _outcome_in_a_round(seat: SeatId, round_: Round, settings: Settings) -> Outcome:
    if seat in round_.answers:
        return "helped" if seat in round_.hints else "solved"
    if round_.skipped:
        return "skipped" if round_.has_seen(seat) else "absent"
    if seat in round_.sat_out:
        return "sat_out"
    if round_.has_seen(seat) and mode_of(settings).was_taken(round_):
        return "beaten"
    return "missed" if round_.had_a_chance(seat) else "absent"


def _unaided_ms(seat: SeatId, round_: Round) -> Ms | None:
    has_gone = seat in round_.absent and seat not in round_.at_work_when_closed()
    if seat in round_.away or has_gone:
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
        attempt.unaided_ms = turn.unaided_ms if turn.was_helped else turn.ms
    return attempt


def _outcome_in_a_run(turn: Turn, settings: Settings) -> Outcome:
    """A hand that the clock cut off is a miss only if the player had it for `round_seconds`."""
    if turn.merges:
        return "helped" if turn.was_helped else "solved"
    if not turn.is_unfinished:
        return "sat_out"
    was_stuck = turn.ms >= in_ms(settings.round_seconds) and not turn.was_away
    return "missed" if was_stuck else "unfinished"

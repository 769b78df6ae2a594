"""Hands that each seat plays once, at any time."""

from collections.abc import Sequence

from msgspec import Struct

from ..settings import Settings
from .basics import Draw, Ms, SeatId
from .run import Run, Turn

FIRST_SET_TURN = 1_000_000_000
"""A match's rounds count up with no gap, so the turns of sets have ids of their own, above them."""

_TURNS_IN_A_SET = 1_000_000


def set_of(round_id: int) -> int:
    """The set that a hand belongs to, or 0 for a match's."""
    return max(round_id - FIRST_SET_TURN, 0) // _TURNS_IN_A_SET


class SetRun(Run, omit_defaults=True):
    solved: int = 0
    ms: Ms = 0  # for those, which breaks ties
    finished_at: Ms = 0

    def count(self, turn: Turn, settings: Settings) -> None:
        """Add a closed turn to the score and the time."""
        self.solved += turn.points
        if turn.merges:
            # A hand that was put down may have been thought about meanwhile.
            least = round(settings.round_seconds * 1000) if turn.was_away else 0
            self.ms += max(turn.ms, least)


class HandSet(Struct, omit_defaults=True):
    id: int
    settings: Settings  # as they were when it was set
    deck: list[Draw]
    count: int  # for each seat
    assigned_at: Ms
    seed: int = 0
    title: str = ""
    due_at: Ms | None = None
    seats: list[SeatId] | None = None  # without any, it is for all
    day: int = 0  # of daily hands, counted from 1970
    runs: dict[SeatId, SetRun] = {}
    waiting: dict[SeatId, Ms] = {}  # who is between two hands, and until when
    turns_dealt: int = 0
    closed_at: Ms = 0

    @property
    def latest_turn_id(self) -> int:
        return FIRST_SET_TURN + self.id * _TURNS_IN_A_SET + self.turns_dealt

    def is_for(self, seat: SeatId) -> bool:
        return self.seats is None or seat in self.seats

    def is_open(self, now: Ms) -> bool:
        return not self.closed_at and (self.due_at is None or now < self.due_at)

    def turn_of(self, seat: SeatId) -> Turn | None:
        return self.runs[seat].open if seat in self.runs else None

    def is_finished_by(self, seat: SeatId) -> bool:
        return seat in self.runs and bool(self.runs[seat].finished_at)

    def run_of_only(self, turns: Sequence[Turn]) -> SetRun:
        """The run of somebody who has played these hands, and has yet to be dealt another."""
        run = SetRun(dealt=[turn.index for turn in turns], turns=[turn.id for turn in turns])
        for turn in turns:
            run.count(turn, self.settings)
        return run

    def hand_over(self, seat: SeatId, heir: SeatId) -> None:
        """Of two records of one pupil, the run that has got further goes on."""
        if self.seats and seat in self.seats:
            self.seats = list(dict.fromkeys(heir if one == seat else one for one in self.seats))
        self.waiting.pop(seat, None)
        run, own = self.runs.get(seat), self.runs.get(heir)
        if run and (own is None or len(own.turns) < len(run.turns)):
            self.runs[heir] = self.runs.pop(seat)
            self.waiting.pop(heir, None)
            if own:
                self.runs[seat] = own  # Its hands stay in the pupil's history.
            for holder in (heir, seat):
                if turn := self.turn_of(holder):
                    turn.seat = holder

    def erase(self, seat: SeatId) -> None:
        self.runs.pop(seat, None)
        self.waiting.pop(seat, None)
        if self.seats and seat in self.seats:
            self.seats.remove(seat)

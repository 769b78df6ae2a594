"""Hands that each seat plays once, at any time."""

from collections.abc import Sequence

from ..settings import Settings
from .basics import Draw, Ms, SeatId
from .run import Run, RunsState, Turn

FIRST_SET_TURN = 1_000_000_000
"""A match's rounds count up with no gap, so the turns of sets have ids of their own, above them."""

_TURNS_IN_A_SET = 1_000_000


def set_of(round_id: int) -> int:
    """The set that a hand belongs to, or 0 for a match's."""
    return max(round_id - FIRST_SET_TURN, 0) // _TURNS_IN_A_SET


class HandSet(RunsState, omit_defaults=True):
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
    turns_dealt: int = 0
    closed_at: Ms = 0

    @property
    def latest_turn_id(self) -> int:
        return FIRST_SET_TURN + self.id * _TURNS_IN_A_SET + self.turns_dealt

    def is_for(self, seat: SeatId) -> bool:
        return self.seats is None or seat in self.seats

    def is_open(self, now: Ms) -> bool:
        return not self.closed_at and (self.due_at is None or now < self.due_at)

    def add_to_score(self, run: Run, turn: Turn) -> None:
        """If a player leaves a hand and comes back, its time is at least `round_seconds`."""
        if turn.merges:
            least = round(self.settings.round_seconds * 1000) if turn.was_away else 0
            run.solved += 1
            run.ms += max(turn.ms, least)

    def is_finished_by(self, seat: SeatId) -> bool:
        return seat in self.runs and bool(self.runs[seat].finished_at)

    def run_of_only(self, turns: Sequence[Turn]) -> Run:
        """The run of somebody who has played these hands, and has yet to be dealt another."""
        run = Run(dealt=[turn.index for turn in turns], turns=[turn.id for turn in turns])
        for turn in turns:
            self.add_to_score(run, turn)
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
        super().erase(seat)
        if self.seats and seat in self.seats:
            self.seats.remove(seat)

"""Sets, which are homework and daily hands: each seat plays them once, at any time."""

from collections.abc import Sequence
from copy import deepcopy

from ..settings import Settings
from .basics import Draw, Ms, SeatId
from .run import Run, RunsState, Turn

FIRST_SET_TURN = 1_000_000_000
"""Where the ids of sets' turns start. The ids below it are for matches, and have no gaps."""

_TURNS_IN_A_SET = 1_000_000
LEFT_LYING = 5
"""A hand that took this many times `round_seconds` was left lying, and counts as no longer."""
OVERTIME = 3_600_000
"""How long after midnight somebody who has begun the day's hands may finish them."""


def set_of(round_id: int) -> int:
    """The id of the set that a hand belongs to, or 0 if the hand belongs to a match."""
    return max(round_id - FIRST_SET_TURN, 0) // _TURNS_IN_A_SET


class HandSet(RunsState, omit_defaults=True):
    """One piece of homework or one day's daily hands, with every seat's run through it."""

    id: int
    settings: Settings  # as they were when the set was assigned
    deck: list[Draw]
    count: int  # how many hands each seat plays
    assigned_at: Ms
    seed: int = 0
    title: str = ""
    due_at: Ms | None = None
    seats: list[SeatId] | None = None  # who it is for; None means everybody
    day: int = 0  # for daily hands, their day counted from 1970; 0 for homework
    is_review: bool = False  # one pupil's missed hands, which the teacher did not set
    turns_dealt: int = 0
    closed_at: Ms = 0
    last_seat: int = 0  # once closed: the number of the room's latest seat at that time
    deleted: bool = False  # the host has deleted it, and this blank record has taken its place

    @property
    def latest_turn_id(self) -> int:
        return FIRST_SET_TURN + self.id * _TURNS_IN_A_SET + self.turns_dealt

    def is_for(self, seat: SeatId) -> bool:
        return self.seats is None or seat in self.seats

    def is_open(self, now: Ms) -> bool:
        if self.closed_at:
            return False
        return self.due_at is None or now < self.due_at or now < self.due_at + self.overtime

    @property
    def overtime(self) -> Ms:
        """How long it stays open after its date, for daily hands that somebody has begun."""
        return OVERTIME if self.day and any(map(self.is_under_way_for, self.runs)) else 0

    def is_under_way_for(self, seat: SeatId) -> bool:
        return seat in self.runs and not self.runs[seat].finished_at

    def add_to_score(self, run: Run, turn: Turn) -> None:
        if turn.merges:
            run.solved += 1
            run.ms += min(turn.ms, round(LEFT_LYING * self.settings.round_seconds * 1000))

    def is_finished_by(self, seat: SeatId) -> bool:
        return seat in self.runs and bool(self.runs[seat].finished_at)

    def run_from_turns(self, turns: Sequence[Turn]) -> Run:
        """The run of somebody who has played these hands, and has yet to be dealt another."""
        run = Run(dealt=[turn.index for turn in turns], turns=[turn.id for turn in turns])
        for turn in turns:
            self.add_to_score(run, turn)
        return run

    def hand_over(self, seat: SeatId, heir: SeatId) -> None:
        """Give `seat`'s part in this set to `heir`, as two seats of one pupil are merged.

        If both have a run, the heir goes on with the one that has got further.
        """
        if self.seats and seat in self.seats:
            self.seats = list(dict.fromkeys(heir if one == seat else one for one in self.seats))
        self.waiting.pop(seat, None)
        run = self.runs.get(seat)
        heirs_run = self.runs.get(heir)
        if run and (heirs_run is None or len(heirs_run.turns) < len(run.turns)):
            self.runs[heir] = self.runs.pop(seat)
            self.waiting.pop(heir, None)
            if heirs_run:
                self.runs[seat] = heirs_run  # Its hands stay in the pupil's history.
            for holder in (heir, seat):
                if turn := self.turn_of(holder):
                    turn.seat = holder

    def restart_for(self, seat: SeatId, run: Run | None) -> None:
        """Replace a seat's run by what is left of it, if anything."""
        self.waiting.pop(seat, None)
        if run and run.turns:
            self.runs[seat] = deepcopy(run)
        else:
            self.runs.pop(seat, None)

    def erase(self, seat: SeatId) -> None:
        super().erase(seat)
        if self.seats and seat in self.seats:
            self.seats.remove(seat)

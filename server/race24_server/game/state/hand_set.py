"""Sets, which are homework and daily hands: each seat plays them once, at any time."""

from collections.abc import Sequence

from ..settings import Settings
from .basics import Draw, Ms, SeatId
from .run import Run, RunsState, Turn

FIRST_SET_TURN = 1_000_000_000
"""Where the ids of sets' turns start. The ids below it are for matches, and have no gaps."""

_TURNS_IN_A_SET = 1_000_000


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

    def erase(self, seat: SeatId) -> None:
        super().erase(seat)
        if self.seats and seat in self.seats:
            self.seats.remove(seat)

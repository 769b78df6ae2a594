"""Hands that each seat plays at its own pace."""

from msgspec import Struct

from .basics import Draw, Merges, Ms, Pace, Plan, SeatId


class Turn(Struct, omit_defaults=True):
    """One hand of one seat's run."""

    id: int  # in a sprint, from the same count as a round's
    match: int  # 0 in a set, which the id names
    seat: SeatId
    number: int  # its place in the run
    index: int  # its place in the deck
    draw: Draw
    worth: int
    started_at: Ms
    plan: Plan | None = None
    hints: int = 0
    unaided_ms: Ms = 0  # until the first hint
    was_away: bool = False
    ms: Ms = 0  # once closed
    merges: Merges | None = None  # once solved
    points: int = 0
    is_unfinished: bool = False  # the match ended first, or the set closed

    @property
    def closed_at(self) -> Ms:
        return self.started_at + self.ms

    def hints_of(self, seat: SeatId) -> int:
        return self.hints

    def was_solved_by(self, seat: SeatId) -> bool:
        return self.merges is not None

    def solution_for(self, seat: SeatId) -> Merges:
        return self.merges or self.draw.solution

    def erase(self, seat: SeatId) -> None:
        if seat == self.seat:
            self.seat, self.merges, self.was_away = "", None, False
            self.hints = self.unaided_ms = self.ms = self.points = self.started_at = 0


class Run(Struct, omit_defaults=True):
    """One seat's way through hands at its own pace. Its closed turns are records."""

    dealt: list[int] = []  # places in the deck, until the match ends
    turns: list[int] = []  # the ids of the closed ones
    open: Turn | None = None
    last: Turn | None = None
    best_ms: Ms | None = None
    pace_before: Pace | None = None
    pace_after: Pace | None = None
    scores_before: tuple[int, int] | None = None  # the last and the best in sprints of this kind
    is_kept: bool = False  # its score counts towards the seat's best

    def close(self) -> None:
        assert self.open
        self.turns.append(self.open.id)
        self.open, self.last = None, self.open


class Course(Struct, omit_defaults=True):
    """The runs of one match."""

    opens_at: Ms
    goal: int  # hands, for all together
    is_open: bool = False
    runs: dict[SeatId, Run] = {}
    waiting: dict[SeatId, Ms] = {}  # who has no hand, and until when
    used: set[int] = set()  # places in the deck

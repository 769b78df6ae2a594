"""Hands that each seat plays at its own pace."""

from msgspec import Struct

from .basics import Draw, Merges, Ms, Pace, Plan, SeatId


class Turn(Struct, omit_defaults=True):
    """One hand of one seat's run."""

    id: int  # in a sprint, from the same counter as the ids of rounds
    match: int  # 0 in a set; `set_of(id)` then gives the set
    seat: SeatId
    number: int  # its place in the run
    index: int  # its place in the deck
    draw: Draw
    worth: int
    started_at: Ms
    plan: Plan | None = None
    hints: int = 0
    was_nudged: bool = False
    unaided_ms: Ms = 0  # until the first hint or nudge
    was_away: bool = False  # its player left it for a while, so its time is not to be trusted
    is_unseen: bool = False  # it was dealt while its player was away, who has yet to come back
    left_at: Ms = 0  # when its player left its set, until they are back
    ms: Ms = 0  # once closed
    merges: Merges | None = None  # once solved
    points: int = 0
    is_unfinished: bool = False  # the match ended first, or the set closed

    @property
    def closed_at(self) -> Ms:
        return self.started_at + self.ms

    @property
    def was_helped(self) -> bool:
        return bool(self.hints) or self.was_nudged

    @property
    def players(self) -> list[SeatId]:
        """The turn's one player, or nobody if that player has been deleted."""
        return [self.seat] if self.seat else []

    def was_dealt_to(self, seat: SeatId) -> bool:
        return seat == self.seat

    def division_of(self, seat: SeatId) -> int:
        return 0

    def draw_of(self, seat: SeatId) -> Draw:
        return self.draw

    def hints_of(self, seat: SeatId) -> int:
        return self.hints

    def was_solved_by(self, seat: SeatId) -> bool:
        return self.merges is not None

    def solution_for(self, seat: SeatId) -> Merges:
        return self.merges or self.draw.solution

    def erase(self, seat: SeatId) -> None:
        if seat == self.seat:
            self.seat = ""
            self.merges = None
            self.was_away = self.was_nudged = False
            self.hints = self.unaided_ms = self.ms = self.points = 0
            self.started_at = self.left_at = 0


class Run(Struct, omit_defaults=True):
    """One seat's way through hands at its own pace. Its closed turns are records."""

    dealt: list[int] = []  # places in the deck, until the match ends
    turns: list[int] = []  # the ids of the closed turns
    open: Turn | None = None
    last: Turn | None = None
    best_ms: Ms | None = None
    pace_before: Pace | None = None
    pace_after: Pace | None = None
    scores_before: tuple[int, int] | None = None  # the last and the best in sprints of this kind
    is_kept: bool = False  # its score counts towards the seat's best
    solved: int = 0  # this and the next two are for sets; a sprint uses its match's tallies
    ms: Ms = 0  # for the solved hands, which breaks ties
    finished_at: Ms = 0
    days_running: int = 0  # in daily hands: the days in a row that finishing this run makes
    passes: int = 0  # how many hands in a row have just been passed

    def close(self) -> None:
        assert self.open
        self.turns.append(self.open.id)
        self.last = self.open
        self.open = None


class RunsState(Struct, omit_defaults=True, kw_only=True):
    """The runs of one sprint or one set."""

    runs: dict[SeatId, Run] = {}
    waiting: dict[SeatId, Ms] = {}  # who is between two hands, and until when

    def turn_of(self, seat: SeatId) -> Turn | None:
        return self.runs[seat].open if seat in self.runs else None

    def last_turn_of(self, seat: SeatId) -> Turn | None:
        return self.runs[seat].last if seat in self.runs else None

    def unfinished_turns(self) -> list[Turn]:
        """The turns that were still open when the sprint ended or the set closed."""
        last_turns = (run.last for run in self.runs.values())
        return [turn for turn in last_turns if turn and turn.is_unfinished]

    def erase(self, seat: SeatId) -> None:
        self.runs.pop(seat, None)
        self.waiting.pop(seat, None)


class SprintState(RunsState, omit_defaults=True):
    """The runs of a sprint."""

    opens_at: Ms
    goal: int  # how many hands the whole room aims to solve together
    is_open: bool = False
    used: set[int] = set()  # the places in the deck that have been dealt to anybody

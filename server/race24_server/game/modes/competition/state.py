"""What a match at tables keeps, and the events that change it.

A stage is judged only when the next hand is dealt. Until then its outcome follows from the scores,
so a hand that is voided, or a player who is removed, leaves nothing to undo.
"""

from msgspec import Struct

from ...events import Event
from ...events.base import match_of
from ...parts import StageName
from ...state import Match, ModeState, Ms, Room, SeatId
from .planning import Plan, usual_plan

STAGES: tuple[StageName, ...] = ("heats", "semis", "final")


class Mark(Struct, frozen=True, array_like=True, gc=False):
    """What a player made of one stage."""

    points: int
    ms: Ms
    play_off: int = 0  # above 0 for those who solved its play-off, and the higher the sooner


class Competition(ModeState):
    """The stages so far. All divisions play the same hand numbers, so they share one calendar."""

    plan: Plan | None = None  # only with `stages`
    first: int = 1  # the number of the round with which the present heat or later stage began
    last: int = 0  # that of the stage's last round, unless the usual plan says it
    semifinalists: list[SeatId] | None = None  # of all divisions, once it is time for them
    finalists: list[SeatId] | None = None  # the same; empty if too few had scored
    before: dict[SeatId, tuple[int, Ms]] = {}  # score and time on going on, or on going out
    out: dict[SeatId, Mark] = {}
    frozen: dict[SeatId, Mark] = {}  # as the stage ended, while its play-off lasts
    ties: list[list[SeatId]] = []  # who plays off, in the latest hand that was dealt
    play_offs: dict[int, list[SeatId]] = {}  # this stage's, by round id: who solved it, best first
    waived_in: int = 0  # the id of a round that none of the tied was here for

    @property
    def period(self) -> StageName:
        """The stage that the calendar has reached. A small division may still be in its heats."""
        if self.finalists is not None:
            return "final"
        return "heats" if self.semifinalists is None else "semis"

    def erase(self, seat: SeatId) -> None:
        for by_seat in (self.before, self.out, self.frozen):
            by_seat.pop(seat, None)
        for seats in (self.semifinalists, self.finalists, *self.ties, *self.play_offs.values()):
            if seats and seat in seats:
                seats.remove(seat)


def state_of(match: Match) -> Competition:
    return match.mode_state or Competition()


def plan_of(match: Match) -> Plan:
    return state_of(match).plan or usual_plan(match.settings)


def last_of_period(match: Match) -> int:
    """The number of the last round of the present stage, before any play-off."""
    state = state_of(match)
    plan = plan_of(match)
    if state.last:
        return state.last
    if state.finalists is None:
        return plan.heats
    return min(plan.heats + plan.final, state.first + plan.final - 1)  # as format 2 stored a final


class Change(Event, frozen=True):
    """An event that changes only the match, so that it can be tried out on a copy."""

    def apply(self, room: Room) -> None:
        self.change(match_of(room))

    def change(self, match: Match) -> None:
        match.mode_state = state_of(match)
        self.update(match.mode_state, match)

    def update(self, state: Competition, match: Match) -> None:
        raise NotImplementedError


class Planned(Change, frozen=True):
    """The match will have these stages. They take the place of its clock."""

    plan: Plan

    def update(self, state: Competition, match: Match) -> None:
        state.plan = self.plan
        match.ends_at = None


class PlayOffCalled(Change, frozen=True):
    """The stage is over, with these marks, and the coming hand is played for these ties."""

    ties: tuple[tuple[SeatId, ...], ...]
    marks: dict[SeatId, Mark]
    last: int

    def update(self, state: Competition, match: Match) -> None:
        state.ties = [list(tie) for tie in self.ties]
        state.frozen |= self.marks
        state.last = self.last


class PlayOffJudged(Change, frozen=True):
    """These tied players have solved the hand that is closing, the best first."""

    round: int
    solvers: tuple[SeatId, ...]

    def update(self, state: Competition, match: Match) -> None:
        state.play_offs[self.round] = list(self.solvers)


class PlayOffWaived(Change, frozen=True):
    """None of the tied was here for the hand that is closing, so no other is played for them."""

    round: int

    def update(self, state: Competition, match: Match) -> None:
        state.waived_in = self.round


class SpareTaken(Event, frozen=True):
    """The coming hand is from the bottom of the deck, so that the host's own keep their turns."""

    def apply(self, room: Room) -> None:
        deck = match_of(room).deck
        deck.insert(0, deck.pop())


class StageBegun(Change, frozen=True):
    """These players go on to a stage of so many hands, and those go out with their marks."""

    stage: StageName
    hands: int
    entrants: tuple[SeatId, ...]
    out: dict[SeatId, Mark]

    def update(self, state: Competition, match: Match) -> None:
        if self.stage == "final":
            state.finalists = list(self.entrants)
        else:
            state.semifinalists = list(self.entrants)
        for seat in (*self.entrants, *self.out):
            state.before[seat] = match.tallies[seat].score, match.tallies[seat].ms
            state.out.pop(seat, None)
        state.out |= self.out
        state.frozen = {}
        state.ties = []
        state.play_offs = {}
        state.waived_in = 0
        state.first = match.played + 1
        state.last = match.played + self.hands


class SeatsMoved(Event, frozen=True, tag="Tabled"):
    """These seats move to these tables. None takes a seat away from its table."""

    tables: dict[SeatId, int | None]
    new_heat: bool = False
    finalists: tuple[SeatId, ...] | None = None  # only in logs of format 2

    def apply(self, room: Room) -> None:
        match = match_of(room)
        for seat, table in self.tables.items():
            if table is None:
                match.leave_table(seat)
            else:
                match.sit_at(seat, table)
        if self.new_heat:
            self._begin_heat(match)

    def _begin_heat(self, match: Match) -> None:
        state = match.mode_state = state_of(match)
        state.first = match.played + 1
        if self.finalists is not None:
            state.finalists = list(self.finalists)
        elif match.played >= max(plan_of(match).heats, 1):
            # Format 1 did not log the finalists. They were whoever sat at the top table.
            state.finalists = list(match.members_of(0))
        if state.finalists is not None:
            state.before = {seat: (one.score, one.ms) for seat, one in match.tallies.items()}

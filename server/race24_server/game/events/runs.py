"""Events of the runs in which each seat goes through hands at its own pace."""

from collections.abc import Iterable

from ..matches import dealt_hands
from ..state import (
    Merges,
    Ms,
    Pace,
    Plan,
    Record,
    Room,
    Run,
    RunsState,
    SeatId,
    SprintState,
    Tally,
    Turn,
)
from .base import Event, match_of

_BESTS_KEPT = 5


def _sprint(room: Room) -> SprintState:
    sprint = match_of(room).sprint
    assert sprint, "the log has a run's event in a match without runs"
    return sprint


def _runs(room: Room, set_id: int) -> RunsState:
    return room.sets[set_id] if set_id else _sprint(room)


def _open_turn(room: Room, seat: SeatId, set_id: int) -> Turn:
    turn = _runs(room, set_id).turn_of(seat)
    assert turn, "the log has a turn's event outside a turn"
    return turn


class SprintScheduled(Event, frozen=True, tag="CourseSet"):
    """The countdown begins."""

    opens_at: Ms
    ends_at: Ms
    goal: int

    def apply(self, room: Room) -> None:
        match = match_of(room)
        match.sprint = SprintState(self.opens_at, self.goal)
        match.ends_at, match.next_at = self.ends_at, None


class SprintOpened(Event, frozen=True, tag="CourseOpened"):
    def apply(self, room: Room) -> None:
        _sprint(room).is_open = True


class SprintExtended(Event, frozen=True, tag="Extended"):
    ends_at: Ms

    def apply(self, room: Room) -> None:
        match_of(room).ends_at = self.ends_at


class RunsBegun(Event, frozen=True):
    seats: tuple[SeatId, ...]

    def apply(self, room: Room) -> None:
        sprint = _sprint(room)
        for seat in map(room.seats.__getitem__, self.seats):
            sprint.runs[seat.id], sprint.waiting[seat.id] = Run(pace_before=seat.pace), 0
            match_of(room).tallies[seat.id] = Tally(seat.team)


class TurnDealt(Event, frozen=True):
    seat: SeatId
    index: int  # in the deck
    at: Ms
    worth: int = 1
    plan: Plan | None = None
    set: int = 0  # It is 0 in a sprint, as in the events below.
    asked: bool = False  # by `begin`, whose answer it is

    def apply(self, room: Room) -> None:
        stored = _runs(room, self.set)
        run = stored.runs.setdefault(self.seat, Run())
        stored.waiting.pop(self.seat, None)
        run.dealt.append(self.index)
        deck = room.sets[self.set].deck if self.set else match_of(room).deck
        run.open = Turn(
            id=self._count_in_set(room) if self.set else self._count_in_match(room, run),
            match=0 if self.set else room.matches_begun,
            seat=self.seat,
            number=len(run.dealt),
            index=self.index,
            draw=deck[self.index],
            worth=self.worth,
            started_at=self.at,
            plan=self.plan,
        )

    def _count_in_set(self, room: Room) -> int:
        """Returns the turn's id."""
        hand_set = room.sets[self.set]
        hand_set.turns_dealt += 1
        room.seats[self.seat].did_sets = True
        return hand_set.latest_turn_id

    def _count_in_match(self, room: Room, run: Run) -> int:
        """Returns the turn's id."""
        match, sprint = match_of(room), _sprint(room)
        match.played = max(match.played, len(run.dealt))
        if self.index not in sprint.used:
            sprint.used.add(self.index)
            room.hands_seen = dealt_hands.remember(room.hands_seen, match.deck[self.index].cards)
        room.rounds_dealt += 1
        return room.rounds_dealt


class TurnHinted(Event, frozen=True):
    seat: SeatId
    ms: Ms
    set: int = 0

    def apply(self, room: Room) -> None:
        turn = _open_turn(room, self.seat, self.set)
        turn.unaided_ms = turn.unaided_ms if turn.hints else self.ms
        turn.hints += 1


class TurnInterrupted(Event, frozen=True):
    """Its player has been away, so its time says nothing of their pace."""

    seat: SeatId
    set: int = 0

    def apply(self, room: Room) -> None:
        _open_turn(room, self.seat, self.set).was_away = True


class TurnRestarted(Event, frozen=True):
    seat: SeatId
    at: Ms
    set: int = 0

    def apply(self, room: Room) -> None:
        _open_turn(room, self.seat, self.set).started_at = self.at


class TurnClosed(Event, frozen=True):
    seat: SeatId
    ms: Ms
    next_at: Ms | None  # None after the last hand
    merges: Merges | None = None  # None for a pass
    points: int = 0
    pace: Pace | None = None
    set: int = 0
    at: Ms = 0

    def apply(self, room: Room) -> None:
        stored, turn = _runs(room, self.set), _open_turn(room, self.seat, self.set)
        run = stored.runs[self.seat]
        turn.ms, turn.merges, turn.points = self.ms, self.merges, self.points
        run.close()
        if self.pace:
            room.seats[self.seat].pace = self.pace
        if self.next_at is not None:
            stored.waiting[self.seat] = self.next_at
        if self.set:
            self._score_in_set(room, run, turn)
        elif self.merges:
            self._score_in_match(room, run, turn)

    def _score_in_match(self, room: Room, run: Run, turn: Turn) -> None:
        tally = match_of(room).tallies[self.seat]
        tally.solved += 1
        tally.score += self.points
        tally.ms += self.ms
        if not turn.hints and (run.best_ms is None or self.ms < run.best_ms):
            run.best_ms = self.ms

    def _score_in_set(self, room: Room, run: Run, turn: Turn) -> None:
        hand_set, seat = room.sets[self.set], room.seats[self.seat]
        hand_set.add_to_score(run, turn)
        if claim := seat.open_claim:
            claim.solved += bool(self.merges)
            claim.passed += not self.merges
        if self.next_at is not None:
            return
        run.finished_at = self.at
        run.dealt.clear()
        if hand_set.day:
            played_yesterday = seat.last_day == hand_set.day - 1
            seat.days_running = seat.days_running + 1 if played_yesterday else 1
            seat.last_day = hand_set.day
        if room.apart.get(self.seat) == self.set:
            room.apart[self.seat] = 0

    def records(self, room: Room) -> Iterable[Record]:
        return filter(None, [_runs(room, self.set).last_turn_of(self.seat)])


class RunsEnded(Event, frozen=True):
    at: Ms
    paces: dict[SeatId, Pace]
    kind: str = ""  # scores are compared within one kind; empty if the host cut the match short

    def apply(self, room: Room) -> None:
        match, sprint = match_of(room), _sprint(room)
        sprint.waiting.clear()
        sprint.used.clear()
        for seat_id, run in sprint.runs.items():
            seat = room.seats.get(seat_id)
            if turn := run.open:
                turn.ms, turn.is_unfinished = max(self.at - turn.started_at, 0), True
                turn.was_away |= seat_id not in room.present
                run.close()
            run.dealt.clear()
            if seat:
                run.pace_after = seat.pace = self.paces.get(seat_id, seat.pace)
            if seat and self.kind:
                score, run.is_kept = match.tallies[seat_id].score, True
                run.scores_before = before = seat.bests.pop(self.kind, None)
                kept = list(seat.bests.items())[1 - _BESTS_KEPT :]
                seat.bests = dict(
                    [*kept, (self.kind, (score, max(score, before[1] if before else 0)))]
                )

    def records(self, room: Room) -> Iterable[Record]:
        last = (run.last for run in _sprint(room).runs.values())
        return [turn for turn in last if turn and turn.is_unfinished]

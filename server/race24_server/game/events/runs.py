"""Events of the runs in which each seat goes through hands at its own pace."""

from collections.abc import Iterable

from ..matches import dealt_hands
from ..state import (
    HandSet,
    Merges,
    Ms,
    Pace,
    Plan,
    Record,
    Room,
    Run,
    RunsState,
    Seat,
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
    """The runs of this set, or of the sprint if `set_id` is 0."""
    return room.sets[set_id] if set_id else _sprint(room)


def _open_turn(room: Room, seat: SeatId, set_id: int) -> Turn:
    turn = _runs(room, set_id).turn_of(seat)
    assert turn, "the log has a turn's event outside a turn"
    return turn


def _count_the_day(hand_set: HandSet, seat: Seat) -> None:
    """Work out how many days in a row finishing these daily hands makes."""
    if hand_set.day:
        run = hand_set.runs[seat.id]
        days_before = seat.days_running if seat.last_day == hand_set.day - 1 else 0
        run.days_running = max(run.days_running, days_before + 1)


class SprintScheduled(Event, frozen=True, tag="CourseSet"):
    """The countdown to a sprint begins."""

    opens_at: Ms
    ends_at: Ms
    goal: int

    def apply(self, room: Room) -> None:
        match = match_of(room)
        match.sprint = SprintState(self.opens_at, self.goal)
        match.ends_at = self.ends_at
        match.next_at = None


class SprintOpened(Event, frozen=True, tag="CourseOpened"):
    """The sprint's countdown is over, and hands may be dealt."""

    def apply(self, room: Room) -> None:
        _sprint(room).is_open = True


class SprintExtended(Event, frozen=True, tag="Extended"):
    """The host has added time to the sprint."""

    ends_at: Ms

    def apply(self, room: Room) -> None:
        match_of(room).ends_at = self.ends_at


class RunsBegun(Event, frozen=True):
    """These seats join the sprint, and each waits for its first hand."""

    seats: tuple[SeatId, ...]

    def apply(self, room: Room) -> None:
        sprint = _sprint(room)
        for seat_id in self.seats:
            seat = room.seats[seat_id]
            sprint.runs[seat.id] = Run(pace_before=seat.pace_in(room.settings.topic))
            sprint.waiting[seat.id] = 0
            match_of(room).tallies[seat.id] = Tally(seat.team)


class TurnDealt(Event, frozen=True):
    """A seat is dealt the next hand of its run."""

    seat: SeatId
    index: int  # the hand's place in the deck
    at: Ms
    worth: int = 1
    plan: Plan | None = None
    set: int = 0  # the set's id, or 0 in a sprint; the same in the events below
    asked: bool = False  # the hand is the reply to the player's `begin`
    is_unseen: bool = False  # its player is not there to see it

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
            is_unseen=self.is_unseen,
        )

    def _count_in_set(self, room: Room) -> int:
        """Count the turn as dealt in its set, and return its id."""
        hand_set = room.sets[self.set]
        hand_set.turns_dealt += 1
        seat = room.seats[self.seat]
        seat.did_sets = True
        _count_the_day(hand_set, seat)
        return hand_set.latest_turn_id

    def _count_in_match(self, room: Room, run: Run) -> int:
        """Count the turn as dealt in the sprint, and return its id."""
        match = match_of(room)
        sprint = _sprint(room)
        match.played = max(match.played, len(run.dealt))
        if self.index not in sprint.used:
            sprint.used.add(self.index)
            room.hands_seen = dealt_hands.remember(room.hands_seen, match.deck[self.index].cards)
        room.rounds_dealt += 1
        return room.rounds_dealt


class TurnHinted(Event, frozen=True):
    """A player has taken a hint or a nudge, `ms` into their turn."""

    seat: SeatId
    ms: Ms
    set: int = 0
    is_nudge: bool = False

    def apply(self, room: Room) -> None:
        turn = _open_turn(room, self.seat, self.set)
        if not turn.was_helped:
            turn.unaided_ms = self.ms
        turn.hints += not self.is_nudge
        turn.was_nudged |= self.is_nudge


class TurnInterrupted(Event, frozen=True):
    """A player has been away from their turn, so its time says nothing of their pace."""

    seat: SeatId
    set: int = 0

    def apply(self, room: Room) -> None:
        _open_turn(room, self.seat, self.set).was_away = True


class TurnRestarted(Event, frozen=True):
    """A player has come to a hand that was dealt while they were away, and its clock starts."""

    seat: SeatId
    at: Ms
    set: int = 0

    def apply(self, room: Room) -> None:
        turn = _open_turn(room, self.seat, self.set)
        turn.started_at = self.at
        turn.is_unseen = False


class TurnClosed(Event, frozen=True):
    """A player has solved or passed the hand of their turn."""

    seat: SeatId
    ms: Ms
    next_at: Ms | None  # None after the last hand
    merges: Merges | None = None  # None for a pass
    points: int = 0
    pace: Pace | None = None
    set: int = 0
    at: Ms = 0

    def apply(self, room: Room) -> None:
        stored = _runs(room, self.set)
        turn = _open_turn(room, self.seat, self.set)
        run = stored.runs[self.seat]
        turn.ms = self.ms
        turn.merges = self.merges
        turn.points = self.points
        run.close()
        run.passes = 0 if self.merges else run.passes + 1
        if self.pace:
            contest = room.sets[self.set] if self.set else match_of(room)
            room.seats[self.seat].keep_pace(contest.settings.topic, self.pace)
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
        if not turn.was_helped and (run.best_ms is None or self.ms < run.best_ms):
            run.best_ms = self.ms

    def _score_in_set(self, room: Room, run: Run, turn: Turn) -> None:
        hand_set = room.sets[self.set]
        seat = room.seats[self.seat]
        hand_set.add_to_score(run, turn)
        if claim := seat.open_claim:
            if self.merges:
                claim.solved += 1
            else:
                claim.passed += 1
        if self.next_at is None:
            self._finish_run(room, run)

    def _finish_run(self, room: Room, run: Run) -> None:
        hand_set = room.sets[self.set]
        seat = room.seats[self.seat]
        run.finished_at = self.at
        run.dealt.clear()
        if hand_set.day:
            self._extend_the_streak(room, hand_set, seat)
        if room.apart.get(self.seat) == self.set:
            room.apart[self.seat] = 0

    def _extend_the_streak(self, room: Room, hand_set: HandSet, seat: Seat) -> None:
        """After midnight, a player may finish the new day's hands before the old day's."""
        next_day = (one for one in room.sets.values() if one.day == hand_set.day + 1)
        for day in (hand_set, *next_day):
            if day.is_finished_by(seat.id):
                _count_the_day(day, seat)
                seat.last_day = day.day
                seat.days_running = day.runs[seat.id].days_running

    def records(self, room: Room) -> Iterable[Record]:
        turn = _runs(room, self.set).last_turn_of(self.seat)
        return [turn] if turn else []


class RunsEnded(Event, frozen=True):
    """The sprint is over. Open turns close as unfinished, and paces and best scores are kept."""

    at: Ms
    paces: dict[SeatId, Pace]
    kind: str = ""  # scores are compared within one kind; empty if the host cut the match short

    def apply(self, room: Room) -> None:
        match = match_of(room)
        sprint = _sprint(room)
        sprint.waiting.clear()
        sprint.used.clear()
        for seat_id, run in sprint.runs.items():
            seat = room.seats.get(seat_id)
            if turn := run.open:
                turn.ms = max(self.at - turn.started_at, 0)
                turn.is_unfinished = True
                turn.was_away |= turn.is_unseen or not room.was_just_here(seat_id, self.at)
                run.close()
            run.dealt.clear()
            if seat:
                if seat_id in self.paces:
                    seat.keep_pace(match.settings.topic, self.paces[seat_id])
                run.pace_after = seat.pace_in(match.settings.topic)
            if seat and self.kind:
                self._keep_score(seat, run, match.tallies[seat_id].score)

    def _keep_score(self, seat: Seat, run: Run, score: int) -> None:
        """Update the seat's last and best score. Only its most recent kinds of sprint are kept."""
        run.is_kept = True
        run.scores_before = seat.bests.pop(self.kind, None)
        _, best = run.scores_before or (0, 0)
        other_kinds = list(seat.bests.items())
        seat.bests = dict(other_kinds[-(_BESTS_KEPT - 1) :])
        seat.bests[self.kind] = (score, max(score, best))

    def records(self, room: Room) -> Iterable[Record]:
        return _sprint(room).unfinished_turns()

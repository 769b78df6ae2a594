"""Events of the sets that seats play at any time, apart from the room's matches."""

from collections.abc import Iterable
from copy import deepcopy

from .. import dealt_hands
from ..settings import Settings
from ..state import Draw, HandSet, Merges, Ms, Pace, Record, Room, SeatId, SetRun, Turn
from .base import Event

LAPSES_KEPT = 100


class Assigned(Event, frozen=True):
    set: int
    settings: Settings
    deck: tuple[Draw, ...]
    count: int
    at: Ms
    seed: int = 0
    title: str = ""
    due_at: Ms | None = None
    seats: tuple[SeatId, ...] | None = None
    day: int = 0

    def apply(self, room: Room) -> None:
        room.sets_made, room.has_history = self.set, True
        room.sets[self.set] = HandSet(
            *(self.set, self.settings, list(self.deck), self.count, self.at, self.seed),
            *(self.title, self.due_at, None if self.seats is None else list(self.seats), self.day),
        )
        room.last_day = self.day or room.last_day
        for draw in () if self.settings.levelled else self.deck:
            room.hands_seen = dealt_hands.remember(room.hands_seen, draw.cards)


class Rescheduled(Event, frozen=True):
    set: int
    due_at: Ms | None

    def apply(self, room: Room) -> None:
        room.sets[self.set].due_at = self.due_at


class SetLapsed(Event, frozen=True):
    """It is the date that closes the set, and the date may be wrong. `SetClosed` follows."""

    set: int
    opens_at: Ms
    due_at: Ms

    def apply(self, room: Room) -> None:
        room.lapsed[self.set] = self.opens_at, self.due_at
        if len(room.lapsed) > LAPSES_KEPT:
            del room.lapsed[next(iter(room.lapsed))]


class SetReopened(Event, frozen=True):
    hand_set: HandSet

    def apply(self, room: Room) -> None:
        room.sets[self.hand_set.id] = deepcopy(self.hand_set)
        room.last_day = self.hand_set.day or room.last_day
        del room.lapsed[self.hand_set.id]


class SetClosed(Event, frozen=True):
    """`SetFiled` follows."""

    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        hand_set = room.sets[self.set]
        hand_set.closed_at = self.at
        hand_set.waiting.clear()
        for run in hand_set.runs.values():
            run.dealt.clear()
            if turn := run.open:
                turn.is_unfinished = turn.was_away = True
                run.close()

    def records(self, room: Room) -> Iterable[Record]:
        last = (run.last for run in room.sets[self.set].runs.values())
        return [room.sets[self.set], *(turn for turn in last if turn and turn.is_unfinished)]


class SetFiled(Event, frozen=True):
    """From now on it is only a record."""

    set: int

    def apply(self, room: Room) -> None:
        for run in room.sets.pop(self.set).runs.values():
            run.last = None
        room.apart = {seat: 0 if own == self.set else own for seat, own in room.apart.items()}


class SteppedAside(Event, frozen=True):
    """The seat is at work on a set, and no match deals to it or waits for it."""

    seat: SeatId
    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        room.set_apart(room.seats[self.seat], self.set, self.at)


class SteppedBack(Event, frozen=True):
    seat: SeatId

    def apply(self, room: Room) -> None:
        del room.apart[self.seat]
        if room.seats[self.seat].link:
            room.present[self.seat] = room.seats[self.seat]


class SetTurnDealt(Event, frozen=True):
    set: int
    seat: SeatId
    index: int  # in the deck
    at: Ms
    asked: bool = False  # by `begin`, whose answer it is

    def apply(self, room: Room) -> None:
        hand_set = room.sets[self.set]
        run = hand_set.runs.setdefault(self.seat, SetRun())
        hand_set.waiting.pop(self.seat, None)
        hand_set.turns_dealt += 1
        run.dealt.append(self.index)
        room.seats[self.seat].did_sets = True
        run.open = Turn(
            id=hand_set.latest_turn_id,
            match=0,
            seat=self.seat,
            number=len(run.dealt),
            index=self.index,
            draw=hand_set.deck[self.index],
            worth=1,
            started_at=self.at,
        )


class SetTurnClosed(Event, frozen=True):
    set: int
    seat: SeatId
    ms: Ms
    at: Ms
    next_at: Ms | None  # None after the last hand
    merges: Merges | None = None  # None for a pass
    pace: Pace | None = None

    def apply(self, room: Room) -> None:
        hand_set = room.sets[self.set]
        run = hand_set.runs[self.seat]
        assert run.open, "the log has a turn's event outside a turn"
        run.open.ms, run.open.merges, run.open.points = self.ms, self.merges, int(bool(self.merges))
        run.count(run.open, hand_set.settings)
        run.close()
        if claim := room.seats[self.seat].open_claim:
            claim.solved += bool(self.merges)
            claim.passed += not self.merges
        if self.pace:
            room.seats[self.seat].pace = self.pace
        if self.next_at is not None:
            hand_set.waiting[self.seat] = self.next_at
            return
        run.finished_at = self.at
        run.dealt.clear()
        if hand_set.day:
            seat = room.seats[self.seat]
            seat.days_running = seat.days_running * (seat.last_day == hand_set.day - 1) + 1
            seat.last_day = hand_set.day
        if room.apart.get(self.seat) == self.set:
            room.apart[self.seat] = 0

    def records(self, room: Room) -> Iterable[Record]:
        return filter(None, [room.sets[self.set].runs[self.seat].last])

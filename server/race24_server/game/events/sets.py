"""Events of the sets that seats play at any time, apart from the room's matches."""

from collections.abc import Iterable
from copy import deepcopy

from ..matches import dealt_hands
from ..settings import Settings
from ..state import Draw, HandSet, Ms, Record, Room, SeatId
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


class SetEntered(Event, frozen=True, tag="SteppedAside"):
    """The seat is at work on a set, and no match deals to it or waits for it."""

    seat: SeatId
    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        room.set_apart(room.seats[self.seat], self.set, self.at)


class SetLeft(Event, frozen=True, tag="SteppedBack"):
    seat: SeatId

    def apply(self, room: Room) -> None:
        del room.apart[self.seat]
        if room.seats[self.seat].link:
            room.present[self.seat] = room.seats[self.seat]

"""Events of the sets that seats play at any time, apart from the room's matches."""

from collections.abc import Iterable
from copy import deepcopy

from ..matches import dealt_hands
from ..settings import Settings
from ..state import Draw, HandSet, Ms, Record, Room, SeatId, Turn, set_of
from .base import Erasure, Event

LAPSES_KEPT = 100


class Assigned(Event, frozen=True):
    """A new set opens: homework from the host, or a day's daily hands."""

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
    is_review: bool = False

    def apply(self, room: Room) -> None:
        room.sets_made = self.set
        room.has_history = True
        room.sets[self.set] = HandSet(
            id=self.set,
            settings=self.settings,
            deck=list(self.deck),
            count=self.count,
            assigned_at=self.at,
            seed=self.seed,
            title=self.title,
            is_review=self.is_review,
            due_at=self.due_at,
            seats=None if self.seats is None else list(self.seats),
            day=self.day,
        )
        room.last_day = self.day or room.last_day
        if not self.settings.levelled:
            for draw in self.deck:
                room.hands_seen = dealt_hands.remember(room.hands_seen, draw.cards)


class Rescheduled(Event, frozen=True):
    """The host has changed a set's due date, or taken it away."""

    set: int
    due_at: Ms | None

    def apply(self, room: Room) -> None:
        room.sets[self.set].due_at = self.due_at


class SetLapsed(Event, frozen=True):
    """The date is closing a set, and `SetClosed` follows.

    The server's date may be wrong, so the room remembers when the set was meant to be open.
    """

    set: int
    opens_at: Ms
    due_at: Ms

    def apply(self, room: Room) -> None:
        room.lapsed[self.set] = self.opens_at, self.due_at
        if len(room.lapsed) > LAPSES_KEPT:
            del room.lapsed[next(iter(room.lapsed))]


class SetReopened(Event, frozen=True):
    """A closed set is open again, because the host says so or a wrong date closed it."""

    hand_set: HandSet

    def apply(self, room: Room) -> None:
        room.sets[self.hand_set.id] = deepcopy(self.hand_set)
        room.last_day = self.hand_set.day or room.last_day
        room.lapsed.pop(self.hand_set.id, None)


class SetClosed(Event, frozen=True):
    """A set closes, and its open turns close as unfinished. `SetFiled` follows."""

    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        hand_set = room.sets[self.set]
        hand_set.closed_at = self.at
        hand_set.last_seat = room.seats_made
        hand_set.waiting.clear()
        for run in hand_set.runs.values():
            run.dealt.clear()
            if turn := run.open:
                turn.is_unfinished = turn.was_away = True
                run.close()

    def records(self, room: Room) -> Iterable[Record]:
        hand_set = room.sets[self.set]
        return [hand_set, *hand_set.unfinished_turns()]


class SetFiled(Event, frozen=True):
    """A closed set leaves the room, and from now on is only a record."""

    set: int

    def apply(self, room: Room) -> None:
        for run in room.sets.pop(self.set).runs.values():
            run.last = None
        room.apart = {
            seat: 0 if set_id == self.set else set_id for seat, set_id in room.apart.items()
        }


class SetDeleted(Erasure, frozen=True):
    """A closed set is deleted, with all that was played in it."""

    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        room.lapsed.pop(self.set, None)

    def records(self, room: Room) -> Iterable[Record]:
        return [HandSet(self.set, Settings(), [], 1, self.at, closed_at=self.at, deleted=True)]

    def erase_from(self, record: Record) -> bool:
        if isinstance(record, Turn) and set_of(record.id) == self.set:
            record.erase(record.seat)
            return True
        return False


class RunReset(Erasure, frozen=True):
    """What one seat has played in an open set is deleted, so that it can start again."""

    seat: SeatId
    set: int

    def apply(self, room: Room) -> None:
        self.erase_from(room.sets[self.set])
        room.deal_again_in(room.sets[self.set], self.seat)

    def erase_from(self, record: Record) -> bool:
        if isinstance(record, HandSet) and record.id == self.set:
            record.restart_for(self.seat, None)
            return True
        if isinstance(record, Turn) and set_of(record.id) == self.set:
            record.erase(self.seat)
            return True
        return False


class SetEntered(Event, frozen=True, tag="SteppedAside"):
    """The seat is at work on a set, and no match deals to it or waits for it."""

    seat: SeatId
    set: int
    at: Ms

    def apply(self, room: Room) -> None:
        room.set_apart(room.seats[self.seat], self.set, self.at)


class SetLeft(Event, frozen=True, tag="SteppedBack"):
    """The seat is done with sets, and takes part in matches again."""

    seat: SeatId

    def apply(self, room: Room) -> None:
        del room.apart[self.seat]
        if room.seats[self.seat].link:
            room.present[self.seat] = room.seats[self.seat]

"""The runs of a set, which each seat plays once, with no clock but the due date."""

from .. import commands as c
from .. import guards
from ..events import Event, sets
from ..mode import Commands
from ..moments import in_ms, is_due
from ..refusal import Refusal
from ..rounds import answers
from ..seats import classroom, teams
from ..state import HandSet, Ms, Room, Seat, SeatId, Turn, set_of
from ..state.hand_set import LEFT_LYING
from .base import Runs

_LONGEST_DAY = 26 * 3_600_000  # when the clocks go back


class SetRuns(Runs):
    """The rules for the runs of one set."""

    stored: HandSet

    def __init__(self, room: Room, hand_set: HandSet) -> None:
        super().__init__(room, hand_set, hand_set)
        self.set_id = hand_set.id

    @property
    def hands_each(self) -> int:
        return self.stored.count

    @property
    def may_spoil(self) -> bool:
        seats = self.stored.seats
        return self.set_id in self.room.sets and (seats is None or len(seats) > 1)

    def sent_in_time_at(self, seat: SeatId, arrived_at: Ms) -> Ms | None:
        return arrived_at if self.stored.is_open(arrived_at) else None

    def is_at_work(self, seat: Seat) -> bool:
        return bool(seat.link) and self.room.apart.get(seat.id) == self.set_id

    def is_timed(self, turn: Turn, ms: Ms) -> bool:
        """A page that has reconnected sends its answer before it is back in the set."""
        if turn.left_at and self.is_long_away(turn.left_at, turn.started_at + ms):
            return False
        return ms < LEFT_LYING * in_ms(self.settings.round_seconds)


def open_set(room: Room, set_id: int, now: Ms) -> HandSet:
    """The set with this id if it is open, or else a `Refusal`."""
    if set_id in room.sets and room.sets[set_id].is_open(now):
        return room.sets[set_id]
    if 1 <= set_id <= room.sets_made:
        raise _set_closed()
    raise no_such_set(set_id)


def _set_closed() -> Refusal:
    return Refusal("set_closed", "That set is closed.")


def no_such_set(set_id: int) -> Refusal:
    return Refusal("no_such_set", f"There is no set {set_id} for you in this room.")


def open_runs(room: Room, seat: SeatId, round_id: int, now: Ms) -> SetRuns:
    """The rules of the open set that a hand belongs to. A seat that lacks its card is refused."""
    classroom.refuse_without_the_card(room.seats[seat])
    return SetRuns(room, open_set(room, set_of(round_id), now))


def begin(room: Room, command: c.Begin, by: SeatId, now: Ms) -> list[Event]:
    """Take the seat into a set, and deal it a hand or give back the one that it left."""
    hand_set = open_set(room, command.set, now)
    if not hand_set.is_for(by):
        raise no_such_set(command.set)
    if is_due(hand_set.due_at, now) and by not in hand_set.runs:
        raise _set_closed()
    classroom.refuse_without_the_card(room.seats[by])
    turn = hand_set.turn_of(by)
    if hand_set.is_finished_by(by) or (turn and room.apart.get(by) == hand_set.id):
        return []
    runs = SetRuns(room, hand_set)
    entered = sets.SetEntered(by, hand_set.id, now)
    if turn:
        return [*runs.on_return(turn, turn.left_at, now), entered]
    return [entered, runs.deal(by, now, asked=True)]


def closing(hand_set: HandSet, at: Ms) -> list[Event]:
    """The events that close a set and turn it into a record."""
    return [sets.SetClosed(hand_set.id, at), sets.SetFiled(hand_set.id)]


def tick(room: Room, now: Ms) -> list[Event]:
    """Close a set that is due, deal the hands that are due, or bring a seat back to matches."""
    for hand_set in room.sets.values():
        if lapse := _lapse(hand_set, now):
            played_until = (run.finished_at for run in hand_set.runs.values())
            closed_at = max([lapse.due_at + hand_set.overtime, *played_until])
            return [lapse, *closing(hand_set, closed_at)]
        if hand_set.waiting:
            deals = SetRuns(room, hand_set).deals_due(now)
            if deals:
                return deals
    if 0 in room.apart.values() and not room.running:  # A seat is apart, but has no set.
        seat = next(seat for seat, set_id in room.apart.items() if not set_id)
        return [*teams.for_newcomer(room, seat), sets.SetLeft(seat)]
    return []


def _lapse(hand_set: HandSet, now: Ms) -> sets.SetLapsed | None:
    """A set closes when it is due. Daily hands also close if their day has yet to come."""
    if hand_set.due_at is None:
        return None
    opens_at = hand_set.due_at - _LONGEST_DAY if hand_set.day else hand_set.assigned_at
    if not hand_set.is_open(now) or (hand_set.day and now < opens_at):
        return sets.SetLapsed(hand_set.id, opens_at, hand_set.due_at)
    return None


def next_tick(room: Room, now: Ms) -> Ms | None:
    moments: list[Ms] = []
    for hand_set in room.sets.values():
        moments += hand_set.waiting.values()
        if due_at := hand_set.due_at:
            moments.append(due_at if now < due_at else due_at + hand_set.overtime)
    return min(moments, default=None)


def _submit(room: Room, command: c.Submit, by: SeatId, now: Ms) -> list[Event]:
    """An answer to a closed set is refused as unknown, so that the caller checks its records."""
    classroom.refuse_without_the_card(room.seats[by])
    hand_set = room.sets.get(set_of(command.round))
    if hand_set is None:
        raise answers.unknown_round(command.round)
    return SetRuns(room, hand_set).submit(command, by, command.arrived_at)


def _take_hint(room: Room, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
    return open_runs(room, by, command.round, now).take_hint(command, by, now)


def _pass(room: Room, command: c.SitOut, by: SeatId, now: Ms) -> list[Event]:
    return open_runs(room, by, command.round, now).pass_hand(command, by, now)


COMMANDS: Commands = {
    c.Submit: (guards.player, _submit),
    c.TakeHint: (guards.player, _take_hint),
    c.SitOut: (guards.player, _pass),
    c.Ready: (guards.player, answers.ignore_ready),
}
"""The rules for a command whose `round` is a set's."""

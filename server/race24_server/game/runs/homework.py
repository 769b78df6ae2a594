"""The runs of a set, which each seat plays once, with no clock but the due date."""

from .. import commands as c
from .. import guards
from ..events import Event, sets
from ..events.runs import TurnRestarted
from ..mode import Commands
from ..moments import in_ms
from ..refusal import Refusal
from ..rounds import answers
from ..seats import classroom, teams
from ..state import HandSet, Ms, Room, SeatId, Turn, set_of
from .base import Runs, was_begun

_LONGEST_DAY = 26 * 3_600_000  # when the clocks go back

_DISTRACTED_FACTOR = 5
"""A hand that took this many times `round_seconds` was left lying, and its time says nothing."""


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

    def is_timed(self, turn: Turn, ms: Ms) -> bool:
        is_in_this_set = self.room.apart.get(turn.seat) == self.set_id
        return is_in_this_set and ms < _DISTRACTED_FACTOR * in_ms(self.settings.round_seconds)


def open_set(room: Room, set_id: int, now: Ms) -> HandSet:
    """The set with this id if it is open, or else a `Refusal`."""
    if set_id in room.sets and room.sets[set_id].is_open(now):
        return room.sets[set_id]
    if 1 <= set_id <= room.sets_made:
        raise Refusal("set_closed", "That set is closed.")
    raise no_such_set(set_id)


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
    classroom.refuse_without_the_card(room.seats[by])
    turn = hand_set.turn_of(by)
    if hand_set.is_finished_by(by) or (turn and room.apart.get(by) == hand_set.id):
        return []
    events = [*suspend_hand(room, by, now), sets.SetEntered(by, hand_set.id, now)]
    if turn:
        return [*events, TurnRestarted(by, now, hand_set.id)]
    return [*events, SetRuns(room, hand_set).deal(by, now, asked=True)]


def suspend_hand(room: Room, seat: SeatId, now: Ms) -> list[Event]:
    """Mark the seat's hand in a set as interrupted, as the seat is turning to something else."""
    hand_set = room.sets.get(room.apart.get(seat, 0))
    turn = hand_set.turn_of(seat) if hand_set else None
    if hand_set and turn and was_begun(room.seats[seat], turn, now):
        return SetRuns(room, hand_set).interrupt(turn)
    return []


def closing(hand_set: HandSet, at: Ms) -> list[Event]:
    """The events that close a set and turn it into a record."""
    return [sets.SetClosed(hand_set.id, at), sets.SetFiled(hand_set.id)]


def tick(room: Room, now: Ms) -> list[Event]:
    """Close a set that is due, deal the hands that are due, or bring a seat back to matches."""
    for hand_set in room.sets.values():
        if lapse := _lapse(hand_set, now):
            return [lapse, *closing(hand_set, lapse.due_at)]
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
    if now >= hand_set.due_at or (hand_set.day and now < opens_at):
        return sets.SetLapsed(hand_set.id, opens_at, hand_set.due_at)
    return None


def next_tick(room: Room) -> Ms | None:
    moments = (
        due
        for hand_set in room.sets.values()
        for due in (hand_set.due_at, *hand_set.waiting.values())
    )
    return min(filter(None, moments), default=None)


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

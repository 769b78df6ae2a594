"""Pupils who share a device. Each has a seat, and one at a time has the socket."""

from ..commands import Resume
from ..events import Event
from ..events.seats import TabletShared
from ..matches.hand_rules import runs_of_seat
from ..modes import mode_of
from ..refusal import Refusal
from ..settings import Settings
from ..state import Room, Seat, SeatId, Tablet


def on_arrival(room: Room, seat: Seat, command: Resume) -> list[Event]:
    """The events for a seat that says, as it comes, whom it shares its device with."""
    holders = (room.by_token.get(token) for token in command.sharers)
    sharers = tuple(dict.fromkeys(one.id for one in holders if one and one.id != room.host))
    if seat.id not in sharers or len(sharers) < 2:
        return leaving(room, seat.id)
    tablet = Tablet(sharers, command.takes_turns)
    events: list[Event] = [] if room.tablets.get(seat.id) == tablet else [TabletShared(tablet)]
    for sharer in sharers:
        if sharer != seat.id:
            events += _handed_on(room, sharer)
    return events


def leaving(room: Room, seat: SeatId) -> list[Event]:
    """The events for a seat that has a device to itself."""
    return [TabletShared(Tablet((seat,)))] if seat in room.tablets else []


def _handed_on(room: Room, seat: SeatId) -> list[Event]:
    """A hand that lies while another pupil has the device says nothing of its player's pace."""
    runs = runs_of_seat(room, seat)
    turn = runs.stored.turn_of(seat) if runs else None
    return runs.interrupt(turn) if runs and turn and not turn.is_unseen else []


def is_in_the_way(room: Room, settings: Settings) -> bool:
    """Whether pupils share a device here, and this game cannot be fair to them."""
    return mode_of(settings).traits.head_to_head and any(map(room.is_waiting_a_turn, room.tablets))


def refuse_if_in_the_way(room: Room, settings: Settings) -> None:
    if is_in_the_way(room, settings):
        raise Refusal(
            "shared_device",
            "In this game any two players may have to race each other, so each needs a device.",
        )

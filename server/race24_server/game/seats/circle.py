"""What keeps a few friends together: getting one's seat back, and calling for a rematch."""

from ..commands import CallRematch, Knock, LetIn
from ..events import Event
from ..events.matches import RematchCalled
from ..events.seats import Knocked
from ..guards import runs_without_its_host
from ..refusal import Refusal
from ..state import Holder, Knocker, Ms, Room, Seat, SeatId
from . import classroom, names
from .roster import guest_seat, signing_out
from .seating import claim, refuse_if_banned

MOST_FRIENDS = 12

KNOCK_LASTS = 60_000
"""How long a knock stands. Whoever is still waiting knocks again before half of this is gone."""


def knocker_of(seat: Seat, now: Ms) -> Knocker | None:
    """Who has lately asked for this seat, unless its holder is connected."""
    is_fresh = seat.knocker and now < seat.knocker.at + KNOCK_LASTS
    return seat.knocker if is_fresh and not seat.link else None


def is_being_knocked_for(seat: Seat, now: Ms) -> bool:
    knocker = knocker_of(seat, now)
    return knocker is not None and not knocker.turned_away


def knock(room: Room, command: Knock, by: SeatId, now: Ms) -> list[Event]:
    """Ask the host for a seat.

    Only one may ask at a time, so that the host's tap cannot go to somebody who has pushed in.
    """
    if command.token in room.by_token:
        return []
    refuse_if_banned(room, command.token, command.device)
    classroom.refuse_without_the_host(room)
    seat = room.lookalike(names.tidy(command.name, command.capacity.name_length))
    if seat is None or seat.is_bot or seat.id == room.host:
        raise Refusal("no_such_seat", "No guest in this room has that name.")
    earlier = knocker_of(seat, now)
    is_theirs = earlier and earlier.token == command.token
    is_waiting = earlier and not earlier.turned_away
    if command.withdraw:
        return [Knocked(seat.id, None)] if is_theirs and is_waiting else []
    in_another_tab = earlier and command.device and earlier.device == command.device
    if seat.link or (is_waiting and not is_theirs and not in_another_tab):
        raise Refusal("name_taken", "Somebody is using that seat, or asking for it.")
    if earlier and is_theirs and earlier.turned_away:
        raise Refusal("turned_away", "The host has said no.")
    if earlier and is_theirs and now < earlier.at + KNOCK_LASTS // 2:
        return []
    return [Knocked(seat.id, Knocker(command.token, command.device, now))]


def let_in(room: Room, command: LetIn, by: SeatId, now: Ms) -> list[Event]:
    """Answer a knock. A second tap, or one after the knocker has given up, changes nothing."""
    seat = guest_seat(room, command.seat)
    knocker = knocker_of(seat, now)
    if knocker is None or knocker.turned_away:
        return [Knocked(seat.id, knocker)]
    if not command.yes:
        return [Knocked(seat.id, Knocker(knocker.token, None, now, turned_away=True))]
    claimed = claim(room, seat.id, Holder(knocker.token, knocker.device), now, by_the_host=True)
    return [Knocked(seat.id, None), *signing_out(seat), *claimed]


def may_call_rematch(room: Room) -> bool:
    is_over = room.match is not None and room.match.finished
    return is_over and runs_without_its_host(room) and len(room.present) <= MOST_FRIENDS


def call_rematch(room: Room, command: CallRematch, by: SeatId, now: Ms) -> list[Event]:
    if not (room.match and may_call_rematch(room)):
        raise Refusal("wrong_phase", "A rematch is for a few friends, after a match.")
    return [] if by in room.match.rematch else [RematchCalled(by)]


def all_want_a_rematch(room: Room) -> bool:
    """Whether everybody here has called for a rematch.

    At least two must be here, so that nobody starts one alone while the others reconnect.
    """
    called = room.match.rematch if room.match and may_call_rematch(room) else ()
    return len(room.present) > 1 and room.present.keys() <= set(called)


def is_rematch_overdue(room: Room, now: Ms) -> bool:
    """Whether all who had not called for a rematch have left, and are not just reloading."""
    match = room.match
    if not (match and match.rematch and all_want_a_rematch(room)) or room.queue:
        return False
    return not any(room.was_just_here(seat, now) for seat in room.seats if seat not in room.present)

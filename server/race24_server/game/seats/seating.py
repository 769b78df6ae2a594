"""Coming into a room, and dropping out of it."""

from collections.abc import Iterable

from ... import FORMAT
from ..commands import (
    Capacity,
    ChooseFace,
    Credit,
    Join,
    Leave,
    Project,
    Resume,
    ServerGone,
    StillHere,
)
from ..events import Event
from ..events.claims import ClaimBegun
from ..events.hosts import ProjectorArrived, ProjectorLeft, ProjectorLinked
from ..events.seats import (
    Arrived,
    Claimed,
    DelayCredited,
    FaceChosen,
    Left,
    NameBarred,
    Released,
    Removed,
    SeatAdded,
)
from ..levelling import handicap
from ..modes import mode_of
from ..refusal import Refusal
from ..rounds.delays import CREDIT_CAP
from ..settings import Settings
from ..state import Holder, Link, Ms, Network, Room, Seat, SeatId, server_of
from . import classroom, held_back, names, tablets, teams

CREDIT_STEP = 5
"""Credit is logged in steps of this many ms, so that a steady connection writes nothing."""

_CREDIT_SLACK = 2
"""How far a round trip may dip below its step, so that one on the edge is not logged each time."""


def new_room(code: str, settings: Settings, name: str, token: str, projector: str, now: Ms) -> Room:
    """A new room, whose host has yet to arrive. Without a name the host does not play."""
    host = Seat(seat_id(1), name, token=token, away_since=now)
    return Room(FORMAT, code, settings, host.id, projector, seats={host.id: host}, seats_made=1)


def seat_id(number: int) -> SeatId:
    return f"s{number}"


def join(room: Room, command: Join, by: SeatId, now: Ms) -> list[Event]:
    """Give a newcomer a new seat or a listed name. A repeated join resumes the seat that it got."""
    if command.token in room.by_token:
        return resume(room, Resume(command.token, command.link), by, now)
    refuse_if_banned(room, command.token, command.device)
    if room.class_list and classroom.is_closed_without_host(room):
        raise Refusal("needs_card", "Wait for the host, or come in with your own card.")
    classroom.refuse_without_the_host(room)
    if room.settings.locked:
        raise Refusal("room_locked", "The host has locked this room.")
    own = []
    if command.device:
        own = [seat for seat in room.seats.values() if seat.device == command.device]
    if count_in_use(room, own) >= command.capacity.seats_per_device:
        raise Refusal("too_many_seats", "This browser has too many players in this room.")
    events: list[Event] = []
    if room.class_list:
        taken = _listed_seat(room, names.tidy(command.name, command.capacity.name_length)).id
        events += tablets.leaving(room, taken)
    else:
        for spare in _seats_to_drop(room, own, command.capacity):
            events += [Released(spare.id), Removed(spare.id)]
        added = _new_seat(room, command)
        events.append(added)
        taken = added.seat
    events += claim(room, taken, Holder(command.token, command.device), now)
    return events + _arrive(room, taken, command.link, now)


def claim(
    room: Room, seat_id: SeatId, holder: Holder, now: Ms, *, by_the_host: bool = False
) -> list[Event]:
    """Give a seat to this holder. Only a claim that the host did not grant counts as a move."""
    seat = room.seats.get(seat_id)
    claimed = Claimed(seat_id, holder.token, holder.device)
    if not (seat and seat.listed):
        return [*_unbarring(seat), claimed]
    if by_the_host:
        return [*_unbarring(seat), ClaimBegun(seat.id, holder, now), claimed]
    displaced = Holder(seat.token, seat.device) if seat.token else None
    earlier = displaced or (seat.claims[-1].holder if seat.claims else None)
    is_same_device = earlier and holder.device and earlier.device == holder.device
    moved = bool(earlier or seat.by_card) and not is_same_device
    return [*_unbarring(seat), ClaimBegun(seat.id, holder, now, moved, displaced), claimed]


def _unbarring(seat: Seat | None) -> list[Event]:
    return [NameBarred(seat.id, barred=False)] if seat and seat.barred else []


def _new_seat(room: Room, command: Join) -> SeatAdded:
    if room.settings.generated_names:
        name = names.generate(command.seed, lambda name: bool(room.lookalike(name)))
    else:
        name = free_name(room, names.tidy(command.name, command.capacity.name_length))
        if not command.distinct:
            _refuse_if_perhaps_returning(room, name)
    return SeatAdded(seat_id(room.seats_made + 1), name)


def _refuse_if_perhaps_returning(room: Room, name: str) -> None:
    """Somebody who types an absent player's name without its accents is probably that player."""
    for seat in room.seats.values():
        is_absent = seat.is_pupil and not seat.link and seat.id != room.host
        if is_absent and names.without_accents(seat.name) == names.without_accents(name):
            refusal = Refusal("name_alike", "An absent player's name differs only in its accents.")
            refusal.name = seat.name
            raise refusal


def _seats_to_drop(room: Room, own: list[Seat], capacity: Capacity) -> list[Seat]:
    """The unused seats to remove for a newcomer, whose device has the seats in `own` already.

    Only seats in use fill a room. One that has played stays for its history, and takes no space.
    """
    most = 1 if mode_of(room.settings).traits.private else capacity.seats
    too_many_on_device = max(len(own) + 1 - capacity.seats_per_device, 0)
    spare = _unused(room, own)[:too_many_on_device]
    if len(room.seats) < most:
        return spare
    if count_in_use(room, room.seats.values()) >= most:
        raise Refusal("room_full", f"This room is full: it seats {most}.")
    player_seats = len(room.seats) if room.seats[room.host].plays else len(room.seats) - 1
    if spare or player_seats < most:
        return spare
    return _unused(room, room.seats.values())[:1]


def is_in_use(room: Room, seat: Seat) -> bool:
    """Whether a player is here, or in the match under way. A bot or a playing host always is."""
    in_match = room.running and seat.id in room.running.tallies
    is_here = seat.link or room.is_waiting_a_turn(seat.id)
    return seat.plays and bool(is_here or in_match or seat.is_bot or seat.id == room.host)


def count_in_use(room: Room, seats: Iterable[Seat]) -> int:
    return sum(is_in_use(room, seat) for seat in seats)


def is_worth_keeping(seat: Seat) -> bool:
    """Whether the seat is never removed to make way for a newcomer."""
    return seat.has_history or seat.card is not None


def _unused(room: Room, seats: Iterable[Seat]) -> list[Seat]:
    """The seats whose holders left without having played, in the order that they left."""
    idle = (
        s for s in seats if not (is_worth_keeping(s) or s.id == room.host or is_in_use(room, s))
    )
    return sorted(idle, key=lambda seat: seat.away_since)


def free_name(room: Room, name: str, owner: Seat | None = None) -> str:
    """Return the name, or refuse if it looks like that of any seat but `owner`."""
    holder = room.lookalike(name)
    if holder and holder is not owner:
        raise Refusal("name_taken", "That name, or one that looks like it, is taken.")
    return name


def _listed_seat(room: Room, name: str) -> Seat:
    seat = room.lookalike(name)
    if not (seat and seat.listed):
        raise Refusal("not_listed", "That name is not on the class list.")
    _refuse_if_held_back(room, seat)
    if not can_be_claimed(room, seat):
        raise Refusal("name_taken", "Somebody is playing under that name. The host can free it.")
    return seat


def _refuse_if_held_back(room: Room, seat: Seat) -> None:
    if seat.id in held_back.put_out(room):
        raise Refusal("not_listed", "The host has taken that name out of the competition.")
    if seat.id in held_back.without_a_class(room):
        raise Refusal("not_listed", "The host has yet to give that name a class.")


def can_be_claimed(room: Room, seat: Seat) -> bool:
    """A listed name is free for another device, unless its holder is here or in mid-match."""
    return not seat.is_held or not is_in_use(room, seat)


def resume(room: Room, command: Resume, by: SeatId, now: Ms) -> list[Event]:
    """Connect the holder of a token, which may be that of a card, to their seat."""
    seat = room.by_token.get(command.token)
    if seat is None:
        refuse_if_banned(room, command.token)
        raise _no_seat_for(room, command.token)
    by_card = command.token != seat.token
    apart = 0 if command.apart else None
    if by_card and not seat.by_card:
        _refuse_if_held_back(room, seat)
    events = _unbarring(seat)
    if seat.listed and seat.by_card and not by_card:
        if seat.link and room.apart.get(seat.id):
            raise Refusal("needs_card", "Somebody is doing homework with this name's card.")
        events.append(ClaimBegun(seat.id, Holder(command.token, seat.device), now))
    network = command.network if seat.id == room.host else None
    if seat.id == room.host and command.projector and not room.projector:
        events.append(ProjectorLinked(command.projector))
    events += tablets.on_arrival(room, seat, command)
    return events + _arrive(
        room, seat.id, command.link, now, by_card=by_card, apart=apart, network=network
    )


def _no_seat_for(room: Room, token: str) -> Refusal:
    """The refusal of a token that has no seat.

    If the token lost its name to another device, the refusal gives that name. Such a token is worth
    keeping, as the host may give the name back.
    """
    for seat in room.seats.values():
        if any(claim.displaced and claim.displaced.token == token for claim in seat.claims):
            refusal = Refusal("bad_token", "That name has been tapped on another device.")
            refusal.name = seat.name
            return refusal
    return Refusal("bad_token", "That token has no seat in this room.")


def project(room: Room, command: Project, by: SeatId, now: Ms) -> list[Event]:
    if command.token != room.projector:
        raise Refusal("bad_token", "That is not this room's projector link.")
    is_here = command.link in room.projectors
    return [] if is_here else [ProjectorArrived(command.link, command.network)]


def refuse_if_banned(room: Room, token: str, device: str | None = None) -> None:
    if any(token in ban or device in ban for ban in room.bans):
        raise Refusal("banned", "The host has banned you from this room.")


def _arrive(
    room: Room,
    seat: SeatId,
    link: Link,
    now: Ms,
    *,
    by_card: bool = False,
    apart: int | None = None,
    network: Network | None = None,
) -> list[Event]:
    if seat == room.host and not room.seats[seat].plays:
        return [Arrived(seat, link, network=network)]
    events: list[Event] = []
    match = room.running
    if apart is None:
        events += teams.for_newcomer(room, seat)
        if match:
            events += mode_of(match.settings).before_arrival(room, match, seat, now)
    return [
        *events,
        Arrived(seat, link, now, by_card, apart, network, handicap.if_late(room, seat)),
    ]


def choose_face(room: Room, command: ChooseFace, by: SeatId, now: Ms) -> list[Event]:
    face = command.character, command.colour
    return [] if room.faces.get(by) == face else [FaceChosen(by, face)]


def leave(room: Room, command: Leave, by: SeatId, now: Ms) -> list[Event]:
    """Mark a seat or a projector as gone. An old socket that closes late changes nothing."""
    if command.link in room.projectors:
        return [ProjectorLeft(command.link)]
    seat = room.seats.get(by)
    return [Left(by, now)] if seat and seat.link == command.link else []


def still_here(room: Room, command: StillHere, by: SeatId, now: Ms) -> list[Event]:
    """Bring back a seat that another server marked away by mistake."""
    seat = room.seats.get(by)
    if seat is None or seat.link or not seat.is_held:
        return []
    return _arrive(room, by, command.link, now, by_card=seat.by_card, apart=room.apart.get(by))


def server_gone(room: Room, command: ServerGone, by: SeatId, now: Ms) -> list[Event]:
    """Mark all the seats and projectors of a dead server as gone."""
    seats = room.seats.values()
    seats_left = [Left(s.id, now) for s in seats if s.link and server_of(s.link) == command.server]
    projectors_left = [
        ProjectorLeft(link) for link in room.projectors if server_of(link) == command.server
    ]
    return [*seats_left, *projectors_left]


def credit(room: Room, command: Credit, by: SeatId, now: Ms) -> list[Event]:
    """Log a seat's measured round trip as its credit, rounded down to a step."""
    seat = room.seats.get(by)
    if not seat or seat.link != command.link or not credit_needs_update(seat, command.round_trip):
        return []
    return [DelayCredited(by, min(command.round_trip, CREDIT_CAP) // CREDIT_STEP * CREDIT_STEP)]


def credit_needs_update(seat: Seat, round_trip: Ms) -> bool:
    """Whether the seat's credit is far enough from this round trip to be logged again."""
    if seat.credit is None:
        return True
    return not -_CREDIT_SLACK <= min(round_trip, CREDIT_CAP) - seat.credit < CREDIT_STEP

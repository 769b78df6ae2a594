"""A room's class list, and making one pupil of two."""

from collections.abc import Sequence

from ..commands import Capacity, Enrol, Merge, Pupil
from ..events import Event
from ..events.seats import (
    CardsIssued,
    ClassListSet,
    FullNamesSet,
    IdsSet,
    Merged,
    Released,
    Removed,
    Renamed,
    SeatAdded,
    TeamsSet,
)
from ..modes import mode_of
from ..refusal import Refusal
from ..state import Ms, Room, Seat, SeatId
from . import names
from .roster import guest_seat, person, player_seat
from .seating import is_in_use, seat_id


def enrol(room: Room, command: Enrol, by: SeatId, now: Ms) -> list[Event]:
    """A pupil who is sent with no seat, and is there already under that very name, keeps it."""
    pupils, taken = [], {pupil.seat for pupil in command.pupils}
    for pupil in command.pupils:
        name = _tidy(pupil.name, command.capacity.name_length)
        full = _tidy(pupil.full_name, names.LONGEST_FULL_NAME) if pupil.full_name else None
        seat, holder = pupil.seat, room.lookalike(name)
        if seat is None and holder and holder.id not in taken and _is_same(holder, name, full):
            seat, full = holder.id, holder.full_name
            taken.add(seat)
        pupils.append(Pupil(name, full or name, seat, pupil.team, pupil.ids))
    return _listing(room, pupils, command.capacity)


def _is_same(seat: Seat, name: str, full_name: str | None) -> bool:
    return names.name_key(seat.name) == names.name_key(name) and full_name in (None, seat.full_name)


def _tidy(name: str, longest: int) -> str:
    try:
        return names.tidy(name, longest)
    except Refusal as refusal:
        raise _about(name, refusal.code, refusal.message) from None


def _about(name: str, code: str, message: str) -> Refusal:
    refusal = Refusal(code, f"{name[:40]}: {message}")
    refusal.name = name[:40]
    return refusal


def _listing(room: Room, pupils: Sequence[Pupil], capacity: Capacity) -> list[Event]:
    if mode_of(room.settings).traits.private:
        raise Refusal("wrong_phase", "Solo play has no class list.")
    events: list[Event] = []
    seats: dict[SeatId, Pupil] = {}
    made = room.seats_made
    for pupil in pupils:
        if pupil.seat is None:
            made += 1
            events.append(SeatAdded(seat_id(made), pupil.name))
        elif person(player_seat(room, pupil.seat)).name != pupil.name:
            events.append(Renamed(pupil.seat, pupil.name))
        seats[pupil.seat or seat_id(made)] = pupil
    left_out = [seat for seat in room.seats.values() if seat.id not in seats]
    never_used = {s.id for s in left_out if not (s.is_held or s.has_history or s.is_bot)}
    _refuse_twins(pupils, seats, [s.name for s in left_out if s.plays and s.id not in never_used])
    if seats and len(seats) + sum(is_in_use(room, seat) for seat in left_out) > capacity.seats:
        raise Refusal("room_full", f"The list is too long: a room seats {capacity.seats}.")
    full = {seat: pupil.full_name for seat, pupil in seats.items() if pupil.full_name}
    removed = [Removed(seat.id) for seat in left_out if seat.id in never_used]
    named = [FullNamesSet(full)] if full else []
    ids = {seat: pupil.ids for seat, pupil in seats.items() if pupil.ids is not None}
    identified = [IdsSet(ids)] if ids else []
    dropped = {seat.id: None for seat in left_out if seat.listed and seat.card and seats}
    return [
        *[CardsIssued(dict(dropped))] * bool(dropped),
        *removed,
        *events,
        *named,
        *identified,
        *_teams(room, seats),
        ClassListSet(frozenset(seats)),
    ]


def _refuse_twins(pupils: Sequence[Pupil], seats: dict[SeatId, Pupil], others: list[str]) -> None:
    """Names that only look alike are the host's affair: `Li Na` and `Lina` may be two pupils."""
    seen, seated = set(map(names.name_key, others)), set(map(id, seats.values()))
    for pupil in pupils:
        key = names.name_key(pupil.name)
        if key in seen or id(pupil) not in seated:
            raise _about(
                pupil.name, "name_taken", "This name is there twice. Add an initial to one."
            )
        seen.add(key)


def _teams(room: Room, seats: dict[SeatId, Pupil]) -> list[Event]:
    teams = {seat: pupil.team for seat, pupil in seats.items() if pupil.team is not None}
    if teams and room.running:
        raise Refusal("wrong_phase", "Teams change only between matches.")
    if wrong := [team for team in teams.values() if not 0 <= team < room.settings.teams]:
        raise Refusal("bad_message", f"This room has no team {wrong[0]}.")
    return [TeamsSet(dict(teams), picked=True)] if teams else []


def merge(room: Room, command: Merge, by: SeatId, now: Ms) -> list[Event]:
    """`seat` goes, and all that it played counts as `into`'s."""
    if room.merged.get(command.seat) == command.into:
        return []
    seat, into = person(guest_seat(room, command.seat)), person(player_seat(room, command.into))
    if seat is into:
        raise Refusal("no_such_seat", "It takes two pupils to merge.")
    if room.running:
        raise Refusal("wrong_phase", "Pupils are merged only between matches.")
    events: list[Event] = [Released(seat.id), Merged(seat.id, into.id), Removed(seat.id)]
    if seat.listed:
        listed = {other.id for other in room.seats.values() if other.listed}
        events.append(ClassListSet(frozenset(listed - {seat.id} | {into.id})))
    return events

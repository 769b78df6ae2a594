"""Setting a room's class list, and merging two seats of one pupil."""

from collections.abc import Sequence
from math import log

from msgspec.structs import replace

from ..commands import Capacity, Enrol, Merge, Pupil
from ..events import Event
from ..events.seats import (
    CardsIssued,
    ClassesSet,
    ClassListSet,
    FullNamesSet,
    IdsSet,
    Merged,
    PacesEstimated,
    Released,
    Removed,
    Renamed,
    SeatAdded,
    TeamsSet,
)
from ..levelling.pace import NEWCOMER_VARIANCE
from ..matches.finishing import earnings
from ..modes import mode_of
from ..refusal import Refusal
from ..state import Earnings, Ms, Pace, Room, Seat, SeatId
from . import names
from .roster import guest_seat, person, player_seat
from .seating import count_in_use, seat_id


def enrol(room: Room, command: Enrol, by: SeatId, now: Ms) -> list[Event]:
    """Replace the class list. A pupil sent with no seat keeps the one that has their name."""
    pupils = []
    taken = {pupil.seat for pupil in command.pupils}
    for pupil in command.pupils:
        name = _tidy(pupil.name, command.capacity.name_length)
        full_name = _tidy(pupil.full_name, names.LONGEST_FULL_NAME) if pupil.full_name else None
        seat = pupil.seat
        holder = room.lookalike(name)
        if seat is None and holder and holder.id not in taken and _is_same(holder, name, full_name):
            seat = holder.id
            full_name = holder.full_name
            taken.add(seat)
        class_name = pupil.class_name and _tidy(pupil.class_name, names.LONGEST_CLASS_NAME)
        pupils.append(
            replace(pupil, name=name, full_name=full_name or name, seat=seat, class_name=class_name)
        )
    return _listing_events(room, pupils, command.capacity)


def _is_same(seat: Seat, name: str, full_name: str | None) -> bool:
    return names.name_key(seat.name) == names.name_key(name) and full_name in (None, seat.full_name)


def _tidy(name: str, longest: int) -> str:
    try:
        return names.tidy(name, longest)
    except Refusal as refusal:
        raise _refusal_about(name, refusal.code, refusal.message) from None


def _refusal_about(name: str, code: str, message: str) -> Refusal:
    refusal = Refusal(code, f"{name[:40]}: {message}")
    refusal.name = name[:40]
    return refusal


def _listing_events(room: Room, pupils: Sequence[Pupil], capacity: Capacity) -> list[Event]:
    if mode_of(room.settings).traits.private:
        raise Refusal("wrong_phase", "Solo play has no class list.")
    added_or_renamed: list[Event] = []
    seats: dict[SeatId, Pupil] = {}
    made = room.seats_made
    for pupil in pupils:
        if pupil.seat is None:
            made += 1
            added_or_renamed.append(SeatAdded(seat_id(made), pupil.name))
        elif person(player_seat(room, pupil.seat)).name != pupil.name:
            added_or_renamed.append(Renamed(pupil.seat, pupil.name))
        seats[pupil.seat or seat_id(made)] = pupil
    left_out = [seat for seat in room.seats.values() if seat.id not in seats]
    never_used = {s.id for s in left_out if not (s.is_held or s.has_history or s.is_bot)}
    other_names = [seat.name for seat in left_out if seat.plays and seat.id not in never_used]
    _refuse_duplicates(pupils, seats, other_names)
    if seats and len(seats) + count_in_use(room, left_out) > capacity.seats:
        raise Refusal("room_full", f"The list is too long: a room seats {capacity.seats}.")

    events: list[Event] = []
    losing_cards = [seat.id for seat in left_out if seat.listed and seat.card]
    if seats and losing_cards:  # Clearing the whole list leaves the cards valid.
        events.append(CardsIssued(dict.fromkeys(losing_cards)))
    events += [Removed(seat.id) for seat in left_out if seat.id in never_used]
    events += added_or_renamed
    full_names = {seat: pupil.full_name for seat, pupil in seats.items() if pupil.full_name}
    if full_names:
        events.append(FullNamesSet(full_names))
    ids = {seat: pupil.ids for seat, pupil in seats.items() if pupil.ids is not None}
    if ids:
        events.append(IdsSet(ids))
    return [*events, *_teams(room, seats), *_origins(room, seats), ClassListSet(frozenset(seats))]


def _origins(room: Room, seats: dict[SeatId, Pupil]) -> list[Event]:
    """What pupils bring from their own classes. A pace from elsewhere is only a first guess."""
    classes = {seat: one.class_name for seat, one in seats.items() if one.class_name is not None}
    _refuse_a_change_of_division(room, classes)
    paced = {seat.id for seat in room.seats.values() if seat.pace or seat.paces}
    paces = {
        seat: Pace(round(log(pupil.pace_ms), 3), NEWCOMER_VARIANCE)
        for seat, pupil in seats.items()
        if pupil.pace_ms and seat not in paced
    }
    events: list[Event] = [ClassesSet(classes)] if classes else []
    return [*events, PacesEstimated(paces)] if paces else events


def _refuse_a_change_of_division(room: Room, classes: dict[SeatId, str]) -> None:
    """A pupil's hands so far were of one division's deck, so their class must stay within it."""
    tallies = room.running.tallies if room.running else {}
    for seat, name in classes.items():
        is_moved = seat in tallies and name != room.seats[seat].class_name
        if is_moved and room.settings.division_of(name) != tallies[seat].division:
            words = "This pupil has begun the match in another division."
            raise _refusal_about(room.seats[seat].name, "wrong_phase", words)


def _refuse_duplicates(
    pupils: Sequence[Pupil], seats: dict[SeatId, Pupil], others: list[str]
) -> None:
    """Refuse a list that has one name twice, or gives one seat to two pupils.

    Names that only look alike are left to the host: `Li Na` and `Lina` may be two pupils.
    """
    seen = set(map(names.name_key, others))
    seated = set(map(id, seats.values()))
    for pupil in pupils:
        key = names.name_key(pupil.name)
        if key in seen or id(pupil) not in seated:
            raise _refusal_about(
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
    """Remove `seat`, and count all that it played as `into`'s."""
    if room.merged.get(command.seat) == command.into:
        return []
    seat = person(guest_seat(room, command.seat))
    into = person(player_seat(room, command.into))
    if seat is into:
        raise Refusal("no_such_seat", "It takes two pupils to merge.")
    if room.running:
        raise Refusal("wrong_phase", "Pupils are merged only between matches.")
    merged = Merged(seat.id, into.id, _counted_twice(room, command))
    events: list[Event] = [Released(seat.id), merged, Removed(seat.id)]
    if seat.listed:
        listed = {other.id for other in room.seats.values() if other.listed}
        events.append(ClassListSet(frozenset(listed - {seat.id} | {into.id})))
    return events


def _counted_twice(room: Room, command: Merge) -> Earnings:
    """A match that a pupil played under both names counts once, with the better result."""
    latest = [room.match] if room.match else []
    matches = [*(one for one in command.matches if one.number < room.matches_begun), *latest]
    ones = room.with_merged(command.seat)
    others = room.with_merged(command.into)
    apart = earnings(room, matches, ones) + earnings(room, matches, others)
    return apart - earnings(room, matches, ones + others)

"""The host's commands about who is in the room."""

from ..commands import AddBot, Forget, Handicap, LiftBans, Reissue, Release, Remove, Rename
from ..events import Event
from ..events.seats import (
    BansLifted,
    BotAdded,
    CardsIssued,
    ClassListSet,
    Erased,
    FullNamesSet,
    HandicapSet,
    NameBarred,
    Released,
    Removed,
    Renamed,
)
from ..matches.finishing import lost_with
from ..modes import mode_of
from ..refusal import Refusal
from ..state import BOT_PREFIX, NO_HANDICAP, Card, Holder, Ms, Room, Seat, SeatId
from . import bots, held_back, names, teams
from .seating import claim, count_in_use, free_name

SAME_LESSON = 3_600_000
"""For how long after a match the points scored under a wrong claim can still be dropped."""


def rename(room: Room, command: Rename, by: SeatId, now: Ms) -> list[Event]:
    seat = person(player_seat(room, command.seat))
    name = names.tidy(command.name, command.capacity.name_length)
    events: list[Event] = [Renamed(seat.id, free_name(room, name, owner=seat))]
    if seat.full_name == seat.name:  # The list had no longer name, so the reports follow.
        events.append(FullNamesSet({seat.id: name}))
    return events


def remove(room: Room, command: Remove, by: SeatId, now: Ms) -> list[Event]:
    """Put a player out of the room. A name on the class list stays there, free to be claimed."""
    seat = guest_seat(room, command.seat)
    released = Released(seat.id, command.ban)
    if not seat.listed:
        return [released, Removed(seat.id)]
    if not command.ban:
        # Their place in a competition goes to the next best, until the host frees the name.
        is_competing = room.running and room.settings.stages
        return [*signing_out(seat), NameBarred(seat.id)] if is_competing else signing_out(seat)
    if seat.by_card:  # The token is an earlier holder's, who has done no wrong.
        return [Released(seat.id), CardsIssued({seat.id: None}), NameBarred(seat.id)]
    return [released, NameBarred(seat.id)]


def release(room: Room, command: Release, by: SeatId, now: Ms) -> list[Event]:
    """Free a listed name for another device. With `wipe`, drop its latest match too."""
    seat = guest_seat(room, command.seat)
    if not seat.listed:
        raise Refusal("not_listed", "That name is not on the class list.")
    events = signing_out(seat)
    if seat.id in held_back.put_out(room):
        events.append(NameBarred(seat.id, barred=False))
    if command.wipe and room.match and can_wipe(room, seat, now):
        events.append(Erased(seat.id, room.match.number, lost_with(room, [room.match], seat.id)))
    return events


def signing_out(seat: Seat) -> list[Event]:
    """The events that take a seat from every device. Its card works again once typed or scanned."""
    if not (seat.card and seat.card.key):
        return [Released(seat.id)]
    return [Released(seat.id), CardsIssued({seat.id: Card(seat.card.code, key="", token="")})]


def can_wipe(room: Room, seat: Seat, now: Ms) -> bool:
    """Whether the latest match's points may be those of whoever holds the seat now."""
    match = room.match
    if not (match and seat.listed and seat.id in match.tallies):
        return False
    was_theirs = seat.claimed_after < match.number and abs(now - match.finished_at) < SAME_LESSON
    return was_theirs or not match.finished


def reissue(room: Room, command: Reissue, by: SeatId, now: Ms) -> list[Event]:
    """Give a new token to somebody who has lost theirs. The old one stops working."""
    seat = person(guest_seat(room, command.seat))
    holder = Holder(command.token, seat.device)
    return [*signing_out(seat), *claim(room, seat.id, holder, now, by_the_host=True)]


def forget(room: Room, command: Forget, by: SeatId, now: Ms) -> list[Event]:
    """Delete a player and all their history, including that of seats merged into theirs."""
    erased = [Erased(old) for old in room.with_merged(command.seat)[1:]]
    if command.seat in room.former:
        return [*erased, Erased(command.seat)]
    seat = guest_seat(room, command.seat)
    events: list[Event] = [Released(seat.id), Removed(seat.id), *erased, Erased(seat.id)]
    if seat.listed and sum(other.listed for other in room.seats.values()) == 1:
        events.append(ClassListSet(frozenset()))  # An empty list would let nobody in.
    return events


def set_handicap(room: Room, command: Handicap, by: SeatId, now: Ms) -> list[Event]:
    """Fix a player's handicap, or let it follow their pace. It counts from the next hand."""
    percent = None if command.handicap is None else round(command.handicap * NO_HANDICAP)
    return [HandicapSet(player_seat(room, command.seat).id, percent)]


def add_bot(room: Room, command: AddBot, by: SeatId, now: Ms) -> list[Event]:
    """Add a computer player. If a round is on, it plays from the next hand."""
    mode = mode_of(room.settings)
    match = room.running
    if not mode.traits.ranked:
        raise Refusal("wrong_phase", "This game has no rivals.")
    in_use = count_in_use(room, room.seats.values())
    if len(room.bots) >= bots.MOST_BOTS or in_use >= command.capacity.seats:
        raise Refusal(
            "room_full", f"This room is full, or has its {bots.MOST_BOTS} computer players."
        )
    seat = f"{BOT_PREFIX}{room.seats_made + 1}"
    name = names.for_bot(lambda name: bool(room.lookalike(name)))
    level = bots.MATCHING if command.level == "match" else command.level
    entered = mode.pacing.before_arrival(room, match, seat, now) if match else []
    return [BotAdded(seat, name, level), *teams.for_newcomer(room, seat), *entered]


def person(seat: Seat) -> Seat:
    """Return the seat, or refuse if it is a computer player's."""
    if seat.is_bot:
        raise Refusal("no_such_seat", "That is a computer player.")
    return seat


def lift_bans(room: Room, command: LiftBans, by: SeatId, now: Ms) -> list[Event]:
    return [BansLifted()]


def player_seat(room: Room, seat: SeatId) -> Seat:
    """The seat with this id, or a `Refusal` unless it is a player's."""
    if seat not in room.seats or not room.seats[seat].plays:
        raise Refusal("no_such_seat", "No player has that seat.")
    return room.seats[seat]


def guest_seat(room: Room, seat: SeatId) -> Seat:
    """The seat with this id, or a `Refusal` unless it is a player's other than the host's."""
    if seat == room.host:
        raise Refusal("no_such_seat", "The host's own seat goes only with the room.")
    return player_seat(room, seat)

"""Handing a room of friends to one of them, when its host has gone for good."""

from ..commands import ChooseHost
from ..events import Event
from ..events.hosts import HostChosen, HostVoted
from ..moments import is_due
from ..refusal import Refusal
from ..state import Ms, Room, Seat, SeatId, number_of
from . import classroom

HOST_GONE_AFTER = 86_400_000


def old_friends(room: Room) -> list[Seat]:
    """Who may vote and be chosen. A stranger with the code must not get the room."""
    return [
        seat
        for seat in room.seats.values()
        if seat.matches
        and seat.is_pupil
        and seat.id != room.host
        and number_of(seat.id) <= room.seats_before_host_left
    ]


def opens_at(room: Room) -> Ms | None:
    """From when the friends may choose a new host, or None if they may not."""
    host = room.seats[room.host]
    if classroom.is_class(room) or classroom.host_is_here(room) or not host.plays:
        return None
    return host.away_since + HOST_GONE_AFTER


def vote(room: Room, command: ChooseHost, by: SeatId, now: Ms) -> list[Event]:
    if command.seat == room.host:
        return []  # It is a second tap.
    if not is_due(opens_at(room), now):
        raise Refusal("wrong_phase", "Friends choose a new host once theirs has been gone a day.")
    friends = old_friends(room)
    here = {seat.id for seat in friends if seat.link}
    if not {by, command.seat} <= here:
        raise Refusal("not_an_old_friend", "Both must be here, and have played before she left.")
    votes = room.host_votes | {by: command.seat}
    all_agree = all(votes.get(seat) == command.seat for seat in here)
    if all_agree and len(here) >= min(2, len(friends)):
        return [HostChosen(command.seat)]
    return [HostVoted(by, command.seat)]

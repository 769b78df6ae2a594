"""Levelling the field: answers rank by time ÷ the player's handicap, as in sailing."""

from collections.abc import Iterable, Mapping
from math import exp

from ..seats import bots
from ..state import NO_HANDICAP, Pace, Room, SeatId
from . import pace

MOST = 10 * NO_HANDICAP
_STEP = 5


def handicaps_for(
    room: Room, seats: Iterable[SeatId], learned: Mapping[SeatId, Pace] = {}
) -> dict[SeatId, int]:
    """Each seat's handicap: its typical time in percent of the quickest's, or what the host set.

    `learned` has paces that are newer than those in the room.
    """
    newcomer = pace.of_newcomer(room, (one.mean for one in learned.values()))
    means = {}
    handicaps = {}
    for seat in map(room.seats.__getitem__, seats):
        handicaps[seat.id] = seat.handicap or NO_HANDICAP
        own = bots.pace_of(room, seat) if seat.is_bot else learned.get(seat.id, seat.pace)
        known = own or newcomer
        if seat.handicap is None and known:
            means[seat.id] = known.mean
    quickest = min(means.values(), default=0)
    for seat_id, mean in means.items():
        percent = NO_HANDICAP * exp(mean - quickest)
        handicaps[seat_id] = min(round(percent / _STEP) * _STEP, MOST)
    return handicaps

"""Levelling the field: answers rank by time ÷ the player's handicap, as in sailing."""

from collections.abc import Iterable, Mapping
from math import exp

from ..seats import bots
from ..state import SCRATCH, Pace, Room, SeatId
from . import pace

MOST = 10 * SCRATCH
_STEP = 5


def of(
    room: Room, seats: Iterable[SeatId], learned: Mapping[SeatId, Pace] = {}
) -> dict[SeatId, int]:
    """Each seat's typical time, in percent of the quickest's, unless the host has set it."""
    newcomer = pace.of_newcomer(room, (one.mean for one in learned.values()))
    means, handicaps = {}, {}
    for seat in map(room.seats.__getitem__, seats):
        handicaps[seat.id] = seat.handicap or SCRATCH
        own = bots.pace_of(room, seat) if seat.is_bot else learned.get(seat.id, seat.pace)
        if seat.handicap is None and (known := own or newcomer):
            means[seat.id] = known.mean
    quickest = min(means.values(), default=0)
    for seat_id, mean in means.items():
        handicaps[seat_id] = min(round(SCRATCH * exp(mean - quickest) / _STEP) * _STEP, MOST)
    return handicaps

"""Levelling the field: answers rank by time ÷ the player's handicap, as in sailing.

A pace leaves out the hands that a player never sees, so each seat also has an edge. It rises
while the seat scores less than the others, and falls while it scores more.
"""

from collections.abc import Iterable, Mapping
from math import exp
from typing import Literal

from ..seats import bots
from ..state import NO_HANDICAP, Edge, Pace, Room, Round, Seat, SeatId
from . import pace

MOST = 10 * NO_HANDICAP
_STEP = 5
_MOST_BOOST = 250
_TIME_LEARNING = (0.94, 0.03)
_POINTS_LEARNING = (0.98, 0.04)
"""The share of an edge that each hand keeps, and its step for each point short of the mean.

`tests.bench.pace` measures what comes of them.
"""
_MOST_EDGE = 0.7


def handicaps_for(
    room: Room,
    seats: Iterable[SeatId],
    learned: Mapping[SeatId, Pace] = {},
    edges: Mapping[SeatId, Edge] = {},
) -> dict[SeatId, int]:
    """Each seat's handicap: its typical time in percent of the quickest's, or what the host set.

    `learned` and `edges` have estimates that are newer than those in the room.
    """
    topic = room.settings.topic
    newcomer = pace.of_newcomer(room, topic, (one.mean for one in learned.values()))
    means = {}
    handicaps = {}
    for seat_id in seats:
        seat = room.seats.get(seat_id) or Seat(seat_id, "")  # It may be just about to be added.
        handicaps[seat.id] = seat.handicap or NO_HANDICAP
        own = bots.pace_of(room, seat) if seat.is_bot else learned.get(seat.id, seat.pace_in(topic))
        known = own or newcomer
        if seat.handicap is None and known:
            means[seat.id] = known.mean + edges.get(seat.id, seat.edge).time
    quickest = min(means.values(), default=0)
    for seat_id, mean in means.items():
        percent = NO_HANDICAP * exp(mean - quickest)
        handicaps[seat_id] = min(round(percent / _STEP) * _STEP, MOST)
    return handicaps


def if_late(room: Room, seat: SeatId) -> int | None:
    """The handicap of a player who comes into a round that was dealt without them."""
    round_ = room.round
    if not (round_ and round_.handicaps) or seat in round_.handicaps:
        return None
    rivals = round_.handicaps.keys() & room.seats.keys()
    return handicaps_for(room, [*rivals, seat])[seat]


def boosts_for(
    room: Room, seats: Iterable[SeatId], edges: Mapping[SeatId, Edge]
) -> dict[SeatId, int]:
    """What each seat's points count, in percent. The host's own handicaps get no more."""
    estimated = (room.seats[seat] for seat in seats if room.seats[seat].handicap is None)
    logs = {seat.id: edges.get(seat.id, seat.edge).points for seat in estimated}
    least = min(logs.values(), default=0)
    percents = {seat: round(10 * exp(own - least)) * 10 for seat, own in logs.items()}
    return {seat: min(own, _MOST_BOOST) for seat, own in percents.items() if own > NO_HANDICAP}


def boosted(round_: Round, seat: SeatId, points: int) -> int:
    return round(points * round_.boosts.get(seat, NO_HANDICAP) / NO_HANDICAP)


def edges_after(
    room: Room, round_: Round, levelled_by: Literal["time", "points"] | None
) -> dict[SeatId, Edge]:
    """The new edges of those who had the whole of this closed round, under the handicap."""
    if not (levelled_by and round_.handicaps) or round_.skipped or round_.untimed is not None:
        return {}
    took_part = [*round_.answers, *round_.sat_out, *round_.at_work_when_closed()]
    seats = [room.seats[seat] for seat in took_part if seat in room.seats]
    seats = [seat for seat in seats if seat.handicap is None and seat.id not in round_.away]
    total = sum(round_.points.get(seat.id, 0) for seat in seats)
    if not total:
        return {}
    mean = total / len(seats)
    edges = {}
    for seat in seats:
        shortfall = mean - round_.points.get(seat.id, 0)
        time = seat.edge.time
        points = seat.edge.points
        if levelled_by == "time":
            time = _moved(time, shortfall, *_TIME_LEARNING)
        else:
            points = _moved(points, shortfall, *_POINTS_LEARNING)
        edges[seat.id] = Edge(time, points)
    return edges


def _moved(edge: float, shortfall: float, kept: float, step: float) -> float:
    return round(min(max(edge * kept + step * shortfall, -_MOST_EDGE), _MOST_EDGE), 3)

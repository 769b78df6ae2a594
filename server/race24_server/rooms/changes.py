"""What to write to the store for a batch of events."""

from collections.abc import Iterable, Sequence

from ..game.event import Event
from ..game.match_events import Closed, Finished, Started
from ..game.room import Match, Ms, Room, SeatId
from ..game.seat_events import Erased, Removed, Renamed
from ..store.contract import Board, Change
from . import archive

_DAY = 86_400
KEPT_DAYS = 400
KEPT_DAYS_WITHOUT_A_MATCH = 30

_CHANGE_NAMES = frozenset({Renamed, Removed, Erased})


def describe(room: Room, events: Sequence[Event], batch: str, now: Ms) -> Change:
    """`room` has had `events` applied."""
    change = Change(batch, archive.encode(events), _expiry(room, now), shred=room.deleted)
    kinds = set(map(type, events))
    if room.match is None:
        return change
    if Closed in kinds and room.closed:
        change.records[archive.round_record(room.closed.id)] = archive.encode(room.closed)
        scorers = (seat for seat, points in room.closed.points.items() if points)
        change.scores = Board(_scores(room, scorers))
    if Finished in kinds:
        change.records[archive.match_record(room.match.number)] = archive.encode(room.match)
        change.totals = Board(_totals(room, room.match.tallies))
    if kinds & _CHANGE_NAMES:
        _rewrite_boards(change, room)
    elif Started in kinds:
        change.scores = Board(_scores(room, room.match.tallies), whole=True)
    return change


def describe_whole(room: Room, batch: str, now: Ms) -> Change:
    """A room that has no log yet: a new one, or one from a backup."""
    change = describe(room, [], batch, now)
    change.snapshot = archive.encode(room)
    _rewrite_boards(change, room)
    return change


def erase(change: Change, room: Room, erasures: list[Erased], records: dict[str, bytes]) -> None:
    """Have `change` take these seats out of the stored `records`, and drop the log behind it."""
    for name, stored in (records | change.records).items():
        record = archive.decode_record(name, stored)
        match = record.number if isinstance(record, Match) else record.match
        for erasure in erasures:
            if erasure.match in (None, match) and f'"{erasure.seat}"'.encode() in stored:
                record.erase(erasure.seat)
                change.records[name] = archive.encode(record)
    change.snapshot, change.keep, change.shred = archive.encode(room), 1, True


def _expiry(room: Room, now: Ms) -> int:
    """At the end of a day, so that a store need renew it only once a day."""
    if room.deleted:
        return 0
    days = KEPT_DAYS if room.has_history else KEPT_DAYS_WITHOUT_A_MATCH
    return (now // 1000 // _DAY + days + 1) * _DAY


def _rewrite_boards(change: Change, room: Room) -> None:
    change.scores = Board(_scores(room, room.match.tallies if room.match else ()), whole=True)
    change.totals = Board(_totals(room, room.seats), whole=True)


def _scores(room: Room, seats: Iterable[SeatId]) -> dict[str, int]:
    return {room.seats[seat].name: room.score_of(seat) for seat in seats if seat in room.seats}


def _totals(room: Room, seats: Iterable[SeatId]) -> dict[str, int]:
    seated = (room.seats[seat] for seat in seats if seat in room.seats)
    return {seat.name: seat.total for seat in seated if seat.matches}

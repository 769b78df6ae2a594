"""What to write to the store for a batch of events."""

from collections.abc import Iterable, Iterator, Sequence

from ..game.events import Erasure, Event
from ..game.events.claims import ClaimUndone
from ..game.events.matches import Started
from ..game.events.rounds import Voided
from ..game.events.seats import Erased, Removed, Renamed
from ..game.state import Match, Ms, Record, Room, Round, SeatId, Turn
from ..store.contract import Change, Scoreboard
from . import codec

DAY = 86_400
KEPT_DAYS = 400
KEPT_DAYS_WITHOUT_A_MATCH = 30

_BYTES_AT_ONCE = 100_000
_EVENTS_THAT_REWRITE_SCORES = frozenset({Renamed, Removed, Erased, ClaimUndone, Voided})


def change_for(
    room: Room, events: Sequence[Event], records: Sequence[Record], batch: str, now: Ms
) -> Change:
    """Return the write that stores `events` and the `records` that they made.

    The events have already been applied to `room`.
    """
    change = Change(batch, codec.encode(events), expiry_of(room, now), shred=room.deleted)
    scorers: list[SeatId] = []
    for record in records:
        change.records[codec.name_of(record)] = codec.encode(record)
        if isinstance(record, Round):
            scorers += [seat for seat, points in record.points.items() if points]
        elif isinstance(record, Turn):
            if record.points and record.match:
                scorers.append(record.seat)
        elif isinstance(record, Match):
            change.totals = Scoreboard(_totals(room, record.tallies))
    if room.match is None:
        return change
    if scorers:
        change.scores = Scoreboard(_scores(room, scorers))
    kinds = set(map(type, events))
    if kinds & _EVENTS_THAT_REWRITE_SCORES:
        _rewrite_scoreboards(change, room)
    elif Started in kinds:
        change.scores = Scoreboard(_scores(room, room.match.tallies), whole=True)
    return change


def change_for_new_room(room: Room, batch: str, now: Ms) -> Change:
    """Return the write that stores a room with no log yet: a new one, or one from a backup."""
    change = change_for(room, [], [], batch, now)
    change.snapshot = codec.encode(room)
    _rewrite_scoreboards(change, room)
    return change


def erase_in_steps(
    change: Change, room: Room, erasures: list[Erasure], records: dict[str, bytes]
) -> Iterator[None]:
    """Make `change` apply these erasures to the stored `records`, and drop the log before it.

    This generator yields wherever other rooms should get their turn.
    """
    quoted_ids = [(_quoted(erasure.only_about), erasure) for erasure in erasures]
    bytes_read = 0
    for name, stored in (records | change.records).items():
        bytes_read += len(stored)
        if bytes_read > _BYTES_AT_ONCE:
            bytes_read = 0
            yield
        named = [erasure for quoted_id, erasure in quoted_ids if quoted_id in stored]
        if not named:
            continue
        record = codec.decode_record(name, stored)
        for erasure in named:
            if erasure.erase_from(record):
                change.records[name] = codec.encode(record)
    change.snapshot = codec.encode(room)
    change.keep = 1
    change.shred = True


def _quoted(seat: SeatId | None) -> bytes:
    return f'"{seat}"'.encode() if seat else b""


def kept_days(room: Room) -> int:
    """Return how many days the room is kept after its last use."""
    return KEPT_DAYS if room.has_history or room.class_list else KEPT_DAYS_WITHOUT_A_MATCH


def expiry_of(room: Room, now: Ms) -> int:
    """Return when the room expires, in Unix seconds, or 0 if it is deleted.

    That is always the end of a day, so that a store need renew it only once a day.
    """
    if room.deleted:
        return 0
    return (now // 1000 // DAY + kept_days(room) + 1) * DAY


def _rewrite_scoreboards(change: Change, room: Room) -> None:
    change.scores = Scoreboard(_scores(room, room.match.tallies if room.match else ()), whole=True)
    change.totals = Scoreboard(_totals(room, room.seats), whole=True)


def _scores(room: Room, seats: Iterable[SeatId]) -> dict[str, int]:
    return {room.seats[seat].name: room.score_of(seat) for seat in seats if seat in room.seats}


def _totals(room: Room, seats: Iterable[SeatId]) -> dict[str, int]:
    seated = (room.seats[seat] for seat in seats if seat in room.seats)
    return {seat.name: seat.total for seat in seated if seat.matches}

"""A room's stored form: its snapshot, its events, and its records of past rounds and matches."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import msgspec

from ..game import match_events, seat_events
from ..game.event import Event
from ..game.room import Match, Room, Round
from ..store.contract import Mark, Store, Stored

_KINDS = [
    kind
    for module in (seat_events, match_events)
    for kind in vars(module).values()
    if isinstance(kind, type) and Event in kind.__bases__
]
_events: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(
    list.__class_getitem__(reduce(or_, _KINDS))
)

encode = msgspec.json.Encoder().encode
decode_events = _events.decode
decode_room = msgspec.json.Decoder(Room).decode
decode_round = msgspec.json.Decoder(Round).decode
decode_match = msgspec.json.Decoder(Match).decode


def round_record(round_id: int) -> str:
    return f"round:{round_id}"


def match_record(number: int) -> str:
    return f"match:{number}"


def decode_record(name: str, record: bytes) -> Round | Match:
    return decode_round(record) if name.startswith("round:") else decode_match(record)


def unfold(stored: Stored) -> tuple[Room, Mark]:
    """The room at the end of its log."""
    room, mark = decode_room(stored.snapshot), stored.mark
    for entry in stored.entries:
        for event in decode_events(entry.events):
            event.apply(room)
        mark = entry.mark
    return room, mark


def copy(room: Room) -> Room:
    return decode_room(encode(room))


async def rounds(store: Store, room: Room, ids: Iterable[int]) -> list[Round]:
    """Those of these rounds that have closed."""
    found = await store.records(room.code, [round_record(round_id) for round_id in ids])
    return sorted(map(decode_round, found.values()), key=lambda round_: round_.id)


async def matches(store: Store, room: Room, numbers: Iterable[int]) -> list[Match]:
    """Copies of those of these matches that have begun, oldest first."""
    names = [match_record(number) for number in numbers]
    found = await store.records(room.code, names)
    if room.match and (current := match_record(room.match.number)) in names:
        found[current] = encode(room.match)
    return sorted(map(decode_match, found.values()), key=lambda match: match.number)

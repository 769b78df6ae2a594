"""A room's stored form: its snapshot, its events, and its records of past hands and matches."""

from collections.abc import Callable
from functools import reduce
from operator import or_

import msgspec

from ..game.events import EVENTS, Event
from ..game.modes import MODES, mode_of
from ..game.state import HandSet, Match, Record, Room, Round, Turn
from ..store.contract import LogPosition, StoredRoom

KINDS = (*EVENTS, *(kind for mode in MODES.values() for kind in mode.events))

# This decodes a list of the union of all the kinds.
_events: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(
    list.__class_getitem__(reduce(or_, KINDS))
)
_rooms = msgspec.json.Decoder(Room)
_matches = msgspec.json.Decoder(Match)

encode = msgspec.json.Encoder().encode
decode_events = _events.decode
decode_round = msgspec.json.Decoder(Round).decode
decode_turn = msgspec.json.Decoder(Turn).decode
decode_set = msgspec.json.Decoder(HandSet).decode


def decode_room(snapshot: bytes) -> Room:
    room = _rooms.decode(snapshot)
    if room.match:
        _completed(room.match)
    return room


def decode_match(record: bytes) -> Match:
    return _completed(_matches.decode(record))


def _completed(match: Match) -> Match:
    """Give the match's mode state its mode's own type, in place of plain JSON values.

    A match that finished before format 3 gets its places, which a deletion must not change.
    """
    if match.mode_state is not None:
        kind = mode_of(match.settings).state
        match.mode_state = msgspec.convert(match.mode_state, kind, str_keys=True)
    if match.finished and not match.places:
        match.places = mode_of(match.settings).rank(match)
    return match


def round_record_name(round_id: int) -> str:
    return f"round:{round_id}"


def turn_record_name(turn_id: int) -> str:
    return f"turn:{turn_id}"


def match_record_name(number: int) -> str:
    return f"match:{number}"


def set_record_name(set_id: int) -> str:
    return f"set:{set_id}"


def name_of(record: Record) -> str:
    if isinstance(record, Round):
        return round_record_name(record.id)
    if isinstance(record, Match):
        return match_record_name(record.number)
    if isinstance(record, Turn):
        return turn_record_name(record.id)
    return set_record_name(record.id)


_DECODERS: dict[str, Callable[[bytes], Record]] = {
    "round": decode_round,
    "turn": decode_turn,
    "match": decode_match,
    "set": decode_set,
}


def decode_record(name: str, record: bytes) -> Record:
    return _DECODERS[name.partition(":")[0]](record)


def replay(stored: StoredRoom) -> tuple[Room, LogPosition]:
    """Apply a stored room's log to its snapshot, and return the room and where its log ends."""
    room = decode_room(stored.snapshot)
    position = stored.position
    for entry in stored.entries:
        for event in decode_events(entry.events):
            event.apply(room)
        position = entry.position
    return room, position


def copy(room: Room) -> Room:
    return decode_room(encode(room))

"""Turning a stored room into what a backup holds, without any parts that are damaged."""

from collections.abc import Callable
from itertools import takewhile

import msgspec
from msgspec import Raw, Struct

from ..game.events.seats import Left
from ..game.state import Room
from ..log import changes, codec, upgrade
from ..store.contract import Salvage, StoredRoom
from .file import SavedRoom

GARBLED = (ValueError, LookupError, TypeError, AttributeError, AssertionError)
"""The exceptions that decoding and replaying damaged bytes can raise."""

KEPT_SECONDS = changes.KEPT_DAYS * changes.DAY
"""How long a damaged file is kept at most: as long as any room in it would have been."""


class Damage(Struct):
    lost: list[str] = []  # the codes of rooms that have no snapshot to start from
    partial: list[str] = []  # the codes of rooms that lack some records, or the end of their log
    in_store: bool = False  # the store's own check failed

    @property
    def is_found(self) -> bool:
        return bool(self.lost or self.partial or self.in_store)


class Readable(Struct):
    saved: SavedRoom
    version: int  # of the last entry of its log that could be read
    has_all: bool


def to_saved_room(found: Salvage, now: int) -> tuple[SavedRoom | None, bool]:
    """Return the room as a backup saves it, and whether it is whole.

    Everybody in it is marked away, since no socket survives in a file.
    """
    if found.stored is None:
        return None, found.is_whole
    read = readable(found.stored, now)
    if read is None:
        return None, False
    return read.saved, found.is_whole and read.has_all


def readable(found: StoredRoom, now: int) -> Readable | None:
    """Return what can be decoded of a room, or None if there is no snapshot to start from."""
    try:
        stored = _decodable(found)
        room, end = codec.replay(stored)
    except GARBLED:
        return None
    send_everybody_away(room, now)
    records = {name: Raw(record) for name, record in sorted(stored.records.items())}
    has_whole_log = len(stored.entries) == len(found.entries)
    has_all = has_whole_log and records.keys() == found.records.keys()
    return Readable(SavedRoom(stored.expires_at, room, records), end.version, has_all)


def send_everybody_away(room: Room, now: int) -> None:
    for seat in room.seats.values():
        if seat.link:
            Left(seat.id, now).apply(room)
    for link in list(room.projectors):
        room.remove_projector(link)
    room.host_network = None


def _decodable(stored: StoredRoom) -> StoredRoom:
    """Return the room in today's format, with its good records and its log up to a bad entry."""
    entries = list(
        takewhile(lambda entry: _decodes(_events_of_any_format, entry.events), stored.entries)
    )
    records = {
        name: record
        for name, record in stored.records.items()
        if _decodes(msgspec.json.decode, record)
    }
    stored = upgrade.upgraded_room(stored._replace(entries=entries, records=records))
    # One bad record would make `restore` refuse the whole file.
    records = {
        name: record
        for name, record in stored.records.items()
        if _decodes(codec.decode_record, name, record)
    }
    return stored._replace(records=records)


def _events_of_any_format(stored: bytes) -> object:
    return codec.decode_events(upgrade.upgraded_events(stored))


def _decodes(decode: Callable[..., object], *given: object) -> bool:
    try:
        decode(*given)
    except GARBLED:
        return False
    return True

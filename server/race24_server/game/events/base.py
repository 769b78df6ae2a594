"""What all events have in common."""

from collections.abc import Iterable

from msgspec import Struct

from ..state import HandSet, Match, Record, Room, SeatId


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """Something that happened to a room. The log stores its tag and its fields.

    The tag is the class's name, unless the class was renamed after a release stored it.

    An event records an outcome, such as the points given, so that an old log never depends on
    today's rules. One event may be applied to several copies of a room: `apply` must copy whatever
    the room will go on to change.
    """

    def apply(self, room: Room) -> None:
        raise NotImplementedError

    def records(self, room: Room) -> Iterable[Record]:
        """The records that this event completes, to be stored apart. Call it after `apply`."""
        return ()


class Erasure(Event, frozen=True):
    """An event that also takes something out of the stored records."""

    @property
    def only_about(self) -> SeatId | None:
        """The seat that a record must name to be affected. Other records need not be read."""
        return getattr(self, "seat", None)

    def erase_from(self, record: Record) -> bool:
        """Take the event's part out of a record, and return whether the record needs storing."""
        raise NotImplementedError


def match_number_of(record: Record) -> int:
    """The number of the match that a record belongs to, or 0 for a set and its turns."""
    if isinstance(record, HandSet):
        return 0
    return record.number if isinstance(record, Match) else record.match


def match_of(room: Room) -> Match:
    assert room.match, "the log has a match's event outside a match"
    return room.match

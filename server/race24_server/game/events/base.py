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
        """Once applied: what it has brought to an end, and is stored apart from the room."""
        return ()


class Erasure(Event, frozen=True):
    """An event that also takes something of one seat's out of the stored records."""

    seat: SeatId

    def erase_from(self, record: Record) -> bool:
        """Whether the record has changed."""
        raise NotImplementedError


def match_number_of(record: Record) -> int:
    """It is 0 for a set and its hands."""
    if isinstance(record, HandSet):
        return 0
    return record.number if isinstance(record, Match) else record.match


def match_of(room: Room) -> Match:
    assert room.match, "the log has a match's event outside a match"
    return room.match

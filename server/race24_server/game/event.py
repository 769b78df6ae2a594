"""What all events have in common."""

from msgspec import Struct

from .room import Room


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """Something that happened to a room. Its class name and fields are what the log stores.

    An event records an outcome, such as the points given, so that an old log never depends on
    today's rules. One event may be applied to several copies of a room: `apply` must copy whatever
    the room will go on to change.
    """

    def apply(self, room: Room) -> None:
        raise NotImplementedError

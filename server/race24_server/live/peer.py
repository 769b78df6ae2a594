"""What a room needs of a socket."""

from typing import Protocol

from msgspec import Struct

from ..game.refusal import Refusal
from ..game.sight import Sight
from ..game.state import Link, Ms, SeatId
from ..limits import Bucket
from ..protocol.outgoing import CloseCode, Message, encode


class Packet(Struct, gc=False):
    """A message encoded once, however many receive it."""

    json: bytes
    frame: bytes | None = None  # kept here by the first socket to send it


class Peer(Protocol):
    address: str
    may_be_owner: bool  # The owner's secret is accepted from where this socket came.
    round_trip: Ms | None

    def send(self, packet: Packet) -> None:
        """Send the packet soon, in one write with whatever else this moment brings."""

    def close(self, why: CloseCode) -> None: ...


Parts = dict[str, bytes]
"""Parts of a view, encoded, by their names. One that is `null` is left out."""


class Group:
    """The viewers who have one sight, and the shared parts that they were last sent."""

    __slots__ = ("outdated", "parts", "sight", "viewers")

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.viewers: dict[Viewer, None] = {}
        self.parts: Parts = {}
        self.outdated: set[str] = set()  # paced parts of which a newcomer has a later one


class Viewer:
    """A socket, as its room knows it."""

    __slots__ = ("came_after", "group", "link", "parts", "peer", "projects", "reactions", "seat")

    def __init__(self, peer: Peer, link: Link) -> None:
        self.peer = peer
        self.link = link
        self.seat: SeatId = ""  # It stays empty for a watcher.
        self.projects = False
        self.came_after = 0  # For a watcher of a class: the last match that was over by then.
        self.group: Group | None = None  # while it is in the room
        self.parts: Parts = {}  # its own, as it was last sent them
        self.reactions: Bucket | None = None

    @property
    def sight(self) -> Sight:
        if self.group is None:
            raise Refusal("not_in_room", "This socket has left the room.")
        return self.group.sight

    def tell(self, message: Message) -> None:
        self.peer.send(Packet(encode(message)))

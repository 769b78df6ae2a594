"""What a room needs of a socket."""

from typing import Protocol

from msgspec import Struct

from ..game.state import Link, Ms, SeatId
from ..limits import Bucket
from ..protocol.outgoing import CloseCode, Message, encode


class Packet(Struct, gc=False):
    """A message encoded once, however many receive it."""

    json: bytes
    frame: bytes | None = None  # kept here by the first socket to send it


class Peer(Protocol):
    address: str
    may_be_owner: bool  # it came by a way on which the owner's secret counts
    round_trip: Ms | None

    def send(self, packet: Packet) -> None:
        """Soon, in one write with whatever else this moment brings."""

    def close(self, why: CloseCode) -> None: ...


class Viewer:
    """A socket, as its room knows it."""

    __slots__ = ("hidden_until", "lanes_sent", "link", "peer", "projects", "reactions", "seat")

    def __init__(self, peer: Peer, link: Link) -> None:
        self.peer, self.link = peer, link
        self.seat: SeatId = ""  # stays empty for a watcher
        self.projects = False
        self.hidden_until = 0  # for a watcher of a class: the last match that was over when it came
        self.lanes_sent = 0  # a hash, so that the same are not sent again
        self.reactions: Bucket | None = None

    def tell(self, message: Message) -> None:
        self.peer.send(Packet(encode(message)))

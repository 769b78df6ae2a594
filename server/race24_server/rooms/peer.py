"""What a room needs of a socket."""

from enum import IntEnum
from typing import Any, Protocol

import msgspec

from ..game.room import Link, Ms, SeatId

Message = dict[str, Any]

encode = msgspec.json.Encoder().encode


class Packet(msgspec.Struct, gc=False):
    """A message encoded once, however many receive it."""

    json: bytes
    frame: bytes | None = None  # kept here by the first socket to send it


class Goodbye(IntEnum):
    """Close codes."""

    TOO_MANY_MESSAGES = 1008
    COME_BACK = 1012
    REPLACED = 4000
    REMOVED = 4001
    BANNED = 4002
    ROOM_DELETED = 4003
    NO_ROOM_ENTERED = 4004


class Peer(Protocol):
    address: str
    round_trip: Ms | None

    def send(self, packet: Packet) -> None:
        """Soon, in one write with whatever else this moment brings."""

    def send_now(self, packet: Packet) -> None:
        """For the last message of a moment."""

    def close(self, why: Goodbye) -> None: ...


class Guest:
    """A socket, as its room knows it."""

    __slots__ = ("link", "peer", "projects", "seat")

    def __init__(self, peer: Peer, link: Link) -> None:
        self.peer, self.link = peer, link
        self.seat: SeatId = ""  # stays empty for a watcher
        self.projects = False

    def tell(self, message: Message) -> None:
        self.peer.send(Packet(encode(message)))

"""The messages that carry a view's changes, joined from parts that are already encoded."""

import msgspec

from ..protocol.outgoing import News, encode
from ..views.scene import Scene
from ..views.view import OWN, SHARED
from .peer import Packet, Parts

_KEYS = {name: f'"{name}":'.encode() for name in (*SHARED, *OWN)}


class _Clock(msgspec.Struct):
    ends_at: int | None


_decode_clock = msgspec.json.Decoder(_Clock).decode


class ViewMessage:
    """One message for a group of viewers, to which each one's own parts can be added."""

    __slots__ = ("_packets", "_shared", "_start")

    def __init__(self, start: bytes, shared: Parts) -> None:
        self._start = start
        self._shared = [_KEYS[name] + part for name, part in shared.items()]
        self._packets: dict[tuple[bytes, ...], Packet] = {}

    def packet(self, own: Parts | None = None) -> Packet:
        """Add a viewer's own parts. Viewers whose own parts are the same share a packet."""
        own_fields = tuple([_KEYS[name] + part for name, part in own.items()]) if own else ()
        packet = self._packets.get(own_fields)
        if packet is None:
            view = b",".join([*self._shared, *own_fields])
            packet = Packet(b'%b,"view":{%b}}' % (self._start, view))
            self._packets[own_fields] = packet
        return packet


def update(changes: Parts, scene: Scene | None = None) -> ViewMessage:
    """Build an `update` message. Given a scene, it also tells the time."""
    now = b',"now":%d' % scene.now if scene else b""
    return ViewMessage(b'{"type":"update"' + now, changes)


def announcement(news: News, part: bytes, changes: Parts, scene: Scene) -> ViewMessage:
    """Build the message `news`, with the fields of `part`, and with `changes` as its view."""
    fields = part[1:-1]  # without the braces
    if news == "deal":
        fields += b',"ends_in_ms":' + encode(_time_left(part, scene))
    others = {name: one for name, one in changes.items() if name != news or one != part}
    return ViewMessage(b'{"type":"%b",%b,"now":%d' % (news.encode(), fields, scene.now), others)


def _time_left(deal: bytes, scene: Scene) -> int | None:
    ends_at: int | None = _decode_clock(deal).ends_at
    return None if ends_at is None else max(ends_at - scene.room.game_time(scene.now), 0)

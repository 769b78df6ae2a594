"""How each server frames the same messages, and how a player gets into a room."""

import asyncio
from typing import Any

import msgspec
from msgspec import json, msgpack

from .wire import BINARY, TEXT, frame


class Standing(msgspec.Struct):
    id: Any = None
    score: int = 0


class Welcome(msgspec.Struct):
    room: str
    you: Any
    token: str | None = None
    score: int | None = None


class Parts(msgspec.Struct):
    me: Standing | None = None


class News(msgspec.Struct):
    """The fields of `deal`, `verdict`, `result` and `finished` that are checked."""

    round: int = 0
    cards: tuple[int, ...] = ()
    status: str = ""
    winner: Any = None
    solved: int = 1
    leaders: tuple[Standing, ...] = ()
    view: Parts | None = None

    @property
    def you(self):
        """Only race24 tells a player their own score, and only when it has changed."""
        return self.view and self.view.me


class Race24:
    def kind(self, player, payload):
        if payload.startswith(b'{"type":"'):
            return payload[9 : payload.index(b'"', 9)]
        return json.decode(payload)["type"].encode()

    def decode(self, payload, shape):
        return json.decode(payload, type=shape)

    def encode(self, kind, fields):
        return frame(TEXT, json.encode({"type": kind, **fields}))

    async def enter(self, player, port, kind, fields):
        await player.open(port, "/ws")
        player.send(kind, **fields)


class SocketIO:
    """Engine.IO 4 packets: 0 opens, 2 and 3 are ping and pong, 40 connects, 42 is an event."""

    def kind(self, player, payload):
        if payload.startswith(b"42"):
            return payload[4 : payload.index(b'"', 4)]
        if payload == b"2":
            player.transport.write(frame(TEXT, b"3"))
        elif payload.startswith(b"40"):
            player.transport.write(player.way_in)
        return None

    def decode(self, payload, shape):
        return json.decode(payload[payload.index(b",") + 1 : -1], type=shape)

    def encode(self, kind, fields):
        return frame(TEXT, b"42" + json.encode([kind, fields]))

    async def enter(self, player, port, kind, fields):
        player.way_in = self.encode(kind, fields)
        await player.open(port, "/socket.io/?EIO=4&transport=websocket")
        player.transport.write(frame(TEXT, b"40"))


class Colyseus:
    """A seat is reserved over HTTP. A message is a code, then its type and body in MessagePack."""

    JOIN_ROOM, ERROR, ROOM_DATA = 10, 11, 13

    def kind(self, player, payload):
        if payload[0] == self.ROOM_DATA:
            return payload[2 : 2 + (payload[1] & 0x1F)]
        if payload[0] == self.JOIN_ROOM:
            player.transport.write(frame(BINARY, bytes([self.JOIN_ROOM])))
        return b"error" if payload[0] == self.ERROR else None

    def decode(self, payload, shape):
        return msgpack.decode(payload[2 + (payload[1] & 0x1F) :], type=shape)

    def encode(self, kind, fields):
        body = msgpack.encode(kind) + msgpack.encode(fields)
        return frame(BINARY, bytes([self.ROOM_DATA]) + body)

    async def enter(self, player, port, kind, fields):
        route = "create/race" if kind == "create" else f"joinById/{fields['room']}"
        seat = await _post(port, f"/matchmake/{route}", fields)
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        await player.open(port, path)


async def _post(port, path, fields):
    body = json.encode(fields)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"POST {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\nContent-Type: application/json\r\n"
    writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
    response = await reader.read()
    writer.close()
    assert response.startswith(b"HTTP/1.1 200"), response
    return json.decode(response.partition(b"\r\n\r\n")[2])

"""One open WebSocket: frames in and out, its limits, and its round trip.

This drives the sans-I/O core of `websockets` directly. Its asyncio layer costs several tasks and
queues for each socket, and cannot put a socket's frames of one moment into one write.
"""

import asyncio
import logging
import random
from struct import pack
from time import perf_counter
from typing import TYPE_CHECKING

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from .. import metrics
from ..game.refusal import Refusal
from ..game.room import Ms
from ..limits import Bucket
from ..rooms.peer import Goodbye, Packet
from ..rooms.session import Session

if TYPE_CHECKING:
    from .server import Server

QUIET = logging.Logger("websockets", logging.ERROR)
"""Below this level the library would log every connection, and the frames with their tokens."""

FIRST_PINGS = (0.3, 0.7, 1.5)  # seconds apart: the first samples may measure the rush to join
PING_SECONDS = 4.5  # for a seat whose delay is credited
KEEPALIVE_SECONDS = 15  # for any other socket
SAMPLE_SECONDS = 12  # how long a sample counts
PONG_SECONDS = 20
ENTER_SECONDS = 30
CLOSE_SECONDS = 3

_PING_HEADER = b"\x89\x04"  # of a ping with four bytes


def _frame(packet: Packet) -> bytes:
    """A server's text frame is only a length and the text, so one serves every receiver."""
    size = len(packet.json)
    if size < 126:
        header = pack("!BB", 0x81, size)
    elif size < 65536:
        header = pack("!BBH", 0x81, 126, size)
    else:
        header = pack("!BBQ", 0x81, 127, size)
    packet.frame = frame = header + packet.json
    return frame


class WebSocket(asyncio.Protocol):
    __slots__ = (
        *("_budget", "_core", "_fragments", "_is_open", "_opened_at", "_ping", "_pinged_at"),
        *("_pings", "_samples", "_server", "_session", "_timer", "_transport", "_unsent"),
        *("address", "round_trip"),
    )

    def __init__(self, server: "Server", transport: asyncio.Transport, address: str) -> None:
        config = server.config
        self.address = address
        self.round_trip: Ms | None = None
        self._server, self._transport = server, transport
        self._core = ServerProtocol(state=State.OPEN, max_size=config.max_frame_bytes, logger=QUIET)
        self._budget = Bucket(config.messages_per_second, config.message_burst)
        self._is_open = True
        self._unsent = self._fragments = self._ping = b""
        self._opened_at = self._pinged_at = perf_counter()
        self._pings = 0
        self._timer: asyncio.TimerHandle | None = None  # cuts a close that is not answered
        self._samples: tuple[tuple[float, float], ...] = ()  # when, and how long
        self._session = Session(server.site.hub, self)
        server.sockets.add(self)
        self._check_up()

    # Out.

    def send(self, packet: Packet) -> None:
        if self._is_open:
            if not self._unsent:
                self._server.flush_soon(self)
            self._unsent += packet.frame or _frame(packet)

    def send_now(self, packet: Packet) -> None:
        if self._is_open:
            self._unsent += packet.frame or _frame(packet)
            self.flush()

    def flush(self) -> None:
        if unsent := self._unsent:
            self._unsent = b""
            self._transport.write(unsent)

    def pause_writing(self) -> None:
        """The transport holds more unsent bytes than the limit allows."""
        metrics.REFUSALS.labels("not_reading").inc()
        self.abort()

    def close(self, why: Goodbye) -> None:
        if self._is_open:
            self._core.send_close(why.value, why.name.lower().replace("_", " "))
            self._send_control_frames()

    def abort(self) -> None:
        self._is_open, self._unsent = False, b""
        self._transport.abort()

    def _send_control_frames(self) -> None:
        chunks = self._core.data_to_send()
        if not chunks or self._transport.is_closing():
            return
        self._unsent += b"".join(chunks)
        self.flush()
        if self._is_open and self._core.state is not State.OPEN:
            self._is_open = False
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(CLOSE_SECONDS, self.abort)
            loop.call_soon(self._session.closed)
        if chunks[-1] == b"" and not self._transport.is_closing():
            self._transport.write_eof()

    # In.

    def data_received(self, data: bytes) -> None:
        arrived_at = self._server.clock.now()
        self._server.backlog.note_read()
        self._core.receive_data(data)
        for frame in self._core.events_received():
            if self._is_open and isinstance(frame, Frame):
                self._receive(frame, arrived_at)
        self._send_control_frames()

    def _receive(self, frame: Frame, arrived_at: Ms) -> None:
        if frame.opcode is Opcode.PONG and self._ping and frame.data == self._ping:
            self._measure()
        elif frame.opcode is Opcode.CLOSE:
            pass
        elif not self._budget.take():
            self._cut_off_flood()
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
                self._session.receive(message, arrived_at)

    def _cut_off_flood(self) -> None:
        self._session.refuse(Refusal("rate_limited", "Too many messages. Slow down."))
        if self._core.state is State.OPEN:
            self._core.fail(Goodbye.TOO_MANY_MESSAGES.value, "too many messages")
        self._send_control_frames()
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self._is_open, self._unsent = False, b""
        if self._timer:
            self._timer.cancel()
        self._server.sockets.remove(self)
        self._server.sockets_closed += 1
        self._server.playing.leave(self.address)
        self._session.closed()

    # Time.

    def _check_up(self) -> None:
        if not self._is_open:
            return
        now = perf_counter()
        silence, is_new = now - self._pinged_at, self._pings < len(FIRST_PINGS)
        wait = FIRST_PINGS[self._pings] if is_new else PING_SECONDS
        # Sockets that came together drift apart, or their pongs would queue behind each other.
        self._server.wheel.call_later(wait * random.uniform(0.8, 1.2), self._check_up)
        if self._session.is_idle and now - self._opened_at > ENTER_SECONDS:
            self.close(Goodbye.NO_ROOM_ENTERED)
        elif self._ping:
            if silence > PONG_SECONDS:
                self.abort()
        elif (
            self._pings <= len(FIRST_PINGS)
            or self._session.needs_measuring
            or silence > KEEPALIVE_SECONDS
        ):
            self._pings += 1
            self._ping = random.randbytes(4)
            self._pinged_at = perf_counter()
            self._unsent += _PING_HEADER + self._ping
            self.flush()

    def _measure(self) -> None:
        """The lowest of the last three samples is the link's own delay, without the queues."""
        now = perf_counter()
        self._ping = b""
        lowest = seconds = self._without_our_delay(now - self._pinged_at)
        for then, earlier in self._samples:
            if earlier < lowest and now - then < SAMPLE_SECONDS:
                lowest = earlier
        self._samples = (*self._samples[-1:], (now, seconds))
        self.round_trip = int(lowest * 1000)
        self._session.measured()

    def _without_our_delay(self, seconds: float) -> float:
        """A busy server reads a pong late. That proves nothing, and must not earn credit."""
        if self.round_trip is None:
            return seconds
        at_least = seconds - self._server.backlog.seconds()
        believed = (self.round_trip + 0.5) / 1000  # it was rounded down
        return min(max(believed, at_least), seconds)

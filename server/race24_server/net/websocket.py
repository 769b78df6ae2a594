"""One open WebSocket: frames in and out, its limits, and its round trip.

This drives the sans-I/O core of `websockets` directly. Its asyncio layer costs several tasks and
queues for each socket, and cannot put a socket's frames of one moment into one write. Even the
core takes a tenth of a round's CPU, so a socket gets one only when `frames.py` is not enough.
"""

import asyncio
import logging
import random
from collections import deque
from time import perf_counter

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from .. import metrics
from ..game.refusal import Refusal
from ..game.state import Ms
from ..limits import Bucket
from ..live.hub import Hub
from ..live.peer import Packet
from ..live.session import Session
from ..protocol import incoming
from ..protocol.outgoing import CloseCode
from . import frames
from .headcount import Headcount
from .read_delay import ReadDelay

QUIET = logging.Logger("websockets", logging.ERROR)
"""The library's logger. At lower levels it logs every connection, and frames with tokens."""

FIRST_PINGS = (0.3, 0.7, 1.5)  # seconds apart: the first samples may measure the rush to join
PING_SECONDS = 4.5  # for a seat whose delay is credited
KEEPALIVE_SECONDS = 15  # for any other socket
SAMPLE_SECONDS = 12  # how long a sample counts
PONG_SECONDS = 20
ENTER_SECONDS = 30
CLOSE_SECONDS = 3

_WRITES_FROM_EACH_END = 100
_LIST_BYTES_PER_MESSAGE = 32 * 1024


class Sockets:
    """All of a server's WebSockets, and what they share."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.open: set[WebSocket] = set()
        self.closed = 0
        self.headcount = Headcount(hub.config.sockets_per_address)
        self.read_delay = ReadDelay()
        self._unflushed: deque[WebSocket] = deque()
        metrics.SOCKETS.set_function(self.open.__len__)

    def flush_soon(self, socket: "WebSocket") -> None:
        """Write to the socket later in this turn of the event loop.

        Socket writes take the most CPU, so a verdict, a result and a deal go out as one.
        """
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(socket)

    def _flush(self) -> None:
        """Write to some of the waiting sockets, and leave the rest for the loop's next turn.

        So a large room is written to over several turns, which spreads its replies too. A small
        room's sockets are before or after all of those, so both ends of the queue go first.
        """
        unflushed = self._unflushed
        for _ in range(min(len(unflushed), _WRITES_FROM_EACH_END)):
            unflushed.popleft().flush()
        for _ in range(min(len(unflushed), _WRITES_FROM_EACH_END)):
            unflushed.pop().flush()
        if unflushed:
            asyncio.get_running_loop().call_soon(self._flush)


class WebSocket(asyncio.Protocol):
    __slots__ = (
        "_budget",
        "_core",
        "_fragments",
        "_is_open",
        "_opened_at",
        "_ping",
        "_pinged_at",
        "_pings",
        "_samples",
        "_session",
        "_sockets",
        "_timer",
        "_transport",
        "_unsent",
        "address",
        "may_be_owner",
        "round_trip",
    )

    _timer: asyncio.TimerHandle  # for the next check-up, or to cut a close that is not answered

    def __init__(
        self,
        sockets: Sockets,
        transport: asyncio.Transport,
        address: str,
        may_be_owner: bool = False,
    ) -> None:
        config = sockets.hub.config
        self.address = address
        self.may_be_owner = may_be_owner
        self.round_trip: Ms | None = None
        self._sockets = sockets
        self._transport = transport
        self._core: ServerProtocol | None = None
        self._budget = Bucket(config.messages_per_second, config.message_burst)
        self._is_open = True
        self._unsent = self._fragments = self._ping = b""
        self._opened_at = self._pinged_at = perf_counter()
        self._pings = 0
        self._samples: tuple[tuple[float, float], ...] = ()  # when, and how long
        self._session = Session(sockets.hub, self)
        sockets.open.add(self)
        sockets.headcount.enter(address, self)
        self._check_up()

    def _ensure_core(self) -> ServerProtocol:
        """Return the library's protocol. Once it exists, it reads all of this socket's frames."""
        if self._core is None:
            longest = self._sockets.hub.config.longest_list
            self._core = ServerProtocol(state=State.OPEN, max_size=longest, logger=QUIET)
        return self._core

    @property
    def holds_a_place(self) -> bool:
        return self._is_open and self._session.holds_a_place

    def make_way(self) -> None:
        """Close without waiting for the client's answer, as the file descriptor is needed now."""
        metrics.REFUSALS.labels("too_many_sockets").inc()
        self.close(CloseCode.COME_BACK)
        self.abort()

    # Sending.

    def send(self, packet: Packet) -> None:
        if self._is_open:
            if not self._unsent:
                self._sockets.flush_soon(self)
            if packet.frame is None:
                packet.frame = frames.framed(frames.TEXT, packet.json)
            self._unsent += packet.frame

    def flush(self) -> None:
        if unsent := self._unsent:
            self._unsent = b""
            self._transport.write(unsent)

    def pause_writing(self) -> None:
        """Cut the client off. asyncio calls this when the unsent bytes pass the limit."""
        metrics.REFUSALS.labels("not_reading").inc()
        self.abort()

    def close(self, why: CloseCode) -> None:
        if self._is_open:
            self._ensure_core().send_close(why.value, why.name.lower().replace("_", " "))
            self._send_control_frames()

    def abort(self) -> None:
        self._is_open = False
        self._unsent = b""
        self._transport.abort()

    def _send_control_frames(self) -> None:
        core = self._ensure_core()
        chunks = core.data_to_send()
        if not chunks or self._transport.is_closing():
            return
        self._unsent += b"".join(chunks)
        self.flush()
        if self._is_open and core.state is not State.OPEN:
            self._is_open = False
            loop = asyncio.get_running_loop()
            self._timer.cancel()
            self._timer = loop.call_later(CLOSE_SECONDS, self.abort)
            loop.call_soon(self._session.closed)
        wants_eof = chunks[-1] == b""
        if wants_eof and not self._transport.is_closing():
            self._transport.write_eof()

    # Receiving.

    def data_received(self, data: bytes) -> None:
        arrived_at = self._sockets.hub.clock.now()
        self._sockets.read_delay.note_read()
        while self._core is None:
            found = frames.first_plain_frame(data)
            if found is None:
                break
            is_pong = data[0] == frames.PONG
            payload, data = found
            if is_pong:
                self._receive_pong(payload)
            elif self._count_frame():
                self._receive_message(payload, arrived_at)
            if not data:
                return
        core = self._ensure_core()
        core.receive_data(data)
        for frame in core.events_received():
            if self._is_open and isinstance(frame, Frame):
                self._receive_frame(frame, arrived_at)
        self._send_control_frames()

    def _receive_frame(self, frame: Frame, arrived_at: Ms) -> None:
        if frame.opcode is Opcode.PONG:
            self._receive_pong(bytes(frame.data))
        elif frame.opcode is Opcode.CLOSE or not self._count_frame():
            return
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._fragments += frame.data
            if frame.fin:
                message = self._fragments
                self._fragments = b""
                self._receive_message(message, arrived_at)

    def _receive_pong(self, payload: bytes) -> None:
        """Measure the round trip. A pong that answers no ping counts as a message."""
        if self._ping and payload == self._ping:
            self._measure()
        else:
            self._count_frame()

    def _count_frame(self) -> bool:
        """Count one frame, cut off a client that has sent too many, and return whether it stays."""
        if self._is_open and not self._budget.take():
            self._cut_off_flood()
        return self._is_open

    def _receive_message(self, message: bytes, arrived_at: Ms) -> None:
        if len(message) > self._sockets.hub.config.max_frame_bytes:
            self._receive_long(message, arrived_at)
        else:
            self._session.receive(message, arrived_at)

    def _receive_long(self, message: bytes, arrived_at: Ms) -> None:
        """Take a message over the usual size, which must be a list and counts as several."""
        if len(message) > self._sockets.hub.config.longest_list or not incoming.is_list(message):
            self._fail(CloseCode.FRAME_TOO_BIG.value, "message too big")
        elif all(self._budget.take() for _ in range(len(message) // _LIST_BYTES_PER_MESSAGE)):
            self._session.receive(message, arrived_at)
        else:
            self._cut_off_flood()

    def _cut_off_flood(self) -> None:
        self._session.refuse(Refusal("rate_limited", "Too many messages. Slow down."))
        self._fail(CloseCode.TOO_MANY_MESSAGES.value, "too many messages")

    def _fail(self, code: int, reason: str) -> None:
        core = self._ensure_core()
        if core.state is State.OPEN:
            core.fail(code, reason)
        self._send_control_frames()
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self._is_open = False
        self._unsent = b""
        self._timer.cancel()
        self._sockets.open.remove(self)
        self._sockets.closed += 1
        self._sockets.headcount.leave(self.address, self)
        self._session.closed()

    # Pings and timeouts.

    def _check_up(self) -> None:
        """Close an idle or silent socket, or ping it if that is due, and set the next check-up."""
        if not self._is_open:
            return
        now = perf_counter()
        silence = now - self._pinged_at
        is_new = self._pings < len(FIRST_PINGS)
        wait = FIRST_PINGS[self._pings] if is_new else PING_SECONDS
        # Sockets that came together drift apart, or their pongs would queue up.
        wait *= random.uniform(0.8, 1.2)
        self._timer = asyncio.get_running_loop().call_later(wait, self._check_up)
        if self._session.is_idle and now - self._opened_at > ENTER_SECONDS:
            self.close(CloseCode.NO_ROOM_ENTERED)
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
            self._unsent += frames.framed(frames.PING, self._ping)
            self.flush()

    def _measure(self) -> None:
        """Set the round trip to the lowest of the last three samples, which leaves out queues."""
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
        """Correct a sample for a busy server's reading the pong late, which must earn no credit."""
        if self.round_trip is None:
            return seconds
        at_least = seconds - self._sockets.read_delay.seconds()
        believed = (self.round_trip + 0.5) / 1000  # `round_trip` was rounded down.
        return min(max(believed, at_least), seconds)

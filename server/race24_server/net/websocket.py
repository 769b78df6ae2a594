"""One open WebSocket: frames in and out, its limits, and its round trip.

This drives the sans-I/O core of `websockets` directly. Its asyncio layer costs several tasks and
queues for each socket, and cannot put a socket's frames of one moment into one write. Even the
core takes a tenth of a round's CPU, so a socket has none until it needs more than `frames` does.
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
"""Below this level the library would log every connection, and the frames with their tokens."""

FIRST_PINGS = (0.3, 0.7, 1.5)  # seconds apart: the first samples may measure the rush to join
PING_SECONDS = 4.5  # for a seat whose delay is credited
KEEPALIVE_SECONDS = 15  # for any other socket
SAMPLE_SECONDS = 12  # how long a sample counts
PONG_SECONDS = 20
ENTER_SECONDS = 30
CLOSE_SECONDS = 3

TOO_BIG = 1009
_WRITES_FROM_EACH_END = 100
_LIST_BYTES_A_MESSAGE = 32 * 1024


class Sockets:
    """All of a server's, and what they share."""

    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.open: set[WebSocket] = set()
        self.closed = 0
        self.headcount = Headcount(hub.config.sockets_per_address)
        self.read_delay = ReadDelay()
        self._unflushed: deque[WebSocket] = deque()
        metrics.SOCKETS.set_function(self.open.__len__)

    def flush_soon(self, socket: "WebSocket") -> None:
        """Socket writes take the most CPU, so a verdict, a result and a deal go out as one."""
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(socket)

    def _flush(self) -> None:
        """A large room is written to over several turns of the loop, which spreads its replies too.

        A small room's sockets are before or after all of those, so both ends go first.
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
        "_all",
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
        self.address, self.may_be_owner = address, may_be_owner
        self.round_trip: Ms | None = None
        self._all, self._transport = sockets, transport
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

    def _with_core(self) -> ServerProtocol:
        """From here on the library reads all of this socket's frames."""
        if self._core is None:
            longest = self._all.hub.config.longest_list
            self._core = ServerProtocol(state=State.OPEN, max_size=longest, logger=QUIET)
        return self._core

    @property
    def holds_a_place(self) -> bool:
        return self._is_open and self._session.holds_a_place

    def make_way(self) -> None:
        """It is not given time to answer the close, as its file is wanted now."""
        metrics.REFUSALS.labels("too_many_sockets").inc()
        self.close(CloseCode.COME_BACK)
        self.abort()

    # Out.

    def send(self, packet: Packet) -> None:
        if self._is_open:
            if not self._unsent:
                self._all.flush_soon(self)
            if packet.frame is None:
                packet.frame = frames.framed(frames.TEXT, packet.json)
            self._unsent += packet.frame

    def flush(self) -> None:
        if unsent := self._unsent:
            self._unsent = b""
            self._transport.write(unsent)

    def pause_writing(self) -> None:
        """The transport holds more unsent bytes than the limit allows."""
        metrics.REFUSALS.labels("not_reading").inc()
        self.abort()

    def close(self, why: CloseCode) -> None:
        if self._is_open:
            self._with_core().send_close(why.value, why.name.lower().replace("_", " "))
            self._send_control_frames()

    def abort(self) -> None:
        self._is_open, self._unsent = False, b""
        self._transport.abort()

    def _send_control_frames(self) -> None:
        core = self._with_core()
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
        if chunks[-1] == b"" and not self._transport.is_closing():
            self._transport.write_eof()

    # In.

    def data_received(self, data: bytes) -> None:
        arrived_at = self._all.hub.clock.now()
        self._all.read_delay.note_read()
        while self._core is None and (found := frames.first_plain_frame(data)):
            is_pong = data[0] == frames.PONG
            payload, data = found
            if is_pong:
                self._receive_pong(payload)
            elif self._may_send_more():
                self._receive_message(payload, arrived_at)
            if not data:
                return
        core = self._with_core()
        core.receive_data(data)
        for frame in core.events_received():
            if self._is_open and isinstance(frame, Frame):
                self._receive_frame(frame, arrived_at)
        self._send_control_frames()

    def _receive_frame(self, frame: Frame, arrived_at: Ms) -> None:
        if frame.opcode is Opcode.PONG:
            self._receive_pong(bytes(frame.data))
        elif frame.opcode is Opcode.CLOSE or not self._may_send_more():
            return
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
                self._receive_message(message, arrived_at)

    def _receive_pong(self, payload: bytes) -> None:
        """One that answers no ping counts against the client's allowance."""
        if self._ping and payload == self._ping:
            self._measure()
        else:
            self._may_send_more()

    def _may_send_more(self) -> bool:
        """Count one frame, and cut the client off if it has sent too many."""
        if self._is_open and not self._budget.take():
            self._cut_off_flood()
        return self._is_open

    def _receive_message(self, message: bytes, arrived_at: Ms) -> None:
        if len(message) > self._all.hub.config.max_frame_bytes:
            self._receive_long(message, arrived_at)
        else:
            self._session.receive(message, arrived_at)

    def _receive_long(self, message: bytes, arrived_at: Ms) -> None:
        """Only a list may be, and it counts as several messages."""
        if len(message) > self._all.hub.config.longest_list or not incoming.is_list(message):
            self._fail(TOO_BIG, "message too big")
        elif all(self._budget.take() for _ in range(len(message) // _LIST_BYTES_A_MESSAGE)):
            self._session.receive(message, arrived_at)
        else:
            self._cut_off_flood()

    def _cut_off_flood(self) -> None:
        self._session.refuse(Refusal("rate_limited", "Too many messages. Slow down."))
        self._fail(CloseCode.TOO_MANY_MESSAGES.value, "too many messages")

    def _fail(self, code: int, reason: str) -> None:
        core = self._with_core()
        if core.state is State.OPEN:
            core.fail(code, reason)
        self._send_control_frames()
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self._is_open, self._unsent = False, b""
        self._timer.cancel()
        self._all.open.remove(self)
        self._all.closed += 1
        self._all.headcount.leave(self.address, self)
        self._session.closed()

    # Time.

    def _check_up(self) -> None:
        if not self._is_open:
            return
        now = perf_counter()
        silence, is_new = now - self._pinged_at, self._pings < len(FIRST_PINGS)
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
        """The lowest of the last three samples is the network's own delay, without queues."""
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
        at_least = seconds - self._all.read_delay.seconds()
        believed = (self.round_trip + 0.5) / 1000  # it was rounded down
        return min(max(believed, at_least), seconds)

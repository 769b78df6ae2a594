"""One socket's conversation with the server."""

from collections.abc import Awaitable

from ..game import commands
from ..game.modes import mode_of
from ..game.refusal import Refusal
from ..game.seats import seating
from ..game.state import Ms, Seat
from ..protocol import incoming
from ..protocol.incoming import Envelope, Incoming
from .call import Call, Caller
from .handlers import HANDLERS, Order
from .hub import Hub
from .peer import Peer, Viewer

MOST_UNANSWERED = 64
_UNREADABLE = Envelope()


class Session:
    """Passes each message to its handler, in order, and answers whatever that raises."""

    __slots__ = ("_caller", "_queue")

    def __init__(self, hub: Hub, peer: Peer) -> None:
        self._caller = Caller(hub, Viewer(peer, hub.new_link()))
        self._queue: list[tuple[Call, Incoming]] | None = None  # behind a blocking message

    # What the socket says.

    def receive(self, frame: bytes, arrived_at: Ms) -> None:
        call = Call(self._caller, _UNREADABLE, arrived_at)
        try:
            call.envelope = incoming.envelope(frame)
            message = incoming.message(frame)
        except Refusal as refusal:
            return call.settle(refusal)
        if HANDLERS[type(message)].order is Order.AT_ONCE:
            self._handle(call, message)
        elif self._caller.unanswered > MOST_UNANSWERED:
            call.settle(Refusal("rate_limited", "Too many messages are waiting for an answer."))
        else:
            self._handle_in_order(call, message)
        return None

    def refuse(self, refusal: Refusal) -> None:
        """Send a refusal that answers no particular message."""
        Call(self._caller, _UNREADABLE, 0).settle(refusal)

    def measured(self) -> None:
        """Store the socket's newly measured round trip, if the seat's credit is out of date."""
        audience = self._caller.audience
        viewer = self._caller.viewer
        seat = self._credited_seat
        trip = viewer.peer.round_trip
        if audience and seat and trip is not None and seating.credit_needs_update(seat, trip):
            audience.runner.send(commands.Credit(viewer.link, trip), seat.id)

    def closed(self) -> None:
        self._caller.is_closed = True
        if self._caller.audience:
            self._caller.audience.leave(self._caller.viewer)

    @property
    def is_idle(self) -> bool:
        """Whether the socket is in no room, and not on the way into one."""
        return self._caller.audience is None and not self._caller.unanswered

    @property
    def holds_a_place(self) -> bool:
        """Whether it is a seat's or a projector's socket, in a room that is not for solo play."""
        audience = self._caller.audience
        viewer = self._caller.viewer
        is_shared = audience is not None and not mode_of(audience.room.settings).traits.private
        return is_shared and bool(viewer.seat or viewer.projects)

    @property
    def needs_measuring(self) -> bool:
        return self._credited_seat is not None

    @property
    def _credited_seat(self) -> Seat | None:
        room = self._caller.audience.room if self._caller.audience else None
        if room and room.settings.fair and mode_of(room.settings).traits.ranked:
            return room.present.get(self._caller.viewer.seat)
        return None

    # Handling messages.

    def _handle_in_order(self, call: Call, message: Incoming) -> None:
        if self._queue is None:
            self._handle(call, message)
        else:
            self._queue.append((call, message))

    def _handle(self, call: Call, message: Incoming) -> None:
        handler = HANDLERS[type(message)]
        try:
            work = handler.run(call, message)
        except Refusal as refusal:
            return call.settle(refusal)
        if work and handler.order is Order.BLOCKING:
            self._queue = []
            call.hub.spawn(self._finish_then_handle_queue(call, work))
        elif work:
            call.hub.spawn(call.finish(work))
        return None

    async def _finish_then_handle_queue(self, call: Call, work: Awaitable[None]) -> None:
        await call.finish(work)
        if self._caller.is_closed:  # It may have closed on its way into a room.
            self.closed()
        else:
            self.measured()
        queue = self._queue or []
        self._queue = None
        for waiting_call, message in queue:
            self._handle_in_order(waiting_call, message)

"""One message from a socket, until it is answered. Handlers see this, and not the session."""

import logging
from collections.abc import Awaitable
from functools import cache

import msgspec

from .. import metrics
from ..game.commands import Command
from ..game.modes import mode_of
from ..game.refusal import Refusal
from ..game.state import Ms, SeatId
from ..protocol.incoming import Envelope
from ..protocol.outgoing import Message
from ..store.contract import StoreDamaged, StoreError
from ..views import replies
from .audience import Audience
from .hub import Hub
from .peer import Packet, Viewer

log = logging.getLogger(__name__)


def account_of(code: str, seat: SeatId) -> str:
    """Return the key under which one seat's searches are counted."""
    return f"{code} {seat}"


class Caller:
    """The state that lasts from one of a socket's messages to the next."""

    __slots__ = ("audience", "hub", "is_closed", "unanswered", "viewer")

    def __init__(self, hub: Hub, viewer: Viewer) -> None:
        self.hub = hub
        self.viewer = viewer
        self.audience: Audience | None = None
        self.unanswered = 0
        self.is_closed = False


class Call:
    """One message that waits for its answer.

    It must be ended exactly once, by `reply`, `reply_with`, `settle` or `end`.
    """

    __slots__ = ("arrived_at", "caller", "envelope", "hub")

    def __init__(self, caller: Caller, envelope: Envelope, arrived_at: Ms) -> None:
        self.caller = caller
        self.envelope = envelope
        self.arrived_at = arrived_at
        self.hub = caller.hub
        caller.unanswered += 1

    @property
    def audience(self) -> Audience:
        if self.caller.audience is None:
            raise Refusal("not_in_room", "Create, join, resume or watch a room first.")
        return self.caller.audience

    @property
    def seat(self) -> SeatId:
        return self.caller.viewer.seat

    @property
    def account(self) -> str:
        """The key that its searches are counted under. Hosts do not share their school's."""
        room = self.caller.audience.room if self.caller.audience else None
        if room and self.seat == room.host and not mode_of(room.settings).traits.private:
            return account_of(room.code, self.seat)
        return self.caller.viewer.peer.address

    def reply(self, message: Message | None = None) -> None:
        """Send the answer. If there is none, a message that has a `ref` gets `done`."""
        self.caller.unanswered -= 1
        if message is not None:
            self.caller.viewer.tell(message)
        elif self.envelope.ref is not None:
            self.caller.viewer.tell(replies.done(self.envelope.ref))

    def end(self) -> None:
        """End a call whose answer has been sent as a part of the view."""
        self.caller.unanswered -= 1

    def reply_with(self, shared: Packet) -> None:
        """Send an answer that has been encoded once for many sockets."""
        self.caller.unanswered -= 1
        self.caller.viewer.peer.send(shared)

    def settle(self, refusal: Refusal | None, answer: Message | None = None) -> None:
        """Send the refusal if there is one, and otherwise the answer."""
        if refusal is None:
            self.reply(answer)
        else:
            metrics.REFUSALS.labels(refusal.code).inc()
            self.reply(replies.error(refusal, self.envelope))

    def send(self, command: Command, answer: Message | None = None) -> None:
        """Hand a command to the room. The call ends once what came of it is stored."""
        self.audience.runner.send(command, self.seat, lambda refusal: self.settle(refusal, answer))

    async def finish(self, work: Awaitable[None]) -> None:
        """Wait for the handler's work, and answer whatever it raises."""
        try:
            await work
        except Exception as error:
            self.settle(refusal_for(error, f"a message of type {self.envelope.type}"))


@cache
def _log_garbled_once() -> None:
    log.error(
        "A room's stored data is damaged. Stop the server, and run `race24 recover`. On Redis, "
        "save what can be read with `race24 backup`, and `race24 restore` that into a new store."
    )


def refusal_for(error: Exception, what: str) -> Refusal:
    """Turn any error into a refusal that names the kind of trouble, and log the details."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreDamaged | msgspec.DecodeError):
        metrics.STORE_ERRORS.inc()
        if isinstance(error, msgspec.DecodeError):  # The store saw nothing wrong.
            _log_garbled_once()
        return Refusal(
            "store_damaged", "This room's data is damaged. Tell whoever runs the server."
        )
    if not isinstance(error, StoreError):
        log.error("Could not answer %s.", what, exc_info=error)
        return Refusal("server_error", "Something went wrong on the server.")
    metrics.STORE_ERRORS.inc()
    if error.cause == "store_full":
        log.error("%s", error)
        return Refusal("store_away", "The server's storage is full. Tell whoever runs it.")
    return Refusal("store_away", "The server cannot reach its storage. Try again in a moment.")

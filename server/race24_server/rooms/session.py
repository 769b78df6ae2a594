"""One socket's conversation with the server."""

import logging
from collections.abc import Awaitable
from functools import partial

from .. import metrics
from ..game import commands, decide, hosting, racing, seating
from ..game.refusal import Refusal, Verdict, Wrong
from ..game.room import Match, Ms, Room, Round, Seat
from ..game.timing import CREDIT_CAP
from ..store.contract import StoreError
from . import entering, questions, wire
from .audience import Audience
from .hub import Hub
from .peer import Guest, Message, Peer

log = logging.getLogger(__name__)

MOST_UNANSWERED = 64


class Session:
    """Turns messages into commands and questions, and answers every refusal.

    Messages keep their order: while one is entering a room or preparing a match, later ones wait.
    """

    __slots__ = ("_audience", "_backlog", "_guest", "_hub", "_is_closed", "_unanswered")

    def __init__(self, hub: Hub, peer: Peer) -> None:
        self._hub = hub
        self._guest = Guest(peer, hub.new_link())
        self._audience: Audience | None = None
        self._backlog: list[tuple[wire.Incoming, Ms]] | None = None
        self._unanswered = 0
        self._is_closed = False

    # What the socket says.

    def receive(self, frame: bytes, arrived_at: Ms) -> None:
        try:
            message = wire.decode(frame)
        except Refusal as refusal:
            return self.refuse(refusal, wire.guess_type(frame))
        if type(message) is wire.Ping:
            trip = self._guest.peer.round_trip
            self._guest.tell({"type": "pong", "rtt_ms": trip, "poor": (trip or 0) > CREDIT_CAP})
        elif self._unanswered + len(self._backlog or ()) >= MOST_UNANSWERED:
            busy = Refusal("rate_limited", "Too many messages are waiting for an answer.")
            self.refuse(busy, wire.type_of(message))
        elif self._backlog is not None:
            self._backlog.append((message, arrived_at))
        else:
            self._handle(message, arrived_at)
        return None

    def measured(self) -> None:
        """The socket's round trip has been measured again."""
        seat, trip = self._credited_seat, self._guest.peer.round_trip
        if self._audience and seat and trip is not None and seating.credit_is_off(seat, trip):
            self._audience.runner.send(commands.Credit(self._guest.link, trip), seat.id)

    def closed(self) -> None:
        self._is_closed = True
        if self._audience:
            self._audience.leave(self._guest)

    @property
    def is_idle(self) -> bool:
        """In no room, and not on the way into one."""
        return self._audience is None and self._backlog is None and not self._unanswered

    @property
    def needs_measuring(self) -> bool:
        return self._credited_seat is not None

    @property
    def _credited_seat(self) -> Seat | None:
        room = self._audience.room if self._audience else None
        if room and room.settings.fair and room.settings.mode != "solo":
            return room.present.get(self._guest.seat)
        return None

    def refuse(self, refusal: Refusal, about: str | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self._guest.tell({"type": "error", **refusal.fields(), "about": about})

    # Handling messages.

    def _handle(self, message: wire.Incoming, arrived_at: Ms) -> None:
        audience, hub, seat = self._audience, self._hub, self._guest.seat
        if type(message) is wire.Submit and audience:
            self._submit(audience, message, arrived_at)
        elif isinstance(message, wire.ReadHands):
            self._meanwhile(message, questions.read_hands(hub, self._guest.peer.address, message))
        elif isinstance(message, wire.Entering):
            self._first(message, self._enter(message))
        elif audience is None:
            outside = Refusal("not_in_room", "Create, join, resume or watch a room first.")
            self.refuse(outside, wire.type_of(message))
        elif isinstance(message, wire.Question):
            self._meanwhile(message, questions.answer(hub, audience, seat, message))
        elif isinstance(message, wire.Start):
            self._first(message, self._start(audience))
        elif isinstance(message, wire.Configure):
            self._first(message, self._configure(audience, message))
        elif isinstance(message, wire.ClassList):
            self._order(audience, message, commands.ClassList(message.names, hub.capacity))
        elif isinstance(message, wire.Rename):
            self._order(
                audience, message, commands.Rename(message.seat, message.name, hub.capacity)
            )
        elif isinstance(message, commands.Command):
            self._order(audience, message, message)

    def _order(self, audience: Audience, message: wire.Incoming, command: commands.Command) -> None:
        self._unanswered += 1
        audience.runner.send(command, self._guest.seat, partial(self._ordered, message))

    def _ordered(self, message: wire.Incoming, refusal: Refusal | None) -> None:
        self._unanswered -= 1
        if type(message) is wire.Submit and (refusal is None or isinstance(refusal, Verdict)):
            self._guest.tell(_verdict(message.round, refusal))
        elif refusal:
            self.refuse(refusal, wire.type_of(message))
        elif isinstance(message, commands.SitOut):
            self._guest.tell({"type": "sat_out", "round": message.round})

    def _submit(self, audience: Audience, message: wire.Submit, arrived_at: Ms) -> None:
        room, seat = audience.room, self._guest.seat
        if room.match and room.closed and room.closed.id == message.round and seat in room.present:
            # A closed round takes no more answers, so this one need not wait for the store.
            self._guest.tell(self._judge(room.match, room.closed, message))
        else:
            self._unanswered += 1
            submit = commands.Submit(message.round, message.merges, arrived_at)
            audience.runner.send(submit, seat, partial(self._submitted, room, message))

    def _submitted(self, room: Room, message: wire.Submit, refusal: Refusal | None) -> None:
        if refusal and refusal.code == "unknown_round":
            # The room holds only its last two rounds. An older one is in the records.
            self._unanswered -= 1
            self._meanwhile(message, self._judge_by_the_records(room, message))
        else:
            self._ordered(message, refusal)

    async def _judge_by_the_records(self, room: Room, message: wire.Submit) -> Message:
        match, round_ = await questions.closed_round(self._hub, room, message.round)
        return self._judge(match, round_, message)

    def _judge(self, match: Match, round_: Round, message: wire.Submit) -> Message:
        try:
            racing.judge_closed(round_, match.settings.rules, self._guest.seat, message.merges)
        except Verdict as verdict:
            return _verdict(message.round, verdict)
        return _verdict(message.round, None)

    async def _enter(self, message: wire.Entering) -> None:
        if self._audience:
            raise Refusal("already_in_room", "A socket belongs to one room. Open another.")
        self._audience = await entering.enter(self._hub, self._guest, message)
        if self._is_closed:
            self.closed()
        else:
            self.measured()

    async def _start(self, audience: Audience) -> None:
        room, seat = audience.room, self._guest.seat
        await audience.runner.ask(commands.MayStart(), seat)
        settings = room.settings
        await audience.runner.ask(commands.Start(await self._hub.draw_deck(room), settings), seat)

    async def _configure(self, audience: Audience, message: wire.Configure) -> None:
        room, command = audience.room, commands.Configure(message.settings)
        decide.host(room, self._guest.seat, self._hub.clock.now())
        settings, before = hosting.reconfigured(room, command), room.settings
        if (settings.rules, settings.difficulty, settings.hands) != (
            before.rules,
            before.difficulty,
            before.hands,
        ):
            await entering.check_playable(self._hub, settings, room.code)
        await audience.runner.ask(command, self._guest.seat)

    # Work that waits.

    def _first(self, message: wire.Incoming, work: Awaitable[None]) -> None:
        """Do `work` before any later message."""
        self._backlog = []
        self._hub.spawn(self._then_the_backlog(message, work))

    async def _then_the_backlog(self, message: wire.Incoming, work: Awaitable[None]) -> None:
        await self._answer(message, work)
        backlog, self._backlog = self._backlog or [], None
        for later in backlog:
            if self._backlog is None:
                self._handle(*later)
            else:
                self._backlog.append(later)

    def _meanwhile(self, message: wire.Incoming, work: Awaitable[Message | None]) -> None:
        self._unanswered += 1
        self._hub.spawn(self._answer(message, work, counted=True))

    async def _answer(
        self, message: wire.Incoming, work: Awaitable[Message | None], *, counted: bool = False
    ) -> None:
        about = wire.type_of(message)
        try:
            if reply := await work:
                self._guest.tell(reply)
        except Refusal as refusal:
            self.refuse(refusal, about)
        except StoreError as error:
            self.refuse(store_refusal(error), about)
        except Exception:
            log.exception("Could not answer a message of type %s.", about)
            self.refuse(Refusal("server_error", "Something went wrong on the server."), about)
        finally:
            self._unanswered -= counted


def store_refusal(error: StoreError) -> Refusal:
    """Players learn the kind of trouble. Where the store lives is for the operator's log."""
    metrics.STORE_ERRORS.inc()
    if error.cause == "store_full":
        log.error("%s", error)
        return Refusal("store_away", "The server's storage is full. Tell whoever runs it.")
    return Refusal("store_away", "The server cannot reach its storage. Try again in a moment.")


def _verdict(round_id: int, refusal: Refusal | None) -> Message:
    if isinstance(refusal, Wrong):
        details = {"code": refusal.code, "reason": refusal.message}
        return {"type": "verdict", "round": round_id, "status": "wrong", **details}
    return {"type": "verdict", "round": round_id, "status": "late" if refusal else "accepted"}

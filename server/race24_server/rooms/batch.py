"""Deciding many commands at once."""

from collections.abc import Callable

from msgspec import Struct

from ..game import timing
from ..game.commands import Command, Submit
from ..game.decide import decide
from ..game.event import Event
from ..game.match_events import Closed
from ..game.refusal import Late, Refusal, Wrong
from ..game.room import Ms, Room, SeatId
from ..game.seat_events import Erased

Reply = Callable[[Refusal | None], None]


class Order(Struct):
    command: Command
    by: SeatId
    reply: Reply | None


class Batch:
    """What follows from some orders and then from the time, applied to a draft of the room.

    Orders come first, so an answer that is waiting is never beaten by a timer.
    """

    __slots__ = ("closes_by_time", "erasures", "events", "needs_store", "refusals")

    def __init__(self, draft: Room, orders: list[Order], now: Ms, hold_until: Ms) -> None:
        self.events: list[Event] = []
        self.erasures: list[Erased] = []
        self.refusals = [self._obey(draft, order, now) for order in orders]
        self.closes_by_time = False
        while not draft.deleted and (due := timing.tick(draft, now, hold_until)):
            self.closes_by_time |= isinstance(due[0], Closed)
            self._apply(draft, due)
        # Even with nothing to write, the store must confirm that the draft was up to date.
        self.needs_store = bool(self.events) or not all(
            _is_final(draft, order.command, refusal)
            for order, refusal in zip(orders, self.refusals, strict=True)
        )

    def _obey(self, draft: Room, order: Order, now: Ms) -> Refusal | None:
        try:
            self._apply(draft, decide(draft, order.command, order.by, now))
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None

    def _apply(self, draft: Room, events: list[Event]) -> None:
        for event in events:
            event.apply(draft)
            if type(event) is Erased:
                self.erasures.append(event)
        self.events += events


def _is_final(draft: Room, command: Command, refusal: Refusal | None) -> bool:
    """Whether no newer state could change this. Until a round closes, its deadline may move."""
    if isinstance(refusal, Late) and isinstance(command, Submit):
        return draft.round is None or draft.round.id != command.round
    return isinstance(refusal, Wrong)

"""Deciding many commands at once."""

from collections.abc import Callable

from msgspec import Struct

from ..game import timing
from ..game.commands import Command, Submit
from ..game.decide import decide
from ..game.events import Erasure, Event
from ..game.events.rounds import Closed
from ..game.events.runs import RunsEnded
from ..game.refusal import Late, Refusal, Wrong
from ..game.runs.base import MOST_DEALS_AT_ONCE
from ..game.state import Ms, Record, Room, SeatId

Reply = Callable[[Refusal | None], None]

_MOST_EVENTS = 100_000
"""A room from a forged file might tick for ever. It must fail alone, and hold up no other."""


class Pending(Struct):
    """A command that waits to be decided."""

    command: Command
    by: SeatId
    reply: Reply | None


class Batch:
    """The events that follow from some commands and then from the time, applied to a draft room.

    Commands come first, so an answer that is waiting is never beaten by a timer.
    """

    __slots__ = ("closes_by_time", "erasures", "events", "needs_store", "records", "refusals")

    def __init__(self, draft: Room, commands: list[Pending], now: Ms, hold_until: Ms) -> None:
        self.events: list[Event] = []
        self.records: list[Record] = []
        self.erasures: list[Erasure] = []
        self.refusals = [self._decide(draft, pending, now) for pending in commands]
        self.closes_by_time = False
        while not draft.deleted:
            due = timing.tick(draft, now, hold_until)
            if not due:
                break
            if len(self.events) > _MOST_EVENTS:
                raise RuntimeError("A room's time does not come to rest.")
            if type(due[-1]) is Closed or type(due[0]) is RunsEnded:
                self.closes_by_time = True
            self._apply(draft, due)
            if len(due) >= MOST_DEALS_AT_ONCE:
                break
        # Even with nothing to write, the store must confirm that the draft was up to date.
        self.needs_store = bool(self.events) or not all(
            _is_final(draft, pending.command, refusal)
            for pending, refusal in zip(commands, self.refusals, strict=True)
        )

    def _decide(self, draft: Room, pending: Pending, now: Ms) -> Refusal | None:
        try:
            self._apply(draft, decide(draft, pending.command, pending.by, now))
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None

    def _apply(self, draft: Room, events: list[Event]) -> None:
        for event in events:
            event.apply(draft)
            self.records += event.records(draft)
            if isinstance(event, Erasure):
                self.erasures.append(event)
        self.events += events


def _is_final(draft: Room, command: Command, refusal: Refusal | None) -> bool:
    """Whether this refusal would stand even if the draft were out of date.

    A late answer is final only once its round has closed, as until then the deadline may move.
    """
    if isinstance(refusal, Late) and isinstance(command, Submit):
        return draft.round is None or draft.round.id != command.round
    return isinstance(refusal, Wrong)

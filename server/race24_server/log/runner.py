"""The loop that runs a room: it decides commands, stores their events, and only then tells."""

import asyncio
import logging
import random
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from .. import metrics
from ..game import timing
from ..game.commands import Command
from ..game.events import Erasure, Event
from ..game.events.rounds import Closed
from ..game.events.runs import RunsEnded
from ..game.refusal import Refusal
from ..game.state import Ms, Room, SeatId
from ..store.contract import (
    NO_CONDITIONS,
    AppendResult,
    Change,
    Entry,
    LogDiverged,
    LogPosition,
    Store,
    StoreDamaged,
    StoreError,
    Trouble,
    WriteConditions,
)
from . import changes, codec
from .alarm import Alarm
from .batch import Batch, Pending, Reply
from .clock import Clock
from .close_guard import CloseGuard

log = logging.getLogger(__name__)
T = TypeVar("T")

SNAPSHOT_EVERY = 256
"""Events between snapshots. Each seat adds two, so that the cost for each event stays flat."""


class Loaded(NamedTuple):
    room: Room
    position: LogPosition
    entries: int  # how many the log has after the snapshot


class Listener(Protocol):
    """A listener is told of each event once it has been stored."""

    def on_event(self, event: Event) -> None:
        """The runner's room has just had this event applied."""

    def on_events_done(self) -> None:
        """There are no more events for now."""

    def may_decide(self) -> bool:
        """Whether the runner may go on. It may not once stopped, as after the server has slept."""

    def diverged(self) -> None:
        """The runner has stopped, and the room must be loaded again."""


class Runner:
    """This server's copy of one room. Other servers may run the same room: none owns it.

    `room` holds only what has been stored, and is all that anybody is shown. Commands are decided
    on a draft that runs ahead of it, and is thrown away if another server writes first.
    """

    def __init__(self, loaded: Loaded, store: Store, clock: Clock, listener: Listener) -> None:
        self.room = loaded.room
        self._position = loaded.position
        self._draft: Room = codec.copy(self.room)
        self._store = store
        self._clock = clock
        self._listener = listener
        self._id = secrets.token_hex(5)
        self._batch_count = 0
        self._events_since_snapshot = loaded.entries  # This count is rough.
        self._pending: list[Pending] = []
        self._heard: list[Entry] = []
        self._may_be_behind = False
        self._may_have_stalled = False
        self._compacting = False
        self._close_guard = CloseGuard()
        self.checked_at = clock.now()  # when the room was last known to be up to date
        self.waiting_since: Ms | None = None  # when the present call to the store began
        self.trouble: Trouble = StoreError.cause
        self._wake = asyncio.Event()
        self._alarm = Alarm(clock, self._wake.set)
        self._task = asyncio.create_task(self._run())

    # What others ask of the runner.

    def send(self, command: Command, by: SeatId = "", reply: Reply | None = None) -> None:
        """Queue a command.

        `reply` is called once the outcome is stored, before the listener hears of it.
        """
        self._pending.append(Pending(command, by, reply))
        self._wake.set()
        if self._task.done():
            self._turn_away()

    async def ask(self, command: Command, by: SeatId = "") -> None:
        """Return once `room` shows the outcome, or raise the refusal."""
        outcome: asyncio.Future[Refusal | None] = asyncio.get_running_loop().create_future()

        def reply(refusal: Refusal | None) -> None:
            if not outcome.done():
                outcome.set_result(refusal)

        self.send(command, by, reply)
        if refusal := await outcome:
            raise refusal

    def heard(self, entry: Entry) -> None:
        """Queue an entry that another server has published."""
        if entry.position.version > self._position.version:
            self._heard.append(entry)
            self._wake.set()

    def check(self, *, after_stall: bool = False) -> None:
        """Look in the log for anything that was missed."""
        self._may_be_behind = True
        self._may_have_stalled |= after_stall
        self._wake.set()

    def compact(self) -> None:
        """Replace the log with a snapshot, as the room is about to rest."""
        if self._events_since_snapshot and not self.room.servers:
            self._compacting = True
            self._wake.set()

    @property
    def is_busy(self) -> bool:
        return bool(self._pending or self._compacting or self.waiting_since is not None)

    def stop(self) -> None:
        self._task.cancel()

    # The loop.

    async def _run(self) -> None:
        try:
            while not self.room.deleted:
                self._wake.clear()
                if self._heard or self._may_be_behind:
                    await self._catch_up()
                await self._commit()
                due = timing.next_tick(self.room, self._clock.now(), self._close_guard.until)
                self._alarm.set(due)
                await self._wake.wait()
        except LogDiverged:
            log.warning("A room's log does not go on from this server's copy. Reloading it.")
            self._listener.diverged()
        except StoreDamaged:  # The store has logged it, and turns away whoever comes back.
            self._listener.diverged()
        except Exception:
            log.exception("A room failed. Reloading it.")
            self._listener.diverged()
        finally:
            self._alarm.cancel()
            self._turn_away()

    def _turn_away(self) -> None:
        """Ask every waiting caller to try again.

        What became of their commands is not known, so none may be reported as refused or done.
        """
        commands, self._pending = self._pending, []
        for pending in commands:
            if pending.reply:
                pending.reply(Refusal("store_away", "The room is being reloaded. Try again."))

    async def _catch_up(self) -> None:
        """Apply the entries that were heard, and read the log if any may have been missed."""
        heard, self._heard = self._heard, []
        for entry in heard:
            if entry.follows(self._position):
                self._apply_entry(entry, self._draft)
            elif entry.position.version > self._position.version:
                self._may_be_behind = True
        if self._may_be_behind:
            self._may_be_behind = False
            for entry in await self._read():
                self._apply_entry(entry, self._draft)
        if self._may_have_stalled and self.room.spans_servers:
            self._close_guard.after_stall(self._clock.now())
        self._may_have_stalled = False
        self._listener.on_events_done()

    async def _commit(self) -> None:
        """Decide all that waits and store it, deciding again until the store takes it."""
        began = now = self._clock.now()
        conditions = NO_CONDITIONS
        conflicts = 0
        while self._listener.may_decide():
            batch = Batch(self._draft, self._pending, now, self._close_guard.until)
            holds_turn = conditions.waiting_since and conflicts > 1
            if not (batch.needs_store or self._compacting or holds_turn):
                return self._announce(batch, None)
            change = self._describe(batch, now)
            if change and batch.erasures:
                await self._erase(change, batch.erasures)
            conditions = self._conditions(batch, now, waiting_since=began if conflicts else 0)
            outcome = await self._append(change, conditions)
            missed = await self._read() if outcome == AppendResult.CONFLICT else []
            if change and missed and missed[0].position.batch == change.batch:
                # An earlier try went through, and only its reply was lost.
                outcome = AppendResult.STORED
                for entry in missed[1:]:
                    self.heard(entry)
            if outcome == AppendResult.STORED:
                return self._announce(batch, change)
            if outcome == AppendResult.STALE:
                self._close_guard.after_void_decision(self._clock.now())
            else:
                conflicts += 1
                metrics.STORE_CONFLICTS.inc()
            for entry in missed:
                self._apply_entry(entry)
            self._draft = codec.copy(self.room)
            self._listener.on_events_done()
            now = self._clock.now()
        return None

    def _conditions(self, batch: Batch, now: Ms, waiting_since: Ms) -> WriteConditions:
        if batch.closes_by_time and self._draft.spans_servers:
            return WriteConditions(now + self._close_guard.shelf_life, waiting_since)
        return WriteConditions(0, waiting_since) if waiting_since else NO_CONDITIONS

    def _describe(self, batch: Batch, now: Ms) -> Change | None:
        if not (batch.events or self._compacting):
            return None
        self._batch_count += 1
        draft = self._draft
        batch_id = f"{self._id}{self._batch_count:x}"
        change = changes.change_for(draft, batch.events, batch.records, batch_id, now)
        if self._compacting:
            change.snapshot = codec.encode(draft)
            change.keep = 1
        elif self._events_since_snapshot >= SNAPSHOT_EVERY + 2 * len(draft.seats):
            change.snapshot = codec.encode(draft)
        return change

    async def _erase(self, change: Change, erasures: list[Erasure]) -> None:
        stored = await self._retry(partial(self._store.load, self.room.code, with_records=True))
        records = stored.records if stored else {}
        for _ in changes.erase_in_steps(change, self._draft, erasures, records):
            await asyncio.sleep(0)

    def _announce(self, batch: Batch, change: Change | None) -> None:
        """Reply to a batch's commands, and then apply its stored events to the visible room."""
        decided = self._pending[: len(batch.refusals)]
        del self._pending[: len(decided)]
        for pending, refusal in zip(decided, batch.refusals, strict=True):
            if pending.reply:
                pending.reply(refusal)
        if change is None:
            return
        self._position = LogPosition(self._position.version + 1, change.batch)
        for event in batch.events:
            event.apply(self.room)
            self._listener.on_event(event)
            if type(event) in (Closed, RunsEnded):
                self._close_guard.after_close()
                metrics.ROUNDS.inc()
        self._events_since_snapshot += len(batch.events)
        if change.snapshot:
            self._events_since_snapshot = 0
            self._compacting = False
        self._listener.on_events_done()

    def _apply_entry(self, entry: Entry, draft: Room | None = None) -> None:
        """Take in what another server has stored."""
        self._position = entry.position
        for event in codec.decode_events(entry.events):
            if draft:
                event.apply(draft)
            event.apply(self.room)
            self._listener.on_event(event)
            self._events_since_snapshot += 1

    # Talking to the store.

    async def _append(self, change: Change | None, conditions: WriteConditions) -> AppendResult:
        append = partial(self._store.append, self.room.code, self._position, change, conditions)
        while True:
            outcome = await self._retry(append)
            if outcome != AppendResult.NOT_YOUR_TURN:
                return outcome
            await asyncio.sleep(0.003)

    async def _read(self) -> list[Entry]:
        return await self._retry(partial(self._store.read, self.room.code, self._position))

    async def _retry(self, call: Callable[[], Awaitable[T]]) -> T:
        """Make the very same call until the store answers. The version check makes that safe."""
        began = self.waiting_since = self._clock.now()
        failed = False
        pause = 0.005  # It is short at first, as a round may be about to close elsewhere
        while True:
            try:
                answer = await call()
                break
            except StoreError as error:
                metrics.STORE_ERRORS.inc()
                if isinstance(error, StoreDamaged):
                    raise
                if error.cause != self.trouble:
                    log.error("%s Nothing is lost: the game waits.", error)
                failed = True
                self.trouble = error.cause
                await asyncio.sleep(pause * random.uniform(0.5, 1.5))
                pause = min(pause * 1.5, 0.2)
        self.checked_at = self._clock.now()
        self.waiting_since = None
        self.trouble = StoreError.cause
        metrics.STORE_TIME.observe((self.checked_at - began) / 1000)
        if self.room.spans_servers:
            self._close_guard.after_call(self.checked_at, self.checked_at - began, failed=failed)
        return answer

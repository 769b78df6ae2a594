"""All the rooms that this server has sockets in."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from .. import days, metrics
from ..config import Config
from ..game.commands import Capacity, Interrupt, Restock, ServerGone
from ..game.matches.supply import runs_low
from ..game.refusal import Refusal
from ..game.runs import assigning
from ..game.seats import circle
from ..game.settings import Settings
from ..game.state import Link, Ms
from ..limits import RateLimit, SlowLane
from ..log import codec, expiry, upgrade
from ..log.clock import Clock, StallDetector
from ..log.runner import Loaded
from ..protocol.outgoing import CloseCode
from ..solving import jobs
from ..solving.pool import Pool
from ..store.contract import Store, StoreDamaged, StoreError
from . import calendar, dealing
from .audience import Audience
from .card_index import CardIndex
from .liveness import BEAT, Liveness

log = logging.getLogger(__name__)

SLOW_CHECK = 2000
"""How often a quiet room looks in its log, since a lost last message leaves no gap to notice."""

NOTICEABLE_WAIT = 1000
"""How long a room waits for the store before its viewers are told."""

_DAY_RETRY = 30_000
_UNSURE_AFTER_STALL = 5000
LINGER = 5000
"""How long a room stays loaded with nobody in it."""


class Hub:
    """Loads and drops this server's rooms, and holds the limits and chores that they share."""

    def __init__(
        self, store: Store, config: Config, build: str, clock: Clock | None = None
    ) -> None:
        self.store = store
        self.config = config
        self.build = build
        self.clock = clock or Clock()
        self.id = secrets.token_hex(4)
        self.capacity = Capacity(config.max_seats, config.max_name_length, config.seats_per_device)
        self.pool = Pool(config.search_seconds)
        self.new_rooms = RateLimit(
            config.rooms_per_address, 3600, "too_many_rooms",
            "Too many rooms have been made from your network. Try again in a few minutes.",
        )  # fmt: skip
        self.wrong_codes = RateLimit(
            config.wrong_codes_per_address, 3600, "too_many_tries",
            "Too many wrong codes have come from your network. Try again in a few minutes.",
        )  # fmt: skip
        self.card_lane = SlowLane(0.05)
        self.key_lane = SlowLane(1)
        self.cards = CardIndex(store)
        # A guess that names no room is tried against every card, so all addresses share a limit.
        self.wrong_lone_cards = RateLimit(
            600, 3600, "too_many_tries", "Give the room's code too. It is on the card."
        )
        self.searches = RateLimit(
            config.searches_per_address, 60, "rate_limited",
            "The solver has had too many questions from your network. Try again in a minute.",
        )  # fmt: skip
        self.is_shared: Callable[[], bool] = lambda: False  # through a tunnel
        self.owner_secret = secrets.token_urlsafe(18)
        self.audiences: dict[str, Audience] = {}
        self._wanted_at: dict[str, int] = {}
        self._loading: dict[str, asyncio.Task[Audience | None]] = {}
        self._drawing: set[str] = set()  # rooms for which the hub itself is drawing hands
        self._days_begun: dict[str, tuple[int, Ms]] = {}  # the day that was drawn for, and when
        self._abandoned: set[str] = set()  # dropped while their logs had seats on this server
        self._links = count(1)
        self._tasks: set[asyncio.Task[Any]] = set()
        self.liveness = Liveness(self.id, store, self.clock)
        self._stall_detector = StallDetector(store, self.clock, self._on_stall)

    async def start(self) -> None:
        for _ in range(3):
            await self.clock.sync_with(self.store)
        await self.liveness.start()
        for seconds, chore in (
            (0.25, self._probe_store),
            (0.5, self._sweep),
            (0.25, self._check_for_sleep),
            (BEAT / 1000, self._heartbeat),
            (2, self._reap_dead_servers),
        ):
            self.spawn(self._repeat(seconds, chore))
        self.spawn(self._repeat(3600, partial(expiry.sweep, self.store), first_after=0))

    async def stop(self) -> None:
        """Give the rooms a moment to store what waits."""
        with suppress(TimeoutError, StoreError):
            async with asyncio.timeout(2):
                while any(a.runner.is_busy for a in self.audiences.values()):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                await self.liveness.say_goodbye()
        for audience in list(self.audiences.values()):
            audience.end(CloseCode.COME_BACK)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.pool.close()

    def interrupt_matches(self) -> None:
        """Pause every running match, because this server is about to stop."""
        for audience in self.audiences.values():
            if audience.room.running:
                audience.runner.send(Interrupt((self.id,), self.clock.now()))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)
        return task

    def new_link(self) -> Link:
        return f"{self.id}.{next(self._links)}"

    def is_owner(self, offered: str) -> bool:
        """Whether this is the secret that gives the powers of the server's own computer."""
        return hmac.compare_digest(offered.encode(), self.owner_secret.encode())

    def lets_others_create(self) -> bool:
        """Whether others than the owner may make rooms. A create key says who may, if set."""
        config = self.config
        return not self.is_shared() or config.who_creates == "anyone" or bool(config.create_key)

    async def is_healthy(self) -> bool:
        if any(audience.runner.trouble == "store_full" for audience in self.audiences.values()):
            return False
        try:
            await asyncio.wait_for(self.store.time(), 1)
        except (StoreError, TimeoutError):
            return False
        return True

    # Loading rooms.

    async def find(self, code: str) -> Audience | None:
        """Return the room, which is loaded once however many ask for it at the same time."""
        if code in self.audiences:
            self._wanted_at[code] = self.clock.now()
            return self.audiences[code]
        if code not in self._loading:
            self._loading[code] = self.spawn(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def _load(self, code: str) -> Audience | None:
        try:
            stored = await upgrade.load(self.store, code)
            if stored is None:
                return None
            room, position = codec.replay(stored)
            outage = await self.liveness.outage_of(room)
            dead = await self._dead_among(set(room.servers))
        finally:
            del self._loading[code]
        loaded = Loaded(room, position, len(stored.entries))
        audience = Audience(loaded, self.store, self.clock, self._on_news, self._look_for_sleep)
        self.audiences[code] = audience
        self._wanted_at[code] = self.clock.now()
        self.store.follow(code, audience)
        metrics.ROOMS.inc()
        if outage:
            audience.runner.send(outage)
            gone = list(outage.servers)
        else:
            # This server's own sockets went with an earlier copy of the room.
            gone = sorted(room.servers.keys() & {self.id, *dead})
        for server in gone:
            audience.runner.send(ServerGone(server))
        await calendar.reopen_sets(audience, self.store, self.clock.now())
        return audience

    def _on_news(self, audience: Audience) -> None:
        code = audience.room.code
        if audience.is_over and self.audiences.get(code) is audience:
            del self.audiences[code], self._wanted_at[code]
            self._days_begun.pop(code, None)
            self.cards.note(audience.room)
            self.store.unfollow(code)
            metrics.ROOMS.dec()
            if self.id in audience.room.servers:
                self._abandoned.add(code)
        elif runs_low(audience.room) and audience.screens and code not in self._drawing:
            self._drawing.add(code)
            self.spawn(self._restock(audience))

    async def check_playable(self, settings: Settings, asker: str) -> None:
        for one in settings.by_division:
            if one.hands or one.rules != Settings().rules:
                await self.pool.run_slow(asker, one.rules, jobs.check_playable, one)

    async def _restock(self, audience: Audience) -> None:
        room = audience.room
        try:
            with suppress(Refusal):  # The next event in the room brings another try.
                if match := room.match:
                    deck = await dealing.draw_deck(self.pool, room)
                    await audience.runner.ask(Restock(match.number, deck))
        finally:
            self._drawing.remove(room.code)

    async def _start_rematch(self, audience: Audience) -> None:
        room = audience.room
        try:
            with suppress(Refusal):  # Another server may have started it.
                await dealing.start_match(self.pool, audience.runner, room.host)
        finally:
            self._drawing.remove(room.code)

    def _begin_a_new_day(self, audience: Audience, now: Ms) -> None:
        room = audience.room
        today = days.day_at(now, room.settings.time_zone)
        last_day, last_try_at = self._days_begun.get(room.code, (0, 0))
        is_time_to_try = last_day != today.number or now > last_try_at + _DAY_RETRY
        if is_time_to_try and assigning.needs_daily_hands(room, today.number):
            self._days_begun[room.code] = today.number, now
            self.spawn(calendar.deal_day(audience, self.pool, today))

    # Chores.

    async def _repeat(
        self, seconds: float, chore: Callable[[], Awaitable[None]], first_after: float | None = None
    ) -> None:
        loop = asyncio.get_running_loop()
        wait = seconds if first_after is None else first_after
        while True:
            due = loop.time() + wait
            await asyncio.sleep(wait)
            metrics.LOOP_LAG.observe(max(loop.time() - due, 0))
            wait = seconds
            try:
                await chore()
            except StoreError:
                metrics.STORE_ERRORS.inc()
            except Exception:
                log.exception("A chore failed.")

    async def _probe_store(self) -> None:
        # A laptop's own clock may be put right at any time. Games in progress need not follow it.
        await self._stall_detector.beat(may_jump=self.store.shared or not self.audiences)

    def _on_stall(self) -> None:
        for audience in self.audiences.values():
            audience.runner.check(after_stall=True)

    async def _heartbeat(self) -> None:
        self._look_for_sleep()
        # A laptop's disk may rest between matches.
        if self.store.shared or any(one.room.running for one in self.audiences.values()):
            await self.liveness.beat()

    async def _check_for_sleep(self) -> None:
        self._look_for_sleep()

    def _look_for_sleep(self) -> None:
        """Close all rooms if this server has been asleep, so that they resume as on a restart.

        Whatever waited in a socket during the sleep has lost its time of arrival.
        """
        if self.liveness.has_just_woken():
            log.warning("This server was asleep or suspended. Its matches get that time back.")
            for audience in list(self.audiences.values()):
                audience.end(CloseCode.COME_BACK)

    async def _sweep(self) -> None:
        """Do each room's regular chores, and drop the rooms that have been empty for a while."""
        now = self.clock.now()
        for code, audience in list(self.audiences.items()):
            if audience.is_over:  # It ended while another room's sets were being read.
                continue
            runner = audience.runner
            waited = now - (runner.waiting_since or now)
            audience.show_waiting(runner.trouble if waited >= NOTICEABLE_WAIT else None)
            if audience.screens:
                self._wanted_at[code] = now
                if code not in self._drawing and circle.is_rematch_overdue(audience.room, now):
                    self._drawing.add(code)
                    self.spawn(self._start_rematch(audience))
                if not runner.is_busy and assigning.closed_early(audience.room, now):
                    await calendar.reopen_sets(audience, self.store, now)
                elif audience.room.settings.daily:
                    self._begin_a_new_day(audience, now)
            elif not runner.is_busy and now - self._wanted_at[code] >= LINGER:
                runner.compact()
                if not runner.is_busy:
                    audience.end(CloseCode.COME_BACK)
            if self.store.shared and not runner.is_busy and now - runner.checked_at >= SLOW_CHECK:
                runner.check()

    async def _reap_dead_servers(self) -> None:
        """Mark away the seats of dead servers, and those that this one dropped with a room."""
        for code in list(self._abandoned):
            with suppress(StoreDamaged):
                await self.find(code)
            self._abandoned.discard(code)
        holders = {server for one in self.audiences.values() for server in one.room.servers}
        dead = await self._dead_among(holders)
        if not dead:
            return
        for audience in self.audiences.values():
            for server in dead & audience.room.servers.keys():
                audience.runner.send(ServerGone(server))

    async def _dead_among(self, servers: set[str]) -> set[str]:
        others = servers - {self.id}
        dead = await self.liveness.dead(others) if others else set()
        # After a stall every server looks dead, until it has had time to send a heartbeat again.
        stalls = self._stall_detector
        has_just_recovered = abs(self.clock.now() - stalls.recovered_at) < _UNSURE_AFTER_STALL
        is_unsure = stalls.stalled or has_just_recovered
        return set() if is_unsure and self.store.shared else dead

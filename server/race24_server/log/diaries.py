"""Reading a seat's diary, which is the list of its attempts."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Hashable
from functools import partial
from typing import Any, NamedTuple

from ..game.attempts import Attempt, attempt_of, attempts_by_pupil, tactic_used
from ..game.state import Contest, Match, Room, Round, SeatId
from ..store.contract import Store
from . import records

Diary = list[Attempt]
_Read = Callable[[set[SeatId]], Awaitable[dict[SeatId, Diary]]]

_GATHERING_SECONDS = 0.02
_MOST_SEATS_AT_ONCE = 250


def ignore_failure(shared: asyncio.Future[Any]) -> None:
    """Those who wait for shared work report its failure. If all have gone, nobody need hear."""
    if not shared.cancelled():
        shared.exception()


class _Reading(NamedTuple):
    seats: set[SeatId]
    task: asyncio.Task[dict[SeatId, Diary]]


class Diaries:
    """A round's record holds all its players, so seats that ask together share one reading.

    A room has one reading at a time, and keeps nothing of it afterwards.
    """

    __slots__ = ("_lock", "_room", "_store", "_waiting")

    def __init__(self, store: Store, room: Room) -> None:
        self._store = store
        self._room = room
        self._lock = asyncio.Lock()
        self._waiting: dict[Hashable, _Reading] = {}

    async def of(self, seat: SeatId) -> Diary:
        """Return all the hands that the seat was ever dealt, with tactics for merges."""
        return await self._share("history", seat, partial(_read_history, self._store, self._room))

    async def in_contest(self, seat: SeatId, contest: Contest) -> Diary:
        """Return the seat's hands in one match or set, with any rounds that it was away for."""
        subject = ("match", contest.number) if isinstance(contest, Match) else ("set", contest.id)
        read = partial(_read_contest, self._store, self._room, contest)
        return await self._share(subject, seat, read)

    async def _share(self, subject: Hashable, seat: SeatId, read: _Read) -> Diary:
        reading = self._waiting.get(subject)
        if reading is None or len(reading.seats) == _MOST_SEATS_AT_ONCE:
            seats: set[SeatId] = set()
            task = asyncio.create_task(self._read_in_turn(subject, seats, read))
            task.add_done_callback(ignore_failure)
            reading = self._waiting[subject] = _Reading(seats, task)
        reading.seats.add(seat)
        diaries = await asyncio.shield(reading.task)
        return diaries[seat]

    async def _read_in_turn(
        self, subject: Hashable, seats: set[SeatId], read: _Read
    ) -> dict[SeatId, Diary]:
        await asyncio.sleep(_GATHERING_SECONDS)
        async with self._lock:
            if subject in self._waiting and self._waiting[subject].seats is seats:
                del self._waiting[subject]
            return await read(seats)


def heirs_of(room: Room, seats: Collection[SeatId]) -> dict[SeatId, SeatId]:
    """Map these seats, and those merged into them, to the seat that now has their history."""
    merged = {old: heir for old, heir in room.merged.items() if heir in seats}
    return {seat: seat for seat in seats} | merged


async def _read_history(store: Store, room: Room, seats: set[SeatId]) -> dict[SeatId, Diary]:
    heirs = heirs_of(room, seats)
    diaries: defaultdict[SeatId, Diary] = defaultdict(list)
    async for contest in records.contests(store, room):
        async for hand in records.each_hand(store, room, contest, heirs):
            for pupil, attempt in attempts_by_pupil(hand, contest.settings, heirs).items():
                attempt.used = tactic_used(attempt)
                attempt.merges = None
                diaries[pupil].append(attempt)
    return diaries


async def _read_contest(
    store: Store, room: Room, contest: Contest, seats: set[SeatId]
) -> dict[SeatId, Diary]:
    diaries: defaultdict[SeatId, Diary] = defaultdict(list)
    async for hand in records.each_hand(store, room, contest, seats):
        for seat in seats if isinstance(hand, Round) else hand.players:
            diaries[seat].append(attempt_of(seat, hand, contest.settings))
    return diaries

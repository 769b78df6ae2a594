"""Reading some seats' attempts over a room's whole history."""

import asyncio
from collections import defaultdict
from collections.abc import Collection

from ..game.attempts import Attempt, attempt_of
from ..game.state import Room, SeatId
from ..store.contract import Store
from . import records

Diary = list[Attempt]


class Diaries:
    """Reads a seat's diary, which is the list of all its attempts.

    A round's record holds all its players, so seats that ask at about the same time share one read.
    """

    __slots__ = ("_lock", "_next_read", "_room", "_store", "_wanted")

    def __init__(self, store: Store, room: Room) -> None:
        self._store = store
        self._room = room
        self._lock = asyncio.Lock()
        self._wanted: set[SeatId] = set()
        self._next_read: asyncio.Task[dict[SeatId, Diary]] | None = None

    async def of(self, seat: SeatId) -> Diary:
        self._wanted.add(seat)
        self._next_read = self._next_read or asyncio.create_task(self._read_for_all())
        diaries = await asyncio.shield(self._next_read)
        return diaries[seat]

    async def _read_for_all(self) -> dict[SeatId, Diary]:
        async with self._lock:
            seats = self._wanted
            self._wanted = set()
            self._next_read = None
            return await _read(self._store, self._room, seats)


def heirs_of(room: Room, seats: Collection[SeatId]) -> dict[SeatId, SeatId]:
    """Map these seats, and those merged into them, to the seat that now has their history."""
    merged = {old: heir for old, heir in room.merged.items() if heir in seats}
    return {seat: seat for seat in seats} | merged


async def _read(store: Store, room: Room, seats: set[SeatId]) -> dict[SeatId, Diary]:
    heirs = heirs_of(room, seats)
    diaries: defaultdict[SeatId, Diary] = defaultdict(list)
    async for contest in records.contests(store, room):
        async for hand in records.each_hand(store, room, contest, heirs):
            for seat in filter(hand.was_dealt_to, heirs):
                diaries[heirs[seat]].append(attempt_of(seat, hand, contest.settings))
    return diaries

"""Saving rooms from a store and restoring them to one, while servers go on using it."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from ..log import changes
from ..store.contract import EMPTY_LOG, AppendResult, Change, Store, StoreDamaged
from .file import SavedRoom
from .salvage import Damage, to_saved_room

T = TypeVar("T")

_AT_ONCE = 16  # enough to share a flush to disk, and too few to hold up a game


async def save(store: Store, keep: Callable[[SavedRoom], None]) -> Damage:
    """Call `keep` with each room, or as much of it as can be read, and return the damage found.

    Each room is read as of one moment.
    """
    now = int(await store.time())
    damage = Damage()
    for codes in _in_batches(sorted(await store.codes())):
        loaded = await asyncio.gather(*map(store.salvage, codes))
        for code, found in zip(codes, loaded, strict=True):
            saved, is_whole = to_saved_room(found, now)
            if saved:
                keep(saved)
            if not is_whole:
                damaged = damage.partial if saved else damage.lost
                damaged.append(code)
    try:
        await store.verify()
    except StoreDamaged:
        damage.in_store = True
    return damage


async def restore(
    store: Store, rooms: Iterable[SavedRoom], *, overwrite: bool
) -> tuple[list[str], list[str]]:
    """Write the rooms. Return the codes that were written, and those left as they existed."""
    await store.upgrade()
    now = int(await store.time())
    written: list[str] = []
    left_alone: list[str] = []
    for batch in _in_batches(rooms):
        outcomes = await asyncio.gather(
            *(_write_room(store, saved, now, overwrite) for saved in batch)
        )
        for saved, was_written in zip(batch, outcomes, strict=True):
            if was_written:
                written.append(saved.room.code)
            else:
                left_alone.append(saved.room.code)
    return written, left_alone


async def _write_room(store: Store, saved: SavedRoom, now: int, overwrite: bool) -> bool:
    code = saved.room.code
    change = as_change(saved, now)
    if saved.expires_at * 1000 > now:  # Moving a room does not prolong how long names are kept.
        change.expires_at = saved.expires_at
    if not overwrite:
        return await store.append(code, EMPTY_LOG, change) == AppendResult.STORED
    await store.replace(code, change)
    return True


def as_change(saved: SavedRoom, now: int) -> Change:
    """Return the one write that creates the room, as if it had been used just now."""
    change = changes.change_for_new_room(saved.room, secrets.token_hex(6), now)
    change.records = {name: bytes(record) for name, record in saved.records.items()}
    return change


def _in_batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, _AT_ONCE)):
        yield batch

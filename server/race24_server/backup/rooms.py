"""What the machine's owner can do with the stored rooms, while servers go on using them."""

import asyncio
import secrets
from collections.abc import AsyncIterator

from .. import tokens
from ..game.events import Event
from ..game.events.hosts import HostLinkReplaced
from ..game.events.seats import Released
from ..game.modes import mode_of
from ..game.state import Ms, Room
from ..log import changes, codec, upgrade
from ..store.contract import AppendResult, Store, StoreDamaged
from .salvage import GARBLED


async def shared_rooms(store: Store) -> AsyncIterator[tuple[str, Room | None]]:
    """Yield each code with its room, or with None if that is damaged. Solo play is left out."""
    for code in await store.codes():
        await asyncio.sleep(0)  # In a server, the games get their turn after each room.
        try:
            stored = await store.load(code)
            if not stored:
                continue
            room, _ = codec.replay(upgrade.upgraded_room(stored))
        except (StoreDamaged, *GARBLED):
            yield code, None
            continue
        if not mode_of(room.settings).traits.private:
            yield code, room


def replace_host_link(room: Room, token: str, now: Ms) -> list[Event]:
    """Make `token` the host's in this copy of a room, and return the events that did so."""
    projector = tokens.hashed(tokens.for_projector(token))
    events = [Released(room.host), HostLinkReplaced(tokens.hashed(token), projector, now)]
    for event in events:
        event.apply(room)
    return events


async def new_host_token(store: Store, code: str) -> str | None:
    """Give the room's host a new token and return it, or None if there is no such room.

    The old host link stops working, and so does the projector's.
    """
    if not await store.load(code):
        return None
    await store.upgrade()
    token = tokens.new_key()
    while stored := await upgrade.load(store, code):
        room, end = codec.replay(stored)
        now = int(await store.time())
        events = replace_host_link(room, token, now)
        change = changes.change_for(room, events, [], secrets.token_hex(6), now)
        if await store.append(code, end, change) == AppendResult.STORED:
            return token
    return None

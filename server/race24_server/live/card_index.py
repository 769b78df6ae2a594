"""Which room a card is for, when somebody gives only the card's letters."""

import asyncio
from contextlib import suppress
from time import monotonic

import msgspec

from ..game.state import Room
from ..log import codec, upgrade
from ..store.contract import Store, StoreDamaged

_REST_FOR_EACH_SECOND = 20
"""A search reads every room, so searches take a twentieth of the time at most."""


class CardIndex:
    """A map from cards to rooms, built when first needed.

    It is only a hint, as the room itself checks the card.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[str, str] = {}
        self._searching = asyncio.Lock()
        self._next_search_at = 0.0

    def note(self, room: Room) -> None:
        for seat in room.seats.values():
            if seat.card:
                self._rooms[seat.card.code] = room.code

    async def room_of(self, card_code: str) -> str | None:
        if card_code not in self._rooms:
            async with self._searching:
                if monotonic() >= self._next_search_at:
                    await self._search()
        return self._rooms.get(card_code)

    async def _search(self) -> None:
        """Read every room, and forget the cards that are in none any more."""
        began = monotonic()
        gone = set(self._rooms)
        for code in await self._store.codes():
            with suppress(StoreDamaged, msgspec.DecodeError):
                if stored := await self._store.load(code):
                    room, _ = codec.replay(upgrade.upgraded_room(stored))
                    self.note(room)
                    gone -= {seat.card.code for seat in room.seats.values() if seat.card}
        for card_code in gone:
            del self._rooms[card_code]
        self._next_search_at = monotonic() + (monotonic() - began) * _REST_FOR_EACH_SECOND

"""Drawing the hands of matches, and starting matches with them."""

import random
from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from ..game import commands
from ..game.matches import dealt_hands
from ..game.modes import mode_of
from ..game.settings import Settings
from ..game.state import Draw, Game, Room, SeatId
from ..log.runner import Runner
from ..solving import jobs
from ..solving.pool import Pool

_Job = Callable[[Settings, str], tuple[Draw, ...]]


def _with_deck_seen(hands_seen: str, deck: Iterable[Draw]) -> str:
    """Add a deck to the hands that a room has seen, so that the next deck avoids them."""
    for draw in deck:
        hands_seen = dealt_hands.remember(hands_seen, draw.cards)
    return hands_seen


def _hands_seen(room: Room) -> str:
    return _with_deck_seen(room.hands_seen, room.match.deck if room.match else ())


async def _draw(
    pool: Pool, room: Room, job: _Job, settings: Settings, seen: str
) -> tuple[Draw, ...]:
    """Draw a deck for each division, and put their hands in turn."""
    decks = []
    for one in settings.by_division:
        decks.append(await pool.run_slow(room.code, one.rules, job, one, seen))
        seen = _with_deck_seen(seen, decks[-1])  # Nobody may hear their hand solved next door.
    return tuple(chain.from_iterable(zip(*decks, strict=False)))


async def draw_deck(pool: Pool, room: Room) -> tuple[Draw, ...]:
    settings = room.settings
    traits = mode_of(settings).traits
    if room.running and traits.stages:
        return await _draw(pool, room, jobs.draw_spares, settings, _hands_seen(room))
    if room.running and settings.difficulty == "ramp" and traits.timed:
        settings = replace(settings, difficulty="any")  # A race's deck rises only once.
    return await _draw(pool, room, jobs.draw_deck, settings, _hands_seen(room))


async def draw_games(pool: Pool, room: Room, queued: Iterable[Settings]) -> tuple[Game, ...]:
    """Draw the hands of queued games now, so that each can start with no search."""
    games = []
    seen = _hands_seen(room)
    for settings in queued:
        deck = await _draw(pool, room, jobs.draw_deck, settings, seen)
        seen = _with_deck_seen(seen, deck)
        games.append(Game(settings, deck, random.getrandbits(32)))
    return tuple(games)


async def start_match(pool: Pool, runner: Runner, by: SeatId) -> None:
    await runner.ask(commands.MayStart(), by)
    settings = runner.room.settings
    deck = await draw_deck(pool, runner.room)
    await runner.ask(commands.Start(deck, settings, random.getrandbits(32)), by)

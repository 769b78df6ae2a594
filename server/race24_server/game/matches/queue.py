"""Games that follow each other by themselves."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from .. import configuring
from ..commands import NewNight, Queue
from ..events import Event
from ..events.nights import Dequeued, NightEnded, Queued
from ..modes import MODES, mode_of
from ..refusal import BadSetting
from ..seats import tablets
from ..settings import LIVE, Settings
from ..state import Ms, Room, SeatId
from . import hosting
from .running import refuse_during_a_match

MOST_GAMES = 6

_OF_ONE_GAME = ("mode", "levelled", "rounds", "minutes", "sprint_seconds", "hands")
_ABANDONED_AFTER = 60_000
"""The queue is cancelled if the room is still empty this long after a game was due."""


def settings_for(
    room: Room, changes: Mapping[str, Any], before: Settings | None = None
) -> Settings:
    """The settings for a queued game, which must never wait for the host."""
    settings = configuring.changed(changes, before or room.settings)
    traits = mode_of(settings).traits
    if traits.private or traits.waits_for_host or mode_of(room.settings).traits.private:
        raise BadSetting("mode", "that game cannot run by itself.")
    if settings.stages:  # A competition waits for its host between stages.
        settings = replace(settings, stages=False)
    if settings.reveal_seconds is None:
        return replace(settings, reveal_seconds=Settings().reveal_seconds)
    return settings


def following(room: Room, saved: Settings) -> list[Settings]:
    """The queued games' settings, once the room's own have changed to `saved`.

    One that is about to start takes all the changes. The others keep what makes each its own game.
    """
    changes = {
        name: getattr(saved, name) for name in hosting.fixed_differences(saved, room.settings)
    }
    shared = {name: value for name, value in changes.items() if name not in _OF_ONE_GAME}
    games = []
    for number, game in enumerate(room.queue):
        is_next = number == 0 and room.next_game_at is not None
        own = changes if is_next else shared
        if not MODES[own.get("mode", game.settings.mode)].traits.teams:
            own = own | {"teams": 0}
        games.append(settings_for(room, own, game.settings))
    return games


def queue(room: Room, command: Queue, by: SeatId, now: Ms) -> list[Event]:
    """A game that is queued already is not refused now, so that the host can edit the rest."""
    queued = {mode_of(game.settings) for game in room.queue}
    for game in command.games:
        if mode_of(game.settings) not in queued:
            tablets.refuse_if_in_the_way(room, game.settings)
    return [Queued(command.games)]


def new_night(room: Room, command: NewNight, by: SeatId, now: Ms) -> list[Event]:
    refuse_during_a_match(room)
    return [NightEnded()]


def next_tick(room: Room, due: Ms) -> Ms:
    return due if room.present else due + _ABANDONED_AFTER


def tick(room: Room, due: Ms, now: Ms) -> list[Event]:
    """Start the next game once it is due.

    Its settings come in a tick of their own, so that the start sees the teams that they bring.
    """
    if now < next_tick(room, due):
        return []
    if now >= due + _ABANDONED_AFTER:
        return [Queued(())]
    game = room.queue[0]
    settings = replace(game.settings, **{name: getattr(room.settings, name) for name in LIVE})
    if settings != room.settings:
        return hosting.changing_to(room, settings)
    if tablets.is_in_the_way(room, settings):
        return [Dequeued()]  # It is now the room's game, and whoever starts it is told why not.
    return [Dequeued(), *hosting.starting(room, game.deck, game.seed, now)]

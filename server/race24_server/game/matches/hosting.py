"""The host's commands for the room as a whole: starting a match, settings, and deleting it."""

from msgspec.structs import asdict

from .. import configuring
from ..commands import Configure, DeleteRoom, Lobby, MayStart, Start
from ..events import Event
from ..events.matches import LobbyOpened, Started
from ..events.nights import NextGameTimed, Queued
from ..events.seats import Configured, Deleted
from ..modes import mode_of
from ..refusal import BadSetting, Refusal
from ..seats import tablets, teams
from ..settings import LIVE, Settings
from ..state import Draw, Ms, Room, SeatId
from .running import refuse_during_a_match


def check_start(room: Room, command: MayStart | Start, by: SeatId, now: Ms) -> list[Event]:
    """Refuse if a match cannot start now."""
    refuse_during_a_match(room)
    settings = room.settings if room.next_game_at is None else room.queue[0].settings
    if not (room.present or mode_of(settings).traits.waits_for_host):
        raise Refusal("no_players", "Nobody is here to play yet.")
    tablets.refuse_if_in_the_way(room, settings)
    return []


def start(room: Room, command: Start, by: SeatId, now: Ms) -> list[Event]:
    """Start a match. Between two queued games, only cut the wait short."""
    check_start(room, command, by, now)
    if room.next_game_at is not None:
        return [NextGameTimed(now)]
    if fixed_differences(command.drawn_for, room.settings):
        raise Refusal("wrong_phase", "The settings changed while hands were drawn. Start again.")
    return starting(room, command.deck, command.seed, now)


def starting(room: Room, deck: tuple[Draw, ...], seed: int, now: Ms) -> list[Event]:
    """The events that begin a match with the room's current settings."""
    minutes = room.settings.minutes
    ends_at = None if minutes is None else now + minutes * 60_000
    started = Started(now, deck, ends_at, seed)
    return [*teams.even_out(room), started, *mode_of(room.settings).pacing.begin(room, now)]


def reconfigured(room: Room, command: Configure) -> Settings:
    """The room's settings after the command's changes, or a `Refusal` if those are not allowed."""
    settings = configuring.changed(command.changes, room.settings)
    if mode_of(settings).traits.private != mode_of(room.settings).traits.private:
        raise BadSetting("mode", "a room cannot change between solo play and races.")
    fixed = fixed_differences(settings, room.settings)
    if room.running and fixed:
        raise Refusal("wrong_phase", f"{min(fixed)} can change only between matches.")
    return settings


def configure(room: Room, command: Configure, by: SeatId, now: Ms) -> list[Event]:
    settings = reconfigured(room, command)
    events = changing_to(room, settings)
    if command.queue is not None:
        if len(command.queue) != len(room.queue):
            raise Refusal("busy", "The queue has moved on while hands were drawn. Try again.")
        events.append(Queued(command.queue))
    if fixed_differences(settings, room.settings):
        events += _back_to_the_lobby(room, now)
    return events


def changing_to(room: Room, settings: Settings) -> list[Event]:
    """The events that change the settings, and draw new teams if their number changes."""
    if settings.teams == room.settings.teams:
        return [Configured(settings)]
    return [Configured(settings), *teams.deal_afresh(room, settings.teams)]


def open_lobby(room: Room, command: Lobby, by: SeatId, now: Ms) -> list[Event]:
    refuse_during_a_match(room)
    return _back_to_the_lobby(room, now)


def _back_to_the_lobby(room: Room, now: Ms) -> list[Event]:
    return [LobbyOpened()] if room.match and now < room.match.lobby_at else []


def delete_room(room: Room, command: DeleteRoom, by: SeatId, now: Ms) -> list[Event]:
    return [Deleted()]


def fixed_differences(one: Settings, other: Settings) -> set[str]:
    """The names of the settings that differ, among those that are fixed during a match."""
    return {name for name, value in asdict(one).items() if value != getattr(other, name)} - LIVE

"""The host's say over the room between matches."""

from msgspec.structs import asdict

from .. import configuring
from ..commands import Configure, DeleteRoom, Lobby, MayStart, Start
from ..events import Event
from ..events.matches import LobbyOpened, Started
from ..events.nights import NextGameTimed
from ..events.seats import Configured, Deleted
from ..modes import mode_of
from ..refusal import BadSetting, Refusal
from ..seats import teams
from ..settings import LIVE, Settings
from ..state import Draw, Ms, Room, SeatId


def can_start(room: Room, command: MayStart | Start, by: SeatId, now: Ms) -> list[Event]:
    if room.running:
        raise Refusal("wrong_phase", "A match is under way.")
    if not (room.present or mode_of(room.settings).traits.waits_for_host):
        raise Refusal("no_players", "Nobody is here to play yet.")
    return []


def start(room: Room, command: Start, by: SeatId, now: Ms) -> list[Event]:
    """Between two queued games, it only cuts the wait short."""
    can_start(room, command, by, now)
    if room.next_game_at is not None:
        return [NextGameTimed(now)]
    if _differences(command.drawn_for, room.settings) - LIVE:
        raise Refusal("wrong_phase", "The settings changed while hands were drawn. Start again.")
    return starting(room, command.deck, command.seed, now)


def starting(room: Room, deck: tuple[Draw, ...], seed: int, now: Ms) -> list[Event]:
    minutes = room.settings.minutes
    started = Started(now, deck, minutes and now + minutes * 60_000, seed)
    return [*teams.even_out(room), started, *mode_of(room.settings).pacing.begin(room, now)]


def reconfigured(room: Room, command: Configure) -> Settings:
    settings = configuring.changed(command.changes, room.settings)
    if mode_of(settings).traits.private != mode_of(room.settings).traits.private:
        raise BadSetting("mode", "a room cannot change between solo play and races.")
    if room.running and (fixed := _differences(settings, room.settings) - LIVE):
        raise Refusal("wrong_phase", f"{min(fixed)} can change only between matches.")
    return settings


def configure(room: Room, command: Configure, by: SeatId, now: Ms) -> list[Event]:
    settings = reconfigured(room, command)
    events = changing_to(room, settings)
    if _differences(settings, room.settings) - LIVE:
        events += _back_to_the_lobby(room, now)
    return events


def changing_to(room: Room, settings: Settings) -> list[Event]:
    if settings.teams == room.settings.teams:
        return [Configured(settings)]
    return [Configured(settings), teams.deal_afresh(room, settings.teams)]


def open_lobby(room: Room, command: Lobby, by: SeatId, now: Ms) -> list[Event]:
    if room.running:
        raise Refusal("wrong_phase", "A match is under way.")
    return _back_to_the_lobby(room, now)


def _back_to_the_lobby(room: Room, now: Ms) -> list[Event]:
    return [LobbyOpened()] if room.match and now < room.match.lobby_at else []


def delete_room(room: Room, command: DeleteRoom, by: SeatId, now: Ms) -> list[Event]:
    return [Deleted()]


def _differences(one: Settings, other: Settings) -> set[str]:
    return {name for name, value in asdict(one).items() if value != getattr(other, name)}

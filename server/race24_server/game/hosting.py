"""The host's say over the match."""

from msgspec.structs import asdict

from . import teams
from .commands import AddTime, Configure, DeleteRoom, End, MayStart, Next, Pause, Skip, Start
from .event import Event
from .match_events import MovedOn, Paused, Retimed, Started, Unpaused
from .racing import in_play
from .refusal import BadSetting, Refusal
from .room import Match, Ms, Room, Round, SeatId
from .seat_events import Configured, Deleted
from .settings import LIVE, Settings
from .timing import close


def can_start(room: Room, command: MayStart | Start, by: SeatId, now: Ms) -> list[Event]:
    if room.running:
        raise Refusal("wrong_phase", "A match is under way.")
    if not room.present:
        raise Refusal("no_players", "Nobody is here to play yet.")
    return []


def start(room: Room, command: Start, by: SeatId, now: Ms) -> list[Event]:
    can_start(room, command, by, now)
    if _differences(command.drawn_for, room.settings) - LIVE:
        raise Refusal("wrong_phase", "The settings changed while hands were drawn. Start again.")
    minutes = room.settings.minutes
    return [*teams.even_out(room), Started(now, command.deck, minutes and now + minutes * 60_000)]


def move_on(room: Room, command: Next, by: SeatId, now: Ms) -> list[Event]:
    """A second tap, meant for a round that has been left already, does nothing."""
    match = _running(room)
    if command.round not in (None, room.rounds_dealt):
        return []
    unpaused = _unpause(room, now)
    if room.round is None:
        return [*unpaused, MovedOn(now)]
    if match.settings.mode == "solo" and room.open_round(now):
        return [*unpaused, close(match, room.round, now), MovedOn(now)]
    if not unpaused:
        raise Refusal("wrong_phase", "The round is still being played.")
    return unpaused


def skip(room: Room, command: Skip, by: SeatId, now: Ms) -> list[Event]:
    round_ = _open(room, now) if command.round is None else in_play(room, command.round, now)
    return [close(_running(room), round_, room.game_time(now)), *_unpause(room, now)]


def pause(room: Room, command: Pause, by: SeatId, now: Ms) -> list[Event]:
    _running(room)
    if not command.paused:
        return _unpause(room, now)
    return [Paused(now)] if room.paused_at is None else []


def _unpause(room: Room, now: Ms) -> list[Event]:
    return [] if room.paused_at is None else [Unpaused(max(now - room.paused_at, 0))]


def add_time(room: Room, command: AddTime, by: SeatId, now: Ms) -> list[Event]:
    """The host's word stands: a lengthened round is not hurried afterwards."""
    round_ = _open(room, now)
    if round_.deadline is None:
        raise Refusal("wrong_phase", "Solo play has no clock.")
    return [Retimed(round_.started_at, round_.deadline + command.seconds * 1000, hurried=True)]


def end(room: Room, command: End, by: SeatId, now: Ms) -> list[Event]:
    match, round_ = _running(room), room.open_round(now)
    closed = [close(match, round_, now)] if round_ else []
    return [*_unpause(room, now), *closed, MovedOn(now, last=True)]


def reconfigured(room: Room, command: Configure) -> Settings:
    settings = room.settings.changed(command.changes)
    if (settings.mode == "solo") != (room.settings.mode == "solo"):
        raise BadSetting("mode", "a room cannot change between solo play and races.")
    if room.running and (fixed := _differences(settings, room.settings) - LIVE):
        raise Refusal("wrong_phase", f"{min(fixed)} can change only between matches.")
    return settings


def configure(room: Room, command: Configure, by: SeatId, now: Ms) -> list[Event]:
    settings = reconfigured(room, command)
    if settings.teams != room.settings.teams:
        return [Configured(settings), teams.deal_afresh(room, settings.teams)]
    return [Configured(settings)]


def delete_room(room: Room, command: DeleteRoom, by: SeatId, now: Ms) -> list[Event]:
    return [Deleted()]


def _differences(one: Settings, other: Settings) -> set[str]:
    return {name for name, value in asdict(one).items() if value != getattr(other, name)}


def _running(room: Room) -> Match:
    if room.running is None:
        raise Refusal("wrong_phase", "No match is under way.")
    return room.running


def _open(room: Room, now: Ms) -> Round:
    if round_ := room.open_round(now):
        return round_
    raise Refusal("wrong_phase", "No round is open.")

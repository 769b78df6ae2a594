"""The parts about the room itself."""

from collections import Counter
from typing import cast

from msgspec.structs import asdict

from ..game.commands import BotLevel
from ..game.guards import runs_without_its_host, stand_in_at, stand_in_starts_at
from ..game.modes import mode_of
from ..game.parts import ModePart, Named, Scorer
from ..game.seats import classroom, succession
from ..game.seats.circle import MOST_FRIENDS
from ..game.settings import Settings
from ..game.sight import Sight, named
from ..game.state import Phase, Room
from ..protocol.view import Bot, RoomState, ShownSettings, StandIn, StoreTrouble
from .scene import Scene


def state(scene: Scene, sight: Sight) -> RoomState:
    room = scene.room
    callers = room.match.rematch if room.match else []
    calling = [named(Named, room, seat) for seat in callers if seat in room.present]
    is_divided = room.running and sight.division is not None
    own = room.settings.by_division[sight.division or 0] if is_divided else room.settings
    return RoomState(
        settings=shown_settings(own),
        traits=mode_of(room.settings).traits,
        match=room.matches_begun,
        host_name=room.seats[room.host].name or None,
        class_list=room.class_list,
        is_class=classroom.is_class(room),
        bots=[
            Bot(bot.id, bot.name, cast(BotLevel, bot.bot or "match")) for bot in room.bots.values()
        ],
        stand_in=_stand_in(room),
        paused_at=room.paused_at,
        outage=room.outage is not None,
        match_ends_at=room.running.ends_at if room.running else None,
        queue=[shown_settings(game.settings) for game in room.queue],
        next_game_at=room.next_game_at,
        rematch=calling if runs_without_its_host(room) else None,
    )


def shown_settings(settings: Settings) -> ShownSettings:
    fields = asdict(settings)
    return ShownSettings(own_hands=len(fields.pop("hands") or ()), **fields)


def _stand_in(room: Room) -> StandIn | None:
    next_at = stand_in_at(room)
    if next_at is None:
        return None
    part = StandIn(next_at, stand_in_starts_at(room))
    friends = succession.old_friends(room)[:MOST_FRIENDS]
    if friends and (opens_at := succession.opens_at(room)):
        votes = Counter(room.host_votes.values())
        part.choose_at = opens_at
        part.candidates = [named(Scorer, room, seat.id, votes[seat.id]) for seat in friends]
    return part


def phase(scene: Scene, sight: Sight) -> Phase:
    """Return the phase. A round begins once this server shows its hand, which a stall may delay."""
    if round_ := scene.room.round:
        return "round" if round_.id == scene.shown else "countdown"
    return scene.room.phase(scene.now)


def mode(scene: Scene, sight: Sight) -> ModePart | None:
    match = scene.room.match
    if not (match and sight.sees_outcome):
        return None
    return mode_of(match.settings).shared_part(scene.room, match, sight, scene.ranking.survey)


def waiting(scene: Scene, sight: Sight) -> StoreTrouble | None:
    return scene.waiting

"""What a page can learn before it is in a room."""

from msgspec.structs import replace

from .. import days, version
from ..config import MOST_FILE_BYTES, Config
from ..game import configuring
from ..game.modes import MODES, mode_of
from ..game.moments import is_due
from ..game.runs import assigning
from ..game.seats import bots, classroom, held_back, names, seating
from ..game.settings import Settings
from ..game.state import Ms, Room, Seat
from ..protocol import bodies

MOST_WORKSHEET_HANDS = 60


def server(
    config: Config, build: str, lan_urls: list[str], offered: list[str]
) -> bodies.ServerInfo:
    return bodies.ServerInfo(
        version=version(),
        build=build,
        needs_create_key=bool(config.create_key),
        public_url=config.public_url or None,
        lan_urls=lan_urls,
        offered=offered,
        modes={name: mode.traits for name, mode in MODES.items()},
        defaults=Settings(),
        limits=bodies.Limits(
            name_length=config.max_name_length,
            list_bytes=config.longest_list,
            file_bytes=MOST_FILE_BYTES,
            seats=config.max_seats,
            bots=bots.MOST_BOTS,
            title_length=names.LONGEST_TITLE,
            worksheet_hands=MOST_WORKSHEET_HANDS,
            settings=configuring.RANGES,
        ),
    )


def _sets(room: Room, asker: Seat | None, now: Ms) -> list[bodies.PublicSet]:
    """List the open sets: a player's unfinished ones, or for a stranger those that are for all."""
    found = [one for one in room.sets.values() if not (one.is_review or is_due(one.due_at, now))]
    if asker is None or asker.lacks_its_card:
        found = [one for one in found if one.seats is None]
    elif asker.plays:
        found = [one for one in found if one.is_for(asker.id) and not one.is_finished_by(asker.id)]
    return [bodies.PublicSet(one.id, one.title, one.due_at, bool(one.day)) for one in found]


def room(room: Room, token: str, now: Ms) -> bodies.RoomInfo:
    """Describe a room to somebody outside it. `token` is the asker's, hashed."""
    asker = room.by_token.get(token)
    settings = room.settings
    if asker and asker.listed and asker.card:
        asker = replace(asker, by_card=token == asker.card.token)
    waits = classroom.is_closed_without_host(room)
    is_told = not waits or asker is not None or token == room.projector
    hidden = held_back.without_a_class(room) | held_back.put_out(room)
    listed = [] if waits else [s for s in room.seats.values() if s.listed and s.id not in hidden]
    today = days.day_at(now, settings.time_zone).number
    return bodies.RoomInfo(
        room=room.code,
        running=bool(room.running) and not mode_of(settings).traits.private,
        locked=settings.locked,
        generated_names=settings.generated_names,
        class_list=[bodies.ListedName(s.name, seating.can_be_claimed(room, s)) for s in listed],
        title=settings.title if is_told else None,
        sets=_sets(room, asker, now) if is_told else [],
        cards=bool(room.card_holders),
        needs_card=waits and room.class_list,
        host_here=classroom.host_is_here(room),
        friends=settings.daily or (room.seats[room.host].plays and not classroom.is_class(room)),
        new_day=assigning.needs_daily_hands(room, today),
        waits_for_host=waits,
    )

"""All that somebody needs on coming into a room."""

from .. import tokens
from ..game.state import Ms, Room, SeatId
from ..protocol import outgoing as out
from .blank import BlankStandings
from .room import mine, state
from .sets import open_sets
from .show import stage
from .standings import Standings


def welcome(
    room: Room, standings: Standings, seat: SeatId, token: str | None, build: str, now: Ms
) -> out.Welcome:
    name, is_host, shown = room.name_of(seat), seat == room.host, standings.revised(seat, now)
    me, is_blank = standings.me(seat) if name else None, isinstance(standings, BlankStandings)
    now_shown, run = state(room, now), room.run_of(seat)
    if room.running and run and (turn := run.open or run.last):
        now_shown.round, now_shown.number = turn.id, turn.number
    return out.Welcome(
        protocol=1,
        build=build,
        token=token,
        projector=tokens.for_projector(token) if token and is_host else None,
        room=room.code,
        you=seat if name else None,
        name=name or None,
        score=me.score if me else 0,
        host=is_host,
        state=now_shown,
        me=me,
        mine=mine(room, "" if is_blank else seat),
        result=shown.result,
        finished=shown.finished,
        sets=open_sets(room, seat),
        stage=None if is_blank else stage(room),
    )

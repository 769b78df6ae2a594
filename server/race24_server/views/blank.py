"""A match that is over, for somebody who may see only the lesson in progress."""

from msgspec.structs import replace

from ..game.state import Ms, Room, SeatId
from ..protocol import outgoing as out
from .standings import Standings


class BlankStandings(Standings):
    """They say that there was a match, and nothing of how anybody did in it."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._hidden = True

    def me(self, seat: SeatId) -> out.Me:
        own, face = self._room.seats[seat], self._room.faces.get(seat)
        return out.Me(
            name=own.name,
            team=own.team,
            table=None,
            mates=[],
            final=False,
            finalist=False,
            before_final=0,
            score=0,
            handicap=None,
            face=face,
        )

    def revised(self, seat: SeatId, now: Ms) -> out.Revised:
        match = self._room.match
        assert match
        finished = replace(self.finished(match, "", now), night=None, goal=None, one_sided=False)
        return out.Revised(result=None, finished=finished)

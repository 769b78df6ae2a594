"""Whole class: one board on the wall, led by the host. Nobody needs a device."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .. import guards
from ..commands import Command
from ..events import Event
from ..events.base import match_of
from ..matches import scoring
from ..matches.running import running
from ..mode import Mode, Traits
from ..parts import ModePart
from ..refusal import Refusal
from ..rounds.together import Together
from ..settings import Settings
from ..sight import Sight
from ..state import Match, Ms, Room, SeatId


class Award(Command, frozen=True):
    """Give a team points, or take some back. Only the host may, in a `wall` match."""

    team: int
    """The team's number, from 0."""
    points: Annotated[int, Meta(ge=-10, le=10)] = 1
    """The points to add. A negative number takes points back, but never below zero."""


class WallScores(ModePart):
    """The teams' scores in a `wall` match."""

    scores: list[float]
    """Each team's points, by the team's number. It is empty while the ranking is hidden."""


class Awarded(Event, frozen=True):
    """The host has given a team points, or taken some back."""

    team: int
    points: float

    def apply(self, room: Room) -> None:
        match = match_of(room)
        match.team_scores[self.team] += self.points
        match.has_awards = True


def _award(room: Room, command: Award, by: SeatId, now: Ms) -> list[Event]:
    """Change a team's score, but never to less than zero."""
    scores = running(room).team_scores
    if not 0 <= command.team < len(scores):
        raise Refusal("bad_message", f"This match has no team {command.team}.")
    return [Awarded(command.team, max(command.points, -scores[command.team]))]


class Wall(Mode):
    name = "wall"
    traits = Traits(teams=True, timed=False)
    paced_by = Together
    commands = {Award: (guards.host, _award)}
    events = (Awarded,)
    parts = (WallScores,)

    def checked(self, settings: Settings) -> Settings:
        return replace(settings, minutes=None, reveal_seconds=None, handicap=False)

    def shared_part(self, room: Room, match: Match, sight: Sight) -> WallScores:
        scores = match.team_scores if sight.sees_ranking else []
        return WallScores([round(score, 2) for score in scores])

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

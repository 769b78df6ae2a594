"""Whole class: one board on the wall, led by the host. Nobody needs a device."""

from collections.abc import Iterable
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
from ..rounds import answers
from ..rounds.together import Together
from ..settings import Settings
from ..sight import Sight
from ..state import Match, Merges, Ms, Record, Room, Round, SeatId


class Award(Command, frozen=True):
    """Give a team points, or take some back. Only the host may, in a `wall` match."""

    team: int
    """The team's number, from 0."""
    points: Annotated[int, Meta(ge=-10, le=10)] = 1
    """The points to add. A negative number takes points back, but never below zero."""


class Work(Command, frozen=True):
    """Show the class's merges so far on every wall. Only the host may, in a `wall` match."""

    round: int
    merges: Annotated[Merges, Meta(max_length=8)]


class WallScores(ModePart):
    """The teams' scores in a `wall` match, and the class's work on the hand."""

    scores: list[float]
    """Each team's points, by the team's number. It is empty while the ranking is hidden."""
    worked: Merges = ()
    """The merges that the host has made with the open hand."""


class Awarded(Event, frozen=True):
    """The host has given a team points, or taken some back."""

    team: int
    points: float
    round: int = 0  # the id of the hand that they are for

    def apply(self, room: Room) -> None:
        match = match_of(room)
        match.team_scores[self.team] += self.points
        match.has_awards = True
        for round_ in (room.round, room.closed):
            if round_ and round_.id == self.round:
                round_.awarded += self.points

    def records(self, room: Room) -> Iterable[Record]:
        return [room.closed] if room.closed and room.closed.id == self.round else []


class Worked(Event, frozen=True):
    """The host has made or taken back a merge on the wall."""

    merges: Merges
    is_made: bool = False  # they reach the target

    def apply(self, room: Room) -> None:
        assert room.round
        room.round.worked = self.merges
        room.round.was_made |= self.is_made


def _work(room: Room, command: Work, by: SeatId, now: Ms) -> list[Event]:
    round_ = answers.in_play(room, command.round, now)
    position = answers.position_after(round_, room.settings, by, command.merges)
    left = [value for value in position if value is not None]
    return [Worked(command.merges, is_made=left == [room.settings.target])]


def _award(room: Room, command: Award, by: SeatId, now: Ms) -> list[Event]:
    """Change a team's score, but never to less than zero."""
    scores = running(room).team_scores
    if not 0 <= command.team < len(scores):
        raise Refusal("bad_message", f"This match has no team {command.team}.")
    hand = room.open_round(now) or room.closed
    points = max(command.points, -scores[command.team])
    return [Awarded(command.team, points, hand.id if hand else 0)]


class Wall(Mode):
    name = "wall"
    traits = Traits(teams=True, timed=False)
    paced_by = Together
    commands = {Award: (guards.host, _award), Work: (guards.host, _work)}
    events = (Awarded, Worked)
    parts = (WallScores,)

    def checked(self, settings: Settings) -> Settings:
        return replace(settings, minutes=None, reveal_seconds=None, handicap=False)

    def shared_part(self, room: Room, match: Match, sight: Sight, survey: None) -> WallScores:
        scores = match.team_scores if sight.sees_ranking else []
        worked = room.round.worked if room.round else ()
        return WallScores([round(score, 2) for score in scores], worked)

    def was_taken(self, round_: Round) -> bool:
        """The class has solved a hand if it was made on the wall, or a team was given points."""
        return round_.was_made or round_.awarded > 0

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

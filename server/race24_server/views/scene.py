"""Everything that a view is drawn from."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import Struct

from ..game.levelling import handicap
from ..game.matches import divisions, scoring
from ..game.modes import mode_of
from ..game.parts import Reached
from ..game.seats import teams
from ..game.sight import Sight, front_half, named
from ..game.state import NO_HANDICAP, Match, Ms, Room, Round, SeatId, is_bot
from ..protocol.view import Goal, Leader, StoreTrouble

SHOWN = 5
"""How many are named in a short list, such as the leaders."""


class Ranking:
    """The latest match, sorted once for any number of parts. Make a new one when it changes."""

    def __init__(self, room: Room, match: Match | None = None) -> None:
        self._room = room
        self.match = match or room.match

    @cached_property
    def _divisions(self) -> list["Ranking"]:
        match = self.match
        if not match or len(match.settings.by_division) == 1:
            return []
        return [Ranking(self._room, one) for one in divisions.split(mode_of(match.settings), match)]

    def within(self, sight: Sight) -> "Ranking":
        """The ranking of the viewer's division, or of the first for somebody who is in none."""
        return self._divisions[sight.division or 0] if self._divisions else self

    @cached_property
    def closed_rounds(self) -> list[Round]:
        """The latest closed round, as each division played it."""
        closed = self._room.closed
        return [closed.of_division(n) for n in range(len(closed.draws))] if closed else []

    @cached_property
    def reached(self) -> dict[SeatId, Reached]:
        match = self.match
        return mode_of(match.settings).reached(match, self.survey) if match else {}

    @cached_property
    def survey(self) -> Any:
        return mode_of(self.match.settings).survey(self.match) if self.match else None

    @cached_property
    def places(self) -> dict[SeatId, int]:
        match = self.match
        return mode_of(match.settings).places(match) if match else {}

    @cached_property
    def order(self) -> list[SeatId]:
        return list(self.places)

    @cached_property
    def indexes(self) -> dict[SeatId, int]:
        return {seat: index for index, seat in enumerate(self.places)}

    @cached_property
    def front_half(self) -> int:
        return front_half(self.places)

    @cached_property
    def teams(self) -> list[teams.TeamScore]:
        match = self._room.match
        return teams.standings(match) if match and match.team_scores else []

    @cached_property
    def night_places(self) -> dict[SeatId, int]:
        """The night's standings, from its second match until another match begins."""
        match = self._room.match
        night = self._room.night
        if not (match and night and night.matches > 1 and night.last_at == match.finished_at):
            return {}
        if match.settings.stages:  # A warm-up's winner must not stand beside the champion.
            return {}
        return scoring.shared_places(sorted(night.points.items(), key=lambda one: -one[1]))

    @cached_property
    def goal(self) -> Goal | None:
        match = self._room.match
        if not (match and match.sprint):
            return None
        solved = sum(tally.solved for seat, tally in match.tallies.items() if not is_bot(seat))
        return Goal(solved, match.sprint.goal)

    def is_low(self, match: Match, seat: SeatId) -> bool:
        """Whether a place is better kept private. Among a few friends none is."""
        players = len(self.places)
        if players <= SHOWN or self._room.settings.all_places:
            return False
        place = self.places[seat]
        return (place > SHOWN and place > players // 2) or not match.tallies[seat].score

    def names_only_the_front(self, sight: Sight) -> bool:
        """In a small class, even the best five would leave the last one plain to see."""
        is_class = not sight.may_name_the_slow
        is_private = is_class and len(self.places) > SHOWN and not self._room.settings.all_places
        return sight.front_only or is_private

    def leaders(self, match: Match, sight: Sight) -> list[Leader]:
        best = list(islice(self.places, SHOWN)) if sight.sees_ranking else []
        if self.names_only_the_front(sight):
            best = [seat for seat in best if self.places[seat] <= self.front_half]
        return [self.leader(match, seat) for seat in best]

    def leader(self, match: Match, seat: SeatId) -> Leader:
        tally = match.tallies[seat]
        place = self.places[seat]
        return named(Leader, self._room, seat, tally.score, place, tally.team, streak(match, seat))


class Scene(Struct):
    """A room at one moment, with what this server knows beside its log."""

    room: Room
    ranking: Ranking
    now: Ms
    shown: int  # the id of the round whose hand this server has shown
    cards_left: Mapping[SeatId, int]  # in the open round
    waiting: StoreTrouble | None


def streak(match: Match, seat: SeatId) -> int:
    """Return the seat's current streak, which counts from two scoring hands in a row."""
    tally = match.tallies[seat]
    return tally.streak if tally.scored_in == match.played and tally.streak > 1 else 0


def extra_time(room: Room) -> dict[SeatId, float]:
    """Return the handicaps of the hand in play, or else those that the next would bring."""
    if not room.settings.handicap or mode_of(room.settings).traits.own_pace:
        return {}
    percent = room.round.handicaps if room.round else handicap.handicaps_for(room, room.players)
    return {seat: share / NO_HANDICAP for seat, share in percent.items()}


def shown_extra_time(room: Room, sight: Sight) -> dict[SeatId, float]:
    """Return the handicaps, except in a class, where they would tell everybody who is slow."""
    return extra_time(room) if sight.may_name_the_slow else {}

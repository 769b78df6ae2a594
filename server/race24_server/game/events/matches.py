"""Events of a match, whatever its pacing."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..state import Draw, Match, Ms, Outage, Record, Room, SeatId
from .base import Event, match_of

RESULT_SHOWN = 120_000
"""How long the final standings stay up before the lobby is back."""


class Started(Event, frozen=True):
    """A match begins, with the room's current settings and this deck."""

    at: Ms
    deck: tuple[Draw, ...]
    ends_at: Ms | None = None
    seed: int = 0

    def apply(self, room: Room) -> None:
        room.closed = None
        if room.settings.example:
            room.settings = replace(room.settings, example=None)
        own_hands = len(room.settings.hands or ())
        room.match = Match(
            number=room.matches_begun + 1,
            settings=replace(room.settings, hands=None, rounds=own_hands or room.settings.rounds),
            started_at=self.at,
            first_round=room.rounds_dealt + 1,
            ends_at=self.ends_at,
            deck=list(self.deck),
            own_hands=own_hands,
            seed=self.seed,
            next_at=self.at,
            team_scores=[0.0] * room.settings.teams,
            tablets=[list(tablet.seats) for tablet in dict.fromkeys(room.tablets.values())],
        )


class HandsAdded(Event, frozen=True, tag="Restocked"):
    """More hands are added to the bottom of the match's deck."""

    deck: tuple[Draw, ...]

    def apply(self, room: Room) -> None:
        match_of(room).deck.extend(self.deck)


class Paused(Event, frozen=True):
    """The host has paused the match.

    This also replaces an outage's pause, which would end itself.
    """

    at: Ms

    def apply(self, room: Room) -> None:
        room.paused_at = self.at
        room.outage = None


class Interrupted(Event, frozen=True):
    """The match is paused as of when its servers went away. The pause ends by itself."""

    at: Ms
    awaited: tuple[SeatId, ...]

    def apply(self, room: Room) -> None:
        before = room.outage.awaited if room.outage else set()
        room.paused_at = self.at
        room.outage = Outage(before.union(self.awaited))
        round_ = room.open_round(self.at)
        if round_ and round_.untimed is None:
            round_.untimed = set()


class Unpaused(Event, frozen=True):
    """The match goes on, and each of its clocks is moved later by the length of the pause."""

    lasted: Ms

    def apply(self, room: Room) -> None:
        match = match_of(room)
        round_ = room.round
        match.ends_at = self._later(match.ends_at)
        match.next_at = self._later(match.next_at)
        if round_:
            if round_.opens_at > (room.paused_at or 0):
                round_.opens_at += self.lasted
            round_.started_at += self.lasted
            round_.deadline = self._later(round_.deadline)
        if sprint := match.sprint:
            sprint.opens_at += self.lasted
            sprint.waiting = {seat: due + self.lasted for seat, due in sprint.waiting.items()}
            for run in sprint.runs.values():
                if run.open:
                    run.open.started_at += self.lasted
        room.paused_at = room.outage = None

    def _later(self, moment: Ms | None) -> Ms | None:
        return None if moment is None else moment + self.lasted


class Finished(Event, frozen=True):
    """The match is over, and its scores are added to the seats' totals."""

    champion: SeatId | None
    at: Ms = 0
    places: dict[SeatId, int] = {}
    was_alone: bool = False
    other_champions: tuple[SeatId, ...] = ()

    def apply(self, room: Room) -> None:
        match = match_of(room)
        match.finished = True
        match.places = dict(self.places)
        match.was_alone = self.was_alone
        match.champion = self.champion
        match.other_champions = list(self.other_champions)
        champions = match.champions
        match.finished_at = self.at
        match.lobby_at = self.at + RESULT_SHOWN
        match.deck.clear()
        match.ready.clear()
        room.has_history = True
        for seat_id, tally in match.tallies.items():
            if seat := room.seats.get(seat_id):
                seat.total += tally.score
                seat.matches += 1
                if seat_id in champions and not self.was_alone:
                    seat.wins += 1
                if claim := seat.open_claim:
                    claim.matches += 1

    def records(self, room: Room) -> Iterable[Record]:
        return [match_of(room)]


class LobbyOpened(Event, frozen=True):
    """The final standings make way for the lobby before their time is up."""

    def apply(self, room: Room) -> None:
        match_of(room).lobby_at = 0


class RematchCalled(Event, frozen=True):
    """A player has asked for a rematch."""

    seat: SeatId

    def apply(self, room: Room) -> None:
        match_of(room).rematch.append(self.seat)

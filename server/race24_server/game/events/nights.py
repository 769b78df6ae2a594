"""Events of an evening of several matches."""

from ..state import Game, Ms, Night, Room, SeatId
from .base import Event


class NightScored(Event, frozen=True):
    """The match that is about to finish gives these points for the night."""

    points: dict[SeatId, int]
    at: Ms
    afresh: bool = False

    def apply(self, room: Room) -> None:
        night = room.night = Night() if self.afresh or room.night is None else room.night
        night.matches, night.last_at = night.matches + 1, self.at
        for seat, points in self.points.items():
            night.points[seat] = night.points.get(seat, 0) + points


class NightEnded(Event, frozen=True):
    def apply(self, room: Room) -> None:
        room.night = None


class Queued(Event, frozen=True):
    games: tuple[Game, ...]

    def apply(self, room: Room) -> None:
        room.queue = list(self.games)
        if not self.games:
            room.next_game_at = None


class NextGameTimed(Event, frozen=True):
    at: Ms

    def apply(self, room: Room) -> None:
        room.next_game_at = self.at


class Dequeued(Event, frozen=True):
    def apply(self, room: Room) -> None:
        del room.queue[0]
        room.next_game_at = None

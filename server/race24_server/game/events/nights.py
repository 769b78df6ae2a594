"""Events of an evening of several matches."""

from ..state import Game, Ms, Night, Room, SeatId
from .base import Event


class NightScored(Event, frozen=True):
    """The match that is about to finish gives these points for the night."""

    points: dict[SeatId, int]
    at: Ms
    afresh: bool = False  # the match begins a new night

    def apply(self, room: Room) -> None:
        if self.afresh or room.night is None:
            room.night = Night(first_match=room.matches_begun)
        night = room.night
        night.matches += 1
        night.last_at = self.at
        for seat, points in self.points.items():
            night.points[seat] = night.points.get(seat, 0) + points


class NightEnded(Event, frozen=True):
    """The host has cleared the night's standings."""

    def apply(self, room: Room) -> None:
        room.night = None


class Queued(Event, frozen=True):
    """These games replace the queue. With none, the queue is cancelled."""

    games: tuple[Game, ...]

    def apply(self, room: Room) -> None:
        room.queue = list(self.games)
        if not self.games:
            room.next_game_at = None


class NextGameTimed(Event, frozen=True):
    """The first game in the queue will start at this moment."""

    at: Ms

    def apply(self, room: Room) -> None:
        room.next_game_at = self.at


class Dequeued(Event, frozen=True):
    """The first game leaves the queue, as it is about to start."""

    def apply(self, room: Room) -> None:
        del room.queue[0]
        room.next_game_at = None

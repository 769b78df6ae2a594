"""What is the same under any pacing: whether a match is on, and pauses."""

from ..commands import Pause
from ..events import Event
from ..events.matches import Paused, Unpaused
from ..refusal import Refusal
from ..state import Match, Ms, Room, SeatId


def running(room: Room) -> Match:
    """The match that is under way, or else a `Refusal`."""
    if room.running is None:
        raise Refusal("wrong_phase", "No match is under way.")
    return room.running


def refuse_during_a_match(room: Room) -> None:
    if room.running:
        raise Refusal("wrong_phase", "A match is under way.")


def pause(room: Room, command: Pause, by: SeatId, now: Ms) -> list[Event]:
    """Pause or unpause. Pausing during an outage keeps the match from going on by itself."""
    running(room)
    if not command.paused:
        return unpause(room, now)
    return [Paused(room.game_time(now))] if room.paused_at is None or room.outage else []


def unpause(room: Room, now: Ms) -> list[Event]:
    return [] if room.paused_at is None else [Unpaused(max(now - room.paused_at, 0))]

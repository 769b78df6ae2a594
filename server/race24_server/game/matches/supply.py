"""Drawing more hands for a match that would run out."""

from ..commands import Restock
from ..events import Event
from ..events.matches import HandsAdded
from ..modes import mode_of
from ..state import Ms, Room, SeatId


def runs_low(room: Room) -> bool:
    match = room.running
    return bool(match and mode_of(match.settings).pacing.wants_hands(match))


def restock(room: Room, command: Restock, by: SeatId, now: Ms) -> list[Event]:
    """Add hands to the deck, unless the match is another one or has enough by now."""
    wanted = room.match and room.match.number == command.match and runs_low(room)
    return [HandsAdded(command.deck)] if wanted else []

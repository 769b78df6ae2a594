"""The parts of a view, each with the function that draws it."""

from collections.abc import Callable

from ..game.sight import Sight
from ..game.state import SeatId
from . import ending, own, people, room, rounds, runs, sets
from .scene import Scene

SHARED: dict[str, Callable[[Scene, Sight], object]] = {
    "room": room.state,
    "phase": room.phase,
    "countdown": rounds.countdown,
    "deal": rounds.deal,
    "lead": rounds.lead,
    "result": rounds.result,
    "finished": ending.finished,
    "mode": room.mode,
    "waiting": room.waiting,
    "crowd": people.crowd,
    "track": people.track,
    "roster": people.roster,
}
"""These are the same for all viewers who have one sight."""

OWN: dict[str, Callable[[Scene, Sight, SeatId], object]] = {
    "me": own.me,
    "mine": own.mine,
    "sets": sets.open_sets,
    "deal": runs.deal,
    "result": runs.result,
    "lanes": runs.lanes,
}
"""These are drawn for each seat. A seat has its own hands or the room's, and never both."""

PACED = frozenset({"crowd", "track", "roster", "lanes"})
"""Nearly every move changes these, so they are drawn at an easy pace."""

BY_ROLE = frozenset({"track", "roster"})
"""No other shared part asks who the viewer is."""

"""The end of a match, under any pacing, and what it is worth for the night."""

from msgspec.structs import replace

from ..events import Event
from ..events.matches import Finished
from ..events.nights import NextGameTimed, NightScored
from ..mode import Mode
from ..state import Match, Ms, Room

NIGHT_POINTS = (10, 7, 5, 4, 3, 2)
"""The night's points for each place in a match. Anybody further down who has scored gets 1."""

SAME_NIGHT = 3 * 3_600_000
"""A match that starts within this long of the last one's end belongs to the same night."""

BETWEEN_GAMES = 30_000
"""The wait before the next queued game starts."""


def finish(room: Room, mode: Mode, match: Match, now: Ms) -> list[Event]:
    """The events that end a match, score it for the night, and time the next queued game."""
    champion = mode.champion(match)
    events: list[Event] = [NextGameTimed(now + BETWEEN_GAMES)] if room.queue else []
    if champion and not mode.traits.private:
        # The champion of a final need not have the most points.
        places = mode.places(replace(match, champion=champion))
        points = {
            seat: NIGHT_POINTS[place - 1] if place <= len(NIGHT_POINTS) else 1
            for seat, place in places.items()
            if match.tallies[seat].score
        }
        afresh = room.night is None or abs(match.started_at - room.night.last_at) > SAME_NIGHT
        events.append(NightScored(points, now, afresh))
    return [*events, Finished(champion, now)]

"""The end of a match, under any pacing, and what it is worth for the night."""

from collections.abc import Iterable, Sequence
from math import inf

from ..events import Event
from ..events.matches import Finished
from ..events.nights import NextGameTimed, NightScored
from ..mode import Mode
from ..state import Earnings, Match, Ms, Room, SeatId, is_bot, number_of
from . import divisions

NIGHT_POINTS = (10, 7, 5, 4, 3, 2)
"""The night's points for each place in a match. Anybody further down who has scored gets 1."""

SAME_NIGHT = 3 * 3_600_000
"""A match that starts within this long of the last one's end belongs to the same night."""

BETWEEN_GAMES = 30_000
"""The wait before the next queued game starts."""


def finish(room: Room, mode: Mode, match: Match, now: Ms) -> list[Event]:
    """The events that end a match, score it for the night, and time the next queued game."""
    champion, *others = map(mode.champion, divisions.split(mode, match))
    places = mode.rank(match)
    is_private = mode.traits.private
    was_alone = not is_private and sum(not is_bot(seat) for seat in places) < 2
    events: list[Event] = [NextGameTimed(now + BETWEEN_GAMES)] if room.queue else []
    scorers = (
        () if is_private or was_alone else (seat for seat in places if match.tallies[seat].score)
    )
    if points := {seat: _night_points(places[seat]) for seat in scorers}:
        afresh = room.night is None or abs(match.started_at - room.night.last_at) > SAME_NIGHT
        events.append(NightScored(points, now, afresh))
    return [*events, Finished(champion, now, places, was_alone, tuple(filter(None, others)))]


def _night_points(place: int) -> int:
    return NIGHT_POINTS[place - 1] if place <= len(NIGHT_POINTS) else 1


def best_seat(match: Match, seats: Iterable[SeatId]) -> SeatId | None:
    """Of one pupil's seats, the one whose result in the match counts, if any played."""
    played = (seat for seat in seats if seat in match.tallies)
    return min(
        played,
        key=lambda seat: (match.places.get(seat, inf), -match.tallies[seat].score, number_of(seat)),
        default=None,
    )


def earnings(room: Room, matches: Iterable[Match], seats: Sequence[SeatId]) -> Earnings:
    """What these matches have earned the one pupil who had these seats."""
    total = Earnings()
    for match in matches:
        seat = best_seat(match, seats)
        if not (seat and match.finished):
            continue
        score = match.tallies[seat].score
        counts = not match.was_alone and seat in match.places
        is_tonight = room.night is not None and match.number >= room.night.first_match
        total += Earnings(
            matches=1,
            points=score,
            wins=1 if counts and seat in match.champions else 0,
            night_points=_night_points(match.places[seat])
            if counts and is_tonight and score
            else 0,
        )
    return total


def lost_with(room: Room, matches: Sequence[Match], seat: SeatId) -> Earnings:
    """What a pupil loses if this one of their seats is erased from these matches."""
    seats = room.with_merged(seat)
    return earnings(room, matches, seats) - earnings(room, matches, seats[1:])

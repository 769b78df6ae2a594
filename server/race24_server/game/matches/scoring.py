"""Points and places that several modes share."""

from collections.abc import Iterable
from operator import itemgetter

from ..state import Match, SeatId

PLACE_BONUS = (3, 2, 1)


def points_for_place(place: int, helped: bool) -> int:
    """A right answer earns 2 points plus a bonus for the first three, or just 1 after a hint."""
    if helped:
        return 1
    return 2 + (PLACE_BONUS[place] if place < len(PLACE_BONUS) else 0)


def places(match: Match) -> dict[SeatId, int]:
    """Each seat's place, best first. A tie on points goes to the lower total time."""
    merits = []
    scoreless = []
    for seat, tally in match.tallies.items():
        if tally.removed:
            continue
        if tally.score:
            merits.append((seat, (-tally.score, tally.ms)))
        else:
            scoreless.append(seat)  # In a large race that is nearly everybody: spare the sort.
    merits.sort(key=itemgetter(1))
    ranked = shared_places(merits)
    ranked.update(dict.fromkeys(scoreless, len(ranked) + 1))
    return ranked


def shared_places(best_first: Iterable[tuple[SeatId, object]]) -> dict[SeatId, int]:
    """Number the places from 1, giving seats of equal merit the same place."""
    ranked = {}
    place = 0
    previous = None
    for count, (seat, merit) in enumerate(best_first, 1):
        if merit != previous:
            place = count
            previous = merit
        ranked[seat] = place
    return ranked

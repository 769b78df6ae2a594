"""Points and places that several modes share."""

from collections.abc import Iterable
from operator import itemgetter

from ..state import Match, SeatId

PLACE_BONUS = (3, 2, 1)


def all_who_solve(place: int, helped: bool) -> int:
    if helped:
        return 1
    return 2 + (PLACE_BONUS[place] if place < len(PLACE_BONUS) else 0)


def places(match: Match, first: SeatId | None = None) -> dict[SeatId, int]:
    """Each seat's place, best first. A tie on points goes to the lower total time.

    `first` has won in another way, and stands above all the rest.
    """
    merits, pointless = [], []
    for seat, tally in match.tallies.items():
        if tally.removed:
            continue
        if tally.score or seat == first:
            merits.append((seat, (seat != first, -tally.score, tally.ms)))
        else:
            pointless.append(seat)  # In a large race that is nearly everybody: spare the sort.
    merits.sort(key=itemgetter(1))
    ranked = shared_places(merits)
    ranked.update(dict.fromkeys(pointless, len(ranked) + 1))
    return ranked


def shared_places(best_first: Iterable[tuple[SeatId, object]]) -> dict[SeatId, int]:
    """Seats of equal merit have the same place."""
    ranked = {}
    place, previous = 0, None
    for count, (seat, merit) in enumerate(best_first, 1):
        if merit != previous:
            place, previous = count, merit
        ranked[seat] = place
    return ranked

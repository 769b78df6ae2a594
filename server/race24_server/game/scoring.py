"""Points, places and the champion."""

from collections import defaultdict
from collections.abc import Callable, Container
from operator import itemgetter

from . import tables
from .room import Match, Room, Round, SeatId
from .settings import Mode

PLACE_BONUS = (3, 2, 1)


def _winner_only(place: int, helped: bool) -> int:
    return 1 if place == 0 else 0


def _all_who_solve(place: int, helped: bool) -> int:
    if helped:
        return 1
    return 2 + (PLACE_BONUS[place] if place < len(PLACE_BONUS) else 0)


_POINTS: dict[Mode, Callable[[int, bool], int]] = {
    "first": _winner_only,
    "solo": _winner_only,
    "everyone": _all_who_solve,
    "tables": _all_who_solve,
}


def points(match: Match, round_: Round) -> dict[SeatId, int]:
    """What each answer earns, fastest first. Equal times keep the log's order."""
    earns = _POINTS[match.settings.mode]
    ahead: defaultdict[int | None, int] = defaultdict(int)
    earned = {}
    for seat in sorted(round_.answers, key=lambda seat: round_.answers[seat].ms):
        table = match.tables.get(seat)
        earned[seat] = earns(ahead[table], seat in round_.hints)
        ahead[table] += 1
    return earned


def places(match: Match, among: Container[SeatId]) -> dict[SeatId, int]:
    """Each seat's place, best first. A tie on points goes to the lower total time."""
    champion = match.champion if match.settings.mode == "tables" else None
    merits, pointless = [], []
    for seat, tally in match.tallies.items():
        if seat not in among:
            continue
        if tally.score or seat == champion:
            merits.append(((seat != champion, -tally.score, tally.ms), seat))
        else:
            pointless.append(seat)  # In a large race that is nearly everybody: spare the sort.
    merits.sort(key=itemgetter(0))
    ranked = {}
    place, previous = 0, None
    for count, (merit, seat) in enumerate(merits, 1):
        if merit != previous:
            place, previous = count, merit
        ranked[seat] = place
    ranked.update(dict.fromkeys(pointless, len(ranked) + 1))
    return ranked


def champion(room: Room, match: Match) -> SeatId | None:
    if match.settings.mode == "tables":
        return tables.champion(match)
    best = next(iter(places(match, room.seats)), None)
    return best if best and match.tallies[best].score else None

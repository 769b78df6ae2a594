"""One division of a match, as a match of its own, for whatever reads its standings."""

from msgspec.structs import replace

from ..mode import Mode
from ..state import Match


def split(mode: Mode, match: Match) -> list[Match]:
    """The match as if each division had played it alone. These are for reading only."""
    if len(match.settings.by_division) == 1:
        return [match]
    places = mode.places(match)
    matches = []
    for division, settings in enumerate(match.settings.by_division):
        own = {
            seat: replace(tally, division=0)
            for seat, tally in match.tallies.items()
            if tally.division == division
        }
        one = replace(
            match,
            settings=settings,
            tallies=own,
            places={seat: place for seat, place in places.items() if seat in own},
            champion=next((seat for seat in match.champions if seat in own), None),
            other_champions=[],
        )
        matches.append(one)
    return matches

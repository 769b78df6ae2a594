"""Everyone scores: each right answer earns points, and the first three earn more."""

from ..matches import scoring
from ..mode import Mode, Traits
from ..rounds.together import Together
from ..state import Match, SeatId


class Everyone(Mode):
    name = "everyone"
    traits = Traits(teams=True)
    paced_by = Together
    levelled_by = "points"

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

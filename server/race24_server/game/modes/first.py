"""First wins: the first right answer takes the point, and ends the round."""

from ..mode import Mode, Traits
from ..rounds.together import Together
from ..state import Match, Ms, Round, SeatId


class First(Mode):
    name = "first"
    traits = Traits(teams=True, first_wins=True, buzzes=True)
    paced_by = Together
    levelled_by = "time"

    def decided_at(self, match: Match, round_: Round) -> Ms | None:
        if not round_.answers:
            return None
        best = min(map(round_.corrected_ms, round_.answers))
        if round_.handicaps and best > 0:  # The round stays open for whoever has most extra time.
            best = round_.ms_to_match(best, (*round_.racing, *round_.absent))
        return round_.started_at + best

    def was_taken(self, round_: Round) -> bool:
        return bool(round_.answers or round_.deleted_answers)

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return 1 if place == 0 else 0

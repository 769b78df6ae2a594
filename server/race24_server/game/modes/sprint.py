"""Sprint: as many hands as each player can solve before one clock runs out."""

from msgspec.structs import replace

from ..levelling import levels
from ..mode import Mode, Traits
from ..runs.own_pace import OwnPace
from ..settings import Settings
from ..state import Draw, Match, SeatId


class Sprint(Mode):
    name = "sprint"
    traits = Traits(teams=True, own_pace=True, counted=False)
    paced_by = OwnPace

    def checked(self, settings: Settings) -> Settings:
        """Hands that the host supplies are the same for all, so they are never levelled."""
        return replace(settings, minutes=None, levelled=settings.levelled and not settings.hands)

    def worth(self, match: Match, draw: Draw) -> int:
        """A hand is worth a point for each star, unless all hands are to earn the same."""
        by_stars = match.settings.levelled and not match.settings.handicap
        return levels.stars(draw.difficulty) if by_stars else 1

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        turn = match.sprint.runs[seat].open if match.sprint else None
        return turn.worth if turn and not helped else 1


class SoloSprint(Sprint):
    """A sprint for one person."""

    name = "solo_sprint"
    traits = Traits(private=True, ranked=False, own_pace=True, counted=False)

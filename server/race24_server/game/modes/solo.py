"""Solo play: one player, no clock, and hints at any time."""

from msgspec.structs import replace

from ..mode import Mode, Traits
from ..rounds.together import Together
from ..settings import Settings
from ..state import Match, SeatId


class Solo(Mode):
    name = "solo"
    traits = Traits(timed=False, private=True, ranked=False)
    paced_by = Together
    defaults = {"rounds": None}

    def checked(self, settings: Settings) -> Settings:
        return replace(settings, hints="free", minutes=None)

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return 1

"""The wait for players after their servers were away."""

from msgspec import Struct

from ..rounds.delays import GRACE
from .basics import Ms, SeatId

RESEND = 1000
"""For the answer that a page sends again once it is back."""


class Outage(Struct, omit_defaults=True):
    awaited: set[SeatId]
    ends_at: Ms | None = None  # None until somebody is back

    def welcome_back(self, seat: SeatId, now: Ms) -> None:
        self.awaited.discard(seat)
        latest = self.ends_at or now + GRACE
        self.ends_at = max(latest, now + RESEND) if self.awaited else now + RESEND

"""The wait for players after their servers were away."""

from msgspec import Struct

from ..rounds.delays import GRACE
from .basics import Ms, SeatId

RESEND_WAIT = 1000
"""How long to wait for the answer that a page sends again once it has reconnected."""


class Outage(Struct, omit_defaults=True):
    """A pause that the servers' absence caused. It ends soon after the players reconnect."""

    awaited: set[SeatId]
    ends_at: Ms | None = None  # None until somebody is back

    def welcome_back(self, seat: SeatId, now: Ms) -> None:
        """Stop waiting for this seat. The first to return starts the others' grace period."""
        self.awaited.discard(seat)
        latest = self.ends_at or now + GRACE
        self.ends_at = max(latest, now + RESEND_WAIT) if self.awaited else now + RESEND_WAIT

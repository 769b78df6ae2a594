"""Keeping a room that spans servers from closing a round while a stall holds up answers."""

from ..game.rounds.delays import RELAY
from ..game.state import Ms
from .clock import STALL_SECONDS

HOLD = 1000
"""After a stall no round closes for this long, so that other servers can store their answers."""

SHELF_LIFE = 50
"""A decision to close a round is void if it reaches the store this much later."""


class CloseGuard:
    """Holds back the closing of rounds until `until`, after the store has been slow.

    Only unusual delay counts, or a store that is always slow would never let a round close.
    """

    __slots__ = ("_recent_durations", "shelf_life", "until")

    def __init__(self) -> None:
        self.until: Ms = 0
        self.shelf_life: Ms = SHELF_LIFE
        self._recent_durations: tuple[Ms, ...] = (0,)  # how long the last few calls took

    def after_stall(self, now: Ms) -> None:
        self.until = now + HOLD

    def after_call(self, now: Ms, took: Ms, *, failed: bool) -> None:
        delay = took - 2 * min(self._recent_durations)
        self._recent_durations = (*self._recent_durations[-3:], took)
        if failed or delay > STALL_SECONDS * 1000:
            self.after_stall(now)
        elif delay > RELAY / 2:
            self._hold_briefly(now)

    def after_void_decision(self, now: Ms) -> None:
        self.shelf_life *= 2
        self._hold_briefly(now)

    def after_close(self) -> None:
        self.shelf_life = SHELF_LIFE

    def _hold_briefly(self, now: Ms) -> None:
        """Hold briefly. No connection was lost, so other servers need only their usual time."""
        self.until = max(self.until, now + RELAY)

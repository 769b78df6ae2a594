"""Who had a listed name when, so that the host can undo what one of them did under it."""

from msgspec import Struct

from .basics import Face, Ms, Pace

UNDOABLE_FOR = 14 * 86_400_000


class Holder(Struct, frozen=True, array_like=True):
    token: str  # hashed, like the device
    device: str | None


class Earned(Struct, frozen=True, omit_defaults=True):
    """What a seat has that is in no record, and so cannot be worked out again."""

    pace: Pace | None = None
    bests: dict[str, tuple[int, int]] = {}
    last_day: int = 0
    days_running: int = 0
    face: Face | None = None


class Claim(Struct, omit_defaults=True):
    """The time for which one device had a listed name, without the pupil's card."""

    at: Ms
    holder: Holder
    first_match: int  # the one that was under way, or else the next
    before: Earned
    moved: bool = False  # another device had the name before
    displaced: Holder | None = None  # whose token it ended
    until: Ms | None = None
    last_match: int | None = None  # the latest that had begun by then
    matches: int = 0  # finished under it
    solved: int = 0  # hands of sets, like those passed
    passed: int = 0

    def covers(self, moment: Ms) -> bool:
        return self.at <= moment and (self.until is None or moment < self.until)

    def covers_match(self, number: int) -> bool:
        return self.first_match <= number and (self.last_match is None or number <= self.last_match)

    def is_recent(self, now: Ms) -> bool:
        return abs(now - self.at) < UNDOABLE_FOR

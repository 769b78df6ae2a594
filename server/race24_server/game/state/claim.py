"""Who held a listed name and when, so that the host can undo what one holder did under it."""

from msgspec import Struct

from .basics import Face, Ms, Pace

UNDOABLE_FOR = 14 * 86_400_000


class Holder(Struct, frozen=True, array_like=True):
    """The token and the device that hold a seat."""

    token: str  # hashed, like the device
    device: str | None


class Earned(Struct, frozen=True, omit_defaults=True):
    """What a seat has earned that is in no record, and so cannot be worked out again."""

    pace: Pace | None = None
    bests: dict[str, tuple[int, int]] = {}
    last_day: int = 0
    days_running: int = 0
    face: Face | None = None
    paces: dict[str, Pace] = {}


class Claim(Struct, omit_defaults=True):
    """The time for which one device had a listed name, without the pupil's card."""

    at: Ms
    holder: Holder
    first_match: int  # the match that was under way when the claim began, or else the next
    before: Earned  # what the seat had earned when the claim began
    moved: bool = False  # another device had the name before
    displaced: Holder | None = None  # the holder whose token this claim ended
    until: Ms | None = None  # None while the claim is open
    last_match: int | None = None  # the latest match that had begun when the claim ended
    matches: int = 0  # matches finished during the claim
    solved: int = 0  # hands of sets solved during the claim
    passed: int = 0  # hands of sets passed during the claim

    def covers(self, moment: Ms) -> bool:
        return self.at <= moment and (self.until is None or moment < self.until)

    def covers_match(self, number: int) -> bool:
        return self.first_match <= number and (self.last_match is None or number <= self.last_match)

    def is_recent(self, now: Ms) -> bool:
        return abs(now - self.at) < UNDOABLE_FOR

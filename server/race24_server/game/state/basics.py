"""The small types that the rest of the state is built from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from race24_solver import Grade, Hand, Rules, infix

Ms = int
"""A moment on the store's clock, in Unix milliseconds, or a length of time."""

SeatId = str
IdKind = Literal["admission", "upn", "sis", "number", "username", "email"]
"""A kind of id by which a school's list tells its pupils apart."""
IdHash = Annotated[str, Meta(pattern=r"^[\w-]{24}$")]
"""The hash of a pupil's id. A room never keeps the id itself."""
Merge = tuple[int, str, int]
Merges = tuple[Merge, ...]
Phase = Literal["lobby", "countdown", "round", "reveal", "finished"]

Face = tuple[int, int]
"""A character and a colour, as the page numbers them."""

Link = str
"""The id of one socket among all servers, written `server.number`."""

Network = int
"""Twelve bits of an address's hash: enough to rule most addresses out, too few to identify one."""

BOT_PREFIX = "b"

NO_HANDICAP = 100
"""The handicap, in percent, of somebody who gets no extra time."""


def server_of(link: Link) -> str:
    return link.partition(".")[0]


class Pace(Struct, frozen=True, array_like=True, gc=False):
    """An estimate of how fast a player is.

    `mean` is the log of the milliseconds that a middling hand takes them, and `variance` is how
    uncertain that is.
    """

    mean: float
    variance: float


class Plan(Struct, frozen=True, array_like=True, gc=False):
    """What a computer player will do with a hand, and after how long."""

    ms: Ms
    solves: bool


class Card(Struct, frozen=True, array_like=True):
    """A pupil's printed sign-in card, stored as printed so that the host can print it again."""

    code: str  # short enough to type, so guesses at it are limited
    key: str  # the token that the code is exchanged for, the same on every device
    token: str  # that key, hashed. Both are empty once the host has signed the card out.


class Knocker(Struct, frozen=True, array_like=True):
    """Somebody who says that a seat is theirs, and is waiting for the host to let them in."""

    token: str  # hashed, like the device
    device: str | None
    at: Ms
    turned_away: bool = False


def is_bot(seat: SeatId) -> bool:
    """Whether the seat is a computer player's. The id tells, even after the seat is removed."""
    return seat.startswith(BOT_PREFIX)


def number_of(seat: SeatId) -> int:
    """Seats are numbered in the order in which they were made."""
    return int(seat[1:])


class Tablet(Struct, frozen=True, array_like=True):
    """A device that several seats share. One of them at a time has its socket."""

    seats: tuple[SeatId, ...]  # in the order of their turns
    takes_turns: bool = False  # it is handed on after each hand


class Edge(Struct, frozen=True, array_like=True, gc=False):
    """What the handicap has learned from a seat's results, beyond its pace.

    Each is the log of a factor, by which the seat's time or its points are corrected.
    """

    time: float = 0
    points: float = 0


class Draw(Struct, frozen=True, array_like=True):
    """A hand with its grade and solution, found beforehand so that no rule waits for a search."""

    cards: Hand
    grade: Grade
    solution: Merges
    difficulty: float = 0.0  # as `pace` measures it

    def written(self, rules: Rules) -> str:
        """The solution, in a form that its tactic can be read from."""
        return infix(self.cards, self.solution, rules, grouped=True)

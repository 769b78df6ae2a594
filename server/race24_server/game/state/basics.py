"""The words that the rest of the state is written in."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from race24_solver import Grade, Hand

Ms = int
"""A moment on the store's clock, in Unix milliseconds, or a length of time."""

SeatId = str
IdKind = Literal["admission", "upn", "sis", "number", "username", "email"]
"""What a school's list tells its pupils apart by."""
IdHash = Annotated[str, Meta(pattern=r"^[\w-]{24}$")]
"""All that a room keeps of such an id."""
Merge = tuple[int, str, int]
Merges = tuple[Merge, ...]
Phase = Literal["lobby", "countdown", "round", "reveal", "finished"]

Face = tuple[int, int]
"""A character and a colour, as the page numbers them."""

Link = str
"""Names one socket among all servers, as `server.number`."""

Network = int
"""Twelve bits of a hash of an address. They rule most addresses out, and name none."""

BOT_PREFIX = "b"

SCRATCH = 100
"""The handicap, in percent, of somebody who gets no extra time."""


def server_of(link: Link) -> str:
    return link.partition(".")[0]


class Pace(Struct, frozen=True, array_like=True, gc=False):
    """The log of the milliseconds that a middling hand takes a player, and the doubt about it."""

    mean: float
    variance: float


class Plan(Struct, frozen=True, array_like=True, gc=False):
    """What a computer player will do with a hand, and after how long."""

    ms: Ms
    solves: bool


class Card(Struct, frozen=True, array_like=True):
    """It is stored as it is printed, so that the host can print it again."""

    code: str  # short enough to type, so guesses at it are limited
    key: str  # the token that the code is exchanged for, the same on every device
    token: str  # that key, hashed. Both are empty once the host has signed the card out.


class Knocker(Struct, frozen=True, array_like=True):
    """Somebody who says that a seat is theirs, and is waiting for the host's word."""

    token: str  # hashed, like the device
    device: str | None
    at: Ms
    turned_away: bool = False


def is_bot(seat: SeatId) -> bool:
    """Its id says so, also once the seat has gone."""
    return seat.startswith(BOT_PREFIX)


class Draw(Struct, frozen=True, array_like=True):
    """A hand with all that needs a search, so that the rules never wait for one."""

    cards: Hand
    grade: Grade
    solution: Merges
    difficulty: float = 0.0  # as `pace` measures it

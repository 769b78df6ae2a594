"""Matches that are played one after another."""

from operator import add, sub

from msgspec import Struct
from msgspec.structs import astuple

from ..settings import Settings
from .basics import Draw, Ms, SeatId


class Night(Struct, omit_defaults=True):
    """The standings over the matches of one evening."""

    matches: int = 0
    last_at: Ms = 0
    points: dict[SeatId, int] = {}
    first_match: int = 0


class Earnings(Struct, frozen=True, omit_defaults=True):
    """What some matches have added to a seat's totals."""

    matches: int = 0
    points: int = 0
    wins: int = 0
    night_points: int = 0

    def __add__(self, other: "Earnings") -> "Earnings":
        return Earnings(*map(add, astuple(self), astuple(other)))

    def __sub__(self, other: "Earnings") -> "Earnings":
        return Earnings(*map(sub, astuple(self), astuple(other)))


class Game(Struct, frozen=True):
    """A queued match, which will start by itself."""

    settings: Settings
    deck: tuple[Draw, ...]
    seed: int

"""Matches that are played one after another."""

from msgspec import Struct

from ..settings import Settings
from .basics import Draw, Ms, SeatId


class Night(Struct, omit_defaults=True):
    """The standings over the matches of one evening."""

    matches: int = 0
    last_at: Ms = 0
    points: dict[SeatId, int] = {}


class Game(Struct, frozen=True):
    """A queued match, which will start by itself."""

    settings: Settings
    deck: tuple[Draw, ...]
    seed: int

"""What a host has chosen, as it is stored. `configuring` checks what a host asks for."""

from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from race24_solver import Hand, Rules

LIVE = frozenset(
    {
        "locked",
        "generated_names",
        "hide_ranking",
        "all_places",
        "offered",
        "title",
        "reactions",
        "daily",
        "time_zone",
        "occasion",
    }
)
"""The settings that may change during a match."""

Difficulty = Literal["easy", "medium", "hard", "any", "ramp", "fractions"]
Occasion = Literal["friends", "class", "party"]

_shared_rules = lru_cache(256)(Rules)  # caches find the very same object sooner than an equal one


class OpenSettings(Struct, frozen=True, dict=True):
    """The settings that anybody in the room may see."""

    mode: str = "first"
    rounds: int | None = 10
    minutes: int | None = None
    round_seconds: float = 60
    countdown_seconds: float = 3
    reveal_seconds: float | None = 5
    difficulty: Difficulty = "ramp"
    hints: Literal["off", "timed", "free"] = "timed"
    dead_ends: bool = True
    fair: bool = True
    target: int = 24
    cards: int = 4
    max_value: int = 13
    ops: str = "+-*/"
    whole: bool = False
    teams: int = 0
    pick_teams: bool = False
    locked: bool = False
    generated_names: bool = False
    hide_ranking: bool = False
    offered: bool = False
    handicap: bool = False
    sprint_seconds: float = 180
    levelled: bool = False
    all_places: bool = False
    reactions: bool = False
    daily: bool = False
    time_zone: str = "UTC"
    title: str | None = None
    team_names: tuple[str, ...] | None = None  # an empty one leaves the team its usual name
    occasion: Occasion | None = None


class Settings(OpenSettings, frozen=True, dict=True):
    hands: tuple[Hand, ...] | None = None

    @cached_property
    def rules(self) -> Rules:
        return _shared_rules(self.target, self.cards, self.max_value, self.ops, self.whole)

    @property
    def dealing(self) -> tuple[object, ...]:
        """All that decides which hands can be dealt."""
        return self.rules, self.difficulty, self.hands

"""What a host can choose."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from race24_solver import BadInput, Hand, Rules

from .refusal import BadSetting, Refusal

MOST_ROUNDS = 100
LIVE = frozenset({"locked", "generated_names", "hide_ranking", "offered"})
"""The settings that may change during a match."""

Mode = Literal["first", "everyone", "tables", "solo"]
Difficulty = Literal["easy", "medium", "hard", "any", "ramp"]

_shared_rules = lru_cache(256)(Rules)  # caches find the very same object sooner than an equal one


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    mode: Mode = "first"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = 10
    minutes: Annotated[int, Meta(ge=1, le=120)] | None = None
    round_seconds: Annotated[float, Meta(ge=5, le=600)] = 60
    countdown_seconds: Annotated[float, Meta(ge=0, le=10)] = 3
    reveal_seconds: Annotated[float, Meta(ge=0, le=60)] | None = 5
    difficulty: Difficulty = "ramp"
    hands: Annotated[tuple[Hand, ...], Meta(min_length=1, max_length=MOST_ROUNDS)] | None = None
    hints: Literal["off", "timed", "free"] = "timed"
    dead_ends: bool = True
    fair: bool = True
    target: Annotated[int, Meta(ge=1, le=999)] = 24
    cards: Annotated[int, Meta(ge=3, le=5)] = 4
    max_value: Annotated[int, Meta(ge=6, le=20)] = 13
    ops: Annotated[str, Meta(max_length=12)] = "+-*/"
    whole: bool = False
    teams: Annotated[int, Meta(ge=0, le=8)] = 0
    pick_teams: bool = False
    locked: bool = False
    generated_names: bool = False
    hide_ranking: bool = False
    offered: bool = False

    @cached_property
    def rules(self) -> Rules:
        return _shared_rules(self.target, self.cards, self.max_value, self.ops, self.whole)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with `changes`, or a refusal that names the setting at fault."""
        fields = msgspec.structs.asdict(self) | _implied(changes, self) | dict(changes)
        try:
            settings = msgspec.convert(fields, Settings)
            settings._check()
        except msgspec.ValidationError as error:
            raise _in_plain_words(error) from None
        except BadInput as error:  # The solver's other limits are those of the fields above.
            raise BadSetting("ops", str(error).removeprefix("ops ")) from None
        if settings.hands:
            settings = msgspec.structs.replace(settings, rounds=len(settings.hands))
        if settings.mode == "solo":
            settings = msgspec.structs.replace(settings, hints="free", minutes=None)
        return settings

    def _check(self) -> None:
        rules = self.rules
        if len(set(self.ops)) < 2:
            raise BadSetting("ops", "choose two or more of + - * / ^ %.")
        if self.rounds is None and self.mode != "solo":
            raise BadSetting("rounds", "only solo play can go on without end.")
        if self.teams == 1:
            raise BadSetting("teams", "choose 2 to 8, or 0 for none.")
        if self.teams and self.mode not in ("first", "everyone"):
            raise BadSetting("teams", f"the mode {self.mode} has no teams.")
        for number, hand in enumerate(self.hands or (), 1):
            if len(hand) != rules.cards:
                fault = f"has {len(hand)} cards, and the rules take {rules.cards}"
            elif not all(1 <= card <= rules.max_value for card in hand):
                fault = f"has a card outside 1 to {rules.max_value}"
            else:
                continue
            raise BadSetting("hands", f"hand {number} {fault}.")


def _implied(changes: Mapping[str, Any], before: Settings) -> dict[str, Any]:
    """What a host who asks for `changes` would expect of the settings that they left out."""
    if changes.get("mode") == "solo" and before.mode != "solo":
        return {"rounds": None}
    if changes.get("minutes") is not None and before.mode != "solo":
        return {"rounds": MOST_ROUNDS}
    return {}


def _in_plain_words(error: msgspec.ValidationError) -> Refusal:
    fault, _, path = str(error).partition(" - at `$.")
    setting, bracket, place = path.rstrip("`").partition("[")
    if not setting:
        return Refusal("bad_settings", fault)
    return BadSetting(setting, f"{fault}, at {bracket}{place}" if place else fault)

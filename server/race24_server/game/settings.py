"""What a host has chosen, as it is stored. `configuring` checks what a host asks for."""

from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from race24_solver import DECKS, Deck, Hand, Rules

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
        "example",
    }
)
"""The settings that may change during a match."""

RULES = ("deck", "target", "cards", "max_value", "ops", "whole", "no_negatives")
"""The settings that the solver has too."""

Difficulty = Literal["easy", "medium", "hard", "any", "ramp", "fractions"]
Occasion = Literal["friends", "class", "party"]

# Equal rules share one object, because a cache finds an identical key faster than an equal one.
_shared_rules = lru_cache(256)(Rules)


def topic_of(deck: Deck) -> str:
    """What a pace in this deck is kept under. Single digits are classic hands, which have ""."""
    return "" if deck in ("classic", "single_digits") else deck


def highest_card(deck: Deck) -> int:
    """The limit on the size of a card in a host's own hands."""
    return 24 if deck == "double_digits" else 20


class Division(Struct, frozen=True, forbid_unknown_fields=True):
    """An age group of a competition, with its own deck, tables and medals."""

    name: str
    """Its name, of up to 24 characters."""
    deck: Deck = "classic"
    """Its hands are drawn from this deck, under the deck's own rules."""
    classes: tuple[str, ...] = ()
    """Whose pupils play in it, by their `class_name`. Other classes play in the first division.
    Where there are several divisions, a listed name cannot be taken until it has a class."""


class OpenSettings(Struct, frozen=True, dict=True):
    """The settings that anybody in the room may see."""

    mode: str = "first"
    """The game. A room cannot change between a private mode and any other."""
    rounds: int | None = 10
    """The number of hands in a match, apart from play-offs. In a mode that is not `timed`, `null`
    means no end."""
    minutes: int | None = None
    """The match ends with the hand in play when this time is up, or after `rounds` if that comes
    sooner. In `tables` it brings on the final, which is played to its end. With `stages` it is the
    time that they are planned for. Setting it without `rounds` makes `rounds` 100."""
    round_seconds: float = 60
    """The time for one hand."""
    countdown_seconds: float = 3
    """The wait before each deal."""
    reveal_seconds: float | None = 5
    """How long a result is shown. With `null`, the room waits for the host."""
    difficulty: Difficulty = "ramp"
    """How hard the hands are. `ramp` goes from easy to hard, and `fractions` deals hands that
    need a fraction."""
    hints: Literal["off", "timed", "free"] = "timed"
    """`timed` gives one hint at half time and one at three quarters, and `free` gives three at
    any time. In `solo` it is always `free`."""
    dead_ends: bool = True
    """Whether the page tells players when their cards can no longer make the target."""
    fair: bool = True
    """Whether network delay is taken off each player's time."""
    deck: Deck = "classic"
    """The [deck](solver.md#decks) that hands are drawn from. Changing it also sets the six rules
    below to that deck's own, unless they are given too."""
    target: int = 24
    """The number to make."""
    cards: int = 4
    """The number of cards in a hand."""
    max_value: int = 13
    """The highest card that is drawn from the classic deck."""
    ops: str = "+-*/"
    """The operations that are allowed: two or more of `+-*/^%`, as one string."""
    whole: bool = False
    """Whether every step must give a whole number."""
    no_negatives: bool = False
    """Whether a step below zero is refused."""
    buzzer: bool = False
    """Whether a hand is claimed with `buzz` before it is solved. It is off in a mode that lacks
    the trait `buzzes`. With it there are no hints, and `handicap` is off."""
    stages: bool = False
    """Whether the match is a [competition](competition.md), whose stages are planned from the
    number of players and its length. It is off in a mode that lacks the trait `stages`."""
    divisions: tuple[Division, ...] | None = None
    """Two to four age groups, which count only with `stages`. The room's deck is then the first
    one's, `handicap` is off, and `hands` are refused."""
    teams: int = 0
    """The number of teams, in a mode that can have them. It is 0 for none, and never 1."""
    pick_teams: bool = False
    """Whether players choose their teams. Those who do not may be moved at `start`, to even the
    teams out."""
    locked: bool = False
    """Whether newcomers are refused. Seats may still resume."""
    generated_names: bool = False
    """Whether newcomers are given a name."""
    hide_ranking: bool = False
    """Whether only the host learns others' scores and places, which she reads from `roster`.
    Elsewhere `leaders`, `teams`, `times`, `rivals`, `field`, `top_table`, `mates` and the lists
    of names in `track` and `stage` are empty, and `place`, `margin_ms` and `champion` are
    `null`."""
    offered: bool = False
    """Whether the home page offers this room on a LAN."""
    handicap: bool = False
    """Whether answers in a round rank by time ÷ the player's handicap. In a levelled sprint, it
    makes every hand earn 1."""
    sprint_seconds: float = 180
    """The length of a sprint, in place of `rounds` and `minutes`."""
    levelled: bool = False
    """Whether each player in a sprint or a set is dealt hands that suit them, in place of
    `difficulty`. It is off with `hands`."""
    all_places: bool = False
    """Whether every place is shown, so that none counts as `low`."""
    reactions: bool = False
    """Whether `react` is taken."""
    daily: bool = False
    """Whether the room has a new set of five hands each day, with no hints."""
    time_zone: str = "UTC"
    """Where the day of the daily hands ends, such as `Europe/Madrid` or `+05:30`. Of up to three
    with commas between them, the first that the server knows is kept."""
    title: str | None = None
    """The room's name, of up to 60 characters."""
    team_names: tuple[str, ...] | None = None
    """Up to 8 names of up to 24 characters. An empty one leaves the team its usual name."""
    occasion: Occasion | None = None
    """What the room is for. It can be changed, but not cleared. Nobody but the host starts a
    match in a `class`."""
    example: tuple[Hand, str] | None = None
    """A hand and a solution in infix, which the wall works through until the next match starts."""


class Settings(OpenSettings, frozen=True, dict=True):
    """All the settings of a room.

    Settings that no hand can satisfy get `bad_settings`, with the reason.
    """

    hands: tuple[Hand, ...] | None = None
    """The host's own list of 1 to 100 hands, which are dealt in order and set the match's length
    in place of `rounds`. Their cards go up to 20, whatever `max_value` is, and to 24 in
    `double_digits`. In any deck they may be negative, or text such as `"3/4"` or `"0.75"`."""

    @cached_property
    def rules(self) -> Rules:
        return _shared_rules(
            self.target,
            self.cards,
            self.max_value,
            self.ops,
            self.whole,
            (),
            self.deck,
            self.no_negatives,
        )

    @property
    def topic(self) -> str:
        return topic_of(self.deck)

    def with_deck(self, deck: Deck) -> "Settings":
        """These settings, with a deck and that deck's own rules."""
        return replace(self, **{name: getattr(DECKS[deck], name) for name in RULES})

    @property
    def _divisions_in_play(self) -> tuple[Division, ...]:
        """A room keeps its divisions through games that have none."""
        return self.divisions if self.stages and self.divisions else ()

    @cached_property
    def _divided(self) -> tuple["Settings", ...]:
        divisions = self._divisions_in_play
        return tuple(replace(self.with_deck(one.deck), divisions=(one,)) for one in divisions)

    @property
    def by_division(self) -> tuple["Settings", ...]:
        """The settings that each division plays under. A room without any is one division."""
        return self._divided or (self,)

    @property
    def division_name(self) -> str:
        """The name of the first division, or "" if there are none."""
        return next((one.name for one in self._divisions_in_play), "")

    def division_of(self, class_name: str) -> int:
        """The number of the division in which this class plays."""
        divisions = self._divisions_in_play
        return next((n for n, one in enumerate(divisions) if class_name in one.classes), 0)

    @classmethod
    def under(cls, rules: Rules, hints: Literal["off", "timed", "free"]) -> "Settings":
        """The default settings, with these rules."""
        return cls(hints=hints, **{name: getattr(rules, name) for name in RULES})

    @property
    def dealing(self) -> tuple[object, ...]:
        """The settings that decide which hands can be dealt."""
        return [one.rules for one in self.by_division], self.difficulty, self.hands

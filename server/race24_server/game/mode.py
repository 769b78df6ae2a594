"""What a mode is. Each file in `modes` holds one, and each in `pacing` one way to pace it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from .commands import Command
from .events import Event
from .matches import scoring
from .moments import is_due
from .parts import ModePart
from .settings import Settings
from .sight import Sight
from .state import Draw, Match, ModeState, Ms, Room, Round, SeatId, Turn

Guard = Callable[[Room, SeatId, Ms], None]
Rule = Callable[[Room, Any, SeatId, Ms], list[Event]]
Decider = Literal["points", "time", "final", "lasting"]
Commands = Mapping[type[Command], tuple[Guard, Rule]]


class Traits(Struct, frozen=True):
    """What a mode does. The rest of the server, and the client, ask these and not its name."""

    teams: bool = False  # it can have them
    timed: bool = True  # a hand has a clock; without one, it can be passed over at any time
    private: bool = False  # it seats one person, who can spoil nothing for anybody
    ranked: bool = True  # players race each other, so network delay matters
    first_wins: bool = False  # the first right answer ends the hand
    own_pace: bool = False  # each seat has hands of its own, and one clock runs for all
    counted: bool = True  # the host says how many hands it lasts

    @property
    def waits_for_host(self) -> bool:
        """With an audience and no clock, only the host can end a hand, and she needs no players."""
        return not (self.timed or self.private)


class Closing(NamedTuple):
    events: Sequence[Event] = ()  # they come just before `Closed`
    is_last: bool = False


_NOTHING_MORE = Closing()


class Pacing(ABC):
    """When hands are dealt and closed, and what can be done with one. Its mode scores them."""

    commands: Commands

    def __init__(self, mode: "Mode") -> None:
        self.mode = mode

    def begin(self, room: Room, now: Ms) -> list[Event]:
        """What follows `Started` at once."""
        return []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        return []

    @abstractmethod
    def wants_hands(self, match: Match) -> bool:
        """Whether more should be drawn."""

    @abstractmethod
    def in_play(self, room: Room, seat: SeatId, round_id: int, now: Ms) -> Round | Turn:
        """The hand that the seat can work on, if that is the one meant, or else a `Refusal`."""

    @abstractmethod
    def tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> list[Event]:
        """The events that are due in a match that is neither paused nor over."""

    @abstractmethod
    def next_tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> Ms | None:
        """When `tick` may next have any, if nothing else happens first."""


class Mode(ABC):
    """A way to play. It is pure, and keeps nothing: its state belongs in `Match.mode_state`."""

    name: str
    traits: Traits
    paced_by: type[Pacing]

    defaults: Mapping[str, Any] = {}
    """Settings that come with choosing this mode, unless the host names them too."""

    commands: Commands = {}
    """Its own. Clients send them as they stand."""

    events: Sequence[type[Event]] = ()
    state: type[ModeState] = ModeState
    parts: Sequence[type[ModePart]] = ()
    """What `shared_part` and `own_part` return."""

    places_by_points = True

    def __init__(self) -> None:
        self.pacing = self.paced_by(self)

    def checked(self, settings: Settings) -> Settings:
        """The settings as this mode plays them, or a `BadSetting`."""
        return settings

    def before_deal(
        self, room: Room, match: Match, players: Sequence[SeatId], now: Ms
    ) -> list[Event]:
        return []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """A player is coming into a match that is under way, for the first time or again."""
        return self.pacing.before_arrival(room, match, seat, now)

    def decided_at(self, match: Match, round_: Round) -> Ms | None:
        """The moment from which no further answer matters, if the answers so far make one."""
        return None

    def may_hurry(self, match: Match) -> bool:
        """Whether a round is shortened once most have finished."""
        return not self.traits.first_wins

    def closing(self, match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
        """`points` has each answer, best first, and none if the host skipped the hand at once."""
        return _NOTHING_MORE

    @abstractmethod
    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        """What a right answer earns. `place` is from 0, among those who raced each other."""

    def worth(self, match: Match, draw: Draw) -> int:
        """In a run: what a hand is dealt as being worth."""
        return 1

    def hands(self, settings: Settings) -> int | None:
        """How many to draw for a match of rounds, or None to draw them as they are needed."""
        return len(settings.hands) if settings.hands else settings.rounds

    def last_round(self, match: Match) -> int | None:
        """The number of the round that the match will end with, unless its clock ends it first."""
        return match.settings.rounds

    def is_out_of_time(self, match: Match, now: Ms) -> bool:
        return is_due(match.ends_at, now)

    def shared_part(self, room: Room, match: Match, sight: Sight) -> ModePart | None:
        """What this mode shows to everybody who has this sight."""
        return None

    def own_part(self, room: Room, match: Match, sight: Sight, seat: SeatId) -> ModePart | None:
        """What it shows to one seat. That is drawn again after the mode's own events."""
        return None

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        """Who can still win, if that is not everybody."""
        return None

    def decided_by(self, match: Match, best_first: Sequence[SeatId]) -> Decider:
        """What made the champion."""
        if self.final_scores(match):
            return "final"
        scores = [match.tallies[seat].score for seat in best_first[:2]]
        return "time" if scores[1:] == scores[:1] else "points"

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """If a final decides the match: the points that were scored in it, best first."""
        return {}

    def places(self, match: Match) -> dict[SeatId, int]:
        return scoring.places(match)

    def champion(self, match: Match) -> SeatId | None:
        """Nobody wins without having scored."""
        best = next(iter(self.final_scores(match) or self.places(match)), None)
        return best if best and match.tallies[best].score else None

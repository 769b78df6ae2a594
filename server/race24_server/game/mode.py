"""The base classes of a mode and of its pacing. The modes themselves are in `modes/`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from .commands import Command
from .events import Event
from .matches import scoring
from .moments import is_due
from .parts import ModePart, Programme, Reached
from .settings import Settings
from .sight import Sight
from .state import Draw, Match, ModeState, Ms, Room, Round, SeatId, Turn

Guard = Callable[[Room, SeatId, Ms], None]
"""A guard raises a `Refusal` if the seat may not send a command."""

Rule = Callable[[Room, Any, SeatId, Ms], list[Event]]
"""A rule turns a command into events, or raises a `Refusal`."""

Decider = Literal["points", "time", "final", "lasting", "play_off"]
Commands = Mapping[type[Command], tuple[Guard, Rule]]


class Traits(Struct, frozen=True):
    """What a mode does, so that neither a client nor the server need know it by name.

    In a mode that is neither `timed` nor `private`, a hand stays open until the host sends `skip`,
    and no player is needed.
    """

    teams: bool = False
    """The mode can have teams."""
    timed: bool = True
    """There is a clock. Without one, a hand can be passed over at any time."""
    private: bool = False
    """The room seats one person, and takes no `create_key`."""
    ranked: bool = True
    """Players race each other, so network delay is credited and bots can be added."""
    first_wins: bool = False
    """Only the best answer scores, and it ends the hand."""
    own_pace: bool = False
    """Each seat has a [run](protocol.md#runs) of its own hands, and one clock runs for all."""
    counted: bool = True
    """The setting `rounds` says how many hands a match lasts."""
    head_to_head: bool = False
    """Any two players may have to race each other, so it cannot be played on shared devices."""
    buzzes: bool = False
    """The mode can be played with the setting `buzzer`."""
    stages: bool = False
    """The mode can be played with the setting `stages`, and takes the message `void`."""

    @property
    def waits_for_host(self) -> bool:
        """Whether only the host can end a hand, because there is an audience and no clock."""
        return not (self.timed or self.private)


class Closing(NamedTuple):
    """What a mode adds when a round closes."""

    events: Sequence[Event] = ()
    """These are logged just before `Closed`."""
    is_last: bool = False
    """Whether the match ends with this round."""
    goes_on: bool = False
    """Whether the match needs another hand, although this was to be its last."""
    holds: bool = False
    """Whether the match waits for its host before the next hand."""


_NOTHING_MORE = Closing()


class Pacing(ABC):
    """A pacing decides when hands are dealt and closed, and its mode scores them."""

    commands: Commands

    def __init__(self, mode: "Mode") -> None:
        self.mode = mode

    def begin(self, room: Room, now: Ms) -> list[Event]:
        """Return the events that follow `Started` at once."""
        return []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """Return the events that prepare for a player who comes into a running match."""
        return []

    @abstractmethod
    def wants_hands(self, match: Match) -> bool:
        """Whether more hands should be drawn for the match."""

    @abstractmethod
    def in_play(self, room: Room, seat: SeatId, round_id: int, now: Ms) -> Round | Turn:
        """Return the hand with this id, or raise a `Refusal` if the seat cannot work on it."""

    @abstractmethod
    def tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> list[Event]:
        """Return the events that are due in a match that is neither paused nor over."""

    @abstractmethod
    def next_tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> Ms | None:
        """Return the next moment at which `tick` may have events, if nothing else happens."""


class Mode(ABC):
    """A way to play. A mode is pure, and keeps its state in `Match.mode_state`."""

    name: str
    traits: Traits
    paced_by: type[Pacing]

    defaults: Mapping[str, Any] = {}
    """Settings that come with choosing this mode, unless the host names them too."""

    commands: Commands = {}
    """The commands that only this mode has. Clients send them just as they are defined."""

    events: Sequence[type[Event]] = ()
    state: type[ModeState] = ModeState
    parts: Sequence[type[ModePart]] = ()
    """The types that `shared_part` and `own_part` return."""

    places_by_points = True
    """Whether places follow from points, so that a ranking can be shown after each hand."""

    levelled_by: Literal["time", "points"] | None = None
    """What the handicap corrects until all score alike. Otherwise it goes by pace alone."""

    def __init__(self) -> None:
        self.pacing = self.paced_by(self)

    def checked(self, settings: Settings) -> Settings:
        """Return the settings as this mode plays them, or raise a `BadSetting`."""
        return settings

    def before_deal(
        self, room: Room, match: Match, players: Sequence[SeatId], now: Ms
    ) -> list[Event]:
        """Return the events that prepare the next round, such as moves between tables."""
        return []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """Return the events for a player who joins a running match, or comes back to it."""
        return self.pacing.before_arrival(room, match, seat, now)

    def decided_at(self, match: Match, round_: Round) -> Ms | None:
        """Return the moment from which no further answer can matter, if there is one yet."""
        return None

    def was_taken(self, round_: Round) -> bool:
        """Whether others' answers ended this closed round, so that the rest were beaten to it."""
        return False

    def closing(self, match: Match, round_: Round, points: Mapping[SeatId, int]) -> Closing:
        """Return what the mode adds to a round that is closing.

        `points` has each answer, best first. It is empty if the host skipped the hand at once.
        """
        return _NOTHING_MORE

    @abstractmethod
    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        """Return what a right answer earns. `place` counts from 0, among direct rivals."""

    def worth(self, match: Match, draw: Draw) -> int:
        """Return the points that a hand of a run is offered for."""
        return 1

    def hands(self, settings: Settings) -> int | None:
        """Return how many hands to draw for a match of rounds, or None to draw them as needed."""
        return len(settings.hands) if settings.hands else settings.rounds

    def wants_hands(self, match: Match) -> bool:
        """Whether more hands should be drawn for a match of rounds."""
        return self.hands(match.settings) is None and len(match.deck) < 3

    def last_round(self, match: Match) -> int | None:
        """Return the number of the match's last round. Its clock may still end it sooner."""
        return match.settings.rounds

    def is_out_of_time(self, match: Match, now: Ms) -> bool:
        return is_due(match.ends_at, now)

    def is_over(self, match: Match, now: Ms) -> bool:
        """Whether, between two rounds, there is no other to deal."""
        return match.last or self.is_out_of_time(match, now)

    def programme(self, room: Room) -> Programme | None:
        """Return the stages and the first tables that a match would have if it began now."""
        return None

    def survey(self, match: Match) -> Any:
        """Work out what the parts of all viewers need. It is kept until the ranking changes."""
        return None

    def shared_part(self, room: Room, match: Match, sight: Sight, survey: Any) -> ModePart | None:
        """Return what this mode shows to everybody who has this sight."""
        return None

    def own_part(
        self, room: Room, match: Match, sight: Sight, seat: SeatId, survey: Any
    ) -> ModePart | None:
        """Return what this mode shows to one seat. It is drawn again after the mode's events."""
        return None

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        """Return the seats that can still win, or None if everybody can."""
        return None

    def decided_by(self, match: Match, best_first: Sequence[SeatId]) -> Decider:
        """Return what made the champion."""
        if self.final_scores(match):
            return "final"
        scores = [match.tallies[seat].score for seat in best_first[:2]]
        return "time" if scores[1:] == scores[:1] else "points"

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """Return the points of the final, best first, if a final decides the match."""
        return {}

    def reached(self, match: Match, survey: Any) -> dict[SeatId, Reached]:
        """Return how far each seat has come, in a match that has heats and a final."""
        return {}

    def ranks_by_points(self, settings: Settings) -> bool:
        """Whether a ranking by the match's points is worth showing after each hand."""
        return self.places_by_points and not settings.stages

    def rank(self, match: Match) -> dict[SeatId, int]:
        """Work out each seat's place in its division as things stand, best first."""
        return scoring.places(match)

    def places(self, match: Match) -> dict[SeatId, int]:
        """Return each seat's place, best first. A finished match keeps those that it ended with."""
        return dict(match.places) or self.rank(match)

    def champion(self, match: Match) -> SeatId | None:
        """Return the match's winner. Nobody wins without having scored, or in a draw."""
        firsts = list(self.final_scores(match))[:1] or [
            seat for seat, place in self.places(match).items() if place == 1
        ]
        return firsts[0] if len(firsts) == 1 and match.tallies[firsts[0]].score else None

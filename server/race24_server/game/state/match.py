"""A match, and each seat's score in it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from ..settings import Settings
from .basics import Draw, Ms, SeatId
from .hand_set import HandSet
from .round import Round
from .run import SprintState, Turn


class Tally(Struct, array_like=True):
    """One seat's score in a match so far."""

    team: int | None
    score: int = 0
    ms: Ms = 0  # spent on the answers that scored, which breaks ties
    solved: int = 0
    removed: bool = False  # the seat was removed before the end, and so has no place
    streak: int = 0  # rounds in a row with points, up to the round `scored_in`
    scored_in: int = 0  # the number of the latest round in which the seat scored
    division: int = 0

    def add(self, points: int, ms: Ms, number: int) -> None:
        """Count a right answer to the round with this number."""
        self.solved += 1
        if points:
            self.streak = self.streak + 1 if self.scored_in == number - 1 else 1
            self.scored_in = number
            self.score += points
            self.ms += max(ms, 0)

    def take_back(self, points: int, ms: Ms) -> None:
        """Undo the latest `add`."""
        self.solved -= 1
        if points:
            self.streak -= 1
            self.scored_in = self.scored_in - 1 if self.streak else 0
            self.score -= points
            self.ms -= max(ms, 0)


class ModeState(Struct, omit_defaults=True):
    """What a mode keeps during a match. Only that mode's own events change it."""

    def erase(self, seat: SeatId) -> None:
        """Drop all that is about this seat."""


class Match(Struct, omit_defaults=True, dict=True):
    """One match, from its start to its final standings. Once finished it is also a record."""

    number: int
    settings: Settings  # as they were at the start
    started_at: Ms
    first_round: int
    ends_at: Ms | None = None
    deck: list[Draw] = []  # with divisions, a hand for each of them in turn
    own_hands: int = 0  # how many hands the host supplied; 0 if they are drawn
    seed: int = 0
    sprint: SprintState | None = field(default=None, name="course")  # in place of rounds
    played: int = 0  # rounds closed, or the hands of the longest run
    voided: list[int] = []  # the ids of the rounds that do not count, and are not among those
    next_at: Ms | None = None  # between rounds: when to move on, or None to wait for the host
    ready: set[SeatId] = set()
    last: bool = False  # no more hands will be dealt
    tallies: dict[SeatId, Tally] = {}
    team_scores: list[float] = []
    has_awards: bool = False  # the host gives the teams points, so they need no seats
    tables: dict[SeatId, int] = {}  # who races whom; without any, all race each other
    mode_state: Any = None  # a `ModeState`, of the class that the mode names
    finished: bool = False
    champion: SeatId | None = None
    other_champions: list[SeatId] = []  # of the divisions after the first
    places: dict[SeatId, int] = {}  # once finished, best first; deleting a player leaves a gap
    was_alone: bool = False  # a room for many had only one person in it, who has won nothing
    deleted_players: int = 0  # how many who had solved a hand were deleted after its end
    deleted_best_ms: Ms | None = None  # in a sprint, the fastest answer of any of those
    tablets: list[list[SeatId]] = []  # the seats that have shared a device in it
    finished_at: Ms = 0
    lobby_at: Ms = 0  # when its result makes way for the lobby
    rematch: list[SeatId] = []  # who has called for a rematch

    @property
    def round_ids(self) -> list[int]:
        """The ids of the closed rounds that count. A sprint has none."""
        voided = set(self.voided)
        count = 0 if self.sprint else self.played + len(voided)
        return [
            id_ for id_ in range(self.first_round, self.first_round + count) if id_ not in voided
        ]

    @property
    def champions(self) -> list[SeatId]:
        return [self.champion, *self.other_champions] if self.champion else self.other_champions

    @cached_property
    def _members(self) -> list[list[SeatId]]:
        return self.table_members()

    def members_of(self, table: int) -> list[SeatId]:
        """Who sits at this table. The answer is cached until somebody moves."""
        return self._members[table] if table < len(self._members) else []

    def sit_at(self, seat: SeatId, table: int) -> None:
        self.tables[seat] = table
        vars(self).pop("_members", None)

    def leave_table(self, seat: SeatId) -> None:
        self.tables.pop(seat, None)
        vars(self).pop("_members", None)

    def table_members(self) -> list[list[SeatId]]:
        """Who sits at each table, the top one first."""
        table_count = max(self.tables.values(), default=-1) + 1
        members: list[list[SeatId]] = [[] for _ in range(table_count)]
        for seat, table in self.tables.items():
            members[table].append(seat)
        return members

    def note_tablet(self, seats: Iterable[SeatId]) -> None:
        joined = set(seats)
        overlapping = [tablet for tablet in self.tablets if joined.intersection(tablet)]
        others = [tablet for tablet in self.tablets if tablet not in overlapping]
        self.tablets = [*others, sorted(joined.union(*overlapping))]

    def _keep_a_trace_of(self, seat: SeatId) -> None:
        """Keep, with no name, what stops somebody else from being praised in a player's place."""
        self.deleted_players += 1
        run = self.sprint.runs.get(seat) if self.sprint else None
        times = (self.deleted_best_ms, run.best_ms if run else None)
        self.deleted_best_ms = min((ms for ms in times if ms is not None), default=None)

    def erase(self, seat: SeatId) -> None:
        tally = self.tallies.pop(seat, None)
        if tally and tally.solved and self.finished:
            self._keep_a_trace_of(seat)
        self.places.pop(seat, None)
        self.tablets = [[one for one in tablet if one != seat] for tablet in self.tablets]
        self.leave_table(seat)
        self.ready.discard(seat)
        self.rematch = [caller for caller in self.rematch if caller != seat]
        if self.sprint:
            self.sprint.erase(seat)
        if self.mode_state:
            self.mode_state.erase(seat)
        self.other_champions = [one for one in self.other_champions if one != seat]
        if self.champion == seat:
            self.champion = None


Contest = Match | HandSet
"""A match or a set. Every hand is dealt in one of these."""

Record = Round | Turn | Match | HandSet
"""Something that is over, and is stored apart from the room so that history does not slow play."""

"""The JSON that the HTTP routes answer with."""

from typing import Literal

from msgspec import Struct

from race24_solver import Grade, Hand, Kind

from ..game.attempts import Outcome
from ..game.mode import Traits
from ..game.seats.teams import TeamScore
from ..game.settings import Settings
from ..game.state import Ms, SeatId


class Problem(Struct, omit_defaults=True):
    code: str
    message: str
    setting: str | None = None


class Limits(Struct):
    name_length: int
    list_bytes: int
    file_bytes: int
    seats: int
    bots: int
    title_length: int
    worksheet_hands: int
    settings: dict[str, tuple[int, int]]


SharingState = Literal["off", "starting", "up", "failed"]
SharingProblem = Literal["missing", "silent", "blocked", "unanswered", "lost", "stopped"]


class TunnelStatus(Struct):
    state: SharingState
    service: str
    address: str | None
    problem: SharingProblem | None
    install: str | None
    output: list[str]


class ServerInfo(Struct):
    version: str
    build: str
    needs_create_key: bool
    public_url: str | None
    lan_urls: list[str]
    offered: list[str]
    modes: dict[str, Traits]
    defaults: Settings
    limits: Limits
    may_create: bool = True
    on_tunnel: bool = False
    sharing: TunnelStatus | None = None
    owner: bool = False


class ListedName(Struct):
    name: str
    free: bool


class PublicSet(Struct):
    set: int
    title: str
    due_at: Ms | None
    daily: bool


class RoomInfo(Struct):
    room: str
    running: bool
    locked: bool
    generated_names: bool
    class_list: list[ListedName]
    title: str | None
    sets: list[PublicSet]
    cards: bool
    needs_card: bool
    host_here: bool
    friends: bool
    new_day: bool
    waits_for_host: bool = False


class ListedClass(Struct):
    room: str
    title: str | None
    pupils: int
    used_at: Ms | None
    damaged: bool


class ClassList(Struct):
    classes: list[ListedClass]


class OpenedClass(Struct):
    room: str
    title: str | None
    token: str


class Solved(Struct):
    cards: Hand
    target: int
    count: int
    solutions: list[str]
    grade: Grade | None


class Page(Struct):
    name: str
    text: str
    guessed_encoding: str | None = None


class Table(Struct):
    pages: list[Page]


class SheetHand(Struct):
    cards: Hand
    grade: Grade
    solution: str


class Sheet(Struct):
    target: int
    hands: list[SheetHand]


class PastMatch(Struct):
    match: int
    started_at: Ms
    mode: str
    rounds: int
    players: int
    champion: str | None


class AllTime(Struct):
    id: SeatId
    name: str
    total: int
    matches: int
    wins: int


class RemovedPlayer(Struct):
    id: SeatId
    name: str


class RoomHistory(Struct):
    matches: list[PastMatch]
    standings: list[AllTime]
    removed: list[RemovedPlayer]


FeatKind = Literal[
    "fastest",  # The quickest unaided answer of the match, in so many milliseconds.
    "only_solver",  # Nobody else solved the hand that has this number.
    "hardest",  # The hand that was missed most, in so many milliseconds.
    "quickest",  # The quickest unaided answer to one hand, in so many milliseconds.
    "comeback",  # So many places risen in the second half.
    "own_way",  # A way that nobody else found, among so many solvers.
    "flawless",  # So many hands, with no hint and no miss.
    "streak",  # So many hands in a row, unaided.
    "hard",  # So many hard hands, unaided.
    "recovery",  # The hand after a miss, in so many milliseconds.
    "best_time",  # The player's own quickest unaided answer, in so many milliseconds.
    "solved",  # So many hands, with or without hints.
    "unaided",  # So many hands without a hint.
    "hint",  # So many hands with a hint, and none without.
    "tried",  # So many hands were tried, and none solved.
]
"""The most remarkable come first."""


class Feat(Struct, omit_defaults=True):
    """Something true in a player's praise."""

    kind: FeatKind
    value: int
    """It is a time, a count or a hand's number, by the kind."""
    cards: Hand | None = None


class ReportedAttempt(Struct, gc=False):
    outcome: Outcome
    ms: Ms | None
    hints: int
    expression: str | None
    points: int
    number: int | None  # the hand's place in the player's match, if it was dealt to them


class HandReport(Struct):
    number: int
    cards: Hand
    grade: Grade
    solution: str
    players: int
    solved: int
    helped: int
    median_ms: Ms | None


class PlayerReport(Struct):
    id: SeatId
    name: str
    team: int | None
    place: int
    score: int
    played: int
    solved: int
    helped: int
    accuracy: float | None
    median_ms: Ms | None
    answers: list[ReportedAttempt]
    needs_help: bool = False
    removed: bool = False
    feat: Feat | None = None
    """For their certificate."""


class MatchReport(Struct):
    room: str
    match: int
    mode: str
    own_pace: bool
    target: int
    started_at: Ms
    finished: bool
    champion: str | None
    teams: list[TeamScore]
    hands: list[HandReport]
    winning_teams: list[int]
    hardest: list[int]
    players: list[PlayerReport]
    team_names: tuple[str, ...]
    title: str | None = None


class SetSummary(Struct):
    set: int
    title: str
    count: int
    levelled: bool
    assigned_at: Ms
    due_at: Ms | None
    open: bool
    daily: bool
    only_for: list[str]
    pupils: int
    started: int
    finished: int


class SetList(Struct):
    sets: list[SetSummary]


class SetAnswer(Struct):
    cards: Hand
    outcome: Outcome
    ms: Ms | None


class SetPupil(Struct):
    id: SeatId
    name: str
    started: bool
    finished_at: Ms | None
    answers: list[SetAnswer]


class SetReport(Struct):
    title: str | None
    summary: SetSummary
    target: int
    ops: str
    hands: list[SheetHand]
    pupils: list[SetPupil]


Trend = Literal["improving", "steady", "stalled", "away"]


class Tally(Struct):
    played: int
    solved: int
    helped: int
    median_ms: Ms | None
    pace_ms: Ms | None


class Example(Struct):
    cards: Hand
    solution: str | None


class Need(Struct):
    kind: Kind
    hands: int
    missed: int
    expected: int
    example: Example


class PupilProgress(Struct):
    id: SeatId
    name: str
    trend: Trend | None
    total: Tally
    weeks: list[Tally]
    grades: dict[Grade, Tally]
    needs: list[Need]


class ClassProgress(Struct):
    room: str
    title: str | None
    weeks: list[str]
    pupils: list[PupilProgress]
    needs: list[Need]


class PupilPage(Struct):
    room: str
    title: str | None
    weeks: list[str]
    pupil: PupilProgress

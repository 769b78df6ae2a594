"""What the server sends on the socket. docs/protocol.md says what each field means.

A field with a default is left out while it has that value.
"""

from enum import IntEnum
from typing import Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from race24_solver import Grade, Hand

from ..game.commands import BotLevel, snake_case
from ..game.mode import Traits
from ..game.settings import OpenSettings
from ..game.state import Face, IdKind, Merge, Merges, Ms, Phase, SeatId
from ..game.teams import TeamScore
from .bodies import Outcome
from .incoming import Reaction

encode = msgspec.json.Encoder().encode


class CloseCode(IntEnum):
    TOO_MANY_MESSAGES = 1008
    COME_BACK = 1012
    REPLACED = 4000
    REMOVED = 4001
    BANNED = 4002
    ROOM_DELETED = 4003
    NO_ROOM_ENTERED = 4004


class Part(Struct, gc=False, omit_defaults=True):
    """Something inside a message."""


class Message(Struct, gc=False, omit_defaults=True, tag=snake_case):
    pass


# The room.


class ShownSettings(OpenSettings, frozen=True, kw_only=True):
    own_hands: int


class StandIn(Part):
    in_ms: Ms
    may_start: bool
    start_in_ms: Ms | None


class _Faced(Part, kw_only=True):
    face: Face | None = None


class Named(_Faced):
    id: SeatId
    name: str


class Bot(Named):
    level: BotLevel


class RoomState(Message, tag="state"):
    phase: Phase
    settings: ShownSettings
    traits: Traits
    match: int
    round: int
    number: int
    last: bool
    paused: bool
    ends_in_ms: Ms | None
    hints_in_ms: list[Ms]
    match_ends_in_ms: Ms | None
    host_name: str | None
    class_list: bool
    stand_in: StandIn | None
    bots: list[Bot]
    teams: list[TeamScore] = []
    queue: list[ShownSettings] = []
    next_game_in_ms: Ms | None = None
    rematch: list[Named] = []
    outage: bool = False
    is_class: bool = False


class Me(Message):
    name: str
    team: int | None
    table: int | None
    mates: list[str]
    final: bool
    finalist: bool
    before_final: int
    score: int
    handicap: float | None
    face: Face | None = None
    out_in: int | None = None


StoreTrouble = Literal["store_away", "store_full"]


class Waiting(Message):
    cause: StoreTrouble | None


# A hand.


class Deal(Message):
    round: int
    number: int
    cards: Hand
    target: int
    last: bool
    ends_in_ms: Ms | None
    hints_in_ms: list[Ms]
    worth: int | None = None
    set: int | None = None
    hints_used: int = 0


class Lead(Message):
    round: int
    leader: Named | None
    ms: Ms
    corrected_ms: Ms
    elapsed_ms: Ms


class Way(Message):
    round: int
    new: bool
    found: int
    count: int


class Verdict(Message):
    round: int
    status: Literal["accepted", "late", "wrong"]
    code: str | None = None
    reason: str | None = None


class CheckedPosition(Message, tag="position"):
    round: int
    merges: Merges
    dead_end: bool


class Hint(Message):
    round: int
    merges: Merges
    merge: Merge | None
    hints_used: int


class SatOut(Message):
    round: int


class Ways(Message):
    round: int
    count: int
    others: list[str]


# Results.


class Solver(Named):
    ms: Ms
    corrected_ms: Ms | None = None


class Explorer(Named):
    ways: int


class Scorer(Named):
    score: int


class Leader(Scorer):
    place: int
    team: int | None
    streak: int = 0


class OwnResult(Part):
    points: int
    ms: Ms | None
    score: int
    place: int | None
    low: bool
    corrected_ms: Ms | None = None
    ways: int = 0
    streak: int = 0


class Result(Message):
    round: int
    number: int
    cards: Hand
    grade: Grade
    winner: SeatId | None
    winner_name: str | None
    solution: str | None
    merges: Merges | None
    solved: int
    times: list[Solver]
    margin_ms: Ms | None
    leaders: list[Leader]
    teams: list[TeamScore]
    last: bool
    next_in_ms: Ms | None
    you: OwnResult | None
    explorers: list[Explorer] | None = None
    tied: int = 0


class OwnRun(Part):
    tried: int
    best_ms: Ms | None
    last_score: int | None
    best_score: int | None
    pace_before_ms: Ms | None
    pace_ms: Ms | None
    kept: bool


class OwnFinish(Part):
    score: int
    place: int | None
    solved: int
    low: bool
    team: int | None
    run: OwnRun | None = None


Decider = Literal["points", "time", "final", "lasting"]


class Goal(Part):
    solved: int
    hands: int


class Night(Part):
    matches: int
    leaders: list[Leader]
    points: int
    place: int | None


class Finished(Message):
    match: int
    champion: Named | None
    leaders: list[Leader]
    teams: list[TeamScore]
    players: int
    you: OwnFinish | None
    decided_by: Decider | None
    final: list[Scorer]
    winning_teams: list[int]
    settings: ShownSettings
    traits: Traits
    lobby_in_ms: Ms
    one_sided: bool
    goal: Goal | None
    reveal_in_ms: Ms = 0
    night: Night | None = None


class Lane(Scorer):
    place: int | None
    team: int | None


class Lanes(Message):
    lanes: list[Lane]
    teams: list[TeamScore]
    goal: Goal
    front: list[Lane] | None = None


class Revised(Message):
    result: Result | None
    finished: Finished | None


class OwnRound(Part):
    round: int
    grade: Grade
    outcome: Outcome
    number: int
    cards: Hand
    solution: str | None
    solved: bool
    ms: Ms | None
    hints: int
    expression: str | None
    points: int


class Recap(Message):
    match: int
    rounds: list[OwnRound]


# Who is here.


class Player(Named):
    team: int | None
    handicap: float | None = None


class Racer(Scorer):
    handicap: float | None = None


class Rival(Named):
    left: int


class Crowd(Message):
    round: int
    present: int
    players: list[Player]
    done: int
    racing: int
    ready: int
    rivals: list[Rival]
    field: list[Racer]
    top_table: list[str]
    final: bool


class Everybody(Message):
    ranking: list[Leader]
    present: list[Player]


SeatStatus = Literal["racing", "solved", "sat_out"]


class Claim(Part):
    at: Ms
    moved: bool
    matches: int = 0
    solved: int = 0
    passed: int = 0


class Seat(Player):
    """Only the host is sent more than a `Player` has."""

    present: bool | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    claimed: bool | UnsetType = UNSET
    table: int | UnsetType | None = UNSET
    score: int | UnsetType = UNSET
    place: int | UnsetType | None = UNSET
    status: SeatStatus | UnsetType | None = UNSET
    can_wipe: bool | UnsetType = UNSET
    handicap_by_hand: float | None = None
    full_name: str | None = None
    in_set: bool = False
    knocking: bool = False
    claims: list[Claim] = []


class Reissued(Message):
    seat: SeatId
    token: str


class Seats(Message):
    seats: list[Seat]
    bans: int | None = None
    hidden_teams: list[TeamScore] = []


# The show.


class Track(Message):
    round: int
    solved: int
    landed: list[Solver]
    chasers: list[Rival]
    by_cards: list[int]


class Finalist(Scorer):
    ms: Ms | None = None
    corrected_ms: Ms | None = None
    merges: Merges | None = None


class Stage(Part):
    left: int | None
    going: int
    went: list[Named]
    went_count: int
    is_final: bool
    finalists: list[Finalist]
    first_to: int | None
    chasers: list[Scorer]


class Staged(Message):
    stage: Stage | None


AwardKind = Literal["fastest", "comeback", "own_way", "only_solver", "streak", "hardest"]


class Award(Named):
    kind: AwardKind
    value: int
    cards: Hand | None
    way: str | None


class Awards(Message):
    match: int
    awards: list[Award]


class Reactor(Named):
    reaction: Reaction


class Reactions(Message):
    counts: dict[Reaction, int]
    senders: list[Reactor]


# A circle of friends.


class Friend(Named):
    wins: int
    matches: int
    ahead: int
    behind: int


class Series(Message):
    friends: list[Friend]


class DayResult(Named):
    solved: int
    ms: Ms
    place: int | None
    days_running: int


class DayTable(Message):
    set: int
    rows: list[DayResult]


# Sets.


class OpenSet(Part):
    set: int
    title: str
    count: int
    due_at: Ms | None
    played: int
    solved: int
    needs_card: bool
    ops: str
    whole: bool
    day: int | None = None
    pupils: int | None = None
    started: int | None = None
    finished: int | None = None


class Sets(Message):
    sets: list[OpenSet]


class Assigned(Message):
    set: int
    ref: str | None = None


class SetDone(Message):
    set: int
    solved: int
    count: int
    closed: bool


class SeatCard(Named):
    code: str | None


class SeatCards(Message):
    cards: list[SeatCard]
    ref: str | None = None


# Coming in.


class Mine(Part):
    hints_used: int
    accepted: bool
    sat_out: bool
    ready: bool
    ways: int


class Welcome(Message):
    protocol: int
    build: str
    token: str | None
    projector: str | None
    room: str
    you: SeatId | None
    name: str | None
    score: int
    host: bool
    state: RoomState
    me: Me | None
    mine: Mine
    result: Result | None
    finished: Finished | None
    sets: list[OpenSet]
    stage: Stage | None = None


# Answers that need no room.


class ListedHand(Part):
    line: int
    cards: Hand
    grade: Grade


class LineProblem(Part):
    line: int
    text: str
    code: str
    message: str
    needs_fraction: bool = False


SkipReason = Literal[
    "title", "unsure", "hidden", "other_table", "adult", "left", "repeated", "excluded"
]


class SkippedLine(Part):
    line: int
    text: str
    why: SkipReason
    key: str = ""


class Hands(Message):
    hands: list[ListedHand]
    problems: list[LineProblem]
    skipped: list[SkippedLine]


class ReadName(Part):
    line: int
    name: str
    key: str
    group: str | None = None
    family: str | None = None
    ids: dict[IdKind, str] = {}


class ListColumn(Part):
    title: str
    example: str


class Names(Message):
    names: list[ReadName]
    problems: list[LineProblem]
    skipped: list[SkippedLine]
    columns: list[ListColumn]
    chosen: list[int]
    family_first: bool
    two_family_names: bool
    id_columns: list[int]


class Candidate(Part):
    """Somebody in the room whom a row of a new list may mean."""

    seat: SeatId
    name: str
    full_name: str


class PlannedPupil(Part):
    name: str
    full_name: str
    seat: SeatId | None
    was: str | None
    ids: dict[IdKind, str]
    maybe: list[Candidate] = []


class ListPlan(Message):
    pupils: list[PlannedPupil]
    dropped: list[Named]
    ref: str | None = None


class Pong(Message):
    rtt_ms: Ms | None
    poor: bool


class Done(Message):
    ref: str
    traces: bool = False


class Refused(Message, tag="error"):
    code: str
    message: str
    about: str | None
    setting: str | None = None
    name: str | None = None
    ref: str | None = None

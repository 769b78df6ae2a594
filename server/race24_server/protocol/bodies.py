"""The JSON that the HTTP routes answer with."""

from typing import Literal

from msgspec import Struct

from race24_solver import Grade, Hand, Tactic

from ..game.attempts import Outcome
from ..game.mode import Traits
from ..game.parts import Reached
from ..game.seats.teams import TeamScore
from ..game.settings import Settings
from ..game.state import Ms, SeatId
from .coaching import Explanation


class Problem(Struct, omit_defaults=True):
    """A refusal. Its fields are as in the socket's `error`."""

    code: str
    message: str
    setting: str | None = None


class Limits(Struct):
    """The server's limits."""

    name_length: int
    list_bytes: int
    """The size of the largest message that holds a list of names or hands."""
    file_bytes: int
    """The size of the largest file that `api/table` reads."""
    seats: int
    bots: int
    title_length: int
    worksheet_hands: int
    settings: dict[str, tuple[int, int]]
    """The lowest and the highest value of each setting that is a number."""


SharingState = Literal["off", "starting", "up", "failed"]
SharingProblem = Literal["missing", "silent", "blocked", "unanswered", "lost", "stopped"]


class TunnelStatus(Struct):
    """The state of the tunnel through which the server is shared."""

    state: SharingState
    service: str
    address: str | None
    """The public address. It is `null` unless the tunnel is `up`."""
    problem: SharingProblem | None
    """`missing` means that there is no program, `silent` that it gave no address, and `blocked`
    that it never connected. `unanswered` means that the address does not lead here, and `lost`
    that the tunnel had been up."""
    install: str | None
    """How to install the tunnel's program, if that is `missing`."""
    output: list[str]
    """The last lines that the program printed."""


class ServerInfo(Struct):
    """What a page can learn about the server before it is in a room."""

    version: str
    build: str
    """An id that changes when the page's files do."""
    needs_create_key: bool
    public_url: str | None
    lan_urls: list[str]
    """The server's addresses, the likeliest first. This and `offered` are empty unless the
    request comes from the LAN or from the owner."""
    offered: list[str]
    """The codes of the rooms that are offered on the LAN."""
    modes: dict[str, Traits]
    """Each mode's traits."""
    defaults: Settings
    """The default settings."""
    limits: Limits
    may_create: bool = True
    """Whether you can make a room."""
    on_tunnel: bool = False
    """Whether the server is shared."""
    sharing: TunnelStatus | None = None
    """It is `null` except for the owner of a server that has no proxy or public address."""
    owner: bool = False
    """Whether the secret that you sent counts."""


class ListedName(Struct):
    """A name on a class list."""

    name: str
    free: bool
    """Whether it can be taken."""


class PublicSet(Struct):
    """An open set, as somebody outside the room sees it."""

    set: int
    title: str
    due_at: Ms | None
    daily: bool


class RoomInfo(Struct):
    """What a page can learn about a room before it enters."""

    room: str
    running: bool
    """Whether a race is on."""
    locked: bool
    generated_names: bool
    class_list: list[ListedName]
    title: str | None
    sets: list[PublicSet]
    """The open sets that are for everybody. With a seat's token, they are those that the seat
    has yet to finish."""
    cards: bool
    """Whether any pupil has a card."""
    needs_card: bool
    """Whether a card is needed now, because no name can be tapped."""
    host_here: bool
    """Whether the host or her projector is here."""
    friends: bool
    """Whether the room has daily hands, or has a playing host and is not a class."""
    new_day: bool
    """Whether daily hands will be dealt once somebody comes."""
    waits_for_host: bool = False
    """Whether it is a class whose host is away. `class_list` is then empty, and `title` and
    `sets` are told only to a token."""


class ListedClass(Struct):
    """A room in the owner's list."""

    room: str
    title: str | None
    pupils: int
    used_at: Ms | None
    """When it was last used."""
    damaged: bool


class ClassList(Struct):
    """The server's rooms, the latest first and without solo rooms."""

    classes: list[ListedClass]


class OpenedClass(Struct):
    """A class that has been opened, with its host's token."""

    room: str
    title: str | None
    token: str


class Solved(Struct):
    """The solutions of a hand."""

    cards: Hand
    target: int
    count: int
    solutions: list[str]
    """The distinct solutions, in infix."""
    grade: Grade | None
    explanations: list[Explanation]
    """One for each tactic that works, plainest first."""


class Page(Struct):
    """One sheet of an uploaded file."""

    name: str
    text: str
    """The text for `read_names` or `read_hands`. The line of a hidden row starts with `##`."""
    guessed_encoding: str | None = None


class Table(Struct):
    """The sheets of an uploaded file."""

    pages: list[Page]


class SheetHand(Struct):
    """A hand with one of its solutions."""

    cards: Hand
    grade: Grade
    solution: str


class Sheet(Struct):
    """The hands of a worksheet."""

    target: int
    hands: list[SheetHand]


class PastMatch(Struct):
    """A match in a room's history."""

    match: int
    started_at: Ms
    mode: str
    rounds: int
    players: int
    champion: str | None
    """The champion's name."""


class AllTime(Struct):
    """A player's totals over all of a room's matches."""

    id: SeatId
    name: str
    total: int
    matches: int
    wins: int


class Entrant(AllTime):
    """A pupil who can be sent to a championship."""

    pace_ms: Ms | None


class RemovedPlayer(Struct):
    """A removed player, whom only the reports still hold."""

    id: SeatId
    name: str


class RoomHistory(Struct):
    """A room's matches and standings."""

    matches: list[PastMatch]
    """The newest comes first."""
    standings: list[AllTime]
    removed: list[RemovedPlayer]
    entrants: list[Entrant]
    """The pupils on the class list, best first. Without a list, they are those of `standings`."""


FeatKind = Literal[
    "fastest",
    "only_solver",
    "hardest",
    "quickest",
    "comeback",
    "own_way",
    "flawless",
    "streak",
    "hard",
    "recovery",
    "best_time",
    "solved",
    "unaided",
    "hint",
    "tried",
]
"""The most remarkable kinds come first. `Feat` says what each one means."""


class Feat(Struct, omit_defaults=True):
    """Something true that can be said in a player's praise.

    | `kind` | The feat | `value` |
    |---|---|---|
    | `fastest` | The quickest unaided answer of the match | Milliseconds |
    | `only_solver` | Nobody else solved a hand | The hand's number |
    | `hardest` | Solving the hand that was missed most | Milliseconds |
    | `quickest` | The quickest unaided answer to one hand | Milliseconds |
    | `comeback` | Rising in the second half | Places risen |
    | `own_way` | A way that nobody else found | The number of solvers |
    | `flawless` | No hint and no miss | Hands |
    | `streak` | Unaided answers in a row | Hands |
    | `hard` | Hard hands, unaided | Hands |
    | `recovery` | Solving the hand after a miss | Milliseconds |
    | `best_time` | The player's own quickest unaided answer | Milliseconds |
    | `solved` | Answers with or without hints | Hands |
    | `unaided` | Answers without a hint | Hands |
    | `hint` | Answers with a hint, and none without | Hands |
    | `tried` | Trying, with no hand solved | Hands |
    """

    kind: FeatKind
    value: int
    """It is a time, a count or a hand's number, by the kind."""
    cards: Hand | None = None


class ReportedAttempt(Struct, gc=False):
    """What one player did with one hand."""

    outcome: Outcome
    """`beaten`, `absent`, `skipped` and `unfinished` do not count as played. A player is `beaten`
    if others' answers ended the hand while they were at work on it. A hand is `missed` by whoever
    had it for 5 s, or for half of its time. In a sprint, a hand that the player never got is
    `absent`."""
    ms: Ms | None
    hints: int
    expression: str | None
    points: int
    number: int | None
    """The hand's place in the player's own match or run, if it was dealt to them."""


class HandReport(Struct):
    """How the players did on one hand."""

    number: int
    cards: Hand
    grade: Grade
    solution: str
    players: int
    solved: int
    helped: int
    median_ms: Ms | None
    beaten: int
    class_outcome: Outcome | None
    """In `wall`, it is `solved` if the hand was made on the wall or on a device, or a team was
    given points for it. Otherwise it is `missed` or `skipped`."""


class PlayerReport(Struct):
    """How one player did in a match."""

    id: SeatId
    name: str
    team: int | None
    place: int
    score: int
    played: int
    solved: int
    """How many hands they solved without a hint."""
    helped: int
    """How many hands they solved with a hint."""
    beaten: int
    """How many hands others beat them to. Those are not among the `played`."""
    accuracy: float | None
    """It is `solved` ÷ `played`, or `null` if they played none."""
    median_ms: Ms | None
    answers: list[ReportedAttempt]
    """One entry for each of the report's hands."""
    needs_help: bool = False
    removed: bool = False
    """Whether they have since been removed from the room."""
    stayed: bool = True
    """It is false if they were removed before this match ended, and so get no certificate."""
    feat: Feat | None = None
    """The praise on their certificate."""
    class_name: str = ""
    """The class that they played for in a competition."""
    reached: Reached | None = None
    """How far they came, in a match of `tables` that is long enough for a final."""


class MatchReport(Struct):
    """The report on one match, or on its first division if it has several."""

    room: str
    match: int
    mode: str
    own_pace: bool
    target: int
    started_at: Ms
    finished: bool
    champion: str | None
    """The champion's name."""
    teams: list[TeamScore]
    hands: list[HandReport]
    """In a sprint, these are all the hands that anybody was dealt."""
    winning_teams: list[int]
    hardest: list[int]
    """The numbers of up to three hands that not all solved unaided, hardest first."""
    players: list[PlayerReport]
    """The players, by place. Bots are left out."""
    team_names: tuple[str, ...]
    need: "Need | None" = None
    """The tactic to teach next, if the match shows one."""
    title: str | None = None
    has_stages: bool = False
    division: str = ""
    """The division's name, if the match has divisions."""
    other_divisions: "list[MatchReport]" = []
    """The reports on the divisions after the first."""


class SetSummary(Struct):
    """A set, with how far its pupils are."""

    set: int
    title: str
    count: int
    levelled: bool
    assigned_at: Ms
    due_at: Ms | None
    open: bool
    daily: bool
    only_for: list[str]
    """The full names of the pupils whom it is for, or an empty list if it is for all."""
    pupils: int
    started: int
    finished: int


class SetList(Struct):
    """A room's sets, the newest first."""

    sets: list[SetSummary]


class SetAnswer(Struct):
    """What a pupil did with one hand of a set."""

    cards: Hand
    outcome: Outcome
    ms: Ms | None


class SetPupil(Struct):
    """A pupil's work on a set."""

    id: SeatId
    name: str
    started: bool
    finished_at: Ms | None
    answers: list[SetAnswer]


class SetReport(Struct):
    """The report on one set."""

    title: str | None
    """The room's title."""
    summary: SetSummary
    target: int
    ops: str
    hands: list[SheetHand]
    pupils: list[SetPupil]


Trend = Literal["improving", "steady", "stalled", "away"]


class Tally(Struct):
    """The counts and times of some hands that a pupil played."""

    played: int
    solved: int
    helped: int
    median_ms: Ms | None
    pace_ms: Ms | None
    beaten: int
    """How many hands others beat the pupil to. Those are not among the `played`."""


class Example(Struct):
    """A hand that shows what a need is about."""

    cards: Hand
    solution: str | None


class Need(Struct):
    """A [tactic](solver.md#tactics) whose hands were missed more often than expected."""

    kind: Tactic
    hands: int
    missed: int
    expected: int
    example: Example


class PupilProgress(Struct):
    """One pupil's progress. [Pace](pace.md#progress) says how it is worked out."""

    id: SeatId
    name: str
    trend: Trend | None
    total: Tally
    weeks: list[Tally]
    """One entry for each of the report's weeks."""
    grades: dict[Grade, Tally]
    needs: list[Need]


class ClassProgress(Struct):
    """The progress of a whole class."""

    room: str
    title: str | None
    weeks: list[str]
    """The date of each week's Monday."""
    pupils: list[PupilProgress]
    needs: list[Need]
    """The needs of the class as a whole."""


class TacticCount(Struct):
    """How a pupil gets on with one tactic."""

    used: int = 0
    """How many of their unaided answers had it."""
    missed: int = 0
    """How many of the hands that they missed have it as their plainest."""


class PupilPage(Struct):
    """The progress of one pupil."""

    room: str
    title: str | None
    weeks: list[str]
    """The date of each week's Monday."""
    pupil: PupilProgress
    first_day: str | None
    """Where the period begins: at `since`, or else on the day of the pupil's first hand."""
    tactics: dict[Tactic, TacticCount]

"""What the server sends on the socket. The parts of a view are in `view.py`."""

from enum import IntEnum
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from race24_solver import Grade, Hand

from ..game.attempts import Outcome
from ..game.commands import snake_case
from ..game.parts import Named, Part
from ..game.state import IdKind, Merge, Merges, Ms, SeatId
from .bodies import Feat
from .incoming import Reaction
from .view import Deal, Finished, Leader, Player, Result

PROTOCOL = 2

News = Literal["deal", "result", "finished"]
"""The parts that also come as messages of their own, at the moment when they happen."""

NEWS: dict[News, type[Part]] = {"deal": Deal, "result": Result, "finished": Finished}

encode = msgspec.json.Encoder().encode


class CloseCode(IntEnum):
    TOO_MANY_MESSAGES = 1008
    COME_BACK = 1012
    REPLACED = 4000
    REMOVED = 4001
    BANNED = 4002
    ROOM_DELETED = 4003
    NO_ROOM_ENTERED = 4004


class Message(Struct, gc=False, omit_defaults=True, tag=snake_case):
    """A field with a default is left out while it has that value."""


# The view.


class Welcome(Message):
    """You are in the room. While a hand is open, its `deal` follows."""

    protocol: int
    build: str
    """It changes when the page's files do."""
    token: str | None
    """For `resume`. A watcher has none."""
    projector: str | None
    """For the host: a token for `watch`."""
    room: str
    you: SeatId | None
    """Your seat, if you play."""
    name: str | None
    score: int
    host: bool
    now: Ms
    """The server's clock, against which the view's moments are read."""
    view: dict[str, Raw]
    """The whole view."""


class Update(Message):
    """Some parts of the view have changed."""

    view: dict[str, Raw]
    now: Ms | None = None


# A hand.


class Verdict(Message):
    """The answer to `submit`. Only `result` names the winner."""

    round: int
    status: Literal["accepted", "late", "wrong"]
    """`accepted` is correct, in time and stored. A repeat is accepted again, and scores once."""
    code: str | None = None
    """What is wrong, for programs."""
    reason: str | None = None


class Hint(Message):
    """A merge that works, after the `merges` that you sent."""

    round: int
    merges: Merges
    merge: Merge | None
    """It is `null` in a dead end, which costs no hint."""
    hints_used: int


class SatOut(Message):
    """The answer to `sit_out`."""

    round: int


class Way(Message):
    """The answer to `another_way`."""

    round: int
    new: bool
    """Whether it differs from all that you have found."""
    found: int
    """How many you have, besides your answer."""
    count: int


class Ways(Message):
    """A hand's number of distinct solutions, and up to 12 besides the one in its result."""

    round: int
    count: int
    others: list[str]


# After a match.


class OwnRound(Part):
    """What you made of one hand. Solutions are `null` while others may be dealt it."""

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
    """Your own hands in a match. For a set, `match` is 0."""

    match: int
    rounds: list[OwnRound]
    feats: list[Feat] = []


class Everybody(Message):
    """The latest match's ranking, and who is here: up to 200 of each.

    Only the host is told low places.
    """

    ranking: list[Leader]
    present: list[Player]


AwardKind = Literal["fastest", "comeback", "own_way", "only_solver", "streak", "hardest"]


class Award(Named):
    """Something true to say of a player."""

    kind: AwardKind
    value: int
    """It is milliseconds for `fastest` and `hardest`, places risen for `comeback`, the number of
    solvers for `own_way`, the hand's number for `only_solver`, and hands in a row for `streak`."""
    cards: Hand | None
    way: str | None


class Awards(Message):
    """Up to four, each for another player."""

    match: int
    awards: list[Award]


class Reactor(Named):
    """Who sent a reaction."""

    reaction: Reaction


class Reactions(Message):
    """They come at most three times a second. Among over 12 players, only big screens get them."""

    counts: dict[Reaction, int]
    senders: list[Reactor]
    """Up to three."""


# A circle of friends.


class Friend(Named):
    """A friend's record, and how often you finished ahead of and behind them in the latest 50."""

    wins: int
    matches: int
    ahead: int
    behind: int


class Series(Message):
    """It is empty in a class, among more than 12, and with a hidden ranking."""

    friends: list[Friend]


class DayResult(Named):
    """A player who is through the day's hands."""

    solved: int
    ms: Ms
    """If a player left a hand and came back, its time is at least `round_seconds`."""
    place: int | None
    days_running: int


class DayTable(Message):
    """The best 30 on a day's hands, and you."""

    set: int
    rows: list[DayResult]


# Sets, cards and seats.


class Assigned(Message):
    """The answer to `assign`."""

    set: int
    ref: str | None = None


class SetDone(Message):
    """You have no more hands in this set."""

    set: int
    solved: int
    count: int
    closed: bool
    """Whether it closed before you were through."""


class SeatCard(Named):
    """A pupil's full name and the code of their card, if they have one."""

    code: str | None


class SeatCards(Message):
    """The answer to `seat_cards` and `issue_cards`."""

    cards: list[SeatCard]
    ref: str | None = None


class Reissued(Message):
    """The answer to `reissue`: the seat's new token."""

    seat: SeatId
    token: str


# Lists.


class ListedHand(Part):
    """A hand that can be dealt."""

    line: int
    cards: Hand
    grade: Grade


class LineProblem(Part):
    """A line that cannot be used."""

    line: int
    text: str
    code: str
    """For hands: `bad_cards`, `card_count`, `card_too_big`, `unsolvable` or `too_many_hands`.
    For names: `not_a_name`, `bad_name` or `bad_letters`."""
    message: str
    needs_fraction: bool = False
    """Whether only the setting `whole` is in the way."""


SkipReason = Literal[
    "title", "unsure", "hidden", "other_table", "adult", "left", "repeated", "excluded"
]


class SkippedLine(Part):
    """A row that was left out."""

    line: int
    text: str
    why: SkipReason
    key: str = ""


class Hands(Message):
    """The answer to `read_hands`."""

    hands: list[ListedHand]
    problems: list[LineProblem]
    skipped: list[SkippedLine]


class ReadName(Part):
    """A pupil's row."""

    line: int
    name: str
    """The full name, with the given name first."""
    key: str
    """It stays the same while other rows are edited."""
    group: str | None = None
    family: str | None = None
    ids: dict[IdKind, str] = {}


class ListColumn(Part):
    """A column of the table."""

    title: str
    example: str


class Names(Message):
    """The answer to `read_names`, with how the table was read."""

    names: list[ReadName]
    problems: list[LineProblem]
    skipped: list[SkippedLine]
    columns: list[ListColumn]
    chosen: list[int]
    """The columns of the names."""
    family_first: bool
    two_family_names: bool
    id_columns: list[int]


class Candidate(Part):
    """Somebody in the room whom a row of a new list may mean."""

    seat: SeatId
    name: str
    full_name: str


class PlannedPupil(Part):
    """A pupil as `enrol` takes them."""

    name: str
    full_name: str
    seat: SeatId | None
    """It is `null` for a new pupil."""
    was: str | None
    """The old name of a pupil who is renamed."""
    ids: dict[IdKind, str]
    """They are hashed."""
    maybe: list[Candidate] = []
    """Those whom the host should be asked about."""


class ListPlan(Message):
    """The answer to `plan_list`."""

    pupils: list[PlannedPupil]
    dropped: list[Named]
    ref: str | None = None


# Any message's answer.


class Pong(Message):
    """The answer to `ping`."""

    rtt_ms: Ms | None
    """The round trip that the server measured."""
    poor: bool


class Done(Message):
    """A message with a `ref`, and with no answer of its own, has been stored."""

    ref: str
    traces: bool = False
    """After a deletion: whether the store could not wipe its files."""


class Refused(Message, tag="error"):
    """A message was refused."""

    code: str
    """It is stable, for programs."""
    message: str
    """It is English, for people."""
    about: str | None
    """The type of the message, if that is known."""
    setting: str | None = None
    name: str | None = None
    ref: str | None = None

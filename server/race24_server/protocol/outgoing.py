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
from .coaching import Nudge, Value
from .incoming import Reaction
from .view import Deal, Finished, Leader, Player, Result

PROTOCOL = 2

News = Literal["deal", "result", "finished"]
"""The parts that also come as messages of their own, at the moment when they happen."""

NEWS: dict[News, type[Part]] = {"deal": Deal, "result": Result, "finished": Finished}

encode = msgspec.json.Encoder().encode


class CloseCode(IntEnum):
    """Why the server closed a socket."""

    TOO_MANY_MESSAGES = 1008
    """The socket sent too many messages. Connect again later."""
    FRAME_TOO_BIG = 1009
    """The socket sent a frame that is too large. Connect again later."""
    COME_BACK = 1012
    """The server is restarting or must reload the room, the host of a watched class has left, the
    seat has become the host's, or a socket with no seat has made way for another from its address.
    Connect again with `resume`, after a random and growing delay."""
    REPLACED = 4000
    """Another socket resumed this seat. Do not connect again."""
    REMOVED = 4001
    """The host removed or released the seat, or the projector's link was replaced. Do not
    connect again."""
    BANNED = 4002
    """The host banned the seat. Do not connect again."""
    ROOM_DELETED = 4003
    """The room was deleted. Do not connect again."""
    NO_ROOM_ENTERED = 4004
    """The socket entered no room within 30 s. Connect again when there is something to send."""


class Message(Struct, gc=False, omit_defaults=True, tag=snake_case):
    """A message from the server. A field is left out while it has its default value."""


# The view.


class Welcome(Message):
    """You are in the room. If a hand is open, its `deal` follows."""

    protocol: int
    """The protocol's version, which is 2."""
    build: str
    """An id that changes when the page's files do."""
    token: str | None
    """The secret for `resume`. A watcher has none."""
    projector: str | None
    """A read-only token for `watch`. Only the host gets it."""
    room: str
    """The room's code."""
    you: SeatId | None
    """Your seat's id, or `null` if you do not play."""
    name: str | None
    score: int
    host: bool
    """Whether you are the host."""
    now: Ms
    """The server's clock, against which the view's moments are read."""
    view: dict[str, Raw]
    """The whole view."""


class Update(Message):
    """Some parts of the view have changed."""

    view: dict[str, Raw]
    """The parts that have changed. Each replaces the old one whole, and `null` removes it."""
    now: Ms | None = None
    """The server's clock."""


# A hand.


class Verdict(Message):
    """The answer to `submit`. Only `result` names the winner."""

    round: int
    status: Literal["accepted", "late", "wrong"]
    """`accepted` means correct, in time and stored. A repeat is accepted again, and scores once.
    `late` means correct, but after the round was over. After `wrong`, you may try again."""
    code: str | None = None
    """What is wrong, as one of the [codes of wrong answers](#wrong-answers)."""
    reason: str | None = None
    """What is wrong, in English."""


class Hint(Message):
    """The answer to `hint`."""

    round: int
    merges: Merges
    """The merges that you sent."""
    merge: Merge | None
    """A merge that works after them. It is `null` in a dead end, which costs no hint, and
    beside a `nudge`."""
    hints_used: int
    aim: tuple[Value, str, Value] | None = None
    """The last step of the solution that `merge` begins."""
    nudge: Nudge | None = None


class Buzzed(Message):
    """Who has the hand now. It goes to all at that table."""

    round: int
    seat: SeatId | None
    """It is `null` when a claim has lapsed, and in `tables` also after a claim's answer."""


class SatOut(Message):
    """The answer to `sit_out`."""

    round: int


class Way(Message):
    """The answer to `another_way`."""

    round: int
    new: bool
    """Whether the solution differs from all that you have found."""
    found: int
    """How many you have found, besides your answer."""
    count: int
    """How many distinct solutions the hand has."""


class Ways(Message):
    """The answer to `ways`."""

    round: int
    count: int
    """How many distinct solutions the hand has."""
    others: list[str]
    """Up to 12 of them in infix, without the one in the hand's result."""


# After a match.


class OwnRound(Part):
    """How one hand went for you."""

    round: int
    grade: Grade
    outcome: Outcome
    number: int
    cards: Hand
    solution: str | None
    """A solution in infix. It is `null` while others may still be dealt the hand."""
    solved: bool
    ms: Ms | None
    hints: int
    expression: str | None
    """Your own answer in infix. It is held back like `solution`."""
    points: int


class Recap(Message):
    """The answer to `recap`: your own hands in a match or a set."""

    match: int
    """The match's number, or 0 for a set."""
    rounds: list[OwnRound]
    feats: list[Feat] = []


class Everybody(Message):
    """The answer to `everybody`."""

    ranking: list[Leader]
    """Up to 200 places of the latest match. Only the host is told the low ones."""
    present: list[Player]
    """Up to 200 players who are here, each with the team that they are in now."""


AwardKind = Literal["fastest", "comeback", "own_way", "only_solver", "streak", "hardest"]


class Award(Named):
    """A prize for something that a player did in the match."""

    kind: AwardKind
    value: int
    """It is milliseconds for `fastest` and `hardest`, places risen for `comeback`, the number of
    solvers for `own_way`, the hand's number for `only_solver`, and hands in a row for `streak`."""
    cards: Hand | None
    """The hand that the award is about, if there is one."""
    way: str | None
    """The player's solution, for `own_way`."""


class Awards(Message):
    """The answer to `awards`."""

    match: int
    awards: list[Award]
    """Up to four awards, each for a different player."""


class Reactor(Named):
    """A player who sent a reaction."""

    reaction: Reaction


class Reactions(Message):
    """The latest reactions, at most three times a second.

    In a room of more than 12 players, only the host and watchers get them.
    """

    counts: dict[Reaction, int]
    senders: list[Reactor]
    """Up to three of those who reacted."""


# A circle of friends.


class Friend(Named):
    """A friend's record in the room."""

    wins: int
    matches: int
    ahead: int
    """How often you finished ahead of them in the latest 50 matches."""
    behind: int
    """How often you finished behind them in those matches."""


class Series(Message):
    """The answer to `series`."""

    friends: list[Friend]
    """It is empty in a class, among more than 12 players, and with a hidden ranking."""


class DayResult(Named):
    """A player who has finished the day's hands."""

    solved: int
    ms: Ms
    """Their total time. Each solved hand counts from its deal to its answer, and as at most five
    times `round_seconds`."""
    place: int | None
    days_running: int
    """On how many days in a row they had finished the daily hands, up to that day."""


class DayTable(Message):
    """The answer to `day_table`."""

    set: int
    rows: list[DayResult]
    """The best 30 who have finished, and you."""
    day: int
    """The day, counted from 1 January 1970."""
    earlier: int | None
    """The daily set before this one, if it is among the room's last few sets."""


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
    """Whether the set closed before you had finished it."""


class SeatCard(Named):
    """A pupil's card. The name is the full one."""

    code: str | None
    """The card's letters, or `null` for a pupil who has no card."""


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
    """One of the [codes of problems in lists](#problems-in-lists)."""
    message: str
    needs_fraction: bool = False
    """Whether only the setting `whole` is in the way."""


SkipReason = Literal[
    "title", "unsure", "hidden", "other_table", "adult", "left", "repeated", "excluded"
]


class SkippedLine(Part):
    """A row that was left out, such as a title or a hidden row."""

    line: int
    text: str
    why: SkipReason
    key: str = ""
    """In a list of names, the key with which `pupils` can keep the row."""


class Hands(Message):
    """The answer to `read_hands`."""

    hands: list[ListedHand]
    problems: list[LineProblem]
    skipped: list[SkippedLine]


class ReadName(Part):
    """A row that holds a pupil."""

    line: int
    name: str
    """The full name, with the given name first."""
    key: str
    """An id for the row, which stays the same while other rows are edited."""
    group: str | None = None
    """The pupil's class, group, house or team."""
    family: str | None = None
    """The family name."""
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
    """A pupil, in the form that `enrol` takes."""

    name: str
    full_name: str
    seat: SeatId | None
    """The seat that the pupil keeps, or `null` for a new pupil."""
    was: str | None
    """The old name of a pupil who is renamed."""
    ids: dict[IdKind, str]
    """The pupil's ids, hashed."""
    maybe: list[Candidate] = []
    """Those whom the host should be [asked about](term.md#next-weeks-list)."""


class ListPlan(Message):
    """The answer to `plan_list`."""

    pupils: list[PlannedPupil]
    dropped: list[Named]
    """The pupils who would leave the list."""
    ref: str | None = None


# Any message's answer.


class Pong(Message):
    """The answer to `ping`."""

    rtt_ms: Ms | None
    """The round trip that the server measured, or `null` if it has none."""
    poor: bool
    """Whether the round trip is longer than the delay that can be credited."""


class Done(Message):
    """A message that has a `ref`, and no answer of its own, has been stored.

    It comes just ahead of the messages that follow from that one.
    """

    ref: str
    traces: bool = False
    """After `forget` or `delete_room`, it is true if the store [could not wipe its
    files](data.md#for-how-long)."""


class Refused(Message, tag="error"):
    """A message was refused."""

    code: str
    """One of the [error codes](#errors). It is stable, for programs."""
    message: str
    """The reason in English, for people."""
    about: str | None
    """The `type` of the refused message, if that is known."""
    setting: str | None = None
    """The setting at fault, if there is just one."""
    name: str | None = None
    """The name in a list that the error is about."""
    ref: str | None = None
    """The `ref` of the refused message."""

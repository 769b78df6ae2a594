"""The commands, which are all that can be asked of a room."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from .settings import Settings
from .state import (
    Card,
    Draw,
    Game,
    HandSet,
    IdHash,
    IdKind,
    Link,
    Match,
    Merges,
    Ms,
    Network,
    SeatId,
    Turn,
)


def snake_case(name: str) -> str:
    """Return the `type` of a message, from the name of its class.

    >>> snake_case("AddTime")
    'add_time'
    """
    return re.sub(r"\B(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag=snake_case):
    """A request to change a room."""


# Clients send these just as they are defined. Their docstrings go into docs/reference.md.


class Buzz(Command, frozen=True):
    """Claim the hand."""

    round: int
    arrived_at: Ms


class FirstMerge(Command, frozen=True):
    """The player who has claimed the hand has made this merge."""

    round: int
    merges: Merges


class SitOut(Command, frozen=True):
    """Stop working on a hand. The answer is `sat_out`.

    In solo play this gives up, and the `result` follows. In a run it passes the hand.
    """

    round: int


class Ready(Command, frozen=True):
    """Say that you are ready for the next hand.

    It comes when all are ready, unless the room waits for its host.
    """

    round: int
    """The round that has just closed."""


class Team(Command, frozen=True):
    """Put a player in a team, between matches.

    The host may move anybody. Players choose for themselves where `pick_teams` is on.
    """

    team: int
    """The team's number, from 0."""
    seat: SeatId | None = None
    """The player to move. Without one, it is you."""


class Next(Command, frozen=True):
    """Move on from a result to the next hand, or to the standings after the last.

    It also ends a pause. In solo play it also passes over an open hand.
    """

    round: int | None = None
    """The round to move on from."""


class Skip(Command, frozen=True):
    """Close the open round now. Accepted answers score.

    A round that is skipped within 10 s, and has no accepted answer, counts against nobody. In a
    sprint it is refused.
    """

    round: int | None = None


class Pause(Command, frozen=True):
    """Stop every clock, or start them again."""

    paused: bool = True


class AddTime(Command, frozen=True):
    """Lengthen the open round, or the sprint."""

    seconds: Annotated[int, Meta(ge=1, le=600)] = 30


class End(Command, frozen=True):
    """End the match now. Accepted answers score."""


class Remove(Command, frozen=True):
    """Free a seat's name, and close its socket. Its answers stay in the reports.

    A listed pupil who is removed during a competition loses their place in it. Their name cannot be
    taken again until `release` or `reissue` gives the place back, or the competition is over.
    """

    seat: SeatId
    ban: bool = False
    """Whether to keep its device out. A listed name is then off the rankings until it is claimed
    again."""


class LiftBans(Command, frozen=True):
    """Let everybody who was banned join again."""


class Forget(Command, frozen=True):
    """Delete a seat, its name and all its answers. It also works after `remove`."""

    seat: SeatId


class Handicap(Command, frozen=True):
    """Set a seat's handicap by hand, from the next hand on."""

    seat: SeatId
    handicap: Annotated[float, Meta(ge=1, le=10)] | None = None
    """How many times as long the seat may take. With `null`, the seat's pace decides."""


class CloseSet(Command, frozen=True):
    """Close a set now."""

    set: int


class DeleteSet(Command, frozen=True):
    """Delete a piece of homework, open or closed, with all that pupils have played in it."""

    set: int


class ResetSet(Command, frozen=True):
    """Delete what one pupil has played in an open piece of homework, so that they start again."""

    set: int
    seat: SeatId


class Begin(Command, frozen=True):
    """Start a set, or go on with it. The answer is `deal`, or `set_done` if no hand is left.

    It takes the seat out of the room's matches. The seat is sent no hand, result or ending of
    theirs, and none waits for it. It is back once it is through the set and no match is on, or when
    it resumes.

    After `resume`, send `begin` again. The open hand is the same one, and its clock has run on.
    Only a hand that was dealt while the seat was away starts its clock now.

    Messages are as in any [run](protocol.md#runs), but a pass costs nothing, and the last `result`
    is followed by `set_done`. Solutions are held back until the set closes, unless it is for one
    seat.
    """

    set: int


class WithdrawCards(Command, frozen=True):
    """Make every pupil's card stop working."""


class ChooseFace(Command, frozen=True):
    """Choose the face that your seat has from now on."""

    character: Annotated[int, Meta(ge=0, lt=12)]
    colour: Annotated[int, Meta(ge=0, lt=10)]


class NewNight(Command, frozen=True):
    """Clear the night's standings, between matches. Three hours without a match do that too."""


class LetIn(Command, frozen=True):
    """Answer whoever is knocking for a seat."""

    seat: SeatId
    yes: bool = True
    """Whether they get the seat. Its old token then stops working."""


class CallRematch(Command, frozen=True):
    """Call for a rematch, after a match among up to 12 players.

    The next match starts once all who are here have called, if there are at least two. That
    holds too 10 s after the last who had not called has left. It is refused in a room that
    never starts without its host, such as a class.
    """


class ChooseHost(Command, frozen=True):
    """Vote for a new host, once a playing host of a room that is no class has been away for a day.

    Those who had played a match here, and had their seats before she left, may vote and be chosen.
    The room is handed over once all of them who are here agree. That takes two, if there are two.
    The new host's socket is closed with 1012, and resumes as the host's.
    """

    seat: SeatId


class Lobby(Command, frozen=True):
    """Take the final standings down, and show the lobby.

    Changing a setting that is not live does that too.
    """


class DeleteRoom(Command, frozen=True):
    """Delete the room and everything in it."""


# The server makes these from a client's message, and adds what only it can know.


class Capacity(Struct, frozen=True):
    """The operator's limits on a room."""

    seats: int = 2000
    name_length: int = 24
    seats_per_device: int = 6


class Join(Command, frozen=True):
    """Seat a newcomer, or give them a name on the class list."""

    name: str
    token: str  # hashed, like the device
    link: Link
    device: str | None = None
    seed: int = 0  # for a generated name
    capacity: Capacity = Capacity()
    distinct: bool = False


class Knock(Command, frozen=True):
    """Ask the host for an absent player's seat."""

    name: str
    token: str  # hashed, like the device
    device: str | None = None
    capacity: Capacity = Capacity()
    withdraw: bool = False


class Resume(Command, frozen=True):
    """Connect a socket to the seat that has this token."""

    token: str
    link: Link
    apart: bool = False
    network: Network | None = None
    sharers: tuple[str, ...] = ()  # the hashed tokens of all who share the device
    takes_turns: bool = False
    projector: str = ""  # the hashed token that this seat's projector would have, as the host's


class Project(Command, frozen=True):
    """Connect a projector's socket."""

    token: str  # hashed
    link: Link
    network: Network | None = None


class RenewCard(Command, frozen=True):
    """Give a signed-out card a new token, because its code has been typed again."""

    card: Card


class Release(Command, frozen=True):
    """Free a name on the class list."""

    seat: SeatId
    wipe: bool = False


class UndoClaim(Command, frozen=True):
    """Undo what was played under a claim.

    The command carries the records that the claim may have touched, as the rules cannot read any.
    """

    seat: SeatId
    claim: Ms
    matches: tuple[Match, ...] = ()
    sets: tuple[HandSet, ...] = ()
    turns: tuple[Turn, ...] = ()  # the seat's, in those sets


class Merge(Command, frozen=True):
    """Make one pupil of two. The command carries the matches that both may have been in."""

    seat: SeatId
    into: SeatId
    matches: tuple[Match, ...] = ()


class Reschedule(Command, frozen=True):
    """Move a set's date. To reopen a closed one, the command carries its records."""

    set: int
    due_at: Ms | None = None
    closed: HandSet | None = None
    turns: tuple[Turn, ...] = ()


class Pupil(Struct, frozen=True, omit_defaults=True):
    """One pupil of a class list."""

    name: str
    """The short name, which the whole room sees."""
    full_name: str | None = None
    """Only the host is ever told it."""
    seat: SeatId | None = None
    """The seat that the pupil has had so far."""
    team: int | None = None
    ids: dict[IdKind, IdHash] | None = None
    """The hashed ids, from `list_plan`."""
    class_name: str | None = None
    """The class that the pupil plays for in a competition, of up to 24 characters. Without it, the
    pupil keeps the one that they have."""
    pace_ms: Annotated[int, Meta(ge=10, le=3_600_000)] | None = None
    """The pupil's pace in another room. It seeds the first tables, if they have none here."""


class Enrol(Command, frozen=True):
    """Replace the class list."""

    pupils: tuple[Pupil, ...]
    capacity: Capacity = Capacity()


class Rename(Command, frozen=True):
    """Give a seat another name."""

    seat: SeatId
    name: str
    capacity: Capacity = Capacity()


BotLevel = Literal[1, 2, 3, 4, 5, "match"]


class AddBot(Command, frozen=True):
    """Seat a computer player."""

    level: BotLevel
    capacity: Capacity = Capacity()


class Reissue(Command, frozen=True):
    """Give a seat a new token."""

    seat: SeatId
    token: str  # hashed


class IssueCards(Command, frozen=True):
    """Give these seats these cards."""

    cards: dict[SeatId, Card]
    replace: bool = False


class Assign(Command, frozen=True):
    """Open a set, with hands that have been drawn for it."""

    settings: Settings
    deck: tuple[Draw, ...]
    count: int
    seed: int = 0
    title: str = ""
    due_at: Ms | None = None
    seats: tuple[SeatId, ...] | None = None


class Review(Command, frozen=True):
    """Open a set of the seat's own missed hands."""

    settings: Settings
    deck: tuple[Draw, ...]


class Queue(Command, frozen=True):
    """Replace the games that are to start by themselves."""

    games: tuple[Game, ...]


class Configure(Command, frozen=True):
    """Change the named settings."""

    changes: dict[str, Any]
    queue: tuple[Game, ...] | None = None  # the queued games with the changes, if that alters them


class MayStart(Command, frozen=True):
    """Check that `Start` would be allowed, before time is spent on drawing its hands."""


class Start(Command, frozen=True):
    """Begin a match, with hands that have been drawn for it."""

    deck: tuple[Draw, ...]
    drawn_for: Settings
    seed: int = 0


class Submit(Command, frozen=True):
    """Judge an answer, by the time at which it arrived."""

    round: int
    merges: Merges
    arrived_at: Ms


class TakeHint(Command, frozen=True):
    """Count one hint against the seat, or note that it has had a nudge."""

    round: int
    is_nudge: bool = False


class FindWay(Command, frozen=True):
    """Note another solution that the seat has found."""

    round: int
    way: str  # a right answer that is not the seat's first, as the solver writes it


# The server sends these of its own accord.


class Refresh(Command, frozen=True):
    """Bring this server's copy of the room up to date. The room itself does not change."""


class Leave(Command, frozen=True):
    """Note that a socket has closed."""

    link: Link


class StillHere(Command, frozen=True):
    """Mark a seat as present again, after another server took this one for dead."""

    link: Link


class Interrupt(Command, frozen=True):
    """Note that these servers have not been running since this moment."""

    servers: tuple[str, ...]
    since: Ms


class ServerGone(Command, frozen=True):
    """Mark the seats of a server that has stopped as away."""

    server: str


class Credit(Command, frozen=True):
    """Note a socket's round trip, from which its credit for network delay follows."""

    link: Link
    round_trip: Ms


class DealDay(Command, frozen=True):
    """Open the set of one day's hands."""

    day: int
    ends_at: Ms
    settings: Settings
    deck: tuple[Draw, ...]


class ReopenSet(Command, frozen=True):
    """Open a set again, because the date that closed it has turned out to be wrong."""

    hand_set: HandSet
    turns: tuple[Turn, ...]


class Restock(Command, frozen=True):
    """Add newly drawn hands to a match that is running out of them."""

    match: int
    deck: tuple[Draw, ...]


class Postpone(Command, frozen=True):
    """Start a round's clock again, because this server heard of the round too late."""

    round: int
    started_at: Ms

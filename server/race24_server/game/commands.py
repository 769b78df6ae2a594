"""What can be asked of a room."""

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
    """The `type` of a message, from the name of its class.

    >>> snake_case("AddTime")
    'add_time'
    """
    return re.sub(r"\B(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag=snake_case):
    """A request to change a room."""


# Sent by clients, just as they stand here.


class SitOut(Command, frozen=True):
    round: int


class Ready(Command, frozen=True):
    round: int


class Team(Command, frozen=True):
    team: int
    seat: SeatId | None = None


class Next(Command, frozen=True):
    round: int | None = None


class Skip(Command, frozen=True):
    round: int | None = None


class Pause(Command, frozen=True):
    paused: bool = True


class AddTime(Command, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=600)] = 30


class End(Command, frozen=True):
    pass


class Remove(Command, frozen=True):
    seat: SeatId
    ban: bool = False


class LiftBans(Command, frozen=True):
    pass


class Forget(Command, frozen=True):
    seat: SeatId


class Merge(Command, frozen=True):
    seat: SeatId
    into: SeatId


class Handicap(Command, frozen=True):
    seat: SeatId
    handicap: Annotated[float, Meta(ge=1, le=10)] | None = None


class Reschedule(Command, frozen=True):
    set: int
    due_at: Ms | None = None


class CloseSet(Command, frozen=True):
    set: int


class Begin(Command, frozen=True):
    set: int


class WithdrawCards(Command, frozen=True):
    pass


class ChooseFace(Command, frozen=True):
    character: Annotated[int, Meta(ge=0, lt=12)]
    colour: Annotated[int, Meta(ge=0, lt=10)]


class NewNight(Command, frozen=True):
    pass


class LetIn(Command, frozen=True):
    seat: SeatId
    yes: bool = True


class CallRematch(Command, frozen=True):
    pass


class Lobby(Command, frozen=True):
    pass


class DeleteRoom(Command, frozen=True):
    pass


# Made from a client's message, with what only the server can add.


class Capacity(Struct, frozen=True):
    """The operator's limits on a room."""

    seats: int = 2000
    name_length: int = 24
    seats_per_device: int = 6


class Join(Command, frozen=True):
    name: str
    token: str  # hashed, like the device
    link: Link
    device: str | None = None
    seed: int = 0  # for a generated name
    capacity: Capacity = Capacity()


class Knock(Command, frozen=True):
    name: str
    token: str  # hashed, like the device
    device: str | None = None
    capacity: Capacity = Capacity()
    withdraw: bool = False


class Resume(Command, frozen=True):
    token: str
    link: Link
    apart: bool = False
    network: Network | None = None


class Project(Command, frozen=True):
    token: str  # hashed
    link: Link
    network: Network | None = None


class RenewCard(Command, frozen=True):
    """A card that was signed out gets a new token, as its code has been typed again."""

    card: Card


class Release(Command, frozen=True):
    seat: SeatId
    wipe: bool = False


class UndoClaim(Command, frozen=True):
    """It brings the records that the claim may have touched, as the rules can read none."""

    seat: SeatId
    claim: Ms
    matches: tuple[Match, ...] = ()
    sets: tuple[HandSet, ...] = ()
    turns: tuple[Turn, ...] = ()  # the seat's, in those sets


class Pupil(Struct, frozen=True, omit_defaults=True):
    name: str  # for the wall and the door
    full_name: str | None = None
    seat: SeatId | None = None  # the one that they have had
    team: int | None = None
    ids: dict[IdKind, IdHash] | None = None


class Enrol(Command, frozen=True):
    pupils: tuple[Pupil, ...]
    capacity: Capacity = Capacity()


class Rename(Command, frozen=True):
    seat: SeatId
    name: str
    capacity: Capacity = Capacity()


BotLevel = Literal[1, 2, 3, 4, 5, "match"]


class AddBot(Command, frozen=True):
    level: BotLevel
    capacity: Capacity = Capacity()


class Reissue(Command, frozen=True):
    seat: SeatId
    token: str  # hashed


class IssueCards(Command, frozen=True):
    cards: dict[SeatId, Card]
    replace: bool = False


class Assign(Command, frozen=True):
    settings: Settings
    deck: tuple[Draw, ...]
    count: int
    seed: int = 0
    title: str = ""
    due_at: Ms | None = None
    seats: tuple[SeatId, ...] | None = None


class Queue(Command, frozen=True):
    games: tuple[Game, ...]


class Configure(Command, frozen=True):
    changes: dict[str, Any]


class MayStart(Command, frozen=True):
    """Changes nothing, but is refused if `Start` would be. Drawing hands can take a while."""


class Start(Command, frozen=True):
    deck: tuple[Draw, ...]
    drawn_for: Settings
    seed: int = 0


class Submit(Command, frozen=True):
    round: int
    merges: Merges
    arrived_at: Ms


class TakeHint(Command, frozen=True):
    round: int


class FindWay(Command, frozen=True):
    round: int
    way: str  # a right answer that is not the seat's first, as the solver writes it


# The server's own.


class Refresh(Command, frozen=True):
    """Changes nothing. Once it is answered, this server's copy of the room is the latest."""


class Leave(Command, frozen=True):
    link: Link


class StillHere(Command, frozen=True):
    """The seat was marked away by a server that took this one for dead."""

    link: Link


class Interrupt(Command, frozen=True):
    """These servers have not been running since then."""

    servers: tuple[str, ...]
    since: Ms


class ServerGone(Command, frozen=True):
    server: str


class Credit(Command, frozen=True):
    link: Link
    round_trip: Ms


class DealDay(Command, frozen=True):
    day: int
    ends_at: Ms
    settings: Settings
    deck: tuple[Draw, ...]


class ReopenSet(Command, frozen=True):
    """The date that closed this set has turned out to be wrong."""

    hand_set: HandSet
    turns: tuple[Turn, ...]


class Restock(Command, frozen=True):
    match: int
    deck: tuple[Draw, ...]


class Postpone(Command, frozen=True):
    """This server heard of a round so late that its clock should start again."""

    round: int
    started_at: Ms

"""What clients send. A frame is decoded here into a typed message, or refused."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from race24_solver import Kind

from ..game import commands as c
from ..game.modes import MODES
from ..game.refusal import Refusal
from ..game.state import IdKind, Ms, SeatId

Secret = Annotated[str, Meta(max_length=128)]
Merges = Annotated[
    tuple[tuple[int, Annotated[str, Meta(max_length=8)], int], ...], Meta(max_length=8)
]
SettingChanges = dict[str, Any]
Reaction = Literal["clap", "wow", "laugh", "fire", "oops"]


class Envelope(Struct, frozen=True, gc=False):
    """What any message may have. It is read first, so that a faulty one can be answered too."""

    type: Any = None
    ref: str | None = None


class Request(Struct, frozen=True, tag=c.snake_case):
    """A message that takes more than handing it to the rules."""


class Create(Request, frozen=True):
    name: str | None = None
    settings: SettingChanges | None = None
    key: Secret | None = None
    device: Secret | None = None
    create_key: str | None = None
    owner_secret: Secret | None = None


class Join(Request, frozen=True):
    room: str = ""  # a card needs none
    name: str | None = None
    key: Secret | None = None
    device: Secret | None = None
    card: Secret | None = None
    knock: bool = False
    withdraw: bool = False


class Resume(Request, frozen=True):
    room: str
    token: str
    apart: bool = False


class Watch(Request, frozen=True):
    room: str
    token: str | None = None


class Submit(Request, frozen=True):
    round: int
    merges: Merges


class Progress(Request, frozen=True):
    round: int
    merges: Merges = ()


class Hint(Request, frozen=True):
    round: int
    merges: Merges = ()


class AnotherWay(Request, frozen=True):
    round: int
    merges: Merges


class Everybody(Request, frozen=True):
    pass


class Ways(Request, frozen=True):
    round: int


class Recap(Request, frozen=True):
    set: int | None = None


class Ping(Request, frozen=True):
    pass


class ReadHands(Request, frozen=True):
    text: str
    settings: SettingChanges | None = None


class ReadNames(Request, frozen=True):
    text: str
    columns: Annotated[tuple[int, ...], Meta(max_length=8)] | None = None
    family_first: bool | None = None
    two_family_names: bool | None = None
    id_columns: Annotated[tuple[int, ...], Meta(max_length=8)] | None = None
    pupils: dict[str, bool] | None = None  # whether a row is a pupil, by its key


class PupilDetails(Struct, frozen=True, omit_defaults=True):
    family: str | None = None
    ids: dict[IdKind, str] = {}


class PlanList(Request, frozen=True):
    names: tuple[str, ...]
    apart: tuple[SeatId, ...] = ()
    same: dict[SeatId, int] | None = None  # which of the names each of these seats has now
    details: tuple[PupilDetails, ...] = ()  # of each name


class Enrol(Request, frozen=True):
    pupils: tuple[c.Pupil, ...]


class Start(Request, frozen=True):
    pass


class Configure(Request, frozen=True):
    settings: SettingChanges


class Rename(Request, frozen=True):
    seat: SeatId
    name: str


class AddBot(Request, frozen=True):
    level: c.BotLevel


class Release(Request, frozen=True):
    seat: SeatId
    wipe: bool = False
    claim: Ms | None = None


class Reissue(Request, frozen=True):
    seat: SeatId


class Assign(Request, frozen=True):
    count: int
    title: str | None = None
    due_at: Ms | None = None
    settings: SettingChanges | None = None
    missed_since: Ms | None = None
    kind: Kind | None = None
    seats: tuple[SeatId, ...] | None = None


class SeatCards(Request, frozen=True):
    pass


class IssueCards(Request, frozen=True):
    seats: tuple[SeatId, ...] = ()
    replace: bool = False


class Awards(Request, frozen=True):
    pass


class React(Request, frozen=True):
    reaction: Reaction


class Queue(Request, frozen=True):
    games: tuple[SettingChanges, ...]


class Series(Request, frozen=True):
    pass


class DayTable(Request, frozen=True):
    set: int


COMMANDS: tuple[type[c.Command], ...] = (
    *(c.SitOut, c.Ready, c.Team, c.Next, c.Skip, c.Pause, c.AddTime, c.End),
    *(c.Remove, c.LiftBans, c.Forget, c.Merge, c.Lobby, c.Handicap, c.DeleteRoom),
    *(c.Begin, c.Reschedule, c.CloseSet, c.WithdrawCards, c.ChooseFace, c.NewNight),
    *(c.LetIn, c.CallRematch),
    *(command for mode in MODES.values() for command in mode.commands),
)
"""The commands that a client may send just as they are."""

Incoming = Request | c.Command
KINDS: dict[Any, Any] = {
    kind.__struct_config__.tag: kind for kind in (*Request.__subclasses__(), *COMMANDS)
}

_LISTS = frozenset({"read_hands", "read_names", "plan_list", "enrol"})

_envelopes = msgspec.json.Decoder(Envelope)
_messages: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(reduce(or_, KINDS.values()))


def envelope(frame: bytes) -> Envelope:
    """Its `type` is a known one, or None."""
    found: Envelope = _decode(_envelopes, frame)
    return found if type(found.type) is str and found.type in KINDS else Envelope(None, found.ref)


def is_list(frame: bytes) -> bool:
    try:
        return envelope(frame).type in _LISTS
    except Refusal:
        return False


def message(frame: bytes) -> Incoming:
    found: Incoming = _decode(_messages, frame)
    return found


def _decode(decoder: msgspec.json.Decoder[Any], frame: bytes) -> Any:
    try:
        return decoder.decode(frame)
    except msgspec.ValidationError as error:
        problem = f"The message has the wrong shape: {str(error)[:200]}."
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        problem = f"The message is not JSON: {error}."
    except RecursionError:
        problem = "The message is nested too deeply."
    raise Refusal("bad_message", problem)

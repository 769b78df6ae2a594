"""What clients send. A frame is decoded once, here, into a typed message."""

import re
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta

from ..game import commands
from ..game.commands import snake_case
from ..game.refusal import Refusal
from ..game.room import SeatId

Secret = Annotated[str, Meta(max_length=128)]
Merges = Annotated[
    tuple[tuple[int, Annotated[str, Meta(max_length=8)], int], ...], Meta(max_length=8)
]


class Request(msgspec.Struct, frozen=True, tag=snake_case):
    """A message that takes more than handing it to the rules."""


class Create(Request, frozen=True):
    name: str | None = None
    settings: dict[str, Any] | None = None
    key: Secret | None = None
    device: Secret | None = None
    create_key: str | None = None


class Join(Request, frozen=True):
    room: str
    name: str | None = None
    key: Secret | None = None
    device: Secret | None = None


class Resume(Request, frozen=True):
    room: str
    token: str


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


class Ways(Request, frozen=True):
    round: int


class Recap(Request, frozen=True):
    pass


class Ping(Request, frozen=True):
    pass


class ReadHands(Request, frozen=True):
    text: str
    settings: dict[str, Any] | None = None


class Start(Request, frozen=True):
    pass


class Configure(Request, frozen=True):
    settings: dict[str, Any]


class ClassList(Request, frozen=True):
    names: tuple[str, ...]


class Rename(Request, frozen=True):
    seat: SeatId
    name: str


Entering = Create | Join | Resume | Watch
Question = Progress | Hint | Ways | Recap
Direct = (
    commands.SitOut
    | commands.Ready
    | commands.Team
    | commands.Next
    | commands.Skip
    | commands.Pause
    | commands.AddTime
    | commands.End
    | commands.Remove
    | commands.LiftBans
    | commands.Release
    | commands.Forget
    | commands.DeleteRoom
)
"""The commands that a client may send just as they are."""

Incoming = (
    Submit
    | Entering
    | Question
    | Direct
    | Ping
    | ReadHands
    | Start
    | Configure
    | ClassList
    | Rename
)

_decoder: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(Incoming)
_TYPES = {kind.__struct_config__.tag for kind in get_args(Incoming)}
_TYPE_FIELD = re.compile(rb'"type"\s*:\s*"(\w+)"')


def decode(frame: bytes) -> Incoming:
    try:
        return _decoder.decode(frame)
    except msgspec.ValidationError as error:
        problem = f"The message has the wrong shape: {str(error)[:200]}."
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        problem = f"The message is not JSON: {error}."
    except RecursionError:
        problem = "The message is nested too deeply."
    raise Refusal("bad_message", problem)


def type_of(message: Incoming) -> str:
    return str(message.__struct_config__.tag)


def guess_type(frame: bytes) -> str | None:
    """What a frame that could not be decoded was meant to be."""
    found = _TYPE_FIELD.search(frame)
    return found[1].decode() if found and found[1].decode() in _TYPES else None

"""What clients send. A frame is decoded here into a typed message, or refused."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from race24_solver import Kind, Tactic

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
    """The fields that any message may have.

    They are read first, so that a faulty message can be answered too.
    """

    type: Any = None
    ref: str | None = None


class Request(Struct, frozen=True, tag=c.snake_case):
    """A message whose handler does more than pass it to the rules."""


class Create(Request, frozen=True):
    """Make a room, and enter it as its host. The answer is `welcome`."""

    name: str | None = None
    """Your name as a player. Without one, you host and do not play."""
    settings: SettingChanges | None = None
    """The settings that differ from the defaults."""
    key: Secret | None = None
    """A secret that you make up. Repeating the message with the same key returns the same seat,
    so a lost `welcome` locks nobody out. Whoever knows the key has the seat: make it long and
    random."""
    device: Secret | None = None
    """A random id that a browser keeps. A ban holds against it, and not against the address."""
    create_key: str | None = None
    """The operator's key, on a server that asks for one. A solo room never needs it."""
    owner_secret: Secret | None = None
    """The secret of [the server's own computer](http.md#the-servers-own-computer)."""


class Join(Request, frozen=True):
    """Take a seat in a room. The answer is `welcome`.

    While the host of a [class](data.md#who-may-learn-what) and her projector are both away, only a
    token, a card or a repeated `key` gets in. A name on a class list gets `needs_card`, and any
    other try gets `host_away`. Try again until the host is back.

    A pupil who has a card, and joins by name instead, sees only the lesson in progress. Sets, their
    recaps and progress get `needs_card`, and so does `resume` while the card's holder is in a set.
    A match that was over when they came is blank: there is no `result`, `finished` has no leaders,
    `me` has no `finish`, and its recap and awards are empty.
    """

    room: str = ""
    """The room's code. Case, spaces, dashes and full-width forms are ignored. With `card` it may
    be left out."""
    name: str | None = None
    """It is ignored where names are generated. With a class list, it must be a free name on the
    list."""
    key: Secret | None = None
    """A secret that makes the message safe to repeat, as in `create`."""
    device: Secret | None = None
    """The browser's id, as in `create`."""
    card: Secret | None = None
    """The eight letters on a pupil's card. Every field but `room` is then ignored. A card gives
    the same token on every device, also in a locked room. Once the host has signed the card out,
    that token gets `bad_token`, and the next `join` gives a new one. The page joins like this at
    the address `#CODE/card/LETTERS`."""
    knock: bool = False
    """Ask the host for the absent seat that has this name. Repeat the message with the same
    `key` while the answer is the error `knocked`."""
    withdraw: bool = False
    """With `knock`, it stops the asking."""
    distinct: bool = False
    """Take a new seat although the answer would be `name_alike`."""


class Resume(Request, frozen=True):
    """Return to your seat. The answer is `welcome`.

    The seat's older socket is closed with code 4000.
    """

    room: str
    token: str
    """The token from an earlier `welcome`."""
    apart: bool = False
    """Stay out of a match that is under way, because you are about to `begin` a set."""
    sharers: Annotated[tuple[Secret, ...], Meta(max_length=12)] = ()
    """The tokens of all who share this device, yours too, in the order of their turns. They count
    as here while any of them is."""
    takes_turns: bool = False
    """Whether the device is handed on after each hand. In a run, your next hand then waits 2 s."""


class Watch(Request, frozen=True):
    """Follow a room without a seat. The answer is `welcome`.

    A class can be watched by its code alone only while its host or her projector is there. Such a
    watcher gets `host_away` at other times, is closed with 1012 when they leave, and sees nothing
    of a match that was over before it came.
    """

    room: str
    token: str | None = None
    """The projector's token, from the host's `welcome`. With it the view has `roster`, and the
    host counts as here."""


class Submit(Request, frozen=True):
    """Hand in a solution. The answer is `verdict`.

    If no verdict came, send it again after `resume`.
    """

    round: int
    merges: Merges


class Progress(Request, frozen=True):
    """Tell the room how far you are with a hand, as a player.

    Rivals see only the number of cards that you have left.
    """

    round: int
    merges: Merges = ()
    """The merges that you have made so far."""


class Buzz(Request, frozen=True):
    """Claim a hand, where the setting `buzzer` is on. If it becomes yours, `buzzed` says so.

    Within 4 s, send the `submit`, or a `progress` whose first merge leads to the target. That makes
    the 4 s into 15.
    """

    round: int


class Hint(Request, frozen=True):
    """Ask for a next step, as a player. The answer is `hint`."""

    round: int
    merges: Merges = ()
    """The merges that you have made so far."""
    nudge: Literal[1, 2] | None = None
    """Ask only where to look (1), or also for the goal (2). It counts as help, and spends no hint.
    It is for solo play and for sets that allow hints."""


class AnotherWay(Request, frozen=True):
    """Offer a different solution, once you have solved the open round. The answer is `way`."""

    round: int
    merges: Merges


class Everybody(Request, frozen=True):
    """Ask for the whole ranking, and for who is here. The answer is `everybody`."""


class Ways(Request, frozen=True):
    """Ask for the other solutions of a closed hand. The answer is `ways`.

    For the open round of a solo room, it tells only their number. It is refused while others may
    still be dealt the hand.
    """

    round: int


class Recap(Request, frozen=True):
    """Ask, as a player, how each of your hands went. The answer is `recap`."""

    set: int | None = None
    """The set to ask about. Without one, it is the running or just finished match."""


class Ping(Request, frozen=True):
    """Check the connection, in a room or outside one. The answer is `pong`.

    It is optional. A client that only answers WebSocket pings is never dropped for silence.
    """


class ReadHands(Request, frozen=True):
    """Check a pasted list of hands, in a room or outside one. The answer is `hands`."""

    text: str
    """The list, with one hand on each line."""
    settings: SettingChanges | None = None
    """The rules to check the hands under."""


class ReadNames(Request, frozen=True):
    """Find the pupils in a pasted list or table. The answer is `names`.

    It needs no room. The server guesses how to read the table, and each field after `text`
    overrules one guess.
    """

    text: str
    columns: Annotated[tuple[int, ...], Meta(max_length=8)] | None = None
    """The columns of the names, from 0."""
    family_first: bool | None = None
    """Whether the family name comes first."""
    two_family_names: bool | None = None
    """Whether people have two family names."""
    id_columns: Annotated[tuple[int, ...], Meta(max_length=8)] | None = None
    """The columns of the pupils' ids, from 0."""
    pupils: dict[str, bool] | None = None
    """Whether a row is a pupil, by the row's `key`."""


class PupilDetails(Struct, frozen=True, omit_defaults=True):
    """What `names` told about a pupil, besides the name."""

    family: str | None = None
    """The family name."""
    ids: dict[IdKind, str] = {}


class PlanList(Request, frozen=True):
    """Ask, as the host, what a new class list would change. The answer is `list_plan`.

    The room stays as it is until `enrol`.
    """

    names: tuple[str, ...]
    """The pupils' full names."""
    apart: tuple[SeatId, ...] = ()
    """The seats that must not be taken for renamed pupils."""
    same: dict[SeatId, int] | None = None
    """For a seat, the index in `names` of the name that it has now."""
    details: tuple[PupilDetails, ...] = ()
    """One entry for each of the names."""


class Enrol(Request, frozen=True):
    """Replace the class list, usually as a `list_plan` proposed. An empty list removes it.

    The names are shown as they are sent. A pupil who is sent with no `seat`, and is in the room
    already under that very name, keeps their seat.
    """

    pupils: tuple[c.Pupil, ...]


class Start(Request, frozen=True):
    """Begin a match, from the lobby or after `finished`.

    One seated player is enough, and `wall` needs none.
    """


class Configure(Request, frozen=True):
    """Change the named settings. During a match, only the live ones can change.

    Queued games take the changes too, apart from their modes, lengths and hands. One that is about
    to start takes them all.
    """

    settings: SettingChanges


class Rename(Request, frozen=True):
    """Give a seat another name."""

    seat: SeatId
    name: str


class Merge(Request, frozen=True):
    """Make one pupil of two, between matches.

    A match that both were in counts once, with the better result.
    """

    seat: SeatId
    """The seat that goes."""
    into: SeatId
    """The seat that gets its history."""


class Reschedule(Request, frozen=True):
    """Move a set's date, or take it away. Homework that has closed opens again."""

    set: int
    due_at: Ms | None = None


class AddBot(Request, frozen=True):
    """Seat a computer player. A room takes up to 20, and `remove` takes one out."""

    level: c.BotLevel
    """From 1, which is slow, to 5. With `"match"` it plays at the pace of the people here."""


class Release(Request, frozen=True):
    """Free a name on the class list, and sign its card out.

    With `wipe` it also undoes a [claim](#claim). The matches and the hands of sets that were played
    under that claim are deleted, and the seat's pace goes back to what it was. Hands of an open set
    are dealt again. If the claim still has the name, its holder is put out, and the token that it
    ended works again.
    """

    seat: SeatId
    wipe: bool = False
    claim: Ms | None = None
    """The `at` of the claim to undo. Without it, `wipe` undoes the latest claim, if that `moved`
    or is under an hour old. Otherwise `wipe` frees the name and, if the seat has `can_wipe`,
    drops only its points in this lesson's latest match."""


class Reissue(Request, frozen=True):
    """Give a seat a new token. The answer is `reissued`.

    The seat's old token stops working, its card is signed out, and its socket is closed.
    """

    seat: SeatId


class Assign(Request, frozen=True):
    """Open a set, which is a run with no clock that each seat plays once. The answer is `assigned`.

    By default the hands are dealt as the room's settings say: by `levelled` or `difficulty`, or as
    the first `count` of its `hands`. A room has up to 50 open sets.
    """

    count: int
    """The number of hands, from 1 to 100."""
    title: str | None = None
    due_at: Ms | None = None
    """When the set closes."""
    settings: SettingChanges | None = None
    """Changes to the room's settings, for this set alone."""
    missed_since: Ms | None = None
    """Deal up to `count` of the hands that were most missed in the matches since this moment,
    under the latest match's rules."""
    kind: Kind | Tactic | None = None
    """Deal easier hands whose plainest [tactic](solver.md#tactics) is this, or that are of this
    [kind](solver.md#kinds-of-hand)."""
    seats: tuple[SeatId, ...] | None = None
    """Give the set to these seats alone."""


class Review(Request, frozen=True):
    """Ask, as a pupil, for your missed hands that [have come back](playing.md#the-coach).

    The answer is `assigned`, with a set for you alone. If none are due, it is `no_hands`.
    """


class SeatCards(Request, frozen=True):
    """Ask, as the host, for the pupils' cards. The answer is `seat_cards`."""


class IssueCards(Request, frozen=True):
    """Give pupils cards to sign in with. The answer is `seat_cards`."""

    seats: tuple[SeatId, ...] = ()
    """The pupils who get one. An empty list means all of them."""
    replace: bool = False
    """Whether those who have a card get a new one. Otherwise they keep theirs."""


class Awards(Request, frozen=True):
    """Ask for the awards of a match that is over. The answer is `awards`."""


class React(Request, frozen=True):
    """Cheer or groan, as a player or a watcher, if the setting `reactions` is on.

    A socket may send four at once, and then one every 2 s.
    """

    reaction: Reaction


class Queue(Request, frozen=True):
    """Line up games that start by themselves.

    Each starts 30 s after the match before it, or at `start`. The queue is dropped if nobody comes
    within a minute of that time.
    """

    games: tuple[SettingChanges, ...]
    """Up to six games, each as its changes to the room's settings. An empty list clears the
    queue."""


class Series(Request, frozen=True):
    """Ask how a circle of friends stands over its matches. The answer is `series`."""


class DayTable(Request, frozen=True):
    """Ask for the ranking on one day's hands. The answer is `day_table`."""

    set: int
    """A daily set."""


COMMANDS: tuple[type[c.Command], ...] = (
    *(c.SitOut, c.Ready, c.Team, c.Next, c.Skip, c.Pause, c.AddTime, c.End),
    *(c.Remove, c.LiftBans, c.Forget, c.Lobby, c.Handicap, c.DeleteRoom),
    *(c.Begin, c.CloseSet, c.DeleteSet, c.ResetSet, c.WithdrawCards),
    *(c.ChooseFace, c.NewNight, c.LetIn, c.CallRematch, c.ChooseHost),
    *(command for mode in MODES.values() for command in mode.commands),
)
"""The commands that a client may send just as they are."""

Incoming = Request | c.Command
KINDS: dict[Any, Any] = {
    kind.__struct_config__.tag: kind for kind in (*Request.__subclasses__(), *COMMANDS)
}
"""The Struct of each message that a client may send, by the message's `type`."""

_LISTS = frozenset({"read_hands", "read_names", "plan_list", "enrol"})

_envelopes = msgspec.json.Decoder(Envelope)
_messages: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(reduce(or_, KINDS.values()))


def envelope(frame: bytes) -> Envelope:
    """Read a frame's `ref` and `type`. An unknown type is given as None."""
    found: Envelope = _decode(_envelopes, frame)
    return found if type(found.type) is str and found.type in KINDS else Envelope(None, found.ref)


def is_list(frame: bytes) -> bool:
    """Whether the message holds a list of names or hands, and so may be longer than others."""
    try:
        return envelope(frame).type in _LISTS
    except Refusal:
        return False


def message(frame: bytes) -> Incoming:
    """Decode a frame, or raise a `Refusal` that says what is wrong with it."""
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

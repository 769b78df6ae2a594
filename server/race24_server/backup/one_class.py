"""A backup of one class, which its host saves and opens."""

import io
import sys
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from .. import version
from ..game.refusal import Refusal
from ..game.state import Ms
from ..log import codec
from ..store.contract import Change, Salvage, StoreDamaged, StoredRoom
from . import file, transfer, vetting
from .rooms import replace_host_link
from .salvage import GARBLED, send_everybody_away, to_saved_room

MOST_BYTES = 32 * 2**20
_MOST_RECORDS = 200_000
_LARGEST_PART = 2 * 2**20
"""The most bytes in a snapshot or a record, as a server decodes one between moves of its games."""

_MOST_MEMORY = 1024 * 2**20


class Unpacked(NamedTuple):
    code: str
    title: str | None
    host_token: str | None  # hashed
    change: Change  # the write that creates the room


def too_big() -> Refusal:
    return Refusal(
        "file_too_big",
        f"This file is too large to open here, where the limit is {MOST_BYTES // 2**20} MB. "
        "`race24 restore` opens one of any size.",
    )


def pack(stored: StoredRoom, now: Ms) -> bytes:
    """Return the file of one stored room."""
    saved, is_whole = to_saved_room(Salvage(stored, is_whole=True), now)
    if not (saved and is_whole):
        raise StoreDamaged("A room's stored data is damaged.")
    output = io.BytesIO()
    made_at = datetime.fromtimestamp(now // 1000, UTC).isoformat()
    writer = file.Writer(output, made_at, f"race24 {version()}")
    writer.add(saved)
    writer.finish()
    return output.getvalue()


def check_start(content: bytes) -> None:
    """Refuse the wrong kind of file, before a process is started for it."""
    try:
        file.check_start(io.BytesIO(content))
    except file.BadBackup as fault:
        raise _refusal_for(fault) from None


def unpack(content: bytes, *, now: Ms, most_seats: int) -> Unpacked:
    """Check the whole file, and return its class.

    Run this in a process of its own, because it limits that process's memory.
    """
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        saved = _only_room(content)
        room = saved.room
        _check_size(saved, most_seats)
        send_everybody_away(room, now)
        vetting.vet(saved, now)
        host_token = room.seats[room.host].token
        change = transfer.as_change(saved, now)
        return Unpacked(room.code, room.settings.title, host_token, change)
    except file.BadBackup as fault:
        raise _refusal_for(fault) from None
    except vetting.Implausible as part:
        raise _bad_file(
            f"was not saved by race24, or has been edited: look at its {part}"
        ) from None
    except (*GARBLED, ArithmeticError, RecursionError):
        raise _bad_file("was not saved by race24, or has been edited") from None
    except MemoryError:
        raise too_big() from None


def set_host_token(opened: Unpacked, token: str, now: Ms) -> None:
    """Make `token` the host's, in place of the file's own."""
    assert opened.change.snapshot
    room = codec.decode_room(opened.change.snapshot)
    replace_host_link(room, token, now)
    opened.change.snapshot = codec.encode(room)


def _only_room(content: bytes) -> file.SavedRoom:
    rooms = list(islice(file.read(io.BytesIO(content)), 2))
    if not rooms:
        raise _bad_file("holds no class")
    if len(rooms) > 1:
        raise _bad_file("is a backup of several rooms. Open it with `race24 restore`")
    return rooms[0]


def _check_size(saved: file.SavedRoom, most_seats: int) -> None:
    parts = [codec.encode(saved.room), *saved.records.values()]
    if len(parts) > _MOST_RECORDS or max(map(len, parts)) > _LARGEST_PART:
        raise too_big()
    if sum(seat.is_pupil for seat in saved.room.seats.values()) > most_seats:
        raise Refusal("file_too_big", f"A room on this server can have {most_seats} players.")


def _refusal_for(fault: file.BadBackup) -> Refusal:
    return _bad_file("is not a saved class" if isinstance(fault, file.NotABackup) else str(fault))


def _bad_file(fault: str) -> Refusal:
    return Refusal("bad_file", f"This file {fault}.")

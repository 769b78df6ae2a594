"""The backup file: JSON lines, with a header first, a line for each room, and a checksum last."""

import codecs
import hashlib
from collections.abc import Iterator
from typing import IO, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from .. import FORMAT, tokens
from ..game.state import Room
from ..log import codec, upgrade
from ..store.contract import StoreError

T = TypeVar("T")

_LONGEST_HEADER = 4096


class BadBackup(Exception):
    """The file cannot be used. The message completes a sentence that starts with its name."""


class NotABackup(BadBackup):
    """The file is of another kind altogether."""


class Header(Struct):
    race24: Literal["backup"]
    format: int
    made_at: str = ""
    made_by: str = ""


class SavedRoom(Struct):
    expires_at: int
    room: Room
    records: dict[str, Raw]


class _Line(Struct):
    """A `SavedRoom` whose room is not decoded yet, as it may be in an older format."""

    expires_at: int
    room: Raw
    records: dict[str, Raw]


class _Trailer(Struct):
    rooms: int
    sha256: str


class Writer:
    def __init__(self, file: IO[bytes], made_at: str, made_by: str) -> None:
        self._file = file
        self._digest = hashlib.sha256()
        self.rooms = 0
        self._write(Header("backup", FORMAT, made_at, made_by))

    def add(self, saved: SavedRoom) -> None:
        self.rooms += 1
        self._write(saved)

    def finish(self) -> None:
        self._write(_Trailer(self.rooms, self._digest.hexdigest()))
        self._file.flush()

    def _write(self, value: Struct) -> None:
        line = codec.encode(value) + b"\n"
        self._digest.update(line)
        self._file.write(line)


def check(file: IO[bytes]) -> None:
    """Read the whole file, so that a fault on its last line is known before any room is used."""
    for _ in read(file):
        pass


def read(file: IO[bytes]) -> Iterator[SavedRoom]:
    """Yield the file's rooms, one in memory at a time. So `BadBackup` may follow good ones."""
    file.seek(0)
    digest = hashlib.sha256(_header_line(file))
    # Mail and editors change the ends of lines, which harms nothing.
    lines = ((number, line.strip()) for number, line in enumerate(file, 2) if line.strip())
    for rooms_read, (number, line) in enumerate(lines):
        if trailer := _decode(line, _Trailer):
            if trailer != _Trailer(rooms_read, digest.hexdigest()):
                raise BadBackup("is damaged or has been edited: its checksum does not match")
            if next(lines, None):
                raise BadBackup(f"is damaged: it goes on after its checksum, on line {number}")
            return
        digest.update(line + b"\n")
        yield _saved_room(number, line)
    raise BadBackup("is damaged: it stops before its checksum, so it was not copied in full")


def check_start(file: IO[bytes]) -> None:
    """Refuse the wrong kind of file, or a newer format, from its first line alone."""
    _header_line(file)


def _header_line(file: IO[bytes]) -> bytes:
    line = file.readline(_LONGEST_HEADER).removeprefix(codecs.BOM_UTF8).strip()
    header = _decode(line, Header)
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadBackup("has been saved as UTF-16, as PowerShell's > does, and a backup is UTF-8")
    if header is None:
        raise NotABackup(_describe_other_file(line))
    if header.format > FORMAT:
        raise BadBackup(
            f"is a backup of format {header.format}, and this race24 reads up to {FORMAT}. "
            "Upgrade race24"
        )
    return line + b"\n"


def _describe_other_file(start: bytes) -> str:
    """Say what kind of file this seems to be, from its first bytes."""
    if start.startswith(b"SQLite format"):
        return "is an SQLite file, not a backup. Run `race24 backup` with --data-dir on its folder"
    if start.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        return "is compressed, or is a workbook or a document. If it is a backup, unpack it first"
    return "does not begin as a race24 backup does"


def _saved_room(number: int, line: bytes) -> SavedRoom:
    try:
        saved = msgspec.json.decode(line, type=_Line)
        records = {name: bytes(record) for name, record in saved.records.items()}
        snapshot, records = upgrade.upgraded(bytes(saved.room), records)
        room = codec.decode_room(snapshot)
        for name, record in records.items():
            codec.decode_record(name, record)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
        StoreError,
    ) as error:
        raise BadBackup(f"is damaged on line {number}: {error}") from None
    is_code = len(room.code) == tokens.CODE_LENGTH and not room.code.strip(tokens.ALPHABET)
    if not (is_code and room.host in room.seats):
        raise BadBackup(f"is damaged on line {number}: the room has no code or no host")
    return SavedRoom(saved.expires_at, room, {name: Raw(data) for name, data in records.items()})


def _decode(line: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(line, type=kind)
    except (ValueError, RecursionError):
        return None

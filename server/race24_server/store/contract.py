"""The interface that every store implements, and the types that it takes and returns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from .. import FORMAT

Trouble = Literal["store_away", "store_full"]

HEARTBEAT_KEPT = 3600  # seconds


class StoreError(Exception):
    """The store cannot be used. The message is fit to show, and holds no password."""

    cause: Trouble = "store_away"


class StoreFull(StoreError):
    """The store has run out of disk space or memory."""

    cause = "store_full"


class StoreDamaged(StoreError):
    """What was asked for lies in a damaged part of the store. Trying again will not help."""


class LogDiverged(Exception):
    """The log does not continue from a position: it was trimmed, deleted, replaced or lost."""


class LogPosition(NamedTuple):
    """A place in a log. The batch's id tells two histories of the same length apart."""

    version: int
    batch: str


EMPTY_LOG = LogPosition(0, "")


class Entry(NamedTuple):
    """An entry of a log holds the encoded events of one batch."""

    position: LogPosition
    previous: str  # the id of the batch before this one
    events: bytes

    def follows(self, position: LogPosition) -> bool:
        """Whether this entry comes directly after `position`."""
        return (self.position.version - 1, self.previous) == position


class Scoreboard(Struct):
    """Scores to write, by name. Each replaces the stored score, and is not added to it."""

    scores: dict[str, int]
    whole: bool = False  # whoever is not named here is dropped


class Change(Struct):
    """Everything that one append writes. A store writes all of it or none of it."""

    batch: str
    events: bytes
    expires_at: int  # Unix seconds. 0 deletes the room.
    snapshot: bytes | None = None  # the room after these events
    keep: int = 64  # how many entries of the log a snapshot leaves, for servers that lag
    shred: bool = False  # leave no trace on disk of what this overwrites, if the store can
    records: dict[str, bytes] = {}
    scores: Scoreboard | None = None  # of the current match
    totals: Scoreboard | None = None  # of all time


class WriteConditions(NamedTuple):
    """Conditions that order an append among those of other servers.

    A store that only one process uses ignores them.
    """

    not_after: int = 0  # on the store's clock; 0 for no limit
    waiting_since: int = 0  # asks for the next turn, which goes to the longest wait; 0 does not


NO_CONDITIONS = WriteConditions()


class AppendResult(IntEnum):
    STORED = 0
    CONFLICT = 1  # the log has moved on
    STALE = 2  # it came after `not_after`
    NOT_YOUR_TURN = 3


class StoredRoom(NamedTuple):
    """A room's stored data, all read at the same moment."""

    snapshot: bytes
    position: LogPosition  # of the snapshot
    entries: list[Entry]  # those after the snapshot
    expires_at: int
    records: dict[str, bytes]  # empty unless asked for


class Salvage(NamedTuple):
    """What can still be read of a room. One that does not exist is `None`, and counts as whole."""

    stored: StoredRoom | None
    is_whole: bool


class Follower(Protocol):
    """A follower hears what other servers do in a room. Any of that news may be lost."""

    def heard(self, entry: Entry) -> None: ...

    def heard_transient(self, news: bytes) -> None: ...

    def may_have_missed(self) -> None: ...


class Store(ABC):
    """A store keeps each room's log, snapshot, records and scoreboards.

    Any method that waits may raise `StoreError`. A write that raised may still have happened.
    """

    shared = False
    """Whether other servers may be using it."""

    description: str

    @property
    def is_partly_away(self) -> bool:
        """Whether some rooms could not be reached, as of the last `time` that was answered."""
        return False

    @property
    def is_damaged(self) -> bool:
        """Whether damage has been met in a part of the store that every room needs."""
        return False

    @property
    def keeps_deleted_data(self) -> bool:
        """Whether the latest change with `shred` has left what it deleted in a file, for good."""
        return False

    @abstractmethod
    async def open(self) -> list[str]:
        """Connect, and return warnings about how safe data is here."""

    async def check_durable(self) -> None:
        """Raise `StoreError`, with the remedy, if the store is set up in a way that loses data."""
        return

    @abstractmethod
    async def upgrade(self) -> None:
        """Mark the store as today's format, in one step, so that no older race24 opens it again.

        Whoever writes rooms calls this first. Each room records its own format.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def time(self) -> float:
        """Return the time on the store's clock, in Unix milliseconds."""

    @abstractmethod
    async def append(
        self,
        code: str,
        after: LogPosition,
        change: Change | None,
        conditions: WriteConditions = NO_CONDITIONS,
    ) -> AppendResult:
        """Write `change` if the log ends at `after`. With no change, only check that it does."""

    @abstractmethod
    async def replace(self, code: str, change: Change) -> None:
        """Make `change` the whole room, in place of whatever was stored under this code."""

    @abstractmethod
    async def read(self, code: str, after: LogPosition) -> list[Entry]:
        """Return the entries since `after`, or raise `LogDiverged`."""

    @abstractmethod
    async def load(self, code: str, *, with_records: bool = False) -> StoredRoom | None:
        """Return the room's snapshot and the entries since, or None if there is no such room."""

    @abstractmethod
    async def records(self, code: str, names: Sequence[str]) -> dict[str, bytes]:
        """Return those of the named records that exist."""

    @abstractmethod
    async def scoreboard(self, code: str, name: str) -> dict[str, int]:
        """Return one of the room's two scoreboards. `name` is "scores" or "totals"."""

    @abstractmethod
    async def codes(self, *, expired_by: int | None = None) -> list[str]:
        """List the codes of all rooms, or only of those that had expired by a Unix time.

        A room that has expired is like any other, until it is deleted.
        """

    @abstractmethod
    async def sweep_note(self) -> bytes | None:
        """Return the note that the last sweep for expired rooms left for the next one."""

    @abstractmethod
    async def keep_sweep_note(self, note: bytes) -> None: ...

    async def expire_copies(self, expired_by: int) -> None:
        """Delete the copies of rooms that the store has lost, if they had expired by then."""
        return

    async def salvage(self, code: str) -> Salvage:
        """Return the room with its records, skipping any parts that are damaged."""
        return Salvage(await self.load(code, with_records=True), is_whole=True)

    async def verify(self) -> None:
        """Raise `StoreDamaged` if the store's own check of all its data fails."""
        return

    @abstractmethod
    async def heartbeat(self, server: str, now: int) -> None:
        """Record that a server is running. A `now` of 0 records that it has stopped.

        The record is kept for `HEARTBEAT_KEPT` seconds.
        """

    @abstractmethod
    async def heartbeats(self, servers: Collection[str]) -> dict[str, int]:
        """Return the time of each server's latest heartbeat, or 0 if it has none."""

    # A store of one process has nobody to hear from or to tell.

    def follow(self, code: str, follower: Follower) -> None:
        return

    def unfollow(self, code: str) -> None:
        return

    def publish_transient(self, code: str, news: bytes) -> None:
        """Tell the room's other servers something that need not last."""
        return


def require_continuation(after: LogPosition, entries: list[Entry]) -> list[Entry]:
    """Return `entries` if they continue from `after`, and otherwise raise `LogDiverged`.

    They were read from a log that no longer ends at `after`, so an empty list has diverged too.
    """
    if not (entries and entries[0].follows(after)):
        raise LogDiverged
    return entries


def check_format(found: int, where: str) -> None:
    """Raise `StoreError` if the data was written by a newer race24."""
    if found > FORMAT:
        raise StoreError(
            f"{where} holds data of format {found}, and this race24 reads up to {FORMAT}. "
            "Upgrade race24."
        )

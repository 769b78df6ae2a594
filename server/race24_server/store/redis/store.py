"""The store that keeps rooms in one Redis, under Sentinel or in a cluster, for many servers."""

import asyncio
import logging
import secrets
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

import msgspec

from ... import FORMAT
from ..contract import (
    EMPTY_LOG,
    HEARTBEAT_KEPT,
    NO_CONDITIONS,
    AppendResult,
    Change,
    Entry,
    Follower,
    LogPosition,
    Scoreboard,
    Store,
    StoredRoom,
    StoreError,
    WriteConditions,
    check_format,
    require_continuation,
)
from .batcher import Argument
from .checks import inspect
from .client import Client
from .errors import FAILURES, Refused, explain
from .feed import TRANSIENT, Feed
from .files import Rewriter
from .kinds import connect
from .scripts import APPEND, LOAD, READ, UPGRADE, Script
from .shards import Shards
from .url import read_url

log = logging.getLogger(__name__)

_FORMAT_KEY = "race24:format"
_SWEEP_KEY = "race24:sweep"
_OUTCOMES = tuple(AppendResult)

# The flags that append.lua may add to an outcome.
_NEWS_IS_HELD = 4
_HAD_EXPIRED = 8
_MAY_BE_STORED = 16

_APPEND_PARTS = ("room", "log", "records", "scores", "totals", "news")

_HEARTBEAT_GRACE_SECONDS = 5
"""Seconds for every server to write its heartbeat again, after the shard that has it is back."""

_REWRITE_WAIT_SECONDS = 10
"""Seconds that a deletion waits for Redis's files to be rewritten. The work goes on after that."""

_encode = msgspec.json.Encoder().encode


class _Call(msgspec.Struct, omit_defaults=True):
    """The small arguments of append.lua, which are sent as one JSON object."""

    version: int
    previous: str
    server: str
    listening: bool = False
    not_after: int = 0
    waiting_since: int = 0
    replace: bool = False
    hold_news: bool = False
    shred: bool = False
    batch: str | None = None
    expires_at: int | None = None
    keep: int | None = None
    scores: Scoreboard | None = None
    totals: Scoreboard | None = None


def _arguments(call: _Call, change: Change | None) -> list[Argument]:
    """Add the change to `call`, and return all the arguments of append.lua."""
    if change is None:
        return [_encode(call)]
    call.batch = change.batch
    call.expires_at = change.expires_at
    call.keep = change.keep
    call.scores = change.scores
    call.totals = change.totals
    call.shred = change.shred
    arguments: list[Argument] = [_encode(call), change.events, change.snapshot or b""]
    for record in change.records.items():
        arguments += record
    return arguments


def _key(code: str, part: str) -> str:
    return f"race24:{{{code}}}:{part}"


def _keys(code: str, *parts: str) -> list[str]:
    prefix = _key(code, "")
    return [prefix + part for part in parts]


class RedisStore(Store):
    shared = True

    _client: Client
    _feed: Feed
    _shards: Shards
    _rewriter: Rewriter

    def __init__(self, url: str) -> None:
        self._address = read_url(url)
        self.description = f"Redis at {self._address.shown}"
        self._id = secrets.token_hex(4)
        self._publishing: set[asyncio.Task[Any]] = set()
        self._closing = AsyncExitStack()
        self._quiet_until = float("inf")  # Until it is open, the caller reports any failure.
        self._ways_to_lose_data: list[str] = []
        self._keeps_deleted_data = False

    @property
    def is_partly_away(self) -> bool:
        return bool(self._shards.away)

    @property
    def keeps_deleted_data(self) -> bool:
        return self._keeps_deleted_data

    async def open(self) -> list[str]:
        self._client = await connect(self._address)
        self._feed = Feed(self._client)
        self._shards = Shards(self._client)
        self._rewriter = Rewriter(self._client)
        for part in (self._client, self._feed, self._shards, self._rewriter):
            self._closing.push_async_callback(part.close)
        findings = await inspect(self._client)
        self._ways_to_lose_data = [finding.text for finding in findings if finding.loses_data]
        if found := await self._send(_FORMAT_KEY, "GET", _FORMAT_KEY):
            check_format(int(found), self.description)
        else:
            await self._send(_FORMAT_KEY, "SET", _FORMAT_KEY, FORMAT, "NX")
        self._quiet_until = 0
        return [finding.text for finding in findings]

    async def check_durable(self) -> None:
        if self._ways_to_lose_data:
            raise StoreError("\n".join(self._ways_to_lose_data))

    async def upgrade(self) -> None:
        if int(await self._send(_FORMAT_KEY, "GET", _FORMAT_KEY) or 0) < FORMAT:
            for key in await self._scan(_key("*", "*")):  # Format 1 had Redis expire them.
                await self._send(key, "PERSIST", key)
        # A server may start while a replica is behind. No room's write gets there before this one.
        await self._run(UPGRADE, [_FORMAT_KEY], FORMAT, confirmed=False)

    async def close(self) -> None:
        await self._closing.aclose()

    async def time(self) -> float:
        return await self._shards.time()

    async def append(
        self,
        code: str,
        after: LogPosition,
        change: Change | None,
        conditions: WriteConditions = NO_CONDITIONS,
    ) -> AppendResult:
        keys = _keys(code, *_APPEND_PARTS)
        call = _Call(
            version=after.version,
            previous=after.batch,
            server=self._id,
            listening=self._feed.is_listening(keys[-1]),
            not_after=conditions.not_after,
            waiting_since=conditions.waiting_since,
        )
        return await self._write(keys, call, change)

    async def replace(self, code: str, change: Change) -> None:
        keys = _keys(code, *_APPEND_PARTS)
        call = _Call(EMPTY_LOG.version, EMPTY_LOG.batch, self._id, replace=True)
        await self._write(keys, call, change)

    async def _write(self, keys: list[str], call: _Call, change: Change | None) -> AppendResult:
        call.hold_news = self._client.has_had_replicas
        answer: int = await self._run(APPEND, keys, *_arguments(call, change))
        outcome = _OUTCOMES[answer % len(_OUTCOMES)]
        if change is None:
            return outcome
        if answer & _NEWS_IS_HELD:
            head = f"{call.version + 1} {change.batch} {call.previous} "
            self._publish(keys[-1], head.encode() + change.events)
        if change.shred and (outcome == AppendResult.STORED or answer & _MAY_BE_STORED):
            rewriting = self._rewriter.rewrite(self._client.node_of(keys[0]))
            if not answer & _HAD_EXPIRED:  # Nobody waits for those, and many can share a rewrite.
                await asyncio.wait([rewriting], timeout=_REWRITE_WAIT_SECONDS)
                self._keeps_deleted_data = not (rewriting.done() and rewriting.result())
        return outcome

    async def read(self, code: str, after: LogPosition) -> list[Entry]:
        rows = await self._run(READ, _keys(code, "room", "log"), after.version, after.batch)
        return [] if rows is None else require_continuation(after, _entries(rows))

    async def load(self, code: str, *, with_records: bool = False) -> StoredRoom | None:
        keys = _keys(code, "room", "log", "records")
        found = await self._run(LOAD, keys, int(with_records))
        if found is None:
            return None
        (snapshot, version, batch, expires_at), rows, records = found
        position = LogPosition(int(version), batch.decode())
        return StoredRoom(snapshot, position, _entries(rows), int(expires_at), _pairs(records))

    async def records(self, code: str, names: Sequence[str]) -> dict[str, bytes]:
        key = _key(code, "records")
        found = await self._send(key, "HMGET", key, *names, confirmed=True) if names else []
        return {name: record for name, record in zip(names, found, strict=True) if record}

    async def scoreboard(self, code: str, name: str) -> dict[str, int]:
        key = _key(code, name)
        scores = _pairs(await self._send(key, "ZRANGE", key, 0, -1, "WITHSCORES", confirmed=True))
        return {player: int(score) for player, score in scores.items()}

    async def codes(self, *, expired_by: int | None = None) -> list[str]:
        keys = await self._scan(_key("*", "room"))
        if expired_by is not None:
            dates = {key: await self._send(key, "HGET", key, "expires_at") for key in keys}
            keys = [key for key, date in dates.items() if date and int(date) <= expired_by]
        return sorted(key.partition("{")[2].partition("}")[0] for key in keys)

    async def sweep_note(self) -> bytes | None:
        note: bytes | None = await self._send(_SWEEP_KEY, "GET", _SWEEP_KEY)
        return note

    async def keep_sweep_note(self, note: bytes) -> None:
        await self._send(_SWEEP_KEY, "SET", _SWEEP_KEY, note)

    async def _scan(self, pattern: str) -> list[str]:
        found: set[bytes] = set()
        for node in self._client.primaries():
            cursor = None
            while cursor != 0:
                scan = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                cursor, keys = await self._ask(node, *scan)
                found.update(keys)
        return [key.decode() for key in found]

    def follow(self, code: str, follower: Follower) -> None:
        self._feed.follow(_key(code, "news"), follower)

    def unfollow(self, code: str) -> None:
        self._feed.unfollow(_key(code, "news"))

    def publish_transient(self, code: str, news: bytes) -> None:
        self._publish(_key(code, "news"), TRANSIENT + news)

    def _publish(self, channel: str, message: bytes) -> None:
        task = asyncio.create_task(self._send(channel, "SPUBLISH", channel, message))
        self._publishing.add(task)
        task.add_done_callback(self._published)

    def _published(self, task: asyncio.Task[Any]) -> None:
        self._publishing.remove(task)
        if not task.cancelled():
            task.exception()  # News may be lost, so the error is only marked as seen.

    async def heartbeat(self, server: str, now: int) -> None:
        key = f"race24:server:{server}"
        if not self._shards.was_away(self._client.node_of(key), within=0.5):
            await self._send(key, "SET", key, now, "EX", HEARTBEAT_KEPT)

    async def heartbeats(self, servers: Collection[str]) -> dict[str, int]:
        return {server: await self._heartbeat(f"race24:server:{server}") for server in servers}

    async def _heartbeat(self, key: str) -> int:
        """Return a server's latest heartbeat, or the present time if its shard was just away.

        A server must not count as silent only because the shard with its heartbeat was.
        """
        if self._shards.was_away(self._client.node_of(key), within=_HEARTBEAT_GRACE_SECONDS):
            return int(await self.time())
        return int(await self._send(key, "GET", key) or 0)

    async def _run(
        self, script: Script, keys: list[str], *arguments: Argument, confirmed: bool = True
    ) -> Any:
        try:
            return await self._client.run(script, keys, *arguments, confirmed=confirmed)
        except FAILURES as error:
            raise self._explain(error, self._client.node_of(keys[0])) from None

    async def _send(self, key: str, *command: Argument, confirmed: bool = False) -> Any:
        try:
            return await self._client.send(key, *command, confirmed=confirmed)
        except FAILURES as error:
            raise self._explain(error, self._client.node_of(key)) from None

    async def _ask(self, node: str, *command: Argument) -> Any:
        try:
            return await self._client.ask(node, *command)
        except FAILURES as error:
            raise self._explain(error, node) from None

    def _explain(self, error: Exception, node: str) -> StoreError:
        """Turn an error into a `StoreError`, and log a refusal at most once a minute.

        Nothing else would report it: a room retries silently, and no probe runs a room's commands.
        """
        explained = explain(error, node)
        if isinstance(explained, Refused) and monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + 60
            log.warning("%s", explained)
        return explained


def _pairs(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}


def _entries(rows: list[Any]) -> list[Entry]:
    """Turn the rows of a log's stream into entries."""
    entries = []
    for row_id, (_, batch, _, previous, _, events) in rows:  # Names and values alternate.
        version = int(row_id.partition(b"-")[0])
        entries.append(Entry(LogPosition(version, batch.decode()), previous.decode(), events))
    return entries

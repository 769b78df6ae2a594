"""Hearing from other servers through sharded pub/sub."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError

from ..contract import Entry, Follower, LogPosition
from .batcher import SILENCE_SECONDS
from .client import Client
from .errors import FAILURES, explain
from .scripts import ECHO

log = logging.getLogger(__name__)

TRANSIENT = b"whisper "
_RETRY_SECONDS = 0.2
_ECHO_SECONDS = 0.5


class Feed:
    """Keeps each followed channel subscribed on its primary, through any disconnect or failover.

    redis-py's own subscribers stay on a primary that has become a replica, and that of a cluster
    reads its nodes in turn, which makes news wait.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._followers: dict[bytes, Follower] = {}
        self._subscribers: dict[str, _Subscriber] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._unheard: set[bytes] = set()  # channels not heard since their subscriber failed

    def follow(self, channel: str, follower: Follower) -> None:
        self._followers[channel.encode()] = follower
        self._subscribe(channel.encode())

    def unfollow(self, channel: str) -> None:
        self._followers.pop(channel.encode(), None)
        self._unheard.discard(channel.encode())
        for subscriber in self._subscribers.values():
            subscriber.drop(channel.encode())

    def is_listening(self, channel: str) -> bool:
        subscriber = self._subscribers.get(self._client.node_of(channel))
        return subscriber is not None and channel.encode() in subscriber.confirmed

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _subscribe(self, channel: bytes) -> None:
        """Subscribe to a channel on the node that has it now."""
        node = self._client.node_of(channel.decode())
        if node not in self._subscribers:
            self._subscribers[node] = _Subscriber(
                self._client, channel, self._deliver, self._hears_again
            )
            task = asyncio.create_task(self._run_subscriber(node))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)
        self._subscribers[node].add(channel)

    async def _run_subscriber(self, node: str) -> None:
        """Run a node's subscriber until it fails, then subscribe to its channels afresh.

        By then they may belong to other nodes.
        """
        subscriber = self._subscribers[node]
        try:
            await subscriber.run(self._client.connection(node))
        except* FAILURES as errors:
            if subscriber.wanted and not self._unheard:
                cause = explain(errors.exceptions[0], node)
                log.warning("%s News from other servers comes late until it is heard again.", cause)
        self._unheard |= subscriber.wanted
        self._client.recheck_primary(node)
        await asyncio.sleep(_RETRY_SECONDS)
        for channel in self._subscribers.pop(node).wanted:
            self._subscribe(channel)

    def _hears_again(self, channels: set[bytes]) -> None:
        if self._unheard:
            self._unheard -= channels
            if not self._unheard:
                log.info("News from other servers is heard again.")

    def _deliver(self, channel: bytes, message: bytes | None) -> None:
        """Pass a message to the channel's follower. None means that it has just been subscribed."""
        follower = self._followers.get(channel)
        if follower is None:
            return
        if message is None:
            follower.may_have_missed()
        elif message.startswith(TRANSIENT):
            follower.heard_transient(message.removeprefix(TRANSIENT))
        else:
            version, batch, previous, events = message.split(b" ", 3)
            follower.heard(
                Entry(LogPosition(int(version), batch.decode()), previous.decode(), events)
            )


class _Subscriber:
    """Holds the subscriptions on one connection, for as long as that connection lasts.

    It also listens to a channel of its own, and publishes there as a room would. That echo proves
    that the connection is alive, that it is on the primary, and that the user has the rights.
    """

    def __init__(
        self,
        client: Client,
        first_channel: bytes,
        deliver: Callable[[bytes, bytes | None], None],
        on_echo: Callable[[set[bytes]], None],
    ) -> None:
        self.wanted: set[bytes] = set()
        self.confirmed: set[bytes] = set()
        self._client = client
        self._deliver = deliver
        self._on_echo = on_echo
        self._echo = first_channel + b":" + secrets.token_hex(4).encode()  # in the same slot
        self._outbox: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue()
        self._outbox.put_nowait(("SSUBSCRIBE", self._echo))
        self._leaving: list[bytes] = []
        self._is_open = False
        self._silent_seconds = 0.0

    def add(self, channel: bytes) -> None:
        self.wanted.add(channel)
        self._outbox.put_nowait(("SSUBSCRIBE", channel))

    def drop(self, channel: bytes) -> None:
        if channel in self.wanted:
            self.wanted.remove(channel)
            self.confirmed.discard(channel)
            self._leaving.append(channel)
            self._outbox.put_nowait(("SUNSUBSCRIBE", channel))

    async def run(self, connection: AbstractConnection) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._watch())
                await connection.connect()
                group.create_task(self._read(connection))
                group.create_task(self._write(connection))
        finally:
            self.confirmed.clear()
            await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            await connection.send_command(*await self._outbox.get())

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response()
            self._is_open = True
            self._silent_seconds = 0
            match reply:
                case [b"smessage", self._echo, _]:
                    self._on_echo(self.confirmed)
                case [b"smessage", channel, message]:
                    self._deliver(channel, message)
                case [b"ssubscribe", channel, _] if channel in self.wanted:
                    self.confirmed.add(channel)
                    self._deliver(channel, None)
                case [b"sunsubscribe", channel, _] if channel in self._leaving:
                    self._leaving.remove(channel)
                case [b"sunsubscribe", _, _]:
                    raise RedisConnectionError("a channel has moved to another node")

    async def _watch(self) -> None:
        while self._silent_seconds < SILENCE_SECONDS:
            await asyncio.sleep(_ECHO_SECONDS)
            self._silent_seconds += _ECHO_SECONDS
            if self._is_open and await self._is_left_behind():
                raise RedisConnectionError("another node has become the primary")
        raise RedisConnectionError("it does not answer")

    async def _is_left_behind(self) -> bool:
        """Publish an echo, and return whether the primary had no subscriber to hear it."""
        with suppress(RedisConnectionError):  # The echo goes out on another connection.
            return not await self._client.run(ECHO, [self._echo.decode()])
        return False

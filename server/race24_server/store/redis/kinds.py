"""redis-py's clients for one Redis, for Sentinel and for a cluster, behind one interface.

They find the primaries and follow them. Their retries are off: only the caller can know whether
a write whose reply was lost may go again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import Any, cast

from redis.asyncio import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.sentinel import SentinelConnectionPool
from redis.exceptions import (
    AskError,
    MasterDownError,
    MovedError,
    ReadOnlyError,
    ResponseError,
    SlotNotCoveredError,
)
from redis.exceptions import ConnectionError as RedisConnectionError

from ..contract import StoreError
from .batcher import SILENCE_SECONDS, Argument, Command
from .client import BASE_OPTIONS, DIRECT_SECONDS, NO_RETRY, Client, connection_options
from .errors import FAILURES, explain
from .tls import SentinelTlsConnection, TlsConnection
from .url import Address

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5
"""How often to ask where the primaries are: a Sentinel always, and a cluster when in doubt."""

# redis-py logs every failed attempt to reach a cluster that is down. We log that once.
logging.getLogger("redis.asyncio.cluster").setLevel(logging.CRITICAL)


class _Single(Client):
    def __init__(self, address: Address, redis: Redis) -> None:
        super().__init__(address)
        self._name = address.shown
        self._redis = redis
        # Keep one connection, as taking one from the pool adds a third to an append's cost.
        self._connection = cast(Connection, self.connection(self._name))

    def primaries(self) -> list[str]:
        return [self._name]

    def node_of(self, key: str) -> str:
        return self._name

    def connection(self, node: str) -> AbstractConnection:
        connection: AbstractConnection = self._redis.connection_pool.make_connection()
        return connection

    async def is_still_primary(self, node: str) -> bool:
        """Hang up and return True, as there is no other node to ask.

        A hosted Redis moves its address to its new primary. So the next call dials it afresh, and
        its caller sees who answers.
        """
        await self._hang_up(node)
        return True

    async def close(self) -> None:
        await super().close()
        await self._hang_up(self._name)

    async def execute(self, node: str, commands: list[Command]) -> list[Any]:
        connection = self._connection
        results = []
        try:
            await self._redis.connection_pool.ensure_connection(connection)
            await connection.send_packed_command(connection.pack_commands(commands))
            for command in commands:
                try:
                    results.append(await self._redis.parse_response(connection, str(command[0])))
                except ResponseError as error:
                    results.append(error)
        except BaseException:
            await self._hang_up(node)
            raise
        for result in results:
            # A hosted Redis moves its name to the new primary, and leaves old connections open.
            if isinstance(result, (ReadOnlyError, MasterDownError)):
                await self._hang_up(node)
        return results

    async def _hang_up(self, node: str) -> None:
        await self._connection.disconnect(nowait=True)


class _Sentinel(_Single):
    def __init__(self, address: Address) -> None:
        tls = {name: value for name, value in address.options.items() if name.startswith("ssl_")}
        sentinel_options = (
            BASE_OPTIONS | tls | address.sentinel_login | {"ssl": address.tls, "retry": NO_RETRY}
        )
        sentinel_options |= {"socket_timeout": 1, "socket_connect_timeout": 2}
        self._sentinels = Sentinel(address.hosts, sentinel_kwargs=sentinel_options)
        options = connection_options(address, SentinelTlsConnection)
        super().__init__(address, self._sentinels.master_for(address.service, **options))
        self._pool = cast(SentinelConnectionPool, self._redis.connection_pool)
        self._watcher = asyncio.create_task(self._watch_primaries())

    async def listed_replicas(self, node: str) -> set[str]:
        name = self._address.service
        lists = await _answers_in_time(
            one.sentinel_slaves(name) for one in self._sentinels.sentinels
        )
        return {f"{replica['ip']}:{replica['port']}" for listed in lists for replica in listed}

    async def is_still_primary(self, node: str) -> bool:
        """Whether at least half of the URL's Sentinels answer, and none doubts this primary."""
        expected = {"ip": self._connection.host, "port": self._connection.port, "flags": "master"}
        asked = (sentinel.sentinel_masters() for sentinel in self._sentinels.sentinels)
        answers = await _answers_in_time(asked)
        enough_answered = 2 * len(answers) >= len(self._sentinels.sentinels)
        return enough_answered and all(
            expected.items() <= primaries.get(self._address.service, {}).items()
            for primaries in answers
        )

    async def _watch_primaries(self) -> None:
        """Keep asking the Sentinels for the primary, and hang up when it has changed.

        A primary that has been replaced may not learn of it for ten seconds.
        """
        is_lost = False
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                await self._pool.get_master_address()
            except FAILURES as error:
                # Games go on without the Sentinels, so nothing else would report this.
                # Before their first answer, whoever is opening the store reports it.
                if self._pool.master_address and not is_lost:
                    is_lost = True
                    log.warning("%s No failover can be followed.", explain(error, self._name))
            else:
                if is_lost:
                    log.info("A Sentinel names the primary again.")
                is_lost = False
            if not self._pool.owns_connection(self._connection):
                await self._hang_up(self._name)

    async def close(self) -> None:
        self._watcher.cancel()
        await asyncio.wait([self._watcher])
        await super().close()
        with suppress(*FAILURES):
            await self._sentinels.aclose()


class _Cluster(Client):
    def __init__(self, address: Address, host: str, port: int) -> None:
        super().__init__(address)
        self._url_hosts = address.hosts
        self._watcher: asyncio.Task[None] | None = None
        self.cluster = RedisCluster(
            host,
            port,
            retry=NO_RETRY,
            require_full_coverage=False,
            reinitialize_steps=1,
            topology_refresh_min_interval=_LOOK_SECONDS,
            **BASE_OPTIONS,
        )
        # The constructor takes only some of a connection's options, and no class for it.
        options = connection_options(address, TlsConnection)
        self.cluster.get_connection_kwargs().update(options)
        (first,) = self.cluster.nodes_manager.startup_nodes.values()
        first.connection_class = options.pop("connection_class", first.connection_class)
        first.connection_kwargs.update(options)

    def primaries(self) -> list[str]:
        return [node.name for node in self.cluster.get_primaries()]

    def node_of(self, key: str) -> str:
        try:
            return self.cluster.nodes_manager.get_node_from_slot(self.cluster.keyslot(key)).name
        except SlotNotCoveredError:
            return "a slot with no node"

    def connection(self, node: str) -> AbstractConnection:
        found = self._node(node)
        return found.connection_class(**found.connection_kwargs)

    def recheck_primary(self, node: str) -> None:
        """Read the cluster's layout again.

        redis-py does so after an error, but cannot know that a node has fallen silent.
        """
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._reread_layout(node))

    async def _reread_layout(self, doubted: str) -> None:
        """Read the layout and then pause, which limits how often it is read."""
        await self._read_layout(doubted)
        await asyncio.sleep(_LOOK_SECONDS)

    async def _read_layout(self, doubted: str) -> None:
        with suppress(*FAILURES):
            async with asyncio.timeout(2):
                await self.cluster.nodes_manager.initialize(self._url_hosts, doubted)

    async def listed_replicas(self, node: str) -> set[str]:
        shards = self.cluster.nodes_manager.slots_cache.values()
        replicas = next((others for primary, *others in shards if primary.name == node), [])
        return {replica.name for replica in replicas}

    async def is_still_primary(self, node: str) -> bool:
        """Whether most primaries answer, counting this one, and each lists it as a primary."""
        others = [primary for primary in self.primaries() if primary != node]
        layouts = await _answers_in_time(
            self.ask_directly(other, "CLUSTER", "SLOTS") for other in others
        )
        most_answered = 2 * (len(layouts) + 1) > len(others) + 1
        return most_answered and all(node in _primaries_in(layout) for layout in layouts)

    async def send(self, key: str, *command: Argument, confirmed: bool = False) -> Any:
        """Run a command on the node that has `key`, and follow any redirection.

        A redirected command has not run. It goes on alone, so that its batch need not wait.
        """
        node = self.node_of(key)
        try:
            return await self.ask(node, *command, confirmed=confirmed)
        except AskError as error:
            if confirmed and self.has_had_replicas:  # Only a batch waits for them.
                if not isinstance(error, MovedError):
                    raise
                await self._read_layout(node)
                return await self.ask(self.node_of(key), *command, confirmed=True)
            async with asyncio.timeout(SILENCE_SECONDS):
                return await self.cluster.execute_command(*command, target_nodes=self._node(node))

    async def close(self) -> None:
        await super().close()
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        with suppress(*FAILURES):
            await self.cluster.aclose()

    def _node(self, name: str) -> ClusterNode:
        if node := self.cluster.get_node(node_name=name):
            return node
        self.recheck_primary(name)
        raise RedisConnectionError("the cluster does not list it")

    async def execute(self, node: str, commands: list[Command]) -> list[Any]:
        pipeline = self.cluster.pipeline()
        target = self._node(node)
        for command in commands:
            pipeline.execute_command(*command, target_nodes=target)
        return await pipeline.execute(raise_on_error=False, allow_redirections=False)

    async def _hang_up(self, node: str) -> None:
        self.recheck_primary(node)
        with suppress(*FAILURES):
            await self._node(node).disconnect_free_connections()


def _primaries_in(layout: list[Any]) -> set[str]:
    """Return the addresses of the primaries in an answer to CLUSTER SLOTS."""
    primaries = (primary for _first_slot, _last_slot, primary, *_replicas in layout)
    return {f"{host.decode()}:{port}" for host, port, *_ in primaries}


async def _answers_in_time(questions: Iterable[Awaitable[Any]]) -> list[Any]:
    """Ask all the questions at once, and return the answers that come in time."""

    async def in_time(question: Awaitable[Any]) -> Any:
        with suppress(*FAILURES):
            return await asyncio.wait_for(question, DIRECT_SECONDS)
        return None

    found = await asyncio.gather(*map(in_time, questions))
    return [answer for answer in found if answer is not None]


async def connect(address: Address) -> Client:
    """Return the right kind of client for the first of the URL's hosts that answers."""
    if address.service:
        return _Sentinel(address)
    places: list[dict[str, Any]] = [{"host": host, "port": port} for host, port in address.hosts]
    for place in places or [{}]:
        try:
            return await _connect_to(address, place)
        except FAILURES as error:
            failure = explain(error, address.shown)
    raise StoreError(f"{failure}{_about_tls(address, str(failure))}")


def _about_tls(address: Address, message: str) -> str:
    """Return advice if the error suggests that the URL is wrong about TLS.

    A plain port leaves a handshake unanswered, and a TLS port hangs up on plain text.
    """
    if address.tls and "does not answer" in message:
        return " If it has no TLS, begin the URL with redis://."
    if address.hosts and not address.tls and ("reset by peer" in message or "closed by" in message):
        return " If it wants TLS, begin the URL with rediss://."
    return ""


async def _connect_to(address: Address, place: dict[str, Any]) -> Client:
    redis = Redis.from_pool(ConnectionPool(**connection_options(address, TlsConnection), **place))
    async with asyncio.timeout(SILENCE_SECONDS):
        async with redis:
            info = await redis.info()
        if info.get("cluster_enabled") and place:
            client = _Cluster(address, **place)
            await client.cluster.initialize()
            return client
    if "sentinel_masters" in info:
        raise StoreError(
            f"Redis at {address.shown} is a Sentinel. Write redis+sentinel://host:port/name."
        )
    if len(address.hosts) > 1:
        raise StoreError(f"Redis at {address.shown} is no cluster, so its URL takes one host.")
    return _Single(address, redis)

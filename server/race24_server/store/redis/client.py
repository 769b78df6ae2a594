"""The client interface that the store uses, whether Redis is alone, under Sentinel or a cluster."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    NoScriptError,
    ResponseError,
)

from .batcher import Argument, Batcher, Command
from .replicas import Confirmed, Replicas
from .scripts import Script
from .tls import TlsConnection
from .url import Address

DIRECT_SECONDS = 1
"""A node that takes longer over a question on a connection of its own is taken for down."""

_PROBE_KEYS = [f"race24:{{{number}}}:probe" for number in range(1000)]

NO_RETRY = Retry(NoBackoff(), 0)
BASE_OPTIONS: dict[str, Any] = {"protocol": 2, "socket_timeout": None, "driver_info": None}


class Node(NamedTuple):
    """One Redis process, which can be asked about itself."""

    name: str
    ask: Callable[..., Awaitable[Any]]

    async def setting(self, name: str) -> str | None:
        """Return a setting's value, or None where CONFIG is turned off, as on hosted services."""
        try:
            settings: dict[str, str] = await self.ask("CONFIG GET", name)
        except ResponseError:
            return None
        return settings.get(name)


class Client(ABC):
    """Sends commands to Redis's nodes. A node is named by its address, which is safe to show."""

    def __init__(self, address: Address) -> None:
        self.has_had_replicas = False
        self._address = address
        self._batchers: dict[str, Batcher] = {}
        self._replicas: dict[str, Replicas] = {}
        self._most_nodes = 0

    @abstractmethod
    def primaries(self) -> list[str]: ...

    @abstractmethod
    def node_of(self, key: str) -> str: ...

    @abstractmethod
    def connection(self, node: str) -> AbstractConnection:
        """Return a new connection to a node, outside the pool, for subscriptions."""

    def recheck_primary(self, node: str) -> None:
        """Note that this node may no longer be the primary for what was asked of it."""
        return

    @abstractmethod
    async def is_still_primary(self, node: str) -> bool:
        """Whether the nodes that could replace this primary can be asked, and have not done so."""

    async def listed_replicas(self, node: str) -> set[str]:
        """Return the addresses of the replicas that could be promoted in this primary's place."""
        return set()

    def keys_by_node(self) -> dict[str, str]:
        """Return a key on each primary, in an order that all servers agree on.

        The keys only direct a script to its node. Nothing is ever kept under them.
        """
        keys: dict[str, str] = {}
        wanted = set(self.primaries())
        for key in _PROBE_KEYS:
            keys.setdefault(self.node_of(key), key)
            if wanted <= keys.keys():
                break
        return keys

    def primary(self, node: str) -> Node:
        return Node(node, partial(self.ask, node))

    def replica(self, address: str) -> Node:
        return Node(address, partial(self.ask_directly, address))

    def has_lost_a_node(self) -> bool:
        """Whether Redis has fewer nodes than this client has seen, or been told of."""
        return self._count_nodes() < self._most_nodes or any(
            shard.connected < len(shard.listed) for shard in self._shards()
        )

    def _count_nodes(self) -> int:
        return sum(1 + shard.connected for shard in self._shards())

    def _shards(self) -> list[Replicas]:
        return [self._replicas[node] for node in self.primaries() if node in self._replicas]

    def note_replicas(self) -> None:
        """Note that the number of a primary's replicas has changed."""
        self.has_had_replicas = True
        self._most_nodes = max(self._most_nodes, self._count_nodes())

    def ask(self, node: str, *command: Argument, confirmed: bool = False) -> asyncio.Future[Any]:
        """Send a command in a primary's next batch.

        If `confirmed`, the answer comes only once no failover can undo what it reports.
        """
        if node not in self._batchers:
            replicas = self._replicas[node] = Replicas(self, node)
            self._batchers[node] = Batcher(replicas.execute, partial(self._hang_up, node))
        return self._batchers[node].send(Confirmed(command) if confirmed else command)

    async def ask_directly(self, address: str, *command: Argument) -> Any:
        """Ask any node at host:port, on a connection of its own."""
        host, _, port = address.rpartition(":")
        options = connection_options(self._address, TlsConnection)
        options.update(host=host, port=int(port))
        if options.pop("path", None):  # The URL names a Unix socket.
            del options["connection_class"]
        redis = Redis.from_pool(ConnectionPool(**options))
        async with redis, asyncio.timeout(DIRECT_SECONDS):
            return await redis.execute_command(*command)

    def send(self, key: str, *command: Argument, confirmed: bool = False) -> Any:
        """Return an awaitable that runs a command on the node that has `key`."""
        return self.ask(self.node_of(key), *command, confirmed=confirmed)

    async def run(
        self, script: Script, keys: list[str], *arguments: Argument, confirmed: bool = False
    ) -> Any:
        """Run a script by its hash, and send its source if the node does not know it yet."""
        call = (len(keys), *keys, *arguments)
        try:
            return await self.send(keys[0], "EVALSHA", script.sha, *call, confirmed=confirmed)
        except NoScriptError:
            return await self.send(keys[0], "EVAL", script.source, *call, confirmed=confirmed)

    async def close(self) -> None:
        for batcher in list(self._batchers.values()):
            await batcher.close()

    @abstractmethod
    async def execute(self, node: str, commands: list[Command]) -> list[Any]:
        """Run the commands as one pipeline. A refused command has its error as its result."""

    @abstractmethod
    async def _hang_up(self, node: str) -> None:
        """Drop the idle connections, so that the next call dials afresh."""


def connection_options(address: Address, tls_class: type[TlsConnection]) -> dict[str, Any]:
    options = address.options | BASE_OPTIONS | {"retry": NO_RETRY}
    if address.tls:
        options |= {"connection_class": tls_class, "url_hosts": [host for host, _ in address.hosts]}
    return options

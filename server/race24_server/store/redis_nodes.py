"""Which Redis node holds a key: the only one, or one of a cluster."""

import asyncio
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.crc import key_slot
from redis.exceptions import AskError, MovedError, RedisError

from .redis_pipeline import Argument, Pipeline

Node = tuple[str, int] | None
"""A host and a port, or None for the node in the URL."""


class Nodes:
    def __init__(self, url: str) -> None:
        # The pool only reads the URL. Its timeouts and silent retries are not wanted.
        self._template = ConnectionPool.from_url(url, protocol=2, socket_timeout=None)
        self._pipelines: dict[Node, Pipeline] = {}
        self._first_slots: list[int] = []
        self._owners: list[Node] = []
        self._remapping: asyncio.Task[None] | None = None

    @property
    def address(self) -> str:
        """Where the URL points, without its password."""
        options = self._template.connection_kwargs
        return options.get("path") or f"{options.get('host')}:{options.get('port', 6379)}"

    @property
    def masters(self) -> list[Node]:
        return list(dict.fromkeys(self._owners)) or [None]

    async def discover(self) -> None:
        if b"cluster_enabled:1" in await self.pipeline(None).send("INFO", "cluster"):
            await self._map_slots(None)

    async def _map_slots(self, asked: Node) -> None:
        ranges = sorted(await self.pipeline(asked).send("CLUSTER", "SLOTS"), key=lambda r: r[0])
        fallback = self._template.connection_kwargs.get("host", "localhost")
        if ranges:
            self._first_slots = [first for first, *_ in ranges]
            self._owners = [((m[0] or b"").decode() or fallback, m[1]) for _, _, m, *_ in ranges]

    def remap(self) -> None:
        """Learn the cluster's layout again, from any node that answers."""
        if self._owners and (self._remapping is None or self._remapping.done()):
            self._remapping = asyncio.create_task(self._remap())

    async def _remap(self) -> None:
        for node in [*self.masters, None]:
            with suppress(RedisError, OSError):
                await self._map_slots(node)
                return

    def node_of(self, key: str) -> Node:
        if not self._owners:
            return None
        return self._owners[bisect_right(self._first_slots, key_slot(key.encode())) - 1]

    def connection(self, node: Node) -> AbstractConnection:
        place: dict[str, Any] = {"host": node[0], "port": node[1]} if node else {}
        return self._template.connection_class(**self._template.connection_kwargs | place)

    def pipeline(self, node: Node) -> Pipeline:
        if node not in self._pipelines:
            self._pipelines[node] = Pipeline(lambda: self.connection(node))
        return self._pipelines[node]

    async def send(self, key: str, *command: Argument) -> Any:
        """Run a command where `key` lives. A redirected command has not run, so it can go again."""
        try:
            return await self.pipeline(self.node_of(key)).send(*command)
        except AskError as redirect:
            if isinstance(redirect, MovedError):
                self.remap()
            there = self.pipeline((redirect.host, redirect.port))
            return (await asyncio.gather(there.send("ASKING"), there.send(*command)))[1]

    async def close(self) -> None:
        if self._remapping:
            self._remapping.cancel()
        for pipeline in list(self._pipelines.values()):
            await pipeline.close()

"""Having Redis write its files afresh, so that they no longer hold what has been deleted."""

import asyncio
import logging
from collections.abc import Callable

from redis.exceptions import ResponseError

from ..contract import StoreError
from .client import Client, Node
from .errors import FAILURES, explain
from .replicas import Info, replicas_in

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.05
_LONGEST_SECONDS = 3600
_CATCH_UP_SECONDS = 5


class Rewriter:
    """Rewrites one shard's files at a time. All who ask meanwhile share its next rewrite."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._next: dict[str, asyncio.Task[bool]] = {}  # by primary, until it begins
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[bool]] = set()

    def rewrite(self, primary: str) -> asyncio.Task[bool]:
        """The task tells whether all that was deleted before this call has left every file."""
        if primary not in self._next:
            task = self._next[primary] = asyncio.create_task(self._in_turn(primary))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)
        return self._next[primary]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _in_turn(self, primary: str) -> bool:
        async with self._turn:
            del self._next[primary]
            is_clean = await self._with_replicas(self._client.primary(primary), offset=0)
        if self._client.has_lost_a_node():
            log.warning("A node of Redis is away, and its files may still hold deleted data.")
            return False
        return is_clean

    async def _with_replicas(self, node: Node, offset: int) -> bool:
        """Rewrite a node's files and its replicas', once it has come as far as `offset`."""
        try:
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                info = await _until(node, lambda now: now.get("master_repl_offset", 0) >= offset)
        except FAILURES as error:
            return _failed(explain(error, node.name))
        offset = offset or info.get("master_repl_offset", 0)
        replicas = map(self._client.replica, replicas_in(info))
        outcomes = await asyncio.gather(
            _rewrite(node, info), *(self._with_replicas(replica, offset) for replica in replicas)
        )
        return all(outcomes)


async def _rewrite(node: Node, info: Info) -> bool:
    try:
        async with asyncio.timeout(_LONGEST_SECONDS):
            if info.get("aof_enabled", True):
                await _write(node, "BGREWRITEAOF", "aof_last_bgrewrite_status")
            if await _may_have_a_snapshot(node, info):
                await _write(node, "BGSAVE", "rdb_last_bgsave_status")
    except StoreError as error:
        return _failed(error)
    except FAILURES as error:
        return _failed(explain(error, node.name))
    return True


async def _may_have_a_snapshot(node: Node, info: Info) -> bool:
    """Redis does not say whether it has one, and one from long ago may lie beside its other file.

    So only a Redis that keeps nothing on disk is spared.
    """
    signs = ("aof_enabled", "rdb_saves", "rdb_last_load_keys_loaded", "sync_full", "master_host")
    return any(map(info.get, signs)) or await node.setting("save") != ""


async def _write(node: Node, command: str, status: str) -> None:
    """A write that is under way may have begun before the deletion, so it does not count."""
    while True:
        await _until(node, _is_idle)
        try:
            await node.ask(command)
            break
        except ResponseError as error:
            if not any(words in str(error) for words in ("in progress", "child process")):
                raise
        await asyncio.sleep(_POLL_SECONDS)
    if (await _until(node, _is_idle)).get(status) != "ok":
        raise StoreError(f"Redis at {node.name} could not finish {command}. Its log says why.")


def _is_idle(info: Info) -> bool:
    work = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    return not any(map(info.get, work))


async def _until(node: Node, condition: Callable[[Info], bool]) -> Info:
    while True:
        info: Info = await node.ask("INFO")
        if condition(info):
            return info
        await asyncio.sleep(_POLL_SECONDS)


def _failed(cause: StoreError) -> bool:
    log.warning("%s Deleted data stays in its files until it runs BGREWRITEAOF and BGSAVE.", cause)
    return False

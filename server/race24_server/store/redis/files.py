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
    """Rewrites one shard's files at a time. Callers that ask meanwhile share its next rewrite."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._queued: dict[str, asyncio.Task[bool]] = {}  # by primary, until it begins
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[bool]] = set()

    def rewrite(self, primary: str) -> asyncio.Task[bool]:
        """Return a task whose result says whether all earlier deletions have left every file."""
        if primary not in self._queued:
            task = self._queued[primary] = asyncio.create_task(self._rewrite_shard(primary))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)
        return self._queued[primary]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _rewrite_shard(self, primary: str) -> bool:
        async with self._lock:
            del self._queued[primary]
            is_clean = await self._rewrite_with_replicas(self._client.primary(primary), offset=0)
        if self._client.has_lost_a_node():
            log.warning("A node of Redis is away, and its files may still hold deleted data.")
            return False
        return is_clean

    async def _rewrite_with_replicas(self, node: Node, offset: int) -> bool:
        """Rewrite the files of a node and its replicas, once it has replicated up to `offset`."""
        try:
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                info = await _poll_until(
                    node, lambda now: now.get("master_repl_offset", 0) >= offset
                )
        except FAILURES as error:
            return _report_failure(explain(error, node.name))
        offset = offset or info.get("master_repl_offset", 0)
        replicas = map(self._client.replica, replicas_in(info))
        outcomes = await asyncio.gather(
            _rewrite(node, info),
            *(self._rewrite_with_replicas(replica, offset) for replica in replicas),
        )
        return all(outcomes)


async def _rewrite(node: Node, info: Info) -> bool:
    try:
        async with asyncio.timeout(_LONGEST_SECONDS):
            if info.get("aof_enabled", True):
                await _write_file(node, "BGREWRITEAOF", "aof_last_bgrewrite_status")
            if await _may_have_a_snapshot(node, info):
                await _write_file(node, "BGSAVE", "rdb_last_bgsave_status")
    except StoreError as error:
        return _report_failure(error)
    except FAILURES as error:
        return _report_failure(explain(error, node.name))
    return True


async def _may_have_a_snapshot(node: Node, info: Info) -> bool:
    """Whether the node may have a snapshot file that must be rewritten.

    Redis does not say whether it has one, and one from long ago may lie beside its append-only
    file. So only a Redis that keeps nothing on disk is spared.
    """
    signs = ("aof_enabled", "rdb_saves", "rdb_last_load_keys_loaded", "sync_full", "master_host")
    return any(map(info.get, signs)) or await node.setting("save") != ""


async def _write_file(node: Node, command: str, status: str) -> None:
    """Run a command that writes a file in the background, and wait until it has finished.

    A write that is already under way may have begun before the deletion, so it does not count.
    """
    while True:
        await _poll_until(node, _is_idle)
        try:
            await node.ask(command)
            break
        except ResponseError as error:
            if not any(words in str(error) for words in ("in progress", "child process")):
                raise
        await asyncio.sleep(_POLL_SECONDS)
    info = await _poll_until(node, _is_idle)
    if info.get(status) != "ok":
        raise StoreError(f"Redis at {node.name} could not finish {command}. Its log says why.")


def _is_idle(info: Info) -> bool:
    work = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    return not any(map(info.get, work))


async def _poll_until(node: Node, condition: Callable[[Info], bool]) -> Info:
    """Poll the node's INFO until it meets the condition, and return it."""
    while True:
        info: Info = await node.ask("INFO")
        if condition(info):
            return info
        await asyncio.sleep(_POLL_SECONDS)


def _report_failure(cause: StoreError) -> bool:
    """Log that deleted data stays in a node's files, and return False."""
    log.warning("%s Deleted data stays in its files until it runs BGREWRITEAOF and BGSAVE.", cause)
    return False

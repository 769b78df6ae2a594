"""Checking how a Redis is set up. What cannot work is an error, and the rest are findings."""

import asyncio
from typing import NamedTuple

from redis.exceptions import NoPermissionError, ReadOnlyError, ResponseError

from ..contract import StoreError
from .client import Client, Node
from .errors import FAILURES, explain
from .replicas import Info, replicas_in
from .scripts import RIGHTS

_DURABLE = {"appendonly": "yes", "appendfsync": "always"}
_WAY_AROUND = "A server refuses to start until then, unless it is given --accept-data-loss."


class Finding(NamedTuple):
    text: str
    loses_data: bool = False  # If so, a server refuses to start.


async def inspect(client: Client) -> list[Finding]:
    """Check every primary and its replicas. Raise `StoreError` if no primary can be asked."""
    keys = client.keys_by_node()
    found = await asyncio.gather(
        *(_inspect_primary(client, node, key) for node, key in keys.items())
    )
    errors = [of_node for of_node in found if isinstance(of_node, StoreError)]
    if len(errors) == len(found):
        raise errors[0]
    findings = [Finding(f"{error} Its rooms wait, and the others play on.") for error in errors]
    for of_node in found:
        if isinstance(of_node, list):
            findings += of_node
    return list(dict.fromkeys(findings))


async def _inspect_primary(client: Client, name: str, key: str) -> list[Finding] | StoreError:
    """Return the findings on a primary and its replicas, or the error that prevented asking it."""
    node = client.primary(name)
    try:
        info = await node.ask("INFO")
        if int(str(info["redis_version"]).split(".")[0]) < 7:
            raise StoreError(f"Redis at {name} is {info['redis_version']}; race24 needs 7.0.")
        if info.get("role") == "slave":
            raise ReadOnlyError
        findings = await _check_durability(node, info, f"Redis at {name}")
        findings += await _check_rights(client, name, key)
        if len(client.primaries()) > 1:
            findings += await _check_coverage(node)
        if replicas := replicas_in(info):
            findings += await _check_wait_command(node)
    except FAILURES as error:
        return explain(error, name)
    replica_checks = [_inspect_replica(client.replica(address)) for address in replicas]
    for of_replica in await asyncio.gather(*replica_checks):
        findings += of_replica
    return findings


async def _inspect_replica(node: Node) -> list[Finding]:
    """Check a replica, because its settings become the primary's when it is promoted."""
    try:
        info = await node.ask("INFO")
        if info.get("slave_priority") == 0 and not info.get("cluster_enabled"):
            return []  # Sentinel never promotes it.
        return await _check_durability(node, info, f"The replica of Redis at {node.name}")
    except FAILURES as error:
        return [Finding(f"{explain(error, node.name)} That replica's settings are not checked.")]


async def _check_durability(node: Node, info: Info, subject: str) -> list[Finding]:
    """Check that a node keeps what it is given.

    Only what Redis is known to do counts against it, since a hosted one may hide the rest.
    """
    flushing = await node.setting("appendfsync")
    faults: list[str] = []
    remedy: dict[str, str] = {}
    if info.get("aof_enabled") == 0:
        faults.append("runs without appendonly, so a crash would lose rooms")
        remedy |= _DURABLE
    elif flushing == "no":
        faults.append("never flushes its file, so a power cut would lose points")
        remedy |= _DURABLE
    # No key of a room has a time to live, so the policies named volatile cannot evict one.
    if info.get("maxmemory") != 0 and str(info.get("maxmemory_policy")).startswith("allkeys"):
        faults.append("may evict keys, and rooms with them")
        remedy["maxmemory-policy"] = "noeviction"

    if faults:
        advice = _advice(remedy, has_config=flushing is not None)
        return [
            Finding(f"{subject} {', and '.join(faults)}. {advice} {_WAY_AROUND}", loses_data=True)
        ]
    if "aof_enabled" not in info:
        return [Finding(f"{subject} does not say whether it persists. Ask its provider.")]
    if flushing == "everysec":
        risk = "flushes once a second, so a power cut could lose the last points"
        return [Finding(f"{subject} {risk}. {_advice({'appendfsync': 'always'})}")]
    return []


def _advice(settings: dict[str, str], *, has_config: bool = True) -> str:
    """Say how to change these settings.

    CONFIG SET comes first, as a Redis that is only restarted with appendonly may start empty.
    """
    pairs = " ".join(f"{name} {value}" for name, value in settings.items())
    flags = " ".join(f"--{name} {value}" for name, value in settings.items())
    if has_config:
        return f"Run `redis-cli CONFIG SET {pairs}` there, and from now on start it with `{flags}`."
    return f"Have its provider or its owner set `{pairs}`."


async def _check_coverage(node: Node) -> list[Finding]:
    if await node.setting("cluster-require-full-coverage") != "yes":
        return []
    risk = "One shard of Redis that is down would stop the rooms on all of them."
    return [Finding(f"{risk} Set cluster-require-full-coverage no.")]


async def _check_wait_command(node: Node) -> list[Finding]:
    risk = "so a failover would lose the last points"
    try:
        await node.ask("WAIT", 0, 1)
    except NoPermissionError:
        advice = "Add +wait to the user with ACL SETUSER, on every node."
        text = f"Redis does not let this user run WAIT, {risk}. {advice} {_WAY_AROUND}"
        return [Finding(text, loses_data=True)]
    except ResponseError:
        return [Finding(f"Redis has replicas but no WAIT command, {risk}.")]
    return []


async def _check_rights(client: Client, node: str, key: str) -> list[Finding]:
    channel = key.replace("probe", "news")
    for_rooms, for_news, for_files = await client.run(RIGHTS, [key], channel)
    if for_rooms:
        raise StoreError(
            f"Redis at {node} does not let this user run {_listed(for_rooms)} on ~race24:*."
        )
    warnings = []
    if for_news:
        warnings.append(
            f"Redis does not let this user run {_listed(for_news)} on the channels &race24:*, "
            "so players on different servers see each hand seconds apart."
        )
    if for_files:
        warnings.append(
            f"Redis does not let this user run {_listed(for_files)}, "
            "so deleted data stays in its files. A host who deletes some is told so."
        )
    return [Finding(warning) for warning in warnings]


def _listed(commands: list[bytes]) -> str:
    return b", ".join(commands).decode()

"""Holding back a primary's answers until its replicas have all that those answers report."""

import asyncio
import logging
import re
from collections.abc import Iterable
from time import monotonic
from typing import Any, Protocol

from redis.exceptions import AuthenticationError, ResponseError

from .batcher import Argument, Command
from .errors import FAILURES, Unconfirmed
from .scripts import MARK

log = logging.getLogger(__name__)

Info = dict[str, Any]

LONGEST_WAIT = 45
"""Seconds to wait for a replica that is up, but has lost its link. By default, Sentinel and a
cluster have begun any failover by then."""

_WAIT_MS = 250
"""How long one WAIT lasts, before we look for the cause."""

_TRYING_SECONDS = 2
"""After this a batch fails, well before its `Batcher` would take the primary for dead."""

_LOOK_SECONDS = 0.5
"""How often a Redis that has never had a replica is asked whether it has one now."""

_REFUSED_SECONDS = 60
"""How long until WAIT is tried again, on a Redis that has refused it."""

_INFO: Command = ("INFO", "replication")


class Confirmed(tuple[Argument, ...]):
    """Marks a command whose answer may reach a user, and so must wait for the replicas."""

    __slots__ = ()


class Nodes(Protocol):
    """What `Replicas` needs of a client."""

    has_had_replicas: bool

    def keys_by_node(self) -> dict[str, str]: ...

    def note_replicas(self) -> None: ...

    def recheck_primary(self, node: str) -> None: ...

    async def execute(self, node: str, commands: list[Command]) -> list[Any]: ...

    async def ask_directly(self, address: str, *command: Argument) -> Any: ...

    async def listed_replicas(self, node: str) -> set[str]: ...

    async def is_still_primary(self, node: str) -> bool: ...


def replicas_in(info: Info) -> dict[str, Info]:
    """Return the replicas that a node's INFO lists as connected, by address.

    >>> list(replicas_in({"slave_priority": 100, "slave0": {"ip": "10.0.0.2", "port": 6379}}))
    ['10.0.0.2:6379']
    """
    lines = (line for name, line in info.items() if re.fullmatch(r"slave\d+", name))
    return {f"{line['ip']}:{line['port']}": line for line in lines if isinstance(line, dict)}


def _answering(info: Info) -> set[str]:
    """Return the replicas that have their first copy, and confirm what they have once a second."""
    return {
        address
        for address, line in replicas_in(info).items()
        if line.get("state") == "online" and line.get("offset") and line.get("lag", 0) <= 1
    }


class Replicas:
    """Sends one primary's batches, and answers them only once its replicas have caught up.

    It waits for every replica, since any of them may be promoted. A primary whose replica is down
    looks just like one whose replica has taken over, so it is never left to go on alone on its own
    word.
    """

    def __init__(self, nodes: Nodes, primary: str) -> None:
        self._nodes = nodes
        self._primary = primary
        self.connected = 0
        self.listed: set[str] = set()  # by the Sentinels or the cluster, when we first asked
        self._never_connected: set[str] = set()  # those of them that have not been seen connected
        self._awaited: set[str] = set()
        self._given_up: set[str] = set()
        self._has_looked = False
        self._next_look = 0.0
        self._missing_since: float | None = None
        self._replication_id: object = None
        self._refused_until = 0.0

    @property
    def _may_wait(self) -> bool:
        return monotonic() >= self._refused_until

    async def execute(self, commands: list[Command]) -> list[Any]:
        """Return each command's result, or `Unconfirmed` if a failover could still undo it."""
        if not self._next_look:
            self._next_look = monotonic()
            self.listed = await self._nodes.listed_replicas(self._primary)
        if not self._nodes.has_had_replicas:
            if monotonic() < self._next_look:
                return await self._nodes.execute(self._primary, commands)
            self._next_look = monotonic() + _LOOK_SECONDS
        # While a replica is missing, health probes wait too, and so report why the games wait.
        if self._missing_since is None and not any(type(one) is Confirmed for one in commands):
            *results, info = await self._nodes.execute(self._primary, [*commands, _INFO])
            self._note_info(info)
            return results

        replies = await self._nodes.execute(self._primary, [*commands, *self._wait_commands()])
        results = replies[: len(commands)]
        try:
            await self._confirm(replies[len(commands) :])
        except Unconfirmed as error:
            self._nodes.recheck_primary(self._primary)
            return [result if isinstance(result, Exception) else error for result in results]
        return results

    def _wait_commands(self) -> list[Command]:
        """Return the commands that follow a batch in its round trip. The last is always `_INFO`."""
        if not (self._awaited and self._may_wait):
            return [_INFO]
        key = self._nodes.keys_by_node().get(self._primary)
        if not key:
            return [_INFO]
        return [("EVAL", MARK.source, 1, key), ("WAIT", len(self._awaited), _WAIT_MS), _INFO]

    async def _confirm(self, replies: list[Any]) -> None:
        """Return once the replies to `_wait_commands` show all awaited replicas caught up."""
        deadline = monotonic() + _TRYING_SECONDS
        first_info = replies[-1]
        while self._count_caught_up(replies) < len(self._awaited) and self._may_wait:
            if self._primary not in self._nodes.keys_by_node():
                raise Unconfirmed("is failing over")
            self._missing_since = self._missing_since or monotonic()
            await self._check_silent_replicas(self._awaited - _answering(replies[-1]), replies[-1])
            if monotonic() > deadline:
                raise Unconfirmed("waits for a replica that has fallen behind")
            replies = await self._nodes.execute(self._primary, self._wait_commands())
            if _replication_id(replies[-1]) != _replication_id(first_info):
                raise Unconfirmed("is failing over")
        self._missing_since = None

    def _count_caught_up(self, replies: list[Any]) -> int:
        """Return how many replicas have caught up, or raise `Unconfirmed`."""
        *wait_replies, info = replies
        self._note_info(info)
        if self._awaited and (isinstance(info, Exception) or info.get("role") != "master"):
            self._missing_since = None
            raise Unconfirmed("is failing over")
        match wait_replies:
            case [Exception() as error, _]:
                raise Unconfirmed(f"takes no writes: {error}")
            case [_, ResponseError() as error] if "UNBLOCKED" not in str(error):
                self._refused_until = monotonic() + _REFUSED_SECONDS
                log.warning("Redis refuses WAIT, so a failover may lose points: %s", error)
            case [_, Exception()]:
                raise Unconfirmed("is failing over")
            case [_, int(count)]:
                return count
        return 0

    def _note_info(self, info: Info | Exception) -> None:
        """Update what is known of the replicas from the primary's INFO."""
        if isinstance(info, Exception) or info.get("role") != "master":
            return
        answering = _answering(info)
        if not self._has_looked and len(self.listed) > len(answering):
            # A replica lost its link before this server started, and may yet be promoted.
            self._never_connected = set(self.listed)
            self._awaited |= self.listed
            self._nodes.note_replicas()
        self._has_looked = True
        self._never_connected -= answering
        if _replication_id(info) != self._replication_id:
            self._replication_id = _replication_id(info)
            self._missing_since = None
        connected = len(replicas_in(info))
        if connected != self.connected:
            self.connected = connected
            self._nodes.note_replicas()
        self._awaited |= answering
        for address in self._given_up & answering:
            self._given_up.remove(address)
            log.info("The replica of Redis at %s is back.", address)

    async def _check_silent_replicas(self, silent: Iterable[str], primary: Info) -> None:
        """Stop waiting for those of these silent replicas that cannot take over."""
        addresses = list(silent)
        states = await asyncio.gather(*map(self._state_of, addresses))
        is_overdue = monotonic() > (self._missing_since or 0) + LONGEST_WAIT
        lost = []
        for address, state in zip(addresses, states, strict=True):
            if state is None or is_overdue:
                lost.append(address)
            elif _replication_id(state) != _replication_id(primary) and _is_linked(state):
                lost.append(address)  # It follows another primary now.
            elif (
                _replication_id(state) == _replication_id(primary) and state.get("role") == "master"
            ):
                self._awaited.remove(address)  # It has been promoted, and is this primary.
            elif address in self._never_connected and _is_linked(state):
                self._awaited.remove(address)  # The primary knows it by another address.
            elif address in self._never_connected and _has_long_been_unlinked(state):
                lost.append(address)
        if lost and await self._nodes.is_still_primary(self._primary):
            self._awaited.difference_update(lost)
            self._given_up.update(lost)
            for address in lost:
                log.warning("The replica of Redis at %s is away. Games go on without it.", address)

    async def _state_of(self, address: str) -> Info | None:
        """Return a replica's INFO. It is None if the replica is down, and empty if it refuses."""
        try:
            state: Info = await self._nodes.ask_directly(address, *_INFO)
        except (ResponseError, AuthenticationError):
            return {}
        except FAILURES:
            return None
        return state


def _replication_id(info: Info | Exception) -> object:
    """Return the id that a primary and its replicas share. A promotion or a restart changes it."""
    return None if isinstance(info, Exception) else info.get("master_replid")


def _is_linked(replica: Info) -> bool:
    return replica.get("master_link_status") == "up"


def _has_long_been_unlinked(replica: Info) -> bool:
    """Whether the link has been down for long. Redis reports -1 if it has never been up."""
    seconds: int = replica.get("master_link_down_since_seconds", 0)
    return seconds < 0 or seconds > LONGEST_WAIT

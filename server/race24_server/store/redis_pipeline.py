"""One connection to one Redis node, shared by every room."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

Argument = bytes | str | int

PATIENCE = 5.0
"""Seconds of silence after which a connection is taken for dead."""


def pack(command: tuple[Argument, ...]) -> bytes:
    """A command in Redis's wire format.

    redis-py can do this too, but its generality costs as much as the rest of an append.

    >>> pack(("GET", 24))
    b'*2\\r\\n$3\\r\\nGET\\r\\n$2\\r\\n24\\r\\n'
    """
    chunks = [b"*%d" % len(command)]
    for argument in command:
        part = argument if type(argument) is bytes else str(argument).encode()
        chunks += b"$%d" % len(part), part
    chunks.append(b"")
    return b"\r\n".join(chunks)


class Pipeline:
    """Sends all the commands of one turn of the event loop in one write.

    Nothing is ever sent twice: when the connection fails, so does all that waits on it, and the
    next command connects afresh.
    """

    def __init__(self, make_connection: Callable[[], AbstractConnection]) -> None:
        self._make_connection = make_connection
        self._unsent: list[bytes] = []
        self._unanswered: deque[asyncio.Future[Any]] = deque()
        self._has_unsent = asyncio.Event()
        self._replies = 0
        self._task: asyncio.Task[None] | None = None

    def send(self, *command: Argument) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._unsent.append(pack(command))
        self._unanswered.append(reply)
        self._has_unsent.set()
        self._task = self._task or asyncio.create_task(self._run())
        return reply

    async def close(self) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self) -> None:
        connection = self._make_connection()
        failure: BaseException = RedisConnectionError("the connection was closed")
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._watch())
                await connection.connect()
                group.create_task(self._read(connection))
                group.create_task(self._write(connection))
        except* (RedisError, OSError) as errors:
            failure = errors.exceptions[0]
        finally:
            unanswered, self._unanswered = self._unanswered, deque()
            self._unsent, self._task = [], None
            for reply in unanswered:
                if not reply.done():
                    reply.set_exception(failure)
            await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        while connection.is_connected:
            self._has_unsent.clear()
            if self._unsent:
                unsent, self._unsent = self._unsent, []
                await connection.send_packed_command(b"".join(unsent), check_health=False)
            await self._has_unsent.wait()

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            try:
                result = await connection.read_response()
            except ReadOnlyError:
                raise  # It has become a replica, and a new connection may reach the primary.
            except ResponseError as error:
                result = error
            self._replies += 1
            reply = self._unanswered.popleft()
            if reply.cancelled():
                continue
            if isinstance(result, ResponseError):
                reply.set_exception(result)
            else:
                reply.set_result(result)

    async def _watch(self) -> None:
        """One slow timer in place of a timeout on every command."""
        while True:
            waiting, replies = bool(self._unanswered), self._replies
            await asyncio.sleep(PATIENCE)
            if waiting and replies == self._replies:
                raise RedisConnectionError("it does not answer")

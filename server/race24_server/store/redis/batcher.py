"""Gathering every room's calls to one Redis node into one round trip."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis.exceptions import ConnectionError as RedisConnectionError

Argument = bytes | str | int
Command = tuple[Argument, ...]

PATIENCE = 5
"""Seconds of silence after which a connection is taken for dead."""


class Batcher:
    """Sends all that has gathered since the last batch. Nothing is ever sent twice."""

    def __init__(
        self,
        execute: Callable[[list[Command]], Awaitable[list[Any]]],
        on_silence: Callable[[], Awaitable[None]],
    ) -> None:
        self._execute, self._on_silence = execute, on_silence
        self._unsent: list[Command] = []
        self._of_unsent: list[asyncio.Future[Any]] = []
        self._of_sent: list[asyncio.Future[Any]] = []
        self._has_unsent = asyncio.Event()
        self._seconds_waited = 0
        self._task = asyncio.create_task(self._run())

    def send(self, command: Command) -> asyncio.Future[Any]:
        reply = self._task.get_loop().create_future()
        self._unsent.append(command)
        self._of_unsent.append(reply)
        self._has_unsent.set()
        return reply

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._fail_all("the connection was closed")

    async def _run(self) -> None:
        """One slow timer in place of a timeout on every command."""
        while True:
            sender = asyncio.create_task(self._send_batches())
            try:
                while self._seconds_waited <= PATIENCE:
                    await asyncio.sleep(1)
                    self._seconds_waited += bool(self._of_sent)
            finally:
                sender.cancel()
                await asyncio.wait([sender])
            self._fail_all("it does not answer")
            await self._on_silence()

    async def _send_batches(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            commands, self._unsent = self._unsent, []
            self._of_sent, self._of_unsent = self._of_unsent, []
            try:
                results = await self._execute(commands)
            except Exception as error:
                results = [error] * len(commands)
            self._answer(results)

    def _fail_all(self, cause: str) -> None:
        self._of_sent += self._of_unsent
        self._unsent, self._of_unsent = [], []
        self._has_unsent.clear()
        self._answer([RedisConnectionError(cause)] * len(self._of_sent))

    def _answer(self, results: list[Any]) -> None:
        replies, self._of_sent, self._seconds_waited = self._of_sent, [], 0
        for reply, result in zip(replies, results, strict=True):
            if reply.cancelled():
                continue
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set_result(result)

"""Gathering every room's calls to one Redis node into one round trip."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from redis.exceptions import ConnectionError as RedisConnectionError

Argument = bytes | str | int
Command = tuple[Argument, ...]

SILENCE_SECONDS = 5
"""A connection that is silent for this long is taken for dead."""


class Batcher:
    """Sends all the commands that have gathered since the last batch, and never sends one twice."""

    def __init__(
        self,
        execute: Callable[[list[Command]], Awaitable[list[Any]]],
        on_silence: Callable[[], Awaitable[None]],
    ) -> None:
        self._execute = execute
        self._on_silence = on_silence
        self._unsent: list[Command] = []
        self._unsent_replies: list[asyncio.Future[Any]] = []
        self._sent_replies: list[asyncio.Future[Any]] = []
        self._has_unsent = asyncio.Event()
        self._seconds_waited = 0
        self._task = asyncio.create_task(self._run())

    def send(self, command: Command) -> asyncio.Future[Any]:
        reply = self._task.get_loop().create_future()
        self._unsent.append(command)
        self._unsent_replies.append(reply)
        self._has_unsent.set()
        return reply

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._fail_all("the connection was closed")

    async def _run(self) -> None:
        """Keep sending batches, and fail all that waits whenever the node falls silent.

        One slow timer takes the place of a timeout on every command.
        """
        while True:
            sender = asyncio.create_task(self._send_batches())
            try:
                while self._seconds_waited <= SILENCE_SECONDS:
                    await asyncio.sleep(1)
                    if self._sent_replies:
                        self._seconds_waited += 1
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
            self._sent_replies, self._unsent_replies = self._unsent_replies, []
            try:
                results = await self._execute(commands)
            except Exception as error:
                results = [error] * len(commands)
            self._answer(results)

    def _fail_all(self, cause: str) -> None:
        self._sent_replies += self._unsent_replies
        self._unsent = []
        self._unsent_replies = []
        self._has_unsent.clear()
        self._answer([RedisConnectionError(cause)] * len(self._sent_replies))

    def _answer(self, results: list[Any]) -> None:
        replies = self._sent_replies
        self._sent_replies = []
        self._seconds_waited = 0
        for reply, result in zip(replies, results, strict=True):
            if reply.cancelled():
                continue
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set_result(result)

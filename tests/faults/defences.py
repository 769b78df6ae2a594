"""Ways to take one defence out of the server, to show that a check can fail.

As a program, it is `race24` without one: python -m tests.faults.defences NAME serve ...
"""

import asyncio
import sys

import pytest

from race24_server.cli import main
from race24_server.log.runner import Runner
from race24_server.store.contract import AppendResult, StoreError
from race24_server.store.redis.replicas import Replicas


def version_check(patch):
    """In a round, a server goes on as if it had won every race to append."""
    append = Runner._append

    async def heedless(self, change, conditions):
        outcome = await append(self, change, conditions)
        return AppendResult.STORED if self.room.round else outcome

    patch.setattr(Runner, "_append", heedless)


def store_first(patch):
    """Everybody is told at once, and the store a second later."""

    async def write_behind(self, change, conditions):
        async def write(mark, earlier):
            await asyncio.sleep(1)
            await earlier
            await self._retry(lambda: self._store.append(self.room.code, mark, change))

        earlier = vars(self).get("writing") or asyncio.create_task(asyncio.sleep(0))
        self.writing = asyncio.create_task(write(self._position, earlier))
        return AppendResult.STORED

    patch.setattr(Runner, "_append", write_behind)
    patch.setattr(Runner, "check", lambda self, **_: None)


def trying_again(patch):
    """A room whose store has failed once asks it nothing more."""

    async def give_up(self, call):
        try:
            return await call()
        except StoreError:
            await asyncio.Future()

    patch.setattr(Runner, "_retry", give_up)


def hearing_news(patch):
    """A server learns what the others wrote only by reading the log."""
    patch.setattr(Runner, "heard", lambda self, entry: None)


def waiting_for_replicas(patch):
    """A primary's answer is passed on at once, whatever its replicas have."""

    async def at_once(self, commands):
        return await self._nodes.execute(self._primary, commands)

    patch.setattr(Replicas, "execute", at_once)


DEFENCES = {
    defence.__name__: defence
    for defence in (version_check, store_first, trying_again, hearing_news, waiting_for_replicas)
}

if __name__ == "__main__":
    DEFENCES[sys.argv.pop(1)](pytest.MonkeyPatch())
    sys.exit(main())

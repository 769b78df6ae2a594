"""Whether news gets from one server's store to another's."""

from contextlib import suppress

from race24_server.store.contract import AppendResult, StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.logs import Ears, Log, change
from tests.support.waiting import until


async def works(store):
    """Over both of its connections."""
    log, ears = await Log.begin(store), Ears()
    store.follow(log.code, ears)
    await until(lambda: ears.warnings)
    return await store.load(log.code)


class Pair:
    """Two servers that follow one room."""

    @classmethod
    async def begin(cls, opened, url):
        pair = cls()
        pair.stores = [await opened(RedisStore(url)) for _ in range(2)]
        pair.log, pair.ears = await Log.begin(pair.stores[0]), [Ears(), Ears()]
        for store, ears in zip(pair.stores, pair.ears, strict=True):
            store.follow(pair.log.code, ears)
        await until(lambda: all(ears.warnings for ears in pair.ears))
        await pair.hear_each_other()
        return pair

    async def hear_each_other(self):
        """Wait until each hears an entry that the other has written from now on."""
        for store, ears in zip(self.stores, reversed(self.ears), strict=True):
            await self._until_heard(store, ears)

    async def _until_heard(self, store, ears):
        written = set()

        async def is_heard():
            with suppress(StoreError):
                await store.time()  # as a server does all the while
                if await self.log.offer(change(), store=store) == AppendResult.STORED:
                    written.add(self.log.position)
                else:
                    stored = await store.load(self.log.code)
                    self.log.position = (stored.entries or [stored])[-1].position
            return any(entry.position in written for entry in ears.entries)

        await until(is_heard, "an entry to be heard")

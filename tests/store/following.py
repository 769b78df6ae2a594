"""Whether news gets from one server's store to another's."""

from contextlib import suppress

from race24_server.store.contract import AppendResult, StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.logs import Log, RecordingFollower, change
from tests.support.waiting import until


async def reads_writes_and_subscribes(store):
    """Use both of the store's connections: the one for commands, and the one for news."""
    log = await Log.begin(store)
    follower = RecordingFollower()
    store.follow(log.code, follower)
    await until(lambda: follower.miss_warnings)
    return await store.load(log.code)


class Pair:
    """Two servers that follow one room."""

    @classmethod
    async def begin(cls, opened, url):
        pair = cls()
        pair.stores = [await opened(RedisStore(url)) for _ in range(2)]
        pair.log = await Log.begin(pair.stores[0])
        pair.followers = [RecordingFollower(), RecordingFollower()]
        for store, follower in zip(pair.stores, pair.followers, strict=True):
            store.follow(pair.log.code, follower)
        await until(lambda: all(follower.miss_warnings for follower in pair.followers))
        await pair.hear_each_other()
        return pair

    async def hear_each_other(self):
        """Wait until each hears an entry that the other has written from now on."""
        for store, follower in zip(self.stores, reversed(self.followers), strict=True):
            await self._until_heard(store, follower)

    async def _until_heard(self, store, follower):
        written = set()

        async def is_heard():
            with suppress(StoreError):
                await store.time()  # as a server does all the while
                if await self.log.offer(change(), store=store) == AppendResult.STORED:
                    written.add(self.log.position)
                else:
                    stored = await store.load(self.log.code)
                    self.log.position = (stored.entries or [stored])[-1].position
            return any(entry.position in written for entry in follower.entries)

        await until(is_heard, "an entry to be heard")

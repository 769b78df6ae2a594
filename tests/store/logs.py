"""Writing rooms to a store, with no rules."""

import secrets
import time

from race24_server.store.contract import EMPTY_LOG, NO_CONDITIONS, AppendResult, Change, LogPosition


def change(events=b"[]", **fields):
    return Change(secrets.token_hex(4), events, **{"expires_at": int(time.time()) + 3600} | fields)


class Log:
    """A room with a code of its own, and where its log ends."""

    def __init__(self, store):
        self.store = store
        self.code = secrets.token_hex(5).upper()
        self.position = EMPTY_LOG

    @classmethod
    async def begin(cls, store, **fields):
        log = cls(store)
        await log.add(snapshot=b"first", **fields)
        return log

    async def offer(self, change, conditions=NO_CONDITIONS, store=None):
        outcome = await (store or self.store).append(self.code, self.position, change, conditions)
        if change and outcome == AppendResult.STORED:
            self.position = LogPosition(self.position.version + 1, change.batch)
        return outcome

    async def add(self, events=b"[]", **fields):
        assert await self.offer(change(events, **fields)) == AppendResult.STORED
        return self.position

    async def everything(self):
        store = self.store
        code = self.code
        boards = [await store.scoreboard(code, name) for name in ("scores", "totals")]
        return await store.load(code, with_records=True), *boards


class RecordingFollower:
    """A `Follower` that keeps all that it hears, and counts the warnings of missed news."""

    def __init__(self):
        self.entries = []
        self.transient_news = []
        self.miss_warnings = 0
        self.heard = self.entries.append
        self.heard_transient = self.transient_news.append

    def may_have_missed(self):
        self.miss_warnings += 1

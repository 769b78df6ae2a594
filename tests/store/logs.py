"""Writing rooms to a store, with no rules."""

import secrets
import time

from race24_server.store.contract import NO_BID, NOWHERE, Change, Mark, Outcome


def change(events=b"[]", **fields):
    return Change(secrets.token_hex(4), events, **{"expires_at": int(time.time()) + 3600} | fields)


class Log:
    """A room with a code of its own, and where its log ends."""

    def __init__(self, store):
        self.store, self.code, self.mark = store, secrets.token_hex(5).upper(), NOWHERE

    @classmethod
    async def begin(cls, store, **fields):
        log = cls(store)
        await log.add(snapshot=b"first", **fields)
        return log

    async def offer(self, change, bid=NO_BID, store=None):
        outcome = await (store or self.store).append(self.code, self.mark, change, bid)
        if change and outcome == Outcome.STORED:
            self.mark = Mark(self.mark.version + 1, change.batch)
        return outcome

    async def add(self, events=b"[]", **fields):
        assert await self.offer(change(events, **fields)) == Outcome.STORED
        return self.mark

    async def everything(self):
        store, code = self.store, self.code
        boards = [await store.board(code, name) for name in ("scores", "totals")]
        return await store.load(code, with_records=True), *boards


class Ears:
    """A `Follower` that remembers."""

    def __init__(self):
        self.entries, self.whispers, self.warnings = [], [], 0
        self.heard, self.heard_whisper = self.entries.append, self.whispers.append

    def may_have_missed(self):
        self.warnings += 1

"""Players on real sockets."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from race24_solver import CLASSIC, solve
from tests.support.views import told
from tests.support.waiting import PATIENCE

QUICK = {"countdown_seconds": 0, "reveal_seconds": 0}
"""Settings with no waiting between rounds."""

STEPWISE = {"countdown_seconds": 0, "reveal_seconds": None}
"""Settings under which nothing follows a result until the host sends `next`."""


def merges_for(cards, rules=CLASSIC):
    return [list(merge) for merge in solve(tuple(cards), rules).merges]


def pupils_named(names):
    """For `enrol`."""
    return [{"name": name} for name in names]


def is_gone(part):
    """For `shown`: wait until a part has been taken away."""
    return part is None


def _fits(found, fields, where):
    has_fields = all(found.get(name) == value for name, value in fields.items())
    return has_fields and (not where or where(found))


class Bot:
    """Keeps all that it hears in `heard`, and puts its `view` together.

    `expect` hands out each message once, and `shown` each version of a part.
    """

    def __init__(self, socket):
        self.socket, self.heard, self.welcome = socket, [], None
        self.view, self._unseen = {}, defaultdict(list)
        self._unread, self._news = [], asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, ws_url, **options):
        return cls(await connect(ws_url, proxy=None, max_size=None, ping_interval=None, **options))

    @property
    def id(self):
        return self.welcome["you"]

    @property
    def room(self):
        return self.welcome["room"]

    @property
    def token(self):
        return self.welcome["token"]

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                self.heard.append(message := told(json.loads(text), self.view))
                for name in self.view.keys() | message.view.keys():
                    if self.view.get(name) != message.view.get(name):
                        self._unseen[name].append(message.view.get(name))
                self.view = message.view
                self._unread.append(message)
                self._news.set()
        self._news.set()

    async def send(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def expect(self, *kinds, where=None, **fields):
        """The first unread message of one of these types, with these fields.

        An `error` that is not the one expected fails at once.
        """

        def take():
            for index, message in enumerate(self._unread):
                if message["type"] in kinds and _fits(message, fields, where):
                    return [self._unread.pop(index)]
                assert message["type"] != "error", f"Wanted {kinds} {fields}: {message}"
            return []

        return await self._wait(take, f"{kinds} with {fields}")

    async def shown(self, name, /, where=None, **fields):
        """The next version of a part that has these fields."""

        def take():
            while self._unseen[name]:
                part = self._unseen[name].pop(0)
                if _fits(part, fields, where) if part is not None else where is is_gone:
                    return [part]
            return []

        return await self._wait(take, f"part {name} with {fields}")

    async def in_phase(self, phase):
        await self.shown("phase", where=phase.__eq__)

    async def _wait(self, take, wanted):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not (found := take()):
                    assert not self._reader.done(), f"Closed with {self.socket.close_code}."
                    self._news.clear()
                    await self._news.wait()
                return found[0]
        raise AssertionError(f"No {wanted}. The last were {self.heard[-5:]}")

    async def enter(self, kind, /, **fields):
        await self.send(kind, **fields)
        self.welcome = await self.expect("welcome")
        return self

    async def refused(self, kind, /, **fields):
        """Send something, and return the code of the error that it gets."""
        await self.send(kind, **fields)
        return (await self.expect("error"))["code"]

    async def submit(self, deal, merges=None, rules=CLASSIC):
        """Answer a deal, correctly unless given merges, and return the verdict."""
        merges = merges_for(deal["cards"], rules) if merges is None else merges
        await self.send("submit", round=deal["round"], merges=merges)
        return await self.expect("verdict", round=deal["round"])

    def all_of(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    def ever_shown(self, name):
        return [message.view[name] for message in self.heard if name in message.view]

    async def closed(self):
        """Wait for the server to close the socket, and return the code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    async def drop(self):
        """Vanish, with no goodbye."""
        self.socket.transport.abort()
        await self._reader


class Bots:
    """Makes bots for one server, and drops them all in the end."""

    def __init__(self, ws_url, **options):
        self.ws_url, self._options, self._made = ws_url, options, []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(bot.drop() for bot in self._made))

    async def connect(self, ws_url=None):
        self._made.append(bot := await Bot.connect(ws_url or self.ws_url, **self._options))
        return bot

    async def create(self, name="Host", ws_url=None, **settings):
        """With the name None, a host who does not play."""
        return await (await self.connect(ws_url)).enter("create", name=name, settings=settings)

    async def join(self, room, name, ws_url=None, **fields):
        return await (await self.connect(ws_url)).enter("join", room=room, name=name, **fields)

    async def resume(self, bot, ws_url=None):
        return await (await self.connect(ws_url)).enter("resume", room=bot.room, token=bot.token)

    async def watch(self, room, ws_url=None, **fields):
        return await (await self.connect(ws_url)).enter("watch", room=room, **fields)

"""The listening port, and everything connected to it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from .. import metrics
from ..config import Config
from ..rooms.hub import Hub
from ..rooms.peer import Goodbye
from ..store.contract import Store
from .assets import Assets
from .backlog import Backlog
from .connection import Connection
from .site import Site
from .websocket import WebSocket
from .wheel import Wheel

_BACKLOG = 4096  # a whole school may come back at once
_CONNECTIONS_FOR_EACH_PAGE = 6  # what a browser opens to load files


class Headcount:
    """How many of something each address has open."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: Counter[str] = Counter()

    def enter(self, address: str) -> bool:
        has_room = self._open[address] < self._most
        if has_room:
            self._open[address] += 1
        return has_room

    def leave(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]


class Server:
    def __init__(self, site: Site) -> None:
        self.site, self.config, self.clock = site, site.hub.config, site.hub.clock
        self.connections: set[Connection] = set()
        self.sockets: set[WebSocket] = set()
        self.sockets_closed = 0
        self.playing = Headcount(self.config.sockets_per_address)
        self.loading = Headcount(self.config.sockets_per_address * _CONNECTIONS_FOR_EACH_PAGE)
        self.wheel, self.backlog = Wheel(), Backlog()
        self._unflushed: list[WebSocket] = []
        metrics.SOCKETS.set_function(self.sockets.__len__)

    def flush_soon(self, socket: WebSocket) -> None:
        """Writing is the dearest step, so a verdict, a result and a deal go out as one."""
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(socket)

    def _flush(self) -> None:
        unflushed, self._unflushed = self._unflushed, []
        for socket in unflushed:
            socket.flush()

    async def send_everybody_away(self) -> None:
        for connection in list(self.connections):
            connection.abort()
        for socket in list(self.sockets):
            socket.close(Goodbye.COME_BACK)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while self.sockets:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for socket in list(self.sockets):
            socket.abort()


@asynccontextmanager
async def serving(config: Config, store: Store) -> AsyncIterator[Server]:
    """Serve the game from an open store. On the way out, sockets are told to come back."""
    assets = Assets()
    hub = Hub(store, config, assets.build)
    server = Server(Site(hub, assets))
    async with AsyncExitStack() as leaving:
        leaving.push_async_callback(hub.stop)
        await hub.start()
        listener = await asyncio.get_running_loop().create_server(
            lambda: Connection(server), config.host or None, config.port, backlog=_BACKLOG
        )
        leaving.push_async_callback(server.send_everybody_away)
        leaving.callback(listener.close)
        ports = sorted((socket.family, socket.getsockname()[1]) for socket in listener.sockets)
        server.site.port = ports[0][1]  # IPv4's, if port 0 gave each family its own
        yield server

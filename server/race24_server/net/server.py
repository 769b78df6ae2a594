"""The listening port, and everything connected to it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from ..config import Config
from ..live.hub import Hub
from ..protocol.outgoing import CloseCode
from ..store.contract import Store
from .assets import Assets
from .connection import Connection, Connections
from .listening import listening
from .site import Site
from .websocket import Sockets


class Server:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.sockets = Sockets(site.hub)
        self.connections = Connections(site, self.sockets)
        site.tunnel.new_connection = lambda: Connection(self.connections, through_tunnel=True)

    async def send_everybody_away(self) -> None:
        self.site.hub.interrupt_matches()
        for connection in list(self.connections.open):
            connection.abort()
        for socket in list(self.sockets.open):
            socket.close(CloseCode.COME_BACK)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while self.sockets.open:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        for socket in list(self.sockets.open):
            socket.abort()


@asynccontextmanager
async def serving(config: Config, store: Store, owner_secret: str = "") -> AsyncIterator[Server]:
    """Serve the game from an open store. On the way out, sockets are told to come back."""
    assets = Assets()
    hub = Hub(store, config, assets.build)
    hub.owner_secret = owner_secret or config.owner_secret or hub.owner_secret
    server = Server(Site(hub, assets))
    async with AsyncExitStack() as cleanup:
        cleanup.push_async_callback(hub.stop)
        await hub.start()
        cleanup.push_async_callback(server.send_everybody_away)
        server.site.port = await cleanup.enter_async_context(
            listening(config.host, config.port, lambda: Connection(server.connections))
        )
        cleanup.push_async_callback(server.site.tunnel.stop)
        yield server

"""A server that a test can look into."""

from contextlib import asynccontextmanager

from race24_server.config import Config
from race24_server.net import server as net
from race24_server.store import choose_store
from tests.support.bots import Bots

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@asynccontextmanager
async def in_this_process(folder, **options):
    store = choose_store(None, folder)
    await store.open()
    try:
        async with (
            net.serving(Config(host="127.0.0.1", port=0, **options), store) as server,
            Bots(f"ws://127.0.0.1:{server.site.port}/ws") as bots,
        ):
            yield server, bots
    finally:
        await store.close()

"""When Python's cycle collector runs."""

import asyncio
import gc
from time import monotonic

from ..net.server import Server

_NEVER = 2**30
_FEW_SOCKETS = 300
_AT_LEAST_EVERY = 900  # seconds


async def collect_when_it_pays(server: Server) -> None:
    """A full collection stops a server of 10,000 players for a few tenths of a second.

    Nearly all old garbage is closed sockets and their rooms. So it waits until about as many have
    closed as are open, which bounds the waste and leaves steady play alone.
    """
    gc.freeze()  # what was loaded at the start
    gc.set_threshold(10_000, 1, _NEVER)
    closed, collected_at = 0, monotonic()
    while True:
        await asyncio.sleep(2)
        is_due = server.sockets_closed - closed > len(server.sockets) + _FEW_SOCKETS
        if is_due or monotonic() - collected_at > _AT_LEAST_EVERY:
            gc.collect()
            closed, collected_at = server.sockets_closed, monotonic()

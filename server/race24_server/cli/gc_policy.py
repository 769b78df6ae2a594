"""When Python's cycle collector runs. It stops the whole server, so it must be brief or rare."""

import asyncio
import ctypes
import gc
import platform
from time import monotonic

from ..net.websocket import Sockets

_NEVER = 2**30
_SOCKET_SECONDS = 600
"""Divided by the sockets, this is the pause between collections: 2 s idle, 0.06 s among 10,000."""

_FEW_SOCKETS = 300
_TRIM_SECONDS = 5
_MOST_SECONDS_BETWEEN_FULL = 900


async def collect_when_it_pays(sockets: Sockets) -> None:
    """Young objects are collected by the clock, and old ones once many sockets have closed.

    Python's own trigger counts objects made less objects freed. In steady play each new timer or
    message replaces an old one, so that count stands still while the young pile up, and looking
    through them all at once takes a tenth of a second among 10,000 players.

    A full collection takes several tenths. Nearly all old garbage is closed sockets and their
    rooms, so it waits until about as many have closed as are open, which bounds the waste.
    """
    gc.freeze()  # What was loaded at the start is never looked through again.
    gc.set_threshold(10_000, 1, _NEVER)
    closed_before = 0
    collected_at = monotonic()
    while True:
        # More sockets make more young objects, and each look should take a few milliseconds.
        await asyncio.sleep(_SOCKET_SECONDS / (len(sockets.open) + _FEW_SOCKETS))
        is_due = sockets.closed - closed_before > len(sockets.open) + _FEW_SOCKETS
        if is_due or monotonic() - collected_at > _MOST_SECONDS_BETWEEN_FULL:
            gc.collect()
            closed_before = sockets.closed
            collected_at = monotonic()
        else:
            gc.collect(1)


async def return_free_memory() -> None:
    """glibc keeps what a large report or deletion has freed, unless it is asked to give it back."""
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    while True:
        await asyncio.sleep(_TRIM_SECONDS)
        libc.malloc_trim(0)

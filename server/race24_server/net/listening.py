"""Taking connections from the port, whatever becomes of any one of them.

The event loops' own servers are not used. The one on Windows closes the port for good when a
visitor resets too early, and uvloop's hangs up silently when the process is out of files.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from time import monotonic
from typing import Any

log = logging.getLogger(__name__)

_BACKLOG = 4096  # a whole school may come back at once
_ACCEPTS_PER_TURN = 16  # before the games get their turn
_PAUSE_SECONDS = 0.1
_WARN_EVERY_SECONDS = 60
_OUT_OF_FILES = " Raise the limit on open files, with `ulimit -n` or systemd's LimitNOFILE."
_RESET_ON_WINDOWS = (59, 64)  # "unexpected network error" and "network name no longer available"


async def bind(host: str, port: int) -> list[socket.socket]:
    """Bind a socket for each of the host's addresses, IPv4's first. `::` includes IPv4."""
    bound = await asyncio.get_running_loop().create_server(
        asyncio.Protocol, None if host in ("", "::") else host, port, start_serving=False
    )
    try:
        return sorted((each.dup() for each in bound.sockets), key=lambda each: each.family)
    finally:
        bound.close()


@asynccontextmanager
async def listening(
    host: str, port: int, protocol: Callable[[], asyncio.Protocol]
) -> AsyncIterator[int]:
    """Accept connections during the block, and yield the port.

    If port 0 gave each address family a port of its own, this yields IPv4's.
    """
    loop = asyncio.get_running_loop()
    async with AsyncExitStack() as cleanup:
        cleanup.callback(loop.set_exception_handler, loop.get_exception_handler())
        loop.set_exception_handler(_report_all_but_resets)
        listeners = [cleanup.enter_context(each) for each in await bind(host, port)]
        for listener in listeners:
            listener.setblocking(False)
            listener.listen(_BACKLOG)
            task = asyncio.create_task(_keep_accepting(listener, protocol))
            cleanup.push_async_callback(_stop_accepting, listener, task)
        yield listeners[0].getsockname()[1]


async def _stop_accepting(listener: socket.socket, accepting: asyncio.Task[None]) -> None:
    with suppress(NotImplementedError):  # on Windows
        # Otherwise asyncio would hand a visitor who arrives in this turn to the cancelled wait.
        asyncio.get_running_loop().remove_reader(listener)
    accepting.cancel()
    await asyncio.wait([accepting])


def _is_reset_on_windows(error: object) -> bool:
    """Whether this is one of the resets that Python does not raise as `ConnectionError`."""
    return getattr(error, "winerror", None) in _RESET_ON_WINDOWS


def _report_all_but_resets(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log the loop's errors, apart from resets on Windows.

    The loop there raises a failed accept twice: to us, and in a task that nobody awaits.
    """
    if not _is_reset_on_windows(context.get("exception")):
        loop.default_exception_handler(context)


async def _keep_accepting(
    listener: socket.socket, protocol: Callable[[], asyncio.Protocol]
) -> None:
    quiet_until = 0.0
    while True:
        try:
            arrivals = await _accept_some(listener)
        except OSError as error:
            if isinstance(error, ConnectionError) or _is_reset_on_windows(error):
                await asyncio.sleep(0)  # That visitor has gone.
                continue
            if monotonic() >= quiet_until:
                quiet_until = monotonic() + _WARN_EVERY_SECONDS
                advice = _OUT_OF_FILES if error.errno == errno.EMFILE else ""
                log.warning("New players cannot connect: %s.%s", error.strerror, advice)
            await asyncio.sleep(_PAUSE_SECONDS)
        else:
            await _finish_despite_cancel(
                asyncio.gather(*(_hand_over(a, protocol) for a in arrivals))
            )


async def _finish_despite_cancel(handing_over: asyncio.Future[Any]) -> None:
    """Wait for the hand-over to finish, even if this task is cancelled.

    If it were cancelled, uvloop would close a connection that is in use, and not tell its protocol.
    """
    try:
        await asyncio.shield(handing_over)
    finally:
        await handing_over


async def _accept_some(listener: socket.socket) -> list[socket.socket]:
    """Wait for a connection, and accept those behind it too, or a busy loop would admit few."""
    first, _ = await asyncio.get_running_loop().sock_accept(listener)
    arrivals = [first]
    with suppress(OSError):  # Nobody else waits, or the next wait meets the same fault.
        while len(arrivals) < _ACCEPTS_PER_TURN:
            arrivals.append(listener.accept()[0])
    return arrivals


async def _hand_over(arrival: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        # Python leaves this out for a socket that does not say that it is TCP, as on Windows.
        arrival.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().connect_accepted_socket(protocol, arrival)
    except OSError:  # The connection has been reset already.
        arrival.close()

"""Taking connections from the port, whatever becomes of any one of them.

The event loops' own servers cannot be trusted with it. Windows's closes the port for good when one
visitor resets too early, and uvloop's hangs up without a word when the process is out of files.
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
_AT_A_TIME = 16  # before the games get their turn
_PAUSE_SECONDS = 0.1
_WARN_EVERY_SECONDS = 60
_OUT_OF_FILES = " Raise the limit on open files, with `ulimit -n` or systemd's LimitNOFILE."
_RESET_ON_WINDOWS = (59, 64)  # "unexpected network error" and "network name no longer available"


async def bind(host: str, port: int) -> list[socket.socket]:
    """One socket for each of the host's addresses, IPv4's first. `::` takes in IPv4 too."""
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
    """Gives the port: IPv4's, if port 0 gave each family its own."""
    loop = asyncio.get_running_loop()
    async with AsyncExitStack() as leaving:
        leaving.callback(loop.set_exception_handler, loop.get_exception_handler())
        loop.set_exception_handler(_report_all_but_resets)
        listeners = [leaving.enter_context(each) for each in await bind(host, port)]
        for listener in listeners:
            listener.setblocking(False)
            listener.listen(_BACKLOG)
            task = asyncio.create_task(_keep_accepting(listener, protocol))
            leaving.push_async_callback(_stop_accepting, listener, task)
        yield listeners[0].getsockname()[1]


async def _stop_accepting(listener: socket.socket, accepting: asyncio.Task[None]) -> None:
    with suppress(NotImplementedError):  # on Windows
        # Python's own loop would still hand a visitor of this turn to the cancelled wait.
        asyncio.get_running_loop().remove_reader(listener)
    accepting.cancel()
    await asyncio.wait([accepting])


def _is_reset_on_windows(error: object) -> bool:
    """Python does not make these a `ConnectionError`."""
    return getattr(error, "winerror", None) in _RESET_ON_WINDOWS


def _report_all_but_resets(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows's loop raises a failed accept twice: to us, and in a task that nobody awaits."""
    if not _is_reset_on_windows(context.get("exception")):
        loop.default_exception_handler(context)


async def _keep_accepting(
    listener: socket.socket, protocol: Callable[[], asyncio.Protocol]
) -> None:
    quiet_until = 0.0
    while True:
        try:
            arrivals = await _arrivals(listener)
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
            await _never_cut_short(asyncio.gather(*(_hand_over(a, protocol) for a in arrivals)))


async def _never_cut_short(handing_over: asyncio.Future[Any]) -> None:
    """If cancelled, uvloop would close a connection that is in use, and not tell its protocol."""
    try:
        await asyncio.shield(handing_over)
    finally:
        await handing_over


async def _arrivals(listener: socket.socket) -> list[socket.socket]:
    """Waits for one, and takes those behind it too, or a busy loop would let in few a second."""
    arrivals = [(await asyncio.get_running_loop().sock_accept(listener))[0]]
    with suppress(OSError):  # Nobody else waits, or the next wait meets the same fault.
        while len(arrivals) < _AT_A_TIME:
            arrivals.append(listener.accept()[0])
    return arrivals


async def _hand_over(arrival: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    try:
        # Python leaves this out for a socket that does not say that it is TCP, as on Windows.
        arrival.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().connect_accepted_socket(protocol, arrival)
    except OSError:  # It has been reset already.
        arrival.close()

"""The serving process, from its start to the signal that ends it."""

import asyncio
import errno
import logging
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from ..config import Config
from ..net import addresses
from ..net.server import serving
from ..protocol.bodies import TunnelStatus
from ..store import choose_store
from ..store.contract import StoreError
from . import banner, owner
from .console import never_blocking
from .failure import Failure
from .gc_policy import collect_when_it_pays, return_free_memory
from .logs import log_to_stderr

log = logging.getLogger(__name__)

_SQLITE_SWITCH_SECONDS = 0.0002
"""SQLite's thread waits for Python's lock after every statement. At the usual 5 ms, a busy event
loop would let through fewer writes than a school makes."""

_CREATE_PAGE = "/create/friends"


def serve_until_stopped(config: Config, *, shared: bool = False) -> None:
    allow_many_sockets()
    try:
        with never_blocking(), asyncio.Runner(loop_factory=_fastest_loop()) as runner:
            log_to_stderr(config.log_format)
            runner.run(_serve(config, shared))
    except Failure:
        if shared or not _open_the_running_server(config):
            raise


def _open_the_running_server(config: Config) -> bool:
    """Open a browser on a race24 that is already running here, and return whether there is one.

    Somebody who has closed the game's tab double-clicks the app again, to get it back.
    """
    links = owner.links_of_running_server(config) if banner.is_on_a_desktop() else None
    if links:
        print(f"race24 is running already, with the flags that it had. Open {links.to_print()}")
        webbrowser.open(links.to_open())
    return links is not None


async def _serve(config: Config, shared: bool) -> None:
    stopped = _on_signals()
    async with AsyncExitStack() as cleanup:
        try:
            store = choose_store(config.redis, config.data_dir)
            cleanup.push_async_callback(store.close)
            warnings = await store.open()
            if not config.accept_data_loss:
                await store.check_durable()
            await store.upgrade()
            secret = owner.lasting_secret(config)
            server = await cleanup.enter_async_context(serving(config, store, secret))
        except StoreError as error:
            raise Failure(error) from None
        except OSError as error:
            raise Failure(explain_listening(error, config)) from None
        server.site.hub.spawn(collect_when_it_pays(server.sockets))
        server.site.hub.spawn(return_free_memory())
        if not store.shared:
            sys.setswitchinterval(_SQLITE_SWITCH_SECONDS)
        for warning in warnings:
            log.warning("%s", warning)
        tunnel = server.site.tunnel
        links = owner.Links(config, server.site.port, secret)
        tunnel.on_change = _tunnel_status_printer(links, stopped if shared else None)
        if shared:
            print(f"race24 is running at {links.plain}. Rooms are kept by {store.description}.")
            tunnel.start()
        else:
            _announce(config, server.site.port, links, store.description)
        await stopped.wait()
        if shared and tunnel.status.state == "failed":
            raise Failure(banner.about_sharing(tunnel.status, links.plain))
        log.info("Stopping. Players come back by themselves when a server is up.")


def _tunnel_status_printer(
    links: owner.Links, stopped: asyncio.Event | None
) -> Callable[[TunnelStatus], None]:
    """Return a callback that prints each change of the tunnel's state.

    `stopped` is given if sharing is all that this process is for. A failed tunnel then stops it.
    """
    should_open_tab = stopped is not None

    def tell(status: TunnelStatus) -> None:
        nonlocal should_open_tab
        if stopped and status.state == "failed":
            stopped.set()
            return
        print(banner.about_sharing(status, links.to_print(_CREATE_PAGE)), flush=True)
        if should_open_tab and status.state == "up":
            # Only once: a tunnel that comes back must not open a tab over the host's match.
            should_open_tab = False
            banner.open_browser_on_a_desktop(links.to_open(_CREATE_PAGE))

    return tell


def _announce(config: Config, port: int, links: owner.Links, store: str) -> None:
    if config.log_format == "json":
        log.info("race24 is running at %s. Rooms are kept by %s.", links.plain, store)
        return
    shared = [config.public_url] if config.public_url else addresses.lan_urls(config.host, port)
    banner.print_banner(links.to_print(), shared, store)
    banner.open_browser_on_a_desktop(links.to_open())


def explain_listening(error: OSError, config: Config) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {config.port} is in use, perhaps by another race24. Try another with --port."
    if error.errno == errno.EACCES:
        return f"This account may not use port {config.port}. Try another with --port."
    if isinstance(error, socket.gaierror) or error.errno in (errno.EADDRNOTAVAIL, None):
        return (
            f"{config.host} is not an address of this computer. Leave out --host to use them all."
        )
    return f"Cannot listen on port {config.port}: {error.strerror}."


def _on_signals() -> asyncio.Event:
    """Return an event that is set by SIGINT or SIGTERM."""
    stopped = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stopped.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    return stopped


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    try:
        import uvloop
    except ImportError:
        return None
    return uvloop.new_event_loop


def allow_many_sockets() -> None:
    """Raise the limit on open files. A shell's usual 256 or 1,024 is too few for one school."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, hard):  # macOS refuses its own "unlimited"
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))

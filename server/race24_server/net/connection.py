"""A new TCP connection: HTTP requests, one after another, until one asks for a WebSocket."""

import asyncio
import logging
from functools import cache
from typing import TYPE_CHECKING, cast

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from ..game.refusal import Refusal
from . import http
from .addresses import household
from .websocket import QUIET, WebSocket

if TYPE_CHECKING:
    from .server import Server

IDLE_SECONDS = 60
_LONGEST_HEAD = 64 * 1024


@cache  # once is enough
def _warn_of_dropped_upgrades() -> None:
    logging.getLogger(__name__).warning(
        "A request for the socket came without its upgrade. A proxy must pass on the Upgrade and "
        "Connection headers, over HTTP/1.1: see docs/hosting.md."
    )


class Connection(asyncio.Protocol):
    """Stays open between requests: on a slow network, connecting costs more than a small file."""

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._received = bytearray()
        self._responding = self._is_counted = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer: str = (transport.get_extra_info("peername") or ("",))[0]
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.abort)
        self._server.connections.add(self)
        if self._peer not in self._server.site.proxies:
            self._is_counted = self._server.loading.enter(household(self._peer))
            if not self._is_counted:
                self.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(self)
        if self._is_counted:
            self._is_counted = False
            self._server.loading.leave(household(self._peer))

    def abort(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._received += data
        if len(self._received) > _LONGEST_HEAD:
            self.abort()
        elif not self._responding:
            self._read_request()

    def _read_request(self) -> None:
        head, blank_line, rest = self._received.partition(b"\r\n\r\n")
        if not blank_line or self._transport.is_closing():
            return
        self._received = rest
        handshake = ServerProtocol(logger=QUIET)
        handshake.receive_data(head + blank_line)
        match handshake.events_received():
            case [Request() as request]:
                visit = self._server.site.visit(request, self._peer)
                if visit.path == "ws":
                    self._upgrade(handshake, visit)
                else:
                    self._responding = True
                    self._server.site.hub.spawn(self._respond(visit))
            case _:
                self._finish(http.refused(Refusal("bad_message", "Send a GET with no body.")))

    async def _respond(self, visit: http.Visit) -> None:
        request, response = visit.request, await self._server.site.respond(visit)
        if request.method == "HEAD":
            response.body = b""
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._server.config.max_unsent_bytes:
            self.abort()  # It keeps asking, and does not read.
        elif request.protocol == "HTTP/1.0" or "close" in visit.header("Connection").lower():
            self._finish(response)
        else:
            self._transport.write(response.serialize())
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.abort)
            self._responding = False
            self._read_request()

    def _finish(self, response: Response) -> None:
        if "Connection" not in response.headers:
            response.headers["Connection"] = "close"
        self._transport.write(response.serialize())
        self._transport.close()

    def _upgrade(self, handshake: ServerProtocol, visit: http.Visit) -> None:
        server, response = self._server, handshake.accept(visit.request)
        if self._transport.get_write_buffer_size():
            return self.abort()  # It has not read its earlier responses.
        if response.status_code in (426, 505):
            _warn_of_dropped_upgrades()
        if response.status_code != 101:
            return self._finish(response)
        try:
            server.site.check_origin(visit)
            if not server.playing.enter(visit.address):
                raise Refusal("too_many_sockets", "Too many sockets are open from your network.")
        except Refusal as refusal:
            return self._finish(http.refused(refusal))
        self.connection_lost(None)
        self._transport.write(response.serialize())
        self._transport.set_write_buffer_limits(server.config.max_unsent_bytes)
        socket = WebSocket(server, self._transport, visit.address)
        self._transport.set_protocol(socket)
        return socket.data_received(bytes(self._received)) if self._received else None

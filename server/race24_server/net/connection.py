"""A new TCP connection, which serves HTTP requests until one asks for a WebSocket."""

import asyncio
import logging
import math
from functools import cache
from http import HTTPStatus
from typing import cast

import h11
from websockets import http11
from websockets.datastructures import Headers
from websockets.server import ServerProtocol

from ..game.refusal import Refusal
from . import http, routes
from .addresses import rate_limit_key
from .headcount import Headcount
from .http import Request, Response
from .site import TUNNEL, Site
from .uploads import Uploads
from .websocket import QUIET, Sockets, WebSocket

IDLE_SECONDS = 60
_LINGER_SECONDS = 2
_LONGEST_HEAD = 64 * 1024
_CONNECTIONS_FOR_EACH_PAGE = 6  # what a browser opens to load files
_HANDSHAKE = ("connection", "upgrade", "sec-websocket-key", "sec-websocket-version")


@cache  # once is enough
def _warn_of_dropped_upgrades() -> None:
    logging.getLogger(__name__).warning(
        "A request for the socket came without its upgrade. A proxy must pass on the Upgrade and "
        "Connection headers, over HTTP/1.1: see docs/hosting.md."
    )


class Connections:
    """A server's connections that still speak HTTP, and the limits that they share."""

    def __init__(self, site: Site, sockets: Sockets) -> None:
        self.site = site
        self.sockets = sockets
        self.open: set[Connection] = set()
        most = site.hub.config.sockets_per_address * _CONNECTIONS_FOR_EACH_PAGE
        self.headcount = Headcount(most)
        self.uploads = Uploads()


class Connection(asyncio.Protocol):
    """One HTTP connection.

    It stays open between requests, since on a slow network connecting costs more than a small file.
    """

    _request: Request
    holds_a_place = False  # A browser opens another whenever it needs one.

    def __init__(self, connections: Connections, *, through_tunnel: bool = False) -> None:
        self._through_tunnel = through_tunnel
        self._connections = connections
        self._site = connections.site
        self._parser = h11.Connection(h11.SERVER, _LONGEST_HEAD)
        self._body = bytearray()
        self._most_bytes = 0
        self._is_over = False
        self._cancel_if_closed: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer: str = (transport.get_extra_info("peername") or ("",))[0]
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.abort)
        self._connections.open.add(self)
        self._address = TUNNEL if self._through_tunnel else rate_limit_key(self._peer)
        if self._through_tunnel or self._peer not in self._site.proxies:
            self._connections.headcount.make_room(self._address)
            self._connections.headcount.enter(self._address, self)

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self._connections.open.discard(self)
        if self._cancel_if_closed:
            self._cancel_if_closed.cancel()
        self._connections.headcount.leave(self._address, self)
        self._drop_body()

    def make_way(self) -> None:
        self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def _abort_in(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.abort)

    def _abort_once_idle(self, unsent_before: float = math.inf) -> None:
        """Cut the connection after an idle period, unless a slow reader is still reading."""
        if (unsent := self._transport.get_write_buffer_size()) < unsent_before:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(IDLE_SECONDS, self._abort_once_idle, unsent)
        else:
            self.abort()

    # Receiving.

    def data_received(self, data: bytes) -> None:
        if self._is_over:
            return
        self._parser.receive_data(data)
        if self._parser.their_state in (h11.IDLE, h11.SEND_BODY):
            self._read()
        elif len(self._parser.trailing_data[0]) > _LONGEST_HEAD:
            self.abort()  # The client goes on sending while it waits for an answer.

    def _read(self) -> None:
        try:
            while not (self._is_over or self._transport.is_closing()):
                match self._parser.next_event():
                    case h11.Request() as head:
                        self._begin(head)
                    case h11.Data(data=data):
                        self._take_body(data)
                    case h11.EndOfMessage():
                        return self._dispatch()
                    case _:
                        break
        except h11.RemoteProtocolError as error:
            refusal = Refusal("bad_message", "This is not plain HTTP/1.1, or its head is too long.")
            self._send(http.refused(refusal, HTTPStatus(error.error_status_hint)), last=True)
        return None

    def _begin(self, head: h11.Request) -> None:
        headers: dict[str, str] = {}
        for raw_name, raw_value in head.headers:
            name = raw_name.decode()
            value = raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        method = head.method.decode()
        target = head.target.decode()
        self._request = self._site.request(
            method, target, headers, self._peer, self._through_tunnel
        )
        self._connections.headcount.renew(self._address, self)
        if response := routes.wrong_method(self._request):
            return self._send(response, last=True)
        self._most_bytes = routes.most_bytes(self._request)
        self._refuse_if_too_big(int(headers.get("content-length", 0)))
        if self._parser.they_are_waiting_for_100_continue:
            go_on = h11.InformationalResponse(status_code=HTTPStatus.CONTINUE, headers=[])
            self._transport.write(self._parser.send(go_on))
        return None

    def _refuse_if_too_big(self, size: int) -> None:
        if size > self._most_bytes:
            self._drop_body()
            self._send(
                http.refused(routes.too_big(self._request), HTTPStatus.REQUEST_ENTITY_TOO_LARGE),
                last=True,
            )

    def _take_body(self, data: bytes) -> None:
        self._refuse_if_too_big(len(self._body) + len(data))
        if not self._is_over:
            self._abort_in(IDLE_SECONDS)  # A large file on slow Wi-Fi is not idleness.
            self._body += data
            self._connections.uploads.add(self, len(data))

    def give_up_body(self) -> None:
        self._drop_body()
        if not (self._is_over or self._transport.is_closing()):
            refusal = Refusal("busy", "The server is receiving too many files. Try again.")
            self._send(http.refused(refusal), last=True)

    def _drop_body(self) -> None:
        self._connections.uploads.release(self._connections.uploads.finish(self))
        self._body = bytearray()

    def _dispatch(self) -> None:
        self._request.body = bytes(self._body)
        self._body = bytearray()
        if self._request.path == "ws":
            self._upgrade(self._request)
        else:
            self._timer.cancel()
            task = self._site.hub.spawn(self._respond(self._request))
            size = self._connections.uploads.finish(self)
            task.add_done_callback(lambda _: self._connections.uploads.release(size))
            self._cancel_if_closed = None if self._request.method == "POST" else task

    # Sending.

    async def _respond(self, request: Request) -> None:
        response = await routes.answer(self._site, request)
        request.body = b""  # The connection may stay open for a minute.
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._site.hub.config.max_unsent_bytes:
            self.abort()  # The client keeps asking, and does not read.
            return
        self._cancel_if_closed = None
        self._send(response)
        self._abort_once_idle()
        if self._parser.our_state is h11.DONE and self._parser.their_state is h11.DONE:
            self._parser.start_next_cycle()
            self._read()
        else:
            self._transport.close()

    def _send(self, response: Response, *, last: bool = False) -> None:
        status, headers, body = response
        fields = headers | {"Connection": "close"} if last else headers
        head = h11.Response(status_code=status, reason=status.phrase, headers=[*fields.items()])
        is_head = self._parser.our_state is h11.SEND_RESPONSE and self._request.method == "HEAD"
        events: list[h11.Event] = [head]
        if not is_head:
            events.append(h11.Data(body))
        events.append(h11.EndOfMessage())
        self._transport.write(b"".join(self._parser.send(event) or b"" for event in events))
        if last:
            # Closing over unread bytes would reset the connection, and lose the response.
            self._is_over = True
            self._transport.write_eof()
            self._abort_in(_LINGER_SECONDS)

    def _upgrade(self, request: Request) -> None:
        if self._transport.get_write_buffer_size():
            return self.abort()  # The client has not read its earlier responses.
        sockets = self._connections.sockets
        response = self._shake_hands(request)
        if response.status_code in (426, 505):
            _warn_of_dropped_upgrades()
        if response.status_code != 101:
            self._transport.write(response.serialize())
            return self._transport.close()
        try:
            self._site.check_origin(request)
            if not sockets.headcount.make_room(request.address):
                raise Refusal("too_many_sockets", "Too many sockets are open from your network.")
        except Refusal as refusal:
            return self._send(http.refused(refusal), last=True)
        self.connection_lost(None)
        self._transport.write(response.serialize())
        self._transport.set_write_buffer_limits(self._site.hub.config.max_unsent_bytes)
        socket = WebSocket(sockets, self._transport, request.address, request.may_be_owner)
        self._transport.set_protocol(socket)
        early = self._parser.trailing_data[0]
        if early:
            socket.data_received(early)
        return None

    def _shake_hands(self, request: Request) -> http11.Response:
        headers = Headers()
        for name in _HANDSHAKE:
            if name in request.headers:
                # They need no check, as they are only read and never sent.
                headers.set_insecure(name, request.headers[name])
        version = f"HTTP/{(self._parser.their_http_version or b'').decode()}"
        asked = http11.Request("/ws", headers, request.method, version)
        return ServerProtocol(logger=QUIET).accept(asked)

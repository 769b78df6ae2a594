"""Which route answers an HTTP request, and who may open a socket."""

import logging
import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from http import HTTPStatus
from time import monotonic
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.http11 import Request, Response

from .. import metrics, version
from ..game.refusal import Refusal
from ..rooms.hub import Hub
from ..rooms.session import store_refusal
from ..store.contract import StoreError
from . import addresses, api, http
from .assets import Assets
from .http import Visit

log = logging.getLogger(__name__)

Route = Callable[..., Awaitable[Response]]

_API: list[tuple[re.Pattern[str], Route]] = [
    (re.compile(r"api/qr\.svg"), api.qr),
    (re.compile(r"api/solve"), api.solve),
    (re.compile(r"api/worksheet"), api.worksheet),
    (re.compile(r"api/rooms/([^/]+)"), api.door),
    (re.compile(r"api/rooms/([^/]+)/history"), api.history),
    (re.compile(r"api/rooms/([^/]+)/matches/([0-9]{1,9})(?:\.(csv|xlsx))?"), api.report),
]


class Site:
    def __init__(self, hub: Hub, assets: Assets) -> None:
        self.hub, self._assets = hub, assets
        self.proxies = addresses.Proxies(hub.config.trusted_proxies)
        self.port = hub.config.port
        self._public = urlsplit(hub.config.public_url)
        self._prefix = self._public.path.rstrip("/")

    def visit(self, request: Request, peer: str) -> Visit:
        """A proxy may strip the public address's sub-path, or leave it on."""
        path = http.path_of(request)
        if path.startswith(self._prefix + "/"):
            path = path.removeprefix(self._prefix)
        client = addresses.household(self.proxies.client(peer, request.headers))
        is_from_lan = self.proxies.is_from_lan(peer, request.headers)
        return Visit(request, path.removeprefix("/"), client, is_from_lan)

    def check_origin(self, visit: Visit) -> None:
        """Browsers say which page opens a socket. Other programs say nothing, and may come in."""
        origin = visit.header("Origin")
        if origin and not addresses.is_same_origin(origin, self._own_addresses(visit)):
            raise Refusal(
                "bad_origin",
                "A page from another address may not use this socket. "
                "Behind a proxy, pass the Host header on or set --public-url.",
            )

    def _own_addresses(self, visit: Visit) -> list[str]:
        # A page cannot set headers on a socket, so X-Forwarded-Host comes from a proxy.
        known = visit.header("Host"), visit.header("X-Forwarded-Host"), self._public.netloc
        return list(dict.fromkeys(filter(None, known)))

    async def respond(self, visit: Visit) -> Response:
        try:
            return await self._route(visit)
        except Refusal as refusal:
            return http.refused(refusal)
        except StoreError as error:
            return http.refused(store_refusal(error))
        except Exception:
            log.exception("Could not answer an HTTP request.")
            return http.refused(Refusal("server_error", "Something went wrong on the server."))

    async def _route(self, visit: Visit) -> Response:
        if visit.request.method not in ("GET", "HEAD"):
            raise Refusal("bad_method", "Every route here takes GET.")
        match visit.path:
            case "" | "index.html":
                return self._assets.page(visit, self._own_addresses(visit))
            case "healthz" if await self.hub.is_healthy():
                return http.respond(b"ok\n")
            case "healthz":
                return http.respond(b"The store is away.\n", status=HTTPStatus.SERVICE_UNAVAILABLE)
            case "metrics":
                return http.respond(generate_latest(metrics.REGISTRY), CONTENT_TYPE_LATEST)
            case "api/info":
                return self._info(visit)
            case path if f"/{path}" == self._prefix:
                slash = {"Location": self._prefix + "/"}
                return http.respond(b"", status=HTTPStatus.PERMANENT_REDIRECT, headers=slash)
        for pattern, route in _API:
            if found := pattern.fullmatch(visit.path):
                return await route(self.hub, visit, *found.groups())
        return self._assets.file(visit)

    def _info(self, visit: Visit) -> Response:
        config = self.hub.config
        nearby = self.hub.audiences.values() if visit.is_from_lan else ()
        lan_urls = _lan_urls(config.host, self.port, monotonic() // 5) if visit.is_from_lan else []
        return http.as_json(
            {
                "version": version(),
                "build": self._assets.build,
                "needs_create_key": bool(config.create_key),
                "public_url": config.public_url or None,
                "lan_urls": lan_urls,
                "offered": [a.room.code for a in nearby if a.room.settings.offered and a.guests],
            }
        )


@lru_cache(1)
def _lan_urls(host: str, port: int, lately: float) -> list[str]:
    """Looked up again now and then, as a laptop may change networks while it serves."""
    return addresses.lan_urls(host, port)

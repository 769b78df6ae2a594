"""What routes know of this server: its rooms, its files, and the addresses that it goes by."""

import asyncio
from collections.abc import Mapping
from urllib.parse import parse_qsl, unquote, urlsplit
from weakref import WeakValueDictionary

from ..game.refusal import Refusal
from ..live.hub import Hub
from . import addresses
from .assets import Assets
from .http import Request
from .tunnel import Tunnel

OWNER_HEADER = "x-race24-owner"
TUNNEL = "tunnel"
"""The prefix of every tunnel visitor's address, so that none can pose as a local one."""


class Site:
    def __init__(self, hub: Hub, assets: Assets) -> None:
        self.hub = hub
        self.assets = assets
        self.proxies = addresses.Proxies(hub.config)
        self._scrapers = addresses.Networks(hub.config.metrics_from)
        self._reporting: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.port = hub.config.port
        self._public = urlsplit(hub.config.public_url)
        self.tunnel = Tunnel(hub.config)
        hub.is_shared = lambda: self.tunnel.is_on
        self.prefix = self._public.path.rstrip("/")

    def request(
        self, method: str, target: str, headers: dict[str, str], peer: str, through_tunnel: bool
    ) -> Request:
        """Build a request. A proxy may have stripped the public address's sub-path, or not."""
        quoted, _, query = target.partition("?")
        path = unquote(quoted)
        if path.startswith(self.prefix + "/"):
            path = path.removeprefix(self.prefix)
        address = self._tunnel_visitor(headers) if through_tunnel else self._visitor(peer, headers)
        request = Request(
            method, path.removeprefix("/"), dict(parse_qsl(query)), headers, address, peer
        )
        if not through_tunnel:
            request.is_direct = not self.proxies.has_forwarded(headers)
            request.is_from_lan = self.proxies.is_from_lan(peer, headers)
            request.may_be_owner = self._may_be_owner(request)
        if request.may_be_owner:
            request.is_owner = self.hub.is_owner(_offered_secret(request))
        else:
            headers.pop(OWNER_HEADER, None)  # so that no route can mistake it for valid
        return request

    def _visitor(self, peer: str, headers: Mapping[str, str]) -> str:
        return addresses.rate_limit_key(self.proxies.client(peer, headers))

    def _tunnel_visitor(self, headers: Mapping[str, str]) -> str:
        """Return a tunnel visitor's address.

        All visitors count as one, unless the tunnel has been seen to write each one's own.
        """
        probe = self.tunnel.probe
        probe.look_at(headers)
        named = addresses.behind_a_tunnel(headers) if probe.tunnel_names_visitors else None
        return f"{TUNNEL} {addresses.rate_limit_key(named)}" if named else TUNNEL

    def _may_be_owner(self, request: Request) -> bool:
        """Whether the owner's secret is accepted from where the request came.

        A secret that race24 prints may be seen on a projector, so it works only on this computer.
        """
        config = self.hub.config
        is_here = addresses.is_loopback(request.peer) or request.peer == config.host
        return bool(config.owner_secret) or (is_here and request.is_direct)

    def may_scrape(self, request: Request) -> bool:
        """Whether the peer may read metrics without the secret.

        A proxy may not, as one that adds no header would lend its address to every visitor.
        """
        return request.peer in self._scrapers and request.peer not in self.proxies

    def reports_of(self, code: str) -> asyncio.Lock:
        """Return the lock for a room's reports, each of which may hold its whole history."""
        return self._reporting.setdefault(code, asyncio.Lock())

    def may_share(self, request: Request) -> bool:
        """Whether the asker may open a tunnel. A server with its own address or proxy has none."""
        return request.is_owner and (self.tunnel.is_on or not self.proxies.are_declared)

    def public_url(self, request: Request) -> str:
        """Return the page's absolute URL, which the picture in a link's preview needs."""
        scheme = "https" if request.header("X-Forwarded-Proto") == "https" else "http"
        guess = f"{scheme}://{request.header('Host')}/"
        return self.tunnel.address or self.hub.config.public_url or guess

    def check_origin(self, request: Request) -> None:
        """Refuse a page from another address. Programs that send no Origin may come in."""
        origin = request.header("Origin")
        if origin and not addresses.is_same_origin(origin, self.own_addresses(request)):
            raise Refusal(
                "bad_origin",
                "A page from another address may not use this socket. "
                "Behind a proxy, pass the Host header on or set --public-url.",
            )

    def own_addresses(self, request: Request) -> list[str]:
        # A page cannot set headers on a socket, so X-Forwarded-Host comes from a proxy.
        public = urlsplit(self.tunnel.address) if self.tunnel.address else self._public
        known = request.header("Host"), request.header("X-Forwarded-Host"), public.netloc
        return list(dict.fromkeys(filter(None, known)))


def _offered_secret(request: Request) -> str:
    """Return the secret from our own header, or from a bearer token, as Prometheus sends it."""
    scheme, _, token = request.header("Authorization").partition(" ")
    return request.header(OWNER_HEADER) or (token.strip() if scheme.lower() == "bearer" else "")

"""Which address phones can reach this machine at, and which address a request came from."""

import re
from collections.abc import Iterable, Mapping
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from ..config import Config

_VIRTUAL = re.compile(
    r"docker|^br-|bridge|veth|virbr|vmnet|vmware|vbox|virtual|wsl|cni|podman|^lx[cd]"
    r"|vpn|^u?tun|^tap|^ppp|^wg|wireguard|wintun|tailscale|zerotier|^zt|anyconnect|pangp",
    re.IGNORECASE,
)
_FORWARDING = frozenset(
    {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}
    | {"cf-connecting-ip", "fly-client-ip", "x-real-ip"}
)
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_IPV6_INTERNET = ip_network("2000::/3")  # Python calls parts of it private, such as Teredo's


def adapters() -> list[tuple[str, str]]:
    """Return this machine's IPv4 addresses, each after the name of its adapter."""
    return [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def is_virtual(adapter: str) -> bool:
    """Whether the adapter is for containers, virtual machines or a VPN, where no phone is."""
    return bool(_VIRTUAL.search(adapter))


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Sort the addresses by how likely a phone is to reach them, and drop loopback."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, bool, list[bool]]:
        name, text = adapter
        address = IPv4Address(text)
        is_outside = [address not in network for network in _HOME_NETWORKS]
        return address.is_link_local, is_virtual(name), is_outside

    usable = [(name, text) for name, text in found if not IPv4Address(text).is_loopback]
    return [address for _, address in sorted(usable, key=unlikeliness)]


def lan_urls(host: str, port: int) -> list[str]:
    """Return the URLs at which others can reach a server that listens on `host`."""
    if host in ("", "0.0.0.0", "::"):
        return [url_of(address, port) for address in likeliest_first(adapters())]
    return [] if host == "localhost" or is_loopback(host) else [url_of(host, port)]


def url_of(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _parse_forwarded(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an address that may have a port, as IIS and Azure's proxies add the visitor's."""
    return _parse(text) or _parse(re.sub(r":\d+$", "", text.strip()).strip("[]"))


class Networks:
    """A set of addresses and networks, read from a comma-separated list."""

    def __init__(self, named: str) -> None:
        self._networks = [ip_network(net, strict=False) for net in named.replace(",", " ").split()]

    def __contains__(self, text: str) -> bool:
        address = _parse(text) if self._networks else None
        return address is not None and any(address in network for network in self._networks)


class Proxies:
    """The proxies that the operator has said stand in front of this server."""

    def __init__(self, config: Config) -> None:
        self._trusted = Networks(config.trusted_proxies)
        self._header = config.visitor_header.lower()
        self.are_declared = bool(config.trusted_proxies or config.public_url)

    def __contains__(self, peer: str) -> bool:
        return peer in self._trusted

    def client(self, peer: str, headers: Mapping[str, str]) -> str:
        """Return the nearest address in the chain that is no proxy, or else the last readable."""
        chain = headers.get(self._header, "").split(",")
        while peer in self and chain:
            address = _parse_forwarded(chain.pop())
            if address is None:
                break
            peer = str(address)
        return peer

    def has_forwarded(self, headers: Mapping[str, str]) -> bool:
        """Whether any proxy, trusted or not, has left its mark on the request."""
        return self._header in headers or not _FORWARDING.isdisjoint(headers)

    def is_from_lan(self, peer: str, headers: Mapping[str, str]) -> bool:
        """Whether the visitor is on the local network.

        A proxy is on the LAN itself, so where there may be one, it must name the visitor. A name
        that is one of the proxies' own addresses does not count: Docker gives such an address to
        its IPv6 visitors.
        """
        client = self.client(peer, headers)
        is_named = peer in self and client not in self
        if not is_named and (self.are_declared or self.has_forwarded(headers)):
            return False
        address = _parse(client)
        return address is not None and address.is_private and address not in _IPV6_INTERNET


def behind_a_tunnel(headers: Mapping[str, str]) -> str | None:
    """Return the visitor's address, which the tunnel writes after any that the visitor made up."""
    address = _parse_forwarded(headers.get("x-forwarded-for", "").rpartition(",")[2])
    return str(address) if address else None


def is_loopback(text: str) -> bool:
    address = _parse(text)
    return address is not None and address.is_loopback


def rate_limit_key(text: str) -> str:
    """Return what limits are counted by: an IPv4 address, or the /64 that one IPv6 user has."""
    address = _parse(text) if ":" in text else None
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address or text)


def is_same_origin(origin: str, own_addresses: Iterable[str]) -> bool:
    """Whether `origin` is one of `own_addresses`, which are written as in a Host header.

    >>> is_same_origin("https://school.example", ["school.example:443"])
    True
    """
    try:
        parts = urlsplit(origin.lower())
    except ValueError:
        return False
    default_port = {"http": ":80", "https": ":443"}.get(parts.scheme)
    if not (default_port and parts.netloc):
        return False
    page = parts.netloc.removesuffix(default_port)
    return any(page == own.lower().removesuffix(default_port) for own in own_addresses)

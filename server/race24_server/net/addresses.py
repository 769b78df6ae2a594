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
    """This machine's IPv4 addresses, each with its adapter's name."""
    return [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def is_virtual(adapter: str) -> bool:
    """Whether it belongs to containers, virtual machines or a VPN, where no phone is."""
    return bool(_VIRTUAL.search(adapter))


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0], IPv4Address(adapter[1])
        elsewhere = (address not in network for network in _HOME_NETWORKS)
        return address.is_link_local, is_virtual(name), *elsewhere

    usable = [adapter for adapter in found if not IPv4Address(adapter[1]).is_loopback]
    return [address for _, address in sorted(usable, key=unlikeliness)]


def lan_urls(host: str, port: int) -> list[str]:
    """Where others can reach a server that listens on `host`."""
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
    """Some proxies, such as IIS and Azure's, add the visitor's port."""
    return _parse(text) or _parse(re.sub(r":\d+$", "", text.strip()).strip("[]"))


class Networks:
    """Addresses and networks, from a list with commas."""

    def __init__(self, named: str) -> None:
        self._networks = [ip_network(net, strict=False) for net in named.replace(",", " ").split()]

    def __contains__(self, text: str) -> bool:
        address = _parse(text) if self._networks else None
        return address is not None and any(address in network for network in self._networks)


class Proxies:
    """What the operator has said stands in front of this server."""

    def __init__(self, config: Config) -> None:
        self._trusted = Networks(config.trusted_proxies)
        self._header = config.visitor_header.lower()
        self.are_declared = bool(config.trusted_proxies or config.public_url)

    def __contains__(self, peer: str) -> bool:
        return peer in self._trusted

    def client(self, peer: str, headers: Mapping[str, str]) -> str:
        """The nearest address in the chain that is not one of ours, or the last that is known."""
        chain = headers.get(self._header, "").split(",")
        while peer in self and chain and (address := _parse_forwarded(chain.pop())):
            peer = str(address)
        return peer

    def has_forwarded(self, headers: Mapping[str, str]) -> bool:
        """Whether any proxy, trusted or not, has left its mark on the request."""
        return self._header in headers or not _FORWARDING.isdisjoint(headers)

    def is_from_lan(self, peer: str, headers: Mapping[str, str]) -> bool:
        """A proxy is on the LAN itself, so where there may be one, it must name the visitor.

        An address among the proxies' own names nobody. Docker gives one to its IPv6 visitors.
        """
        client = self.client(peer, headers)
        is_named = peer in self and client not in self
        if not is_named and (self.are_declared or self.has_forwarded(headers)):
            return False
        address = _parse(client)
        return address is not None and address.is_private and address not in _IPV6_INTERNET


def behind_a_tunnel(headers: Mapping[str, str]) -> str | None:
    """The visitor's address. The tunnel writes it last, after any that the visitor made up."""
    address = _parse_forwarded(headers.get("x-forwarded-for", "").rpartition(",")[2])
    return str(address) if address else None


def is_loopback(text: str) -> bool:
    return bool((address := _parse(text)) and address.is_loopback)


def rate_limit_key(text: str) -> str:
    """What limits are counted by: an IPv4 address, or the /64 that one IPv6 user has."""
    address = _parse(text) if ":" in text else None
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address or text)


def is_same_origin(origin: str, own_addresses: Iterable[str]) -> bool:
    """`own_addresses` are hosts with optional ports, as in a Host header.

    >>> is_same_origin("https://school.example", ["school.example:443"])
    True
    """
    try:
        parts = urlsplit(origin.lower())
    except ValueError:
        return False
    usual = {"http": ":80", "https": ":443"}.get(parts.scheme)
    if not (usual and parts.netloc):
        return False
    page = parts.netloc.removesuffix(usual)
    return any(page == own.lower().removesuffix(usual) for own in own_addresses)

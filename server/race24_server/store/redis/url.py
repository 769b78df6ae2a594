"""Parsing `--redis`, which takes redis-py's URLs, with several hosts for a cluster or Sentinel."""

import os
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from ..contract import StoreError

_SENTINEL = "+sentinel"
_URL_ADVICE = (
    "The Redis URL must look like redis://host:6379 or redis+sentinel://host:26379/name, "
    "with any @ / ? or # in a password percent-encoded."
)
# race24 decides these itself, whatever the URL says.
_IGNORED_OPTIONS = (
    "retry",
    "retry_on_timeout",
    "retry_on_error",
    "socket_timeout",
    "health_check_interval",
    "max_connections",
    "protocol",
    "decode_responses",
    "legacy_responses",
)


class Address(NamedTuple):
    shown: str  # with no password
    hosts: list[tuple[str, int]]  # none for a Unix socket
    options: dict[str, Any]  # of a connection
    tls: bool
    service: str  # the name that Sentinel knows the primary by, if the hosts are Sentinels
    sentinel_login: dict[str, str]


def read_url(url: str) -> Address:
    """Parse a Redis URL, or raise `StoreError`.

    >>> read_url("redis+sentinel://:secret@one,two:5000/games/3")[:3]
    ('one:26379,two:5000/games', [('one', 26379), ('two', 5000)], {'password': 'secret', 'db': 3})
    """
    try:
        return _read(url)
    except ValueError:
        raise StoreError(_URL_ADVICE) from None


def _read(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    is_sentinel = scheme.lower().endswith(_SENTINEL)
    scheme = scheme.lower().removesuffix(_SENTINEL)
    authority = rest.split("/")[0].split("?")[0].split("#")[0]
    login, at, places = authority.rpartition("@")
    tail = urlsplit("//host" + rest.removeprefix(authority))
    path = tail.path
    service = ""
    if is_sentinel:
        service, slash, db = path.removeprefix("/").partition("/")
        service = unquote(service)
        path = slash + db
    if (is_sentinel and not service) or (scheme != "unix" and "@" in tail.path + tail.fragment):
        raise ValueError

    options: dict[str, Any] = dict(parse_url(f"{scheme}://{login}{at}{path}?{tail.query}"))
    for name in _IGNORED_OPTIONS:
        options.pop(name, None)
    kind = options.pop("connection_class", Connection)
    sentinel_login = {
        name: options.pop(f"sentinel_{name}")
        for name in ("username", "password")
        if is_sentinel and f"sentinel_{name}" in options
    }
    _check_options(kind, options, may_be_named="@" not in tail.query)
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise StoreError(f"Cannot read the file that the Redis URL gives as {name}.")
    if scheme == "unix":
        if is_sentinel or "path" not in options:
            raise ValueError
        return Address(
            shown=options["path"],
            hosts=[],
            options=options | {"connection_class": kind},
            tls=False,
            service="",
            sentinel_login={},
        )

    default_host = options.pop("host", "localhost")
    default_port = int(options.pop("port", 26379 if is_sentinel else 6379))
    named = [urlsplit(f"//{place}") for place in places.split(",")]
    hosts = [(unquote(one.hostname or default_host), one.port or default_port) for one in named]
    shown = ",".join(f"{host}:{port}" for host, port in hosts)
    if service:
        shown += f"/{service}"
    return Address(shown, hosts, options, kind is SSLConnection, service, sentinel_login)


def _check_options(kind: type[Connection], options: dict[str, Any], *, may_be_named: bool) -> None:
    """Try each option now, as redis-py would find a wrong one only when it connects.

    A wrong option may be a piece of a password, so it is named only if `may_be_named`.
    """
    for name, value in options.items():
        try:
            kind(**{name: value})
        except (TypeError, ValueError, AttributeError, RedisError):
            if not may_be_named:
                raise ValueError from None
            message = (
                f"The Redis URL has an option that is not known, or a wrong value for it: {name}."
            )
            if name == "ssl" or (name.startswith("ssl") and kind is not SSLConnection):
                message += " For TLS, begin it with rediss://."
            raise StoreError(message) from None

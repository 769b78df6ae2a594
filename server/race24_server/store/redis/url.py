"""What `--redis` takes: redis-py's URLs, with several hosts for a cluster or for Sentinel."""

import os
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from ..contract import StoreError

_SENTINEL = "+sentinel"
_SHAPE = (
    "The Redis URL must look like redis://host:6379 or redis+sentinel://host:26379/name, "
    "with any @ / ? or # in a password percent-encoded."
)
_NOT_THE_URLS_TO_SET = (
    *("retry", "retry_on_timeout", "retry_on_error", "socket_timeout", "health_check_interval"),
    *("max_connections", "protocol", "decode_responses", "legacy_responses"),
)


class Address(NamedTuple):
    shown: str  # with no password
    hosts: list[tuple[str, int]]  # none for a Unix socket
    options: dict[str, Any]  # of a connection
    tls: bool
    service: str  # the name that Sentinel knows the primary by, if the hosts are Sentinels
    sentinel_login: dict[str, str]


def read_url(url: str) -> Address:
    """
    >>> read_url("redis+sentinel://:secret@one,two:5000/games/3")[:3]
    ('one:26379,two:5000/games', [('one', 26379), ('two', 5000)], {'password': 'secret', 'db': 3})
    """
    try:
        return _read(url)
    except ValueError:
        raise StoreError(_SHAPE) from None


def _read(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    scheme, is_sentinel = scheme.lower().removesuffix(_SENTINEL), scheme.lower().endswith(_SENTINEL)
    authority = rest.split("/")[0].split("?")[0].split("#")[0]
    login, at, places = authority.rpartition("@")
    tail = urlsplit("//host" + rest.removeprefix(authority))
    path, service = tail.path, ""
    if is_sentinel:
        service, slash, db = path.removeprefix("/").partition("/")
        service, path = unquote(service), slash + db
    if (is_sentinel and not service) or (scheme != "unix" and "@" in tail.path + tail.fragment):
        raise ValueError

    options: dict[str, Any] = dict(parse_url(f"{scheme}://{login}{at}{path}?{tail.query}"))
    for name in _NOT_THE_URLS_TO_SET:
        options.pop(name, None)
    kind = options.pop("connection_class", Connection)
    sentinel_login = {
        name: options.pop(f"sentinel_{name}")
        for name in ("username", "password")
        if is_sentinel and f"sentinel_{name}" in options
    }
    _check(kind, options, may_be_named="@" not in tail.query)
    for name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile"):
        if name in options and not os.access(options[name], os.R_OK):
            raise StoreError(f"Cannot read the file that the Redis URL gives as {name}.")
    if scheme == "unix":
        if is_sentinel or "path" not in options:
            raise ValueError
        return Address(options["path"], [], options | {"connection_class": kind}, False, "", {})

    usual_host = options.pop("host", "localhost")
    usual_port = int(options.pop("port", 26379 if is_sentinel else 6379))
    named = [urlsplit(f"//{place}") for place in places.split(",")]
    hosts = [(unquote(one.hostname or usual_host), one.port or usual_port) for one in named]
    shown = ",".join(f"{host}:{port}" for host, port in hosts) + (service and f"/{service}")
    return Address(shown, hosts, options, kind is SSLConnection, service, sentinel_login)


def _check(kind: type[Connection], options: dict[str, Any], *, may_be_named: bool) -> None:
    """redis-py would find a wrong option only as it connects. It may be a piece of a password."""
    for name, value in options.items():
        try:
            kind(**{name: value})
        except (TypeError, ValueError, AttributeError, RedisError):
            if not may_be_named:
                raise ValueError from None
            advice = " For TLS, begin it with rediss://." if name.startswith("ssl") else ""
            raise StoreError(
                f"The Redis URL has an option that is not known, or a wrong value for it: {name}."
                + ("" if kind is SSLConnection and name != "ssl" else advice)
            ) from None

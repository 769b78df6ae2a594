"""TLS to nodes that a cluster or Sentinel announces by IP address, as both do by default."""

import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from redis.asyncio.connection import SSLConnection
from redis.asyncio.sentinel import SentinelManagedSSLConnection


class TlsConnection(SSLConnection):
    """Accepts a certificate for the node's IP address, or for any of `url_hosts`."""

    def __init__(self, *, url_hosts: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self._url_hosts = url_hosts
        self._expected = self.host

    async def _connect(self) -> None:
        names = [self.host, *self._url_hosts] if _is_address(self.host) else [self.host]
        *others, last = dict.fromkeys(names)
        for name in others:
            with suppress(ssl.SSLCertVerificationError):
                return await self._connect_to(name)
        return await self._connect_to(last)

    async def _connect_to(self, name: str) -> None:
        self._expected = name
        await super()._connect()  # type: ignore[no-untyped-call]

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._expected}


class SentinelTlsConnection(TlsConnection, SentinelManagedSSLConnection):
    pass


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True

"""Finding out whether a public address leads to the tunnel's own port."""

import asyncio
import secrets
import ssl
import urllib.error
import urllib.request
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from http import HTTPStatus
from http.client import HTTPException

from . import addresses

_MARK = "x-race24-probe"
_MADE_UP_VISITOR = "192.0.2.24"  # from a range that is reserved for documentation
_TIMEOUT_SECONDS = 5


class Outcome(Enum):
    ARRIVED = auto()
    REFUSED_AS_BUSY = auto()
    FAILED = auto()


class Probe:
    """Sends a marked request to an address, and watches for it among the tunnel's visitors.

    An answer alone proves nothing, as it may be a filter's page or another service's.
    """

    def __init__(self) -> None:
        self._mark: str | None = None
        self._has_arrived = False
        self.tunnel_names_visitors = False

    async def send(self, address: str) -> Outcome:
        mark = secrets.token_hex(12)
        self._mark = mark
        self._has_arrived = False
        status = await asyncio.to_thread(_ask, address, mark)
        if self._has_arrived and status == HTTPStatus.OK:
            return Outcome.ARRIVED
        return Outcome.REFUSED_AS_BUSY if status == HTTPStatus.TOO_MANY_REQUESTS else Outcome.FAILED

    def look_at(self, headers: Mapping[str, str]) -> None:
        """Note whether this request is the probe, and what the tunnel made of its address.

        The probe gives a false address. A tunnel that passes it on is not trusted to name visitors.
        """
        if self._mark and headers.get(_MARK) == self._mark:
            self._has_arrived = True
            named = addresses.behind_a_tunnel(headers)
            self.tunnel_names_visitors = named not in (None, _MADE_UP_VISITOR)


def _ask(address: str, mark: str) -> int | None:
    headers = {_MARK: mark, "X-Forwarded-For": _MADE_UP_VISITOR, "User-Agent": "race24"}
    try:
        request = urllib.request.Request(address + "api/info", headers=headers, method="HEAD")
        with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS, context=_tls()) as response:
            return int(response.status)
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code
    except (OSError, HTTPException, ValueError):
        return None


@cache
def _tls() -> ssl.SSLContext:
    """Trust the system's authorities and certifi's, as Python on macOS may find none itself."""
    import certifi  # only now: most servers are never shared

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context

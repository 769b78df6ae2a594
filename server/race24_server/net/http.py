"""The little HTTP that the game needs: requests as routes see them, and responses."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from .. import metrics
from ..game.refusal import Refusal

_STATUS_OF = {
    "not_host": HTTPStatus.FORBIDDEN,
    "bad_origin": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "no_such_room": HTTPStatus.NOT_FOUND,
    "no_such_match": HTTPStatus.NOT_FOUND,
    "bad_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_tries": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_sockets": HTTPStatus.TOO_MANY_REQUESTS,
    "store_away": HTTPStatus.SERVICE_UNAVAILABLE,
    "server_error": HTTPStatus.SERVICE_UNAVAILABLE,
}


@dataclass(frozen=True)
class Visit:
    request: Request
    path: str  # relative to the page
    address: str  # that limits are counted by
    is_from_lan: bool

    def header(self, name: str) -> str:
        return header(self.request, name)

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.request.path.partition("?")[2]))


def header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def path_of(request: Request) -> str:
    return unquote(request.path.partition("?")[0])


def respond(
    body: bytes,
    content_type: str = "text/plain; charset=utf-8",
    status: HTTPStatus = HTTPStatus.OK,
    headers: dict[str, str] | None = None,
) -> Response:
    always = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(always | (headers or {})), body)


def as_json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return respond(msgspec.json.encode(value), "application/json", status)


def refused(refusal: Refusal) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    status = _STATUS_OF.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return as_json(refusal.fields(), status)


def not_found() -> Refusal:
    return Refusal("not_found", "There is nothing at this address.")

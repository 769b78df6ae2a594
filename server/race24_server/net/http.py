"""Requests as routes see them, and responses."""

from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from .. import metrics
from ..game.refusal import Refusal
from ..protocol.bodies import Problem

_STATUS_OF = {
    "not_host": HTTPStatus.FORBIDDEN,
    "not_own_machine": HTTPStatus.FORBIDDEN,
    "bad_create_key": HTTPStatus.FORBIDDEN,
    "room_exists": HTTPStatus.CONFLICT,
    "too_many_rooms": HTTPStatus.TOO_MANY_REQUESTS,
    "needs_card": HTTPStatus.FORBIDDEN,
    "bad_origin": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "no_such_room": HTTPStatus.NOT_FOUND,
    "no_such_match": HTTPStatus.NOT_FOUND,
    "no_such_set": HTTPStatus.NOT_FOUND,
    "no_such_seat": HTTPStatus.NOT_FOUND,
    "bad_method": HTTPStatus.METHOD_NOT_ALLOWED,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_tries": HTTPStatus.TOO_MANY_REQUESTS,
    "too_many_sockets": HTTPStatus.TOO_MANY_REQUESTS,
    "busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "store_away": HTTPStatus.SERVICE_UNAVAILABLE,
    "store_damaged": HTTPStatus.SERVICE_UNAVAILABLE,
    "server_error": HTTPStatus.SERVICE_UNAVAILABLE,
}


@dataclass
class Request:
    method: str
    path: str  # relative to the page
    query: Mapping[str, str]
    headers: Mapping[str, str]  # by lower-case name, with repeats joined by commas
    address: str  # the key that rate limits are counted by
    peer: str  # the other end of the connection, which may be a proxy
    is_direct: bool = False  # with no sign of a proxy or the tunnel
    is_from_lan: bool = False
    may_be_owner: bool = False  # The owner's secret is accepted from where this came.
    is_owner: bool = False
    body: bytes = b""

    def header(self, name: str) -> str:
        return self.headers.get(name.lower(), "")


class Response(NamedTuple):
    status: HTTPStatus
    headers: dict[str, str]
    body: bytes


def respond(
    body: bytes,
    content_type: str = "text/plain; charset=utf-8",
    status: HTTPStatus = HTTPStatus.OK,
    headers: dict[str, str] | None = None,
) -> Response:
    always = {
        "Date": formatdate(usegmt=True),
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status, always | (headers or {}), body)


def as_json(value: msgspec.Struct, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return respond(msgspec.json.encode(value), "application/json", status)


def as_download(body: bytes, content_type: str, ascii_name: str, name: str | None) -> Response:
    """Answer with a file to save. Browsers prefer `name`, which may have any characters."""
    disposition = f'attachment; filename="{ascii_name}"'
    if name:
        disposition += f"; filename*=UTF-8''{quote(name, safe='')}"
    return respond(body, content_type, headers={"Content-Disposition": disposition})


def refused(refusal: Refusal, status: HTTPStatus | None = None) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    status = status or _STATUS_OF.get(refusal.code, HTTPStatus.BAD_REQUEST)
    return as_json(Problem(refusal.code, refusal.message, refusal.setting), status)

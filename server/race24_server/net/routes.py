"""The table of HTTP routes."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import NamedTuple

from ..backup import one_class
from ..config import MOST_FILE_BYTES
from ..game.refusal import Refusal
from ..live.call import refusal_for
from . import api, class_api, class_file, health, http, owner_api
from .http import Request, Response
from .site import Site


class Route(NamedTuple):
    method: str
    path: str  # a pattern, whose groups are passed on after the site and the request
    answer: Callable[..., Awaitable[Response]]
    most_bytes: int = 0  # of a request's body
    too_big: Callable[[], Refusal] | None = None  # makes the refusal of a longer body


async def _page(site: Site, request: Request) -> Response:
    return site.assets.page(request, site.own_addresses(request), site.public_url(request))


async def _file(site: Site, request: Request) -> Response:
    if f"/{request.path}" == site.prefix:
        slash = {"Location": site.prefix + "/"}
        return http.respond(b"", status=HTTPStatus.PERMANENT_REDIRECT, headers=slash)
    return site.assets.file(request)


ROUTES = [
    Route("GET", r"|index\.html", _page),
    Route("GET", r"healthz", health.health),
    Route("GET", r"metrics", owner_api.read_metrics),
    Route("GET", r"api/info", api.info),
    Route("POST", r"api/share", owner_api.share, most_bytes=3),
    Route("GET", r"api/classes", owner_api.classes),
    Route("POST", r"api/classes/([^/]+)", owner_api.reopen),
    Route("GET", r"api/qr\.svg", api.qr),
    Route("POST", r"api/qr\.svg", api.secret_qr, most_bytes=api.LONGEST_QR),
    Route("GET", r"api/solve", api.solve),
    Route("POST", r"api/table", api.table, most_bytes=MOST_FILE_BYTES),
    Route("GET", r"api/worksheet", api.worksheet),
    Route("GET", r"api/rooms/([^/]+)", class_api.room_info),
    Route("GET", r"api/rooms/([^/]+)/file", class_file.save),
    Route(
        "POST",
        r"api/class-file",
        class_file.open_file,
        most_bytes=one_class.MOST_BYTES,
        too_big=one_class.too_big,
    ),
    Route("GET", r"api/rooms/([^/]+)/history", class_api.history),
    Route("GET", r"api/rooms/([^/]+)/matches/([0-9]{1,9})(?:\.(csv|xlsx))?", class_api.match),
    Route("GET", r"api/rooms/([^/]+)/sets", class_api.all_sets),
    Route("GET", r"api/rooms/([^/]+)/sets/([0-9]{1,9})", class_api.one_set),
    Route("GET", r"api/rooms/([^/]+)/progress(?:\.(csv|xlsx))?", class_api.class_progress),
    Route("GET", r"api/rooms/([^/]+)/progress/([^/]+)", class_api.pupil_progress),
]
_ANY_OTHER = Route("GET", r"(?s).*", _file)


def _routes_at(path: str) -> dict[str, Route]:
    """Return the routes of a path, by method."""
    found = {route.method: route for route in ROUTES if re.fullmatch(route.path, path)}
    if not found:
        found["GET"] = _ANY_OTHER
    if "GET" in found:
        found["HEAD"] = found["GET"]
    return found


def most_bytes(request: Request) -> int:
    route = _routes_at(request.path).get(request.method)
    return route.most_bytes if route else 0


def too_big(request: Request) -> Refusal:
    route = _routes_at(request.path)[request.method]
    if route.too_big:
        return route.too_big()
    return Refusal("bad_message", f"This route takes a body of {route.most_bytes} bytes at most.")


def wrong_method(request: Request) -> Response | None:
    routes = _routes_at(request.path)
    if request.method in routes:
        return None
    response = http.refused(Refusal("bad_method", f"This route takes {' or '.join(routes)}."))
    response.headers["Allow"] = ", ".join(routes)
    return response


async def answer(site: Site, request: Request) -> Response:
    route = _routes_at(request.path)[request.method]
    found = re.fullmatch(route.path, request.path)
    groups = found.groups() if found else ()
    try:
        return await route.answer(site, request, *groups)
    except Exception as error:
        return http.refused(refusal_for(error, "an HTTP request"))

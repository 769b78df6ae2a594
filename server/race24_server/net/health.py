"""The route that says whether games can be played."""

from http import HTTPStatus

from . import http
from .http import Request, Response
from .site import Site


async def health(site: Site, request: Request) -> Response:
    if site.hub.store.is_damaged:
        cause = b"The store is damaged where every room needs it. The log says what to do.\n"
        return http.respond(cause, status=HTTPStatus.SERVICE_UNAVAILABLE)
    if await site.hub.is_healthy():
        warning = b"Part of the store is away.\n" if site.hub.store.is_partly_away else b""
        return http.respond(b"ok\n" + warning)
    return http.respond(b"The store is away.\n", status=HTTPStatus.SERVICE_UNAVAILABLE)

"""The routes that save a room as a file, and open such a file."""

from .http import Request, Response
from .site import Site

MOST_BYTES = 32 * 1024 * 1024


async def save(site: Site, request: Request, code: str) -> Response:
    raise NotImplementedError


async def open_file(site: Site, request: Request) -> Response:
    raise NotImplementedError

"""The built page's files. They are read once, at the start, so no request touches the disk."""

import base64
import gzip
import hashlib
import html
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable

from ..game.refusal import Refusal
from .http import Request, Response, respond

# Fixed here because Windows would look them up in the registry, where .js is often text/plain.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_HASHED = "static/hashed/"  # A file in here gets a new name whenever it changes.
_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self.content = content
        self.type = _TYPES.get(posixpath.splitext(name)[1], "text/plain; charset=utf-8")
        self.tag = hashlib.sha256(content).hexdigest()[:10]

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    def __init__(self, folder: Traversable | None = None) -> None:
        folder = folder or files("race24_client") / "page"
        page = (folder / "index.html").read_text(encoding="utf-8")
        # The page names its script, and that names the others, so any change to them changes it.
        self.build = hashlib.sha256(page.encode()).hexdigest()[:10]
        self._page = page.replace("{{build}}", self.build)
        self._page_at = lru_cache(8)(self._fill_in)
        self._inline = _permit(page, "script") + _permit(page, "style")
        self._files = {
            name: _File(name, content) for name, content in _walk(folder / "static", "static/")
        }

    def _fill_in(self, url: str) -> _File:
        return _File("index.html", self._page.replace("{{url}}", html.escape(url)).encode())

    def page(self, request: Request, own_addresses: list[str], url: str) -> Response:
        # Safari 15 does not count a WebSocket as 'self'.
        hosts = filter(_HOST.fullmatch, own_addresses)
        sockets = "".join(f" ws://{host} wss://{host}" for host in hosts)
        policy = (
            f"default-src 'self'{self._inline}; "
            f"img-src 'self' data:; connect-src 'self'{sockets}; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
        )
        headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy}
        return _serve(request, self._page_at(url), headers)

    def file(self, request: Request) -> Response:
        if request.path not in self._files:
            raise Refusal("not_found", "There is nothing at this address.")
        lasts = request.path.startswith(_HASHED)
        caching = "public, max-age=31536000, immutable" if lasts else "no-cache"
        return _serve(request, self._files[request.path], {"Cache-Control": caching})


def _serve(request: Request, file: _File, headers: dict[str, str]) -> Response:
    headers |= {"ETag": f'W/"{file.tag}"', "Vary": "Accept-Encoding"}
    if file.tag in request.header("If-None-Match"):
        unchanged = respond(b"", file.type, HTTPStatus.NOT_MODIFIED, headers)
        del unchanged.headers["Content-Length"]
        return unchanged
    if "gzip" in request.header("Accept-Encoding"):
        return respond(file.zipped, file.type, headers=headers | {"Content-Encoding": "gzip"})
    return respond(file.content, file.type, headers=headers)


def _permit(page: str, tag: str) -> str:
    """The words by which a content security policy allows the page's own inline elements."""
    texts = re.findall(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)
    digests = (hashlib.sha256(text.encode()).digest() for text in texts)
    return "".join(f" 'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif not entry.name.startswith("."):
            yield prefix + entry.name, entry.read_bytes()

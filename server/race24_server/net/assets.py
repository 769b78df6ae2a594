"""The client's files. They are read once, at the start, so no request ever touches the disk."""

import gzip
import hashlib
import html
import json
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
_STATIC_IMPORT = re.compile(rb"""^(?:import|export)\b[^;'"()=]*['"](\.[^'"]+)['"]""", re.MULTILINE)
_CSS_IMPORT = re.compile(rb'^@import "(\.[^"]+)";', re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(rb"^ *(?://.*|/\*(?s:.*?)\*/ *)?", re.MULTILINE)
_MODULE_SCRIPT = re.compile(r'<script type="module"[^>]*></script>')
_PACED_LOADER = "paced_loader.js"
_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)


class _File:
    def __init__(self, name: str, content: bytes) -> None:
        self.content = content
        self.type = _TYPES.get(posixpath.splitext(name)[1], "text/plain; charset=utf-8")

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    """Files are served under `static/<build>/`, so a page never gets a mix of old and new."""

    def __init__(self, folder: Traversable | None = None) -> None:
        contents = dict(sorted(_walk(folder or files("race24_client") / "static")))
        modules = _imports(contents, "main.js")
        loader = (files(__package__) / _PACED_LOADER).read_bytes()
        contents[_PACED_LOADER] = loader.replace(b"MODULES", json.dumps(modules).encode())
        digest = hashlib.sha256()
        for name, content in contents.items():
            digest.update(b"%b %d %b" % (name.encode(), len(content), content))
        self.build = digest.hexdigest()[:10]
        root = f"static/{self.build}"
        preloads = "".join(f'<link rel="modulepreload" href="{root}/{name}">' for name in modules)
        contents |= {name: _bare(content) for name, content in contents.items() if _is_ours(name)}
        contents |= {name: _whole(contents, name) for name in contents if name.endswith(".css")}
        page = contents.pop("index.html").decode()
        page = page.replace("{{static}}", root).replace("{{build}}", self.build)
        self._page = page.replace("<!-- preload -->", preloads)
        pacing = f'<script type="module" src="{root}/{_PACED_LOADER}"></script>'
        self._paced_page = _MODULE_SCRIPT.sub("", page).replace("<!-- preload -->", pacing)
        self._page_at = lru_cache(8)(self._fill_in)
        self._files = {f"{root}/{name}": _File(name, content) for name, content in contents.items()}

    def _fill_in(self, url: str, is_paced: bool) -> _File:
        page = self._paced_page if is_paced else self._page
        return _File("index.html", page.replace("{{url}}", html.escape(url)).encode())

    def page(self, request: Request, own_addresses: list[str], url: str) -> Response:
        # Safari 15 does not count a WebSocket as 'self'.
        hosts = filter(_HOST.fullmatch, own_addresses)
        sockets = "".join(f" ws://{host} wss://{host}" for host in hosts)
        policy = (
            f"default-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
        )
        headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy}
        return self._serve(request, self._page_at(url, request.is_through_tunnel), headers)

    def file(self, request: Request) -> Response:
        if request.path not in self._files:
            raise Refusal("not_found", "There is nothing at this address.")
        forever = {"Cache-Control": "public, max-age=31536000, immutable"}
        return self._serve(request, self._files[request.path], forever)

    def _serve(self, request: Request, file: _File, headers: dict[str, str]) -> Response:
        headers |= {"ETag": f'W/"{self.build}"', "Vary": "Accept-Encoding"}
        if self.build in request.header("If-None-Match"):
            unchanged = respond(b"", file.type, HTTPStatus.NOT_MODIFIED, headers)
            del unchanged.headers["Content-Length"]
            return unchanged
        if "gzip" in request.header("Accept-Encoding"):
            return respond(file.zipped, file.type, headers=headers | {"Content-Encoding": "gzip"})
        return respond(file.content, file.type, headers=headers)


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif not entry.name.startswith("."):
            yield prefix + entry.name, entry.read_bytes()


def _is_ours(name: str) -> bool:
    return name.endswith((".js", ".css")) and not name.startswith("vendor/")


def _bare(source: bytes) -> bytes:
    """Without indents and the comments that begin a line, which are a quarter of the first load.

    Lines keep their numbers.
    """
    return _COMMENT_OR_INDENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)


def _resolve(name: str, relative: bytes) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative.decode()))


def _whole(contents: dict[str, bytes], sheet: str) -> bytes:
    """A style sheet with its imports in place. On a slow link each request costs a round trip."""
    return _CSS_IMPORT.sub(
        lambda found: _whole(contents, _resolve(sheet, found[1])), contents[sheet]
    )


def _imports(contents: dict[str, bytes], first: str) -> list[str]:
    """A module and all that it needs at once, so that the browser can ask for them together."""
    found = [first]
    for name in found:
        for relative in _STATIC_IMPORT.findall(contents.get(name, b"")):
            target = _resolve(name, relative)
            if target in contents and target not in found:
                found.append(target)
    return found

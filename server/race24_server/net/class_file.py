"""The routes that save a class as a file, and open such a file."""

from functools import partial
from urllib.parse import quote, unquote

import msgspec

from .. import tokens
from ..backup import one_class
from ..backup.one_class import MOST_BYTES, Unpacked, too_big
from ..game.refusal import Refusal
from ..live.entering import check_may_create
from ..live.hub import Hub
from ..log import codec, upgrade
from ..protocol import bodies
from ..protocol.outgoing import CloseCode
from ..store.contract import EMPTY_LOG, AppendResult, StoreDamaged
from .class_api import hosted_room
from .http import Request, Response, as_json, respond
from .site import Site

__all__ = ["MOST_BYTES", "open_file", "save", "too_big"]

_BYTES_FOR_A_ROOM = 128 * 1024
"""A file counts as a new room for each so many bytes, so that nobody fills the disk quickly."""

_SHORTEST_KEY = 16


async def save(site: Site, request: Request, code: str) -> Response:
    hub, room = site.hub, await hosted_room(site, request, code)
    hub.searches.spend(request.address)
    async with site.reports_of(room.code):
        if (stored := await hub.store.load(room.code, with_records=True)) is None:
            raise tokens.no_such_room()
        size = len(stored.snapshot) + sum(map(len, stored.records.values()))
        body = await hub.pool.run_report(room.code, size, one_class.pack, stored, hub.clock.now())
    disposition = f'attachment; filename="race24-{room.code}.jsonl"'
    if room.settings.title:
        titled = quote(f"race24-{room.settings.title}.jsonl", safe="")
        disposition += f"; filename*=UTF-8''{titled}"
    return respond(body, "application/jsonl", headers={"Content-Disposition": disposition})


async def open_file(site: Site, request: Request) -> Response:
    hub, address = site.hub, request.address
    site.check_origin(request)
    create_key = unquote(request.header("X-Race24-Create-Key"))
    await check_may_create(hub, address, create_key, request.header("X-Race24-Owner"))
    one_class.check_start(request.body)
    if not request.is_owner:
        for _ in range(len(request.body) // _BYTES_FOR_A_ROOM):
            hub.new_rooms.spend(address)
    key = request.header("X-Race24-Key") or tokens.new_key()
    if len(key) < _SHORTEST_KEY:
        raise Refusal("bad_message", f"X-Race24-Key needs {_SHORTEST_KEY} characters or more.")
    unpack = partial(one_class.unpack, now=hub.clock.now(), most_seats=hub.config.max_seats)
    opened = await hub.pool.run_file(address, unpack, request.body, too_big())
    token = await _put(hub, request, opened, tokens.derive(key, opened.code))
    return as_json(bodies.OpenedClass(opened.code, opened.title, token))


async def _put(hub: Hub, request: Request, opened: Unpacked, new_token: str) -> str:
    """Returns the host's token. Nothing in a file gives any right over a room that is here."""
    own_token, replaces = request.header("X-Race24-Token"), request.query.get("replace") == "true"
    try:
        host_here = await _host_token_of(hub, opened.code)
    except (StoreDamaged, msgspec.DecodeError):
        host_here = ""  # Only the owner can replace it.
    if host_here == tokens.hashed(new_token):
        return new_token  # This file was opened with this key, and the answer was lost.
    is_host = tokens.hashed(own_token) == (opened.host_token if host_here is None else host_here)
    token = own_token if is_host and own_token else new_token
    one_class.give_to(opened, token, hub.clock.now())
    if host_here is None:
        if await hub.store.append(opened.code, EMPTY_LOG, opened.change) != AppendResult.STORED:
            raise _exists(may_replace=request.is_owner)
    elif replaces and (is_host or request.is_owner):
        await hub.store.replace(opened.code, opened.change)
    else:
        raise _exists(may_replace=is_host or request.is_owner)
    if audience := hub.audiences.get(opened.code):
        audience.end(CloseCode.COME_BACK)
    return token


async def _host_token_of(hub: Hub, code: str) -> str | None:
    """Hashed. None if there is no such room."""
    if (stored := await upgrade.load(hub.store, code)) is None:
        return None
    room, _ = codec.replay(stored)
    return room.seats[room.host].token or ""


def _exists(*, may_replace: bool) -> Refusal:
    if may_replace:
        way = "To put the file in its place, send it again with ?replace=true."
    else:
        way = "Only its host, or whoever runs this server, can replace it."
    return Refusal("room_exists", f"This server already has a room with that code. {way}")

"""The routes that save a class as a file, and open such a file."""

from functools import partial
from urllib.parse import unquote

import msgspec

from .. import tokens
from ..backup import one_class
from ..backup.one_class import Unpacked, too_big
from ..game.refusal import Refusal
from ..live.entering import check_may_create
from ..live.hub import Hub
from ..log import codec, upgrade
from ..protocol import bodies
from ..protocol.outgoing import CloseCode
from ..store.contract import EMPTY_LOG, AppendResult, StoreDamaged
from .class_api import hosted_room
from .http import Request, Response, as_download, as_json
from .site import Site

_BYTES_FOR_A_ROOM = 128 * 1024
"""A file counts as a new room for each so many bytes, so that nobody fills the disk quickly."""

_SHORTEST_KEY = 16


async def save(site: Site, request: Request, code: str) -> Response:
    hub = site.hub
    room = await hosted_room(site, request, code)
    hub.searches.spend(request.address)
    async with site.reports_of(room.code):
        stored = await hub.store.load(room.code, with_records=True)
        if stored is None:
            raise tokens.no_such_room()
        size = len(stored.snapshot) + sum(map(len, stored.records.values()))
        body = await hub.pool.run_report(room.code, size, one_class.pack, stored, hub.clock.now())
    title = room.settings.title
    titled_name = f"race24-{title}.jsonl" if title else None
    return as_download(body, "application/jsonl", f"race24-{room.code}.jsonl", titled_name)


async def open_file(site: Site, request: Request) -> Response:
    hub = site.hub
    address = request.address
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
    token = await _store_room(hub, request, opened, tokens.derive(key, opened.code))
    return as_json(bodies.OpenedClass(opened.code, opened.title, token))


async def _store_room(hub: Hub, request: Request, opened: Unpacked, new_token: str) -> str:
    """Store the file's room, and return the host's token.

    Nothing in a file gives any right over a room that is already on this server.
    """
    own_token = request.header("X-Race24-Token")
    replaces = request.query.get("replace") == "true"
    try:
        stored_token = await _host_token_of(hub, opened.code)
    except (StoreDamaged, msgspec.DecodeError):
        stored_token = ""  # Only the owner can replace it.
    if stored_token == tokens.hashed(new_token):
        return new_token  # This file was opened with this key, and the answer was lost.
    host_token = opened.host_token if stored_token is None else stored_token
    is_host = tokens.hashed(own_token) == host_token
    token = own_token if is_host and own_token else new_token
    one_class.set_host_token(opened, token, hub.clock.now())
    if stored_token is None:
        if await hub.store.append(opened.code, EMPTY_LOG, opened.change) != AppendResult.STORED:
            raise _room_exists(may_replace=request.is_owner)
    elif replaces and (is_host or request.is_owner):
        await hub.store.replace(opened.code, opened.change)
    else:
        raise _room_exists(may_replace=is_host or request.is_owner)
    if audience := hub.audiences.get(opened.code):
        audience.end(CloseCode.COME_BACK)
    return token


async def _host_token_of(hub: Hub, code: str) -> str | None:
    """Return the hash of the host's token, or None if there is no such room."""
    stored = await upgrade.load(hub.store, code)
    if stored is None:
        return None
    room, _ = codec.replay(stored)
    return room.seats[room.host].token or ""


def _room_exists(*, may_replace: bool) -> Refusal:
    if may_replace:
        advice = "To put the file in its place, send it again with ?replace=true."
    else:
        advice = "Only its host, or whoever runs this server, can replace it."
    return Refusal("room_exists", f"This server already has a room with that code. {advice}")

"""The four ways into a room."""

import hmac
import logging
import secrets
from typing import NamedTuple

from ..game import commands, names, seating
from ..game.refusal import Refusal
from ..game.settings import Settings
from ..store.contract import NOWHERE
from . import changes, searches, tokens, wire
from .audience import Audience
from .hub import Hub
from .peer import Guest, Message

log = logging.getLogger(__name__)


class Entrance(NamedTuple):
    audience: Audience
    token: str | None  # of the seat


async def enter(hub: Hub, guest: Guest, message: wire.Entering) -> Audience:
    """Seat `guest`, if they want a seat, and welcome them."""
    match message:
        case wire.Create():
            audience, token = await _create(hub, guest, message)
        case wire.Join():
            audience, token = await _join(hub, guest, message)
        case wire.Resume():
            audience, token = await _resume(hub, guest, message)
        case wire.Watch():
            audience, token = await _watch(hub, guest, message)
    introduction: Message = {"build": hub.build, "token": token, "projector": None}
    if token:
        seat = audience.room.by_token.get(tokens.hashed(token))
        if seat is None:
            raise Refusal("bad_token", "The host has just removed that seat.")
        guest.seat = seat.id
        if seat.id == audience.room.host:
            introduction["projector"] = _projector_token(token)
    audience.admit(guest, introduction)
    return audience


async def find_room(hub: Hub, typed_code: str, address: str) -> Audience:
    """The room with this code, for somebody who has not been guessing at codes."""
    hub.wrong_codes.check(address)
    try:
        return await _room(hub, typed_code)
    except Refusal:
        hub.wrong_codes.spend(address)
        raise


async def _room(hub: Hub, typed_code: str) -> Audience:
    if audience := await hub.find(tokens.read_code(typed_code)):
        return audience
    raise tokens.no_such_room()


async def check_playable(hub: Hub, settings: Settings, asker: str) -> None:
    if settings.hands or settings.rules != Settings().rules:
        await hub.searcher.study(asker, settings.rules, searches.check_playable, settings)


def _projector_token(host_token: str) -> str:
    return tokens.derive(host_token, "projector")


async def _create(hub: Hub, guest: Guest, message: wire.Create) -> Entrance:
    address = guest.peer.address
    settings = Settings().changed(message.settings or {})
    name = "Player" if settings.mode == "solo" else ""
    if message.name is not None:
        name = names.tidy(message.name, hub.capacity.name_length)
    if hub.config.create_key and settings.mode != "solo":
        _check_create_key(hub, message.create_key or "", address)
    hub.new_rooms.spend(address)
    await check_playable(hub, settings, address)

    key = message.key or tokens.new_key()
    for attempt in range(50):
        code = tokens.code_for(key, attempt)
        token = tokens.derive(key, code)
        projector, now = tokens.hashed(_projector_token(token)), hub.clock.now()
        room = seating.found(code, settings, name, tokens.hashed(token), projector, now)
        # If the code is in use this changes nothing, and the room there may be this key's own.
        await hub.store.append(
            code, NOWHERE, changes.describe_whole(room, secrets.token_hex(6), now)
        )
        audience = await hub.find(code)
        if audience and tokens.hashed(token) in audience.room.by_token:
            await audience.runner.ask(commands.Resume(tokens.hashed(token), guest.link))
            log.info("A room was made, in the mode %s.", settings.mode)
            return Entrance(audience, token)
    raise Refusal("too_many_rooms", "This server has no room codes left.")


def _check_create_key(hub: Hub, offered: str, address: str) -> None:
    hub.wrong_codes.check(address)
    if not hmac.compare_digest(offered.encode(), hub.config.create_key.encode()):
        hub.wrong_codes.spend(address)
        raise Refusal("bad_create_key", "Making a room on this server takes its key.")


async def _join(hub: Hub, guest: Guest, message: wire.Join) -> Entrance:
    audience = await find_room(hub, message.room, guest.peer.address)
    code = audience.room.code
    token = tokens.derive(message.key or tokens.new_key(), code)
    # Salted with the code, so that stored ids do not tie one room's player to another's.
    device = tokens.hashed(code + message.device) if message.device else None
    seed = secrets.randbits(16)
    await audience.runner.ask(
        commands.Join(
            message.name or "", tokens.hashed(token), guest.link, device, seed, hub.capacity
        )
    )
    return Entrance(audience, token)


async def _resume(hub: Hub, guest: Guest, message: wire.Resume) -> Entrance:
    """A good token gets in whatever its neighbours have been guessing."""
    try:
        audience = await _room(hub, message.room)
        await audience.runner.ask(commands.Resume(tokens.hashed(message.token), guest.link))
    except Refusal as refusal:
        if refusal.code != "store_away":
            hub.wrong_codes.spend(guest.peer.address)
        raise
    return Entrance(audience, message.token)


async def _watch(hub: Hub, guest: Guest, message: wire.Watch) -> Entrance:
    audience = await find_room(hub, message.room, guest.peer.address)
    if message.token and tokens.hashed(message.token) != audience.room.projector:
        raise Refusal("bad_token", "That is not this room's projector link.")
    guest.projects = bool(message.token)
    return Entrance(audience, None)

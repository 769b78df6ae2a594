"""Handlers of the four ways into a room."""

import hmac
import logging
import secrets

from .. import tokens
from ..game import commands, configuring, names, seating
from ..game.modes import mode_of
from ..game.refusal import Refusal
from ..log import changes
from ..protocol import incoming
from ..store.contract import EMPTY_LOG
from .audience import Audience
from .call import Call
from .hub import Hub
from .peer import Viewer

log = logging.getLogger(__name__)


async def create(call: Call, message: incoming.Create) -> None:
    hub, viewer = call.hub, _outsider(call)
    address = viewer.peer.address
    settings = configuring.changed(message.settings or {})
    is_private = mode_of(settings).traits.private
    name = "Player" if is_private else ""
    if message.name is not None:
        name = names.tidy(message.name, hub.capacity.name_length)
    if is_private:
        hub.new_rooms.spend(address)
    else:
        await check_may_create(hub, address, message.create_key or "", message.owner_secret or "")
    await hub.check_playable(settings, address)

    key = message.key or tokens.new_key()
    for attempt in range(50):
        code = tokens.code_for(key, attempt)
        token = tokens.derive(key, code)
        projector, now = tokens.hashed(tokens.for_projector(token)), hub.clock.now()
        room = seating.new_room(code, settings, name, tokens.hashed(token), projector, now)
        # If the code is in use this changes nothing, and the room there may be this key's own.
        first_write = changes.describe_whole(room, secrets.token_hex(6), now)
        await hub.store.append(code, EMPTY_LOG, first_write)
        audience = await hub.find(code)
        if audience and tokens.hashed(token) in audience.room.by_token:
            await audience.runner.ask(commands.Resume(tokens.hashed(token), viewer.link))
            log.info("A room was made, in the mode %s.", settings.mode)
            return _admit(call, audience, token)
    raise Refusal("too_many_rooms", "This server has no room codes left.")


async def check_may_create(hub: Hub, address: str, create_key: str, owner_secret: str) -> None:
    """Refuse somebody who may not add a room to this server."""
    if hub.is_owner(owner_secret):
        return
    if not hub.lets_others_create():
        raise Refusal("not_own_machine", "Only the computer that runs race24 can make rooms.")
    if hub.config.create_key:
        _check_create_key(hub, create_key, address)
    hub.new_rooms.spend(address)


def _check_create_key(hub: Hub, offered: str, address: str) -> None:
    hub.wrong_codes.check(address)
    if not hmac.compare_digest(offered.encode(), hub.config.create_key.encode()):
        hub.wrong_codes.spend(address)
        raise Refusal("bad_create_key", "Making a room on this server takes its key.")


async def join(call: Call, message: incoming.Join) -> None:
    hub, viewer = call.hub, _outsider(call)
    audience = await find_room(hub, message.room, viewer.peer.address)
    if message.card is not None:
        return await _join_by_card(call, audience, message.card)
    code = audience.room.code
    token = tokens.derive(message.key or tokens.new_key(), code)
    # Salted with the code, so that stored ids do not tie one room's player to another's.
    device = tokens.hashed(code + message.device) if message.device else None
    name, seed = message.name or "", secrets.randbits(16)
    if message.knock:
        knock = commands.Knock(name, tokens.hashed(token), device, hub.capacity, message.withdraw)
        await audience.runner.ask(knock)
        if message.withdraw:
            raise Refusal("knocked", "The host is no longer being asked.")
        if tokens.hashed(token) not in audience.room.by_token:
            raise Refusal("knocked", "The host has been asked. Send this again in a moment.")
    await audience.runner.ask(
        commands.Join(name, tokens.hashed(token), viewer.link, device, seed, hub.capacity)
    )
    return _admit(call, audience, token)


async def _join_by_card(call: Call, audience: Audience, typed: str) -> None:
    viewer, code = call.caller.viewer, tokens.letters_of(typed)
    await audience.runner.ask(commands.Refresh())
    cards = (seat.card for seat in audience.room.seats.values() if seat.card)
    card = next((card for card in cards if card.code == code), None)
    if card is None:
        call.hub.wrong_codes.spend(viewer.peer.address)
        raise Refusal("bad_card", "No card in this room has that code.")
    await audience.runner.ask(commands.Resume(card.token, viewer.link))
    _admit(call, audience, card.key)


async def resume(call: Call, message: incoming.Resume) -> None:
    """A good token gets in whatever its neighbours have been guessing."""
    hub, viewer = call.hub, _outsider(call)
    try:
        audience = await _room(hub, message.room)
        token = tokens.hashed(message.token)
        await audience.runner.ask(commands.Resume(token, viewer.link, message.apart))
    except Refusal as refusal:
        if refusal.code != "store_away":
            hub.wrong_codes.spend(viewer.peer.address)
        raise
    _admit(call, audience, message.token)


async def watch(call: Call, message: incoming.Watch) -> None:
    viewer = _outsider(call)
    audience = await find_room(call.hub, message.room, viewer.peer.address)
    if message.token and tokens.hashed(message.token) != audience.room.projector:
        raise Refusal("bad_token", "That is not this room's projector link.")
    viewer.projects = bool(message.token)
    _admit(call, audience, None)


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


def _outsider(call: Call) -> Viewer:
    if call.caller.audience:
        raise Refusal("already_in_room", "A socket belongs to one room. Open another.")
    return call.caller.viewer


def _admit(call: Call, audience: Audience, token: str | None) -> None:
    viewer = call.caller.viewer
    if token:
        seat = audience.room.by_token.get(tokens.hashed(token))
        if seat is None:
            raise Refusal("bad_token", "The host has just removed that seat.")
        viewer.seat = seat.id
    call.caller.audience = audience
    audience.admit(viewer, token, call.hub.build, call.reply)

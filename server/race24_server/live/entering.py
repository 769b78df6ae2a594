"""Handlers of the four ways into a room."""

import hmac
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .. import tokens
from ..game import commands, configuring
from ..game.modes import mode_of
from ..game.refusal import Refusal
from ..game.seats import classroom, names, seating
from ..game.state import Network
from ..log import changes
from ..protocol import incoming
from ..store.contract import EMPTY_LOG
from . import cards
from .audience import Audience
from .call import Call
from .finding import find_room, room_with_code
from .hub import Hub
from .peer import Viewer

log = logging.getLogger(__name__)

_EVERYBODY = ""  # in place of an address, for a limit that all share
_MOST_CODE_ATTEMPTS = 50


async def create(call: Call, message: incoming.Create) -> None:
    hub = call.hub
    viewer = _viewer_in_no_room(call)
    address = viewer.peer.address
    settings = configuring.changed(message.settings or {})
    is_private = mode_of(settings).traits.private
    name = "Player" if is_private else ""
    if message.name is not None:
        name = names.tidy(message.name, hub.capacity.name_length)
    if is_private:
        hub.new_rooms.spend(f"solo {address}")  # Pupils' solo play must not use up the teachers'.
    else:
        create_key = message.create_key or ""
        owner_secret = (message.owner_secret or "") if viewer.peer.may_be_owner else ""
        await check_may_create(
            hub, address, create_key, owner_secret, lambda: call.caller.is_closed
        )
    await hub.check_playable(settings, address)

    key = message.key or tokens.new_key()
    for attempt in range(_MOST_CODE_ATTEMPTS):
        code = tokens.code_for(key, attempt)
        token = tokens.derive(key, code)
        projector = tokens.hashed(tokens.for_projector(token))
        now = hub.clock.now()
        room = seating.new_room(code, settings, name, tokens.hashed(token), projector, now)
        # If the code is in use this changes nothing, and the room there may be this key's own.
        first_write = changes.change_for_new_room(room, secrets.token_hex(6), now)
        await hub.store.append(code, EMPTY_LOG, first_write)
        audience = await hub.find(code)
        if audience and tokens.hashed(token) in audience.room.by_token:
            network = _network(call, audience)
            await audience.runner.ask(
                commands.Resume(tokens.hashed(token), viewer.link, network=network)
            )
            log.info("A room was made, in the mode %s.", settings.mode)
            return _admit(call, audience, token)
    raise Refusal("too_many_rooms", "This server has no room codes left.")


async def check_may_create(
    hub: Hub,
    address: str,
    create_key: str,
    owner_secret: str,
    has_gone: Callable[[], bool] = lambda: False,
) -> None:
    """Refuse somebody who may not add a room to this server."""
    if hub.is_owner(owner_secret):
        return
    if not hub.lets_others_create():
        raise Refusal("not_own_machine", "Only the computer that runs race24 can make rooms.")
    if hub.config.create_key:
        if hub.wrong_codes.is_used_up(address):
            await hub.key_lane.wait(address, has_gone)
        if not hmac.compare_digest(create_key.encode(), hub.config.create_key.encode()):
            hub.wrong_codes.spend(address)
            raise Refusal("bad_create_key", "Making a room on this server takes its key.")
    hub.new_rooms.spend(address)


async def join(call: Call, message: incoming.Join) -> None:
    hub = call.hub
    viewer = _viewer_in_no_room(call)
    if message.card is not None:
        return await _join_by_card(call, message.room, tokens.letters_of(message.card))
    token = tokens.derive(message.key or tokens.new_key(), tokens.letters_of(message.room))
    audience = await find_room(hub, message.room, viewer.peer.address, token)
    # Salted with the code, so that stored ids do not tie one room's player to another's.
    device = tokens.hashed(audience.room.code + message.device) if message.device else None
    name = message.name or ""
    seed = secrets.randbits(16)
    if message.knock:
        knock = commands.Knock(name, tokens.hashed(token), device, hub.capacity, message.withdraw)
        await audience.runner.ask(knock)
        if message.withdraw:
            raise Refusal("knocked", "The host is no longer being asked.")
        if tokens.hashed(token) not in audience.room.by_token:
            raise Refusal("knocked", "The host has been asked. Send this again in a moment.")
    await audience.runner.ask(
        commands.Join(
            name, tokens.hashed(token), viewer.link, device, seed, hub.capacity, message.distinct
        )
    )
    return _admit(call, audience, token)


async def _join_by_card(call: Call, room_code: str, card_code: str) -> None:
    """Enter by a card. A good one may have to queue behind others' guesses, but gets in."""
    hub = call.hub
    viewer = call.caller.viewer
    if not room_code:
        room_code = await _room_of_card(hub, card_code, viewer.peer.address)
    elif hub.wrong_codes.is_used_up(viewer.peer.address):
        await hub.card_lane.wait(viewer.peer.address, lambda: call.caller.is_closed)
    with _counting_misses(call):
        audience = await room_with_code(hub, room_code)
        await audience.runner.ask(commands.RenewCard(cards.new_card(card_code)))
        seat = audience.room.seat_with_card(card_code)
        if not (seat and seat.card):
            raise _bad_card()
    card = seat.card
    await audience.runner.ask(commands.Resume(card.token, viewer.link))
    _admit(call, audience, card.key)


async def _room_of_card(hub: Hub, card_code: str, address: str) -> str:
    hub.wrong_codes.check(address)
    hub.wrong_lone_cards.check(_EVERYBODY)
    for audience in hub.audiences.values():
        hub.cards.note(audience.room)
    if room_code := await hub.cards.room_of(card_code):
        return room_code
    hub.wrong_codes.spend(address)
    hub.wrong_lone_cards.spend(_EVERYBODY)
    raise _bad_card()


def _bad_card() -> Refusal:
    return Refusal("bad_card", "No card has that code.")


async def resume(call: Call, message: incoming.Resume) -> None:
    """Return to a seat. A good token gets in, whatever others at its address have been guessing."""
    hub = call.hub
    viewer = _viewer_in_no_room(call)
    with _counting_misses(call):
        audience = await room_with_code(hub, message.room)
        command = commands.Resume(
            token=tokens.hashed(message.token),
            link=viewer.link,
            apart=message.apart,
            network=_network(call, audience),
            sharers=tuple(map(tokens.hashed, message.sharers)),
            takes_turns=message.takes_turns,
            projector=tokens.hashed(tokens.for_projector(message.token)),
        )
        await audience.runner.ask(command)
    _admit(call, audience, message.token)


async def watch(call: Call, message: incoming.Watch) -> None:
    viewer = _viewer_in_no_room(call)
    audience = await find_room(call.hub, message.room, viewer.peer.address, message.token or "")
    room = audience.room
    if message.token:
        token = tokens.hashed(message.token)
        network = _network(call, audience)
        await audience.runner.ask(commands.Project(token, viewer.link, network))
        viewer.projects = True
    elif classroom.is_class(room):
        await audience.runner.ask(commands.Refresh())
        classroom.refuse_without_the_host(room)
        viewer.came_after = room.matches_over
    _admit(call, audience, None)


@contextmanager
def _counting_misses(call: Call) -> Iterator[None]:
    """Count a refusal as a wrong guess.

    Past the limit, every kind of miss gets the same refusal, and so tells nothing.
    """
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("store_away", "needs_card"):
            call.hub.wrong_codes.spend(call.caller.viewer.peer.address)
        raise


def _network(call: Call, audience: Audience) -> Network | None:
    """Return the hash of the caller's network, if there may be other servers that need it.

    This server knows its own sockets' addresses, so on its own it stores none.
    """
    address = call.caller.viewer.peer.address
    return tokens.network_of(address, audience.room.code) if call.hub.store.shared else None


def _viewer_in_no_room(call: Call) -> Viewer:
    """Return the caller's viewer, or refuse one that is already in a room."""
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

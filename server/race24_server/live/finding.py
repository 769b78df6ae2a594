"""Finding a room by its code, with a limit on guessing that spares those who belong there."""

from .. import tokens
from ..game.refusal import Refusal
from .audience import Audience
from .hub import Hub


async def find_room(hub: Hub, typed_code: str, address: str, token: str = "") -> Audience:
    """Find the room, and count a miss against the address.

    A whole school shares one address, so one pupil's guesses must not keep the others out.

    An address that has guessed too often still finds a room that it has a token for, or that its
    people are in already. To it, any other room looks just like one that does not exist.
    """
    try:
        audience = await room_with_code(hub, typed_code)
    except Refusal:
        hub.wrong_codes.spend(address)
        raise
    is_suspect = hub.wrong_codes.is_used_up(address)
    if is_suspect and not (_accepts_token(audience, token) or _has_people_at(audience, address)):
        hub.wrong_codes.check(address)
    return audience


async def room_with_code(hub: Hub, typed_code: str) -> Audience:
    if audience := await hub.find(tokens.read_code(typed_code)):
        return audience
    raise tokens.no_such_room()


def _accepts_token(audience: Audience, token: str) -> bool:
    hashed = tokens.hashed(token)
    return hashed in audience.room.by_token or hashed == audience.room.projector


def _has_people_at(audience: Audience, address: str) -> bool:
    room = audience.room
    if tokens.network_of(address, room.code) in (room.host_network, *room.projectors.values()):
        return True  # They may be on another server.
    members = audience.screens.with_role("host", "player", "projector")
    return any(viewer.peer.address == address for viewer in members)

"""Handlers of the host's messages that need more than the rules."""

from .. import tokens
from ..game import commands, guards
from ..game.matches import hosting, queue
from ..game.refusal import Refusal
from ..game.seats import claims, roster
from ..game.state import Claim, SeatId, Turn
from ..log import records
from ..protocol import incoming
from ..views import replies
from . import dealing
from .call import Call


async def start(call: Call, message: incoming.Start) -> None:
    await dealing.start_match(call.hub.pool, call.audience.runner, call.seat)
    call.reply()


async def configure(call: Call, message: incoming.Configure) -> None:
    room = call.audience.room
    command = commands.Configure(message.settings)
    guards.host(room, call.seat, call.hub.clock.now())
    settings = hosting.reconfigured(room, command)
    if settings.dealing != room.settings.dealing:
        await call.hub.check_playable(settings, room.code)
    if room.queue and hosting.fixed_differences(settings, room.settings):
        games = await dealing.draw_games(call.hub.pool, room, queue.following(room, settings))
        command = commands.Configure(message.settings, games)
    await call.audience.runner.ask(command, call.seat)
    call.reply()


async def merge(call: Call, message: incoming.Merge) -> None:
    room = call.audience.room
    guards.host(room, call.seat, call.hub.clock.now())
    matches = tuple(await records.all_matches(call.hub.store, room))
    await call.audience.runner.ask(commands.Merge(message.seat, message.into, matches), call.seat)
    call.reply()


def rename(call: Call, message: incoming.Rename) -> None:
    call.send(commands.Rename(message.seat, message.name, call.hub.capacity))


def add_bot(call: Call, message: incoming.AddBot) -> None:
    call.send(commands.AddBot(message.level, call.hub.capacity))


def reissue(call: Call, message: incoming.Reissue) -> None:
    token = tokens.new_key()
    command = commands.Reissue(message.seat, tokens.hashed(token))
    call.send(command, answer=replies.reissued(message.seat, token))


async def release(call: Call, message: incoming.Release) -> None:
    room = call.audience.room
    now = call.hub.clock.now()
    guards.host(room, call.seat, now)
    seat = roster.guest_seat(room, message.seat)
    command: commands.Command = commands.Release(seat.id, message.wipe)
    if message.wipe and message.claim is not None:
        claim = next((claim for claim in seat.claims if claim.at == message.claim), None)
        if claim is None:
            return call.reply()  # It has been undone already.
        command = await _undo_command(call, seat.id, claim)
    elif message.wipe:
        claim = claims.wiped_by_default(seat, now)
        if claim:
            command = await _undo_command(call, seat.id, claim)
    await call.audience.runner.ask(command, call.seat)
    return call.reply()


async def _undo_command(call: Call, seat: SeatId, claim: Claim) -> commands.UndoClaim:
    """Build the command that undoes a claim, with the records that the claim may have changed."""
    store = call.hub.store
    room = call.audience.room
    matches = await records.matches(store, room, range(claim.first_match, room.matches_begun + 1))
    hand_sets = [
        hand_set
        for hand_set in await records.all_sets(store, room)
        if seat in hand_set.runs and not 0 < hand_set.closed_at < claim.at
    ]
    turns: tuple[Turn, ...] = ()
    for hand_set in hand_sets:
        turns += await records.turns_in(store, room, hand_set, [seat])
    return commands.UndoClaim(seat, claim.at, tuple(matches), tuple(hand_sets), turns)


def delete(call: Call, command: commands.Forget | commands.DeleteSet | commands.DeleteRoom) -> None:
    """Delete a seat, a set or the room. The host is told if the store may keep traces of it."""

    def settle(refusal: Refusal | None) -> None:
        ref = call.envelope.ref
        traces = call.hub.store.keeps_deleted_data
        call.settle(refusal, None if ref is None else replies.done(ref, traces=traces))

    call.audience.runner.send(command, call.seat, settle)

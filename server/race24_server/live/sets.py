"""Handlers of the messages about sets."""

import random

from ..game import commands, configuring, guards
from ..game.refusal import BadSetting, Refusal
from ..game.runs import assigning, reviews
from ..game.runs.homework import open_set
from ..game.settings import Settings
from ..game.state import Draw
from ..log import records
from ..protocol import incoming
from ..reports.missed import most_missed
from ..solving import jobs
from ..views import sets as views
from .call import Call, account_of

_MATCHES_IN_A_DAY = 20


async def assign(call: Call, message: incoming.Assign) -> None:
    hub = call.hub
    runner = call.audience.runner
    room = call.audience.room
    guards.host(room, call.seat, hub.clock.now())
    assigning.check_due(message.due_at, hub.clock.now())
    if not 1 <= message.count <= configuring.MOST_ROUNDS:
        raise BadSetting("count", f"choose 1 to {configuring.MOST_ROUNDS} hands.")
    settings = assigning.settings_for(room, message.settings or {}, message.kind)
    if message.missed_since is None:
        wanted = settings, message.count, message.kind, room.hands_seen
        deck = await hub.pool.run_slow(f"sets {room.code}", settings.rules, jobs.draw_set, *wanted)
    else:
        settings, deck = await _missed_hands(call, message.missed_since)
    seed = random.getrandbits(32)
    command = commands.Assign(
        settings, deck, message.count, seed, message.title or "", message.due_at, message.seats
    )
    await runner.ask(command, call.seat)
    set_id = next((one.id for one in room.sets.values() if one.seed == seed), room.sets_made)
    call.reply(views.assigned(set_id, call.envelope.ref))


async def _missed_hands(call: Call, since: int) -> tuple[Settings, tuple[Draw, ...]]:
    """Collect the hands missed in recent finished matches that had the latest one's rules."""
    store = call.hub.store
    room = call.audience.room
    latest = room.match.number if room.match else 0
    matches = await records.matches(store, room, range(latest, latest - _MATCHES_IN_A_DAY, -1))
    matches = [match for match in matches if match.finished and match.started_at >= since]
    played = [
        (match, await records.hands_of(store, room, match, match.tallies))
        for match in matches
        if match.settings.rules == matches[-1].settings.rules
    ]
    size = sum(hands.size for _, hands in played)
    deck = await call.hub.pool.run_report(room.code, size, most_missed, played)
    if not deck:
        raise Refusal("no_hands", "Nobody has missed a hand since then.")
    return assigning.for_given_hands(matches[-1].settings), deck


async def reschedule(call: Call, message: incoming.Reschedule) -> None:
    store = call.hub.store
    room = call.audience.room
    guards.host(room, call.seat, call.hub.clock.now())
    command = commands.Reschedule(message.set, message.due_at)
    if message.set not in room.sets:
        closed = await records.hand_set(store, room, message.set)
        turns = await records.turns_in(store, room, closed, closed.runs)
        command = commands.Reschedule(message.set, message.due_at, closed, turns)
    await call.audience.runner.ask(command, call.seat)
    call.reply()


async def begin(call: Call, command: commands.Begin) -> None:
    room = call.audience.room
    await call.audience.runner.ask(command, call.seat)
    hand_set = open_set(room, command.set, call.hub.clock.now())
    if hand_set.turn_of(call.seat):
        call.audience.screens.tell_own_news(call.caller.viewer, "deal")
        call.end()
    else:
        call.reply(views.done(hand_set, call.seat))


async def review(call: Call, message: incoming.Review) -> None:
    room = call.audience.room
    seat = call.seat
    now = call.hub.clock.now()
    guards.player(room, seat, now)
    reviews.refuse_outsiders(room, seat)
    if not reviews.under_way(room, seat, now):
        call.hub.searches.spend(account_of(room.code, seat))
        if command := reviews.due(room, await call.audience.diaries.of(seat), now):
            await call.audience.runner.ask(command, seat)
    if not (hand_set := reviews.under_way(room, seat, now)):
        raise Refusal("no_hands", "None of your missed hands is due today.")
    call.reply(views.assigned(hand_set.id, call.envelope.ref))

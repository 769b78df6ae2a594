"""Handlers of the messages about a host's lists. None is read on the event loop."""

from ..game import commands, configuring, guards
from ..game.refusal import Refusal
from ..lists import hands, names, plan
from ..lists.matching import Known
from ..protocol import incoming
from .call import Call


def _asker(call: Call) -> str:
    call.hub.searches.spend(call.account)
    return call.caller.viewer.peer.address


async def read_hands(call: Call, message: incoming.ReadHands) -> None:
    rules = configuring.changed((message.settings or {}) | {"hands": None}).rules
    pool, text = call.hub.pool, message.text
    call.reply(
        await pool.run_reading(_asker(call), len(text), rules, hands.read_hands, text, rules)
    )


async def read_names(call: Call, message: incoming.ReadNames) -> None:
    name_choices = message.columns, message.family_first, message.two_family_names
    asked = message.text, *name_choices, message.id_columns, message.pupils
    pool, size = call.hub.pool, len(message.text)
    call.reply(await pool.run_reading(_asker(call), size, None, names.read_names, *asked))


async def plan_list(call: Call, message: incoming.PlanList) -> None:
    hub, room = call.hub, call.audience.room
    guards.host(room, call.seat, hub.clock.now())
    if len(message.names) > hub.capacity.seats:
        raise Refusal("room_full", f"The list is too long: a room seats {hub.capacity.seats}.")
    known = [
        Known(seat.id, seat.name, seat.full_name, seat.listed, seat.ids)
        for seat in room.seats.values()
        if seat.is_pupil
    ]
    size = sum(map(len, message.names)) + sum(len(seat.name) for seat in known)
    asked = message, known, room.code, hub.capacity.name_length
    made = await hub.pool.run_reading(_asker(call), size, None, plan.plan, *asked)
    made.ref = call.envelope.ref
    call.reply(made)


def enrol(call: Call, message: incoming.Enrol) -> None:
    call.send(commands.Enrol(message.pupils, call.hub.capacity))

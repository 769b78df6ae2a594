"""Handlers of the messages about a host's lists. None is read on the event loop."""

from functools import partial

from ..game import commands, configuring, guards
from ..game.refusal import Refusal
from ..lists import hands, names, plan
from ..lists.matching import Known
from ..protocol import incoming
from .call import Call


def _charge_asker(call: Call) -> str:
    """Spend one of the caller's searches, and return the key that its job queues under."""
    call.hub.searches.spend(call.account)
    return call.caller.viewer.peer.address


async def read_hands(call: Call, message: incoming.ReadHands) -> None:
    rules = configuring.changed((message.settings or {}) | {"hands": None}).rules
    pool = call.hub.pool
    text = message.text
    call.reply(
        await pool.run_reading(_charge_asker(call), len(text), rules, hands.read_hands, text, rules)
    )


async def read_names(call: Call, message: incoming.ReadNames) -> None:
    read = partial(
        names.read_names,
        message.text,
        message.columns,
        message.family_first,
        message.two_family_names,
        message.id_columns,
        message.pupils,
    )
    call.reply(await call.hub.pool.run_reading(_charge_asker(call), len(message.text), None, read))


async def plan_list(call: Call, message: incoming.PlanList) -> None:
    hub = call.hub
    room = call.audience.room
    guards.host(room, call.seat, hub.clock.now())
    if len(message.names) > hub.capacity.seats:
        raise Refusal("room_full", f"The list is too long: a room seats {hub.capacity.seats}.")
    known = [
        Known(seat.id, seat.name, seat.full_name, seat.listed, seat.ids)
        for seat in room.seats.values()
        if seat.is_pupil
    ]
    size = sum(map(len, message.names)) + sum(len(seat.name) for seat in known)
    make_plan = partial(plan.plan, message, known, room.code, hub.capacity.name_length)
    answer = await hub.pool.run_reading(_charge_asker(call), size, None, make_plan)
    answer.ref = call.envelope.ref
    call.reply(answer)


def enrol(call: Call, message: incoming.Enrol) -> None:
    call.send(commands.Enrol(message.pupils, call.hub.capacity))

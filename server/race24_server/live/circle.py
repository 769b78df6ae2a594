"""Handlers of what a circle of friends asks."""

from functools import partial

from ..game import commands
from ..game.refusal import Refusal
from ..game.runs.homework import no_such_set
from ..game.seats import circle, classroom
from ..log import records
from ..protocol import incoming
from ..views import circle as views
from . import dealing, past
from .call import Call

_MATCHES_COMPARED = 50


async def call_rematch(call: Call, command: commands.CallRematch) -> None:
    runner = call.audience.runner
    room = call.audience.room
    await runner.ask(command, call.seat)
    if circle.all_want_a_rematch(room):
        try:
            await dealing.start_match(call.hub.pool, runner, room.host)
        except Refusal:
            if not room.running:  # Two calls at once may both find that all have called.
                raise
    call.reply()


async def series(call: Call, asked: incoming.Series) -> None:
    room = call.audience.room
    latest = room.match.number if room.match and views.friends(room) else 0
    numbers = range(max(latest - _MATCHES_COMPARED, 0) + 1, latest + 1)
    read = partial(records.matches, call.hub.store, room, numbers)
    matches = await call.audience.answers.get(("series", latest, room.running is None), read)
    call.reply(views.series(room, matches, call.seat))


async def day_table(call: Call, asked: incoming.DayTable) -> None:
    room = call.audience.room
    viewer = call.caller.viewer
    if classroom.is_class(room) and not (viewer.seat or viewer.projects):
        raise Refusal("not_playing", "Only those in a class can see its daily hands.")
    past.refuse_sets_without_the_card(call)
    async with call.audience.one_at_a_time:
        hand_set = await records.hand_set(call.hub.store, room, asked.set)
        if not hand_set.day:
            raise no_such_set(asked.set)
        earlier = await records.daily_set_before(call.hub.store, room, asked.set)
        call.reply(views.day_table(room, hand_set, call.seat, earlier))

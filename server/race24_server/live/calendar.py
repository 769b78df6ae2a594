"""Work that follows the date: dealing daily hands, and reopening sets that closed too early."""

from contextlib import suppress

from .. import days
from ..game.commands import DealDay, ReopenSet
from ..game.refusal import Refusal
from ..game.runs import assigning
from ..log import records
from ..solving import jobs
from ..solving.pool import Pool
from ..store.contract import Store
from .audience import Audience


async def deal_day(audience: Audience, pool: Pool, day: days.Day) -> None:
    room = audience.room
    settings = assigning.daily_settings(room)
    wanted = settings, assigning.DAILY_HANDS, None, room.hands_seen
    with suppress(Refusal):
        deck = await pool.run_slow(f"sets {room.code}", settings.rules, jobs.draw_set, *wanted)
        await audience.runner.ask(DealDay(day.number, day.ends_at, settings, deck))


async def reopen_sets(audience: Audience, store: Store, now: int) -> None:
    """Queue a command with the runner to reopen each set that closed too early."""
    room = audience.room
    for set_id in assigning.closed_early(room, now):
        with suppress(Refusal):  # A damaged store has lost its record.
            hand_set = await records.hand_set(store, room, set_id)
            turns = await records.turns_in(store, room, hand_set, hand_set.runs)
            audience.runner.send(ReopenSet(hand_set, turns))

"""A start under a wrong date closes no homework for good, and stops no daily hands."""

import asyncio
from random import Random

import pytest

from tests.faults import virtual_time
from tests.faults.players import Host, Player, solution
from tests.faults.world import EPOCH, World, until

HOUR, DAY = 3600, 86_400


class Laptop:
    """One server and its clock, with a host and a pupil who come back after each start."""

    def __init__(self, world):
        self.world, self.error = world, 0
        world.memory._seconds = lambda: EPOCH + self.error + virtual_time.now()

    async def open_a_room(self, **settings):
        self.host = Host(None, self.world.dialler(), Random(1), settings=settings).enter()
        assert await until(lambda: self.host.is_in)
        self.ann = Player("Ann", self.world.dialler(), Random(2)).enter(self.host.room)
        assert await until(lambda: self.ann.is_in)

    async def restart(self, error):
        await self.world.servers[0].crash()
        self.error = error
        await self.world.start(0)
        await asyncio.sleep(10)
        assert self.ann.is_in

    async def ask(self, kind, answer, **fields):
        before = len(self.ann.all_of(answer))
        self.ann.say(kind, **fields)
        assert await until(lambda: len(self.ann.all_of(answer)) > before, 5), self.ann.heard[-3:]
        return self.ann.all_of(answer)[-1]

    async def solve_one(self, set_id):
        deal = await self.ask("begin", "deal", set=set_id)
        merges = solution(tuple(deal["cards"]))
        await self.ask("submit", "deal", round=deal["round"], merges=merges)
        return deal["number"]

    @property
    def sets(self):
        """As Ann was last told: each one's id and how many of its hands she has solved."""
        return {one["set"]: one["solved"] for one in self.ann.view.get("sets", ())}


def on_a_laptop(story):
    async def run():
        async with World(1, shared=False) as world:
            await story(Laptop(world))

    virtual_time.run(run(), 0)


@pytest.mark.parametrize("error", [10 * DAY, 5 * 365 * DAY])
def test_homework_that_a_wrong_date_closed_goes_on_where_it_was(error):
    async def story(laptop):
        await laptop.open_a_room()
        for _ in range(2):
            laptop.host.say("assign", count=4, due_at=(EPOCH + 7 * DAY) * 1000)
        assert await until(lambda: len(laptop.sets) == 2)
        laptop.host.say("close_set", set=2)
        assert await laptop.solve_one(1) == 1
        await laptop.restart(error)
        assert laptop.sets == {}
        await laptop.restart(0)
        assert laptop.sets == {1: 1}
        assert await laptop.solve_one(1) == 2
        await laptop.restart(8 * DAY)
        await laptop.restart(9 * DAY)
        assert laptop.sets == {}
        hand_set, turns = (await laptop.world.sets(laptop.host.room))[1]
        assert [turn.index for turn in turns if turn.merges] == [0, 1]
        assert hand_set.runs[laptop.ann.id].solved == 2

    on_a_laptop(story)


@pytest.mark.parametrize("error", [DAY, 5 * 365 * DAY, -5 * 365 * DAY])
def test_daily_hands_come_back_as_they_were_and_go_on_the_next_day(error):
    async def story(laptop):
        await laptop.open_a_room(daily=True)
        assert await until(lambda: laptop.sets == {1: 0})
        await laptop.solve_one(1)
        await laptop.restart(error)
        assert laptop.sets == {2: 0}
        await laptop.restart(0)
        assert laptop.sets == {1: 1}
        await laptop.restart(DAY)
        assert list(laptop.sets.values()) == [0]

    on_a_laptop(story)


def test_the_standings_of_a_match_from_a_wrong_date_do_not_stay_up():
    async def story(laptop):
        await laptop.open_a_room(rounds=1, round_seconds=5)
        await laptop.restart(365 * DAY)
        laptop.host.say("start")
        assert await until(lambda: laptop.ann.finished)
        await laptop.restart(0)
        finished = laptop.ann.view["finished"]
        assert (finished["lobby_at"], finished["reveal_at"]) == (0, 0)

    on_a_laptop(story)

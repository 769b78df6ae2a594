"""Seeded matches under faults, on virtual time: python -m tests.faults.simulation [--seeds N]"""

import argparse
import asyncio
import math
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from race24_server.game.modes import MODES
from race24_server.log import records
from race24_server.store.contract import StoreError
from tests.faults import checks, homework, virtual_time
from tests.faults.classroom import Classroom
from tests.faults.memory_store import MemoryStore
from tests.faults.players import Host, Player
from tests.faults.world import EPOCH, World, until

ROOMS = 4
STORM_SECONDS = 45
LATER_ACTIONS = ("lobby", "add_bot", "handicap", "reissue", "enrol", "merge", "award")
LATER_ACTIONS += ("assign", "reschedule", "close_set", "issue_cards", "withdraw_cards")
LATER_ACTIONS += ("queue", "new_night", "choose_face", "react", "awards")
LATER_ACTIONS += (
    "call_rematch",
    "series",
    "let_in",
    "work",
    "choose_host",
    "reset_set",
    "delete_set",
    "review",
    "hint",
    "configure",
    "void",
)
DIVISIONS = [{"name": "Young"}, {"name": "Old", "deck": "integers", "classes": ["6A"]}]
OWN_SEAT = "only the host gives a seat away"
PRESENCE = "only those who are here are shown as here"


@dataclass
class Outcome:
    counts: Counter = field(default_factory=Counter)
    broken: dict = field(default_factory=dict)


class Party:
    """The people of one room."""

    def __init__(self, world, counts, *, is_large=False):
        """A large party holds a competition with semi-finals, which its host never cuts short."""
        self._world, self._counts, rng = world, counts, world.new_rng()
        self._rng, self.is_stormy = rng, True
        self._is_large = is_large
        self.mode = mode = (
            "tables" if is_large else rng.choice(["first", "first", "sprint", *MODES])
        )
        self.traits = traits = MODES[mode].traits
        self.settings = {
            "mode": mode,
            "rounds": rng.choice([None, 3]) if mode == "solo" else rng.randint(1, 6),
            "round_seconds": 5,
            "countdown_seconds": rng.choice([0, 0, 1]),
            "reveal_seconds": rng.choice([0, 1, None]),
            "hints": "free",
            "fair": rng.random() < 0.8,
            "teams": rng.choice([0, 2]) if traits.teams else 0,
            "sprint_seconds": 10,
            "levelled": rng.random() < 0.5,
            "handicap": rng.random() < 0.4,
            "deck": rng.choice(["classic", "classic", "fractions", "integers"]),
            "buzzer": traits.buzzes and rng.random() < 0.3,
            "reactions": True,
            "occasion": "party",
            "daily": not traits.private and rng.random() < 0.3,
        }
        if is_large:
            self.settings |= {"stages": True, "rounds": 9, "divisions": DIVISIONS}
        elif traits.stages:
            self.settings["stages"] = rng.random() < 0.5
        name = "Host" if traits.private or rng.random() < 0.5 else None
        self.host = self._client(Host, name, settings=self.settings)
        self.host.meddle = self._meddle
        self.clients, self.strangers, self._undone_sets = [self.host], [], set()

    def _client(self, kind, name, **options):
        rng = self._world.new_rng()
        dial = self._world.dialler(round_trip=rng.choice([5, 40, 200, 400]))

        def think(deal):
            """Close finishes, answers around the deadline, and none."""
            seconds = rng.choice([0, 1, 1, 1, 4.8, None if self.mode != "solo" else 1])
            return None if seconds is None else seconds + rng.uniform(0, 0.3)

        return kind(name, dial, rng, think=think, fidgets=0.2, **options)

    async def gather(self):
        self.host.enter()
        await until(lambda: self.host.room, 200)
        size = 0 if self.traits.private else 4
        if self.traits.stages:
            size = 20 if self._is_large else self._rng.randint(4, 10)
        for number in range(size):
            kind = homework.Pupil if number >= 2 else Player
            self.clients.append(player := self._client(kind, f"P{number + 2}"))
            virtual_time.later(self._rng.expovariate(0.5), player.enter, self.host.room)
        if self._is_large:  # Its plan is made for those who are there at the start.
            await until(lambda: all(client.is_in for client in self.clients), 15)
            self._enrol_and_drop_the_list(self.host, [one for one in self.clients[1:] if one.id])
        self.host.matches = math.inf if self.is_stormy else 1

    def _meddle(self, host):
        rng = self._rng
        if not self.is_stormy:
            host.say("queue", games=[])
            host.say("enrol", pupils=[])  # A fault may have lost the message that dropped the list.
        if host.paused:
            host.say("pause", paused=rng.random() < 0.3)
        elif self.traits.stages and self.is_stormy and host.deal and rng.random() < 0.05:
            host.say("void", round=host.deal["round"])
        elif host.phase == "reveal":
            host.say("next")
        elif host.phase == "round" and self.traits.waits_for_host and rng.random() < 0.3:
            host.say("skip")
        if host.phase not in ("lobby", "finished") and not self.is_stormy:
            if self.settings["rounds"] is None:
                host.say("end")
        elif self.is_stormy and host.is_in and rng.random() < 0.25:
            action = rng.choice(
                ["pause", "skip", "add_time", "end", "remove", "walk out", "assign", *LATER_ACTIONS]
            )
            self._counts[f"action: {action}"] += 1
            others = [c for c in self.clients[1:] if c.id and not c.has_left]
            if action == "end" and self._is_large:
                return
            if action == "add_time":
                host.say(action, seconds=1)
            elif action == "add_bot":
                host.say(action, level=rng.choice([5, "match"]))
            elif action == "handicap":
                host.say(action, seat=rng.choice(self.clients).id or "", handicap=2)
            elif action == "queue":
                host.say(action, games=[{"rounds": 2}])
            elif action in ("choose_face", "react", "call_rematch", "series"):
                rng.choice(self.clients).say(action, character=1, colour=2, reaction="wow")
            elif action == "let_in":
                self._knock_and_be_turned_away(host, rng.choice(self.clients))
            elif action == "void":
                host.say(action, round=host.deal["round"] if host.deal else 1)
            elif action == "award":
                host.say(action, team=0)
            elif action == "work":
                host.say(action, round=rng.randint(1, 3), merges=[[0, "+", 1]])
            elif action == "choose_host":  # No host is away for a day here, so it is refused.
                rng.choice(self.clients).say(action, seat="s2")
            elif action in ("review", "hint"):
                rng.choice(self.clients).say(action, round=rng.randint(1, 3), merges=[], nudge=2)
            elif action == "configure":
                host.say(action, settings={"example": [[4, 6, 7, 8], "4*6*(8-7)"]})
            elif action in ("reset_set", "delete_set"):
                self._undo_homework(host, action, rng.choice(self.clients))
            elif action in ("assign", "reschedule", "close_set"):
                due_at = round((EPOCH + virtual_time.now() + rng.choice([4, 15, 500])) * 1000)
                host.say(action, count=4, set=rng.randint(1, 2), due_at=due_at)
            elif action == "enrol":
                self._enrol_and_drop_the_list(host, others)
            elif action not in ("reissue", "remove", "walk out", "merge"):
                host.say(action)
            elif len(others) > 2 and action == "merge":
                host.say(action, seat=others[0].id, into=others[1].id)
            elif len(others) > 2 and action == "reissue":
                host.say(action, seat=rng.choice(others).id)
            elif len(others) > 2 and action == "remove":
                host.say(action, seat=rng.choice(others).id, ban=rng.random() < 0.5)
            elif len(others) > 2:
                rng.choice(others).leave()

    def _undo_homework(self, host, action, pupil):
        set_id = self._rng.randint(1, 2)
        self._undone_sets.add(set_id)
        host.say(action, set=set_id, seat=pupil.id or "")

    @staticmethod
    def _enrol_and_drop_the_list(host, players):
        """Whoever is still on the way in could not join a room that kept it."""
        pupils = [{"name": p.name, "full_name": f"{p.name} Full", "seat": p.id} for p in players]
        for number, pupil in enumerate(pupils):
            pupil["class_name"] = "6A" if number % 6 == 5 else "5A"
            pupil["ids"] = {"admission": f"{pupil['seat']:0>24}"}
        host.say("enrol", pupils=pupils)
        host.say("enrol", pupils=[])

    def _knock_and_be_turned_away(self, host, owner):
        """Whatever the faults, a stranger whom the host refuses never gets the seat."""
        stranger = self._client(Player, owner.name or "Nobody")
        stranger.knocks = True
        self.strangers.append(stranger.enter(host.room))
        virtual_time.later(1, lambda: host.say("let_in", seat=owner.id or "", yes=False))
        virtual_time.later(3, stranger.leave)

    def wind_down(self):
        self.is_stormy, self.host.matches = False, 1

    def _count_competitions(self, matches):
        for match in matches:
            state = match.mode_state if match.settings.stages else None
            self._counts["void hands"] += len(match.voided)
            self._counts["mode: with the buzzer"] += match.settings.buzzer
            self._counts["mode: with semi-finals"] += bool(state and state.semifinalists)
            self._counts["mode: with a play-off"] += bool(state and state.play_offs)
            self._counts["mode: with divisions"] += bool(match.other_champions)

    async def judge(self):
        world, code = self._world, self.host.room
        room = await world.stored_room(code)
        reports = await world.reports(code, room.match.number if room.match else 0)
        matches = await records.all_matches(MemoryStore(world.memory), room)
        voided = {round_id for match in matches for round_id in match.voided}
        for client in self.clients:
            client.forget(voided)
        self._count_competitions(matches)
        broken = checks.broken_promises(self.clients, reports)
        if any(stranger.id for stranger in self.strangers):
            broken[OWN_SEAT] = "a stranger who knocked got in"
        sets = await world.sets(code)
        for pupil in self.clients[3:]:
            if pupil.id in room.seats and pupil.id not in room.merged.values():
                broken |= homework.broken_promises(pupil, sets, self._undone_sets)
        self._counts["hands in sets"] += sum(len(turns) for _, turns in sets.values())
        board = await MemoryStore(world.memory).scoreboard(code, "scores")
        scores = {seat.name: room.score_of(seat.id) for seat in room.seats.values()}
        if Counter(board) != Counter(scores):
            broken[checks.SCORES] = f"the store's board says {board}, and its log {scores}"
        here = {client.id for client in self.clients if client.id and not client.has_left}
        if here != room.present.keys():
            broken[PRESENCE] = f"{sorted(here)} are here, and {sorted(room.present)} are shown"
        self._counts["matches"] += len(reports)
        self._counts[f"mode: {self.mode}"] += len(reports)
        self._counts["mode: with teams"] += len(reports) * bool(self.settings["teams"])
        for setting in ("handicap", "levelled"):
            self._counts[f"mode: with {setting}"] += len(reports) * self.settings[setting]
        self._counts["mode: with bots"] += bool(room.bots)
        self._counts["rounds"] += sum(len(report["hands"]) for report in reports)
        self._counts["accepted"] += sum(
            len({v["round"] for v in client.all_of("verdict") if v["status"] == "accepted"})
            for client in self.clients
        )
        return broken


class Storm:
    """Each public method is a fault. They overlap."""

    FAULTS = (
        "crash",
        "store_paused",
        "store_down",
        "link_paused",
        "flaky_link",
        "cut",
        "half_open",
    )

    def __init__(self, world, counts):
        self._world, self._rng, self._counts = world, world.new_rng(), counts

    async def blow(self):
        async with asyncio.TaskGroup() as faults:
            while virtual_time.now() < STORM_SECONDS:
                await asyncio.sleep(self._rng.expovariate(1 / 2.5))
                fault = self._rng.choice(self.FAULTS)
                self._counts[f"fault: {fault}"] += 1
                place = self._rng.randrange(len(self._world.servers))
                faults.create_task(getattr(self, fault)(self._world.servers[place]))

    def _a_while(self):
        return asyncio.sleep(self._rng.choice([0.1, 0.1, 0.4, 0.4, 1, 2, 6, 20]))

    async def crash(self, server):
        if server.is_up:
            await server.crash()
            await self._a_while()
            while server in self._world.servers:
                with suppress(StoreError):
                    await self._world.start(self._world.servers.index(server))
                await asyncio.sleep(0.5)

    async def store_paused(self, server):
        with self._world.memory.paused():
            await self._a_while()

    async def store_down(self, server):
        with self._world.memory.down():
            await self._a_while()

    async def link_paused(self, server):
        with server.store.paused():
            await self._a_while()

    async def flaky_link(self, server):
        store = server.store
        store.lost_calls, store.lost_replies = 0.1, 0.3
        store.lost_news, store.repeated_news = self._rng.choice([0.3, 1]), 0.5
        await asyncio.sleep(8)
        store.lost_calls = store.lost_replies = store.lost_news = store.repeated_news = 0

    async def cut(self, server):
        for line in server.lines[-30:]:
            if self._rng.random() < 0.3:
                line.cut()

    async def half_open(self, server):
        for line in server.lines[-30:]:
            if self._rng.random() < 0.2:
                line.go_silent()


async def _watch_views(world, outcome):
    rng = world.new_rng()
    while True:
        await asyncio.sleep(rng.uniform(0, 1))
        outcome.broken = world.broken_views() | outcome.broken
        outcome.counts["checks of all views"] += 1


async def _simulate(seed):
    """One seed in four has a single server on a store of its own, as with SQLite."""
    outcome, servers = Outcome(), (1, 2, 3, 3)[seed % 4]
    async with World(servers, seed, shared=servers > 1) as world:
        parties = [Party(world, outcome.counts) for _ in range(ROOMS)]
        if seed % 6 == 4:
            parties.append(Party(world, outcome.counts, is_large=True))
        classroom, storm = Classroom(world, outcome.counts), Storm(world, outcome.counts)
        watching = asyncio.create_task(_watch_views(world, outcome))
        await asyncio.gather(storm.blow(), classroom.play(), *(p.gather() for p in parties))
        for party in parties:
            party.wind_down()
        await asyncio.sleep(30)  # for the seats of dead servers and silent lines to go away
        patience = 200 if len(parties) == ROOMS else 600
        await until(lambda: all(checks.is_at_rest(party.clients) for party in parties), patience)
        await asyncio.sleep(1)
        watching.cancel()
        outcome.broken |= world.broken_views()
        for party in (*parties, classroom):
            outcome.broken |= await party.judge()
        outcome.counts["conflicts"] = sum(server.store.conflicts for server in world.all_servers)
        outcome.counts["lost replies"] = sum(s.store.replies_lost for s in world.all_servers)
    return outcome


def simulate(seed):
    return virtual_time.run(_simulate(seed), seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    counts, failures = Counter(), 0
    for seed in range(options.first, options.first + options.seeds):
        try:
            outcome = simulate(seed)
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
        counts += outcome.counts
        for promise, example in outcome.broken.items():
            failures += 1
            print(f"seed {seed} breaks '{promise}': {example}", flush=True)
    for name, count in sorted(counts.items()):
        print(f"{count:8,} {name}")
    print(f"{failures:8,} broken promises")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())

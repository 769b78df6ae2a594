"""A simulated class's weeks of lessons and sets, with a diary that the product never sees."""

import asyncio
from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

from race24_server import tokens
from race24_server.game import commands
from race24_server.game.runs import assigning
from race24_server.log import changes, codec
from race24_server.solving import jobs
from race24_server.store import choose_store
from race24_server.store.contract import EMPTY_LOG
from tests.support.simulated import CLASS, Party

DAY = 86_400_000
FIRST_MONDAY = datetime(2026, 9, 7, 9, tzinfo=UTC)
IMPROVER, WEAK_AT_BRIDGES = "16", "9"
HOST_TOKEN = "the-hosts-token"

SPRINT = {"mode": "sprint", "levelled": True, "sprint_seconds": 300}
ROUNDS = {"mode": "everyone", "levelled": False, "rounds": 6, "difficulty": "any"}


class Entry(NamedTuple):
    name: str
    week: int
    grade: str
    ms: int | None  # if it was solved


class Term(Party):
    """One pupil gets 8% faster each week, and one is weak at bridges."""

    def __init__(self, seed, people=CLASS):
        super().__init__(people, seed, title="5A")
        self.diary, self.week = [], 0
        weak = self.people[WEAK_AT_BRIDGES]
        self.people[WEAK_AT_BRIDGES] = weak._replace(weak_at="bridge")

    def play_weeks(self, weeks, days=("sprint", "rounds", "set")):
        for self.week in range(weeks):
            for day, what in enumerate(days):
                self.wait(
                    int(FIRST_MONDAY.timestamp() * 1000) + (self.week * 7 + day) * DAY - self.now
                )
                for part in what.split():
                    self.homework() if part == "set" else self.lesson(part)
            self.people[IMPROVER] = (one := self.people[IMPROVER])._replace(
                seconds=one.seconds * 0.92
            )
        self.wait(DAY)
        return self

    def lesson(self, kind):
        self.do(commands.Configure(SPRINT if kind == "sprint" else ROUNDS))
        before, written = len(self.records), len(self.diary)
        self.play_match()
        if kind == "rounds":  # Whoever has no entry for a hand ran out of time.
            grades = Counter(record.draw.grade for record in self.records[before:-1])
            for name in self.people:
                done = Counter(entry.grade for entry in self.diary[written:] if entry.name == name)
                self.diary += (Entry(name, self.week, g, None) for g in (grades - done).elements())

    def homework(self, count=10):
        settings = assigning.settings_for(self.room, {"levelled": False, "difficulty": "any"}, None)
        deck = jobs.draw_set(settings, count, None, self.room.hands_seen, self.random)
        self.do(commands.Assign(settings, deck, count, due_at=self.now + DAY // 2))
        for name in self.people:
            self.do(commands.Begin(self.room.sets_made), name)
            while move := self._move(name):
                self.wait(move[0] - self.now)
                self.do(move[1] or self._answer(name), name)
        self.events.clear()

    def _hand(self, name):
        hand_set = self.room.sets.get(self.room.apart.get(self.ids[name]))
        return hand_set.turn_of(self.ids[name]) if hand_set else super()._hand(name)

    def do(self, command, by=None):
        is_a_move = isinstance(command, commands.Submit | commands.SitOut)
        hand = is_a_move and self._hand(by)
        super().do(command, by)
        if hand:
            ms = self.now - hand.started_at if isinstance(command, commands.Submit) else None
            self.diary.append(Entry(by, self.week, hand.draw.grade, ms))

    def save(self, folder):
        """Into a data folder, as a server would have left it."""
        for name in self.ids:
            self.drop(name)
        self.room.seats[self.room.host].token = tokens.hashed(HOST_TOKEN)
        for name in self.people:
            self.seat(name).token = tokens.hashed(f"token of {name}")
        change = changes.change_for_new_room(self.room, "term", 7_000_000_000_000)
        change.records = {codec.name_of(record): codec.encode(record) for record in self.records}

        async def write():
            store = choose_store(None, folder)
            await store.open()
            await store.append(self.room.code, EMPTY_LOG, change)
            await store.close()

        asyncio.run(write())

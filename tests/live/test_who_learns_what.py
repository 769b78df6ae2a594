"""Every message and route, tried by each kind of person, against the table in docs/data.md."""

import asyncio
import itertools
import json
import re
from collections import defaultdict
from pathlib import Path

import msgspec
import pytest

from race24_server.net.routes import ROUTES
from race24_server.protocol import incoming, outgoing
from tests.support.bots import Bots, merges_for
from tests.support.processes import fetch
from tests.support.waiting import until

PAGE = Path(__file__).parents[2] / "docs" / "data.md"
PEOPLE = ("stranger after the lesson", "stranger in the lesson", "pupil", "classmate")
WAYS_IN = ("join", "resume", "watch")
ANSWERS = {
    *("welcome", "error", "done", "pong", "verdict", "hint", "sat_out", "way", "ways"),
    *("everybody", "recap", "awards", "series", "day_table", "set_done", "assigned", "reissued"),
    *("seat_cards", "list_plan", "names", "hands"),
}
RESULTS = {"score", "solved", "played", "points", "ms", "wins", "value", "best_score", "pace_ms"}
RESULTS |= {"last_score", "pace_before_ms", "accepted", "champion", "winner", "total"}

ANN, CLASSMATES = "Annika", ("Bodhi", "Cyrus")
FAMILY_NAME, TITLES = "Surname", ("Class of owls", "Homework for all")
OWN_TITLE = "Extra practice"
HAND = [4, 6, 7, 8]


def read_table():
    """Return each row's cells, by the messages and routes that the row names."""
    section = PAGE.read_text("utf-8").split("\n## Who may learn what\n")[1].split("\n## ")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    return {
        tuple(re.findall("`(.+?)`", first)): [cell.strip() for cell in cells]
        for first, *cells in rows
        if len(cells) == len(PEOPLE) and "`" in first
    }


TABLE = read_table()
NAMED = [name for row in TABLE for name in row]
(UNASKED,) = (row for row in TABLE if "update" in row)
PATHS = [name for name in NAMED if name not in UNASKED and name not in incoming.KINDS]


def request_for(path, room):
    method, _, path = path.rpartition(" ")
    for word, value in (("/N", "/1"), ("SEAT", "s2"), ("CODE", room)):
        path = path.replace(word, value)
    return method or "GET", "" if path == "." else path


def test_the_table_has_every_message_and_route_once():
    assert len(NAMED) == len(set(NAMED))
    assert incoming.KINDS.keys() <= set(NAMED)
    sent = {kind.__struct_config__.tag for kind in outgoing.Message.__subclasses__()}
    assert sent | outgoing.NEWS.keys() == ANSWERS | set(UNASKED)
    reached = [
        [route for route in ROUTES if route.method == method and re.fullmatch(route.path, path)]
        for method, path in (request_for(path, "BCDFGH") for path in PATHS)
    ]
    assert all(reached)
    assert {route for (route,) in reached} == set(ROUTES)


class Lesson:
    """A class with a past: a match, a sprint, homework, daily hands and cards.

    Nobody scores after that, so any result that somebody is told is an earlier one.
    """

    def __init__(self, server, bots):
        self.server, self.bots = server, bots
        self.rounds, self.told = [], defaultdict(list)

    async def do(self, kind, answer="done", **fields):
        await self.host.send(kind, ref=kind, **fields)
        return await self.host.expect(answer, ref=kind)

    async def make_a_past(self):
        self.host = await self.bots.create(
            None, title=TITLES[0], mode="sprint", countdown_seconds=0, sprint_seconds=10,
            reveal_seconds=0, hands=[HAND], daily=True, reactions=True,
        )  # fmt: skip
        self.room = self.host.room
        await self.host.shown("sets", where=bool)
        pupils = [{"name": n, "full_name": f"{n} {FAMILY_NAME}"} for n in (ANN, *CLASSMATES)]
        await self.do("enrol", pupils=pupils)
        self.cards = [c["code"] for c in (await self.do("issue_cards", "seat_cards"))["cards"]]
        pupils = [await self.bots.join(self.room, None, card=card) for card in self.cards]
        await self.do("assign", "assigned", count=1, title=TITLES[1])
        await self.do("assign", "assigned", count=1, title=OWN_TITLE, seats=[pupils[0].id])
        for pupil, set_id in itertools.product(pupils, (1, 2)):
            await pupil.send("begin", set=set_id)
            while (deal := await pupil.expect("deal", "set_done"))["type"] == "deal":
                await self._solve(pupil, deal)
        for mode in ("sprint", "everyone"):
            await self.do("configure", settings={"mode": mode})
            await self.do("start")
            for pupil in pupils:
                await self._solve(pupil, await pupil.expect("deal"))
            await self.host.expect("finished")
        self.secrets = [self.host.token, self.host.welcome["projector"], *self.cards]
        self.secrets += [pupil.token for pupil in pupils]
        self.host = await self.bots.resume(self.host)
        await asyncio.gather(*(pupil.drop() for pupil in pupils))
        await self.host.shown("crowd", present=0)

    async def _solve(self, pupil, deal):
        await pupil.submit(deal)
        if pupil.welcome["name"] == ANN and deal["number"] == 1:
            self.rounds.append(deal["round"])

    async def let_in(self, person):
        self.bot = bot = await self.bots.connect()
        if person == "stranger after the lesson":
            await self.host.drop()
            await until(lambda: not json.loads(self._get_room().body)["host_here"])
            ways = [("join", {"name": name}) for name in (ANN, "Nobody")]
            ways += [("join", {"name": ANN, "knock": True}), ("join", {"card": "BBBBBBBB"})]
            ways += [("resume", {"token": "guess"}), ("watch", {}), ("watch", {"token": "guess"})]
        elif person == "stranger in the lesson":
            ways = [("watch", {})]
        else:
            ways = [("join", {"card": self.cards[0]} if person == "pupil" else {"name": ANN})]
        for kind, fields in ways:
            await self.ask(bot, kind, room=self.room, **fields)
        self.token = next((one["token"] for one in bot.all_of("welcome")), None)
        self.secrets = [secret for secret in self.secrets if secret != self.token]

    def _get_room(self):
        return self.server.get(f"api/rooms/{self.room}")

    async def ask(self, bot, kind, /, **fields):
        """Each message with a `ref` gets one answer. A hand is the answer to `begin`."""
        before = len(bot.heard)
        await bot.send(kind, ref="asked", **fields)
        answers = await until(
            lambda: (
                [one for one in bot.heard[before:] if one["type"] in ANSWERS]
                or [one for one in bot.heard[before:] if kind == "begin" and one["type"] == "deal"]
            ),
            f"the answer to {kind}",
        )
        self.told[kind] += answers

    async def try_everything(self):
        await self.ask(await self.bots.connect(), "create")
        for kind in incoming.KINDS.keys() - {"create", *WAYS_IN}:
            for fields in self._examples(kind):
                await self.ask(self.bot, kind, **fields)
        for path in PATHS:
            method, target = request_for(path, self.room)
            headers = {"X-Race24-Token": self.token or "guess"}
            body = b"off" if method == "POST" else None
            response = await asyncio.to_thread(
                fetch, self.server.url + target, headers, method, body
            )
            is_json = response.headers["Content-Type"] == "application/json"
            told = json.loads(response.body) if is_json else {"text": str(response.body)}
            self.told[path].append(told | ({"type": "error"} if response.status >= 400 else {}))

    def _examples(self, kind):
        """Every choice of the values below, for the fields that point at something."""
        values = {
            "round": self.rounds,
            "set": [1, 2],
            "seat": ["s3"],
            "into": ["s4"],
            "team": [0],
            "merges": [merges_for(HAND)],
            "name": ["Zed"],
            "names": [["Zed"]],
            "text": ["1"],
            "settings": [{}],
            "pupils": [[]],
            "games": [[]],
            "count": [1],
            "level": [1],
            "character": [1],
            "colour": [1],
            "reaction": ["wow"],
        }
        fields = msgspec.structs.fields(incoming.KINDS[kind])
        needed = [field.name for field in fields if field.required]
        pointing = [field.name for field in fields if field.name in (*needed, "set", "seat")]
        for names in dict.fromkeys((tuple(needed), tuple(pointing))):
            for chosen in itertools.product(*(values[name] for name in names)):
                yield dict(zip(names, chosen, strict=True))

    def cell(self, row):
        told = [one for name in row for one in self.told[name]]
        if row == UNASKED:
            told = [one for one in self.bot.heard if one["type"] in UNASKED]
        text = json.dumps(told)
        own, others = results_in(told)
        found = {
            "titles": any(title in text for title in TITLES),
            "names": any(name in text for name in CLASSMATES),
            "own results": own or OWN_TITLE in text or '"status": "accepted"' in text,
            "standings": others,
            "full names": FAMILY_NAME in text,
            "secrets": any(secret in text for secret in self.secrets),
        }
        is_refused = told and all(one.get("type") == "error" for one in told)
        learned = ", ".join(fact for fact, is_found in found.items() if is_found)
        return learned or ("refused" if is_refused else "nothing")


def results_in(value):
    """Whether it holds results that are Annika's or the viewer's, and whether a classmate's."""
    own = others = False
    if isinstance(value, dict):
        has_results = any(value.get(key) for key in RESULTS if not isinstance(value.get(key), dict))
        others = has_results and value.get("name") in CLASSMATES
        own = has_results and not others
        value = [item for key, item in value.items() if key not in ("limits", "defaults")]
    for item in value if isinstance(value, list) else ():
        more_own, more_others = results_in(item)
        own, others = own or more_own, others or more_others
    return own, others


@pytest.mark.parametrize("person", PEOPLE)
async def test_each_person_learns_just_what_the_table_says(person, start_server):
    server = start_server("--message-burst", "9999")
    async with Bots(server.ws_url) as bots:
        lesson = Lesson(server, bots)
        await lesson.make_a_past()
        await lesson.let_in(person)
        await lesson.try_everything()
        if person != "stranger after the lesson":
            await bots.join(lesson.room, None, card=lesson.cards[1])
            await lesson.do("configure", settings={"mode": "sprint", "sprint_seconds": 600})
            await lesson.do("start")
            await lesson.try_everything()
            await lesson.do("end")
            await until(lambda: lesson.bot.all_of("finished"))
            await lesson.try_everything()
    column = PEOPLE.index(person)
    assert {row: lesson.cell(row) for row in TABLE} == {row: TABLE[row][column] for row in TABLE}

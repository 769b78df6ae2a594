"""After any history, a socket's view is the one that a fresh socket gets."""

import asyncio
from collections import Counter
from random import Random

import pytest

from race24_server.game.modes import MODES
from race24_server.views.view import PACED
from tests.faults import virtual_time
from tests.faults.players import solution
from tests.faults.world import World
from tests.support.bots import pupils_named

STEPS = 60
SETTLE_SECONDS = 1.5  # longer than the pace of `crowd` in a room of this size


class Page:
    """One socket, and all that it has heard."""

    def __init__(self, dial, greeting):
        self.heard, self.welcome, self.deal, self.is_open = [], None, None, True
        self.dial, self.greeting = dial, greeting
        self.line = dial(self)

    def opened(self):
        self.line.say(self.greeting)

    def closed(self, code):
        self.is_open = False

    def hear(self, message):
        self.heard.append(message)
        if message["type"] in ("welcome", "deal"):
            setattr(self, message["type"], message)

    def say(self, kind, **fields):
        self.line.say({"type": kind, **fields})

    def get_ready(self):
        results = [message["round"] for message in self.heard if message["type"] == "result"]
        for round_ in results[-1:]:
            self.say("ready", round=round_)

    def again(self):
        room, token = self.welcome["room"], self.welcome["token"]
        return Page(
            self.dial, {"type": "resume", "room": room, "token": token} if token else self.greeting
        )


class Story:
    def __init__(self, world, mode, seed):
        self.world, self.random, self.mode = world, Random(seed), mode
        self.pages, self.names, self.phases = [], 0, []
        self.faults = Counter()
        self.has_bots = seed % 2

    def open(self, kind, **fields):
        self.pages.append(
            Page(self.world.dialler(self.random.randrange(2)), {"type": kind, **fields})
        )

    async def begin(self):
        pick, traits = self.random.choice, MODES[self.mode].traits
        settings = {"mode": self.mode, "rounds": pick([2, 5]), "hints": pick(["free", "timed"])}
        settings |= {"countdown_seconds": pick([0, 2]), "reveal_seconds": pick([None, None, 20])}
        settings |= {"teams": pick([0, 2]) if traits.teams else 0, "minutes": pick([None, 30])}
        settings |= {"handicap": pick([False, True]), "levelled": pick([False, True])}
        self.open("create", name=pick(["Host", None]), settings=settings)
        await asyncio.sleep(1)
        self.room = self.pages[0].welcome["room"]
        self.open("watch", room=self.room, token=self.pages[0].welcome["projector"])
        self.open("watch", room=self.room)
        for _ in range(0 if traits.private else pick([1, 3, 7])):
            self.join()

    def join(self):
        self.names += 1
        self.open("join", room=self.room, name=f"P{self.names}")

    def act(self):
        pick, host = self.random.choice, self.pages[0]
        page = pick([page for page in self.pages if page.welcome and page.welcome["token"]])
        seat, deal = page.welcome["you"] or "", page.deal or {"round": 0, "cards": [4, 6, 7, 8]}
        round_ = deal["round"]
        flip = pick([False, True])
        actions = [
            *[lambda: page.say("submit", round=round_, merges=solution(tuple(deal["cards"])))] * 8,
            *[lambda: host.say("start"), lambda: host.say("next"), lambda: host.say("skip")] * 3,
            lambda: page.say("progress", round=round_, merges=solution(tuple(deal["cards"]))[:1]),
            lambda: page.say("hint", round=round_),
            lambda: page.say("sit_out", round=round_),
            page.get_ready,
            lambda: page.line.hang_up() or page.closed(None),
            lambda: len(self.pages) < 12 and self.join(),
            lambda: host.say("pause", paused=flip),
            lambda: host.say(pick(["add_time", "lobby", "end", "end", "lift_bans"])),
            lambda: host.say("rename", seat=seat, name=f"N{self.random.randrange(99)}"),
            lambda: host.say("remove", seat=seat, ban=flip),
            lambda: host.say(pick(["forget", "reissue"]), seat=seat),
            lambda: host.say("team", seat=seat, team=int(flip)),
            lambda: host.say("configure", settings={pick(["hide_ranking", "all_places"]): flip}),
            lambda: host.say("configure", settings=pick([{"teams": 2 * flip}, {"rounds": 4}])),
            lambda: self.has_bots and host.say("add_bot", level=pick([5, "match"])),
            lambda: host.say("handicap", seat=seat, handicap=pick([None, 3])),
            lambda: host.say("enrol", pupils=pupils_named(["P1", "P2"] * flip)),
            lambda: host.say("enrol", pupils=[{"name": "E", "full_name": "E F", "seat": seat}]),
            lambda: host.say("merge", seat=seat, into=pick(["s1", "s2", "s3"])),
            lambda: page.say("choose_face", character=self.random.randrange(12), colour=0),
            lambda: host.say("queue", games=[{"rounds": 2}] * flip),
            lambda: host.say(pick(["new_night", "award"]), team=0),
            lambda: host.say("release", seat=seat, wipe=True),
        ]
        pick(actions)()

    async def compare(self):
        """One page is opened afresh. If it had dropped, that only brings it back."""
        await asyncio.sleep(SETTLE_SECONDS)
        self.pages = [page for page in self.pages if page.welcome]
        place = self.random.choice([0, 1, *range(len(self.pages))])
        old = self.pages[place]
        self.faults.update(self.world.broken_views().values())
        heard, view, was_open = len(old.heard), old.heard[-1].view, old.is_open
        fresh = old.again()
        await asyncio.sleep(0.1)
        if not fresh.welcome:
            del self.pages[place]
            return
        self.pages[place] = fresh
        old.line.hang_up()
        # Things go on while the fresh page is on its way, and its own coming is news.
        is_still = len(old.heard) == heard
        by_code = old.greeting["type"] == "watch" and "token" not in old.greeting
        # A class does not tell whoever has only its code of a match that ended before they came.
        is_hidden = by_code and any(one.view["room"]["is_class"] for one in old.heard)
        if was_open and is_still and not is_hidden:
            self.phases.append(view["phase"])
            self.faults.update(differences(view, fresh.welcome.view))


def differences(old, fresh):
    # Bots play on, and with many of them a player who comes in again joins the latest twelve.
    bots_play = old["room"]["bots"]
    for name in old.keys() | fresh.keys():
        if _in_order(old.get(name)) != _in_order(fresh.get(name)) and not (
            bots_play and name in PACED
        ):
            yield f"{name}: {old.get(name)}, and afresh {fresh.get(name)}"


def _in_order(part):
    """Coming in again makes a player the latest."""
    if not isinstance(part, dict):
        return part
    lists = {name: part[name] for name in ("players", "seats") if isinstance(part.get(name), list)}
    return part | {name: sorted(rows, key=lambda row: row["id"]) for name, rows in lists.items()}


async def tell(mode, seed):
    async with World(2, seed) as world:
        story = Story(world, mode, seed)
        await story.begin()
        for _ in range(STEPS):
            for _ in range(story.random.randint(1, 4)):
                story.act()
                await asyncio.sleep(story.random.choice([0, 0.2]))
                story.faults.update(world.broken_views().values())
            await story.compare()
        return story


@pytest.mark.parametrize("mode", MODES)
def test_a_page_that_stayed_shows_what_a_fresh_one_shows(mode):
    stories = [virtual_time.run(tell(mode, seed), seed) for seed in range(6)]
    faults = [fault for story in stories for fault in story.faults]
    assert not faults, "\n".join(faults[:3])
    phases = [phase for story in stories for phase in story.phases]
    assert set(phases) >= {"round", "finished"}
    assert len(phases) > 200

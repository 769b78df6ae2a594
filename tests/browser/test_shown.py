"""What a page shows after any history is what a fresh one would show."""

import asyncio
from collections import Counter
from random import Random

import pytest

from race24_server.game.modes import MODES
from tests.browser.modules import run
from tests.faults import virtual_time
from tests.faults.players import solution
from tests.faults.world import World

STEPS = 60
SETTLE_SECONDS = 1.5  # longer than the pace of `crowd` in a room of this size
CLOSE_ENOUGH_MS = 60  # two sockets hear of one moment a little apart

SHOWN = """({ reduce, remaining }, all) =>
  all.map(({ now, streams, hides }) => streams.map((heard) => {
    const room = heard.reduce((room, [at, message]) => reduce(room, message, at), null);
    const { phase, phaseStamp, stateStamp, finishedStamp, resultStamp, leadStamp, ...rest } = room;
    const { result, finished, deal, lead, ...shown } = rest;
    const betweenTurns = room.traits.own_pace && phase === "round" && !deal;
    const botsPlay = room.bots.length > 0 && phase !== "finished" && !room.paused;
    const byId = (players) => [...players].sort((a, b) => a.id.localeCompare(b.id));
    const left = (ms, stamp) => (ms === null ? null : remaining(room, ms, now, stamp));
    const wait = (ms, stamp) => (ms === null ? null : Math.max(0, ms - (now - stamp)));
    const { stand_in: standIn, match_ends_in_ms: matchEnds } = room;
    return {
        ...shown,
        // Coming in again makes a player the latest.
        crowd: { ...room.crowd, players: byId(room.crowd.players) },
        seats: byId(room.seats),
        reissued: null,
        // Bots play on while the two pages are compared, and these messages are paced.
        ...(botsPlay && { crowd: null, seats: null, lanes: null, hiddenTeams: null }),
        phase,
        ...(phase === "finished" && { round: 0, number: 0, mine: null }),
        deal: phase === "round" && deal && { ...deal, ends_in_ms: 0, hints_in_ms: 0 },
        result: phase === "reveal" && { ...result, next_in_ms: 0 },
        lead: phase === "round" && !botsPlay && lead && { ...lead, elapsed_ms: 0 },
        turn: betweenTurns && result
            && { you: result.you.score, next_in_ms: left(result.next_in_ms, resultStamp) },
        finished: phase === "finished"
            && {
                ...finished,
                lobby_in_ms: wait(finished.lobby_in_ms, finishedStamp),
                reveal_in_ms: wait(finished.reveal_in_ms ?? 0, finishedStamp),
            },
        // A class does not tell whoever has only its code of a match that ended before they came.
        ...(hides && phase === "finished" && { finished: null, stage: null }),
        next_game_in_ms: wait(room.next_game_in_ms ?? null, stateStamp),
        track: phase === "round" && !botsPlay && room.track,
        ends_in_ms: left(room.ends_in_ms),
        hints_in_ms: room.hints_in_ms.map((ms) => left(ms)),
        match_ends_in_ms: left(matchEnds, stateStamp),
        stand_in: standIn && {
            in_ms: wait(standIn.in_ms, stateStamp),
            start_in_ms: wait(standIn.start_in_ms, stateStamp),
        },
    };
}))"""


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
        self.heard.append((virtual_time.now() * 1000, message))
        if message["type"] in ("welcome", "deal"):
            setattr(self, message["type"], message)

    def say(self, kind, **fields):
        self.line.say({"type": kind, **fields})

    def get_ready(self):
        results = [message["round"] for _, message in self.heard if message["type"] == "result"]
        for round_ in results[-1:]:
            self.say("ready", round=round_, ref=f"ready {round_}")

    def again(self):
        room, token = self.welcome["room"], self.welcome["token"]
        return Page(
            self.dial, {"type": "resume", "room": room, "token": token} if token else self.greeting
        )


class Story:
    def __init__(self, world, mode, seed):
        self.world, self.random, self.mode = world, Random(seed), mode
        self.pages, self.names, self.cases = [], 0, []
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
            lambda: host.say("class_list", names=["P1", "P2"] * flip),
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
        heard, was_open = list(old.heard), old.is_open
        fresh = old.again()
        await asyncio.sleep(0.1)
        if not fresh.welcome:
            del self.pages[place]
            return
        self.pages[place] = fresh
        old.line.hang_up()
        if was_open:
            by_code = old.greeting["type"] == "watch" and "token" not in old.greeting
            welcomes = (page.welcome["state"] for page in (old, fresh))
            hides = by_code and any(state.get("is_class") for state in welcomes)
            streams = [heard, list(fresh.heard)]
            self.cases.append({"now": fresh.heard[0][0], "streams": streams, "hides": hides})


async def tell(mode, seed):
    async with World(2, seed) as world:
        story = Story(world, mode, seed)
        await story.begin()
        for _ in range(STEPS):
            for _ in range(story.random.randint(1, 4)):
                story.act()
                await asyncio.sleep(story.random.choice([0, 0.2]))
            await story.compare()
        return story.cases


def differences(old, fresh, path=""):
    if isinstance(old, dict) and isinstance(fresh, dict):
        for key in old.keys() | fresh.keys():
            yield from differences(old.get(key), fresh.get(key), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(fresh, list) and len(old) == len(fresh):
        for pair in zip(old, fresh, strict=True):
            yield from differences(*pair, path)
    elif path.endswith("in_ms") and {type(old), type(fresh)} <= {int, float}:
        if abs(old - fresh) > CLOSE_ENOUGH_MS:
            yield f"{path}: {old:.0f}, and afresh {fresh:.0f}"
    elif old != fresh:
        yield f"{path}: {old}, and afresh {fresh}"


@pytest.mark.parametrize("mode", MODES)
def test_a_page_that_stayed_shows_what_a_fresh_one_shows(mode):
    cases = [case for seed in range(6) for case in virtual_time.run(tell(mode, seed), seed)]
    shown = run("room/reducer.js", SHOWN, cases)
    faults = Counter(f"{old['phase']}{one}" for old, new in shown for one in differences(old, new))
    assert not faults, "\n".join(faults)
    assert {old["phase"] for old, _ in shown} >= {"round", "finished"}
    assert len(shown) > 200

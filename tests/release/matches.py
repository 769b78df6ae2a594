"""A match of each released mode, played the same way every time, and all that the server says.

These scripts are programs written against a release. Change what they send only by an upgrade step
of the changelog. No two players are ever level on points, as the clock would then decide.
"""

import json

from tests.support.bots import STEPWISE, Bots, pupils_named

HANDS = [[4, 6, 7, 8], [3, 3, 8, 8], [1, 2, 3, 4]]
NAMES = ["Ann", "李明", "Cy", "Di", "Ed", "Flo"]


class Cast:
    """Everybody in one room, by name."""

    def __init__(self, bots, match):
        self.bots, self.match, self.all = bots, match, {}

    async def enter(self, who, kind, **fields):
        self.all[who] = await self.bots.connect()
        return await self.all[who].enter(kind, **fields)

    async def create(self, name, **settings):
        settings = {"hands": HANDS, "fair": False, **STEPWISE, **settings}
        key = f"the key of {self.match}"
        self.host = await self.enter("host", "create", name=name, settings=settings, key=key)
        return self.host

    async def join(self, *names):
        room = self.host.room
        await self.enter("watcher", "watch", room=room)
        await self.enter("projector", "watch", room=room, token=self.host.welcome["projector"])
        players = [await self.enter(n, "join", room=room, name=n, key=n, device=n) for n in names]
        for viewer in ("host", "projector"):
            await self.all[viewer].shown(
                "roster", where=lambda sent: names[-1] in [seat["name"] for seat in sent["seats"]]
            )
        await players[0].shown(
            "crowd", where=lambda crowd: len(crowd.get("players", ())) >= len(names)
        )
        return players

    async def ask(self, bot, kind, answer=None, **fields):
        await bot.send(kind, **fields)
        return await bot.expect(answer or kind)

    async def settle(self):
        """Whatever was sent before a pong has arrived."""
        for bot in self.all.values():
            if bot.socket.close_code is None:
                await self.ask(bot, "ping", "pong")

    async def hand(self, begin, *solvers, skip=False):
        deal = await self.ask(self.host, begin, "deal")
        for solver in solvers:
            await solver.submit(deal)
        if skip:
            await self.host.send("skip", round=deal["round"])
        await self.host.expect("result")
        return deal


async def first(cast):
    host = await cast.create("Host", hints="free")
    ann, ming = await cast.join(*NAMES[:2])
    await ann.refused("start")
    await host.refused("configure", settings={"target": 0})
    deal = await cast.ask(host, "start", "deal")
    await ann.send("progress", round=1, merges=[[3, "-", 2]])
    await ming.shown("crowd", where=lambda crowd: "rivals" in crowd)
    await cast.ask(ming, "hint", round=1)
    await ming.submit(deal, [[0, "+", 1], [1, "+", 2], [2, "+", 3]])
    await host.send("pause")
    await host.shown("room", where=lambda room: room["paused_at"])
    await host.send("pause", paused=False)
    await host.shown("room", paused_at=None)
    await host.send("add_time", seconds=5)
    await cast.ask(host, "sit_out", "sat_out", round=1)
    await ann.submit(deal)
    await host.expect("result")
    await ming.submit(deal)
    await cast.ask(ann, "ways", round=1)
    await cast.enter("Ann, in the reveal", "resume", room=host.room, token=ann.token)
    await ann.closed()
    ann = cast.all["Ann, in the reveal"]
    await cast.hand("next", ann)
    await cast.hand("next", ming)
    await cast.ask(host, "next", "finished")
    await cast.ask(ann, "recap")
    await cast.enter("李明, at the end", "resume", room=host.room, token=ming.token)
    await ming.closed()


async def everyone(cast):
    host = await cast.create(None, mode="everyone", teams=2, pick_teams=True, minutes=30)
    await host.send("enrol", pupils=pupils_named(NAMES[:5]))
    await host.shown("room", class_list=True)
    ann, ming, cy, di = await cast.join(*NAMES[:4])
    await di.send("team", team=0)
    await di.shown("me", team=0)
    await host.send("rename", seat=cy.id, name="Cyrus")
    await cy.shown("me", name="Cyrus")
    await cast.hand("start", ann, ming, cy, skip=True)
    await cast.hand("next", ann, skip=True)
    await host.send("configure", settings={"hide_ranking": True})
    await host.shown("room", where=lambda state: state["settings"]["hide_ranking"])
    await cast.hand("next", ann, cy, skip=True)
    await cast.ask(host, "end", "finished")
    await cast.settle()
    await host.send("remove", seat=di.id, ban=True)
    await di.closed()
    await host.send("lift_bans")
    await host.send("release", seat=ming.id)
    await ming.closed()


async def tables(cast):
    host = await cast.create(None, mode="tables", hands=HANDS * 2)
    ann, ming, _, di, ed, _ = await cast.join(*NAMES)
    await cast.hand("start", ann, ming, skip=True)
    for solvers in ([ann, ming, di], [ann], [di, ming], [ming, di], [di, ming, ed]):
        await cast.hand("next", *solvers, skip=True)
    await cast.ask(host, "next", "finished")


async def solo(cast):
    host = await cast.create("Me", mode="solo")
    deal = await cast.ask(host, "start", "deal")
    await cast.ask(host, "ways", round=1)
    await cast.ask(host, "hint", round=1)
    await host.submit(deal)
    await cast.ask(host, "ready", "deal", round=1)
    await cast.ask(host, "sit_out", "sat_out", round=2)
    await cast.ask(host, "next", "deal", round=2)
    await cast.ask(host, "next", "finished", round=3)
    await cast.ask(host, "recap")
    await cast.ask(host, "read_hands", "hands", text="4 6 7 8\n1 1 1 1")


MATCHES = {script.__name__: script for script in (first, everyone, tables, solo)}


async def play(name, server):
    async with Bots(server.ws_url) as bots:
        cast = Cast(bots, name)
        await MATCHES[name](cast)
        await cast.settle()
        room, token = f"api/rooms/{cast.host.room}", {"X-Race24-Token": cast.host.token}
        paths = ("", "/history", "/matches/1", "/matches/1.csv", "/matches/1.xlsx", "/matches/9")
        served = {path: _get(server, room + path, token) for path in paths}
        closes = {who: bot.socket.close_code for who, bot in cast.all.items()}
        heard = {who: list(bot.heard) for who, bot in cast.all.items()}
    return {"heard": heard, "closes": closes, "routes": served}


def routes(server):
    paths = ["", "healthz", "metrics", "nowhere", "api/info", "api/qr.svg?text=x"]
    paths += ["api/solve?cards=3,3,8,8", "api/solve?cards=1,1,1,1&target=5&ops=%2B-&whole=true"]
    paths += ["api/solve?cards=1", "api/rooms/BBBBBB"]
    paths += ["api/worksheet?count=2&difficulty=easy&target=10&cards=3&max_value=9&whole=1"]
    # What this computer got by its address now takes the secret, as the changelog says.
    headers = {"metrics": server.owner, "api/info": server.owner}
    return {path: _get(server, path, headers.get(path)) for path in paths}


def _get(server, path, headers=None):
    response = server.get(path, headers)
    kind = response.headers.get_content_type()
    body = json.loads(response.body) if kind == "application/json" else None
    if kind == "text/csv":
        body = dict.fromkeys(response.body.decode("utf-8-sig").splitlines()[0].split(","), True)
    elif path == "metrics":
        lines = response.body.decode().splitlines()
        body = {w[2]: w[3] for w in map(str.split, lines) if w[1] == "TYPE" and "race24" in w[2]}
        body = {name: kind for name, kind in body.items() if not name.endswith("_created")}
    return {"status": response.status, "content_type": kind, "body": body}

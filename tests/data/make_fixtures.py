"""Writes the fixtures of the current format: `python -m tests.data.make_fixtures`.

Run it whenever a format that is not yet released changes.
A released format's fixtures must never change.
"""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path

from race24_server import FORMAT, tokens
from race24_server.cli import main
from race24_server.game import commands as c
from race24_server.game import configuring, timing
from race24_server.game.decide import decide
from race24_server.game.events import Erasure
from race24_server.game.events.hosts import HostLinkReplaced
from race24_server.game.events.seats import Deleted, Released
from race24_server.game.modes.competition.voiding import Void
from race24_server.game.modes.wall import Award, Work
from race24_server.game.seats import seating
from race24_server.game.settings import Settings
from race24_server.game.state import Card, Draw, Game
from race24_server.log import changes, codec
from race24_server.store import choose_store
from race24_server.store.contract import EMPTY_LOG, AppendResult, LogPosition
from race24_solver import grade, solve
from tests.data.reading import contents, reports
from tests.support.game import listing
from tests.support.processes import GameServer, RedisServer

FOLDER = Path(__file__).parent / f"format{FORMAT}"
YEAR_2200 = 7_258_118_400  # so that they never expire
HANDS = [(4, 6, 7, 8), (3, 3, 8, 8), (1, 2, 3, 4), (6, 6, 6, 6)]
DECK = tuple(Draw(hand, grade(hand), tuple(map(tuple, solve(hand).merges))) for hand in HANDS)


class Script:
    """Plays one room by the real rules on a fake clock, and keeps what a server would write."""

    def __init__(self, code, host, **settings):
        self.now, self.tokens, self.kinds = 1_790_000_000_000, {host: f"host-of-{code}"}, set()
        settings = configuring.changed({"countdown_seconds": 0, "reveal_seconds": None} | settings)
        token, projector = tokens.hashed(self.tokens[host]), tokens.hashed(f"projector-of-{code}")
        self.room = seating.new_room(code, settings, host, token, projector, self.now)
        self.host, self.ids, self.records = host, {host: self.room.host}, {}
        self.changes = [changes.change_for_new_room(self.room, "b0", self.now)]
        self.do(c.Resume(token, "a.0"))

    def do(self, command, by=None):
        self.now += 700
        seat = self.ids.get(self.host if by is None else by, "")
        self._store(decide(self.room, command, seat, self.now))
        while due := timing.tick(self.room, self.now):
            self._store(due)

    def _store(self, events):
        made = []
        for event in events:
            event.apply(self.room)
            made += event.records(self.room)
        self.kinds.update(map(type, events))
        change = changes.change_for(self.room, events, made, f"b{len(self.changes)}", self.now)
        if erasures := [event for event in events if isinstance(event, Erasure)]:
            list(changes.erase_in_steps(change, self.room, erasures, self.records))
            change.snapshot = None  # A server would fold the log here, and leave less to read.
        self.records |= change.records
        self.changes.append(change)

    def join(self, *names):
        for name in names:
            number = len(self.changes)
            self.tokens[name], link = f"token-{number}", f"a.{number}"
            token = tokens.hashed(self.tokens[name])
            self.do(c.Join(name, token, link, tokens.hashed(f"device-{number}")), name)
            self.ids[name] = self.room.by_token[token].id
            self.do(c.Credit(link, 40), name)

    def answer(self, *names):
        for name in names:
            self.do(c.Submit(self.room.round.id, self.room.round.draw.solution, self.now), name)

    def start(self):
        self.do(c.Start(DECK[: self.room.settings.rounds], self.room.settings))

    def close_round(self):
        if self.room.round:
            self.do(c.Skip())
        self.do(c.Next())

    def everybody_leaves(self):
        for name, seat_id in self.ids.items():
            if (seat := self.room.seats.get(seat_id)) and seat.link:
                self.do(c.Leave(seat.link), name)
        return self

    def seats(self):
        held = {
            token: self.room.by_token.get(tokens.hashed(token)) for token in self.tokens.values()
        }
        return {
            token: {"name": seat.name, "score": self.room.score_of(seat.id)}
            for token, seat in held.items()
            if seat and seat.plays
        }


def classroom():
    """Two finished matches, and a third that is paused in mid-round."""
    play = Script("BCDFGH", "", mode="everyone", rounds=2, teams=2, hints="free", minutes=30)
    play.join("Ann", "李明", "O'Neil, Jr.", "Rude", "Gone", "Forgotten")
    play.do(c.Team(1, play.ids["Ann"]))
    play.do(c.Rename(play.ids["Rude"], "=1+1"))
    play.start()
    play.do(c.TakeHint(1), "李明")
    play.do(c.AddTime(20))
    play.answer("Ann", "Forgotten", "李明", "Gone")
    play.do(c.SitOut(1), "Rude")
    play.do(c.Pause())
    play.do(c.Pause(False))
    play.close_round()
    play.answer("O'Neil, Jr.", "Ann")
    play.close_round()
    play.do(c.Remove(play.ids["Gone"], ban=True))
    play.do(c.LiftBans())
    play.do(c.Forget(play.ids["Forgotten"]))

    play.do(c.Configure({"mode": "tables", "teams": 0, "rounds": 1}))
    play.start()
    play.answer("李明")
    play.close_round()
    play.do(c.Remove(play.ids["Rude"], ban=True))
    play.do(c.Lobby())

    ids = {"admission": tokens.derive(play.room.code, "admission 417")}
    play.do(c.Enrol((c.Pupil("Zoë", "Zoë Ibarra", ids=ids), c.Pupil("Zoe I.", "Zoe Ibarra"))))
    zoe, twice = (seat.id for seat in play.room.seats.values() if seat.listed)
    play.do(c.Merge(twice, zoe))
    play.do(c.Remove(zoe, ban=True))
    play.do(listing(("Ann", "李明", "O'Neil, Jr.", "Zoë")))
    play.do(c.Configure({"mode": "everyone", "rounds": 3, "locked": True}))
    play.start()
    play.answer("Ann")
    play.close_round()
    play.answer("李明")
    play.do(c.Pause())
    return play.everybody_leaves()


def solo():
    """A snapshot from the middle of a round, and a log after it."""
    play = Script("JKMNPQ", "Bo", mode="solo")
    play.do(c.Credit("a.0", 25))
    play.start()
    play.do(c.TakeHint(1))
    play.changes[-1].snapshot, play.changes[-1].keep = codec.encode(play.room), 1
    play.answer("Bo")
    play.do(c.Ready(1))
    play.do(c.Restock(1, DECK))
    play.do(c.End())
    return play.everybody_leaves()


def sprint():
    """A handicapped match with a bot, a finished sprint, and one in which a hand is open."""
    play = Script("RSTVWX", "", mode="everyone", rounds=1, handicap=True, hints="free")
    play.join("Ann", "Bo")
    play.do(c.AddBot(3))
    play.do(c.Handicap(play.ids["Bo"], 2))
    play.start()
    play.answer("Ann")
    play.do(c.FindWay(1, "8*(7-4)"), "Ann")
    play.close_round()
    play.do(c.Configure({"mode": "sprint", "levelled": True, "rounds": 4, "sprint_seconds": 10}))
    for is_last in (False, True):
        play.start()
        play.do(c.AddTime(1))
        ann, bo = (play.room.turn_of(play.ids[name]) for name in ("Ann", "Bo"))
        play.do(c.TakeHint(ann.id), "Ann")
        play.do(c.Submit(ann.id, ann.draw.solution, play.now), "Ann")
        play.do(c.Resume(tokens.hashed(play.tokens["Bo"]), "a.99"))
        play.do(c.SitOut(bo.id), "Bo")
        play.now += 0 if is_last else 20_000
        play.do(c.Pause(is_last))
    return play.everybody_leaves()


def term():
    """A lesson on the wall, cards, a set that has closed, and one in which a hand is open."""
    play = Script("ZXWVTS", "", mode="wall", rounds=1, teams=2, title="5A", team_names=["Sun", ""])
    play.start()
    play.do(Work(1, DECK[0].solution))
    play.do(Award(1, 2))
    play.close_round()
    play.join("Ann", "Bo")
    ann, settings = play.ids["Ann"], play.room.settings
    play.tokens["card"] = "key-of-a-card"
    play.do(c.IssueCards({ann: Card("BCDFGHJK", "key-of-a-card", tokens.hashed("key-of-a-card"))}))
    for set_id in (1, 2):
        play.do(c.Assign(settings, DECK, 2, title=f"Week {set_id}"))
        play.do(c.Begin(set_id), "Bo")
        play.do(c.Begin(set_id), "Ann")
        for _ in range(2):
            turn = play.room.sets[set_id].turn_of(ann)
            play.do(c.Submit(turn.id, turn.draw.solution, play.now + 700), "Ann")
            play.do(c.Refresh())
        play.do(c.Resume(tokens.hashed(play.tokens["Bo"]), f"a.9{set_id}"))
        play.now += 60_000
        play.do(c.Begin(set_id), "Bo")
    play.do(c.Reschedule(1, play.now + 1000))
    play.do(c.Refresh())
    play.everybody_leaves()
    play.tokens[""] = "new-host-of-ZXWVTS"
    play._store(
        [Released("s1"), HostLinkReplaced(tokens.hashed(play.tokens[""]), "projector", play.now)]
    )
    return play


def moves():
    """A projector, a name that moved and was undone, and homework that a wrong date closed."""
    play = Script("DFGHJK", "", occasion="class")
    play.do(listing(("Ann", "Bo")))
    play.do(c.Project(play.room.projector, "a.90"))
    play.do(c.Assign(play.room.settings, DECK, 2, due_at=play.now + 60_000))
    play.join("Ann", "Bo")
    ann, own_token = play.ids["Ann"], play.tokens["Ann"]
    play.do(c.Leave(play.room.seats[ann].link), "Ann")
    play.join("Ann")
    play.do(c.Begin(1), "Ann")
    play.do(c.SitOut(play.room.sets[1].turn_of(ann).id), "Ann")
    play.do(c.UndoClaim(ann, play.room.seats[ann].claims[-1].at))
    play.tokens["Ann"] = own_token
    play.now += 60_000
    play.do(c.Refresh())
    play.now -= 60_000
    play.do(c.ReopenSet(codec.decode_set(play.records["set:1"]), ()))
    play.do(c.Leave("a.90"))
    return play.everybody_leaves()


def night():
    """A knockout, then a queued game that has begun, and another that is waiting."""
    play = Script("QPNMKJ", "", mode="knockout", hands=HANDS, reactions=True, reveal_seconds=50)
    play.join("Ann", "Bo", "Cy")
    play.do(c.ChooseFace(3, 4), "Ann")
    play.do(c.NewNight())
    game = Game(configuring.changed({"mode": "first"}, play.room.settings), DECK, 1)
    play.start()
    play.do(c.Queue((game, game)))
    for _ in HANDS:
        play.answer("Bo", "Ann", "Cy")
        play.close_round()
    play.do(c.CallRematch(), "Bo")
    play.do(c.Leave(play.room.seats[play.ids["Cy"]].link), "Cy")
    play.do(c.Knock("Cy", tokens.hashed("knock")))
    play.start()
    play.do(c.Interrupt(tuple(play.room.servers), play.now))
    return play.everybody_leaves()


def remedies():
    """A shared tablet, homework that is reset and deleted, and a room that changes hands."""
    play = Script("GHJKMN", "Hal", mode="everyone", rounds=2, handicap=True)
    play.join("Ann", "Bo")
    play.start()
    for solver in ("Ann", "Bo"):
        play.answer(solver)
        play.close_round()
    play.do(c.Assign(play.room.settings, DECK, 2))
    play.do(c.Begin(1), "Ann")
    play.do(c.ResetSet(1, play.ids["Ann"]))
    play.do(c.DeleteSet(1))
    play.do(c.Assign(play.room.settings, DECK, 2))
    ann, bo = (tokens.hashed(play.tokens[name]) for name in ("Ann", "Bo"))
    play.do(c.Resume(ann, "a.90", sharers=(ann, bo), takes_turns=True))
    play.do(c.Begin(2), "Ann")
    play.do(c.SitOut(play.room.sets[2].turn_of(play.ids["Ann"]).id), "Ann")
    play.do(c.Resume(ann, "a.91"))
    play.now += 5000
    play.do(c.Leave("a.0"))
    play.do(c.Begin(2), "Ann")
    play.now += 86_400_000
    for name in ("Ann", "Bo"):
        play.do(c.ChooseHost(play.ids["Bo"]), name)
    play.do(c.Resume(bo, "a.92", projector=tokens.hashed(tokens.for_projector(play.tokens["Bo"]))))
    play.host = "Bo"
    return play.everybody_leaves()


def coached():
    """A missed hand that has come back, with a nudge, and an example on the wall."""
    play = Script("HJKMNP", "", occasion="class", deck="fractions")
    play.join("Ann")
    play.do(c.Review(Settings(hints="free"), DECK[:1]), "Ann")
    play.do(c.Begin(1), "Ann")
    play.do(c.TakeHint(play.room.sets[1].turn_of(play.ids["Ann"]).id, is_nudge=True), "Ann")
    play.do(c.Configure({"example": [[4, 6, 7, 8], "4*6*(8-7)"]}))
    return play.everybody_leaves()


def buzzing():
    """One claim has lapsed, and another has the hand."""
    play = Script("KMNPQR", "", buzzer=True, fair=False)
    play.join("Ann", "Bo", "Cy")
    play.start()
    play.do(c.Buzz(1, play.now), "Ann")
    play.do(c.SitOut(1), "Ann")
    play.do(c.Buzz(1, play.now), "Bo")
    return play.everybody_leaves()


def competing():
    """Two divisions have had a void hand and a play-off, and are in their finals."""
    divisions = [{"name": "Year 5"}, {"name": "Year 6", "classes": ["6A"]}]
    play = Script("MNPQRS", "", mode="tables", stages=True, rounds=4, divisions=divisions)
    young = [f"Young {letter}" for letter in "ABCDEF"]
    old = [f"Old {letter}" for letter in "ABC"]
    pupils = [c.Pupil(name) for name in young]
    pupils += [c.Pupil(name, class_name="6A", pace_ms=9000) for name in old]
    play.do(c.Enrol(tuple(pupils)))
    play.join(*young, *old)
    play.do(c.Start(DECK[:1] * 12, play.room.settings))
    play.answer(young[0])
    play.do(Void(1))
    play.do(c.Next())
    play.answer(*young, old[0])
    play.close_round()
    play.answer(*young)
    play.close_round()
    return play.everybody_leaves()


def replaying():
    """The host's own hands have had a replay, and then a tie among players who had all left."""
    hands = [draw.cards for draw in DECK[:1]] * 4
    play = Script("NPQRST", "", mode="tables", hands=hands)
    play.join(*"ABCDEF")
    play.do(c.Start(DECK[:1] * 8, play.room.settings))
    play.do(Void(1))
    play.do(c.Next())
    play.answer(*"ABDE")
    play.do(c.Skip())
    for name in "BE":
        play.do(c.Leave(play.room.seats[play.ids[name]].link), name)
    play.do(c.Next())
    play.close_round()
    return play.everybody_leaves()


async def write(store, scripts):
    await store.open()
    for script in scripts:
        position = EMPTY_LOG
        for change in script.changes:
            change.expires_at = YEAR_2200
            assert await store.append(script.room.code, position, change) == AppendResult.STORED
            position = LogPosition(position.version + 1, change.batch)
    await store.close()


def redis_commands(client):
    """Commands that make the same keys again, in any version of Redis."""
    for key in sorted(client.keys()):
        match client.type(key):
            case "string":
                yield ["SET", key, client.get(key)]
            case "hash":
                yield from (["HSET", key, *pair] for pair in sorted(client.hgetall(key).items()))
            case "zset":
                scores = client.zrange(key, 0, -1, withscores=True)
                yield from (["ZADD", key, int(score), name] for name, score in scores)
            case "stream":
                for entry, fields in client.xrange(key):
                    yield ["XADD", key, entry, *(word for pair in fields.items() for word in pair)]


def save(name, lines):
    (FOLDER / name).write_bytes("".join(line + "\n" for line in lines).encode())


def make(scratch):
    scripts = [
        classroom(),
        solo(),
        sprint(),
        term(),
        moves(),
        night(),
        remedies(),
        coached(),
        buzzing(),
        competing(),
        replaying(),
    ]
    data = scratch / "data"
    # A room that has had `Deleted` is in no store.
    missing = set(codec.KINDS) - {Deleted} - {kind for s in scripts for kind in s.kinds}
    assert not missing, f"The scripts never cause {missing}."
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()

    asyncio.run(write(choose_store(None, data), scripts))
    shutil.copy(data / "race24.sqlite3", FOLDER)
    assert main(["backup", str(FOLDER / "backup.jsonl"), "--data-dir", str(data)]) == 0
    with RedisServer(scratch) as redis, redis.client() as client:
        asyncio.run(write(choose_store(redis.url, data), scripts))
        save("redis.jsonl", (json.dumps(c, ensure_ascii=False) for c in redis_commands(client)))

    expected = {"stored": asyncio.run(contents(choose_store(None, data))), "served": {}}
    with GameServer(scratch) as server:
        for script in scripts:
            code, host = script.room.code, script.tokens[script.host]
            served = {"host": host, "seats": script.seats(), "reports": reports(server, code, host)}
            expected["served"][code] = served
    save("expected.json", [json.dumps(expected, ensure_ascii=False)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder))

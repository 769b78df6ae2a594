"""Rooms of players who play real matches, and check all that they are told."""

import asyncio
import gc
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement
from random import Random
from time import perf_counter
from typing import NamedTuple

import uvloop

from race24_server.cli.process import allow_many_sockets
from race24_solver import reachable, solve

from .dialects import News, Race24, Welcome
from .wire import Socket

NO_PAUSES = {"countdown_seconds": 0, "reveal_seconds": 0}
SHORTEST_ROUND = 0.04  # seconds
PING_SECONDS = 4
FRIENDS = 12

SETTLE_SECONDS = 1.5
"""After joining. Until race24 has measured a player's delay, it waits 250 ms for their answer."""

_PATIENCE = 120
_KINDS = (b"welcome", b"deal", b"verdict", b"result", b"finished", b"recap", b"awards")


def run(main):
    """With the collector off: one of its pauses would be charged to the server as delay."""
    allow_many_sockets()
    gc.collect()
    gc.disable()
    try:
        return uvloop.run(main)
    finally:
        gc.enable()


@cache
def solutions():
    hands = combinations_with_replacement(range(1, 14), 4)
    return {hand: solve(hand).merges for hand in hands if reachable(hand)}


def answer(cards):
    """A solution of the sorted hand, moved to where the cards were dealt."""
    dealt_at = sorted(range(len(cards)), key=cards.__getitem__)
    merges = solutions().get(tuple(sorted(cards))) or solve(sorted(cards)).merges
    return [(dealt_at[first], op, dealt_at[second]) for first, op, second in merges]


async def together(jobs, at_once=None):
    """The jobs' results in order, with at most `at_once` of them running."""
    turns = asyncio.Semaphore(at_once or 1 << 30)

    async def in_turn(job):
        async with turns:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))


class Player(Socket):
    """It sends what the page sends by itself. `Room.submit` and `Room.merge` are the person."""

    def __init__(self, room, name, port):
        super().__init__()
        self.room, self.name, self.port, self.dialect = room, name, port, room.dialect
        self.id = self.token = self.way_in = self._welcome = self._pinger = self._asked = None
        self.answered_at = self.seconds_to_enter = 0.0

    def send(self, kind, **fields):
        self.write(self.dialect.encode(kind, fields))

    def write(self, message):
        if self.transport and not self.transport.is_closing():
            self.transport.write(message)

    async def ask(self, kind, reply="done", **fields):
        """The reply, or the refusal, as it came."""
        self._asked = (reply.encode(), b"error"), asyncio.get_running_loop().create_future()
        self.send(kind, ref="r", **fields)
        async with asyncio.timeout(_PATIENCE):
            return await self._asked[1]

    def _ping(self, *, first=False):
        if not first:
            self.send("ping")
        self._pinger = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)

    def close(self):
        if self._pinger:
            self._pinger.cancel()
        super().close()

    async def enter(self, kind, **fields):
        self._welcome = asyncio.get_running_loop().create_future()
        began = perf_counter()
        async with asyncio.timeout(_PATIENCE):
            await self.dialect.enter(self, self.port, kind, fields)
            welcome = self.dialect.decode(await self._welcome, Welcome)
        self.seconds_to_enter = perf_counter() - began
        assert self.id in (None, welcome.you), f"{self.name} came back to another seat"
        self.id, self.token, self._welcome = welcome.you, welcome.token, None
        if not self.room.is_bare:
            self._ping(first=True)
        return welcome

    async def resume(self):
        welcome = await self.enter("resume", room=self.room.code, token=self.token)
        assert welcome.score == self.room.scores[self.id], f"{self.name} lost points: {welcome}"

    def heard(self, payload, at):
        kind = self.dialect.kind(self, payload)
        if self._asked and kind in self._asked[0]:
            asked, self._asked = self._asked[1], None
            asked.set_result(payload)
        elif kind == b"welcome":
            self._welcome.set_result(payload)
        elif kind in _KINDS:
            self.room.collect(kind, (self, payload, at))
            for question in self.room.questions_after(kind, self):
                self.write(question)
        elif kind == b"error":
            self._fail(RuntimeError(f"{self.name} was refused: {payload}"))

    def connection_lost(self, error):
        was_opening = bool(self._opening)
        super().connection_lost(error)
        if self._pinger:
            self._pinger.cancel()
        if self.transport and not was_opening:
            self._fail(ConnectionError(f"The server closed {self.name}'s socket."))

    def _fail(self, error):
        if self._welcome and not self._welcome.done():
            self._welcome.set_exception(error)
        else:
            self.room.fail(error)


class Round(NamedTuple):
    verdicts: list  # each answer's player, and its seconds until the verdict
    winner: Player
    answered_at: float  # by the winner
    last_result_at: float


class Room:
    """Messages are only stamped as they come. They are decoded once all of a kind are in."""

    is_bare = False
    """Whether players send their answers and nothing else, as no page does."""

    def __init__(self, port, dialect=None, seed=0, **settings):
        self.port, self.dialect, self.settings = port, dialect or Race24(), settings
        self.random = Random(seed)
        self.code = self.host = None
        self.players, self.everybody = [], []
        self.scores, self.matches = Counter(), 0
        self.forget_news()

    def forget_news(self):
        self._inbox = {kind: [] for kind in _KINDS}
        self._awaited, self._count, self._arrived, self._failure = None, 0, None, None

    # Coming and going.

    async def create(self, host_plays=True):
        self.host = Player(self, "Host", self.port)
        name = {"name": "Host"} if host_plays else {}
        self.code = (await self.host.enter("create", settings=self.settings, **name)).room
        self.everybody.append(self.host)
        self.players += [self.host] if host_plays else []
        return self

    async def join(self, count, ports=None, at_once=None):
        ports, first = ports or [self.port], len(self.players)
        newcomers = [
            Player(self, f"Player {number}", ports[number % len(ports)])
            for number in range(first, first + count)
        ]
        self.players += newcomers
        self.everybody += newcomers
        await together((p.enter("join", room=self.code, name=p.name) for p in newcomers), at_once)

    async def fill(self, players, host_plays=True):
        await self.create(host_plays)
        await self.join(players - len(self.players), at_once=50)
        return self

    def leave(self):
        for player in self.everybody:
            player.close()
        self.forget_news()

    async def resume(self):
        await together(player.resume() for player in self.everybody)

    async def delete(self):
        self.host.send("delete_room")
        with suppress(ConnectionError):  # The server answers by closing the room's sockets.
            await self.take(b"finished", 1)
        self.leave()

    @property
    def bytes_read(self):
        return sum(player.bytes_read for player in self.everybody)

    # Hearing.

    def collect(self, kind, arrival):
        arrivals = self._inbox[kind]
        arrivals.append(arrival)
        if kind == self._awaited and len(arrivals) == self._count and not self._arrived.done():
            self._arrived.set_result(None)

    def questions_after(self, kind, player):
        if self.is_bare or kind != b"finished":
            return ()
        is_circle = self.matches > 1 and len(self.players) <= FRIENDS
        asked = ["awards", *["recap"] * self._plays(player), *["series"] * is_circle]
        return [self.dialect.encode(question, {}) for question in asked]

    def _plays(self, player):
        return player is not self.host or self.players[0] is player

    def fail(self, error):
        self._failure = self._failure or error
        if self._arrived and not self._arrived.done():
            self._arrived.set_result(None)

    async def take(self, kind, count):
        """One message of this kind from each of `count` sockets, as (player, news, time read)."""
        if len(self._inbox[kind]) < count and not self._failure:
            loop = asyncio.get_running_loop()
            self._awaited, self._count, self._arrived = kind, count, loop.create_future()
            timer = loop.call_later(_PATIENCE, self.fail, TimeoutError(f"Some {kind} never came."))
            try:
                await self._arrived
            finally:
                timer.cancel()
        if self._failure:
            raise self._failure
        arrivals, self._inbox[kind] = self._inbox[kind], []
        assert len(arrivals) == len({arrival[0] for arrival in arrivals}) == count, (kind, arrivals)
        return [(player, self.dialect.decode(raw, News), at) for player, raw, at in arrivals]

    # Playing.

    def start(self, rounds):
        self.scores.clear()
        self.matches += 1
        if rounds != self.settings.get("rounds"):
            self.settings["rounds"] = rounds
            self.host.send("configure", settings={"rounds": rounds})
        self.host.send("start")

    async def play_match(self, rounds, answering=None, round_seconds=SHORTEST_ROUND, burst=0):
        """All make two merges, and `answering` of them, or all, then answer at the same moment.

        For `burst` seconds after the answers, the generator does nothing but read.
        """
        self.start(rounds)
        played = []
        for _ in range(rounds):
            deal = await self.dealt()
            for merge in self.merges(deal) or (None, None):
                await asyncio.sleep(round_seconds / 3)
                for player in self.players if merge else ():
                    player.write(merge)
            await asyncio.sleep(round_seconds / 3)
            racers = self.random.sample(self.players, answering or len(self.players))
            submit = self.submission(deal)
            for player in racers:
                self.submit(player, submit)
            if burst:
                await Socket.only_stamp(burst)
            played.append(await self.settled(deal, len(racers)))
        await self.finished()
        return played

    async def dealt(self):
        deals = await self.take(b"deal", len(self.everybody))
        deal = deals[0][1]
        hands = {(other.round, other.cards) for _, other, _ in deals}
        assert len(hands) == 1, "Players were dealt different hands."
        return deal

    def merges(self, deal):
        made = () if self.is_bare else (answer(deal.cards)[:count] for count in (1, 2))
        return [self.dialect.encode("progress", {"round": deal.round, "merges": m}) for m in made]

    def work_on(self, deal, player, seconds, merges=None, submission=None):
        """One player, who takes so long."""
        loop = asyncio.get_running_loop()
        for share, merge in zip((0.6, 0.8), merges or self.merges(deal), strict=False):
            loop.call_later(seconds * share, player.write, merge)
        loop.call_later(seconds, self.submit, player, submission or self.submission(deal))

    async def play_round(self, deal, fastest, slowest):
        """Each player answers after so many seconds."""
        merges, submission = self.merges(deal), self.submission(deal)
        for player in self.players:
            self.work_on(deal, player, self.random.uniform(fastest, slowest), merges, submission)
        return await self.settled(deal, len(self.players))

    def submission(self, deal):
        return self.dialect.encode("submit", {"round": deal.round, "merges": answer(deal.cards)})

    def submit(self, player, submission):
        if player.transport:
            player.answered_at = perf_counter()
            player.transport.write(submission)

    async def settled(self, deal, answers, *, may_tie=False):
        results = await self.take(b"result", len(self.everybody))
        verdicts = await self.take(b"verdict", answers)
        first_wins = self.settings.get("mode", "first") == "first"
        allowed = ("accepted", "late") if first_wins else ("accepted",)
        assert all(v.round == deal.round and v.status in allowed for _, v, _ in verdicts), verdicts
        accepted = {player.id: player for player, v, _ in verdicts if v.status == "accepted"}
        result = results[0][1]
        assert result.winner in accepted, f"The winner's answer was not accepted: {result}"
        if first_wins:
            self.scores[result.winner] += 1
        else:
            self._score_everyone(results, accepted, result.winner, may_tie)
        agreed = (deal.round, deal.cards, result.winner, len(accepted), result.leaders)
        for player, told, _ in results:
            assert (told.round, told.cards, told.winner, told.solved, told.leaders) == agreed, told
            assert not told.you or told.you.score == self.scores[player.id], (player.name, told)
        self._check_leaders(result.leaders)
        waits = [(player, at - player.answered_at) for player, _, at in verdicts]
        winner = accepted[result.winner]
        return Round(waits, winner, winner.answered_at, results[-1][2])

    def _score_everyone(self, results, accepted, winner, may_tie):
        """Only the server knows who came second and third, so check the points as a set."""
        gains = {p.id: told.you.score - self.scores[p.id] for p, told, _ in results if told.you}
        due = [5, 4, 3, *[2] * len(accepted)][: len(accepted)]
        got = sorted((gains[seat] for seat in accepted), reverse=True)
        pairs = zip(got, due, strict=True)
        assert all(one == owed or (may_tie and one == 5) for one, owed in pairs), gains
        assert gains[winner] == 5, gains
        self.scores.update({seat: gains[seat] for seat in accepted})

    async def finished(self):
        for _, told, _ in await self.take(b"finished", len(self.everybody)):
            assert all(self.scores[leader.id] == leader.score for leader in told.leaders), told
        self._check_leaders(told.leaders)
        if not self.is_bare:
            await self.take(b"awards", len(self.everybody))
            await self.take(b"recap", len(self.players))

    def _check_leaders(self, leaders):
        assert leaders[0].score == max(self.scores.values()), leaders
        assert all(self.scores[leader.id] == leader.score for leader in leaders), leaders

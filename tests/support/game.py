"""The pure rules, played with a fake clock and no store."""

import pytest

from race24_server.game import commands, configuring, timing
from race24_server.game.decide import decide
from race24_server.game.matches import supply
from race24_server.game.modes import mode_of
from race24_server.game.refusal import Refusal
from race24_server.game.seats import seating
from race24_server.game.sight import sight_of
from race24_server.game.state import Draw, Match
from race24_server.reports.match import report
from race24_server.views.ending import everybody
from race24_server.views.scene import Ranking, Scene
from race24_solver import solve
from tests.support.views import whole_view

HAND = (4, 6, 7, 8)
RIGHT = tuple(tuple(merge) for merge in solve(HAND).merges)
DRAW = Draw(HAND, "easy", RIGHT)
HOST = "s1"


def listing(names):
    return commands.Enrol(tuple(commands.Pupil(name) for name in names))


def scene_of(room, now):
    """As a server has it that shows each hand on time."""
    shown = room.open_round(now)
    return Scene(room, Ranking(room), now, shown.id if shown else 0, {}, None)


class Game:
    """A room whose players go by name. Unless given a round trip, a player has no delay."""

    def __init__(self, *players, host="", capacity=None, **settings):
        settings = configuring.changed({"countdown_seconds": 0, "reveal_seconds": None} | settings)
        self.now, self.events, self._links = 1_000_000, [], 0
        self.room = seating.new_room("BCDFGH", settings, host, f"token of {host}", "", self.now)
        self.tablets = {}
        self.ids, self.records, self.capacity = {host: HOST}, [], capacity or commands.Capacity()
        self.resume(host)
        for name in players:
            self.join(name)

    def do(self, command, by=None):
        """As the host, unless `by` names somebody else."""
        seat = HOST if by is None else self.ids.get(by, "")
        self._apply(decide(self.room, command, seat, self.now))
        self._tick()

    def refusal(self, command, by=None):
        with pytest.raises(Refusal) as raised:
            self.do(command, by)
        return raised.value.code

    def _apply(self, events):
        for event in events:
            event.apply(self.room)
            self.records += event.records(self.room)
        self.events += events

    def _tick(self):
        while due := timing.tick(self.room, self.now) or self._spares():
            self._apply(due)

    def _spares(self):
        """The hands of play-offs and replays, which a server draws by itself."""
        if not (mode_of(self.room.settings).traits.stages and supply.runs_low(self.room)):
            return []
        return decide(self.room, commands.Restock(self.room.match.number, self._deck()), "", 0)

    def _deck(self):
        return (DRAW,) * len(self.room.settings.by_division)

    def wait(self, ms):
        """Wake only when the rules ask to be woken, as a runner does."""
        end = self.now + ms
        while (due := timing.next_tick(self.room, self.now)) is not None and due <= end:
            self.now = max(due, self.now + 1)
            self._tick()
        self.now = max(self.now, end)

    def link(self, server="a"):
        self._links += 1
        return f"{server}.{self._links}"

    def join(self, name, round_trip=0, server="a", token=None, device=None):
        token = token or f"token of {name}"
        self.do(commands.Join(name, token, self.link(server), device, 0, self.capacity))
        self.ids[name] = self.room.by_token[token].id
        if round_trip is not None:
            self.measure(name, round_trip)

    def resume(self, name, apart=False):
        sharers = tuple(f"token of {one}" for one in self.tablets.get(name, ()))
        self.do(commands.Resume(f"token of {name}", self.link(), apart, None, sharers, True))
        self.measure(name, 0)

    def share(self, *names):
        """These take turns on one device, and the first has it."""
        self.tablets |= dict.fromkeys(names, names)
        for name in names:
            self.drop(name)
        self.resume(names[0])

    def hand_on(self, leaving, coming):
        self.drop(leaving)
        self.resume(coming)

    def measure(self, name, round_trip):
        self.do(commands.Credit(self.seat(name).link, round_trip), name)

    def drop(self, name):
        self.do(commands.Leave(self.seat(name).link), name)

    def start(self, by=None):
        settings = self.room.settings
        count = mode_of(settings).hands(settings) or (10 if settings.rounds is None else 30)
        self.do(commands.Start((DRAW,) * count * len(settings.by_division), settings), by)
        return self

    def answer(self, *names):
        """Each answers correctly, a millisecond after the one before."""
        for name in names:
            self.do(self.submission(), name)
            self.wait(1)

    def play(self, *fastest_first):
        """These solve the hand while it is open, and the host moves on to the next."""
        for name in fastest_first:
            if turn := self.room.turn_of(self.ids[name]):
                self.do(commands.Submit(turn.id, RIGHT, self.now), name)
            elif self.room.open_round(self.now):
                self.answer(name)
        if self.room.open_round(self.now):
            self.do(commands.Skip())
        if self.phase == "reveal":
            self.do(commands.Next())

    def play_out(self):
        """Nobody solves any more hands."""
        while self.room.running:
            self.play()

    def view(self, name=None):
        """Without a name, it is a watcher's, as if the room were no class."""
        seat = self.ids.get(name, "")
        sight = sight_of(self.room, seat)
        if name is None:
            sight = sight._replace(front_only=False, may_name_the_slow=True)
        return whole_view(scene_of(self.room, self.now), sight, seat)

    def everybody(self, name):
        return everybody(scene_of(self.room, self.now), sight_of(self.room, self.ids[name]))

    def me(self, name):
        return self.view(name)["me"]

    def finished(self, name=None):
        return self.view(name)["finished"]

    def report(self):
        room, match = self.room, self.room.match
        rounds = [r for r in self.records if type(r) is not Match and r.match == match.number]
        names = {seat: room.full_name_of(seat) for seat in match.tallies}
        rounds = [one for one in rounds if not getattr(one, "is_void", False)]
        classes = {seat.id: seat.class_name for seat in room.seats.values()}
        return report(room.code, match, rounds, names, room.former, room.merged, classes)

    def submission(self, merges=RIGHT):
        return commands.Submit(self.room.rounds_dealt, merges, self.now)

    def seat(self, name):
        return self.room.seats[self.ids[name]]

    @property
    def phase(self):
        return self.room.phase(self.now)

    @property
    def points(self):
        """Of the last round, by name, fastest first."""
        return {self.room.name_of(seat): earned for seat, earned in self.room.closed.points.items()}

    @property
    def winner(self):
        return next(iter(self.points), None)

    @property
    def champion(self):
        return self.room.name_of(self.room.match.champion)

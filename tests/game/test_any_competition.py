"""Any field that comes and goes has a fair competition, and the strongest mostly win it."""

from collections import Counter, defaultdict
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from race24_server.game import commands as c
from race24_server.game.modes.competition.voiding import Void
from race24_server.game.rounds import delays
from race24_server.log import codec
from tests.support.game import Game
from tests.support.simulated import champion_of_a_field

LEVELS = {"heats": 0, "semis": 1, "final": 2}


class Day(Game):
    """It keeps a tally of its own of each stage's points, from the results of the hands."""

    def __init__(self, head_count, divisions, seed, **chosen):
        self.random = random = Random(seed)
        years = [{"name": f"Year {n}", "classes": [f"{n}A", f"{n}B"]} for n in range(divisions)]
        super().__init__(mode="tables", divisions=years if divisions > 1 else None, **chosen)
        classes = [name for year in years for name in year["classes"]]
        self.classes = {f"p{n}": random.choice(classes) for n in range(head_count)}
        self.do(c.Enrol(tuple(c.Pupil(p, class_name=name) for p, name in self.classes.items())))
        self.unseen = random.sample(list(self.classes), random.randrange(head_count // 4 + 1))
        for name in self.classes:
            if name not in self.unseen:
                self.join(name)
        self.zeal = random.choice([0.02, 0.3, 0.8, 1])
        self.banned = set()
        self.level = Counter()
        self.earned = defaultdict(Counter)  # by level
        self.solved_play_off = set()
        self.set_aside = Counter()  # the points of play-off hands

    def division(self, name):
        return int(self.classes[name][0]) if self.room.settings.stages else 0

    def here(self):
        return [seat.name for seat in self.room.present.values()]

    def entered(self):
        names = map(self.room.name_of, self.room.match.tallies)
        return [name for name in names if name not in self.banned]

    def come_and_go(self):
        for _ in range(self.random.randint(0, 3)):
            here = self.here()
            away = [name for name in self.entered() if not self.seat(name).link]
            match self.random.choice(["join", "return", "return", "drop", "drop", "ban"]):
                case "join" if self.unseen:
                    self.join(self.unseen.pop())
                case "return" if away:
                    self.resume(self.random.choice(away))
                case "drop" if len(here) > 2:
                    self.drop(self.random.choice(here))
                case "ban" if len(here) > 2 and self.random.random() < 0.3:
                    self.banned.add(name := self.random.choice(here))
                    self.do(c.Remove(self.ids[name], ban=True))

    def solve(self, name):
        if self.room.settings.buzzer:
            self.do(c.Buzz(self.room.rounds_dealt, self.now), name)
        self.answer(name)

    def play_a_hand(self):
        state = self.room.match.mode_state
        tied = {self.room.name_of(seat) for tie in state.ties for seat in tie}
        self.come_and_go()
        here = self.here()
        for name in self.random.sample(here, len(here)):
            if self.random.random() < self.zeal:
                self.solve(name)
        if self.room.round:
            self.do(c.Skip())
        if self.random.random() < 0.05:
            return self.do(Void(self.room.closed.id))
        top = self.top_levels()
        for name, points in self.points.items():
            if name in tied:
                self.solved_play_off.add(name)
            if self.is_frozen(name):
                self.set_aside[name] += points
            elif self.level[name] == top[self.division(name)]:
                self.earned[self.level[name]][name] += points
        return None

    def is_frozen(self, name):
        """Whether the hand was a play-off's, after the stage of this pupil's division."""
        part = self.shown
        return part.is_play_off and part.brackets[self.division(name)].is_over

    def top_levels(self):
        top = Counter()
        for name, level in self.level.items():
            top[self.division(name)] = max(top[self.division(name)], level)
        return top

    def check_the_cut(self):
        """Nobody has gone out who did better than somebody who went on."""
        state = self.room.match.mode_state
        now = {self.room.name_of(seat): 1 for seat in state.semifinalists or ()}
        now |= {self.room.name_of(seat): 2 for seat in state.finalists or ()}
        risen = {name for name, level in now.items() if level > self.level[name]}
        for division in {self.division(name) for name in risen}:
            rivals = [name for name in self.entered() if self.division(name) == division]
            worst_in = min(self.merit(name) for name in rivals if name in risen)
            assert all(self.merit(name) <= worst_in for name in rivals if name not in risen)
        if risen:
            self.solved_play_off.clear()
        for name in risen:
            self.level[name] = now[name]
        if not state.ties:  # A division in which too few had scored goes on by all its points.
            top = self.top_levels()
            uncut = {one: n for one, n in self.set_aside.items() if not top[self.division(one)]}
            self.earned[0].update(uncut)
            self.set_aside.clear()

    def merit(self, name):
        level = self.level[name]
        return level, self.earned[level][name], name in self.solved_play_off

    def check_the_tables(self):
        """A table is small only if all who could sit with its players are at it."""
        top = self.top_levels()
        ties = self.room.match.mode_state.ties if self.room.settings.buzzer else []
        tie_of = {self.room.name_of(seat): n for n, tie in enumerate(ties, 1) for seat in tie}
        groups = defaultdict(list)
        for table in filter(None, self.room.match.table_members()):
            (group,) = {
                (
                    self.division(name),
                    tie_of.get(name) or self.level[name] == top[self.division(name)],
                    name in tie_of,
                )
                for name in map(self.room.name_of, table)
            }
            groups[group].append(len(table))
        assert self.room.present.keys() <= self.room.match.tables.keys()
        for sizes in groups.values():
            assert len(sizes) == 1 or set(sizes) <= {3, 4}

    def check_the_medals(self):
        match = self.room.match
        for division in range(len(match.settings.by_division)):
            names = [name for name in self.entered() if self.division(name) == division]
            places = {name: match.places[self.ids[name]] for name in names}
            scorers = [name for name in names if self.room.score_of(self.ids[name])]
            champions = [name for name in names if self.ids[name] in match.champions]
            assert len(champions) == bool(scorers)
            assert champions == [name for name in scorers if places[name] == 1]
            medals = [places[name] for name in scorers if places[name] <= 3]
            assert len(medals) == len(set(medals))
            by_place = [self.merit(name)[:2] for name in sorted(scorers, key=places.get)]
            assert by_place == sorted(by_place, reverse=True)


@settings(max_examples=120)
@given(
    head_count=st.integers(4, 40) | st.integers(4, 300),
    divisions=st.integers(1, 4),
    stages=st.sampled_from([True, True, False]),
    buzzer=st.booleans(),
    rounds=st.integers(4, 14),
    seed=st.integers(0, 2**32),
)
@example(300, 1, True, False, 12, 0)
@example(300, 4, True, True, 12, 1)
@example(36, 2, True, True, 12, 1806)  # A latecomer makes a division large during a play-off.
@example(4, 1, True, False, 4, 2)
def test_any_field_that_comes_and_goes(head_count, divisions, stages, buzzer, rounds, seed):
    day = Day(head_count, divisions, seed, stages=stages, buzzer=buzzer, rounds=rounds).start()
    while day.room.running:
        assert day.room.match.played < rounds + 3 * 3
        day.check_the_cut()
        day.check_the_tables()
        day.shown = day.view("")["mode"]
        day.play_a_hand()
        day.room = codec.copy(day.room)  # as after a restart
        day.come_and_go()
        day.wait(day.random.choice([0, delays.GRACE, 100_000]))
        day.do(c.Next())
    day.check_the_medals()


def test_the_champion_of_64_is_nearly_always_one_of_the_strongest_eight():
    ranks = [champion_of_a_field(64, seed)[0] for seed in range(20)]
    assert sum(rank < 8 for rank in ranks) >= 18, ranks

"""Simulated players, who play real decks through the real rules on a fake clock.

A player has a typical time `T`, and a chance `f` of never seeing a middling hand. A hand of
relative difficulty `d` takes `T × d × exp(normal(0, 0.5))`. Their `d` is off from the product's by
0.23 in the log. They pass after 60 s.
"""

from collections import Counter
from contextlib import suppress
from math import exp
from random import Random
from typing import NamedTuple

from race24_server.game import commands, timing
from race24_server.game.matches import supply
from race24_server.game.refusal import Refusal
from race24_server.solving import jobs
from race24_solver import tactic
from tests.support.game import Game


class Person(NamedTuple):
    seconds: float
    blanks: float
    blanks_grow: bool = False  # with the hand's difficulty
    patience: float = 60
    weak_at: str | None = None  # a tactic, of whose hands they never see seven in ten

    def faster(self, times):
        return self._replace(seconds=self.seconds / times, patience=self.patience / times)


FRIENDS = [Person(7, 0.02), Person(16, 0.10), Person(20, 0.15), Person(26, 0.20)]
PAIR = [FRIENDS[0], FRIENDS[-1]]
EIGHT = [Person(7 * (26 / 7) ** (i / 7), 0.02 + 0.18 * i / 7) for i in range(8)]
EQUALS = [FRIENDS[1]] * 4


def spread_like_a_class(count):
    """The strongest first."""
    shares = [rank / (count - 1) for rank in range(count)]
    return [Person(8 * (90 / 8) ** share, 0.5 * share**2, True) for share in shares]


CLASS = spread_like_a_class(28)


class Party(Game):
    """`people` are named by their places in the list, and join in a random order."""

    def __init__(self, people, seed, **settings):
        self.random, self.people = Random(seed), {str(i): one for i, one in enumerate(people)}
        names = self.random.sample(list(self.people), len(people))
        super().__init__(*names, **{"reveal_seconds": 5, "hints": "off"} | settings)
        self._errors, self._plans, self.idle_ms = {}, {}, Counter()

    def _deck(self):
        return jobs.draw_deck(self.room.settings, self.room.hands_seen, self.random)

    def play_match(self):
        """Afterwards, `idle_ms` is how long each had no hand to work on, passes aside."""
        self.do(commands.Start(self._deck(), self.room.settings, self.random.getrandbits(32)))
        self.events.clear()
        self.idle_ms, self.began = Counter(), self.now
        while self.room.running:
            if supply.runs_low(self.room):
                self.do(commands.Restock(self.room.match.number, self._deck()))
            if self.phase == "reveal" and self.room.match.next_at is None:
                self.do(commands.Next())
                continue
            moves = {name: self._move(name) for name in self.people}
            due = [move[0] for move in moves.values() if move]
            until = max(min([*due, timing.next_tick(self.room, self.now)]), self.now + 1)
            for name, move in moves.items():
                run = self.room.run_of(self.ids[name])
                has_passed = run and run.last and not run.last.merges
                self.idle_ms[name] += 0 if move or has_passed else until - self.now
            self.wait(until - self.now)
            for name, move in moves.items():
                if move and move[0] <= self.now and self._move(name) is move:
                    with suppress(Refusal):  # The clock ran out.
                        self.do(move[1] or self._answer(name), name)
        return self.room.match

    def _hand(self, name):
        round_, seat = self.room.open_round(self.now), self.ids[name]
        return round_ if round_ and not round_.is_done(seat) else self.room.turn_of(seat)

    def _answer(self, name):
        hand = self._hand(name)
        return commands.Submit(hand.id, hand.draw.solution, self.now)

    def _move(self, name):
        """When they will be done with the hand that they have, and the pass if it is one."""
        if (hand := self._hand(name)) is None:
            return None
        if self._plans.get(name, (0,))[0] != hand.id:
            person, random = self.people[name], self.random
            error = self._errors.setdefault(tuple(sorted(hand.draw.cards)), random.gauss(0, 0.23))
            d = exp(hand.draw.difficulty + error)
            seconds = person.seconds * d * exp(random.gauss(0, 0.5))
            blanks = min(person.blanks * d, 0.9) if person.blanks_grow else person.blanks
            if person.weak_at and person.weak_at == tactic(hand.draw.cards):
                blanks = 0.7
            passes = random.random() < blanks or seconds > person.patience
            at = hand.started_at + round(1000 * (person.patience if passes else seconds))
            self._plans[name] = hand.id, (at, commands.SitOut(hand.id) if passes else None)
        return self._plans[name][1]


def shares_of_matches(people, seeds, matches=6, **settings):
    """Of those from the second on."""
    wins = Counter()
    for seed in seeds:
        party = Party(people, seed, **settings)
        for number in range(matches):
            party.play_match()
            wins[party.champion] += number > 0
    return [wins[str(i)] / wins.total() for i in range(len(people))]


def champion_of_a_field(count, seed, **settings):
    """The champion's rank by strength from 0, and how long it took. No pace is known at first."""
    chosen = {"mode": "tables", "stages": True, "minutes": 45, "reveal_seconds": 10}
    party = Party(spread_like_a_class(count), seed, **chosen | settings)
    party.play_match()
    return int(party.champion), party.now - party.began


def share_of_a_matching_bot(person, seeds, matches=4):
    """Of the hands that either won."""
    won = Counter()
    for seed in seeds:
        party = Party([person], seed)
        party.do(commands.AddBot("match"))
        for _ in range(matches):
            won.update({seat[0]: tally.score for seat, tally in party.play_match().tallies.items()})
    return won["b"] / won.total()


def spearman_of_paces(party):
    """Equal paces are in a random order."""
    order = sorted(
        party.random.sample(list(party.people), len(party.people)),
        key=lambda name: party.seat(name).pace.mean,
    )
    count = len(order)
    squares = sum((rank - int(name)) ** 2 for rank, name in enumerate(order))
    return 1 - 6 * squares / (count * (count**2 - 1))

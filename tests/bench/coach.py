"""Whether one lesson finds the tactic that a simulated class misses: `python -m tests.bench.coach`.

The class of 28 plays a levelled sprint, or ten hands of Everyone scores. Pupils miss from 5% to 25%
of their hands, and more of those that are truly harder. The rating errs by as much as for people.
"""

from collections import Counter
from math import exp
from random import Random

from race24_server.game.attempts import Attempt
from race24_server.game.settings import Settings
from race24_server.reports.lesson_need import lesson_need
from race24_server.solving import jobs
from race24_solver import CLASSIC, tactic

PUPILS = 28
COMMON = ("partner", "bridge")


def sprint(random):
    """Each pupil plays 5 to 14 hands, from the part of the deck that suits them."""
    settings = Settings(mode="sprint", levelled=True, whole=True)
    deck = sorted(jobs.draw_deck(settings, "", random), key=lambda draw: draw.difficulty)
    for pupil in range(PUPILS):
        start = (len(deck) - 60) * (PUPILS - 1 - pupil) // PUPILS
        yield random.sample(deck[start : start + 60], random.randint(5, 14))


def rounds(random):
    return [jobs.draw_deck(Settings(mode="everyone"), "", random)] * PUPILS


def lesson(game, seed, planted):
    """Return the tactic that is named. A planted one's hands are missed three times as often."""
    random, errors, attempts = Random(seed), {}, []
    for pupil, hands in enumerate(game(random)):
        usual = 0.05 + 0.2 * pupil / PUPILS
        middle = sum(draw.difficulty for draw in hands) / len(hands)
        for draw in hands:
            error = errors.setdefault(tuple(sorted(draw.cards)), random.gauss(0, 0.23))
            chance = usual * exp(draw.difficulty - middle + error)
            chance *= 3 if tactic(draw.cards) == planted else 1
            outcome = "missed" if random.random() < chance else "solved"
            attempts.append(Attempt(f"s{pupil}", 0, 0, 0, draw, CLASSIC, outcome))
    need = lesson_need(attempts)
    return need and need.kind


def shares(game, seeds):
    """How often each common tactic is found when planted, and any is named when none is."""
    found = {one: Counter(lesson(game, seed, one) for seed in seeds)[one] for one in COMMON}
    found["none"] = sum(bool(lesson(game, seed, None)) for seed in seeds)
    return {planted: count / len(seeds) for planted, count in found.items()}


if __name__ == "__main__":
    for game in (sprint, rounds):
        print(game.__name__, shares(game, range(200)))

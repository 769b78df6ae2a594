"""Dealing: solvable hands only, and none twice until all have had their turn."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import permutations
from math import gcd, inf
from operator import itemgetter
from random import Random

from ._cards import Hand
from ._clock import check_time
from ._decks import practises_its_topic
from ._errors import BadInput
from ._grades import grade
from ._pool import candidates, is_sampled
from ._rating import rating
from ._rules import CLASSIC, Rules
from ._solve import reachable

_GRADES = ("easy", "medium", "hard")
_DIFFICULTIES = (*_GRADES, "any", "ramp", "fractions")
_LEAST_CHOICE = 15  # for a short ramp; five cards are too slow to rate for that


def deal(
    rules: Rules = CLASSIC,
    difficulty: str = "any",
    count: int = 1,
    *,
    rng: Random | None = None,
    seen: Mapping[Hand, int] | None = None,
) -> list[Hand]:
    """Deal `count` solvable hands, each with its cards shuffled.

    `difficulty` is a grade, `any`, `ramp` for hands that rise by rating, or `fractions` for hands
    that cannot be solved without one. `seen` says how often each hand, in ascending order, has been
    dealt before; the least seen come first.

    >>> [grade(hand) for hand in deal(difficulty="hard", count=2)]
    ['hard', 'hard']
    """
    if difficulty not in _DIFFICULTIES:
        choices = ", ".join(_DIFFICULTIES)
        raise BadInput("bad_settings", f"difficulty must be one of {choices}, not {difficulty!r}")
    if type(count) is not int or count < 0:
        raise BadInput("bad_settings", f"count must be a whole number from 0 up, not {count!r}")
    rng = rng or Random()
    turns = Counter(seen)
    hands: list[Hand] = []
    while wanted := count - len(hands):
        # A ramp draws more than it needs, to have a choice.
        choice = max(wanted * 3 // 2, _LEAST_CHOICE if rules.cards < 5 and wanted > 1 else 0)
        most = choice if difficulty == "ramp" else wanted
        drawn = _least_seen(_fitting(rules, difficulty, rng), turns, most)
        if not drawn:
            raise BadInput("bad_settings", _why_none(rules, difficulty, rng))
        if len(drawn) > wanted:
            drawn = _spread(sorted(drawn, key=_rater(rules)), wanted, rng)
        turns.update(drawn)
        hands += drawn
    if difficulty == "ramp":
        hands.sort(key=_rater(rules))
    orders = rng.choices(_orders(rules.cards), k=len(hands))
    return [order(hand) for order, hand in zip(orders, hands, strict=True)]


@lru_cache(maxsize=8)
def _rater(rules: Rules) -> Callable[[Hand], float]:
    return lru_cache(maxsize=2048)(partial(rating, rules=rules))


@cache
def _orders(cards: int) -> list[Callable[[Hand], Hand]]:
    """Every way to shuffle a hand."""
    return [itemgetter(*order) for order in permutations(range(cards))]


def _fitting(rules: Rules, difficulty: str, rng: Random) -> Iterator[Hand]:
    """The hands of a difficulty, in random order. None is searched until it is asked for."""
    wanted = None if difficulty in ("any", "ramp") else difficulty
    verdicts = _verdicts(rules, wanted)
    for hand in _shuffled(candidates(rules), rng):
        fits = verdicts.get(hand)
        if fits is None:
            check_time()
            fits = verdicts[hand] = _fits(hand, rules, wanted)
        if fits:
            yield hand


def _fits(hand: Hand, rules: Rules, wanted: str | None) -> bool:
    if not practises_its_topic(hand, rules):
        return False
    if wanted == "fractions":
        return not reachable(hand, replace(rules, whole=True)) and reachable(hand, rules)
    return grade(hand, rules) == wanted if wanted else reachable(hand, rules)


@lru_cache(maxsize=16)
def _verdicts(rules: Rules, wanted: str | None) -> dict[Hand, bool]:
    """Which hands fit, as far as earlier deals have found out."""
    return {}


def _shuffled(hands: Sequence[Hand], rng: Random) -> Iterator[Hand]:
    """The hands are mixed already, so a random start and a random stride do for a shuffle."""
    size = len(hands)
    start, stride = rng.randrange(size), rng.randrange(1, size)
    while gcd(stride, size) != 1:  # Only such a stride visits every hand.
        stride += 1
    return (hands[i % size] for i in range(start, start + stride * size, stride))


def _least_seen(hands: Iterator[Hand], turns: Counter[Hand], most: int) -> list[Hand]:
    """Up to `most` of the hands that have had the fewest turns."""
    drawn: list[Hand] = []
    fewest = inf
    for hand in hands:
        had = turns.get(hand, 0)
        if had < fewest:
            drawn, fewest = [], had
        if had == fewest and len(drawn) < most:
            drawn.append(hand)
            if not had and len(drawn) == most:
                break
    return drawn


def _spread(ranked: list[Hand], count: int, rng: Random) -> list[Hand]:
    """Evenly spaced hands, so that a short ramp is not all easy or all hard by chance."""
    start = rng.randrange(len(ranked))
    return [ranked[(start + step * len(ranked)) // count] for step in range(count)]


def _why_none(rules: Rules, difficulty: str, rng: Random) -> str:
    source = f"1 to {rules.max_value}" if rules.deck == "classic" else f"the deck {rules.deck}"
    hands = f"hand of {rules.cards} cards from {source}"
    goal = f"makes {rules.target} with {' '.join(rules._operations)}"
    if rules.whole:
        goal += " in whole steps"
    if is_sampled(rules):
        goal += f", in a sample of {len(candidates(rules)):,}"
    if difficulty == "fractions":
        return f"no {hands} {goal} only through a fraction: try another difficulty"
    if difficulty in _GRADES and any(_fitting(rules, "any", rng)):
        return f"no {difficulty} {hands} {goal}: try another difficulty"
    return f"no {hands} {goal}"

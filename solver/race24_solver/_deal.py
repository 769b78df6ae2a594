"""Dealing: solvable hands only, and none twice until all have had their turn."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from ._cards import Hand
from ._clock import check_time
from ._errors import BadInput
from ._grades import grade
from ._pool import candidates, is_sampled
from ._rating import rating
from ._rules import CLASSIC, Rules
from ._solve import reachable

_GRADES = ("easy", "medium", "hard")
_DIFFICULTIES = (*_GRADES, "any", "ramp")


def deal(
    rules: Rules = CLASSIC,
    difficulty: str = "any",
    count: int = 1,
    *,
    rng: Random | None = None,
    seen: Mapping[Hand, int] | None = None,
) -> list[Hand]:
    """Deal `count` solvable hands, each with its cards shuffled.

    `difficulty` is a grade, `any`, or `ramp` for hands that rise by rating. `seen` says how often
    each hand, in ascending order, has been dealt before; the least seen come first.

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
    pool: Sequence[Hand] = candidates(rules)
    hands: list[Hand] = []
    while len(hands) < count:
        wanted = count - len(hands)
        spare = 2 if difficulty == "ramp" else 1
        fitting = (hand for hand in _shuffled(pool, rng) if _fits(hand, rules, difficulty))
        drawn, everything = _least_seen(fitting, turns, wanted * spare)
        if not drawn:
            raise BadInput("bad_settings", _why_none(rules, difficulty))
        if len(drawn) > wanted:
            drawn = _spread(sorted(drawn, key=lambda hand: rating(hand, rules)), wanted, rng)
        pool = everything or pool
        turns.update(drawn)
        hands += drawn
    if difficulty == "ramp":
        hands.sort(key=lambda hand: rating(hand, rules))
    return [tuple(rng.sample(hand, len(hand))) for hand in hands]


def _fits(hand: Hand, rules: Rules, difficulty: str) -> bool:
    check_time()
    return grade(hand, rules) == difficulty if difficulty in _GRADES else reachable(hand, rules)


def _shuffled(hands: Sequence[Hand], rng: Random) -> Iterator[Hand]:
    """A shuffle that pays only for the hands that are taken, so that few need to be searched."""
    moved: dict[int, Hand] = {}
    for last in reversed(range(len(hands))):
        pick = rng.randrange(last + 1)
        yield moved.get(pick, hands[pick])
        moved[pick] = moved.get(last, hands[last])


def _least_seen(
    hands: Iterator[Hand], turns: Counter[Hand], most: int
) -> tuple[list[Hand], list[Hand] | None]:
    """Up to `most` of the hands that have had the fewest turns, and all hands if all were met."""
    met, fresh = [], []
    for hand in hands:
        met.append(hand)
        if not turns[hand]:
            fresh.append(hand)
            if len(fresh) == most:
                return fresh, None
    fewest = min((turns[hand] for hand in met), default=0)
    return list(islice((hand for hand in met if turns[hand] == fewest), most)), met


def _spread(ranked: list[Hand], count: int, rng: Random) -> list[Hand]:
    """Evenly spaced hands, so that a short ramp is not all easy or all hard by chance."""
    start = rng.randrange(len(ranked))
    return [ranked[(start + step * len(ranked)) // count] for step in range(count)]


def _why_none(rules: Rules, difficulty: str) -> str:
    hands = f"hand of {rules.cards} cards from 1 to {rules.max_value}"
    goal = f"makes {rules.target} with {' '.join(rules._operations)}"
    if rules.whole:
        goal += " in whole steps"
    if is_sampled(rules):
        goal += f", in a sample of {len(candidates(rules)):,}"
    if difficulty in _GRADES and any(_fits(hand, rules, "any") for hand in candidates(rules)):
        return f"no {difficulty} {hands} {goal}: try another difficulty"
    return f"no {hands} {goal}"

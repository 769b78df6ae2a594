"""Ways, and the three grades that follow from them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Literal

from ._arithmetic import arithmetic_of
from ._cards import Cards, Held, cards_of
from ._decks import practises_its_topic
from ._pool import candidates
from ._rules import CLASSIC, MOST_CARDS, Rules
from ._search import can_make, count_trees
from ._solve import reachable

Grade = Literal["easy", "medium", "hard"]

# The most ways that a hard hand has, and the fewest that an easy one has, by number of cards.
_STANDARD_CUTS = {4: (2, 10), 5: (50, 180)}


def ways(hand: Sequence[Held], rules: Rules = CLASSIC) -> int:
    """The expression trees that make the target in whole steps, with `a+b` the same as `b+a`.

    Where a card is itself not whole, any step counts.

    >>> ways((1, 2, 3, 4)), ways((6, 6, 6, 6)), ways((3, 3, 8, 8))
    (34, 4, 0)
    """
    return _ways(cards_of(hand), rules)


@lru_cache(maxsize=4096)
def _ways(cards: Cards, rules: Rules) -> int:
    has_fractions = any(bottom > 1 for _, bottom in cards)
    return count_trees(cards, (rules.target, 1), arithmetic_of(rules, fractions=has_fractions))


def grade(hand: Sequence[Held], rules: Rules = CLASSIC) -> Grade | None:
    """Easy with many ways, hard with few, and `None` with no solution at all.

    >>> grade((4, 6, 7, 8)), grade((3, 3, 8, 8)), grade((5, 5, 5, 11))
    ('easy', 'hard', None)
    """
    found = ways(hand, rules)
    if not found and not reachable(hand, rules):
        return None
    cards = cards_of(hand)
    if rules.deck == "starter":
        return _for_a_beginner(cards, rules)
    hard, easy = _cuts(rules, max(len(hand), 3))
    is_easy = found >= easy and sum(top < 0 or bottom > 1 for top, bottom in cards) < 2
    return "hard" if found <= hard else "easy" if is_easy else "medium"


def _for_a_beginner(cards: Cards, rules: Rules) -> Grade:
    """Easy adds, or takes away a twin, a 1 or a 2. Medium takes away more, and hard multiplies."""
    if not can_make(cards, (rules.target, 1), arithmetic_of(replace(rules, ops="+-"))):
        return "hard"
    taken = (sum(Fraction(*card) for card in cards) - rules.target) / 2
    return "easy" if taken <= 2 or (rules.target, 1) in cards else "medium"


def is_standard(rules: Rules) -> bool:
    """Whether the game is to make 24 with `+ - * /`, whatever the cards."""
    return (rules.target, rules.ops, rules.extra) == (CLASSIC.target, CLASSIC.ops, ())


@lru_cache(maxsize=256)
def _cuts(rules: Rules, cards: int) -> tuple[int, int]:
    """Where hard ends and easy begins.

    Ten ways is out of reach for three cards and next to nothing for five. So every game is cut
    where the classic one is: about the hardest quarter, and about the easiest third.
    """
    if is_standard(rules) and cards in _STANDARD_CUTS:
        return _STANDARD_CUTS[cards]
    rules = replace(rules, cards=cards)
    own = (hand for hand in candidates(rules) if practises_its_topic(hand, rules))
    solvable = (hand for hand in own if reachable(hand, rules))
    size = 24 if cards == MOST_CARDS else 200
    sample = sorted(ways(hand, rules) for hand in islice(solvable, size))
    levels = sorted(set(sample))
    if len(levels) < 2:
        return (levels[0] - 1, levels[0] + 1) if levels else _STANDARD_CUTS[4]
    if len(levels) == 2:
        return levels[0], levels[1]
    # Many hands tie, so move the cuts as far as it takes to leave some in each grade.
    hard = min(levels.index(sample[len(sample) // 4]), len(levels) - 3)
    easy = max(levels.index(sample[len(sample) * 2 // 3]), hard + 2)
    return levels[hard], levels[easy]

"""How hard a hand is for a person."""

from collections.abc import Sequence
from math import log

from ._grades import ways
from ._rules import CLASSIC, Rules


def rating(hand: Sequence[int], rules: Rules = CLASSIC) -> float:
    """Higher is harder."""
    return 10 / (1 + log(1 + ways(hand, rules)))

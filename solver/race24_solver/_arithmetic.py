"""The steps that a search may take, forwards from the cards and backwards from the goal."""

from functools import lru_cache
from typing import NamedTuple

from ._numbers import ZERO, Ratio, add, divide, multiply, subtract
from ._rules import Apply, Operation, Rules


class Move(NamedTuple):
    """One way to merge a known value with a partner: `known op partner`, or the other way round."""

    op: str
    apply: Apply
    commutative: bool
    known_first: bool
    undo: Apply | None
    """From the goal and the known value, the one partner that can fit. `^` and `%` have none."""


def _flipped(apply: Apply) -> Apply:
    return lambda a, b: apply(b, a)


_UNDO: dict[tuple[str, bool], Apply] = {
    ("+", False): subtract,
    ("*", False): divide,
    ("-", False): add,
    ("-", True): _flipped(subtract),
    ("/", False): multiply,
    ("/", True): _flipped(divide),
}
# A search reports the first solution that it meets, so it tries first what people try first.
_ORDER = "*+-/^%"


class Arithmetic:
    """The operations of some rules, and which numbers a step may end on."""

    def __init__(self, rules: Rules, fractions: bool, negatives: bool) -> None:
        self.fractions = fractions
        self.negatives = negatives
        commutative = rules._unordered
        symbols = [op for op in _ORDER if op in rules.ops] + [own.symbol for own in rules.extra]
        self.moves = [
            Move(op, rules._operations[op], op in commutative, first, _UNDO.get((op, first)))
            for op in symbols
            for first in ((False,) if op in commutative else (False, True))
        ]
        self.reversible = all(move.undo for move in self.moves)

    def allows(self, value: Ratio) -> bool:
        return (self.fractions or value[1] == 1) and (self.negatives or value >= ZERO)


def arithmetic_of(rules: Rules, *, fractions: bool = True, negatives: bool = True) -> Arithmetic:
    """The arithmetic of the rules, or a narrower one.

    Rules that differ only in their target or their hands get the same object, and so share the
    tables that are cached under it.
    """
    negatives = negatives and not rules.no_negatives
    return _shared(rules.ops, rules.extra, fractions and not rules.whole, negatives)


@lru_cache(maxsize=256)
def _shared(ops: str, extra: tuple[Operation, ...], fractions: bool, negatives: bool) -> Arithmetic:
    return Arithmetic(Rules(ops=ops, extra=extra), fractions, negatives)

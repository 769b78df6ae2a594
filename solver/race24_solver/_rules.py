"""The rules of the game, as a value."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Literal, get_args

from ._errors import BadInput
from ._numbers import (
    Number,
    Outcome,
    Ratio,
    add,
    divide,
    multiply,
    power,
    reduced,
    remainder,
    subtract,
)

Apply = Callable[[Ratio, Ratio], Outcome]

BUILT_IN: dict[str, Apply] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": power,
    "%": remainder,
}
Deck = Literal[
    "classic", "starter", "single_digits", "double_digits", "integers", "fractions", "decimals"
]
MOST_CARDS = 5
_RANGES = {"target": (1, 999), "cards": (3, MOST_CARDS), "max_value": (6, 20)}


@dataclass(frozen=True)
class Operation:
    """An operation of your own, for `Rules(extra=...)`.

    `function` takes two fractions, and returns an exact number or, where it has none, `None`.

    >>> mean = Operation("~", lambda a, b: (a + b) / 2, commutative=True)
    >>> Rules(extra=(mean,)).extra[0].symbol
    '~'
    """

    symbol: str
    function: Callable[[Fraction, Fraction], Number | None]
    commutative: bool = False

    def __post_init__(self) -> None:
        symbol = self.symbol
        if not isinstance(symbol, str) or len(symbol) != 1 or symbol in "0123456789() ":
            raise _bad(f"an operation's symbol is one character, no digit or bracket: {symbol!r}")
        if symbol in BUILT_IN:
            raise _bad(f"the symbol {symbol!r} is taken by a built-in operation")

    def _apply(self, a: Ratio, b: Ratio) -> Outcome:
        try:
            value = self.function(Fraction(*a), Fraction(*b))
        except ZeroDivisionError:
            return "division_by_zero"
        if value is None:
            return "undefined"
        if not isinstance(value, Rational):
            return "not_exact"
        return reduced(value.numerator, value.denominator)


@dataclass(frozen=True)
class Rules:
    """Make `target` from `cards` cards of 1 to `max_value`, using `ops` and any `extra` operations.

    With `whole`, every step must be a whole number, and with `no_negatives` none may be below zero.
    Any `deck` but the classic one has its own cards, whatever `max_value` is.

    >>> Rules(ops="*+") == Rules(ops="+*")
    True
    >>> Rules(cards=6)
    Traceback (most recent call last):
    race24_solver._errors.BadInput: cards must be a whole number from 3 to 5, not 6
    """

    target: int = 24
    cards: int = 4
    max_value: int = 13
    ops: str = "+-*/"
    whole: bool = False
    extra: tuple[Operation, ...] = ()
    deck: Deck = "classic"
    no_negatives: bool = False

    def __post_init__(self) -> None:
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if type(value) is not int or not low <= value <= high:
                raise _bad(f"{name} must be a whole number from {low} to {high}, not {value!r}")
        for name in ("whole", "no_negatives"):
            if not isinstance(value := getattr(self, name), bool):
                raise _bad(f"{name} must be true or false, not {value!r}")
        if self.deck not in get_args(Deck):
            raise _bad(f"deck must be one of {', '.join(get_args(Deck))}, not {self.deck!r}")
        if not isinstance(self.ops, str):
            raise _bad(f"ops must be one string, such as '+-*/', not {self.ops!r}")
        for symbol in self.ops:
            if symbol not in BUILT_IN:
                raise _bad(f"ops has the unknown operation {symbol!r}: choose from + - * / ^ %")
        # One spelling for one game, so that equal rules share their caches.
        object.__setattr__(self, "ops", "".join(op for op in BUILT_IN if op in self.ops))
        object.__setattr__(self, "extra", tuple(self.extra))
        if not all(isinstance(operation, Operation) for operation in self.extra):
            raise _bad("extra must hold only Operation values")
        if len(self._operations) != len(self.ops) + len(self.extra):
            raise _bad("two of the extra operations have the same symbol")
        if len(self._operations) < 2:
            raise _bad(f"ops needs two or more different operations, not {self.ops!r}")

    @cached_property
    def _operations(self) -> dict[str, Apply]:
        own = {operation.symbol: operation._apply for operation in self.extra}
        return {symbol: BUILT_IN[symbol] for symbol in self.ops} | own

    @cached_property
    def _unordered(self) -> set[str]:
        return {"+", "*", *(own.symbol for own in self.extra if own.commutative)}

    def __reduce__(self) -> tuple[type["Rules"], tuple[object, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)


CLASSIC = Rules()

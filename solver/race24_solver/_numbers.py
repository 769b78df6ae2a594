"""Exact numbers, and the six operations on them.

A `Ratio` is a numerator and a positive denominator in lowest terms. It is a bare tuple because the
search makes and hashes thousands of them, and a `Fraction` costs several times as much.

An operation gives a ratio, or else the code of its refusal. Most refusals happen deep in a search
where nobody is listening, so they are values and not exceptions.

>>> divide((8, 1), (1, 3))
(24, 1)
>>> divide((8, 1), (0, 1))
'division_by_zero'
"""

from fractions import Fraction
from math import gcd

Number = int | Fraction
Ratio = tuple[int, int]
Outcome = Ratio | str

LIMIT = 10**9
"""No numerator or denominator is larger. Replay, hints and search all stop here, so they agree."""

ZERO = (0, 1)
ONE = (1, 1)


def to_number(ratio: Ratio) -> Number:
    return ratio[0] if ratio[1] == 1 else Fraction(*ratio)


def show(ratio: Ratio) -> str:
    """Write a number so that it can stand inside an expression.

    >>> show((8, 1)), show((-3, 1)), show((8, 3))
    ('8', '(-3)', '(8/3)')
    """
    top, bottom = ratio
    return str(top) if bottom == 1 and top >= 0 else f"({to_number(ratio)})"


def reduced(top: int, bottom: int) -> Outcome:
    if bottom != 1:
        if not bottom:
            return "division_by_zero"
        common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
        top //= common
        bottom //= common
    return (top, bottom) if bottom <= LIMIT >= abs(top) else "too_big"


def add(a: Ratio, b: Ratio) -> Outcome:
    return reduced(a[0] * b[1] + b[0] * a[1], a[1] * b[1])


def subtract(a: Ratio, b: Ratio) -> Outcome:
    return reduced(a[0] * b[1] - b[0] * a[1], a[1] * b[1])


def multiply(a: Ratio, b: Ratio) -> Outcome:
    return reduced(a[0] * b[0], a[1] * b[1])


def divide(a: Ratio, b: Ratio) -> Outcome:
    return reduced(a[0] * b[1], a[1] * b[0])


def remainder(a: Ratio, b: Ratio) -> Outcome:
    """The remainder as taught at school: languages disagree about negatives, so there are none.

    >>> remainder((13, 1), (5, 1)), remainder((-13, 1), (5, 1))
    ((3, 1), 'undefined')
    """
    if not b[0]:
        return "division_by_zero"
    if a[1] != 1 or b[1] != 1 or a[0] < 0 or b[0] < 0:
        return "undefined"
    return a[0] % b[0], 1


def power(base: Ratio, exponent: Ratio) -> Outcome:
    """A power, if it is an exact ratio. One that is too big is refused before it is computed.

    >>> power((8, 1), (-2, 3)), power((2, 1), (1, 2)), power((13, 1), (13**8, 1))
    ((1, 4), 'not_exact', 'too_big')
    """
    top, bottom = base
    times, degree = exponent
    if not top:
        return ZERO if times > 0 else "division_by_zero" if times else "undefined"
    if degree != 1:
        if top < 0:
            return "not_exact"
        top, bottom = _root(top, degree), _root(bottom, degree)
        if not (top and bottom):
            return "not_exact"
    if times < 0:
        top, bottom, times = bottom, top, -times
    if times >= LIMIT.bit_length():
        if abs(top * bottom) != 1:
            return "too_big"
        times %= 2
    return reduced(top**times, bottom**times)


def _root(n: int, degree: int) -> int:
    """The whole root of a positive `n`, or 0 if it has none. A float guesses; integers decide."""
    if degree >= n.bit_length():
        return 1 if n == 1 else 0
    guess: int = round(n ** (1 / degree))
    return guess if guess**degree == n else 0

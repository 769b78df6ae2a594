"""Expressions written as a person would write them, with only the brackets that they need."""

# How tightly an expression holds together, loosest first. A product with a remainder in its chain
# has a rank of its own, because 2*(7%4*3) cannot lose its brackets as 2*(7/4*3) can.
_OWN, _SUM, _REMAINDER, _PRODUCT, _POWER, CARD = range(6)

Written = tuple[str, int]
"""Text, and its rank."""

# The rank of each operation, and the lowest that may stand bare on its left and on its right.
_RANKS = {
    "+": (_SUM, _SUM, _SUM),
    "-": (_SUM, _SUM, _REMAINDER),
    "*": (_PRODUCT, _REMAINDER, _PRODUCT),
    "/": (_PRODUCT, _REMAINDER, _POWER),
    "%": (_REMAINDER, _REMAINDER, _POWER),
    "^": (_POWER, CARD, _POWER),
}
# No reader knows how tightly a user's own operation binds, so it leaves nothing to guess.
_OWN_RANKS = (_OWN, CARD, CARD)


def write(left: Written, op: str, right: Written, *, grouped: bool = False) -> Written:
    """Join two expressions. `grouped` also keeps the brackets that only say what comes first.

    >>> difference = write(("8", CARD), "-", ("7", CARD))
    >>> write(("6", CARD), "+", difference)[0], write(("6", CARD), "*", difference)[0]
    ('6+8-7', '6*(8-7)')
    """
    rank, bare_left, bare_right = _RANKS.get(op, _OWN_RANKS)
    if grouped and op in "+*":
        bare_right = _RANKS["-" if op == "+" else "/"][2]
    a = left[0] if left[1] >= bare_left else f"({left[0]})"
    b = right[0] if right[1] >= bare_right else f"({right[0]})"
    if rank == _PRODUCT and left[1] == _REMAINDER:
        rank = _REMAINDER
    return a + op + b, rank

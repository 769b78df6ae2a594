"""Hands, positions and merges, and how they come in from outside."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ._errors import BadInput
from ._numbers import LIMIT, Number, Ratio
from ._rules import MOST_CARDS

Hand = tuple[int, ...]
Position = tuple[Number | None, ...]
"""The table part of the way through a hand. `None` is a place whose card has been merged away."""

Cards = tuple[Ratio, ...]
"""What the search sees of a position: its values, sorted, since their places do not matter."""


class Merge(NamedTuple):
    """The card at `first` folds into the one at `second`, which then shows `first op second`."""

    first: int
    op: str
    second: int


_FACES = {"A": 1, "J": 11, "Q": 12, "K": 13}
_MOST_DIGITS = 3


def parse_cards(text: str) -> Hand:
    """Read cards as people type them. How many there should be is the caller's affair.

    >>> parse_cards("A 5 J k"), parse_cards("３，３，８，８")
    ((1, 5, 11, 13), (3, 3, 8, 8))
    """
    return tuple(_parse_card(word) for word in re.findall(r"[^\s,;，；、،\ufeff]+", text))


def _parse_card(word: str) -> int:
    if face := _FACES.get(unicodedata.normalize("NFKC", word).upper()):
        return face
    # `int` reads the digits of every script. Normalizing them would turn 2² into 22.
    if word.isdecimal() and len(word) <= _MOST_DIGITS and int(word):
        return int(word)
    shown = word if len(word) <= 20 else word[:20] + "..."
    raise BadInput(
        "bad_cards", f"{shown!r} is not a card: use a whole number from 1 to 999, or A, J, Q or K"
    )


def ratio_of(card: object) -> Ratio:
    if type(card) is int and -LIMIT <= card <= LIMIT:  # as nearly all are
        return card, 1
    if type(card) is not int and not isinstance(card, Fraction):
        raise BadInput("bad_cards", f"{card!r} is not a card: use an int or a Fraction")
    top, bottom = ratio = card.as_integer_ratio()
    if abs(top) > LIMIT or bottom > LIMIT:
        raise BadInput("bad_cards", f"a card is too big: numbers stop at {LIMIT:,}")
    return ratio


def cards_of(position: Sequence[Number | None]) -> Cards:
    cards = [ratio_of(card) for card in position if card is not None]
    if not 1 <= len(cards) <= MOST_CARDS:
        raise BadInput("bad_cards", f"the solver takes 1 to {MOST_CARDS} cards, not {len(cards)}")
    cards.sort()
    return tuple(cards)

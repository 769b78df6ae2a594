"""Hands, positions and merges, and how they come in from outside."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ._errors import BadInput
from ._numbers import LIMIT, Number, Ratio, show
from ._rules import MOST_CARDS

Card = int | str
"""A whole number, or any other exact number as text, such as `"3/4"` or `"0.75"`."""

Hand = tuple[Card, ...]
Held = Card | Number | None
"""What a place on the table may hold."""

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
_NUMBER = re.compile(r"-?(?:\d{1,3}(?:/\d{1,3})?|\d{0,3}\.\d{1,3})")
_ONE_SIGN_FRACTION = re.compile(r"(-?)(\d{0,2})([¼-¾⅐-⅞])")
_PLAIN_SIGNS = str.maketrans("−–－⁄／．", "---//.")
_PLACES = 3


def parse_cards(text: str) -> Hand:
    """Read cards as people type them. How many there should be is the caller's affair.

    >>> parse_cards("A 5 J k"), parse_cards("３，３，８，８")
    ((1, 5, 11, 13), (3, 3, 8, 8))
    >>> parse_cards("2/4 ½ 1½ .50 −3")
    ('1/2', '1/2', '3/2', '0.5', -3)
    """
    return tuple(_parse_card(word) for word in re.findall(r"[^\s,;，；、،\ufeff]+", text))


def _parse_card(word: str) -> Card:
    if face := _FACES.get(unicodedata.normalize("NFKC", word).upper()):
        return face
    # `Fraction` reads the digits of every script. Normalizing them would turn 2² into 22.
    plain = word.translate(_PLAIN_SIGNS)
    if mixed := _ONE_SIGN_FRACTION.fullmatch(plain):
        part = Fraction(unicodedata.numeric(mixed[3])).limit_denominator(10)
        plain = f"{mixed[1]}{int(mixed[2] or 0) + part}"
    if _NUMBER.fullmatch(plain) and all(map(int, plain.replace(".", "").split("/"))):
        return card_of(Fraction(plain), decimal="." in plain)
    start = word if len(word) <= 20 else word[:20] + "..."
    advice = "a whole number up to 999, A, J, Q or K, or one such as -3, 1/2 or 0.5 (with a point)"
    raise BadInput("bad_cards", f"{start!r} is not a card: use {advice}")


def card_of(number: Number, *, decimal: bool = False) -> Card:
    """A number as a card. With `decimal` it is written as one, if that ends within three places.

    >>> card_of(Fraction(3, 4)), card_of(Fraction(3, 4), decimal=True), card_of(Fraction(8, 2))
    ('3/4', '0.75', 4)
    """
    if number.denominator == 1:
        return int(number)
    if decimal and 10**_PLACES % number.denominator == 0:
        return f"{float(number):.{_PLACES}f}".rstrip("0")
    return str(number)


@lru_cache(maxsize=1024)
def value_of(card: Card) -> Number:
    return Fraction(card) if isinstance(card, str) else card


def size_of(card: Card) -> Number:
    value = value_of(card)
    return -value if value < 0 else value


def ascending(hand: Iterable[Card]) -> Hand:
    """The one order under which hands of the same cards are equal."""
    return tuple(sorted(hand, key=value_of))


@lru_cache(maxsize=1024)
def _is_a_card_as_text(text: str) -> bool:
    is_a_number = _NUMBER.fullmatch(text) and int(text.partition("/")[2] or 1)
    return bool(is_a_number) and value_of(text).denominator > 1


def shown(card: Held) -> str:
    """Write a card so that it can stand inside an expression."""
    if isinstance(card, str) and "." in card:
        return f"({card})" if card.startswith("-") else card
    return "" if card is None else show(ratio_of(card))


def ratio_of(card: object) -> Ratio:
    if type(card) is int and -LIMIT <= card <= LIMIT:  # as nearly all are
        return card, 1
    if isinstance(card, str) and _is_a_card_as_text(card):
        card = value_of(card)
    if type(card) is not int and not isinstance(card, Fraction):
        raise BadInput(
            "bad_cards",
            f"{card!r:.20} is not a card: use an int, a Fraction, or text such as '3/4'",
        )
    top, bottom = ratio = card.as_integer_ratio()
    if abs(top) > LIMIT or bottom > LIMIT:
        raise BadInput("bad_cards", f"a card is too big: numbers stop at {LIMIT:,}")
    return ratio


def cards_of(position: Sequence[Held]) -> Cards:
    cards = [ratio_of(card) for card in position if card is not None]
    if not 1 <= len(cards) <= MOST_CARDS:
        raise BadInput("bad_cards", f"the solver takes 1 to {MOST_CARDS} cards, not {len(cards)}")
    cards.sort()
    return tuple(cards)

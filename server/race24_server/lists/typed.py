"""Reading one hand as somebody types it into a box."""

import re
import unicodedata

from race24_solver import Hand, parse_cards

_DASH_BETWEEN = re.compile(r"(?<=\w)[-‐‑–—−－](?=\w)|(?<=\w)\s+[-‐‑–—−－]\s+(?=\w)")
_BELOW_ONE = re.compile(r"(?<![\d,.])0,(\d{1,3})(?!,?\d)")
_ANY_DECIMAL = re.compile(r"(?<![\d,.])(\d{1,2}),(\d{1,3})(?!,?\d)")
_ONE_CARD = r"10|[1-9AJQK]"


def typed_hand(text: str) -> Hand:
    """Parse a hand. Cards may also be joined by dashes, or run together if none is above 10.

    >>> typed_hand("3-3-8-8"), typed_hand("3388"), typed_hand("a10J2"), typed_hand("12 13 100")
    ((3, 3, 8, 8), (3, 3, 8, 8), (1, 10, 11, 2), (12, 13, 100))
    """
    joined = text.strip().upper()
    if all(letter.isdecimal() or letter.isalpha() for letter in joined):
        joined = unicodedata.normalize("NFKC", joined)
    if re.fullmatch(f"(?:{_ONE_CARD}){{3,}}", joined):
        return parse_cards(" ".join(re.findall(_ONE_CARD, joined)))
    return parse_cards(with_points(_DASH_BETWEEN.sub(" ", text)))


def with_points(text: str, *, expects_decimals: bool = False) -> str:
    """Make decimal commas points. `1,5` is two cards, unless decimals are expected. 0 is no card.

    >>> with_points("0,5 1,5 4"), with_points("0,5 1,5 3,3,8,8", expects_decimals=True)
    ('0.5 1,5 4', '0.5 1.5 3,3,8,8')
    """
    return _ANY_DECIMAL.sub(r"\1.\2", text) if expects_decimals else _BELOW_ONE.sub(r"0.\1", text)

"""Reading one hand as somebody types it into a box."""

import re
import unicodedata

from race24_solver import Hand, parse_cards

_DASH_BETWEEN = re.compile(r"(?<=\w)[-‐‑–—−－](?=\w)|(?<=\w)\s+[-‐‑–—−－]\s+(?=\w)")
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
    return parse_cards(_DASH_BETWEEN.sub(" ", text))

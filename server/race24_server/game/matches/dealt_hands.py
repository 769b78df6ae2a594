"""The hands that a room has been dealt, so that none comes twice too soon.

They are one string, with a word for each hand and a letter for each card. A lasting room has
thousands, and as tuples they would outweigh all the rest of it, in memory and at every load.
A hand with a card that has no letter is written out, with commas.

>>> remember(remember("", (8, 3, 8, 3)), (13, 1, 2))
'CCHH ABM '
>>> count("CCHH ABM CCHH ")
{(3, 3, 8, 8): 2, (1, 2, 13): 1}
"""

from collections import Counter

from race24_solver import Hand, ascending, parse_cards

_REMEMBERED = 3000  # more than twice the classic pool
_BEFORE_A = ord("A") - 1


def remember(seen: str, hand: Hand) -> str:
    """Add a hand to those seen. Once there are too many, the oldest is dropped."""
    cards = ascending(hand)
    letters = [chr(_BEFORE_A + card) for card in cards if isinstance(card, int) and card > 0]
    word = "".join(letters) if len(letters) == len(cards) else ",".join(map(str, cards))
    excess = len(seen) - _REMEMBERED * (len(cards) + 1)
    if excess >= 0:
        seen = seen[excess:].partition(" ")[2]
    return f"{seen}{word} "


def count(seen: str) -> dict[Hand, int]:
    """How often each hand, in ascending order, has been dealt."""
    words = Counter(seen.split())
    return {_hand(word): n for word, n in words.items()}


def _hand(word: str) -> Hand:
    if "," in word:
        return parse_cards(word)
    return tuple([ord(letter) - _BEFORE_A for letter in word])

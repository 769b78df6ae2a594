"""The hands that a class should try again."""

from collections import Counter
from collections.abc import Iterable

from race24_solver import Hand, ascending

from ..game.attempts import attempts_at, class_outcome
from ..game.state import Draw, Match, Round, Turn, is_bot
from .played import hands_in


def most_missed(played: Iterable[tuple[Match, Iterable[Round | Turn]]]) -> tuple[Draw, ...]:
    """Return the hands that somebody did not solve unaided, the most missed first."""
    misses: Counter[Hand] = Counter()
    draws: dict[Hand, Draw] = {}
    for match, hands in played:
        for hand in hands_in(hands, 0):  # The other divisions had other rules.
            cards = ascending(hand.draw.cards)
            draws[cards] = hand.draw
            attempts = attempts_at(hand, match.settings)
            misses[cards] += sum(one.is_missed and not is_bot(one.seat) for one in attempts)
            if isinstance(hand, Round) and class_outcome(hand, match.settings) == "missed":
                misses[cards] += 1
    return tuple(draws[cards] for cards, count in misses.most_common() if count)

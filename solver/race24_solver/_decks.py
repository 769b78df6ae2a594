"""The decks: each one's usual rules, its cards, and which hands practise its topic."""

from itertools import combinations

from ._arithmetic import arithmetic_of
from ._cards import Card, Hand, cards_of, size_of, value_of
from ._numbers import ONE, ZERO
from ._rules import CLASSIC, Deck, Rules
from ._search import can_make

DECKS: dict[Deck, Rules] = {
    "classic": CLASSIC,
    "starter": Rules(10, 3, 10, "+-*", deck="starter", no_negatives=True),
    "single_digits": Rules(max_value=9, deck="single_digits"),
    "double_digits": Rules(deck="double_digits"),
    "integers": Rules(deck="integers"),
    "fractions": Rules(deck="fractions"),
    "decimals": Rules(deck="decimals"),
}

_WHOLE = (*range(1, 11), 12)
_CARDS: dict[Deck, tuple[Card, ...]] = {
    "starter": tuple(range(1, 11)),
    "single_digits": tuple(range(1, 10)),
    "double_digits": tuple(range(1, 25)),
    "integers": (*range(-9, 0), *_WHOLE),
    "fractions": ("1/8", "1/6", "1/5", "1/4", "1/3", "1/2", "2/3", "3/4", 1, "3/2", *_WHOLE[1:]),
    "decimals": (
        "0.1",
        "0.2",
        "0.25",
        "0.4",
        "0.5",
        "0.6",
        "0.75",
        "0.8",
        1,
        "1.5",
        2,
        "2.5",
        *_WHOLE[2:],
    ),
}
_MOST_TOPIC_CARDS = 2


def cards_in(rules: Rules) -> tuple[Card, ...]:
    """The values that are dealt, ascending."""
    return _CARDS.get(rules.deck) or tuple(range(1, rules.max_value + 1))


def _is_of_a_topic(card: Card) -> bool:
    return isinstance(card, str) or card < 0


def practises_its_topic(hand: Hand, rules: Rules) -> bool:
    """Whether an ascending hand belongs in the deck, if it can be solved."""
    match rules.deck:
        case "double_digits":
            return value_of(hand[-1]) >= 10
        case "starter":  # Times 1 is no times table.
            return hand[0] != 1 or not _is_idle(hand[:1], hand[1:], rules)
        case "integers" | "fractions" | "decimals":
            return _needs_its_cards(hand, rules)
    return True


def _needs_its_cards(hand: Hand, rules: Rules) -> bool:
    """No card of the topic has a twin or an opposite, and the others need more of them than a 1."""
    special = [card for card in hand if _is_of_a_topic(card)]
    if not 1 <= len(special) <= _MOST_TOPIC_CARDS:
        return False
    sizes = [size_of(card) for card in hand]
    if any(sizes.count(size_of(card)) > 1 for card in special):
        return False
    plain = [card for card in hand if not _is_of_a_topic(card)]
    for count in range(2, len(plain) + 1):
        for places in combinations(range(len(plain)), count):
            enough = tuple(plain[place] for place in places)
            spare = (*special, *(card for at, card in enumerate(plain) if at not in places))
            if _is_idle(spare, enough, rules):
                return False
    return True


def _is_idle(spare: Hand, enough: Hand, rules: Rules) -> bool:
    """Whether some cards make the target alone, and the spare ones can be turned into 0 or 1."""
    arithmetic = arithmetic_of(rules)
    if not can_make(cards_of(enough), (rules.target, 1), arithmetic):
        return False
    return any(can_make(cards_of(spare), idle, arithmetic) for idle in (ZERO, ONE))

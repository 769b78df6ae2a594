"""What a room remembers of its hands."""

from functools import reduce
from itertools import combinations_with_replacement, islice

from race24_server.game.matches import dealt_hands
from tests.support.game import Game


def test_a_dealt_hand_is_remembered_whatever_its_order():
    room = Game("Ann").start().room
    assert dealt_hands.count(room.hands_seen) == {tuple(sorted(room.round.draw.cards)): 1}


def test_only_the_latest_three_thousand_are_kept():
    hands = list(islice(combinations_with_replacement(range(1, 21), 5), 0, 42_000, 10))
    assert list(dealt_hands.count(reduce(dealt_hands.remember, hands, ""))) == hands[-3000:]

"""Fractions, decimals and negative cards, as people type and save them."""

import pytest

from race24_server.lists.hands import read_hands
from race24_server.lists.typed import typed_hand
from race24_solver import DECKS


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("1/2", "1/2"),
        ("½", "1/2"),
        ("1⁄2", "1/2"),
        ("0.5", "0.5"),
        ("0,5", "0.5"),
        ("−3", -3),
        ("-3", -3),
    ],
)
def test_a_card_is_understood_in_a_box_and_anywhere_in_a_list(text, card):
    others = "4 4 8" if card == -3 else "3 4 4"
    assert typed_hand(f"{text} {others}")[0] == typed_hand(f"{others} {text}")[-1] == card
    for separator in (" ", ";", "\t", ", "):
        lines = [f"{text} {others}", f"{others} {text}"]
        read = read_hands("\n".join(lines).replace(" ", separator), DECKS["classic"])
        assert (read.hands[0].cards[0], read.hands[1].cards[-1]) == (card, card), separator


def test_a_comma_or_a_dash_between_cards_still_parts_them():
    assert typed_hand("1,5 5,5") == typed_hand("1-5-5-5") == typed_hand("1 - 5 5 5") == (1, 5, 5, 5)


def test_a_deck_writes_cards_its_own_way():
    assert read_hands("1,5;4;4;1\n½;3;4;4", DECKS["decimals"]).hands[1].cards[0] == "0.5"
    assert read_hands("1,5;4;4;1", DECKS["decimals"]).hands[0].cards[0] == "1.5"
    assert read_hands("0.5 3 4 4", DECKS["fractions"]).hands[0].cards[0] == "1/2"


@pytest.mark.parametrize(
    "date", ["2-Jan", "02/01/2026", "2026-01-02", "2026-01-02 00:00:00", "1月2日", "01. Feb"]
)
def test_a_fraction_that_became_a_date_is_named_as_that(date):
    text = f"{date};3;4;4\n3;4;4;{date}\n3;{date};4;4\n1/2;3;4;4;{date}"
    read = read_hands(text, DECKS["fractions"])
    assert [problem.code for problem in read.problems] == ["card_is_date"] * 3
    assert [hand.line for hand in read.hands] == [4]


def test_a_word_after_the_last_card_makes_no_date_of_it():
    read = read_hands("1,5,5,5 hard\n4;6;7;8 easy", DECKS["classic"])
    assert [hand.cards for hand in read.hands] == [(1, 5, 5, 5), (4, 6, 7, 8)]

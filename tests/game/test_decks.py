"""What a deck does to a room's settings, and to a pupil's pace."""

import pytest

from race24_server.game import commands, configuring
from race24_server.game.matches import dealt_hands
from race24_server.game.refusal import BadSetting
from race24_solver import DECKS
from tests.support.game import Game


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_brings_its_rules_whatever_was_set_before(deck):
    before = configuring.changed(
        {"deck": "starter" if deck == "classic" else "classic", "whole": True}
    )
    assert configuring.changed({"deck": deck}, before).rules == DECKS[deck]
    assert configuring.changed({"deck": deck, "target": 12}, before).target == 12


@pytest.mark.parametrize(
    "clash",
    [
        {"deck": "fractions", "whole": True},
        {"deck": "integers", "no_negatives": True},
        {"hands": [["1/0", 2, 3, 4]]},
        {"example": [["K", 2, 3, 4], "K*2-3+4"]},
    ],
)
def test_rules_that_cannot_hold_are_refused(clash):
    with pytest.raises(BadSetting):
        configuring.changed(clash)


@pytest.mark.parametrize("mode", ["everyone", "sprint"])
def test_a_pace_in_fractions_leaves_the_classic_one_alone(mode):
    game = Game("Ann", mode=mode)
    for deck, ms in (("classic", 4000), ("fractions", 40_000)):
        game.do(commands.Configure({"deck": deck}))
        game.start().wait(ms)
        game.play("Ann")
        game.do(commands.End())
    assert game.seat("Ann").pace.mean == pytest.approx(8.29, abs=0.05)
    assert game.seat("Ann").pace_in("fractions").mean > 10


def test_any_hand_is_remembered_as_dealt():
    seen = dealt_hands.remember(dealt_hands.remember("", (24, 1, 2, 3)), (4, "0.5", -3, "2/3"))
    assert dealt_hands.count(seen) == {(1, 2, 3, 24): 1, (-3, "0.5", "2/3", 4): 1}

import pytest

from race24_server.game import commands, configuring
from race24_server.game.modes import mode_of
from race24_server.game.refusal import Refusal
from tests.support.game import Game


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"mode": "last"}, "mode"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 101}, "rounds"),
        ({"rounds": None}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"round_seconds": 4}, "round_seconds"),
        ({"reveal_seconds": "5"}, "reveal_seconds"),
        ({"target": 1000}, "target"),
        ({"cards": 6}, "cards"),
        ({"max_value": 5}, "max_value"),
        ({"ops": "+"}, "op"),
        ({"ops": "+&"}, "&"),
        ({"teams": 1}, "teams"),
        ({"teams": 2, "mode": "tables"}, "teams"),
        ({"hands": []}, "hands"),
        ({"hands": [[1, 2, 3, 4], [1, 2, 3]]}, "hand 2"),
        ({"hands": [[1, 2, 3, 21]]}, "-20 to 20"),
        ({"hands": [[1, 2, 3, 1.5]]}, "hands"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_setting_is_named(changes, named):
    with pytest.raises(Refusal) as raised:
        configuring.changed(changes)
    assert raised.value.code == "bad_settings"
    assert named in raised.value.message


def test_some_settings_imply_others():
    assert configuring.changed({"minutes": 5}).rounds == 100
    assert configuring.changed({"minutes": 5, "rounds": 7}).rounds == 7
    solo = configuring.changed({"mode": "solo", "hints": "off"})
    assert (solo.rounds, solo.hints) == (None, "free")


def test_during_a_match_only_live_settings_change():
    game = Game("Ann").start()
    assert game.refusal(commands.Configure({"target": 36})) == "wrong_phase"
    game.do(commands.Configure({"locked": True, "target": 24}))
    assert game.room.settings.locked


def test_a_solo_room_cannot_become_a_race():
    game = Game(host="Me", mode="solo")
    assert game.refusal(commands.Configure({"mode": "first", "rounds": 5})) == "bad_settings"


def test_leaving_ones_own_list_brings_back_the_length_and_the_highest_card():
    own = configuring.changed({"rounds": 7, "max_value": 9})
    for hands in ([[1, 2, 3, 13]] * 2, [[1, 2, 3, 4]] * 3):
        own = configuring.changed({"hands": hands}, own)
        own = configuring.changed({"locked": True}, own)
    assert mode_of(own).hands(own) == 3
    back = configuring.changed({"hands": None}, own)
    assert (back.rounds, back.max_value) == (7, 9)
    assert configuring.changed({"hands": None, "rounds": 3}, own).rounds == 3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"target": None}, "target: choose a whole number from 1 to 999."),
        ({"rounds": None}, "rounds: choose a whole number from 1 to 100."),
        ({"round_seconds": "x"}, "round_seconds: choose a number from 5 to 600."),
        ({"hints": 3}, "hints: choose one of off, timed, free."),
    ],
)
def test_a_refusal_says_what_to_choose(changes, words):
    with pytest.raises(Refusal) as raised:
        configuring.changed(changes)
    assert raised.value.message == words

import pytest

from race24_server.game import commands
from race24_server.game.refusal import Refusal
from race24_server.game.seats import names
from tests.support.game import Game


@pytest.mark.parametrize(
    "name",
    [
        "Al",
        "李明",
        "O'Neil, Jr.",
        "=1+1",
        "<b>x</b>",
        "Dickson",
        "さくら",
        "محمد",
        "👩‍🚀",
        "x" * 24,
        "🇪🇸" * 24,
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Morag",
        "श्रीनिवास कृष्णमूर्ति सुब्रमण्यम",
    ],
)
def test_a_real_or_odd_name_is_kept_as_typed(name):
    assert Game(name).seat(name).name == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "   ",
        "\u3164",
        "\u200d",
        "\u0301",
        "x" * 25,
        "a\x00b",
        "\u202e\u200b",
        "a" + "\u0301" * 20,
    ],
)
def test_a_name_that_cannot_be_read_is_refused(name):
    with pytest.raises(Refusal) as raised:
        names.tidy(name)
    assert raised.value.code == "bad_name"


@pytest.mark.parametrize("name", ["\u202eAl", "A\u200bl", "\ufeffAl\u200e", "\u2067Al\u2069"])
def test_stray_marks_are_cleaned_away(name):
    assert names.tidy(name) == "Al"


@pytest.mark.parametrize(
    ("taken", "lookalike"),
    [
        ("Al", "AL"),
        ("Al", "AI"),
        ("Al", "A1"),
        ("Al", " A l "),
        ("Al", "Ａｌ"),
        ("Al", "\u0410l"),
        ("Bob", "B0b".replace("0", "\u03bf")),
        ("José", "Jose\u0301"),
        ("Иван", "ИВАН"),
        ("O'Neil", "O’Neil"),
    ],
)
def test_a_name_that_looks_like_a_taken_one_is_refused(taken, lookalike):
    game = Game(taken)
    assert game.refusal(commands.Join(lookalike, "another token", game.link())) == "name_taken"


def test_names_that_only_resemble_each_other_can_share_a_room():
    assert len(Game("Ian", "Lan", "Ali", "Al", "José", "Jose", "李明", "李朋").room.present) == 8


def test_generated_names_do_not_run_out_in_the_largest_room():
    game = Game(generated_names=True)
    for number in range(2000):
        game.do(commands.Join("Rude", f"token {number}", game.link(), seed=number * 7919))
    given = [seat.name for seat in game.room.present.values()]
    assert len(set(given)) == 2000
    assert all(names.tidy(name) == name != "Rude" for name in given)
    assert game.refusal(commands.Join("", "one more", game.link())) == "room_full"

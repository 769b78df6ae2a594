"""A competition between classes, played by the pure rules."""

from race24_server.game import commands
from race24_server.views import info
from tests.support.game import Game

YEARS = [{"name": "Year 5", "classes": ["5A", "5B"]}, {"name": "Year 6", "classes": ["6A", "6B"]}]


def school(*, each, classes=("5A", "5B"), absent=(), **settings):
    """A room with `each` pupils of every class on its list. They are named `5A-0` and so on."""
    game = Game(**{"mode": "tables", "stages": True, "rounds": 12} | settings)
    pupils = [
        commands.Pupil(f"{name}-{number}", class_name=name)
        for name in classes
        for number in range(each)
    ]
    game.do(commands.Enrol(tuple(pupils)))
    game.ids |= {seat.name: seat.id for seat in game.room.seats.values()}
    for pupil in pupils:
        if pupil.name not in absent:
            game.join(pupil.name)
    return game


def names_at_tables(game):
    return [sorted(map(game.room.name_of, table)) for table in game.room.match.table_members()]


def names_by_place(game):
    return [game.room.name_of(seat) for seat in game.room.match.places]


def bracket(game, division=0):
    return game.view("")["mode"].brackets[division]


def programme(game):
    return game.view("")["roster"].programme


def at_the_door(game):
    return [one.name for one in info.room(game.room, "", game.now).class_list]


def game_names(game):
    return [seat.name for seat in game.room.present.values()]

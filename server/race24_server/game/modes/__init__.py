"""The modes, one to a file. Nothing outside this folder compares a mode's name."""

from ..mode import Mode
from ..settings import Settings
from .computer import Computer
from .everyone import Everyone
from .first import First
from .knockout import Knockout
from .solo import Solo
from .sprint import SoloSprint, Sprint
from .tables import Tables
from .wall import Wall

MODES: dict[str, Mode] = {
    mode.name: mode
    for mode in (
        First(),
        Everyone(),
        Tables(),
        Sprint(),
        Knockout(),
        Wall(),
        Solo(),
        SoloSprint(),
        Computer(),
    )
}
"""Every mode by its name, in the order that a host is offered them."""


def mode_of(settings: Settings) -> Mode:
    return MODES[settings.mode]

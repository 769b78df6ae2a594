"""The pieces of a view that a mode can use in a part of its own."""

from typing import Literal

from msgspec import Struct

from .commands import snake_case
from .state import Face, Merges, Ms, SeatId

StageName = Literal["heats", "semis", "final"]
Status = Literal["in", "through", "tied", "out"]


class Part(Struct, gc=False, omit_defaults=True):
    """A piece of what a page is sent. A field is left out while it has its default value."""


class ModePart(Part, tag=snake_case):
    """A part that only one mode shows. Only that mode's own file on the page draws it."""


class _WithFace(Part, kw_only=True):
    """A base of its own keeps `face` out of the positional fields of every `Named`."""

    face: Face | None = None
    """The character and the colour, if the player has chosen a face."""


class Named(_WithFace):
    """A seat, as others see it."""

    id: SeatId
    """The seat's id."""
    name: str
    """It is empty for somebody who has been removed."""


class Scorer(Named):
    """A player and their points."""

    score: int


class Finalist(Scorer):
    """A player in a final. The score is of the final alone."""

    ms: Ms | None = None
    """The time of their answer to the last hand. Like the next two fields, it is sent only
    between hands."""
    corrected_ms: Ms | None = None
    """That time under the handicap."""
    merges: Merges | None = None
    """Their answer to the last hand."""


class Stage(Part):
    """Who can still win, in a knockout or a final."""

    left: int | None
    """How many are still in. It is `null` in a knockout's warm-up."""
    is_final: bool
    """Whether the final has begun."""
    finalists: list[Finalist]
    first_to: int | None = None
    """The number of hands that wins the final, if it goes by hands."""
    went_count: int = 0
    """How many the last hand put out."""


class Reached(Part):
    """How far a player has come in a competition."""

    stage: StageName | None
    """The last stage that they were in, or `null` if they came after the heats."""
    points: int
    """Their points in that stage."""
    status: Status
    """It is `in` until their stage is over. Then they go on, play off or go out."""
    division: int = 0
    """The number of their division, from 0."""
    play_off_place: int | None = None
    """Their place in a play-off for a medal, if they solved it."""
    has_prize: bool = False
    """Whether nobody in their division has scored more since going out."""


class DivisionDraw(Part):
    """How one division of a competition would begin."""

    name: str
    players: int
    semifinalists: int
    """How many would go on to the semi-finals. It is 0 for a field that is too small for any."""
    finalists: int
    first_table: int
    """The number of its first table. The others follow in order."""
    tables: list[list[SeatId]]
    """Who would sit at each table."""


class Programme(Part):
    """The plan of a competition, for those on the class list and anybody else who is here."""

    heat_hands: int
    semi_hands: int
    """It is 0 if there are no semi-finals. A small division plays these hands as heats."""
    final_hands: int
    minutes: int
    """About how long it takes, with its breaks and a few play-offs."""
    divisions: list[DivisionDraw]

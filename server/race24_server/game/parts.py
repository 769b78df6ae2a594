"""The pieces of a view that a mode can use in a part of its own."""

from msgspec import Struct

from .commands import snake_case
from .state import Face, Merges, Ms, SeatId


class Part(Struct, gc=False, omit_defaults=True):
    """Something that a page is sent. A field with a default is left out while it has that value."""


class ModePart(Part, tag=snake_case):
    """What one mode shows. Only that mode's own file on the page draws it."""


class _WithFace(Part, kw_only=True):
    face: Face | None = None
    """The character and the colour that the player chose."""


class Named(_WithFace):
    """A seat, as others see it."""

    id: SeatId
    name: str
    """It is empty for somebody who has been removed."""


class Scorer(Named):
    """A player and their points."""

    score: int


class Finalist(Scorer):
    """A player in a final, with the points of the final alone, and between hands their answer."""

    ms: Ms | None = None
    corrected_ms: Ms | None = None
    merges: Merges | None = None


class Stage(Part):
    """Who can still win, in a mode where that is not everybody."""

    left: int | None
    """How many are in. It is `null` while that is not known."""
    is_final: bool
    finalists: list[Finalist]
    first_to: int | None = None
    """The number of hands that wins the final, if it goes by hands."""
    went_count: int = 0
    """How many the last hand put out."""

"""Finding the protocol's Structs, for the generators of the client's types and the reference."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Raw, Struct
from msgspec.structs import fields

from ..game.modes import MODES
from ..game.parts import ModePart
from . import bodies, outgoing
from .view import View

StructType = type[Struct]

VIEW_CHANGES = dict[str, Raw]
"""The type of a message's `view`. Its parts are encoded beforehand, but are those of `View`."""

MESSAGES: list[StructType] = list(outgoing.Message.__subclasses__())
"""What the server sends, apart from the parts in `outgoing.NEWS`."""

MODE_PARTS: list[StructType] = [part for mode in MODES.values() for part in mode.parts]

BODIES: list[StructType] = [
    value
    for value in vars(bodies).values()
    if isinstance(value, type) and issubclass(value, Struct) and value is not Struct
]
"""The answers of the HTTP routes, and the Structs that their fields hold."""


def tag_of(struct: StructType) -> str:
    """Return the `type` that a message or a mode's part has on the wire."""
    return str(struct.__struct_config__.tag)


def in_fields_of(structs: Iterable[StructType]) -> list[StructType]:
    """Return the Structs that the fields of these hold directly."""
    return [inner for outer in structs for field in fields(outer) for inner in _held_by(field.type)]


def reachable_from(roots: Iterable[StructType]) -> list[StructType]:
    """Return the roots and every Struct inside them, each once and the nearest first."""
    found = list(dict.fromkeys(roots))
    for struct in found:  # The list grows on the way.
        for inner in in_fields_of([struct]):
            if inner not in found:
                found.append(inner)
    return found


def _held_by(hint: Any) -> Iterator[StructType]:
    origin = get_origin(hint)
    if hint == VIEW_CHANGES:
        yield View
    elif hint is ModePart:
        yield from MODE_PARTS
    elif origin is Annotated:
        yield from _held_by(get_args(hint)[0])
    elif origin is None and isinstance(hint, type) and issubclass(hint, Struct):
        yield hint
    elif origin is not Literal:
        for argument in get_args(hint):
            yield from _held_by(argument)

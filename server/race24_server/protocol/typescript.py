"""The client's types, made from the Structs.

python -m race24_server.protocol.typescript > client/types/protocol.d.ts
"""

import json
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Raw, Struct
from msgspec.structs import FieldInfo, fields

from race24_solver import Grade, Kind

from ..game.attempts import Outcome
from ..game.modes import MODES
from ..game.parts import ModePart
from ..game.state import Phase
from . import bodies, incoming, outgoing, view

_HEAD = """\
// The protocol. Do not edit: `make format` writes this from server/race24_server/protocol.

type Op = "+" | "-" | "*" | "/" | "^" | "%";
type Merge = [first: number, op: Op, second: number];
"""
_TAIL = """\
type Incoming = { [T in keyof Messages]: Messages[T] & { type: T } }[keyof Messages];
type Outgoing = { [T in keyof Requests]: Requests[T] & { type: T; ref?: string } }[keyof Requests];
"""
_PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
_ALIASES = {
    Grade: "Grade",
    Phase: "Phase",
    Kind: "HandKind",
    Outcome: "Outcome",
    bodies.FeatKind: "FeatKind",
    bodies.Trend: "Trend",
    outgoing.SkipReason: "SkipReason",
    incoming.Reaction: "Reaction",
}


def _type(hint: Any, met: list[type[Struct]]) -> str:
    """Adds each Struct that it names to `met`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _type(arguments[0], met)
    if hint == incoming.SettingChanges:
        return "Partial<Settings>"
    if hint == dict[str, Raw]:
        return f"Partial<{_type(view.View, met)}>"
    if hint is ModePart:
        return " | ".join(_type(part, met) for mode in MODES.values() for part in mode.parts)
    if origin is Literal:
        return _ALIASES.get(hint) or _choices(hint)
    if origin in (Union, UnionType):
        return " | ".join(_type(one, met) for one in arguments)
    if origin is dict:
        return f"Record<string, {_type(arguments[1], met)}>"
    if origin is list or Ellipsis in arguments:
        item = _type(arguments[0], met)
        return f"({item})[]" if " | " in item else f"{item}[]"
    if origin is tuple:
        items = ", ".join(_type(one, met) for one in arguments)
        return "Merge" if items == "number, string, number" else f"[{items}]"
    if hint in _PLAIN:
        return _PLAIN[hint]
    if hint not in met:
        met.append(hint)
    return _name(hint)


def _name(kind: type) -> str:
    """The page has its own meaning for `View`."""
    return "Parts" if kind is view.View else kind.__name__


def _choices(literal: Any) -> str:
    return " | ".join(map(json.dumps, get_args(literal)))


def _fields(kind: type[Struct], met: list[type[Struct]], *, may_omit: bool) -> list[str]:
    tag = [f"type: {json.dumps(kind.__struct_config__.tag)}"] if issubclass(kind, ModePart) else []
    return tag + [_field(field, met, may_omit=may_omit) for field in fields(kind)]


def _field(field: FieldInfo, met: list[type[Struct]], *, may_omit: bool) -> str:
    mark = "?" if may_omit and not field.required else ""
    return f"{field.name}{mark}: {_type(field.type, met)}"


def _block(name: str, members: list[str]) -> str:
    return f"type {name} = {{\n{''.join(f'  {member};{chr(10)}' for member in members)}}};\n"


def generate() -> str:
    kinds = (kind for kind in vars(bodies).values() if isinstance(kind, type))
    met = [kind for kind in kinds if issubclass(kind, Struct) and kind is not Struct]
    sent = [
        f"{k.__struct_config__.tag}: {_type(k, met)}" for k in outgoing.Message.__subclasses__()
    ]
    sent += [f"{name}: {_type(part, met)} & Update" for name, part in outgoing.NEWS.items()]
    taken = []
    for tag, kind in incoming.KINDS.items():
        members = "; ".join(_fields(kind, met, may_omit=True))
        taken.append(f"{tag}: {{ {members} }}" if members else f"{tag}: unknown")
    aliases = [f"type {name} = {_choices(literal)};\n" for literal, name in _ALIASES.items()]
    structs = [  # `met` grows on the way
        _block(_name(kind), _fields(kind, met, may_omit=kind.__struct_config__.omit_defaults))
        for kind in met
    ]
    return "".join(
        [_HEAD, *aliases, *structs, _block("Messages", sent), _block("Requests", taken), _TAIL]
    )


if __name__ == "__main__":
    print(generate(), end="")

"""The client's types, made from the Structs.

python -m race24_server.protocol.typescript > client/types/protocol.d.ts
"""

import json
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct, UnsetType
from msgspec.structs import fields

from race24_solver import Grade, Kind

from ..game.state import Phase
from . import bodies, incoming, outgoing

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
    bodies.Outcome: "Outcome",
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
    if origin is Literal:
        return _ALIASES.get(hint) or _choices(hint)
    if origin in (Union, UnionType):
        return " | ".join(_type(one, met) for one in arguments if one is not UnsetType)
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
    return str(hint.__name__)


def _choices(literal: Any) -> str:
    return " | ".join(map(json.dumps, get_args(literal)))


def _fields(kind: type[Struct], met: list[type[Struct]], *, may_omit: bool) -> list[str]:
    return [
        f"{field.name}{'?' if may_omit and not field.required else ''}: {_type(field.type, met)}"
        for field in fields(kind)
    ]


def _block(name: str, members: list[str]) -> str:
    return f"type {name} = {{\n{''.join(f'  {member};{chr(10)}' for member in members)}}};\n"


def generate() -> str:
    kinds = (kind for kind in vars(bodies).values() if isinstance(kind, type))
    met = [kind for kind in kinds if issubclass(kind, Struct) and kind is not Struct]
    sent = [
        f"{k.__struct_config__.tag}: {_type(k, met)}" for k in outgoing.Message.__subclasses__()
    ]
    taken = []
    for tag, kind in incoming.KINDS.items():
        members = "; ".join(_fields(kind, met, may_omit=True))
        taken.append(f"{tag}: {{ {members} }}" if members else f"{tag}: unknown")
    aliases = [f"type {name} = {_choices(literal)};\n" for literal, name in _ALIASES.items()]
    structs = [  # `met` grows on the way
        _block(kind.__name__, _fields(kind, met, may_omit=kind.__struct_config__.omit_defaults))
        for kind in met
    ]
    return "".join(
        [_HEAD, *aliases, *structs, _block("Messages", sent), _block("Requests", taken), _TAIL]
    )


if __name__ == "__main__":
    print(generate(), end="")

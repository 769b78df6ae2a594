"""Writes the client's TypeScript types from the Structs.

python -m race24_server.protocol.typescript > client/src/net/protocol.ts
"""

import json
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec.structs import FieldInfo, fields

from race24_solver import Grade, Tactic

from ..game.attempts import Outcome
from ..game.parts import ModePart, StageName
from ..game.state import Phase
from . import bodies, incoming, outgoing, structs
from .structs import StructType, tag_of
from .view import View

_HEAD = """\
// The protocol. Do not edit: `make format` writes this from server/race24_server/protocol.

export type Op = "+" | "-" | "*" | "/" | "^" | "%";
export type Merge = [first: number, op: Op, second: number];
"""
_TAIL = """\
export type Incoming = { [T in keyof Messages]: Messages[T] & { type: T } }[keyof Messages];
export type Outgoing = {
  [T in keyof Requests]: Requests[T] & { type: T; ref?: string };
}[keyof Requests];
"""
_PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
_ALIASES = {
    Grade: "Grade",
    Phase: "Phase",
    StageName: "StageName",
    Tactic: "Tactic",
    Outcome: "Outcome",
    bodies.FeatKind: "FeatKind",
    bodies.Trend: "Trend",
    outgoing.SkipReason: "SkipReason",
    incoming.Reaction: "Reaction",
}


def generate() -> str:
    """Return the text of client/src/net/protocol.ts."""
    aliases = [f"export type {name} = {_choices(literal)};\n" for literal, name in _ALIASES.items()]
    in_requests = structs.in_fields_of(incoming.KINDS.values())
    roots = [*structs.BODIES, *structs.MESSAGES, *outgoing.NEWS.values(), *in_requests]
    declarations = [_declaration(struct) for struct in structs.reachable_from(roots)]
    messages = [f"{tag_of(message)}: {_name(message)}" for message in structs.MESSAGES]
    messages += [f"{tag}: {_name(part)} & Update" for tag, part in outgoing.NEWS.items()]
    requests = [f"{tag}: {_request(struct)}" for tag, struct in incoming.KINDS.items()]
    tables = [_block("Messages", messages), _block("Requests", requests)]
    return "".join([_HEAD, *aliases, *declarations, *tables, _TAIL])


def _declaration(struct: StructType) -> str:
    return _block(_name(struct), _fields(struct, may_omit=struct.__struct_config__.omit_defaults))


def _request(struct: StructType) -> str:
    members = "; ".join(_fields(struct, may_omit=True))
    return f"{{ {members} }}" if members else "unknown"


def _block(name: str, members: list[str]) -> str:
    body = "".join(f"  {member};\n" for member in members)
    return f"export type {name} = {{\n{body}}};\n"


def _fields(struct: StructType, *, may_omit: bool) -> list[str]:
    tag = [f"type: {json.dumps(tag_of(struct))}"] if issubclass(struct, ModePart) else []
    return tag + [_field(field, may_omit=may_omit) for field in fields(struct)]


def _field(field: FieldInfo, *, may_omit: bool) -> str:
    mark = "?" if may_omit and not field.required else ""
    return f"{field.name}{mark}: {_type(field.type)}"


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _type(arguments[0])
    if hint == incoming.SettingChanges:
        return "Partial<Settings>"
    if hint == structs.VIEW_CHANGES:
        return f"Partial<{_name(View)}>"
    if hint is ModePart:
        return " | ".join(map(_name, structs.MODE_PARTS))
    if origin is Literal:
        return _ALIASES.get(hint) or _choices(hint)
    if origin in (Union, UnionType):
        return " | ".join(map(_type, arguments))
    if origin is dict:
        return f"Record<string, {_type(arguments[1])}>"
    if origin is list or Ellipsis in arguments:
        item = _type(arguments[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if origin is tuple:
        items = ", ".join(map(_type, arguments))
        return "Merge" if items == "number, string, number" else f"[{items}]"
    return _PLAIN.get(hint) or _name(hint)


def _name(struct: StructType) -> str:
    """`View` is called `Parts`, because the page uses the name `View` for something else."""
    return "Parts" if struct is View else struct.__name__


def _choices(literal: Any) -> str:
    return " | ".join(map(json.dumps, get_args(literal)))


if __name__ == "__main__":
    print(generate(), end="")

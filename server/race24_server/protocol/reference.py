"""Writes the protocol's reference from the Structs and their docstrings, which are Markdown.

python -m race24_server.protocol.reference > docs/reference.md
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.structs import FieldInfo, fields

from ..game import guards
from ..game.configuring import RANGES
from ..game.decide import RULES
from ..game.mode import Guard, Traits
from ..game.modes import MODES
from ..game.parts import ModePart, Named, Scorer
from ..game.settings import LIVE, OpenSettings, Settings
from ..game.state import Merge
from . import codes, docstrings, incoming, outgoing, structs
from .outgoing import CloseCode
from .structs import StructType, tag_of
from .view import Player, View

Blocks = Iterator[str]
"""Headings, paragraphs and tables, which the page parts with empty lines."""

_HEAD = f"""\
# Reference

<!-- Do not edit: `make format` writes this from server/race24_server/protocol. -->

This page has every message and field of protocol {outgoing.PROTOCOL}. [Protocol](protocol.md) says
how to use them, and [HTTP](http.md) has the routes.

A field that has a default may be left out, by a client and by the server. A name that ends in
`_at` is a moment in Unix milliseconds on the server's clock, and one that ends in `ms` is a
duration in milliseconds."""

_ABOUT_REQUESTS = """\
Any of these may get [`error`](#receive-error). One that names no answer gets
[`done`](#receive-done) if it has a `ref`, and its effects show in the view. Where only some may
send a message, the others get `not_host` or `not_playing`."""

_SENDERS: dict[Guard, str] = {
    guards.anybody: "",
    guards.player: "Only a player may send it.",
    guards.racer: "Only a player may send it.",
    guards.host: "Only the host may send it.",
    guards.host_or_stand_in: "The host may send it, and so may a [stand-in](#standin).",
    guards.may_start: "The host may send it, and so may a [stand-in](#standin).",
}
_PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "`null`"}
_CHOICES = (Literal, Union, UnionType)

_OWN_SECTIONS: dict[StructType, str] = {View: "the-view", Settings: "settings", Traits: "traits"}
"""The anchors of the Structs that have a whole section to themselves."""

_DESCRIBED_BASES: dict[type, str] = {
    Named: "[Named](#named)",
    Scorer: "[Scorer](#scorer)",
    Player: "[Player](#player)",
    OpenSettings: "the other [settings](#settings)",
}
"""The bases whose fields are described once, and not again for each Struct that extends them."""


def generate() -> str:
    """Return the text of docs/reference.md."""
    in_view = structs.reachable_from([View])
    on_socket = structs.in_fields_of([*incoming.KINDS.values(), *structs.MESSAGES])
    in_messages = [one for one in structs.reachable_from(on_socket) if one not in in_view]
    over_http = structs.reachable_from(structs.BODIES)
    sections = {
        "What a client sends": _requests(),
        "What the server sends": _messages(),
        "The view": _view(in_view),
        "Objects in messages": _objects(in_messages),
        "Settings": _settings(),
        "Traits": _traits(),
        "Modes": _modes(),
        "Errors": _errors(),
        "Close codes": _close_codes(),
        "HTTP answers": _objects(one for one in over_http if one not in in_view + in_messages),
    }
    blocks = [_HEAD, "\n".join(f"- [{title}](#{_anchor(title)})" for title in sections)]
    for title, section in sections.items():
        blocks += [f"## {title}", *section]
    return "\n\n".join(filter(None, blocks)) + "\n"


# The sections.


def _requests() -> Blocks:
    yield _ABOUT_REQUESTS
    yield _index("send", incoming.KINDS)
    for tag, request in sorted(incoming.KINDS.items()):
        yield f"### Send `{tag}`"
        text = docstrings.of_class(request)
        yield re.sub(r"(The\sanswer\sis\s)`(\w+)`", r"\1[`\2`](#receive-\2)", text)
        yield _who_may_send(tag)
        yield _field_table(request, fields(request), has_defaults=True)


def _who_may_send(tag: str) -> str:
    """Say what the guard of the command with this tag allows.

    A message that has no such command says who may send it in its own docstring.
    """
    tables = [RULES]
    for mode in MODES.values():
        tables += [mode.commands, mode.pacing.commands]
    sentences = {
        _SENDERS[guard]
        for table in tables
        for command, (guard, _) in table.items()
        if tag_of(command) == tag
    }
    return " ".join(sorted(sentences))


def _messages() -> Blocks:
    messages = {tag_of(message): message for message in structs.MESSAGES}
    yield _index("receive", [*messages, *outgoing.NEWS])
    for tag, struct in sorted([*messages.items(), *outgoing.NEWS.items()]):
        yield f"### Receive `{tag}`"
        if tag in messages:
            yield from _description(struct)
        else:
            yield (
                f"The view's part `{tag}`, at the moment when it happens. The message has the\n"
                f"fields of {_type(struct)}, with `view` and `now` as in"
                " [`update`](#receive-update)."
            )


def _view(in_view: Iterable[StructType]) -> Blocks:
    yield from _description(View)
    yield from _objects(one for one in in_view if one not in structs.MODE_PARTS)


def _objects(objects: Iterable[StructType]) -> Blocks:
    for struct in sorted(objects, key=lambda struct: struct.__name__):
        if struct not in _OWN_SECTIONS:
            yield f"### {struct.__name__}"
            yield from _description(struct)


def _settings() -> Blocks:
    yield docstrings.of_class(Settings)
    yield "A live setting may change during a match."
    rows = [
        [
            f"`{field.name}`",
            _values_of_setting(field),
            _default_of_setting(field),
            "yes" if field.name in LIVE else "",
            docstrings.of_field(Settings, field.name),
        ]
        for field in fields(Settings)
    ]
    yield _table(["Setting", "Values", "Default", "Live", "Meaning"], rows)


def _values_of_setting(field: FieldInfo) -> str:
    if field.name == "mode":
        return _either(map(_json, MODES))
    if field.name not in RANGES:
        return _type(field.type)
    lowest, highest = RANGES[field.name]
    number, *others = get_args(field.type) or [field.type]
    return _either([f"{_type(number)} from {lowest} to {highest}", *map(_type, others)])


def _default_of_setting(field: FieldInfo) -> str:
    in_modes = [
        f"{_json(mode.defaults[field.name])} in `{name}`"
        for name, mode in MODES.items()
        if field.name in mode.defaults
    ]
    return "; ".join([_default(field), *in_modes])


def _traits() -> Blocks:
    yield docstrings.of_class(Traits)
    rows = []
    for trait in Traits.__struct_fields__:
        modes = [name for name, mode in MODES.items() if getattr(mode.traits, trait)]
        rows.append([f"`{trait}`", docstrings.of_field(Traits, trait), _names(modes)])
    yield _table(["Trait", "If true", "Modes"], rows)


def _modes() -> Blocks:
    yield "Some modes have commands of their own, and parts in the view's `mode` and `me.mode`."
    rows = [
        [
            f"`{name}`",
            _index("send", map(tag_of, mode.commands)),
            ", ".join(map(_type, mode.parts)),
        ]
        for name, mode in MODES.items()
        if mode.commands or mode.parts
    ]
    yield _table(["Mode", "Commands", "Parts"], rows)
    yield from _objects(structs.MODE_PARTS)


def _errors() -> Blocks:
    yield "An [`error`](#receive-error) and a refused HTTP request have one of these codes."
    yield _code_table(codes.ERRORS)
    yield "### Wrong answers"
    yield "A [`verdict`](#receive-verdict) whose status is `wrong` has one of these codes."
    yield _code_table(codes.WRONG_ANSWERS)
    yield "### Problems in lists"
    yield f"A {_type(outgoing.LineProblem)} has one of these codes."
    yield _code_table(codes.LINE_PROBLEMS)


def _close_codes() -> Blocks:
    yield _code_table({str(code): docstrings.of_field(CloseCode, code.name) for code in CloseCode})


# One Struct.


def _description(struct: StructType) -> Blocks:
    yield docstrings.of_class(struct)
    if issubclass(struct, ModePart):
        yield f"Its `type` is {_json(tag_of(struct))}."
    own, base = list(fields(struct)), struct.__bases__[0]
    if base in _DESCRIBED_BASES:
        inherited = {field.name for field in fields(base)}
        own = [field for field in own if field.name not in inherited]
        yield f"It has the fields of {_DESCRIBED_BASES[base]}{', and these:' if own else '.'}"
    yield _field_table(struct, own, has_defaults=struct.__struct_config__.omit_defaults)


def _field_table(struct: StructType, listed: Iterable[FieldInfo], *, has_defaults: bool) -> str:
    rows = [
        [
            f"`{field.name}`",
            _type(field.type),
            _default(field) if has_defaults else "",
            docstrings.of_field(struct, field.name),
        ]
        for field in listed
    ]
    return _table(["Field", "Type", "Default", "Meaning"], rows)


def _default(field: FieldInfo) -> str:
    if field.required:
        return ""
    if field.default_factory is not msgspec.NODEFAULT:
        return _json(field.default_factory())
    return _json(field.default)


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _type(arguments[0]) + _limits(arguments[0], arguments[1])
    if hint == incoming.SettingChanges:
        return "some [settings](#settings)"
    if hint == structs.VIEW_CHANGES:
        return "parts of [the view](#the-view)"
    if hint is ModePart:
        return "a [mode's part](#modes)"
    if origin in _CHOICES:
        return _either(_choices(hint))
    if origin is dict:
        return f"map from {_inner_type(arguments[0])} to {_inner_type(arguments[1])}"
    if origin is list or Ellipsis in arguments:
        return f"list of {_inner_type(arguments[0])}"
    if origin is tuple:
        if tuple(map(_without_limits, arguments)) == get_args(Merge):
            return "[merge](protocol.md#merges)"
        return f"\\[{', '.join(map(_type, arguments))}\\]"
    if hint in _PLAIN:
        return _PLAIN[hint]
    return f"[{hint.__name__}](#{_OWN_SECTIONS.get(hint) or _anchor(hint.__name__)})"


def _choices(hint: Any) -> list[str]:
    """List a type's alternatives, with those of a `Literal` inside a union among them."""
    if get_origin(hint) is Literal:
        return [_json(value) for value in get_args(hint)]
    if get_origin(hint) in _CHOICES:
        return [choice for one in get_args(hint) for choice in _choices(one)]
    return [_type(hint)]


def _inner_type(hint: Any) -> str:
    """Put a choice in brackets, so that it cannot be read as a choice of the outer type."""
    return f"({_type(hint)})" if get_origin(hint) in _CHOICES else _type(hint)


def _without_limits(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint


def _limits(hint: Any, meta: Meta) -> str:
    if meta.max_length is not None:
        return f" (up to {meta.max_length}{' characters' if hint is str else ''})"
    if meta.ge is not None:
        return f" from {meta.ge} to {meta.le if meta.lt is None else meta.lt - 1}"
    return ""


# Markdown.


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Lay out a table, without the columns that are empty in every row."""
    if not rows:
        return ""
    used = [column for column in range(len(titles)) if any(row[column] for row in rows)]
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join(f"| {' | '.join(line[column] for column in used)} |" for line in lines)


def _code_table(meanings: Mapping[str, str]) -> str:
    return _table(["Code", "Meaning"], [[f"`{code}`", text] for code, text in meanings.items()])


def _index(direction: Literal["send", "receive"], tags: Iterable[str]) -> str:
    return ", ".join(f"[`{tag}`](#{direction}-{tag})" for tag in sorted(tags))


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _json(value: object) -> str:
    return f"`{json.dumps(value)}`"


if __name__ == "__main__":
    sys.stdout.buffer.write(generate().encode())  # It is UTF-8 whatever the locale is.

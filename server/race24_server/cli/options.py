"""Flags and environment variables for the fields of `Config`."""

import argparse
import dataclasses
import os
import re
import shlex
from collections.abc import Callable, Collection
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..config import SECRET_FORM, Config
from .failure import Misuse


def add_options(parser: argparse.ArgumentParser, only: Collection[str] | None = None) -> None:
    for field in dataclasses.fields(Config):
        if only is not None and field.name not in only:
            continue
        if field.type is bool:
            parser.add_argument(
                _flag(field.name), action="store_const", const="true", help=field.metadata["help"]
            )
        else:
            default = f" (default: {field.default})".replace("%", "%%") if field.default else ""
            parser.add_argument(
                _flag(field.name),
                metavar=field.metadata["metavar"],
                help=field.metadata["help"] + default,
            )


def read_config(arguments: argparse.Namespace) -> Config:
    """Build the configuration from flags and environment variables.

    A flag wins over its variable, and `--data-dir` wins over a Redis named only by a variable.
    """
    given = {name: text for name, text in vars(arguments).items() if text is not None}
    if "data_dir" in given:
        given.setdefault("redis", "")
    values = {}
    for field in dataclasses.fields(Config):
        variable = f"RACE24_{field.name.upper()}"
        text = given.get(field.name, os.environ.get(variable) or None)
        if text is not None:
            try:
                read = _READERS.get(field.name, _BY_TYPE[field.type])
                values[field.name] = read(text)
            except ValueError as error:
                source = _flag(field.name) if field.name in given else variable
                raise Misuse(f"{source}: {error}.") from None
    return dataclasses.replace(Config(), **values)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise ValueError(f"{text!r} is not a whole number above 0")
    return int(text)


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise ValueError(f"{text!r} is neither true nor false")
    return text.lower() in ("true", "1")


def _host(text: str) -> str:
    """Return an address in its shortest form, so that `[::]` and `::0` are known to be `::`."""
    try:
        return str(ip_address(text.removeprefix("[").removesuffix("]")))
    except ValueError:
        return text


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ValueError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _public_url(text: str) -> str:
    if not text:
        return ""
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
        raise ValueError(f"{text!r} is not an address such as https://race.example.org/")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"


def _networks(text: str) -> str:
    for network in text.replace(",", " ").split():
        ip_network(network, strict=False)
    return text


def _either(one: str, other: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in (one, other):
            raise ValueError(f"{text!r} is neither {one} nor {other}")
        return text

    return read


def _command(text: str) -> str:
    if not shlex.split(text):
        raise ValueError("it is empty")
    if "{port}" not in text:
        raise ValueError("write {port} in place of the port, as the tunnel gets one of its own")
    return text


def _secret(text: str) -> str:
    if not SECRET_FORM.fullmatch(text):
        raise ValueError("it must be 16 to 100 letters, digits, dashes or underscores")
    return text


def _header_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]+", text):
        raise ValueError(f"{text!r} is not a header's name, such as X-Forwarded-For")
    return text


_Reader = Callable[[str], Any]
_BY_TYPE: dict[object, _Reader] = {
    str: str,
    int: _count,
    bool: _switch,
    Path: lambda text: Path(text).expanduser(),
}
_READERS: dict[str, _Reader] = {
    "host": _host,
    "port": _port,
    "public_url": _public_url,
    "owner_secret": _secret,
    "trusted_proxies": _networks,
    "visitor_header": _header_name,
    "metrics_from": _networks,
    "log_format": _either("text", "json"),
    "who_creates": _either("machine", "anyone"),
    "tunnel_command": _command,
}

"""Imports point inward."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

PLAIN = {"config", "limits", "metrics"}
MAY_IMPORT = {
    "race24_solver": set(),
    "game": {"race24_solver", "msgspec"},
    "store": {"msgspec", "redis", "sqlite3"},
    "reports": {"game", "race24_solver", "msgspec", "xlsxwriter"},
    "rooms": {"game", "store", "reports", "race24_solver", "msgspec", *PLAIN},
    "backup": {"game", "rooms", "store", "msgspec", "version"},
    "net": {
        *("rooms", "reports", "game", "store", "race24_solver", "version", *PLAIN),
        *("msgspec", "websockets", "segno", "ifaddr", "prometheus_client"),
    },
}
IMPURE = {"asyncio", "datetime", "io", "logging", "os", "pathlib", "secrets", "socket", "sys"}
NOT_FOR_THE_RULES = IMPURE | {"random", "time"}


def imports_of(layer):
    """The layers and libraries that it imports, and the full names."""
    top = ROOT / ("solver" if layer == "race24_solver" else "server")
    folder = top / layer if layer == "race24_solver" else top / "race24_server" / layer
    found = set()
    for file in folder.rglob("*.py"):
        package = ".".join(file.relative_to(top).parent.parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                found.update(f"{module}.{alias.name}" for alias in node.names)
    assert found, f"{folder} is empty"
    return {name.removeprefix("race24_server.").partition(".")[0] for name in found} - {
        layer
    }, found


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_each_layer_imports_only_what_is_inside_it(layer):
    everybodys = sys.stdlib_module_names - {"sqlite3"}
    assert imports_of(layer)[0] - everybodys <= MAY_IMPORT[layer]


def test_the_rules_have_no_io_clock_or_randomness():
    assert not imports_of("game")[0] & NOT_FOR_THE_RULES
    assert not imports_of("race24_solver")[0] & IMPURE


@pytest.mark.parametrize("layer", ["rooms", "backup", "net"])
def test_only_the_contract_of_the_stores_is_known_outside_them(layer):
    of_stores = {name for name in imports_of(layer)[1] if name.startswith("race24_server.store.")}
    assert {name.split(".")[2] for name in of_stores} == {"contract"}

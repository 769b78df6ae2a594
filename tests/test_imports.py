"""Imports point inward, just as the table in docs/architecture.md says."""

import ast
import graphlib
import re
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SERVER = ROOT / "server" / "race24_server"

LIBRARIES = {
    "race24_solver": set(),
    "store": {"msgspec", "redis", "sqlite3"},
    "game": {"msgspec", "regex"},
    "lists": {"chardet", "python_calamine", "xlrd"},
    "reports": {"msgspec", "xlsxwriter"},
    "net": {"msgspec", "h11", "websockets", "segno", "ifaddr", "prometheus_client", "certifi"},
    "cli": {"msgspec", "segno", "uvloop"},
}
"""Any other folder has only msgspec."""

IMPURE = {"asyncio", "datetime", "io", "logging", "os", "pathlib", "secrets", "socket", "sys"}
NOT_FOR_THE_RULES = IMPURE | {"random", "time"}


def documented():
    """Each folder of the server in the table, with those that it imports."""
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)/` \|.*\|(.*)\|$", page.split("## The client")[0], re.MULTILINE)
    return {folder: set(re.findall(r"\w+", imports)) - {"nothing"} for folder, imports in rows}


def folders(top):
    return {path.relative_to(top).parts[0] for path in top.glob("*/**/*.py")}


def imports_in(file):
    top = ROOT / file.relative_to(ROOT).parts[0]
    package = ".".join(file.relative_to(top).parent.parts)
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_of(folder):
    path = ROOT / "solver" / folder if folder == "race24_solver" else SERVER / folder
    return {name for file in path.rglob("*.py") for name in imports_in(file)}


def outside(folder):
    return {name.partition(".")[0] for name in imports_of(folder)} - {
        "race24_server",
        "race24_solver",
    }


def test_the_page_has_every_folder_and_no_other():
    assert folders(SERVER) == documented().keys()


def test_an_unknown_folder_would_be_noticed(tmp_path):
    (tmp_path / "extras").mkdir()
    (tmp_path / "extras" / "thing.py").touch()
    assert folders(tmp_path) - documented().keys() == {"extras"}


@pytest.mark.parametrize("folder", documented())
def test_each_folder_imports_just_those_that_the_page_says(folder):
    ours = {name.split(".")[1] for name in imports_of(folder) if name.startswith("race24_server.")}
    assert (ours & folders(SERVER)) - {folder} == documented()[folder]


@pytest.mark.parametrize("folder", [*documented(), "race24_solver"])
def test_each_library_stays_in_its_folder(folder):
    everybodys = sys.stdlib_module_names - {"sqlite3"}
    assert outside(folder) - everybodys <= LIBRARIES.get(folder, {"msgspec"})


def test_no_folders_and_no_files_import_each_other_in_a_circle():
    files = {
        ".".join(file.relative_to(SERVER.parent).with_suffix("").parts): file
        for file in SERVER.rglob("*.py")
    }
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports_in(file)}
        for module, file in files.items()
    }
    for graph in (needs, documented()):
        assert list(graphlib.TopologicalSorter(graph).static_order())


def test_the_rules_and_the_views_have_no_io_clock_or_randomness():
    assert not (outside("game") | outside("views")) & NOT_FOR_THE_RULES
    assert not outside("race24_solver") & IMPURE
    assert not any(name.startswith("race24_server") for name in imports_of("race24_solver"))


@pytest.mark.parametrize("folder", sorted(documented().keys() - {"store", "cli"}))
def test_only_the_contract_of_the_stores_is_known_outside_them(folder):
    of_stores = {name for name in imports_of(folder) if name.startswith("race24_server.store.")}
    assert {name.split(".")[2] for name in of_stores} <= {"contract"}

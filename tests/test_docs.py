"""The manual against the product."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from race24_server.game.mode import Traits
from race24_server.game.parts import Named, Part, Scorer
from race24_server.game.settings import Settings
from race24_server.net.routes import ROUTES
from race24_server.protocol import (
    bodies,
    codes,
    docstrings,
    incoming,
    reference,
    structs,
    typescript,
)
from race24_server.protocol.outgoing import CloseCode
from race24_server.protocol.view import View
from tests.support.bots import QUICK, Bots

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PROTOCOL = (ROOT / "docs" / "protocol.md").read_text("utf-8")
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_reference_is_that_of_the_code():
    assert reference.generate() == REFERENCE, "Run `make format`."


def test_no_two_headings_of_the_reference_share_an_anchor():
    headings = re.findall(r"^#+ ", REFERENCE, re.MULTILINE)
    assert len(headings) == len(anchors(ROOT / "docs" / "reference.md"))


def test_the_reference_has_every_field_that_is_on_the_wire():
    roots = [*incoming.KINDS.values(), *structs.MESSAGES, *structs.BODIES]
    names = {name for struct in structs.reachable_from(roots) for name in struct.__struct_fields__}
    assert {name for name in names if f"\n| `{name}` |" not in REFERENCE} == set()


def test_every_message_part_and_http_answer_has_a_docstring():
    parts = [one for one in structs.reachable_from(structs.MESSAGES) if issubclass(one, Part)]
    answers = [one for one in structs.BODIES if one.__module__ == bodies.__name__]
    described = [*incoming.KINDS.values(), *structs.MESSAGES, *parts, *answers]
    assert [struct for struct in described if not docstrings.of_class(struct)] == []


@pytest.mark.parametrize("struct", [View, Settings, Traits])
def test_every_named_part_setting_and_trait_has_a_docstring(struct):
    names = struct.__struct_fields__
    assert [name for name in names if not docstrings.of_field(struct, name)] == []


def test_every_close_code_has_a_docstring():
    assert [code for code in CloseCode if not docstrings.of_field(CloseCode, code.name)] == []


def test_a_docstring_is_not_borrowed_from_a_base_or_a_neighbour():
    class Undocumented(Part):
        pass

    assert docstrings.of_class(Undocumented) == ""
    assert docstrings.of_field(Named, "id") == "The seat's id."
    assert docstrings.of_field(Scorer, "id") == "The seat's id."
    assert docstrings.of_field(Scorer, "score") == ""


def source():
    """The server and the solver, without the tables of codes."""
    files = [*(ROOT / "server").rglob("*.py"), *(ROOT / "solver").rglob("*.py")]
    return "".join(file.read_text("utf-8") for file in files if not file.samefile(codes.__file__))


@pytest.mark.parametrize(
    ("before_the_code", "listed"),
    [
        (r"\bRefusal\(", codes.ERRORS | codes.LINE_PROBLEMS),
        (r"\bRateLimit\([^\"]*", codes.ERRORS),
        (r"\bWrong(?:Answer)?\(", codes.WRONG_ANSWERS),
    ],
    ids=["refusals", "limits", "wrong answers"],
)
def test_the_reference_has_every_code_that_the_source_uses(before_the_code, listed):
    used = set(re.findall(before_the_code + r'\s*"(\w+)"', source()))
    assert used
    assert used - listed.keys() == set()
    assert {code for code in used if f"\n| `{code}` |" not in REFERENCE} == set()


def test_the_source_uses_every_code_that_is_listed():
    listed, text = codes.ERRORS | codes.WRONG_ANSWERS | codes.LINE_PROBLEMS, source()
    assert {code for code in listed if f'"{code}"' not in text} == set()


def test_the_http_page_has_just_the_routes_that_there_are():
    page = (ROOT / "docs" / "http.md").read_text("utf-8")
    found = set()
    for post, path in re.findall(r"^\| `(POST )?([a-z.][^`?]*)", page, re.MULTILINE):
        method = "POST" if post else "GET"
        example = "" if path == "." else path.replace("/N", "/1")
        (route,) = (r for r in ROUTES if r.method == method and re.fullmatch(r.path, example))
        found.add(route)
    assert found == set(ROUTES)


def test_the_clients_types_are_those_of_the_protocol():
    written = (ROOT / "client" / "src" / "net" / "protocol.ts").read_text("utf-8")
    assert written == typescript.generate(), "Run `make format`."


@pytest.mark.parametrize(
    ("settings", "hands"),
    [
        ({"rounds": 2}, 2),
        ({"mode": "sprint", "hands": [[4, 6, 7, 8]] * 70}, 70),
        ({"mode": "knockout"}, 4),
    ],
    ids=["rounds", "a sprint of more hands than a socket may send at once", "a knockout"],
)
async def test_the_example_bot_wins_a_match(sqlite_game_server, settings, hands):
    (code,) = re.findall(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)
    async with Bots(sqlite_game_server.ws_url) as bots:
        host = await bots.create(None, **settings, **QUICK)
        bot = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", code, bots.ws_url, host.room),
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"no_proxy": "127.0.0.1"},
        )
        await host.shown("crowd", present=1)
        await host.send("start")
        printed, _ = await bot.communicate()
    assert (printed.count(b"Bot wins with"), bot.returncode) == (hands, 0)

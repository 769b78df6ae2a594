"""The manual against the product."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from msgspec import Struct

from race24_server.game.settings import Settings
from race24_server.protocol import bodies, incoming, outgoing, typescript
from tests.support.bots import QUICK, Bots

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PROTOCOL = (ROOT / "docs" / "protocol.md").read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_protocol_has_every_setting_and_error():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server").rglob("*.py"))
    errors = re.findall(r'Refusal\(\s*"(\w+)"', source)
    names = {*Settings.__struct_fields__, *errors}
    assert {name for name in names if f"`{name}`" not in PROTOCOL} == set()


def rows(*sections):
    """The tables of these sections, by each row's first cell."""
    text = "".join(PROTOCOL.split(f"\n## {title}\n")[1].split("\n## ")[0] for title in sections)
    return dict(re.findall(r"^\| `(\w+)` \|(.*)", text, re.MULTILINE))


def missing(fields, text):
    return {field for field in fields if not re.search(rf"[`{{ ]{field}[`?,}}]", text)}


def test_the_protocol_has_just_the_messages_that_there_are_each_with_its_fields():
    sent = {kind.__struct_config__.tag: kind for kind in outgoing.Message.__subclasses__()}
    for kinds, told in (
        (incoming.KINDS, rows("Entering a room", "Playing", "Hosting")),
        (sent, rows("What the server sends")),
    ):
        assert kinds.keys() == told.keys()
        for tag, kind in kinds.items():
            assert missing(kind.__struct_fields__, told[tag]) == set(), tag


def test_the_protocol_has_every_field_within_a_message_or_a_routes_answer():
    kinds = [*vars(outgoing).values(), *vars(bodies).values()]
    structs = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Struct)]
    fields = {field for kind in structs for field in kind.__struct_fields__}
    assert missing(fields, PROTOCOL) == set()


def test_the_clients_types_are_those_of_the_protocol():
    written = (ROOT / "client" / "types" / "protocol.d.ts").read_text("utf-8")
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

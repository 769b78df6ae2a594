"""The manual against the product."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from race24_server.game.settings import Settings
from race24_server.rooms import wire
from tests.support.bots import QUICK, Bots

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


def test_the_protocol_has_every_message_setting_and_error():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server").rglob("*.py"))
    sent = re.findall(r'"type": "(\w+)"', source)
    errors = re.findall(r'Refusal\(\s*"(\w+)"', source)
    names = {*wire._TYPES, *Settings.__struct_fields__, *sent, *errors}
    assert {name for name in names if f"`{name}`" not in PROTOCOL} == set()


async def test_the_example_bot_wins_a_match(sqlite_game_server):
    (code,) = re.findall(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)
    async with Bots(sqlite_game_server.ws_url) as bots:
        host = await bots.create(None, rounds=2, **QUICK)
        bot = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", code, bots.ws_url, host.room),
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"no_proxy": "127.0.0.1"},
        )
        await host.expect("crowd", present=1)
        await host.send("start")
        printed, _ = await bot.communicate()
    assert (printed.count(b"Bot wins with"), bot.returncode) == (2, 0)

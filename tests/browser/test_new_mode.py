"""A mode is one file on the server, and one on the page."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.copies import ClientCopy
from tests.browser.matches import HAND, order
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

HERE = Path(__file__).parent


@pytest.fixture
def server(start_server, tmp_path):
    client = ClientCopy(tmp_path)
    shutil.copy(HERE / "toy_mode.tsx", client.path("modes/betting.tsx"))
    client.replace("modes/registry.ts", "import ", 'import betting from "./betting.tsx";\nimport ')
    client.replace("modes/registry.ts", "  first,", "  betting,\n  first,")
    program = [sys.executable, HERE.parent / "game" / "toy_mode.py"]
    return start_server(program=program, env=client.build())


async def test_a_toy_mode_shows_its_own_parts_on_a_phone_and_on_the_wall(devices, bots, server):
    host = await bots.create(None, mode="betting", occasion="party", hands=[HAND], **STEPWISE)
    phone, wall = [await devices.blank() for _ in range(2)]
    await (await phone.go(f"#{host.room}")).join_as("Ann")
    await wall.go(f"#{host.room}/projector/{host.welcome['projector']}")
    await order(host, "start")
    await phone.sees("Worth 10")
    await expect(wall.page.locator(".wall-race")).to_be_visible()
    await expect(wall.page.locator("main")).not_to_contain_text("Doubled")
    await phone.page.get_by_role("button", name="Bet").click()
    await phone.sees("Worth 20")
    await wall.sees("Doubled for Ann")
    await wall.page.reload()
    await wall.sees("Doubled for Ann")

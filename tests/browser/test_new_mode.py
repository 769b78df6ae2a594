"""A mode is one file on the server, and one on the page."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from tests.browser.matches import HAND, order
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

HERE = Path(__file__).parent
LISTED = "first:"


@pytest.fixture
def server(start_server):
    return start_server(program=[sys.executable, HERE.parent / "game" / "toy_mode.py"])


async def with_the_toy(devices, server):
    """A browser whose list of modes has one more line."""

    async def add_the_line(route):
        listing = server.get(urlsplit(route.request.url).path[1:]).body.decode()
        line = 'betting: () => import("./betting.js"),'
        await route.fulfill(
            body=listing.replace(LISTED, line + LISTED, 1),
            content_type="text/javascript",
        )

    tab = await devices.blank()
    await tab.page.route("**/modes/registry.js", add_the_line)
    await tab.page.route(
        "**/modes/betting.js", lambda route: route.fulfill(path=HERE / "toy_mode.js")
    )
    return tab


async def test_a_toy_mode_shows_its_own_parts_on_a_phone_and_on_the_wall(devices, bots, server):
    host = await bots.create(None, mode="betting", occasion="party", hands=[HAND], **STEPWISE)
    phone, wall = [await with_the_toy(devices, server) for _ in range(2)]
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

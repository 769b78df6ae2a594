"""The page takes limits, modes and the fate of its commands from the server, and guesses none."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.relay import Relay
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser


async def rewrite_frames(tab, up=lambda frame: frame, down=lambda frame: frame):
    def relay(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda frame: server_side.send(up(frame)))
        server_side.on_message(lambda frame: page_side.send(down(frame)))

    await tab.page.route_web_socket("**/ws", relay)


async def test_forms_wait_for_the_limits_and_ask_again_after_a_failure(devices, server):
    info = json.loads(server.get("api/info").body)
    info["limits"]["settings"]["rounds"] = [2, 40]
    info["defaults"]["rounds"] = 7
    tab = await devices.blank()
    await tab.page.route("**/api/info", lambda route: route.fulfill(json=info))
    await tab.page.route("**/api/info", lambda route: route.abort(), times=2)
    await tab.go("#/create/class")
    await tab.make_room()
    await tab.pick_game("mode.first")
    await expect(tab.field("set.rounds")).to_have_value("7")
    await expect(tab.field("set.rounds")).to_have_attribute("max", "40")


async def test_mode_that_the_page_does_not_know_plays_with_the_defaults(devices, bots):
    host = await bots.create(None, mode="everyone", hands=[[4, 6, 7, 8]], **STEPWISE)
    al = await devices.blank()
    await rewrite_frames(al, down=lambda frame: frame.replace('"everyone"', '"relay"'))
    await (await al.go(f"#{host.room}")).join_as("Al")
    await al.sees("relay · 1 chosen hand")
    await host.send("start")
    await al.solve()
    await expect(al.heading).to_have_text("You were first!")
    await host.send("next")
    await expect(al.heading).to_have_text("You win the match!")


async def test_switch_that_the_server_refuses_goes_back(devices, bots):
    founder = await bots.create(None)
    host = await devices.blank()
    await rewrite_frames(host, up=lambda frame: frame.replace('"locked":true', '"target":0'))
    await host.go(f"#{founder.room}/host/{founder.token}")
    await host.show("settings", "host.room")
    await host.field("set.locked").click()
    await expect(host.page.locator(".toast")).to_contain_text("cannot be played")
    await expect(host.field("set.locked")).not_to_be_checked()


async def test_settings_are_not_called_saved_when_the_socket_drops_first(devices, bots, server):
    founder = await bots.create(None)
    async with Relay(server.port) as network:
        host = await devices.blank(url=network.url)
        await host.page.clock.install()
        await host.go(f"#{founder.room}/host/{founder.token}")
        await host.show("settings")
        await host.field("set.rounds").fill("7")
        network.go_silent()
        await host.press("setup.save")
        await host.page.clock.run_for(12_000)
        await expect(host.page.get_by_role("alert")).to_have_text(host.say("error.unconfirmed"))
        await expect(host.page.locator(".toast")).to_have_count(0)
        await expect(host.field("set.rounds")).to_have_value("7")
        await expect(host.banner).to_have_count(0)
        await host.press("setup.save")
        await expect(host.page.locator(".toast")).to_have_text("Saved.")

"""Getting the page: what it costs, and what happens when a part of it does not come."""

import re
import shutil

import pytest
from playwright.async_api import expect

from tests.browser.copies import ClientCopy
from tests.browser.devices import PHONE
from tests.browser.matches import HAND, order
from tests.browser.relay import Relay

pytestmark = pytest.mark.browser

LATER_PARTS = re.compile(r"/for-(players|hosts)-")

# As Chrome's translator does it, to what is on the page now and to whatever comes later.
TRANSLATE = """() => {
    const app = document.getElementById("app");
    const translate = () => {
        const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
        const texts = [];
        while (walker.nextNode()) texts.push(walker.currentNode);
        for (const text of texts) {
            const { translate, lang } = text.parentElement;
            if (translate === false || lang === "shout") continue;
            const words = { lang: "shout", textContent: text.data.toUpperCase() };
            text.replaceWith(Object.assign(document.createElement("font"), words));
        }
    };
    translate();
    setInterval(translate, 50);
}"""


@pytest.mark.parametrize("locale", ["en", "es", "zh"])
async def test_a_first_screen_takes_at_most_six_requests_and_60_kb(devices, bots, server, locale):
    room = (await bots.create()).room
    firsts = {"": ".hero", f"#{room}": ".door input", "#/learn": ".card", "#/solo": "button.card"}
    for route, shown in firsts.items():
        async with Relay(server.port) as link:
            tab, asked = await devices.blank(PHONE, link.url, locale), []
            # The later parts are fetched once a timer has run, which it now never does.
            await tab.page.add_init_script(
                "const later = setTimeout;"
                "setTimeout = (task, ms, ...rest) => later(task, ms > 500 ? 1e9 : ms, ...rest);"
            )
            tab.page.on("request", lambda request, asked=asked: asked.append(request.url))
            # The typeface is apart from the limit, as the screen is drawn without it.
            await tab.page.route("**/*.woff2", lambda route: route.abort())
            await tab.go(route)
            await expect(tab.page.locator(shown).first).to_be_visible()
            await tab.page.wait_for_load_state("networkidle")
            assert len([url for url in asked if not url.endswith(".woff2")]) <= 6, asked
            assert link.bytes_down <= 60_000, route
            await tab.page.context.close()


@pytest.mark.parametrize("lost", [r"/index-.*\.js", r"/es-.*\.js"])
async def test_a_page_that_cannot_load_a_file_says_so_and_tries_again(devices, lost):
    tab = await devices.blank(PHONE, locale="es")
    await tab.page.route(re.compile(lost), lambda route: route.abort())
    loads = []
    tab.page.on("domcontentloaded", lambda page: loads.append(page.url))
    await tab.go()
    await expect(tab.page.get_by_role("alert")).to_have_text(tab.say("load.retrying"))
    # It asks for the file again, and stays as it is for as long as that fails.
    for _ in range(2):
        async with tab.page.expect_request(re.compile(lost)):
            pass
    assert len(loads) == 1
    await tab.page.unroute_all()
    await expect(tab.page.get_by_role("alert")).to_have_count(0)
    await expect(tab.heading).to_have_text(tab.say("home.title"))


async def test_a_tab_that_asks_for_an_old_part_after_an_upgrade_recovers(
    devices, start_server, tmp_path
):
    server = start_server()
    tab = await devices.open("#/create/friends", url=server.url)
    await tab.field("join.name").fill("Al")
    await tab.press("create")
    friend = await devices.blank(PHONE, server.url)
    # Her later parts never get as far as the old server.
    held = []
    await friend.page.route(LATER_PARTS, lambda route: held.append(route))
    await (await friend.go(f"#{await tab.room_code()}")).join_as("Bo")

    client = ClientCopy(tmp_path)
    client.replace("lobby/screen.tsx", 'classes("lobby"', 'classes("lobby upgraded"')
    server.env |= client.build()
    server.restart()
    await friend.page.route(LATER_PARTS, lambda route: route.continue_())
    for route in held:
        await route.continue_()
    await expect(friend.page.locator(".lobby.upgraded h1")).to_contain_text("Bo")


async def test_a_translated_page_goes_on_changing(devices, bots):
    host = await bots.create(hands=[HAND, HAND], countdown_seconds=0, reveal_seconds=None)
    tab = await devices.join(host.room, "Al")
    await expect(tab.page.locator(".here h2").first).to_have_text("2 players")
    await tab.page.evaluate(TRANSLATE)
    await bots.join(host.room, "Bo")
    await expect(tab.page.locator(".here h2").first).to_have_text("3 PLAYERS")
    await order(host, "start")
    clock = tab.page.locator(".clock b")
    await expect(clock).to_have_text(re.compile(r"^0:5\d$"))
    await expect(clock).not_to_have_text(await clock.text_content())
    await tab.type((3, "-", 2))
    await expect(tab.page.locator(".card:not(.gone) .value")).to_have_text(["4", "6", "1"])
    await expect(tab.status).to_have_text(tab.say("status.pickOp").upper())
    await expect(tab.page.locator(".top .code")).to_have_attribute("translate", "no")


async def test_a_fourth_language_is_its_file_and_one_line(devices, start_server, tmp_path):
    client = ClientCopy(tmp_path)
    shutil.copy(client.path("lang/es.ts"), client.path("lang/gl.ts"))
    client.replace("lang/gl.ts", '"home.solo": "', '"home.solo": "Xogar: ')
    client.replace("lang/languages.ts", "  es:", '  gl: { name: "Galego", tag: "gl" },\n  es:')
    assert client.type_errors() == ""
    server = start_server(env=client.build())
    tab = await devices.open(url=server.url, locale="gl")
    await tab.sees("Xogar: ")
    await expect(tab.page.locator("html")).to_have_attribute("lang", "gl")


async def test_a_form_keeps_its_text_through_a_translation_and_a_lost_language(devices):
    tab = await devices.open("#/create/friends")
    name = tab.page.locator("form input").first
    await name.fill("Year 6")
    await tab.page.route(re.compile(r"/es-.*\.js"), lambda route: route.abort())
    await tab.press("menu")
    await tab.field("prefs.language").select_option(label="Español")
    await expect(tab.page.locator(".toast")).to_have_text(tab.say("load.failed"))
    await tab.press("back")
    await tab.page.evaluate(TRANSLATE)
    await expect(tab.heading).to_have_text(tab.say("create.friends").upper())
    await expect(name).to_have_value("Year 6")

"""What a host does, in the console and on the projector."""

import json
import re
from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4]]


async def open_seat(host, name):
    await host.show("players")
    await host.hit(host.page.locator(".seat", has_text=name))


async def test_class_lobby_is_one_click_away_and_a_pupil_needs_one_field_and_one_tap(devices):
    teacher = await devices.open()
    await teacher.page.get_by_role("link", name="Class Teach").click()
    qr = teacher.page.get_by_role("img", name="QR code")
    await expect(qr).to_be_in_viewport(ratio=1)
    await qr.evaluate("(image) => image.decode()")
    await expect(teacher.field("game.levelled")).to_be_checked()

    scanned = unquote((await qr.get_attribute("src")).partition("text=")[2])
    pupil = await devices.open("", PHONE, url=scanned)
    await pupil.page.get_by_role("textbox").fill("Al")
    await pupil.page.get_by_role("button", name="Join").tap()
    await expect(pupil.heading).to_have_text("You’re in, Al!")
    await expect(teacher.page.locator(".chips li")).to_have_text(["Al"])


async def test_host_on_localhost_invites_to_a_lan_address_and_can_pick_another(
    devices, bots, server
):
    founder = await bots.create(None)
    wifi, vpn = "http://192.168.1.23:2424/", "http://10.8.0.2:2424/"
    info = json.loads(server.get("api/info").body) | {"lan_urls": [wifi, vpn]}
    host = await devices.blank()
    await host.page.clock.install()
    await host.page.route("**/api/info", lambda route: route.fulfill(json=info))
    await host.go(f"#{founder.room}/host/{founder.token}")

    async def invites_to(url):
        await expect(host.page.locator(".address")).to_have_text(url[7:-1])
        source = await host.page.locator(".qr").get_attribute("src")
        assert unquote(source) == f"api/qr.svg?text={url}#{founder.room}"

    await invites_to(wifi)
    await host.field("invite.address").select_option(label=vpn[7:-1])
    await invites_to(vpn)
    await host.show("projector")
    await invites_to(vpn)
    await host.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    await host.page.clock.run_for(46_000)
    await host.sees("firewall")


async def test_removed_pupil_returns_with_a_better_name_and_a_ban_spares_others(devices, bots):
    founder = await bots.create(None)
    host = await devices.take_over(founder)
    pupil = await devices.join(founder.room, "Rude")
    await open_seat(host, "Rude")
    await host.press("seat.remove")
    await pupil.press("ending.rejoin")
    await pupil.join_as("Ruth")

    await open_seat(host, "Ruth")
    await host.unfold("home.more")
    await host.press("seat.ban")
    await host.press("yes")
    await expect(pupil.heading).to_have_text("You cannot join this room")
    await pupil.page.reload()
    await pupil.press("join")
    await expect(pupil.page.get_by_role("alert")).to_contain_text("banned")
    await bots.join(founder.room, "Classmate")
    await host.page.get_by_role("button", name="Lift 1 ban").click()
    await expect(host.page.get_by_role("button", name="Lift 1 ban")).to_have_count(0)
    await pupil.join_as("Ruth")


async def test_pupil_taps_a_listed_name_and_the_host_undoes_a_wrong_claim(devices, bots):
    founder = await bots.create(None)
    host = await devices.take_over(founder)
    await host.show("players")
    await host.field("list.label").fill("Ana\tLi\n\nBo\n")
    await host.press("list.save")
    await host.sees("2 names saved")

    pupil = await devices.open(f"#{founder.room}", PHONE)
    await pupil.page.get_by_role("button", name="Ana L.").tap()
    await expect(pupil.heading).to_have_text("You’re in, Ana L.!")
    await host.show("room")
    await open_seat(host, "Ana L.")
    await host.press("seat.release")
    await pupil.press("ending.rejoin")
    await pupil.page.get_by_role("button", name="Bo").tap()
    await expect(pupil.heading).to_have_text("You’re in, Bo!")


async def test_own_hands_come_from_a_saved_file_and_bad_lines_are_named(devices, bots):
    founder = await bots.create(None, max_value=9, **STEPWISE)
    al = await bots.join(founder.room, "Al")
    host = await devices.take_over(founder)
    await host.show("settings")
    await host.unfold("set.more")
    saved = "Week 3\r\nA;5;5;5\r\n\r\n1;1;1;1\r\nQ;Q;K;K\r\n4;6;7\r\n".encode("utf-16")
    await host.field("own.file").set_input_files(
        {"name": "hands.csv", "mimeType": "text/csv", "buffer": saved}
    )
    await expect(host.page.get_by_role("alert")).to_have_text(
        [re.compile("Line 4, “1;1;1;1”: .*no solution"), re.compile("Line 6, .*too few cards")]
    )
    await expect(host.page.locator(".own-hands .tag").first).to_have_text("Hard")
    await host.press("setup.save")
    await expect(host.page.locator(".toast")).to_have_text("Saved.")
    await host.pick_game("mode.everyone")
    await host.show("room")
    await expect(host.field("game.lesson")).to_be_checked()
    await host.sees("2 chosen hands")
    await host.press("start")
    assert (await al.expect("deal"))["cards"] == [1, 5, 5, 5]
    await host.press("host.skip")
    await host.press("next.hand")
    assert (await al.expect("deal"))["cards"] == [12, 12, 13, 13]


async def test_refused_settings_name_the_cause_and_keep_the_form(devices):
    host = await devices.open("#/create/party")
    await host.make_room()
    await host.field("set.target").fill("997")
    await host.field("set.cards").fill("3")
    await host.field("set.max_value").fill("6")
    await host.press("setup.save")
    await expect(host.page.get_by_role("alert")).to_contain_text("997")
    await host.field("set.target").fill("12")
    await host.save_settings()
    await host.sees("Make 12 · 3 cards")


async def test_hidden_ranking_tables_and_the_hosts_clock_reach_a_pupil(devices, bots):
    founder = await bots.create(None, mode="tables", hands=HANDS, round_seconds=100, **STEPWISE)
    host = await devices.take_over(founder)
    await host.show("settings", "host.room")
    await host.field("ranking").select_option(label="No ranking")
    await host.field("set.generated_names").check()
    await host.show("room")
    bo = await bots.join(founder.room, "Bo")
    await expect(host.page.locator(".chips li")).to_have_count(1)
    pupil = await devices.open(f"#{founder.room}", PHONE)
    await pupil.sees("You will be given a name.")
    await pupil.press("join")
    await pupil.sees("You’re in")
    await host.press("start")
    await pupil.sees("Table 1")
    await host.press("host.addTime", n=30)
    await expect(pupil.page.locator(".clock b")).to_have_text(re.compile(r"2:\d\d"))
    await bo.submit(await bo.expect("deal"))
    await pupil.solve()
    await pupil.sees("You have 4 points.")
    await expect(pupil.page.locator(".ranking")).to_have_count(0)
    await host.press("host.end")
    await host.press("yes")
    await expect(pupil.heading).to_have_text("The match is over.")
    await expect(host.page.locator(".stage .ranking b")).to_have_text(["5", "4"])


SMALLEST_TEXT = """() => {
    const words = document.querySelectorAll(".wall > :first-child *, .wall-door *, .wall-count");
    const shown = [...words].filter((each) => !each.closest(".unseen, .corner, .confetti")
        && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
    return Math.min(...shown.map((each) => parseFloat(getComputedStyle(each).fontSize)));
}"""


async def test_projector_is_readable_with_4_30_60_and_200_players(devices, bots):
    host = await bots.create(None, mode="everyone", teams=4, hands=[[3, 3, 8, 8]], **STEPWISE)
    wall = await devices.open(f"#{host.room}/projector/{host.welcome['projector']}")
    players = []

    async def readable():
        for width, height in [(1024, 768), (1920, 1080)]:
            await wall.page.set_viewport_size({"width": width, "height": height})
            assert await wall.overflow() == []
            assert await wall.page.evaluate("document.documentElement.scrollHeight") <= height
            assert await wall.page.evaluate(SMALLEST_TEXT) >= height / 40
            await expect(wall.page.locator(".qr")).to_be_in_viewport(ratio=1)

    for count in (4, 30, 60, 200):
        for number in range(len(players), count):
            players.append(await bots.join(host.room, f"Alexandria Featherst {number}"))
        await wall.sees(f"{count} players")
        await readable()
    await host.send("start")
    for player in players[:20]:
        await player.submit(await player.expect("deal"))
    await wall.sees("20 of 200 finished")
    await readable()
    await host.send("skip")
    await wall.sees("20 solved it")
    await readable()
    await host.send("next")
    await wall.sees("win!")
    await readable()


async def test_home_page_lists_a_hosted_room_until_the_device_is_told_to_forget_it(devices, bots):
    founder = await bots.create(None)
    first = await devices.take_over(founder)
    host = await first.new_tab()
    await first.page.close()
    await host.hit(host.page.get_by_role("link", name="Continue as host"))
    await host.show("settings", "setup.links")
    link = await host.copied("setup.hostLink")
    await host.press("setup.signOff")
    await host.press("yes")
    await host.sees("Host a race")
    assert founder.token not in await host.page.evaluate("JSON.stringify(localStorage)")
    elsewhere = await devices.open(url=link)
    await expect(elsewhere.button("term.progress")).to_be_visible()

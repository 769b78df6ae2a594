"""The owner's link, and a class that travels as a file."""

import pytest
from playwright.async_api import expect

from race24_server.backup.one_class import MOST_BYTES
from tests.browser.devices import devices_for
from tests.browser.matches import order
from tests.browser.test_code_box import paste
from tests.browser.test_is_this_you import ALL_THAT_IS_KEPT
from tests.deploy.test_share import Shared
from tests.live.test_sets import cards_of, listed_class
from tests.support.bots import Bots
from tests.support.processes import OWNER_SECRET, GameServer

pytestmark = pytest.mark.browser

OWN = f"#/own/{OWNER_SECRET}"


async def saved(tab, key, path):
    async with tab.page.expect_download() as saving:
        await tab.press(key)
    await (await saving.value).save_as(path)
    return path


async def open_file(tab, file):
    await tab.field("file.choose").set_input_files(file)
    await expect(tab.button("file.do")).to_be_enabled()
    await tab.press("file.do")


async def test_the_owner_reopens_a_forgotten_class_and_leaves_no_secret_behind(
    start_server, browser
):
    server = start_server("--create-key", "a key")
    async with Bots(server.ws_url) as bots, devices_for(server.url, browser) as devices:
        settings = {"title": "<i>5A", "occasion": "class"}
        old = await (await bots.connect()).enter("create", settings=settings, create_key="a key")
        tab, asked = await devices.blank(), []
        tab.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
        await tab.go("#/create/class")
        await tab.sees(tab.say("home.needsOwner"))
        await expect(tab.page.locator(".kept")).to_have_count(0)

        await tab.go(OWN)
        await expect(tab.page.locator(".kept li")).to_contain_text(["<i>5A"])
        assert OWNER_SECRET not in tab.page.url
        await tab.hit(tab.page.locator(".kept a"))
        await tab.press("reopen.do")
        await expect(tab.page.locator(".console")).to_contain_text("<i>5A")
        assert await old.closed() == 4001
        assert await tab.room_code() == old.room
        await tab.page.go_back()
        await expect(tab.page.locator(".kept li")).to_contain_text(["Continue as host"])
        await expect(tab.page.locator(".kept li")).to_have_count(1)
        assert OWNER_SECRET not in tab.page.url

        await tab.go("#/create/party")
        await tab.show("settings", "setup.links")
        await tab.press("setup.signOff")
        await tab.press("yes")
        await tab.press("menu")
        await tab.sees(tab.say("home.needsOwner"))
        await tab.press("back")
        await expect(tab.page.locator(".kept li")).to_have_count(1)
        assert OWNER_SECRET not in await tab.page.evaluate(ALL_THAT_IS_KEPT)

        await paste(tab, f"Open {server.url}{OWN} to begin.")
        await expect(tab.page.locator(".kept li")).to_have_count(2)
        assert [url for url in asked if OWNER_SECRET in url] == []


async def has_pupils(tab, names):
    await tab.show("players")
    await expect(tab.page.locator(".roster .name")).to_have_text(names)


async def test_a_class_goes_to_another_computer_and_replaces_one_only_when_asked(
    devices, bots, tmp_path
):
    host = await listed_class(bots, "Ann", "Bo")
    await order(host, "configure", settings={"title": "5A"})
    card = (await cards_of(host))["Ann"]["code"]
    teacher = await devices.take_over(host)
    await teacher.show("settings", "setup.links")
    file = await saved(teacher, "file.save", tmp_path / "5A.jsonl")
    link = await saved(teacher, "keep.save", tmp_path / "5A.html")

    (tmp_path / "home").mkdir()
    with GameServer(tmp_path / "home") as other:
        laptop = await devices.open(url=other.url)
        await laptop.from_menu("file.open")
        await open_file(laptop, file)
        await has_pupils(laptop, ["Ann", "Bo"])
        async with Bots(other.ws_url) as at_home:
            await at_home.join(host.room, None, card=card)
        await laptop.show("players")
        await laptop.hit(laptop.page.locator(".seat", has_text="Bo"))
        await laptop.field("seat.name").fill("Bob")
        await laptop.press("seat.rename")
        await has_pupils(laptop, ["Ann", "Bob"])

        stranger = await devices.open("#/open", url=other.url)
        await open_file(stranger, file)
        await stranger.sees(stranger.say("error.room_exists"))
        await open_file(await laptop.go("#/open"), file)
        await laptop.press("cancel")
        await laptop.go(f"#{host.room}")
        await has_pupils(laptop, ["Ann", "Bob"])
        await open_file(await laptop.go("#/open"), file)
        await laptop.press("file.replace")
        await has_pupils(laptop, ["Ann", "Bo"])
        await laptop.go("#")

    mistaken = await devices.open("#/open")
    await open_file(mistaken, link)
    await has_pupils(mistaken, ["Ann", "Bo"])


async def test_a_file_that_is_no_class_is_refused_with_its_cause(devices, tmp_path):
    names, large = tmp_path / "names.csv", tmp_path / "large.jsonl"
    names.write_text("Name\nAnn\n")
    with large.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    english, spanish = [await devices.open("#/open", locale=locale) for locale in ("en", "es")]
    await open_file(english, names)
    await expect(english.page.get_by_role("alert")).to_contain_text("is not a saved class")
    await open_file(spanish, names)
    await spanish.sees(spanish.say("file.bad"))
    await open_file(spanish, large)
    await spanish.sees(spanish.say("file.tooBig", n=MOST_BYTES // 2**20))


@pytest.mark.posix
async def test_a_blocked_tunnel_and_one_that_dies_in_a_match_are_never_shown_as_online(
    tmp_path, browser
):
    with Shared(tmp_path, "--tunnel-seconds", 8, mood="blocked", command="serve") as server:
        async with devices_for(server.url, browser) as devices:
            host = await devices.open("#/create/friends")
            await host.field("join.name").fill("Hal")
            await host.press("create")
            await expect(host.button("start")).to_be_visible()
            await host.press("menu")
            await host.sees(host.say("online.needsOwner"))
            await host.go(f"{OWN}/create/friends")
            await host.hit(host.page.locator(".kept a"))
            await host.press("online.start")
            await host.press("yes")
            await host.sees(host.say("online.blocked", service="Cloudflare"))

            (tmp_path / "mood").unlink()
            await host.press("online.start")
            await host.press("yes")
            await host.sees(host.say("online.up", service="Cloudflare"))
            await host.press("start")
            await host.cards()
            (tmp_path / "mood").write_text("cut")
            offline = host.page.locator(".offline")
            await expect(offline).to_contain_text(host.say("online.lost"))
            (tmp_path / "mood").unlink()
            await expect(offline).to_have_count(0)


async def test_a_spreadsheet_is_asked_for_in_the_browsers_region(devices, bots):
    host = await listed_class(bots, "Ann")
    ann = await bots.join(host.room, "Ann")
    await order(host, "configure", settings={"countdown_seconds": 0})
    await order(host, "start")
    await ann.submit(await ann.expect("deal"))
    await order(host, "end")
    teacher = await devices.take_over(host, locale="de-DE")
    teacher.language = "en"
    await teacher.show("reports")
    async with teacher.page.expect_download() as saving:
        await teacher.hit(teacher.page.get_by_role("button", name="CSV"))
    assert "Ann;" in (await (await saving.value).path()).read_text(encoding="utf-8")

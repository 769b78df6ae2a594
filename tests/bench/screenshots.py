"""Redraws docs/images from a real match: `python -m tests.bench.screenshots`.

With `--walls DIR`, it saves each stage of the big screen instead, with 4, 30 and 200 players,
at two sizes and on a watcher's phone.
"""

import argparse
import asyncio
import base64
import io
import random
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from race24_server.game.commands import Rename
from race24_server.game.seats.names import generate
from tests.browser.devices import PHONE, devices_for
from tests.browser.matches import order
from tests.support.bots import STEPWISE, Bots, merges_for
from tests.support.processes import GameServer
from tests.support.term import HOST_TOKEN, Term

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SHOWN_ADDRESS = "http://192.168.1.23:2424/"
HANDS = [[2, 3, 4, 9], [3, 3, 8, 8], [1, 5, 5, 5], [4, 6, 7, 8]]
THINKING_SECONDS = 6
SCREEN = {"viewport": {"width": 1120, "height": 680}}

SIDE_BY_SIDE = """
<!doctype html>
<body style="margin: 0; padding: 24px; display: flex; gap: 24px; align-items: center;
             width: max-content; background: white">
<style>img {{ height: 520px; border: 8px solid #17251f; border-radius: 24px }}</style>{}
"""


def save(png, path):
    """In 256 colours, which makes a much smaller file."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )
    print(f"{path}: {path.stat().st_size // 1000} KB")


async def side_by_side(devices, pictures):
    shots = [base64.b64encode(picture).decode() for picture in pictures]
    page = (await devices.blank()).page
    images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
    await page.set_content(SIDE_BY_SIDE.format(images))
    return await page.locator("body").screenshot()


async def answer(pupils, number, share):
    """A share of the class solves the hand, over a few seconds, and some take a hint first."""
    chance = random.Random(number)
    await asyncio.sleep(THINKING_SECONDS)
    for index, pupil in enumerate(pupils):
        deal = await pupil.expect("deal", number=number)
        if chance.random() < share * (1.25 - index / len(pupils) / 2):
            await asyncio.sleep(chance.random() / 2)
            if index and chance.random() < 0.2:
                await pupil.send("hint", round=deal["round"], merges=[])
                await pupil.expect("hint")
            await pupil.submit(deal)


async def race(pupils, number, solved):
    """The first few solve the hand, and the rest get part of the way."""
    for index, pupil in enumerate(pupils):
        deal = await pupil.expect("deal", number=number)
        if index < solved:
            await asyncio.sleep(0.2 * (index < 4))
            await pupil.submit(deal)
        else:
            merges = merges_for(deal["cards"])[: 2 if index == solved else index % 2]
            await pupil.send("progress", round=deal["round"], merges=merges)


async def open_class(bots, hands, **changes):
    settings = {"mode": "everyone", "hints": "free", "generated_names": True, **STEPWISE}
    settings["occasion"] = "party"  # A class's wall would name no chaser.
    return await bots.create(None, hands=hands, **settings | changes)


async def draw_docs(devices, bots):
    founder = await open_class(bots, HANDS)
    pupils = [await bots.join(founder.room, None) for _ in range(28)]
    phones = [await devices.open(f"#{founder.room}", PHONE) for _ in range(2)]
    for tab in phones:
        await tab.sees(tab.say("join.generated"))
        await tab.press("join")
    host = await devices.take_over(founder, SCREEN)
    await host.show("projector")
    await host.sees("30 players")

    await host.press("start")
    for number, share in enumerate([0.95, 0.3, 0.5, 0.8], 1):
        if number == 2:
            await asyncio.sleep(THINKING_SECONDS)
            await phones[0].solve(number)
            await race(pupils, number, 2)
            await phones[1].tap(*merges_for(HANDS[1])[:2])
            await host.sees("3 of 30 finished")
            await expect(host.page.locator(".chasing").nth(1).locator(".used")).to_have_count(2)
            wall = await devices.open(
                f"#{founder.room}/projector/{founder.welcome['projector']}", SCREEN
            )
            await wall.page.mouse.click(1, 1)
            await wall.sees("3 of 30 finished")
            await expect(wall.page.locator(".landed")).to_have_count(3)
            shots = [await tab.page.screenshot() for tab in (wall, *phones)]
            save(await side_by_side(devices, shots), IMAGES / "race.png")
        else:
            await answer(pupils, number, share)
            for phone in phones:
                await phone.solve(number)
                await phone.sees("Correct!")
        await host.press("host.skip")
        await host.press("next.standings" if number == 4 else "next.hand")

    await host.press("wall.leave")
    await order(await bots.resume(founder), "configure", settings={"occasion": "class"})
    await host.press("ending.resume")
    await host.show("reports")
    await host.page.set_viewport_size({"width": 1120, "height": 960})
    await expect(host.page.locator(".chart")).to_be_visible()
    save(await host.page.screenshot(), IMAGES / "report.png")
    await draw_sprint(devices, bots)
    await draw_lobbies(devices, bots)
    await draw_friends(devices, bots)
    await draw_progress(devices)


async def draw_lobbies(devices, bots):
    for occasion, guests, picture in (("class", 24, "console"), ("party", 9, "party")):
        host = await devices.open(f"#/create/{occasion}", SCREEN)
        code = await host.page.locator("main .code").text_content()
        for number in range(guests):
            await bots.join(code, generate(number * 131, lambda _: False))
        await host.sees(f"{guests} players")
        await host.page.locator(".qr").evaluate("(image) => image.decode()")
        save(await host.page.screenshot(), IMAGES / f"{picture}.png")


async def draw_friends(devices, bots):
    settings = {"occasion": "friends", "reactions": True, "fair": False, **STEPWISE}
    host = await bots.create("Fox", **settings)
    friends = [await bots.join(host.room, name) for name in ("Owl", "Bee")]
    phone = await devices.take_over(host, PHONE)
    await expect(phone.page.locator(".tiles")).to_be_visible()
    await phone.page.locator(".qr").evaluate("(image) => image.decode()")
    shots = [await phone.page.screenshot()]
    await phone.field("set.length").select_option(index=0)
    await phone.press("start")
    for number, winner in enumerate([phone, friends[0], phone, friends[1], phone], 1):
        cards = await phone.cards(number)
        await asyncio.sleep(THINKING_SECONDS / 2)
        if number == 4:
            await phone.tap(merges_for(cards)[0])
            shots.append(await phone.page.screenshot())
        if winner is phone:
            await phone.solve()
        else:
            await winner.submit(await winner.expect("deal", number=number))
        if number == 4:
            await phone.press("unfinished.result")
        await phone.press("next.standings" if number == 5 else "next.hand")
    await expect(phone.page.locator(".praise")).not_to_be_empty()
    shots.append(await phone.page.screenshot())
    save(await side_by_side(devices, shots), IMAGES / "friends.png")


def simulate_a_term(folder):
    term = Term(seed=1).play_weeks(12)
    for name in term.people:
        term.do(Rename(term.ids[name], generate(int(name) * 31, term.room.lookalike)))
    term.save(folder)


async def draw_progress(devices):
    host = await devices.open(f"#BCDFGH/host/{HOST_TOKEN}", SCREEN)
    await host.page.set_viewport_size({"width": 1120, "height": 960})
    await host.show("term")
    await expect(host.page.locator("table").first).to_be_visible()
    save(await host.page.screenshot(), IMAGES / "progress.png")


async def draw_sprint(devices, bots):
    settings = {"mode": "sprint", "levelled": True, "countdown_seconds": 0, "generated_names": True}
    host = await bots.create(None, **settings)
    pupils = [await bots.join(host.room, None) for _ in range(28)]
    wall = await devices.open(f"#{host.room}/projector/{host.welcome['projector']}", SCREEN)
    await host.send("start")

    async def run(pupil, hands):
        for number in range(1, hands + 1):
            await pupil.submit(await pupil.expect("deal", number=number))

    counts = [random.Random(index).randint(1, 4) for index in range(len(pupils))]
    await asyncio.gather(*map(run, pupils, counts))
    await wall.sees(f"{sum(counts)} of")
    save(await wall.page.screenshot(), IMAGES / "projector-sprint.png")


async def replay_ends(wall):
    await expect(wall.page.locator(".wall-ways")).to_be_visible()
    await expect(wall.page.locator(".gone")).to_have_count(0)


async def draw_walls(devices, bots, folder):
    for count in (4, 30, 200):
        await draw_wall(devices, bots, folder, count)


async def draw_wall(devices, bots, folder, count):
    host = await open_class(bots, HANDS[:3], countdown_seconds=1, reactions=True)
    pupils = [await bots.join(host.room, None) for _ in range(count)]
    route = f"#{host.room}/projector/{host.welcome['projector']}"
    screens = {
        width: await devices.open(route, {"viewport": {"width": width, "height": height}})
        for width, height in [(1024, 768), (1920, 1080)]
    }
    screens["phone"] = await devices.open(f"#{host.room}/watch", PHONE)

    async def shoot_one(size, scene, selector):
        page = screens[size].page
        await page.locator(selector).first.wait_for()
        return await page.screenshot(full_page=True), folder / f"{size}-{scene}-{count:03}.png"

    shots = []

    async def shoot(scene, selector):
        shots.extend(await asyncio.gather(*(shoot_one(size, scene, selector) for size in screens)))

    await shoot("1-lobby", f".wall-count:has-text('{count} players')")
    await host.send("start")
    for number in (1, 2, 3):
        field = random.Random(number).sample(pupils[:6], len(pupils[:6])) + pupils[6:]
        solved = count * 2 // 5 + 1
        await race(field, number, solved)
        if number == 2:
            await shoot("2-race", f".wall-race:has(.chasing):has-text('{solved} of {count}')")
            await host.send("configure", settings={"hide_ranking": True})
            await shoot("3-hidden", ".nameless .race-crowd")
            await host.send("configure", settings={"hide_ranking": False})
        await host.send("skip")
        await screens[1024].page.locator(".wall-reveal").wait_for()
        if number == 2:
            await replay_ends(screens[1024])
            await shoot("4-result", ".wall-standings")
        elif number == 3:
            await shoot("5-last-hand", ".wall-held")
        await host.send("next")
    await shoot("6-third", ".wall-placed")
    await shoot("7-champion", ".wall-crown")
    await shoot("8-awards", ".awards")
    for shot in shots:
        save(*shot)
    for tab in screens.values():
        await tab.page.context.close()


async def main(walls):
    (walls or IMAGES).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        await asyncio.to_thread(simulate_a_term, Path(folder) / "data")
        with GameServer(folder, "--public-url", SHOWN_ADDRESS) as server:
            async with devices_for(server.url) as devices, Bots(server.ws_url) as bots:
                await (draw_walls(devices, bots, walls) if walls else draw_docs(devices, bots))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--walls", type=Path, metavar="DIR")
    asyncio.run(main(parser.parse_args().walls))

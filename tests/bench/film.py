"""Films the README's race, between two scripted players: `python -m tests.bench.film`."""

import asyncio
import io
import tempfile

from PIL import Image
from playwright.async_api import expect

from tests.bench.screenshots import IMAGES, SCREEN, SHOWN_ADDRESS
from tests.browser.devices import PHONE, devices_for
from tests.browser.matches import order, room_of
from tests.support.bots import Bots
from tests.support.processes import GameServer

HEIGHT = 400
MARGIN = 10
FRAME_MS = 450
# Each is a player and what they press: a card's position, or an operation.
TAPS = [(0, 3), (0, "-"), (1, 0), (0, 2), (1, "*"), (0, 0), (1, 1), (0, "*"), (0, 1), (1, 3)]
TAPS += [(0, "*"), (1, "-"), (0, 2)]


async def frame_of(screens):
    shots = [Image.open(io.BytesIO(await tab.page.screenshot())) for tab in screens]
    shots = [shot.resize((shot.width * HEIGHT // shot.height, HEIGHT)) for shot in shots]
    width = sum(shot.width + MARGIN for shot in shots) + MARGIN
    frame, left = Image.new("RGB", (width, HEIGHT + 2 * MARGIN), "#17251f"), MARGIN
    for shot in shots:
        frame.paste(shot, (left, MARGIN))
        left += shot.width + MARGIN
    return frame.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


async def film(devices, bots):
    (host,) = await room_of(bots, [], hands=5, mode="first")
    phones = [await devices.join(host.room, name, PHONE) for name in ("Fox", "Owl")]
    wall = await devices.open(f"#{host.room}/projector/{host.welcome['projector']}", SCREEN)
    await wall.page.mouse.click(1, 1)
    screens = [phones[0], wall, phones[1]]
    await order(host, "start")
    for phone in phones:
        await phone.cards()
    await expect(wall.page.locator(".wall-race")).to_be_visible()
    frames = [await frame_of(screens)] * 3
    for player, what in TAPS:
        phone = phones[player]
        card = isinstance(what, int) and phone.page.locator("button.card").nth(what)
        await phone.hit(card or phone.button(f"op.{what}"))
        frames.append(await frame_of(screens))
    while not await wall.page.locator(".wall-ways").is_visible():
        frames.append(await frame_of(screens))
    frames += [await frame_of(screens)] * 5
    frames[0].save(
        IMAGES / "race.gif", save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0
    )


async def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        GameServer(folder, "--public-url", SHOWN_ADDRESS) as server,
    ):
        async with devices_for(server.url) as devices, Bots(server.ws_url) as bots:
            await film(devices, bots)


if __name__ == "__main__":
    asyncio.run(main())

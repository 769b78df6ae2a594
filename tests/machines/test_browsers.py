"""A match in Safari's engine and in Firefox. Each screen's picture is left in the test's folder."""

import asyncio

import pytest

from tests.machines.engines import window
from tests.support.bots import STEPWISE, Bots

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.timeout(300)]


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
async def test_a_pupil_wins_a_match_that_is_shown_on_the_projector(engine, start_server, tmp_path):
    server = start_server()
    async with Bots(server.ws_url) as bots:
        founder = await bots.create(None, rounds=2, round_seconds=600, **STEPWISE)
        rival = await bots.join(founder.room, "Bo")
        await asyncio.to_thread(lesson, engine, server.url, founder, tmp_path)
        leaders = (await rival.expect("finished"))["leaders"]
    assert [(each["name"], each["score"]) for each in leaders] == [("Zoë", 2), ("Bo", 0)]


def lesson(engine, url, founder, folder):
    with (
        window(engine, folder / "host", 1280, 800) as host,
        window(engine, folder / "pupil", 375, 750) as pupil,
    ):

        def at(name, device, selector, text=""):
            device.sees(selector, text)
            device.photograph(folder / f"{name}.png")
            fits = "return document.documentElement.scrollWidth <= innerWidth"
            assert device.browser.execute_script(fits), name

        pupil.go(url)
        at("home", pupil, ".hero")
        assert pupil.browser.execute_script("return innerWidth") == 375
        pupil.enter(".code-form input", founder.room)
        pupil.enter(".door input", "Zoë")
        at("lobby", pupil, ".lobby", "Bo")
        host.go(f"{url}#{founder.room}/host/{founder.token}")
        at("host-lobby", host, ".invite")
        host.show("projector")
        at("projector-lobby", host, ".wall .chips", "Zoë")

        host.press("start")
        merges = pupil.hand(1)
        at("hand", pupil, "button.card")
        at("projector-hand", host, ".wall-race")
        pupil.click_merges(merges)
        at("result", pupil, ".solution")
        at("projector-result", host, ".wall-reveal", "Zoë")

        host.press("next.hand")
        pupil.browser.refresh()  # The seat is kept.
        pupil.go(pupil.browser.current_url)
        pupil.type_merges(pupil.hand(2))
        host.press("next.standings")
        at("standings", pupil, ".recap")
        at("podium", host, ".wall-podium", "Zoë")

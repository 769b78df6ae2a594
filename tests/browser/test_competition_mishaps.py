"""What an organiser does when a championship's day goes wrong, on the real screens."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.matches import STEPWISE, order
from tests.browser.test_homework import use_card
from tests.browser.test_hosting import open_seat
from tests.browser.test_is_this_you import tap_name
from tests.browser.test_shared_device import is_with
from tests.live.test_sets import cards_of
from tests.support.competition import YEARS

pytestmark = pytest.mark.browser

CLASSES = {"Sam B. (5A)": "5A", "Al": "5A", "Sam B. (6A)": "6A", "Bo": "6A"}


async def championship(bots, classes, **settings):
    host = await bots.create(None, mode="tables", stages=True, rounds=4, **STEPWISE | settings)
    pupils = [{"name": name, "class_name": of} for name, of in classes.items()]
    await order(host, "enrol", pupils=pupils)
    return host


async def test_a_late_name_leaves_namesakes_alone_and_comes_in_once_it_has_a_class(devices, bots):
    founder = await championship(bots, CLASSES, divisions=YEARS)
    sam = await bots.join(founder.room, "Sam B. (6A)")
    host = await devices.take_over(founder)
    late = await devices.open(f"#{founder.room}", PHONE)
    await host.show("players")
    await host.field("list.label").fill("\n".join([*CLASSES, "Zoe"]))
    await host.press("list.save")
    await host.sees(host.say("stage.noClass.until"))
    await expect(host.page.locator(".missing-classes select")).to_have_count(1)
    await host.page.locator(".missing-classes").get_by_label("Zoe").select_option("6A")

    await expect(late.page.locator(".names button")).to_have_text(sorted([*CLASSES, "Zoe"]))
    await expect(late.page.get_by_role("button", name="Sam B. (6A)")).to_be_disabled()
    await tap_name(late, "Zoe")
    await is_with(late, "Zoe")
    assert sam.view["me"]["name"] == "Sam B. (6A)"


async def test_a_removed_pupil_stays_out_until_the_name_is_freed_even_with_a_card(devices, bots):
    founder = await championship(bots, dict.fromkeys(["Al", "Bo", "Cy"], "5A"))
    card = (await cards_of(founder))["Al"]["code"]
    for name in ("Al", "Bo", "Cy"):
        await bots.join(founder.room, name)
    await order(founder, "start")
    host = await devices.take_over(founder)
    await open_seat(host, "Al")
    await host.press("seat.remove")
    await host.sees(host.say("seat.putOut.text"))

    phone = await devices.open(f"#{founder.room}", PHONE)
    await expect(phone.page.locator(".names button")).to_have_text(["Bo", "Cy"])
    await use_card(phone, card)
    await phone.sees(phone.say("error.not_listed"))
    await host.press("seat.release")
    await tap_name(phone, "Al")
    await is_with(phone, "Al")


async def test_the_podium_of_a_final_in_which_nobody_scored_shows_no_earlier_points(devices, bots):
    host = await championship(bots, dict.fromkeys(["Al", "Bo", "Cy"], "5A"))
    al, bo, cy = [await bots.join(host.room, name) for name in ("Al", "Bo", "Cy")]
    await order(host, "start")
    solvers = {1: [al, bo, cy], 5: [cy]}  # The fifth hand is the first of the play-off.
    while (deal := await host.expect("deal", "finished"))["type"] == "deal":
        for pupil in solvers.get(deal["number"], []):
            await pupil.submit(await pupil.expect("deal", round=deal["round"]))
        if deal["number"] > 1:
            await order(host, "skip", round=deal["round"])
        await host.expect("result", round=deal["round"])
        await order(host, "next")
    assert deal["leaders"][0]["name"] == "Cy"
    phone = await devices.open(f"#{host.room}/host/{al.token}", PHONE)
    no_points = phone.say("stage.finalPoints", n=0)
    await expect(phone.page.locator(".podium").get_by_text(no_points)).to_have_count(3)

"""The quicker ways to make merges: a drag, a typed expression, and keys that go by value."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE

pytestmark = pytest.mark.browser


async def board(devices, hand, kind=LAPTOP):
    tab = await devices.open(f"#/hand/{hand}", kind)
    await tab.cards()
    await expect(tab.page.locator(".status .type")).to_be_attached()
    return tab


async def drag(tab, first, op, second):
    cards = tab.page.locator("button.card")
    stops = [cards.nth(first), tab.button(f"op.{op}"), cards.nth(second)]
    boxes = [await stop.bounding_box() for stop in stops]
    points = [{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes]
    if tab.touch:
        screen = await tab.page.context.new_cdp_session(tab.page)
        for kind, point in zip(("Start", "Move", "Move", "End"), [*points, None], strict=True):
            touch = {"type": f"touch{kind}", "touchPoints": [point] if point else []}
            await screen.send("Input.dispatchTouchEvent", touch)
        return
    await tab.page.mouse.move(**points[0])
    await tab.page.mouse.down()
    for point in points[1:]:
        await tab.page.mouse.move(**point, steps=12)
    await tab.page.mouse.up()


@pytest.mark.parametrize("kind", [LAPTOP, PHONE], ids=["mouse", "finger"])
async def test_three_drags_solve_a_hand(devices, kind):
    tab = await board(devices, "4-6-7-8", kind)
    await drag(tab, 3, "-", 2)
    await tab.shows_cards(4, 6, 1)
    await drag(tab, 0, "*", 1)
    await tab.shows_cards(24, 1)
    await drag(tab, 1, "*", 2)
    await expect(tab.heading).to_have_text(tab.say("result.solved"))


async def test_a_typed_expression_says_what_is_wrong_and_then_solves_the_hand(devices):
    tab = await board(devices, "3-3-8-8,4-6-7-8")
    await tab.page.keyboard.press("t")
    box = tab.field("typed.label")
    await expect(box).to_be_focused()
    for text, verdict in [
        ("8x3", tab.say("typed.unused", cards="3, 8")),
        ("8+8+3+3", tab.say("typed.wrongTotal", total=22, target=24)),
    ]:
        await box.fill(text)
        await box.press("Enter")
        await expect(tab.status).to_have_text(verdict)
    await box.fill("8:(3-8/3)")
    await box.press("Enter")
    await tab.press("next.hand")
    await tab.shows_cards(4, 6, 7, 8)
    await tab.page.keyboard.type("4x6(8-7)\n")
    await expect(tab.heading).to_have_text(tab.say("result.solved"))


async def test_keys_can_go_by_value(devices):
    tab = await board(devices, "1-12-2-12")
    await tab.press("menu")
    await tab.field("prefs.numberKeys").select_option(label=tab.say("prefs.byValue"))
    await tab.press("back")
    await tab.page.keyboard.type("2-1*12+q")
    await expect(tab.heading).to_have_text(tab.say("result.solved"))


@pytest.mark.parametrize("key", ["s", "n"])
async def test_one_slip_of_a_key_does_not_forfeit_a_race(devices, key):
    tab = await devices.open("#/computer")
    await tab.cards()
    await tab.page.keyboard.press(key)
    await expect(tab.status).to_have_text(tab.say("status.confirmSitOut"))


async def test_a_sprint_has_its_length_chosen_first_and_can_start_over(devices):
    tab = await devices.open("#/sprint", PHONE)
    await tab.hit(tab.page.get_by_role("link", name="5 minutes"))
    await tab.solve(1)
    await tab.cards(2)
    await tab.press("sprint.restart")
    await tab.cards(1)
    await tab.sees(tab.say("sprint.noBest"))

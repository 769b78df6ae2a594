"""Playing alone, and the pages that need no room."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

KEYS = {"undo": "z", "restart": "r", "clear": "Escape", "hint": "h", "giveUp": "s", "next": "n"}


@pytest.mark.parametrize("kind", [LAPTOP, PHONE], ids=["keys", "taps"])
async def test_every_solo_control(devices, kind):
    tab = await devices.open("#/hand/4-6-7-8,3-3-8-8,1-2-3-4,6-6-6-6", kind)
    merge = tab.tap if tab.touch else tab.type
    picked = tab.page.locator(".play [aria-pressed=true]")

    async def use(tool):
        await (tab.press(f"tool.{tool}") if tab.touch else tab.page.keyboard.press(KEYS[tool]))

    await tab.shows_cards(4, 6, 7, 8)
    await merge((0, "-", 1), (2, "/", 3))
    await tab.shows_cards("negative 2", "7 over 8")
    await expect(tab.page.locator(".card:enabled .fraction span")).to_have_text(["7", "8"])
    await expect(tab.status).to_have_text("These cards can’t make 24. Undo a step.")
    await use("hint")
    await expect(tab.status).to_contain_text("No hint was used.")
    await expect(picked).to_have_count(1)
    await use("clear")
    await expect(picked).to_have_count(0)
    await merge((1, "+", 3))
    await expect(tab.status).to_have_text("That makes −9/8, not 24. Undo or restart.")
    await use("undo")
    await tab.shows_cards("negative 2", "7 over 8")
    await use("restart")
    await tab.shows_cards(4, 6, 7, 8)

    await merge((0, "*", 1))
    await expect(tab.status).to_have_text("That’s 24, but every card must be used.")
    await use("hint")
    await expect(tab.status).to_have_text("Try 8 − 7. You are aiming for 24 × 1.")
    await expect(tab.page.locator(".lit")).to_have_count(3)
    await use("restart")
    await tab.page.reload()
    await expect(tab.page.locator(".badge")).to_have_text("2")
    await tab.press("ways.ask")
    await expect(tab.status).to_have_text(re.compile(r"This hand has \d different solutions."))
    await tab.solve()
    await expect(tab.heading).to_have_text("Solved!")
    await (tab.press("next.hand") if tab.touch else use("next"))

    await tab.shows_cards(3, 3, 8, 8)
    await merge((0, "-", 1), (2, "/", 1))
    await expect(tab.status).to_have_text("8 ÷ 0: nothing can be divided by zero.")
    await tab.shows_cards(0, 8, 8)
    await use("giveUp")
    await tab.sees("8 ÷ (3 − 8 ÷ 3)")
    await tab.press("next.hand")
    await tab.shows_cards(1, 2, 3, 4)
    await use("next")
    await tab.shows_cards(6, 6, 6, 6)


async def test_newcomer_follows_the_lights_then_keeps_a_record_and_shares_a_hand(devices):
    tab = await devices.open("", PHONE)
    await tab.press("home.solo")
    for _ in range(8):
        await tab.hit(tab.page.locator(".lit"))
    await tab.press("lesson.play")

    for number in (1, 2):
        await expect(tab.heading).to_contain_text(f"Hand {number}")
        cards = await tab.cards()
        await tab.solve()
        await tab.sees(f"Streak {number}")
        link = await tab.copied("solo.share")
        await tab.press("next.hand")
    await tab.press("tool.giveUp")
    await tab.page.reload()
    await tab.hit(tab.page.get_by_role("button", name="Streak 0"))
    await expect(tab.page.locator(".figures dd")).to_have_text(["0", "2"])
    timed = re.compile(r"\d\.\d\ss")
    await expect(tab.page.locator("tr", has_text="Easy").locator("td")).to_have_text(
        ["2", timed, timed]
    )
    await tab.unfold("set.more")
    await tab.field("set.cards").fill("5")
    await tab.press("solo.play")
    await expect(tab.page.locator("button.card")).to_have_count(5)

    await (await devices.open(url=link)).shows_cards(*cards)


async def test_solver_page_answers_except_while_this_browser_is_in_a_race(devices, bots):
    host = await bots.create(None, **STEPWISE)
    al = await devices.join(host.room, "Al")
    solver = await al.new_tab("#/solver")

    async def ask(cards, answer):
        await solver.field("solver.cards").fill(cards)
        await solver.press("solver.solve")
        await solver.sees(answer)

    await ask("3,3,8,8", "8 ÷ (3 − 8 ÷ 3)")
    await ask("5 5 5 J", "These cards cannot make 24.")
    await ask("1/0 2 3 4", "'1/0' is not a card")
    solo = await al.new_tab("#/hand/3-3-8-8")
    await solo.cards()

    await host.send("start")
    await al.cards()
    await ask("3 3 8 8", "answers wait until it is over")
    await solo.press("tool.giveUp")
    await expect(solo.page.locator(".toast")).to_contain_text("answers wait")
    await solo.page.reload()
    await expect(solo.heading).to_have_text("Finish your race first")
    await host.send("end")
    await host.expect("finished")
    await ask("3 3 8 8", "8 ÷ (3 − 8 ÷ 3)")


async def test_shared_hand_that_cannot_be_solved_says_so(devices):
    tab = await devices.open("#/hand/1-1-1-1")
    await expect(tab.page.get_by_role("alert")).to_contain_text("1 1 1 1")


async def test_worksheet_prints_its_hands_and_their_key_without_the_controls(devices):
    tab = await devices.open("#/worksheet")
    await tab.field("set.rounds").fill("7")
    await tab.press("sheet.deal")
    await expect(tab.page.locator(".key li")).to_have_count(7)
    await tab.page.emulate_media(media="print")
    await expect(tab.page.get_by_role("button")).to_have_count(0)
    hands = await tab.page.locator(".sheet:not(.key) .hand").evaluate_all(
        "(hands) => hands.map((hand) => hand.ariaLabel)"
    )
    answers = await tab.page.locator(".key .expression").all_text_contents()
    for hand, answer in zip(hands, answers, strict=True):
        assert sorted(re.findall(r"\d+", hand)) == sorted(re.findall(r"\d+", answer))
    assert len(re.findall(rb"/Type /Page\b", await tab.page.pdf())) == 2

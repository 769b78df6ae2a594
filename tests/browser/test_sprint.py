"""A sprint, as its players, its projector and its host see it, and a sprint alone."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE
from tests.browser.matches import order, phone_of, wall_of
from tests.support.bots import merges_for

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4], [2, 3, 5, 9]]


async def sprint_of(bots, names, hands=None, **settings):
    usual = {"mode": "sprint", "countdown_seconds": 0, "sprint_seconds": 600, "hands": hands}
    host = await bots.create(None, **usual | settings)
    return host, *[await bots.join(host.room, name) for name in names]


async def solve_hands(bot, count):
    for _ in range(count):
        await bot.submit(await bot.expect("deal"))


async def has_score(tab, score):
    await expect(tab.page.locator(".score b")).to_have_text(str(score))


async def test_two_phones_and_a_projector_play_a_sprint(devices, bots):
    (host,) = await sprint_of(bots, [], HANDS)
    ann, bo = await devices.join(host.room, "Ann"), await devices.join(host.room, "<b>Bo")
    wall = await wall_of(devices, host)
    await order(host, "start")

    await ann.solve(1)
    await expect(ann.page.locator(".cheer")).to_have_text("+1")
    await expect(ann.announcer).to_contain_text("Correct! +1 point.")
    await ann.shows_cards(*HANDS[1])
    await bo.shows_cards(*HANDS[0])
    await expect(bo.page.locator(".near li:visible")).to_have_text(["Ann1", "you0"])
    await expect(ann.page.locator(".near li:visible")).to_have_text(["you1", "<b>Bo0"])
    await expect(wall.page.locator(".lanes .name")).to_have_text(["Ann"])
    await expect(wall.page.locator(".goal")).to_contain_text("1 of 6")
    await expect(wall.page.locator(".card")).to_have_count(0)

    await bo.press("tool.pass")
    await expect(bo.page.locator(".count")).to_be_visible()
    await order(host, "pause")
    await expect(ann.page.locator(".card.back")).to_have_count(4)
    await bo.page.reload()
    await expect(bo.status).to_have_text(bo.say("status.paused"))
    await order(host, "pause", paused=False)
    await bo.shows_cards(*HANDS[1])

    await ann.tap((0, "*", 1))
    await ann.page.reload()
    await ann.shows_cards(2, 3, 4)
    await has_score(ann, 1)
    await ann.tap((2, "*", 3), (1, "*", 3))
    await ann.solve(3)
    await ann.sees(ann.say("sprint.through"))
    await bo.solve(2)
    await bo.solve(3)

    await expect(wall.heading).to_have_text(wall.say("finish.won", name="Ann"))
    await wall.sees("Together you solved 5 hands.")
    await expect(bo.page.locator(".recap .outcome").first).to_have_text("Passed")
    await bo.hit(bo.page.locator(".next-match + button"))
    await bo.shows_cards(*HANDS[0])
    await bo.solve()
    await expect(bo.status).to_have_text(bo.say("status.solved"))

    await order(host, "start")
    for phone in (ann, bo):
        await phone.shows_cards(*HANDS[0])
        await has_score(phone, 0)
    await expect(wall.page.locator(".goal")).to_contain_text("0 of")


async def test_a_second_tap_on_the_last_card_picks_nothing_in_the_next_hand(devices, bots):
    host, ann = await sprint_of(bots, ["Ann"], HANDS)
    phone = await phone_of(devices, ann)
    await order(host, "start")
    await phone.cards(1)
    # The page looks for itself, since the guard may be over before a test could tap.
    await phone.page.evaluate("""() => new MutationObserver(() => {
        if (!document.querySelector("h1").textContent.includes("Hand 2")) return;
        const { x, y, width, height } = document.querySelector(".card").getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        window.underFinger ??= hit.closest(".card") ? "a card" : "nothing";
    }).observe(document.querySelector("main"), { subtree: true, childList: true })""")
    await phone.type(*merges_for(HANDS[0]))
    await phone.shows_cards(*HANDS[1])
    assert await phone.page.evaluate("underFinger") == "nothing"


async def test_a_late_arrival_earns_a_point_for_each_star_or_one_with_a_hint(devices, bots):
    host, _ = await sprint_of(bots, ["Ann"], levelled=True, hints="free")
    await order(host, "start")
    phone = await devices.join(host.room, "Bo")
    stars = phone.page.locator(".stars")
    worth = len(await stars.text_content())
    assert worth > 1
    await phone.solve(1)
    await has_score(phone, worth)
    await phone.cards(2)
    await phone.press("tool.hint")
    await expect(phone.page.locator(".op.lit")).to_be_visible()
    await expect(stars).to_have_text("★")
    await phone.solve(2)
    await has_score(phone, worth + 1)


async def test_the_wall_keeps_the_last_and_a_hidden_ranking_to_itself(devices, bots):
    host, *runners = await sprint_of(bots, ["Ann", "Bo", "Cy", "Di"], sprint_seconds=60)
    wall = await wall_of(devices, host)
    await order(host, "start")
    await wall.sees(wall.say("goal.title"))
    for runner, count in zip(runners, (4, 3, 2, 1), strict=True):
        await solve_hands(runner, count)
    await expect(wall.page.locator(".goal.reached")).to_contain_text("10 hands")
    await expect(wall.announcer).to_contain_text(wall.say("goal.reached"))
    await expect(wall.page.locator(".lanes .name")).to_have_text(["Ann", "Bo", "Cy"])
    await order(host, "configure", settings={"hide_ranking": True})
    await expect(wall.page.locator(".lanes")).to_have_count(0)
    await expect(wall.page.locator(".goal")).to_be_visible()


async def test_the_report_lists_only_the_hands_that_each_pupil_had(devices, bots):
    host, ann, _ = await sprint_of(bots, ["Ann", "Bo"], HANDS)
    await order(host, "start")
    await solve_hands(ann, 3)
    await order(host, "end")
    console = await devices.take_over(host, LAPTOP)
    await console.show("reports")
    turns = console.page.locator(".turns")
    await expect(turns.first.locator(".hand")).to_have_text(["4678", "1234", "2359"])
    await expect(turns.last.locator(".hand")).to_have_text(["4678"])


async def test_a_solo_sprint_keeps_a_personal_best_for_each_length(devices):
    tab = await devices.open("#/sprint?seconds=10", PHONE)
    strip, summary = tab.page.locator(".near li").first, tab.page.locator(".run-summary")
    await expect(strip).to_have_text(tab.say("sprint.noBest"))
    await tab.type(*merges_for(await tab.cards(1)))
    second = await tab.cards(2)
    await tab.page.reload()
    await tab.shows_cards(*second)
    await expect(summary).to_contain_text(tab.say("run.toBeat"))
    # Counted twice, the sprint would now be said to match itself.
    await tab.page.reload()
    await expect(summary).to_contain_text(tab.say("run.toBeat"))

    await tab.press("sprint.again")
    await expect(strip).to_have_text(tab.say("sprint.best", n=1))
    for number in (1, 2):
        await tab.type(*merges_for(await tab.cards(number)))
    await expect(strip).to_have_text(tab.say("sprint.beaten"))
    await expect(summary).to_contain_text(tab.say("run.newBest", n=1))

    await tab.go("#/sprint?seconds=60")
    await expect(strip).to_have_text(tab.say("sprint.noBest"))
    other = await tab.new_tab("#/sprint?seconds=10")
    await expect(other.page.locator(".near li").first).to_have_text(tab.say("sprint.best", n=2))

"""Wherever a player lands, there is a way on, and what they did is still there."""

from urllib.parse import quote, unquote

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE, SMALL_PHONE
from tests.browser.test_every_screen import violations
from tests.browser.test_kept_data import browser_with, stored
from tests.browser.test_server_says import rewrite_frames
from tests.support.bots import STEPWISE
from tests.support.processes import fetch

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4]]


async def is_sound(tab):
    assert await tab.overflow() + await violations(tab) == []


async def test_friend_finds_her_name_and_moves_to_another_browser_by_her_own_link(devices, bots):
    host = await bots.create(None)
    first = await devices.join(host.room, "Whimsical Wombat", SMALL_PHONE)
    name = first.page.locator(".top .name")
    await expect(name).to_have_text("Whimsical Wombat")
    assert await name.evaluate("(name) => name.scrollWidth <= name.clientWidth")

    other = await devices.open(f"#{host.room}/typo", SMALL_PHONE, locale="es")
    await other.field("join.name").fill("Whimsical Wombat")
    await other.press("join")
    await other.sees(other.say("join.wayBack"))
    await is_sound(other)

    await first.press("menu")
    await first.unfold("ownLink")
    link = await first.copied("ownLink.copy")
    drawn = unquote(await first.page.locator(".own-link img[src]").get_attribute("src"))
    assert drawn.endswith(fetch(f"{first.url}api/qr.svg?text={quote(link)}").body.decode())
    await is_sound(first)
    await other.page.goto(link)
    await expect(other.page.locator(".top .name")).to_have_text("Whimsical Wombat")
    assert other.page.url.endswith(f"#{host.room}")


async def test_hosts_second_tab_projects_until_the_controls_are_moved_there(devices, bots):
    founder = await bots.create("Hal")
    first = await devices.take_over(founder)
    await first.press("menu")
    await expect(first.button("face.change")).to_be_visible()
    await expect(first.page.locator(".panel")).not_to_contain_text(first.say("ownLink"))
    await first.press("back")

    second = await first.new_tab(f"#{founder.room}/host/{founder.token}")
    await expect(second.page.locator(".wall")).to_be_visible()
    await is_sound(second)
    await second.page.reload()
    await expect(second.page.locator(".wall")).to_be_visible()
    await first.page.reload()
    await expect(first.page.locator(".hosting")).to_be_visible()
    await second.press("secondTab.take")
    await expect(second.page.locator(".hosting")).to_be_visible()
    await first.press("ending.resume")
    await expect(first.page.locator(".hosting")).to_be_visible()

    await second.go("#")
    await second.hit(second.page.get_by_role("link", name="Continue as host"))
    await expect(second.button("secondTab.take")).to_be_visible()


async def test_host_gets_the_controls_after_the_first_tab_has_crashed(devices, bots):
    host = await bots.create(None)
    seat = {"room": host.room, "token": host.token, "name": None, "host": True, "at": 1}
    left = {"seats": [seat], f"held.{host.room}": {"tab": "gone", "note": "stale"}}
    tab = await browser_with(devices, f"#{host.room}/host/{host.token}", left)
    await expect(tab.page.locator(".hosting")).to_be_visible()


async def test_back_closes_a_panel_and_only_then_leaves_the_game(devices):
    tab = await devices.open("#/solver")
    await tab.go("#/hand/4-6-7-8")
    await tab.tap((0, "+", 1))
    await tab.from_menu("help.title")
    await tab.press("menu")
    await tab.page.go_back()
    await tab.shows_cards(10, 7, 8)
    await tab.from_menu("help.title")
    await tab.press("back")
    await tab.page.evaluate(
        "history.state && new Promise((done) => addEventListener('popstate', () => done()))"
    )
    await tab.page.go_back()
    await expect(tab.heading).to_have_text("Solver")


async def test_back_closes_a_practice_hand_or_the_projector_view_and_stays_in_the_room(
    devices, bots
):
    founder = await bots.create(None)
    pupil = await devices.join(founder.room, "Al")
    await pupil.press("lobby.warmUp")
    await expect(pupil.page.locator(".lesson")).to_be_visible()
    await pupil.page.go_back()
    await expect(pupil.heading).to_have_text("You’re in, Al!")

    host = await devices.take_over(founder)
    await host.show("projector")
    await expect(host.page.locator(".wall")).to_be_visible()
    await host.page.go_back()
    await expect(host.page.locator(".console")).to_be_visible()


async def test_racer_keeps_merges_and_a_paid_hint_through_a_reload_and_a_closed_tab(devices, bots):
    host = await bots.create(None, hands=HANDS, hints="free", **STEPWISE)
    al = await devices.join(host.room, "Al", LAPTOP)
    bo = await (await al.new_tab(f"#{host.room}")).join_as("Bo")
    await host.send("start")
    await al.tap((3, "-", 2))
    await al.press("tool.hint")
    await expect(al.page.locator(".lit")).to_have_count(3)
    await al.page.reload()
    await expect(al.page.locator(".lit")).to_have_count(3)
    await bo.page.reload()
    await bo.tap((0, "+", 1))
    await bo.shows_cards(10, 7, 8)
    await al.page.close()
    again = await bo.new_tab(f"#{host.room}")
    await again.press("join.itIs", name="Al")
    await again.shows_cards(4, 6, 1)
    await expect(again.page.locator(".lit")).to_have_count(3)


async def test_solo_player_who_closes_the_tab_finds_the_hand_as_it_was(devices):
    first = await devices.open("#/hand/4-6-7-8")
    await first.tap((3, "-", 2))
    beside = await first.new_tab("#/hand/4-6-7-8")
    await beside.shows_cards(4, 6, 7, 8)
    await first.shows_cards(4, 6, 1)
    await first.page.close()
    await (await beside.new_tab("#/hand/4-6-7-8")).shows_cards(4, 6, 1)


async def test_solo_result_that_was_lost_on_the_way_counts_once_and_a_hinted_one_never(devices):
    tab = await devices.blank()
    lost = []

    def lose_results(frame):
        if '"type":"result"' not in frame[:20]:
            return frame
        lost.append(frame)
        return '{"type":"update","view":{"mine":{"accepted":true}}}'

    await rewrite_frames(tab, down=lose_results)
    await tab.go("#/solo")
    for hinted in (False, True):
        await tab.cards()
        if hinted:
            await tab.press("tool.hint")
            await expect(tab.page.locator(".lit")).to_have_count(3)
        await tab.solve()
        await expect(tab.status).to_have_text("Correct!")
        for _ in range(2):
            await tab.page.reload()
            await tab.sees("Streak 1")
        await tab.press("next.hand")
    assert len(lost) == 2


async def test_old_solo_record_opens_whole_and_other_rules_get_their_own(devices):
    easy = {"solved": 7, "best": 100, "recent": [100]}
    stats = {"streak": 3, "bestStreak": 5, "grades": {"easy": easy}}
    tab = await browser_with(devices, "#/solo", {"stats": stats})
    solved = tab.page.locator("tbody td:nth-of-type(1)")
    await tab.solve()
    await tab.hit(tab.page.get_by_role("button", name="Streak 4 · Best 0.1 s"))
    await expect(solved).to_have_text(["8", "0", "0"])
    await tab.field("set.difficulty").select_option(label="Needs a fraction")
    await tab.sees(tab.say("fractions.note"))
    await expect(solved).to_have_text(["0", "0", "0"])
    await is_sound(tab)
    await tab.press("solo.play")
    await tab.solve()
    await tab.hit(tab.page.get_by_role("button", name="Streak 5"))
    await expect(solved).to_have_text(["0", "0", "1"])
    await tab.field("set.difficulty").select_option(label="Easy")
    await expect(solved).to_have_text(["8", "0", "0"])
    assert (await stored(tab, "localStorage", "stats"))["grades"] == stats["grades"]


async def test_solo_rules_that_cannot_be_dealt_are_dropped_and_not_saved_again(devices):
    prefs = {"solo": {"difficulty": "easy", "ops": "+-", "target": 60}}
    tab = await browser_with(devices, "#/solo", {"prefs": prefs})
    await tab.cards()
    await expect(tab.page.locator(".toast")).to_contain_text("classic rules")
    await tab.press("difficulty.easy")
    await tab.unfold("set.more")
    await tab.field("set.target").fill("60")
    for name in ("multiply", "divide"):
        await tab.page.get_by_label(name).uncheck()
    await tab.press("solo.play")
    await expect(tab.page.get_by_role("alert")).to_contain_text("makes 60")
    assert (await stored(tab, "localStorage", "prefs"))["solo"] == {"difficulty": "easy"}


async def test_replay_of_a_missed_hand_reports_a_dead_end(devices):
    tab = await devices.open("#/hand/3-3-8-8", PHONE)
    await tab.press("tool.giveUp")
    await tab.press("recap.title")
    await tab.hit(tab.page.get_by_role("button", name="Try 1 hand again"))
    await tab.tap((0, "+", 1))
    await expect(tab.status).to_have_text("These cards can’t make 24. Undo a step.")


async def test_newcomer_between_matches_gets_the_guided_hand(devices, bots):
    host = await bots.create("Hal", hands=HANDS, **STEPWISE)
    await host.send("start")
    await host.expect("deal")
    await host.send("end")
    await host.expect("finished")
    al = await devices.join(host.room, "Al")
    await al.press("lobby.warmUp")
    await al.tap((3, "-", 2))
    await al.shows_cards(4, 6, 1)

"""The coach: its lessons, its nudges, and the hands that it brings back."""

import time
from itertools import combinations_with_replacement

import pytest
from playwright.async_api import expect

from race24_solver import explain, explain_answer, rating, solutions, tactic
from tests.browser import modules
from tests.browser.devices import PHONE
from tests.browser.matches import order, room_of

DAY = 86_400


def test_each_lesson_has_hands_that_rise_and_are_plainest_by_its_tactic():
    lessons = modules.run("coach/lessons.ts", "(module) => module.LESSONS")
    assert len(lessons) == 8
    for name, lesson in lessons.items():
        worked = [lesson["watch"], lesson["finish"]]
        alone = [[int(card) for card in hand.split("-")] for hand in lesson["alone"].split(",")]
        hands = [one["cards"] for one in worked] + alone
        assert {tactic(hand) for hand in hands} == {name}
        assert sorted(hands, key=rating) == hands
        assert all(one["solution"] == explain(one["cards"])[0].solution.text for one in worked)


def test_the_page_reads_the_same_thought_in_a_solution_as_the_solver_does():
    hands = list(combinations_with_replacement(range(1, 14), 4))
    answers = [(hand, one.solution.merges) for hand in hands for one in explain(hand)]
    answers += [(hand, one.merges) for hand in hands[::7] for one in solutions(hand)]
    read = """(module, answers) => answers.map(([cards, merges]) => {
        const { tactic, goal } = module.thoughtOf(cards, merges);
        return [tactic, [Number(goal.value.n), Number(goal.value.d)]];
    })"""
    for answer, (name, goal) in zip(
        answers, modules.run("board/thought.ts", read, answers), strict=True
    ):
        expected = explain_answer(*answer)
        assert name == expected.tactic
        assert name == "sum" or tuple(goal) == expected.goal.value.as_integer_ratio()


def test_an_explanations_text_keeps_the_order_of_its_merges():
    assert explain((3, 8, 9, 9))[0].solution.text == "8*3*(9/9)"


@pytest.mark.browser
async def test_a_newcomer_has_a_lesson_misses_a_hand_and_meets_it_again_on_a_later_day(devices):
    tab = await devices.open("", PHONE)
    await tab.press("coach.title")
    await tab.hit(tab.page.get_by_role("link", name=tab.say("tactic.partner")))
    await tab.sees("You have the 8, so make 3 from 1, 5 and 7.")
    await tab.press("coach.myTurn")
    await tab.shows_cards(11, 4, 5)
    await tab.sees("make 6 from 5 and 11")
    await tab.tap((0, "-", 2), (2, "*", 1))
    await tab.press("coach.alone")

    await tab.shows_cards(5, 6, 9, 10)
    await tab.press("nudge")
    await expect(tab.status).to_have_text("Find the partner: keep the 6 for last.")
    await tab.press("nudge")
    await expect(tab.status).to_have_text("Make 4 from 5, 9 and 10.")
    await tab.tap((2, "+", 0), (0, "-", 3))
    await tab.press("tool.giveUp")
    await tab.sees("You were one merge away")
    for cards in ((3, 5, 6, 9), (3, 3, 5, 10)):
        await tab.press("next.hand")
        await tab.shows_cards(*cards)
        await tab.solve()
    await tab.hit(tab.page.locator("main .primary"))
    await tab.press("coach.all")
    await tab.sees("1 missed hand will come back on another day.")
    await expect(tab.page.locator(".path .done").last).to_contain_text(tab.say("tactic.partner"))
    await tab.unfold("coach.move")
    link = await tab.copied("ownLink.copy")

    other = await devices.blank(url=link)
    await other.page.clock.set_system_time(time.time() + DAY)
    await (await other.go()).press("coach.move.take")
    await other.hit(other.page.get_by_role("link", name="1 hand is back"))
    await other.shows_cards(5, 6, 9, 10)
    await other.solve()
    await other.hit(other.page.locator("main .primary"))
    await other.press("coach.all")
    await expect(other.page.locator(".tactic-counts td")).to_have_text(["", "3", "1"])
    await expect(other.page.locator("main")).not_to_contain_text("back")


@pytest.mark.browser
async def test_a_teacher_shows_the_most_missed_hand_and_sets_practice_in_it(devices, bots):
    host, ann = await room_of(bots, ["Ann"], occasion="class")
    await order(host, "configure", settings={"hands": [[1, 5, 7, 8]]})
    await order(host, "start")
    await ann.send("sit_out", round=(await ann.expect("deal"))["round"])
    await ann.expect("result")
    await order(host, "next")
    teacher = await devices.take_over(host)
    await teacher.press("host.seeReport")
    await teacher.hit(teacher.page.locator(".tomorrow button").last)
    await ann.shown("sets", where=bool)
    await teacher.press("tomorrow.show")
    await expect(teacher.page.locator(".wall .thought")).to_contain_text("make 3 from 1, 5 and 7")
    await teacher.press("face.done")
    await expect(teacher.page.locator(".wall .thought")).to_have_count(0)

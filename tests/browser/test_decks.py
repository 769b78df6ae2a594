"""Every deck on a small phone, on the wall and on paper."""

from dataclasses import asdict

import pytest
from playwright.async_api import expect

from race24_solver import DECKS, ascending, every_hand, explain, reachable
from tests.browser import modules
from tests.browser.devices import SMALL_PHONE
from tests.browser.matches import order
from tests.support.bots import STEPWISE, merges_for


def test_the_pages_decks_are_the_solvers_and_each_example_is_of_its_deck():
    read = "(m) => Object.entries(m.DECKS).map(([deck, one]) => [m.rulesOf(deck), one.example])"
    decks = modules.run("rules/rule-sets.ts", read)
    assert {rules["deck"] for rules, _ in decks} == set(DECKS)
    for rules, example in decks:
        own = DECKS[rules["deck"]]
        assert rules | {"extra": ()} == asdict(own)
        assert ascending(example) in every_hand(own)
        assert reachable(example, own)


@pytest.mark.browser
@pytest.mark.parametrize("deck", [name for name in DECKS if name != "classic"])
async def test_a_match_is_played_on_a_small_phone_and_a_worksheet_printed(devices, bots, deck):
    rules = DECKS[deck]
    host = await bots.create(None, deck=deck, mode="everyone", rounds=2, **STEPWISE)
    phone = await devices.join(host.room, "Ann", SMALL_PHONE, locale="es")
    await order(host, "start")
    for is_typed in (False, True):
        cards = (await host.expect("deal"))["cards"]
        await expect(phone.page.locator("button.card:enabled")).to_have_count(rules.cards)
        assert await phone.overflow() == []
        shown = await phone.page.locator(".card .value").all_text_contents()
        assert shown == [str(card).translate(str.maketrans(".-", ",−", "/")) for card in cards]
        assert await phone.page.locator(".dots i").count() == (
            sum(cards) if deck == "starter" else 0
        )
        if is_typed:
            await phone.page.keyboard.press("t")
            await phone.field("typed.label").fill(explain(cards, rules)[0].solution.text)
            await phone.page.keyboard.press("Enter")
        else:
            await phone.tap(*merges_for(cards, rules))
        assert (await host.expect("result"))["winner_name"] == "Ann"
        await expect(phone.page.locator(".solution .thought")).to_be_visible()
        await order(host, "next")
    await host.expect("finished")

    await phone.go("#/worksheet")
    await phone.field("deck").select_option(
        label=f"{phone.say(f'deck.{deck}')} · {phone.say(f'deck.{deck}.ages')}"
    )
    await expect(phone.page.locator(".sheet.key li .thought")).to_have_count(16)
    await expect(phone.page.locator(".sheet.key li .hand > span")).to_have_count(16 * rules.cards)
    assert (await phone.page.pdf()).startswith(b"%PDF")


@pytest.mark.browser
async def test_a_step_below_zero_is_turned_round(devices):
    tab = await devices.open("#/hand/3-5-8?target=10&deck=starter", SMALL_PHONE)
    await tab.shows_cards(3, 5, 8)
    await tab.tap((0, "-", 1))
    await expect(tab.status).to_have_text("Big one first! Try 5 − 3.")
    await expect(tab.page.locator(".lit")).to_have_count(3)
    await tab.shows_cards(3, 5, 8)


@pytest.mark.browser
async def test_the_solver_page_links_to_a_hand_of_any_cards(devices):
    tab = await devices.open("#/solver")
    await tab.field("solver.cards").fill("−3 ½ 4 -4")
    await tab.press("solver.solve")
    await tab.press("solver.play")
    await tab.shows_cards("negative 3", "1 over 2", 4, "negative 4")

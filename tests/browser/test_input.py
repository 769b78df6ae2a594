"""Keyboards, input methods, screen readers and preferences."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

RECORD_ANNOUNCEMENTS = """() => {
    window.said = [];
    new MutationObserver((changes) => {
        for (const { addedNodes } of changes) addedNodes.forEach((p) => said.push(p.textContent));
    }).observe(document.querySelector("[aria-live]"), { childList: true });
}"""


async def tab_to(tab, name):
    """Presses Tab until the button of that name has the focus, and then Enter."""
    button = tab.page.get_by_role("button", name=name)
    await expect(button).to_be_visible()
    for _ in range(25):
        if await button.evaluate("(button) => button === document.activeElement"):
            return await tab.page.keyboard.press("Enter")
        await tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}.")


async def test_match_by_keyboard_alone_is_told_to_a_screen_reader(devices, bots):
    hands = [[3, 3, 8, 8], [4, 6, 7, 8]]
    host = await bots.create(None, mode="everyone", hands=hands, **STEPWISE)
    bo = await bots.join(host.room, "Bo")
    al = await devices.open(f"#{host.room}")
    await expect(al.field("join.name")).to_be_focused()
    await al.page.keyboard.type("Al\n")
    await expect(al.heading).to_have_text("You’re in, Al!")
    await expect(al.heading).to_be_focused()
    await al.page.evaluate(RECORD_ANNOUNCEMENTS)

    await host.send("start")
    for name in ("Card 1: 3", "plus", "Card 2: 3"):
        await tab_to(al, name)
    await expect(al.announcer).to_contain_text("can’t make 24")
    await tab_to(al, "Undo")
    await al.page.keyboard.type("3/2")
    await al.page.keyboard.type("1-24/2")
    await expect(al.announcer).to_contain_text("Correct!")
    await host.send("skip")
    await tab_to(al, "Ready")
    await expect(al.announcer).to_contain_text("You are ready.")
    await host.send("next")
    await bo.submit(await bo.expect("deal", number=2))
    await al.cards(2)
    await al.page.keyboard.type("ss")
    await expect(al.heading).to_have_text("Bo was first!")
    await host.send("next")
    await expect(al.announcer).to_contain_text("the match!")

    said = [line for line in await al.page.evaluate("said") if not line.startswith("Picked")]
    dealt = "Card 1: 3, Card 2: 3, Card 3: 8, Card 4: 8."
    assert said[:8] == [
        f"Hand 1 of 2. Make 24. {dealt}",
        "3 plus 3 is 6. Card 2: 6, Card 3: 8, Card 4: 8.",
        "These cards can’t make 24. Undo a step.",
        f"Undone. {dealt}",
        "8 divided by 3 is 8 over 3. Card 1: 3, Card 2: 8 over 3, Card 4: 8.",
        "3 minus 8 over 3 is 1 over 3. Card 2: 1 over 3, Card 4: 8.",
        "8 divided by 1 over 3 is 24. 24! Sending your answer…",
        "Correct! Waiting for the others.",
    ]
    beginnings = [
        "You were first! Your time:",
        "You are ready.",
        "Hand 2 of 2. Make 24. Card 1: 4, Card 2: 6",
        "Press again to sit this hand out.",
        "Bo was first!",
    ]
    rest = [line for line in said[8:] if "sitting this one out" not in line]
    assert len(rest) == len(beginnings) + 1
    assert all(map(str.startswith, rest, beginnings)), rest
    assert "You have 5 points." in rest[-1]


async def test_clock_speaks_once_when_time_is_short(devices, bots):
    host = await bots.create(None, round_seconds=14, **STEPWISE)
    al = await devices.join(host.room, "Al")
    await al.page.evaluate(RECORD_ANNOUNCEMENTS)
    await host.send("start")
    await expect(al.page.locator(".clock b")).to_have_text(re.compile("0:0[0-7]"))
    said = await al.page.evaluate("said")
    assert len(said) == 2
    assert re.fullmatch(r"(10|[89]) seconds left\.", said[1])


ALT, CTRL, META, SHIFT = 1, 2, 4, 8
LAYOUTS = {
    "AZERTY without Shift": [("'", "Digit4", 0), ("-", "Digit6", 0), ('"', "Digit3", 0)],
    "AZERTY with Shift": [("4", "Digit4", SHIFT), ("-", "Digit6", 0), ("3", "Digit3", SHIFT)],
    "German": [("4", "Digit4", 0), ("-", "Slash", 0), ("3", "Digit3", 0)],
    "numpad": [("4", "Numpad4", 0), ("-", "NumpadSubtract", 0), ("3", "Numpad3", 0)],
    "no Num Lock": [
        ("ArrowLeft", "Numpad4", 0),
        ("-", "NumpadSubtract", 0),
        ("PageDown", "Numpad3", 0),
    ],
}
UNDO_KEYS = [
    ("z", "KeyW", 0),
    ("Z", "KeyY", SHIFT),
    ("я", "KeyZ", 0),
    ("u", "KeyU", 0),
    ("Backspace", "Backspace", 0),
]


async def test_game_keys_work_on_every_layout_and_leave_the_browsers_alone(devices):
    tab = await devices.open("#/hand/4-6-7-8?ops=%2B-*%2F%5E")
    await tab.cards()
    keyboard = await tab.page.context.new_cdp_session(tab.page)

    async def strike(*keys):
        for key, code, modifiers in keys:
            event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
            await keyboard.send("Input.dispatchKeyEvent", event)

    for keys, undo in zip(LAYOUTS.values(), UNDO_KEYS, strict=True):
        await strike(*keys)
        await tab.shows_cards(4, 6, 1)
        await strike(undo)
        await tab.shows_cards(4, 6, 7, 8)
    await strike(("1", "Digit1", 0), ("Dead", "Backquote", 0), ("2", "Digit2", 0))
    await strike(("/", "Digit7", SHIFT), ("4", "Digit4", 0))
    await tab.shows_cards(7, 512)

    await tab.page.evaluate(
        """() => addEventListener("keydown", (event) => {
            (window.taken ??= []).push(event.defaultPrevented);
            event.preventDefault();
        })"""
    )
    await strike(
        ("r", "KeyR", CTRL), ("s", "KeyS", CTRL), ("z", "KeyZ", META), ("1", "Digit1", ALT)
    )
    assert await tab.page.evaluate("taken") == [False] * 4
    await tab.shows_cards(7, 512)


async def test_typing_a_name_triggers_no_game_key(devices, bots):
    founder = await bots.create(None, hands=[[4, 6, 7, 8]] * 2, **STEPWISE)
    al = await bots.join(founder.room, "Al")
    host = await devices.take_over(founder)
    await host.press("start")
    await al.submit(await al.expect("deal"))
    await host.sees("Al was first!")
    await host.show("players")
    await host.hit(host.page.locator(".seat"))
    await host.field("seat.name").clear()
    await host.page.keyboard.type("Nur Hassan 1\n")
    await al.shown("me", name="Nur Hassan 1")
    await host.show("room")
    await expect(host.button("next.hand")).to_be_visible()
    assert len(al.all_of("deal")) == 1


async def test_enter_that_confirms_a_composition_does_not_send_the_form(devices, bots):
    host = await bots.create(None)
    tab = await devices.open(f"#{host.room}")
    await expect(tab.field("join.name")).to_be_focused()
    await tab.page.evaluate("addEventListener('submit', () => (window.sent = true))")
    ime = await tab.page.context.new_cdp_session(tab.page)
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "text": "\r"}
    await ime.send(
        "Input.imeSetComposition", {"text": "李", "selectionStart": 1, "selectionEnd": 1}
    )
    await ime.send("Input.dispatchKeyEvent", {**enter, "windowsVirtualKeyCode": 13})
    await ime.send("Input.insertText", {"text": "李明"})
    # Safari's order: the composition has ended, and only the key code tells.
    await ime.send("Input.dispatchKeyEvent", {**enter, "windowsVirtualKeyCode": 229})
    assert await tab.page.evaluate("window.sent") is None
    await tab.page.keyboard.press("Enter")
    await expect(tab.heading).to_have_text("You’re in, 李明!")


async def test_preferences_take_effect_and_outlast_a_reload(devices, bots):
    host = await bots.create("Al", hands=[[1, 2, 11, 13]], **STEPWISE)
    tab = await devices.open(f"#{host.room}", LAPTOP, locale="es")
    await tab.field("join.name").fill("Al")
    await tab.press("join")
    await expect(tab.page.get_by_role("alert")).to_contain_text("«Al» ya existe")
    await tab.join_as("Bea")
    await tab.press("menu")
    await expect(tab.field("prefs.sound")).not_to_be_checked()
    await tab.field("prefs.theme").select_option(label="Oscuro")
    await tab.field("prefs.faces").select_option(label="Naipes")
    await tab.field("prefs.shortcuts").uncheck()
    await tab.field("prefs.language").select_option(label="简体中文")
    await expect(tab.heading).to_have_text("菜单")
    await tab.page.reload()
    await host.send("start")
    await expect(tab.page.locator(".card .value")).to_have_text(["A", "2", "J", "K"])
    await expect(tab.page.locator("html.dark")).to_have_attribute("lang", "zh-Hans")
    await tab.type((0, "+", 1))
    await tab.shows_cards(1, 2, 11, 13)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("1-1-1-1", "cause.hands"),
        ("4-6-7-8?ops=*", "cause.ops"),
        ("4-6-7-8?target=5000", "cause.between"),
    ],
)
async def test_the_cause_of_a_refused_setting_is_given_in_the_players_language(
    devices, link, cause
):
    tab = await devices.open(f"#/hand/{link}", locale="zh")
    words = tab.say(cause, setting=tab.say("set.target"), min=1, max=999)
    await expect(tab.page.get_by_role("alert")).to_have_text(
        f"{tab.say('error.bad_settings')} {words}"
    )


async def test_the_clock_runs_and_a_hint_unlocks_with_no_word_from_the_server(devices, bots):
    host = await bots.create("Al", round_seconds=20, countdown_seconds=0)
    tab = await devices.join(host.room, "Bo")
    await host.send("start")
    await expect(tab.page.locator(".badge")).to_have_text(re.compile(r"^\s*[12]\s*$"))
    await expect(tab.page.locator(".clock b")).to_have_text(re.compile(r"0:0\d"))

"""What must hold on every screen: no accessibility violation, no overflow and no double tap."""

from pathlib import Path

import pytest

from tests.browser.devices import LAPTOP, SMALL_PHONE
from tests.browser.tour import tour
from tests.browser.tour_circle import circle_tour
from tests.browser.tour_class import class_tour
from tests.browser.tour_competition import competition_tour
from tests.browser.tour_night import night_tour
from tests.browser.tour_sets import sets_tour
from tests.browser.tour_sprint import sprint_tour
from tests.browser.tour_term import term_tour
from tests.browser.tour_wall import wall_tour

pytestmark = pytest.mark.browser
SLOW = pytest.mark.slow  # Spanish has the longest words, so that walk is always taken.

AXE = Path(__file__).parents[2] / "client" / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = """async () => {
    const rules = { "target-size": { enabled: true } };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


# A copy with no handlers takes the first tap, so that the walk goes on undisturbed.
SECOND_TAPS = """() => {
    const controls = [...document.querySelectorAll("#app :is(button, a[href], summary)")];
    const scrolled = [scrollX, scrollY];
    const unguarded = controls.filter((control) => {
        const isForQuickRuns = control.matches(".card, .op, .tool.instant");
        if (isForQuickRuns || control.disabled || !control.checkVisibility()) return false;
        control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const spot = { clientX: x + width / 2, clientY: y + height / 2 };
        const copy = document.body.appendChild(control.cloneNode());
        copy.onclick = (event) => event.preventDefault();
        const tap = { bubbles: true, cancelable: true, detail: 1, ...spot };
        copy.dispatchEvent(new MouseEvent("click", tap));
        copy.remove();
        const under = document.elementFromPoint(spot.clientX, spot.clientY);
        document.querySelector(".shield")?.remove();
        return under && !under.matches(".shield");
    });
    scrollTo(...scrolled);
    return unguarded.map((control) => `a second tap would reach ${control.outerHTML}`);
}"""


async def violations(tab):
    if not await tab.page.evaluate("'axe' in window"):
        await tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    return await tab.page.evaluate(RUN_AXE)


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "walk",
    [
        tour,
        sprint_tour,
        sets_tour,
        term_tour,
        wall_tour,
        night_tour,
        circle_tour,
        class_tour,
        competition_tour,
    ],
)
@pytest.mark.parametrize(
    ("kind", "locale", "theme", "audited"),
    [
        pytest.param(LAPTOP, "en", "light", True, id="axe-light-laptop", marks=SLOW),
        pytest.param(SMALL_PHONE, "en", "dark", True, id="axe-dark-320px-en", marks=SLOW),
        pytest.param(SMALL_PHONE, "es-MX", "light", True, id="axe-light-320px-es"),
        pytest.param(SMALL_PHONE, "zh-CN", "light", False, id="320px-zh", marks=SLOW),
    ],
)
async def test_every_screen_fits_and_is_accessible(
    devices, bots, server, walk, kind, locale, theme, audited
):
    faults = {}

    async def look(name, tab):
        faults[name] = await tab.overflow() + (await violations(tab) if audited else [])
        faults[name] += await tab.page.evaluate(SECOND_TAPS)

    await walk(devices, bots, server, look, kind=kind, locale=locale, color_scheme=theme)
    assert {name: found for name, found in faults.items() if found} == {}


async def test_the_checks_notice_a_faulty_screen(devices):
    tab = await devices.open("", SMALL_PHONE)
    await tab.heading.evaluate("(h1) => (h1.style.color = 'green')")
    assert [fault.split(":")[0] for fault in await violations(tab)] == ["color-contrast"]
    await tab.button("menu").evaluate("(button) => button.classList.add('instant')")
    assert len(await tab.page.evaluate(SECOND_TAPS)) == 1
    await tab.heading.evaluate("(h1) => (h1.style.width = '400px')")
    assert "the page" in await tab.overflow()

"""A walk through the teacher's term, for checks that must hold on all of its screens."""

import re
from datetime import date, timedelta
from random import Random

from playwright.async_api import expect

from tests.browser.matches import order, play, room_of
from tests.browser.tour import LONG_NAME
from tests.support.bots import pupils_named

NAMES = [LONG_NAME, "李明", "O'Neil, Jr.", "Chidi"]
EXAMPLES = {
    "partner": {"cards": [2, 4, 8, 12], "solution": "12 / 2 * (8 - 4)"},
    "fraction": {"cards": [3, 3, 8, 8], "solution": "8 / (3 - 8 / 3)"},
    "spare": {"cards": [4, 6, 7, 8], "solution": "4 * 6 * (8 - 7)"},
    "bridge": {"cards": [1, 2, 5, 5], "solution": "5 * 5 + 1 - 2"},
}
NEEDS = [
    {"kind": kind, "hands": 20, "missed": 14, "expected": 6, "example": example}
    for kind, example in EXAMPLES.items()
]


def _pupil(seat, name, weeks, number):
    """The first is improving and has every need. Nobody has a pace in their first week."""
    rng = Random(number)

    def tally(week, hands=20):
        played = rng.randint(hands // 2, hands)
        pace = round(rng.uniform(38_000, 44_000) * 0.4 ** (week / 40)) if week else None
        solved = rng.randint(played * 2 // 5, played)
        return {"played": played, "solved": solved, "helped": 0, "median_ms": pace, "pace_ms": pace}

    return {
        "id": seat,
        "name": name,
        "trend": {0: "improving", 1: "stalled", 2: "away"}.get(number, "steady"),
        "total": tally(weeks, 300),
        "weeks": [tally(week) for week in range(weeks)],
        "grades": {grade: tally(weeks, 100) for grade in ("easy", "medium", "hard")},
        "needs": [] if number else NEEDS,
    }


async def invent_history(tab, names, weeks):
    """Answers for progress with made-up weeks. `names` are by seat."""
    monday = date.today() - timedelta(date.today().weekday())
    mondays = [str(monday - timedelta(weeks=back)) for back in reversed(range(weeks))]
    pupils = [_pupil(*named, weeks, number) for number, named in enumerate(names.items())]

    async def answer(route):
        own = [one for one in pupils if f"/progress/{one['id']}?" in route.request.url]
        tactics = {kind: {"used": 6, "missed": 14} for kind in EXAMPLES}
        whole_class = {"pupils": pupils, "needs": NEEDS[:1]}
        body = {"pupil": own[0], "tactics": tactics} if own else whole_class
        period = {"weeks": mondays, "first_day": mondays[0]}
        await route.fulfill(json={"room": "", "title": None, **period, **body})

    await tab.page.route(re.compile(r"/api/rooms/\w+/progress[/?]"), answer)


async def open_own_progress(tab):
    """As by the browser's Forward button, since this room's lobby may not offer it yet."""
    await tab.page.evaluate(
        """() => {
            history.pushState({ panel: "progress" }, "");
            dispatchEvent(new PopStateEvent("popstate"));
        }"""
    )


async def term_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""
    tab = await devices.blank(**device)

    async def at(name, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    founder, *pupils = await room_of(bots, NAMES, title="Year 6, Ms Okafor’s maths", teams=2)
    await play(founder, pupils[:3])
    await order(founder, "enrol", pupils=pupils_named(NAMES))
    for title in ("", LONG_NAME):
        await founder.send("assign", count=1, title=title)
        await founder.expect("assigned")
    await order(founder, "close_set", set=1)
    await invent_history(tab, {bot.id: name for bot, name in zip(pupils, NAMES, strict=True)}, 4)

    await tab.go(f"#{founder.room}/host/{founder.token}")
    await tab.show("homework")
    await at("homework", ".homework:has(.closed-sets) .caution button")
    await tab.hit(tab.page.locator(".set-list button").first)
    await at("set", ".set-page table")
    await tab.press("term.set.print")
    await at("set-worksheet", ".sheet.key")
    await tab.press("back")
    await tab.press("back")

    await tab.show("term")
    await at("progress", ".week-grid")
    await tab.hit(tab.page.locator(".pupil-link").first)
    await at("progress-pupil", ".pace-chart")
    await tab.press("back")

    await tab.show("cards")
    await tab.hit(tab.page.locator(".term .primary"))
    await at("cards", ".card-holders")
    await tab.press("term.cards.printAll")
    await at("cards-sheet", ".printout > .stack:not(.unprinted)")

    await tab.show("reports")
    await tab.press("cert.print")
    await at("certificates", ".certificate")

    await tab.go(f"#{founder.room}/seat/{pupils[0].token}")
    await expect(tab.page.locator(".top.named")).to_be_visible()
    await open_own_progress(tab)
    await at("progress-own", ".pace-chart")

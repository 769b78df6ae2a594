"""A walk through what keeps a class safe: its door, its tablets, its wall and its remedies."""

import json

from playwright.async_api import expect

from tests.browser.matches import HAND, order, room_of
from tests.browser.test_code_box import paste
from tests.browser.test_is_this_you import stale_list, tap_name
from tests.browser.test_owner import open_file
from tests.browser.test_server_says import rewrite_frames
from tests.browser.tour import LONG_NAME
from tests.browser.tour_night import close_hand
from tests.live.test_sets import cards_of
from tests.support.bots import pupils_named


async def with_traces(tab):
    """As if the server's store could not wipe its files."""
    done = '"type":"done",'
    await rewrite_frames(tab, down=lambda frame: frame.replace(done, f'{done}"traces":true,'))


async def with_a_lost_tunnel(tab, server):
    info = json.loads(server.get("api/info", server.owner).body)
    info["sharing"] |= {"state": "starting", "problem": "lost"}
    await tab.page.route(
        "**/api/info", lambda route: route.fulfill(json=info | {"on_tunnel": True})
    )


async def class_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""

    async def at(tab, name, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    (host,) = await room_of(bots, [], occasion="class", title="5A", hands=2)
    await order(host, "enrol", pupils=pupils_named([LONG_NAME, "李明", "Al", "Chidi"]))
    await (await bots.join(host.room, LONG_NAME, device="last week")).drop()
    first, second = [await bots.join(host.room, name) for name in ("李明", "Al")]
    await cards_of(host, seats=[second.id])

    tablet = await devices.open("", **device)
    await paste(tablet, "what is this")
    await at(tablet, "unread-code", ".hero .problem")
    await paste(tablet, "BBBB BBBB")
    await at(tablet, "unknown-card", ".notice .problem")
    await paste(tablet, host.room)
    async with stale_list(tablet):
        await host.drop()
        await first.shown("room", where=lambda state: state["stand_in"])
        await tap_name(tablet, LONG_NAME)
    await at(tablet, "wait-for-teacher", ".door:has(.pulse[role=status]) .code-input")
    wall = await devices.open(f"#{host.room}/watch", **device)
    await at(wall, "wait-to-watch", ".notice .code-input")

    host = await bots.resume(host)
    await at(tablet, "pupils-lobby", ".lobby .headline .quiet")
    await order(host, "start")
    deal = await host.expect("deal")
    await at(tablet, "pupils-board", "button.card")
    await at(wall, "class-race-begins", ".race-crowd")
    await first.submit(deal)
    await at(wall, "class-race", ".landed")
    await close_hand(host, deal)
    await at(wall, "class-result", ".wall-standings")
    await order(host, "end")
    await at(wall, "class-podium", ".wall-finish.after")
    await order(host, "configure", settings={"mode": "knockout", "hands": [HAND] * 9})
    await bots.join(host.room, "Chidi")
    await order(host, "start")
    for _ in range(3):
        deal = await host.expect("deal")
        for pupil in (first, second):
            await pupil.submit(deal)
        await close_hand(host, deal)
        await at(wall, "class-knockout", ".cut")
        await order(host, "next", round=deal["round"])
    deal = await host.expect("deal")
    await first.submit(deal)
    await at(wall, "class-duel", ".face-off:has(.finalist-time):not(:has(.finalist-cards i))")
    await close_hand(host, deal)
    await at(wall, "class-duel-ways", ".replay:has(.finalist-none:empty)")
    await order(host, "end")

    await tablet.from_menu("out.title")
    await at(tablet, "sign-out", ".panel .primary")
    await at(await tablet.new_tab(f"#{host.room}"), "is-this-you", ".is-this-you ~ * .names")

    teacher = await devices.blank(**device)
    await with_traces(teacher)
    await teacher.go(f"#{host.room}/host/{host.token}")
    await teacher.show("players")
    await teacher.hit(teacher.page.locator(".seat:has(.swapped)"))
    await teacher.unfold("claim.title")
    await teacher.hit(teacher.button("claim.undo").first)
    await at(teacher, "undo-a-claim", ".claims .confirm")
    await teacher.press("yes")
    await at(teacher, "traces", ".traces")
    await teacher.press("traces.read")
    await teacher.show("settings", "setup.links")
    async with teacher.page.expect_download() as saving:
        await teacher.press("file.save")
    await at(teacher, "save-class", "details[open] .row")
    await with_a_lost_tunnel(teacher, server)
    await teacher.show("room")
    await teacher.page.reload()
    await at(teacher, "lost-tunnel", ".offline")

    await wall.go(f"#/own/{server.owner_secret}")
    await wall.page.locator(".kept").scroll_into_view_if_needed()
    await at(wall, "owners-home", ".kept a")
    await at(await wall.go(f"#/reopen/{host.room}"), "reopen", ".narrow .primary")
    await open_file(await wall.go("#/open"), await (await saving.value).path())
    await at(wall, "replace-class", ".confirm")

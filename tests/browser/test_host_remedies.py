"""What a host can put right: a lost seat, a removed pupil's data, and a second window."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.matches import order, play, room_of
from tests.browser.test_homework import outcomes, set_of
from tests.browser.test_is_this_you import tap_name
from tests.browser.tour_class import with_traces
from tests.live.test_sets import listed_class
from tests.support.bots import pupils_named

pytestmark = pytest.mark.browser


async def test_teacher_deletes_a_pupil_who_was_banned_before_any_match_ended(devices, bots):
    host, rude = await room_of(bots, ["Rude"], hands=2)
    await play(host, [rude])
    await order(host, "remove", seat=rude.id, ban=True)
    teacher = await devices.take_over(host)
    await teacher.show("reports")
    await expect(teacher.page.locator(".removed")).to_contain_text("Rude")
    await teacher.press("seat.forget")
    await teacher.press("yes")
    await expect(teacher.page.locator(".removed")).to_have_count(0)


async def test_report_marks_a_removed_pupil_and_a_skipped_hand(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"], hands=2)
    await play(host, [al, bo], [])
    await order(host, "remove", seat=bo.id)
    teacher = await devices.take_over(host)
    await teacher.show("reports")
    await expect(teacher.page.locator(".answers tbody th")).to_have_text(["Al", "Bo (removed)"])
    await expect(teacher.page.locator(".chart li").last).to_contain_text("Skipped")


async def test_teacher_is_not_offered_to_drop_points_that_a_claim_never_scored(devices, bots):
    (host,) = await room_of(bots, [])
    await order(host, "enrol", pupils=pupils_named(["Al"]))
    await bots.join(host.room, "Al")
    teacher = await devices.take_over(host)
    await teacher.show("players")
    await teacher.hit(teacher.page.locator(".seat"))
    await teacher.unfold("home.more")
    await expect(teacher.button("seat.ban")).to_be_visible()
    await expect(teacher.button("seat.wipe")).to_have_count(0)


async def test_host_lets_a_friend_back_into_her_own_seat(devices, bots):
    host, al = await room_of(bots, ["Al"])
    await al.drop()
    teacher = await devices.take_over(host)
    await teacher.show("players")
    await teacher.hit(teacher.page.locator(".away .seat"))
    asked = []
    teacher.page.on("request", lambda request: asked.append(request.url))
    await teacher.press("seat.reissue")
    await teacher.page.locator(".way-back .qr[src]").evaluate("(image) => image.decode()")
    address, token = (await teacher.copied("seat.reissue.copy")).rsplit("/", 1)
    assert address.endswith(f"#{host.room}/seat")
    assert not [url for url in asked if url.startswith("http") and token in url]
    back = await (await bots.connect()).enter("resume", room=host.room, token=token)
    assert back.id == al.id


async def test_host_projects_from_a_second_window_and_keeps_the_console(devices, bots):
    host, _ = await room_of(bots, ["Al"])
    teacher = await devices.take_over(host)
    await teacher.show("projector")
    async with teacher.page.expect_popup() as opened:
        await teacher.press("wall.window")
    wall = await opened.value
    await expect(wall.locator(".wall .chips")).to_contain_text("Al")
    await teacher.press("start")
    await expect(wall.locator(".wall-race")).to_be_visible()


async def test_teacher_sees_that_a_name_moved_and_undoes_the_homework_passed_under_it(
    devices, bots, server
):
    host = await listed_class(bots, "Ann", "Bo")
    set_id = await set_of(host)
    teacher = await devices.take_over(host)
    own, other = [await devices.open(f"#{host.room}", PHONE) for _ in range(2)]
    await tap_name(own, "Ann")
    await own.press("homework.start")
    await own.solve(1)
    await own.cards(2)
    await own.go("#")
    await teacher.show("players")
    await expect(teacher.page.locator(".seat", has_text="away")).to_be_visible()
    await expect(teacher.page.locator(".swapped")).to_have_count(0)

    await tap_name(other, "Ann")
    await other.press("homework.continue")
    for number in (2, 3):
        await other.cards(number)
        await other.press("homework.pass")
    await other.sees("You solved 1 of 3.")
    await teacher.show("homework")
    await teacher.hit(teacher.page.get_by_role("button", name="Week 1"))
    await teacher.unfold("claim.title")
    await teacher.sees(teacher.say("claim.did", matches=0, solved=0, passed=2))
    await teacher.show("players")
    await teacher.hit(teacher.page.locator(".seat:has(.swapped)"))
    await teacher.unfold("claim.title")
    await expect(teacher.button("claim.undo")).to_have_count(2)
    await teacher.hit(teacher.button("claim.undo").first)
    await expect(teacher.page.locator(".confirm")).to_contain_text("homework hands")
    await teacher.press("yes")

    await expect(other.heading).to_have_text(other.say("ending.removed"))
    await expect(teacher.page.locator(".swapped")).to_have_count(0)
    assert outcomes(server, host, set_id)["Ann"] == ["solved"]
    await own.go(f"#{host.room}")
    await own.press("join.itIs", name="Ann")
    await own.sees("1 of 3 done")


async def test_word_of_traces_stays_until_the_host_has_read_it(devices, bots):
    host, _ = await room_of(bots, ["Al"])
    teacher = await devices.blank()
    await with_traces(teacher)
    await teacher.go(f"#{host.room}/host/{host.token}")
    traces = teacher.page.locator(".traces")
    await teacher.show("players")
    await teacher.hit(teacher.page.locator(".seat"))
    await teacher.unfold("home.more")
    await teacher.press("seat.forget")
    await teacher.press("yes")
    await expect(traces).to_contain_text(teacher.say("traces.text"))
    await teacher.press("traces.read")
    await expect(traces).to_have_count(0)

    await teacher.show("settings", "setup.links")
    await teacher.press("setup.delete")
    await teacher.press("yes")
    await expect(teacher.heading).to_have_text(teacher.say("ending.gone"))
    await expect(traces).to_be_visible()
    await teacher.page.reload()
    await expect(traces).to_be_visible()

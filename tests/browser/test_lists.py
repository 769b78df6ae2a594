"""A teacher's class list, from her school's workbook to next week's correction."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.matches import order
from tests.lists.writing import as_xlsx
from tests.support.bots import QUICK

pytestmark = pytest.mark.browser

EXPORT = [
    ["Year 6, autumn"],
    ["No.", "Surname", "First name", "E-mail", "House"],
    [1, "Marlowe", "Jon", "jm@example.org", "Oak"],
    [2, "Quesada Lira", "María Fernanda", "mq@example.org", "Elm"],
    [3, "Cole", "Eva", "ec@example.org", "Oak"],
]


async def upload(host, data, name="6B.xlsx"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    await host.field("list.file").set_input_files(file)


async def settings_of(devices, founder):
    host = await devices.take_over(founder)
    await host.show("players")
    return host


async def test_a_workbook_then_a_corrected_list_leave_one_history_for_each_pupil(
    devices, bots, server
):
    founder = await bots.create(None, mode="everyone", rounds=1, **QUICK)
    host = await settings_of(devices, founder)
    await upload(host, as_xlsx(EXPORT))
    short = host.page.locator(".list-preview .pupil td")
    await expect(short).to_have_text(["Jon M.", "María Q.", "Eva C."])
    await host.page.get_by_label("Make teams of the groups: Elm, Oak").check()
    await host.press("list.save")
    await host.sees("3 names saved")

    jon = await devices.open(f"#{founder.room}", PHONE)
    await jon.page.get_by_role("button", name="Jon M.").tap()
    await expect(jon.heading).to_have_text("You’re in, Jon M.!")
    maria = await bots.join(founder.room, "María Q.")
    assert maria.view["me"]["team"] == 0
    assert maria.view["room"]["settings"]["team_names"] == ["Elm", "Oak"]

    async def play(start):
        await host.show("room")
        await host.press(start)
        await maria.submit(await maria.expect("deal"))
        await jon.solve()
        await maria.expect("finished")

    await play("start")
    await host.show("players")
    await host.field("list.label").fill(
        "1. John Marlowe\n2. maría fernanda quesada lira\n3. Mia Cole"
    )
    await expect(host.page.locator(".renamed li").first).to_contain_text(
        "Jon Marlowe → John Marlowe"
    )
    await expect(host.page.locator(".added")).to_have_text("New: John Marlowe, Mia Cole")
    await host.press("list.same")
    await expect(host.page.locator(".added")).to_have_text("New: Mia Cole")
    await expect(host.page.locator(".dropped")).to_contain_text("Eva Cole")
    await host.press("list.save")
    await expect(host.page.locator(".list-preview")).to_have_count(0)
    await play("start.again")

    await host.show("reports")
    await host.unfold("report.allTime")
    rows = host.page.locator(".all-time tbody tr")
    await expect(rows.locator("th")).to_have_text(["maría fernanda quesada lira", "John Marlowe"])
    await expect(rows.locator("td:nth-of-type(2)")).to_have_text(["2", "2"])
    stored = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    assert b"Marlowe" in stored and b"example.org" not in stored and b"autumn" not in stored
    assert "Marlowe" not in await jon.page.content() + str(maria.heard)


async def test_a_draft_outlasts_other_screens_a_reload_and_a_bad_file(devices, bots):
    host = await settings_of(devices, await bots.create(None))
    draft = "Haddad\tNoor\nx@example.org\t\nRoca\tInes"
    await host.field("list.label").fill(draft)
    await expect(host.page.get_by_role("alert")).to_contain_text("Line 2")
    await host.field("list.familyFirst").check()
    await host.show("room")
    await expect(host.page.locator(".toast")).to_have_text(host.say("list.unsaved"))
    await host.page.reload()
    await host.show("players")
    await upload(host, b"%PDF-1.7\n1 0 obj", "6B.pdf")
    await host.sees(host.say("error.bad_file"))
    await expect(host.field("list.label")).to_have_value(draft)
    await expect(host.page.locator(".list-preview .pupil th")).to_have_text(
        ["Noor Haddad", "Ines Roca"]
    )


async def test_the_teacher_overrules_a_guess_and_later_merges_after_all(devices, bots):
    founder = await bots.create(None, rounds=1, **QUICK)
    jon = await bots.join(founder.room, "Jon")
    await founder.send("start")
    await jon.submit(await jon.expect("deal"))
    await jon.expect("finished")
    host = await settings_of(devices, founder)
    await host.field("list.label").fill("John Marlowe")
    for answer in ("list.same", "list.notSame"):
        await host.press(answer)
        await expect(host.button(answer)).to_have_attribute("aria-pressed", "true")
    await host.press("list.save")
    await host.sees("1 name saved")
    await host.unfold("merge.title")
    await host.field("merge.from").select_option(label="Jon")
    await host.field("merge.into").select_option(label="John Marlowe (John M.)")
    await host.press("merge.do")
    await host.press("yes")
    await host.show("reports")
    await host.unfold("report.allTime")
    await expect(host.page.locator(".all-time tbody th")).to_have_text(["John Marlowe"])


HEADER = ["Adm. No.", "Name", "Class"]
WEEK_1 = [
    ["Oak School"],
    HEADER,
    [4101, "Ana Gil", "6B"],
    [4102, "Ana Gil", "6B"],
    [4103, "Daniel Brown", "6B"],
    [4104, "Kit Lowe", "6A"],
    [4105, "Noor Haddad", "6B"],
    [4106, "Ida School", "6B"],
    ["End of report"],
]
WEEK_2 = [
    HEADER,
    [4106, "Ida School", "6C"],
    [4105, "Noor Roca", "6B"],
    [4107, "Danielle Brown", "6B"],
    [4102, "Ana Gil", "6B"],
]


async def test_two_weeks_workbooks_leave_each_child_with_her_own_results(devices, bots, server):
    founder = await bots.create(None, mode="everyone", rounds=1, **QUICK)
    host = await settings_of(devices, founder)
    await upload(host, as_xlsx(WEEK_1, hidden=[5], chart=True))
    await host.sees("4 pupils will be on the list")
    await host.sees("1 row is left out: hidden in the sheet")
    await host.page.get_by_label("Ida School").check()
    await host.sees("5 pupils will be on the list")
    await expect(host.page.get_by_label("Ida School")).to_be_focused()
    await host.press("list.save")
    await host.sees("5 names saved")

    shorts = ["Ana G.", "Ana G. 2", "Daniel B.", "Noor H.", "Ida S."]
    ids = {name: (await bots.join(founder.room, name)).id for name in shorts}
    teacher = await bots.resume(founder)
    await order(teacher, "start")
    await order(teacher, "end")

    host = await settings_of(devices, founder)
    await upload(host, as_xlsx(WEEK_2))
    await host.sees("4 pupils will be on the list")
    await expect(host.page.locator(".renamed li")).to_contain_text(["Noor Haddad → Noor Roca"])
    await expect(host.button("list.same")).to_have_attribute("aria-pressed", "true")
    await expect(host.page.locator(".added")).to_have_text("New: Danielle Brown")
    await expect(host.page.locator(".dropped")).to_contain_text("Ana Gil, Daniel Brown")
    await host.press("list.save")
    await host.sees("4 names saved")

    teacher = await bots.resume(founder)
    seats = (await teacher.shown("roster"))["seats"]
    listed = {seat["full_name"]: seat["id"] for seat in seats if "listed" in seat}
    assert listed.pop("Danielle Brown") not in ids.values()
    assert listed == {
        "Ana Gil": ids["Ana G. 2"],
        "Noor Roca": ids["Noor H."],
        "Ida School": ids["Ida S."],
    }

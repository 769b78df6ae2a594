"""The host sees when a listed name moves to another device, and can undo what that device did."""

import json

import pytest

from tests.support.bots import QUICK, Bots, pupils_named

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4], [6, 6, 6, 6], [3, 3, 8, 8]]


class Class:
    """Ann has won a match and done the first hand of her homework, on her own phone."""

    def __init__(self, server, bots):
        self.server, self.bots = server, bots

    async def begin(self):
        self.host = await self.bots.create(None, hands=HANDS, **QUICK)
        await self.do("enrol", pupils=pupils_named(["Ann", "Bo"]))
        await self.do("assign", "assigned", count=4)
        await self.do("configure", settings={"hands": HANDS[:1]})
        self.ann = await self.tap("her phone")
        await self.win_a_match(self.ann)
        await self.homework(self.ann, solve=1)
        await self.leave(self.ann)
        return self

    async def do(self, kind, answer="done", **fields):
        await self.host.send(kind, ref=kind, **fields)
        return await self.host.expect(answer, ref=kind)

    async def tap(self, device):
        return await self.bots.join(self.host.room, "Ann", device=device)

    async def leave(self, bot):
        self.host = await self.bots.resume(self.host)
        await bot.drop()
        await self.host.shown("roster", where=lambda told: told["seats"][0].get("away"))

    async def win_a_match(self, bot):
        await self.do("start")
        await bot.submit(await bot.expect("deal"))
        await bot.expect("finished")

    async def homework(self, bot, *, solve=0, skip=0):
        """Return the cards that were dealt."""
        await bot.send("begin", set=1)
        dealt = []
        for number in range(solve + skip):
            dealt.append(deal := await bot.expect("deal", set=1))
            if number < solve:
                await bot.submit(deal)
            else:
                await bot.send("sit_out", round=deal["round"])
            await bot.expect("result", round=deal["round"])
        return [deal["cards"] for deal in dealt]

    async def claims(self):
        self.host = await self.bots.resume(self.host)
        return (await self.host.shown("roster"))["seats"][0].get("claims", [])

    def read(self, path):
        headers = {"X-Race24-Token": self.host.token}
        return json.loads(self.server.get(f"api/rooms/{self.host.room}/{path}", headers).body)

    def record(self):
        """Return all that the reports say of Ann."""
        history = self.read("history")
        matches = [self.read(f"matches/{one['match']}") for one in history["matches"]]
        return {
            "standings": history["standings"],
            "matches": [match["match"] for match in matches if match["players"]],
            "homework": self.read("sets/1")["pupils"][0],
            "progress": self.read("progress")["pupils"][0],
        }


@pytest.fixture
async def school(server, bots):
    return await Class(server, bots).begin()


@pytest.mark.parametrize("names_the_claim", [False, True])
async def test_all_that_a_classmate_did_is_undone_and_her_own_phone_works_again(
    own_server, names_the_claim
):
    async with Bots(own_server.ws_url) as bots:
        school = await Class(own_server, bots).begin()
        before = school.record()
        classmate = await school.tap("his phone")
        await school.win_a_match(classmate)
        await school.win_a_match(classmate)
        await school.homework(classmate, skip=3)
        with own_server.killed():
            pass
        claims = await school.claims()
        assert [claim["moved"] for claim in claims] == [False, True]
        done = [[claim.get(key, 0) for key in ("matches", "solved", "passed")] for claim in claims]
        assert done == [[1, 1, 0], [2, 0, 3]]
        assert school.record()["homework"]["finished_at"]
        her_phone = await bots.connect()
        await her_phone.send("resume", room=classmate.room, token=school.ann.token)
        await her_phone.expect("error", code="bad_token", name="Ann")

        which = {"claim": claims[1]["at"]} if names_the_claim else {}
        await school.do("release", seat=classmate.id, wipe=True, **which)
        with own_server.killed():
            pass
        assert school.record() == before
        other = await bots.connect()
        assert (
            await other.refused("resume", room=classmate.room, token=classmate.token) == "bad_token"
        )
        assert await school.homework(await bots.resume(school.ann), solve=3) == HANDS[1:]


async def test_what_she_did_after_him_stays_and_she_is_dealt_the_hand_that_he_passed(school):
    classmate = await school.tap("his phone")
    await school.win_a_match(classmate)
    await school.homework(classmate, skip=1)
    await school.leave(classmate)
    ann = await school.tap("her phone")
    await school.win_a_match(ann)
    assert await school.homework(ann, solve=1) == [HANDS[2]]
    await ann.expect("deal", cards=HANDS[3])

    his = (await school.claims())[1]["at"]
    for _ in range(2):  # A second tap does nothing.
        await school.do("release", seat=ann.id, wipe=True, claim=his)
    for hand in (HANDS[1], HANDS[3]):
        await ann.submit(await ann.expect("deal", cards=hand))
    await ann.expect("set_done", solved=4)
    record = school.record()
    assert (record["matches"], record["standings"][0]["total"]) == ([3, 1], 2)
    assert record["progress"]["total"]["played"] == record["progress"]["total"]["solved"] == 6


async def test_his_passes_leave_homework_that_has_closed_since(school):
    classmate = await school.tap("his phone")
    await school.homework(classmate, skip=3)
    await school.do("close_set", set=1)
    await school.do("release", seat=classmate.id, wipe=True)
    answers = school.record()["homework"]["answers"]
    assert [answer["outcome"] for answer in answers] == ["solved"]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_tapping_twice_does_not_keep_the_name_for_him(school, order):
    tokens = []
    for _ in range(2):
        classmate = await school.tap("his phone")
        tokens.append(classmate.token)
        await school.leave(classmate)
    claims = await school.claims()
    assert [claim["moved"] for claim in claims] == [False, True, False]
    for index in order:
        await school.do("release", seat=classmate.id, wipe=True, claim=claims[index]["at"])
    other = await school.bots.connect()
    for token in tokens:
        assert await other.refused("resume", room=classmate.room, token=token) == "bad_token"
    await school.bots.resume(school.ann)


async def test_what_her_card_did_is_never_undone_with_his_claim(school):
    classmate = await school.tap("his phone")
    await school.win_a_match(classmate)
    card = (await school.do("issue_cards", "seat_cards"))["cards"][0]["code"]
    ann = await school.bots.join(classmate.room, None, card=card)
    await school.win_a_match(ann)
    await school.homework(ann, solve=1)
    await school.do("release", seat=ann.id, wipe=True, claim=(await school.claims())[1]["at"])
    record = school.record()
    assert (record["matches"], len(record["homework"]["answers"])) == ([3, 1], 2)
    await ann.submit(await ann.expect("deal", cards=HANDS[2]))

"""Decks over real sockets: in every game, in homework and in exports."""

from fractions import Fraction

import pytest

from race24_solver import DECKS
from tests.live.test_sets import assign, begin, order, read
from tests.support.bots import STEPWISE, Bots

GAMES = [
    {"mode": "sprint", "levelled": True},
    {"mode": "knockout"},
    {"mode": "tables"},
    {"mode": "everyone", "handicap": True},
]


@pytest.mark.parametrize("deck", ["starter", "double_digits", "integers", "fractions", "decimals"])
async def test_a_deck_is_dealt_helped_and_exported_in_every_game(sqlite_game_server, deck):
    async with Bots(sqlite_game_server.ws_url) as bots:
        for game in GAMES:
            host = await bots.create(None, deck=deck, hints="free", **game, **STEPWISE)
            ann, _ = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
            await order(host, "add_bot", level=1)
            await order(host, "start")
            deal = await ann.expect("deal")
            await ann.send("hint", round=deal["round"], merges=[])
            assert (await ann.expect("hint"))["merge"]
            assert (await ann.submit(deal, rules=DECKS[deck]))["status"] == "accepted"
            await order(host, "end")
            await ann.expect("finished")
            assert read(sqlite_game_server, host, "matches/1")["players"]
            assert read(sqlite_game_server, host, "progress")["pupils"]
            path = f"api/rooms/{host.room}/matches/1.csv"
            sheet = sqlite_game_server.get(path, {"X-Race24-Token": host.token}).body.decode()
            assert " ".join(map(str, deal["cards"])).replace("-", "−").replace("/", "⁄") in sheet


async def test_two_pupils_get_homework_in_different_decks(sqlite_game_server):
    async with Bots(sqlite_game_server.ws_url) as bots:
        host = await bots.create(None, whole=True, levelled=True)
        ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
        dealt = {}
        for pupil, deck in ((ann, "starter"), (bo, "fractions")):
            set_id = await assign(host, settings={"deck": deck}, seats=[pupil.id])
            dealt[deck] = deal = await begin(pupil, set_id)
            assert (await pupil.submit(deal, rules=DECKS[deck]))["status"] == "accepted"
    assert (dealt["starter"]["target"], len(dealt["starter"]["cards"])) == (10, 3)
    assert max(Fraction(card).denominator for card in dealt["fractions"]["cards"]) > 1

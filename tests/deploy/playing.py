"""What shows that an installed race24 works."""

import re
from urllib.parse import urljoin

from race24_solver import CLASSIC, Rules
from tests.lists.writing import as_xlsx
from tests.support.bots import QUICK, Bots
from tests.support.processes import fetch


async def play_match(bots, rules=CLASSIC, **settings):
    """Ann takes the first round and Bo the other two. Returns both."""
    ann = await bots.create("Ann", rounds=3, **QUICK, **settings)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    for number, winner in enumerate([ann, bo, bo], 1):
        deal = await winner.expect("deal", number=number)
        assert (await winner.submit(deal, rules=rules))["status"] == "accepted"
    leaders = (await ann.expect("finished"))["leaders"]
    assert [(leader["name"], leader["score"]) for leader in leaders] == [("Bo", 2), ("Ann", 1)]
    return ann, bo


def load_page(url):
    """The page, and each file that it names."""
    page = fetch(url)
    assert page.status == 200
    files = re.findall(r'(?:src|href)="([^"]+)"', page.body.decode())
    assert any(name.endswith(".js") for name in files)
    for name in files:
        assert urljoin(url, name).startswith(url)
        assert fetch(urljoin(url, name)).status == 200, name


async def try_everything(url):
    """Reaches each part that packaging could leave out: data files, workers and exports."""
    load_page(url)
    assert fetch(url + "api/qr.svg?text=hello").body.startswith(b"<?xml")
    for file in ("陈静\n刘洋\n".encode("gbk"), as_xlsx([["陈静"]])):
        assert "陈静" in fetch(url + "api/table", method="POST", body=file).body.decode()
    async with Bots(url.replace("http", "ws", 1) + "ws") as bots:
        await play_match(bots, Rules(target=36, ops="+-*/^"), target=36, ops="+-*/^")
        host, _ = await play_match(bots)
    report = f"{url}api/rooms/{host.room}/matches/1"
    assert fetch(report + ".xlsx", {"X-Race24-Token": host.token}).body.startswith(b"PK")
    assert b"Bo" in fetch(report + ".csv", {"X-Race24-Token": host.token}).body

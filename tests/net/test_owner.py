"""The owner's powers come with a secret, and never with an address."""

import asyncio
import json
import os
import re
import stat
import time

import pytest

from race24_server.cli import banner, process
from race24_server.cli.failure import Failure
from race24_server.config import Config
from tests.net.serving import in_this_process
from tests.support.bots import Bots
from tests.support.processes import OWNER, OWNER_SECRET, fetch
from tests.support.waiting import until, wait_until

MADE_BY_RACE24 = {"RACE24_OWNER_SECRET": "", "PYTHONUNBUFFERED": "1"}
PROXIED = {"X-Forwarded-For": "192.168.1.7"}


def info(server, headers=None):
    return json.loads(server.get("api/info", headers).body)


def printed_secret(server):
    wait_until(lambda: "Ctrl+C" in server.log, "the banner")
    return re.search(rf"open {server.url}#/own/(\S+)", server.log)[1]


def classes(server):
    return {
        one["room"]: one for one in json.loads(server.get("api/classes", OWNER).body)["classes"]
    }


@pytest.mark.parametrize(
    "headers", [{}, {"X-Race24-Owner": "wrong é"}, {"Authorization": "Bearer"}]
)
def test_this_computer_has_no_power_without_the_secret(sqlite_game_server, headers):
    server = sqlite_game_server
    assert (info(server, headers)["owner"], info(server, headers)["sharing"]) == (False, None)
    answers = [server.get("metrics", headers), server.get("api/classes", headers)]
    answers.append(fetch(server.url + "api/classes/BBBBBB", headers, "POST"))
    answers.append(fetch(server.url + "api/share", headers, "POST", b"off"))
    assert {(one.status, json.loads(one.body)["code"]) for one in answers} == {
        (403, "not_own_machine")
    }


def test_the_printed_secret_is_private_and_lasts_until_its_file_is_spoilt(start_server):
    server = start_server("--create-key", "staff", env=MADE_BY_RACE24)
    owner, file = {"X-Race24-Owner": printed_secret(server)}, server.data_dir / "owner-secret"
    assert file.read_text().strip() == owner["X-Race24-Owner"]
    if os.name == "posix":
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    told = info(server.restart(), owner)
    assert (told["owner"], told["needs_create_key"], told["sharing"]["state"]) == (
        True,
        False,
        "off",
    )
    file.write_text("")
    assert not info(server.restart(), owner)["owner"]
    assert not info(server, {"X-Race24-Owner": ""})["owner"]
    assert info(server, {"X-Race24-Owner": file.read_text().strip()})["owner"]


@pytest.mark.parametrize(
    ("peer", "headers", "printed_counts"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {}, True),
        ("192.168.1.7", {}, False),
        ("127.0.0.1", {"x-forwarded-for": "127.0.0.1"}, False),
    ],
)
async def test_a_secret_that_is_read_off_the_projector_is_no_use_on_a_phone(
    tmp_path, peer, headers, printed_counts
):
    for options, counts in (({}, printed_counts), ({"owner_secret": OWNER_SECRET}, True)):
        async with in_this_process(tmp_path, **options) as (server, _):
            offered = headers | {"x-race24-owner": server.site.hub.owner_secret}
            request = server.site.request("GET", "/", offered, peer, through_tunnel=False)
            assert (request.is_owner, request.may_be_owner) == (counts, counts)
            assert bool(request.header("X-Race24-Owner")) == counts


@pytest.mark.parametrize(
    ("flags", "env"),
    [
        (("--log-format", "json"), MADE_BY_RACE24),
        ((), MADE_BY_RACE24 | {"JOURNAL_STREAM": "8:1234"}),
        ((), {}),
    ],
    ids=["json", "the journal", "the operator's own"],
)
def test_no_log_holds_the_secret(start_server, flags, env):
    server = start_server(*flags, env=env)
    wait_until(lambda: "Rooms are kept" in server.log)
    assert server.stop() == 0
    secret = (server.data_dir / "owner-secret").read_text().strip() if env else OWNER_SECRET
    assert server.url in server.log
    assert secret not in server.log


def test_a_second_double_click_opens_the_game_that_is_running(start_server, monkeypatch, tmp_path):
    server, opened = start_server(env=MADE_BY_RACE24), []
    monkeypatch.setattr(banner, "is_on_a_desktop", lambda: True)
    monkeypatch.setattr(process.webbrowser, "open", opened.append)

    async def cannot_serve(config, shared):
        raise Failure("in use")

    monkeypatch.setattr(process, "_serve", cannot_serve)
    monkeypatch.setattr(process, "log_to_stderr", lambda log_format: None)
    process.serve_until_stopped(Config("127.0.0.1", server.port, data_dir=server.data_dir))
    assert opened == [f"{server.url}#/own/{printed_secret(server)}"]

    (tmp_path / "owner-secret").write_text("that-of-another-folder")
    with pytest.raises(Failure, match="in use"):
        process.serve_until_stopped(Config("127.0.0.1", server.port, data_dir=tmp_path))


async def test_the_owner_lists_the_classes_and_reopens_one(server, bots):
    before = time.time() * 1000 - 5000
    old, solo = await bots.create(None, title="5A <b>"), await bots.create("Me", mode="solo")
    ann = await bots.join(old.room, "Ann")
    listed = await asyncio.to_thread(classes, server)
    assert solo.room not in listed
    assert listed[old.room].pop("used_at") > before
    assert listed[old.room] == {"room": old.room, "title": "5A <b>", "pupils": 1, "damaged": False}

    opened = json.loads(fetch(f"{server.url}api/classes/{old.room}", OWNER, "POST").body)
    assert (opened["room"], opened["title"]) == (old.room, "5A <b>")
    assert await old.closed() == 4001
    new = await bots.connect()
    assert await new.refused("resume", room=old.room, token=old.token) == "bad_token"
    assert (await new.enter("resume", room=old.room, token=opened["token"])).welcome["host"]
    await new.send("start")
    await ann.expect("deal")
    assert fetch(server.url + "api/classes/BBBBBB", OWNER, "POST").status == 404


async def test_a_class_that_everybody_has_left_says_when_and_the_latest_is_first(start_server):
    server = start_server()
    async with Bots(server.ws_url) as bots:
        first, second = await bots.create(None), await bots.create(None)
        await second.drop()
        await until(lambda: list(classes(server)) == [first.room, second.room])
        assert classes(server)[second.room]["used_at"] > time.time() * 1000 - 120_000


def test_metrics_take_the_secret_or_a_named_network_and_never_a_proxy(start_server):
    bearer = {"Authorization": f"Bearer {OWNER_SECRET}"}

    def statuses(*flags):
        server = start_server(*flags)
        asked = [{}, bearer, OWNER, PROXIED, PROXIED | bearer]
        found = [server.get("metrics", headers).status for headers in asked]
        server.stop()
        return found

    assert statuses("--metrics-from", "10.0.0.0/8") == [403, 200, 200, 404, 404]
    assert statuses("--metrics-from", "127.0.0.0/8") == [200, 200, 200, 404, 404]
    behind_a_proxy = "--trusted-proxies", "127.0.0.1"
    assert statuses("--metrics-from", "127.0.0.0/8", *behind_a_proxy) == [403, 200, 200, 404, 404]

"""`race24 share`, through a stand-in for the tunnel. Nothing leaves loopback."""

import asyncio
import json
import os
import signal
import sys
from pathlib import Path

import psutil
import pytest
from playwright.async_api import expect

from race24_server.cli import banner, owner, process
from race24_server.config import Config
from race24_server.protocol.bodies import TunnelStatus
from tests.browser.devices import PHONE, devices_for
from tests.deploy.proxies import program
from tests.support.bots import QUICK, Bots
from tests.support.processes import OWNER, OWNER_SECRET, GameServer, fetch
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.posix, pytest.mark.processes]
STAND_IN = Path(__file__).with_name("stand_in_tunnel.py")


class Shared(GameServer):
    def __init__(self, folder, *flags, mood=None, command="share", installed=True):
        self.folder = folder
        if installed:
            (folder / "cloudflared").write_text(f'#!/bin/sh\nexec {sys.executable} {STAND_IN} "$@"')
            (folder / "cloudflared").chmod(0o755)
        if mood:
            (folder / "mood").write_text(mood)
        env = {"PATH": str(folder), "STAND_IN": str(folder), "NGINX": program("nginx")}
        super().__init__(folder, *flags, env=env | {"no_proxy": "*", "PYTHONUNBUFFERED": "1"})
        self.command[self.command.index("serve")] = command

    @property
    def info(self):
        return json.loads(self.get("api/info", OWNER).body)

    def public_url(self, other_than=None):
        wait_until(lambda: self.info["public_url"] not in (None, other_than), "an address")
        return self.info["public_url"]

    def failure(self):
        self.start(wait=False)
        try:
            assert self.popen.wait(30) == 1
        finally:
            self.kill()
        assert "Traceback" not in self.log
        return self.log

    def tunnel_processes(self):
        first = psutil.Process(int((self.folder / "pid").read_text()))
        return [first, *first.children()]


def sockets_of(url):
    return url.replace("http", "ws") + "ws"


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(has_ended, processes)), "the tunnel to end")


async def test_a_match_is_played_through_it_and_visitors_are_not_local(tmp_path):
    with Shared(tmp_path, "--wrong-codes-per-address", 2) as server:
        url = server.public_url()
        wait_until(lambda: f"online at {url}" in server.log)
        assert "through Cloudflare" in server.log
        async with Bots(server.ws_url) as local, Bots(sockets_of(url)) as far:
            host, settings = await local.connect(), {"rounds": 1, "offered": True, **QUICK}
            assert await host.refused("create") == "not_own_machine"
            await host.enter("create", name="Hal", settings=settings, owner_secret=OWNER_SECRET)
            friend = await far.join(host.room, "Fay")
            await host.send("start")
            await friend.submit(await friend.expect("deal"))
            assert (await host.expect("finished"))["champion"]["name"] == "Fay"
            assert await (await far.connect()).refused("create") == "not_own_machine"
            await far.create("Fay", mode="solo")

            assert server.info["offered"] == [host.room]
            lies = {"Host": f"localhost:{server.port}", "X-Forwarded-For": "127.0.0.1"}
            for headers in ({}, lies, OWNER):
                info = json.loads(fetch(url + "api/info", headers).body)
                assert (info["offered"], info["lan_urls"], info["sharing"]) == ([], [], None)
                assert (info["public_url"], info["may_create"]) == (url, False)
                assert fetch(url + "metrics", headers).status == 404
                assert fetch(url + "api/share", headers, "POST", b"off").status == 403

        async def guesses(source, lie):
            options = {"local_addr": (source, 0), "additional_headers": {"X-Forwarded-For": lie}}
            async with Bots(sockets_of(url), **options) as bots:
                return await (await bots.connect()).refused("watch", room="BBBBBB")

        tries = [await guesses("127.0.0.2", f"192.0.2.{n}") for n in range(3)]
        assert tries == ["no_such_room", "no_such_room", "too_many_tries"]
        assert await guesses("127.0.0.3", "192.0.2.0") == "no_such_room"
        processes = server.tunnel_processes()
        assert server.stop() == 0
        have_ended(processes)


def test_a_tunnel_that_is_killed_comes_back_and_none_outlives_a_killed_server(tmp_path):
    with Shared(tmp_path) as server:
        first, (stand_in, nginx) = server.public_url(), server.tunnel_processes()
        os.kill(nginx.pid, signal.SIGKILL)
        second = server.public_url(other_than=first)
        assert fetch(second + "healthz").status == 200
        wait_until(lambda: f"online at {second}" in server.log)
        processes = server.tunnel_processes()
        server.kill()
        have_ended([stand_in, *processes])


def test_a_tunnel_that_comes_back_opens_no_second_tab(monkeypatch):
    opened = []
    monkeypatch.setattr(banner, "open_browser_on_a_desktop", opened.append)
    tell = process._tunnel_status_printer(owner.Links(Config(), 80, "SECRET"), asyncio.Event())
    for address in ("http://one.example/", "http://two.example/"):
        tell(TunnelStatus("up", "Cloudflare", address, None, None, []))
    assert opened == ["http://localhost/#/own/SECRET/create/friends"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"installed": False}, "cloudflared is not installed. This installs it:\n  sudo curl"),
        ({"mood": "silent"}, "The tunnel gave no address."),
        ({"mood": "blocked"}, "cannot connect to Cloudflare. This network may block it."),
        ({"mood": "broken"}, "  failed to request quick Tunnel"),
    ],
    ids=["missing", "silent", "blocked", "broken"],
)
def test_a_tunnel_that_does_not_come_up_is_an_error_with_its_cause(tmp_path, options, words):
    seconds = {"silent": 2, "blocked": 8}.get(options.get("mood"), 40)
    said = Shared(tmp_path, "--tunnel-seconds", seconds, **options).failure()
    assert words in said
    assert "is online at" not in said


async def test_another_program_can_be_the_tunnel_and_anybody_may_be_let_to_create(tmp_path):
    command = f'"{sys.executable}" "{STAND_IN}" http://127.0.0.1:{{port}}'
    flags = "--tunnel-command", command, "--who-creates", "anyone"
    with Shared(tmp_path, *flags, installed=False) as server:
        async with Bots(sockets_of(server.public_url())) as far:
            assert (await far.create("Fay")).welcome["host"]


@pytest.mark.browser
async def test_the_lobbys_button_shares_the_game_and_nothing_does_before(tmp_path):
    with Shared(tmp_path, command="serve") as server:
        other_site = OWNER | {"Origin": "https://elsewhere.example"}
        assert fetch(server.url + "api/share", other_site, "POST", b"on").status == 403
        async with devices_for(server.url) as devices:
            host = await devices.open(f"#/own/{OWNER_SECRET}/create/friends")
            await host.field("join.name").fill("Hal")
            await host.press("create")
            await host.press("online.start")
            await host.sees("through Cloudflare")
            assert not (tmp_path / "pid").exists()
            await expect(host.button("yes")).to_be_in_viewport(ratio=1)
            (tmp_path / "mood").write_text("slow")
            await host.press("yes")
            await host.sees(host.say("online.starting", service="Cloudflare"))
            await expect(host.button("invite.copy")).to_have_count(0)
            (tmp_path / "mood").unlink()
            await host.sees(host.say("online.up", service="Cloudflare"))
            url, code = server.public_url(), (await host.room_code()).replace(" ", "")
            assert await host.copied("invite.copy") == f"{url}#{code}"
            friend = await devices.join(code, "Fay", PHONE, url=url)
            await host.sees("Fay")
            await expect(friend.button("online.stop")).to_have_count(0)

            # The form that `race24 share` opens leads back to the room.
            await host.go("#/create/friends")
            await host.hit(host.page.locator(".kept a"))
            await host.sees("Fay")

            server.tunnel_processes()[1].kill()
            await expect(friend.banner).to_have_text(friend.say("link.tunnel"))
            await expect(host.page.locator(".moved")).to_contain_text(host.say("online.moved"))
            await host.button("menu").click(trial=True)
            await host.press("online.noted")
            await expect(host.page.locator(".moved")).to_have_count(0)
            processes = server.tunnel_processes()
            await host.press("online.stop")
            await host.press("yes")
            await expect(host.button("online.start")).to_be_visible()
            have_ended(processes)

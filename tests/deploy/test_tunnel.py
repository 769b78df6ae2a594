"""What race24 makes of tunnels that misbehave. Each is a stand-in, and nothing leaves loopback."""

import asyncio
import json
import os
import ssl
import sys
from collections import Counter
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

import certifi
import pytest
import trustme

from race24_server.cli.banner import about_sharing
from race24_server.net import routes, tunnel, tunnel_probe
from race24_server.net.http import respond
from race24_server.net.tunnel_probe import Outcome
from tests.browser.devices import devices_for
from tests.deploy.proxies import program
from tests.net.serving import in_this_process
from tests.support.bots import Bots
from tests.support.processes import OWNER, OWNER_SECRET, fetch
from tests.support.waiting import until

pytestmark = [pytest.mark.posix, pytest.mark.processes]
STAND_IN = Path(__file__).with_name("stand_in_tunnel.py")
OTHER_PROGRAM = f'"{sys.executable}" "{STAND_IN}" http://127.0.0.1:{{port}}'


class Sharing:
    """A server in this process, and all that it has said about its tunnel."""

    def __init__(self, server, bots):
        self.server, self.bots, self.tunnel, self.told = server, bots, server.site.tunnel, []
        self.tunnel.on_change = self.told.append

    async def reaches(self, state, problem=None):
        def is_there():
            return (self.told[-1].state, self.told[-1].problem) == (state, problem)

        await until(is_there, f"{state} and {problem}")
        return self.told[-1]

    @property
    def words(self):
        return "\n".join(about_sharing(status, "") for status in self.told)

    def set_patience(self, seconds):
        """For the waits that begin from now on."""
        object.__setattr__(self.server.site.hub.config, "tunnel_seconds", seconds)


@pytest.fixture
def share(tmp_path, monkeypatch):
    (tmp_path / "cloudflared").write_text(f'#!/bin/sh\nexec {sys.executable} {STAND_IN} "$@"')
    (tmp_path / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    variables = {"STAND_IN": tmp_path, "NGINX": program("nginx"), "no_proxy": "*"}
    for name, text in (variables | {"TUNNEL_HELLO_WORLD": "true"}).items():
        monkeypatch.setenv(name, str(text))
    for name in ("SETTLING_SECONDS", "CHECK_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(tunnel, name, 0.05)

    @asynccontextmanager
    async def sharing(mood="", **options):
        (tmp_path / "mood").write_text(mood)
        async with in_this_process(tmp_path / "data", **options) as served:
            made = Sharing(*served)
            made.tunnel.start()
            yield made

    return sharing


async def ask(*request):
    return await asyncio.to_thread(fetch, *request)


async def test_a_slow_tunnels_address_is_not_asked_for_until_it_has_connected(share, tmp_path):
    async with share("slow") as sharing:
        await until(lambda: "http://" in "".join(sharing.tunnel._said), "its address to be read")
        await asyncio.sleep(5 * tunnel.SETTLING_SECONDS)  # A probe would have gone out by now.
        assert sharing.words == "Opening a tunnel through Cloudflare..."
        (tmp_path / "mood").unlink()
        address = (await sharing.reaches("up")).address
        assert not (tmp_path / "early").exists()
        assert (await ask(address + "healthz")).status == 200


async def test_an_address_at_which_something_else_answers_is_never_online(
    share, tmp_path, monkeypatch
):
    monkeypatch.setattr(tunnel, "SETTLING_SECONDS", 1)
    async with share("filtered") as sharing:
        await until((tmp_path / "pid").exists, "the program to start")
        sharing.set_patience(1)
        await sharing.reaches("failed", "unanswered")
        assert "does not lead to the game. This network may block it." in sharing.words
        assert "online" not in sharing.words


async def test_a_dead_tunnel_whose_program_lives_on_is_offline_and_is_replaced(share, tmp_path):
    async with share() as sharing:
        first, pid = (await sharing.reaches("up")).address, (tmp_path / "pid").read_text()
        (tmp_path / "mood").write_text("dead")
        assert (await sharing.reaches("starting", "lost")).address is None
        assert "The game is offline: the tunnel has stopped answering." in sharing.words
        (tmp_path / "mood").unlink()
        assert (await sharing.reaches("up")).address == first
        assert (tmp_path / "pid").read_text() == pid

        sharing.set_patience(1)
        (tmp_path / "mood").write_text("dead")
        await sharing.reaches("starting", "unanswered")
        sharing.set_patience(40)
        assert "Starting it again. Its address may change." in sharing.words
        (tmp_path / "mood").unlink()
        assert (await ask((await sharing.reaches("up")).address + "healthz")).status == 200
        assert (tmp_path / "pid").read_text() != pid


async def test_a_tunnel_that_says_that_it_is_cut_is_checked_at_once(share, tmp_path, monkeypatch):
    monkeypatch.setattr(tunnel, "CHECK_SECONDS", 3600)
    async with share() as sharing:
        await sharing.reaches("up")
        (tmp_path / "mood").write_text("cut")
        await sharing.reaches("starting", "lost")


async def test_a_tunnel_that_is_too_busy_for_the_probe_stays_up(share, monkeypatch):
    refusals = []

    async def too_many(site, request):
        refusals.append(request.path)
        return respond(b"", status=HTTPStatus.TOO_MANY_REQUESTS)

    async with share() as sharing:
        await sharing.reaches("up")
        monkeypatch.setattr(routes, "answer", too_many)
        await until(lambda: len(refusals) > 3)
        assert [status.state for status in sharing.told] == ["starting", "up"]


async def test_of_the_links_that_another_program_prints_the_tunnels_is_taken(share):
    async with share("chatty", tunnel_command=OTHER_PROGRAM) as sharing:
        address = (await sharing.reaches("up")).address
        assert "connect-apps" not in address
        assert f":{sharing.tunnel.port}/" not in address


async def test_through_a_tunnel_that_adds_no_header_nobody_is_local_or_the_owner(share):
    options = {"owner_secret": OWNER_SECRET, "metrics_from": "127.0.0.1"}
    async with share("headerless", tunnel_command=OTHER_PROGRAM, **options) as sharing:
        url, site = (await sharing.reaches("up")).address, sharing.server.site
        host = await sharing.bots.connect()
        await host.enter("create", owner_secret=OWNER_SECRET, settings={"offered": True})
        posing = {"Host": f"localhost:{site.port}"}
        for headers in (posing, posing | OWNER, {"X-Forwarded-For": "192.168.1.7"}):
            info = json.loads((await ask(url + "api/info", headers)).body)
            assert (info["offered"], info["lan_urls"], info["sharing"]) == ([], [], None)
            assert (info["owner"], info["may_create"]) == (False, False)
            assert (await ask(url + "metrics", headers)).status == 404
            assert (await ask(url + "api/classes", headers)).status == 403
            assert (await ask(url + f"api/classes/{host.room}", headers, "POST")).status == 403
            assert (await ask(url + "api/share", headers, "POST", b"off")).status == 403

        for lie in ("127.0.0.1", "192.0.2.1"):
            headers = {"X-Forwarded-For": lie}
            async with Bots(url.replace("http", "ws") + "ws", additional_headers=headers) as far:
                visitor = await far.connect()
                assert await visitor.refused("create") == "not_own_machine"
                assert (
                    await visitor.refused("create", owner_secret=OWNER_SECRET) == "not_own_machine"
                )
                addresses = {socket.address for socket in sharing.server.sockets.open}
                assert addresses == {"127.0.0.1", "tunnel"}


async def test_the_probe_has_authorities_of_its_own_to_trust(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("no_proxy", "*")

    async def busy(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 429 Too Many Requests\r\n\r\n")
        writer.close()

    outcomes = []
    async with await asyncio.start_server(busy, "127.0.0.1", 0, ssl=context) as server:
        address = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        for bundle in (certifi.where(), tmp_path / "ca.pem"):
            monkeypatch.setattr(certifi, "where", lambda bundle=bundle: bundle)
            outcomes.append(await tunnel_probe.Probe().send(address))
            tunnel_probe._tls.cache_clear()
    assert outcomes == [Outcome.FAILED, Outcome.REFUSED_AS_BUSY]


@pytest.mark.browser
async def test_a_visitors_page_outlasts_the_refusals_of_a_busy_tunnel(share, monkeypatch):
    answer, asked = routes.answer, Counter()

    async def crowded(site, request):
        """Refuses each script and style sheet once."""
        asked[request.path] += 1
        if asked[request.path] == 1 and request.path.endswith((".js", ".css")):
            return respond(b"", status=HTTPStatus.TOO_MANY_REQUESTS)
        return await answer(site, request)

    async with share() as sharing:
        url = (await sharing.reaches("up")).address
        monkeypatch.setattr(routes, "answer", crowded)
        async with devices_for(url) as devices:
            visitor = await devices.open("#/solo")
            await visitor.page.locator(".cards").wait_for()
    assert asked[""] > 1

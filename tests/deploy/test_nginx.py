"""deploy/nginx.conf in the real nginx."""

from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.async_api import expect
from websockets.exceptions import InvalidStatus

from tests.browser.devices import LAN_NAME, devices_for
from tests.deploy.playing import load_page, play_match
from tests.deploy.proxies import Nginx
from tests.support.bots import Bots
from tests.support.processes import fetch, free_port

pytestmark = pytest.mark.posix


@pytest.fixture
def behind_nginx(tmp_path, start_server):
    with ExitStack() as stack:

        def start(*flags, public=False, without=()):
            port = free_port()
            if public:
                flags += ("--public-url", f"http://127.0.0.1:{port}/games/24/")
            server = start_server("--trusted-proxies", "127.0.0.1", *flags)
            return stack.enter_context(Nginx(tmp_path, server.port, port, without))

        yield start


def ask(nginx, path, source="127.0.0.1", **headers):
    """Sends the path as it is, and follows no redirect."""
    connection = HTTPConnection("127.0.0.1", nginx.port, timeout=30, source_address=(source, 0))
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response
    finally:
        connection.close()


@pytest.mark.parametrize("public", [False, True])
async def test_a_match_under_a_sub_path(behind_nginx, public):
    nginx = behind_nginx(public=public)
    load_page(nginx.url)
    async with Bots(nginx.ws_url, origin=f"http://127.0.0.1:{nginx.port}") as bots:
        host, _ = await play_match(bots)
    export = f"{nginx.url}api/rooms/{host.room}/matches/1.csv"
    assert b"Bo" in fetch(export, {"X-Race24-Token": host.token}).body

    slashless = ask(nginx, "/games/24?lang=es")
    assert (slashless.status, slashless.headers["Location"]) == (308, "/games/24/?lang=es")


async def test_outsiders_get_no_metrics_no_socket_and_no_second_allowance(behind_nginx):
    nginx = behind_nginx("--wrong-codes-per-address", "1", public=True)
    for path in ("metrics", "metrics?x", "%6detrics", "/metrics", "games/24/metrics"):
        assert ask(nginx, f"/games/24/{path}").status == 404, path

    async with Bots(nginx.ws_url, origin="http://elsewhere.test") as bots:
        with pytest.raises(InvalidStatus, match="403"):
            await bots.connect()

    def guess(source, claimed):
        return ask(nginx, "/games/24/api/rooms/BCDFGH", source, **{"X-Forwarded-For": claimed})

    assert guess("127.0.0.2", "192.0.2.1").status == 404
    assert guess("127.0.0.2", "192.0.2.2").status == 429
    assert guess("127.0.0.3", "192.0.2.1").status == 404


@pytest.mark.parametrize("line", ["proxy_http_version", "$http_upgrade", "$http_connection"])
async def test_a_proxy_that_drops_the_upgrade_gets_a_refusal_and_the_page_still_loads(
    behind_nginx, line
):
    nginx = behind_nginx(without=[line])
    async with Bots(nginx.ws_url) as bots:
        with pytest.raises(InvalidStatus, match=r"426|505"):
            await bots.connect()
    load_page(nginx.url)
    assert fetch(nginx.url + "healthz").status == 200


@pytest.mark.browser
async def test_the_page_names_the_fix_behind_a_proxy_that_drops_the_upgrade(behind_nginx):
    nginx = behind_nginx(without=["$http_upgrade"])
    async with devices_for(nginx.url) as devices:
        tab = await devices.open("#/solo")
        await expect(tab.banner).to_contain_text("Upgrade header")


@pytest.mark.browser
async def test_files_socket_qr_code_and_exports_keep_the_prefix_in_a_browser(behind_nginx):
    nginx = behind_nginx()
    url = nginx.url.replace("127.0.0.1", LAN_NAME)
    asked, sockets = [], []
    async with devices_for(url.rstrip("/")) as devices, Bots(nginx.ws_url) as bots:
        made = await bots.create(None, hands=[[4, 6, 7, 8]], countdown_seconds=0, reveal_seconds=0)
        host = await devices.blank()
        host.page.on("response", lambda response: asked.append((response.url, response.status)))
        host.page.on("websocket", lambda socket: sockets.append(socket.url))
        await host.go(f"#{made.room}/host/{made.token}")
        qr = host.page.locator("img.qr").first
        await expect(qr).to_be_visible()
        await qr.evaluate("(image) => image.decode()")
        (invitation,) = parse_qs(urlsplit(await qr.get_attribute("src")).query)["text"]
        assert invitation == f"{url}#{made.room}"

        al = await (await devices.open(url=invitation)).join_as("Al")
        await host.press("start")
        await al.solve()
        await host.press("host.seeReport")
        async with host.page.expect_download() as download:
            await host.page.get_by_role("button", name="CSV").click()
        assert b"Al" in (await (await download.value).path()).read_bytes()

    assert asked[0] == (url.rstrip("/"), 308)
    assert [found for found in asked[1:] if not found[0].startswith(url) or found[1] >= 400] == []
    assert set(sockets) == {url.replace("http", "ws", 1) + "ws"}

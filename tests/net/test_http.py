import asyncio
import gzip
import http.client
import io
import json
import re
import socket
import ssl
from email.utils import parsedate_to_datetime
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from PIL import Image

from race24_server.net import routes
from race24_server.net.http import respond
from race24_solver import solutions
from tests.net.serving import in_this_process
from tests.support.bots import Bots
from tests.support.processes import fetch


@pytest.fixture
def server(sqlite_game_server):
    return sqlite_game_server


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


def api(server, path, headers=None):
    response = server.get("api/" + path, headers)
    return response.status, json.loads(response.body)


def test_the_page_and_all_its_files_come_over_one_connection_under_a_strict_policy(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/")
    page, first_socket = connection.getresponse(), connection.sock
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    links = re.findall(r'(?:src|href)="\./(static/[^"]+)"', page.read().decode())
    assert len(links) > 3
    for link in links:
        connection.request("GET", "/" + link, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        assert gzip.decompress(response.read())
        assert ("immutable" in response.headers["Cache-Control"]) == ("/hashed/" in link)
        assert "text/plain" not in response.headers["Content-Type"]
    assert connection.sock is first_socket
    connection.close()


def test_an_unchanged_page_is_not_sent_again_and_head_has_no_body(server):
    tag = server.get("").headers["ETag"]
    assert server.get("", {"If-None-Match": tag}).status == 304
    assert raw(server, b"HEAD / HTTP/1.0\r\n\r\n").endswith(b"\r\n\r\n")


@pytest.mark.parametrize(
    "path", ["../../__init__.py", "%2e%2e/__init__.py", "..%5c__init__.py", "%00", ""]
)
def test_no_request_reads_outside_the_clients_folder(server, path):
    for target in (f"/static/hashed/{path}", f"/static/{path}"):
        assert raw(server, f"GET {target} HTTP/1.0\r\n\r\n".encode()).startswith(b"HTTP/1.1 404")


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"POST / HTTP/1.0\r\n\r\n", b"405"),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", b"400"),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", b"400"),
        (b"GET /ws HTTP/1.1\r\nHost: x\r\n\r\n", b"426"),
    ],
)
def test_an_odd_request_is_answered(server, request_bytes, status):
    assert raw(server, request_bytes).split()[1] == status


def test_the_operator_is_told_once_of_a_proxy_that_drops_the_upgrade(start_server):
    server = start_server()
    assert [server.get("ws").status for _ in range(2)] == [426, 426]
    assert server.stop() == 0
    assert server.log.count("without its upgrade") == 1


def test_the_solver_route(server):
    status, found = api(server, "solve?cards=7+3,2+2")
    assert (status, found["count"]) == (200, 4)
    assert found["solutions"] == [solution.text for solution in solutions((7, 3, 2, 2))]
    assert api(server, "solve?cards=3,3,8,8&whole=true")[1]["grade"] is None
    assert api(server, "solve?cards=2,5,1&target=33&ops=%2B%5E")[1]["solutions"]
    for typed in ("3388", "3-3-8-8", "3+-+3+-+8+-+8"):
        assert api(server, f"solve?cards={typed}")[1]["cards"] == [3, 3, 8, 8]
    for query, cause in [("1,2", "3 to 5"), ("1/0,2,3,4", "1/0"), ("1,2,3,4&target=x", "target")]:
        status, error = api(server, f"solve?cards={query}")
        assert (status, cause in error["message"]) == (400, True)


def test_a_worksheet_has_different_hands_of_one_grade_with_their_answers(server):
    hands = api(server, "worksheet?count=20&difficulty=hard")[1]["hands"]
    assert len({tuple(sorted(hand["cards"])) for hand in hands}) == 20
    for hand in hands:
        assert hand["grade"] == "hard"
        assert sorted(map(int, re.findall(r"\d+", hand["solution"]))) == sorted(hand["cards"])
    assert api(server, "worksheet?count=61")[0] == 400


def test_a_qr_code(server):
    assert b"<svg" in server.get("api/qr.svg?text=http%3A%2F%2F192.168.1.5%3A2424%2F").body
    assert server.get("api/qr.svg?text=" + "x" * 201).status == 400


def test_a_secret_goes_into_a_qr_code_as_a_body_and_is_not_kept(server):
    def post(text):
        head = b"POST /api/qr.svg HTTP/1.0\r\nContent-Length: %d\r\n\r\n" % len(text)
        return raw(server, head + text)

    answer = post(b"secret")
    assert answer.endswith(server.get("api/qr.svg?text=secret").body)
    assert b"no-store" in answer
    assert [post(text).split()[1] for text in (b"", b"x" * 201)] == [b"400", b"413"]


async def test_a_room_is_offered_on_the_lan_and_not_through_a_tunnel(server):
    async with Bots(server.ws_url) as bots:
        offered, private = await bots.create(None, offered=True), await bots.create(None)
        rooms = api(server, "info")[1]["offered"]
        assert (offered.room in rooms, private.room in rooms) == (True, False)
        assert api(server, "info", {"X-Forwarded-For": "192.168.0.9"})[1]["offered"] == []


def test_under_a_sub_path_with_or_without_the_last_slash(start_server):
    server = start_server("--public-url", "https://school.example/games/24")
    assert server.get("games/24").url == server.url + "games/24/"
    for path in ("games/24/api/info", "api/info"):
        assert json.loads(server.get(path).body)["public_url"] == "https://school.example/games/24/"


async def test_metrics_follow_play_and_neither_they_nor_the_log_hold_a_secret(start_server):
    server = start_server("--log-format", "json")
    async with Bots(server.ws_url) as bots:
        ann = await bots.create("Annabel", rounds=1, countdown_seconds=0)
        await ann.refused("skip")
        await ann.send("start")
        await ann.submit(await ann.expect("deal"))
        await ann.expect("result")
        for name in ("sockets", "rooms", "rounds_total", "answer_to_result_seconds_count"):
            assert server.metric(f"race24_{name}") == 1
        assert server.metric('race24_refusals_total{code="wrong_phase"}') == 1
        assert server.metric("race24_store_seconds_count") > 0
        shown = server.metrics() + server.log
    assert not any(secret in shown for secret in (ann.token, ann.room, "Annabel"))
    assert all(json.loads(line)["message"] for line in server.log.splitlines())


def test_cookies_from_another_site_on_this_host_block_neither_the_page_nor_the_socket(server):
    cookies = b"Cookie: " + "; ".join(f"c{n}={'é' * 500}" for n in range(30)).encode() + b"\r\n"
    assert raw(server, b"GET / HTTP/1.0\r\n" + cookies + b"\r\n").split()[1] == b"200"
    upgrade = b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += b"Sec-WebSocket-Key: " + b"A" * 22 + b"==\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"GET /ws HTTP/1.1\r\nHost: x\r\n" + cookies + upgrade + b"\r\n")
        assert connection.makefile("rb").readline().split()[1] == b"101"
    assert raw(server, b"GET / HTTP/1.0\r\n" + cookies * 3).split()[1] == b"431"


def test_a_visit_by_https_fails_at_once(server):
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection,
        pytest.raises(ssl.SSLError),
    ):
        ssl.create_default_context().wrap_socket(connection, server_hostname="localhost")


def test_responses_are_dated_and_a_wrong_method_is_told_the_right_ones(server):
    assert parsedate_to_datetime(server.get("healthz").headers["Date"]).tzname() == "UTC"
    refused = server.get("api/info", method="DELETE")
    assert (refused.status, refused.headers["Allow"]) == (405, "GET, HEAD")


def test_requests_sent_together_are_answered_in_order(server):
    asked = b"GET /nowhere HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.0\r\n\r\n"
    assert re.findall(rb"HTTP/1.1 (\d+)", raw(server, asked)) == [b"404", b"200"]


async def test_a_route_takes_a_body_up_to_its_limit(tmp_path, monkeypatch):
    async def echo(site, request):
        return respond(request.body)

    def post(port, head, body=b""):
        request = b"POST /echo HTTP/1.1\r\nHost: x\r\nConnection: close\r\n%b\r\n\r\n" % head
        response = raw(SimpleNamespace(port=port), request + body)
        return re.findall(rb"HTTP/1.1 (\d+)", response), response.endswith(b"\r\n\r\nhello")

    monkeypatch.setattr(routes, "ROUTES", [routes.Route("POST", "echo", echo, most_bytes=5)])
    chunked = b"Transfer-Encoding: chunked"
    async with in_this_process(tmp_path) as (server, _):
        for asked, answered in [
            ((b"Content-Length: 5", b"hello"), ([b"200"], True)),
            ((chunked, b"2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n"), ([b"200"], True)),
            ((b"Content-Length: 5\r\nExpect: 100-continue", b"hello"), ([b"100", b"200"], True)),
            ((b"Content-Length: 999999999\r\nExpect: 100-continue",), ([b"413"], False)),
            ((b"Content-Length: 900000", b"x" * 900_000), ([b"413"], False)),
            ((chunked, b"3\r\nhel\r\n3\r\nlo!\r\n"), ([b"413"], False)),
        ]:
            assert await asyncio.to_thread(post, server.site.port, *asked) == answered


def test_an_invitation_has_a_preview_and_the_game_can_go_on_a_home_screen(sqlite_game_server):
    server, secure = sqlite_game_server, {"Host": 'a"b.example', "X-Forwarded-Proto": "https"}
    assert 'content="https://a&quot;b.example/static' in server.get("", secure).body.decode()
    page = server.get("").body.decode()
    (picture,) = re.findall(r'"og:image" content="([^"]+)"', page)
    assert Image.open(io.BytesIO(fetch(picture).body)).size == (1200, 630)
    manifest_url = urljoin(server.url, re.findall(r'"manifest" href="([^"]+)"', page)[0])
    manifest = json.loads(fetch(manifest_url).body)
    assert urljoin(manifest_url, manifest["start_url"]) == server.url
    for icon in manifest["icons"]:
        size = Image.open(io.BytesIO(fetch(urljoin(manifest_url, icon["src"])).body)).size
        assert "{}x{}".format(*size) == icon["sizes"]

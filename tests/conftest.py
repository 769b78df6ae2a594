"""Servers for tests. `server` and `redis_server` are shared, so a test must not stop them."""

from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.bots import Bots
from tests.support.processes import GameServer, RedisServer

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

STORES = ["sqlite", pytest.param("redis", marks=pytest.mark.redis)]


def _assert_no_crash(server):
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture(scope="session")
def sqlite_game_server(tmp_path_factory):
    with GameServer(tmp_path_factory.mktemp("server")) as process:
        yield process
        _assert_no_crash(process)


@pytest.fixture(scope="session")
def redis_game_server(tmp_path_factory, redis_server):
    with GameServer(tmp_path_factory.mktemp("server"), redis_url=redis_server.url) as process:
        yield process
        _assert_no_crash(process)


@pytest.fixture(params=STORES)
def store_kind(request):
    return request.param


@pytest.fixture
def server(request, store_kind):
    """A running server, once on each store."""
    return request.getfixturevalue(f"{store_kind}_game_server")


@pytest.fixture
async def bots(server):
    async with Bots(server.ws_url) as made:
        yield made


@pytest.fixture
def start_server(tmp_path):
    """Starts a `GameServer` of the test's own, to stop, kill or give flags."""
    with ExitStack() as stack:

        def start(*flags, **options):
            process = stack.enter_context(GameServer(tmp_path, *flags, **options))
            stack.callback(_assert_no_crash, process)
            return process

        yield start


@pytest.fixture
def start_redis(tmp_path_factory):
    """Starts a `RedisServer` of the test's own."""
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(
            RedisServer(tmp_path_factory.mktemp("redis"), *options, **more)
        )


@pytest.fixture
def own_server(request, store_kind, start_server):
    """A server of the test's own, once on each store."""
    url = request.getfixturevalue("start_redis")().url if store_kind == "redis" else None
    return start_server(redis_url=url)


_STARTERS = {"server", "sqlite_game_server", "redis_server", "start_server", "start_redis"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that get a server or a browser. One that starts its own says so itself."""
    for item in items:
        marks = {mark.name for mark in item.iter_markers()}
        if marks & {"redis", "browser"} or _STARTERS & set(getattr(item, "fixturenames", [])):
            item.add_marker("processes")

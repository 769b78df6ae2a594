import time
from contextlib import AsyncExitStack

import pytest

from race24_server.store.redis.store import RedisStore
from race24_server.store.sqlite.store import SqliteStore
from tests.faults.memory_store import Memory, MemoryStore
from tests.store.cluster import running_cluster

SHARED = ["memory", *(pytest.param(kind, marks=pytest.mark.redis) for kind in ("redis", "cluster"))]


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
async def opened():
    """Opens a store, and closes it in the end."""
    async with AsyncExitStack() as stack:

        async def open_(store):
            stack.push_async_callback(store.close)
            await store.open()
            return store

        yield open_


def _maker(request):
    match request.param:
        case "sqlite":
            folder = request.getfixturevalue("tmp_path")
            return lambda: SqliteStore(folder)
        case "memory":
            memory = Memory(time.time)
            return lambda: MemoryStore(memory)
    url = request.getfixturevalue("cluster" if request.param == "cluster" else "redis_server").url
    return lambda: RedisStore(url)


@pytest.fixture(params=["sqlite", *SHARED])
def make_store(request):
    """Makes each kind of store, including the simulation's, which must behave like the rest."""
    return _maker(request)


@pytest.fixture(params=SHARED)
def make_shared_store(request):
    return _maker(request)


@pytest.fixture
async def store(opened, make_store):
    return await opened(make_store())


@pytest.fixture
async def stores(opened, make_shared_store):
    """Two servers' connections to one store."""
    return [await opened(make_shared_store()) for _ in range(2)]

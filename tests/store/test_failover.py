"""A primary gives way to its replica, under Sentinel and in a cluster."""

import asyncio

import pytest

from race24_server.store.contract import StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.cluster import running_cluster
from tests.store.following import Pair, reads_writes_and_subscribes
from tests.store.nodes import ask, is_primary
from tests.store.sentinel import NAME, SentinelServer, running_sentinels
from tests.support.processes import free_port
from tests.support.waiting import until

pytestmark = [pytest.mark.posix, pytest.mark.redis]


@pytest.fixture(params=["sentinel", "cluster"])
def redis(request, tmp_path):
    is_cluster = request.param == "cluster"
    with (
        running_cluster(tmp_path, replicas=True) if is_cluster else running_sentinels(tmp_path) as r
    ):
        yield r


async def test_after_a_planned_failover_servers_hear_each_other_at_once(opened, redis, caplog):
    caplog.set_level("INFO", "race24_server")
    pair = await Pair.begin(opened, redis.url_of_all)
    last = pair.log.position
    await asyncio.to_thread(redis.hand_over, pair.log.code)
    await pair.hear_each_other()
    assert await pair.stores[0].read(pair.log.code, last)
    new = redis.node_of(pair.log.code)
    channel = f"race24:{{{pair.log.code}}}:news"

    async def both_listen_there():
        for store in pair.stores:
            await store.time()
        return ask(new, "PUBSUB", "SHARDNUMSUB", channel)[1] == 2

    await until(both_listen_there)
    await until(lambda: "News from other servers is heard again" in caplog.text)


async def test_a_server_that_only_listens_leaves_a_primary_that_has_become_a_replica(
    opened, tmp_path, monkeypatch
):
    """This happens when a server asks for the primaries just before the cluster has agreed."""
    monkeypatch.setattr("race24_server.store.redis.kinds._Cluster.recheck_primary", lambda *_: None)
    with running_cluster(tmp_path, replicas=True) as cluster:
        pair = await Pair.begin(opened, cluster.url_of_all)
        await asyncio.to_thread(cluster.hand_over, pair.log.code)
        await until(cluster.is_whole)
        new = cluster.node_of(pair.log.code)
        channel = f"race24:{{{pair.log.code}}}:news"
        await until(lambda: ask(new, "PUBSUB", "SHARDNUMSUB", channel)[1] == 2)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["killed", "paused"])
async def test_after_a_primary_is_lost_servers_go_on_with_its_replica(opened, redis, how):
    pair = await Pair.begin(opened, redis.url_of_all)
    with redis.losing(pair.log.code, how):
        await pair.hear_each_other()
        assert await reads_writes_and_subscribes(await opened(RedisStore(redis.url_of_all)))
    await until(redis.is_whole)
    await pair.hear_each_other()


@pytest.mark.slow
@pytest.mark.parametrize("writes_are_paused", [False, True])
async def test_a_primary_that_sentinel_has_replaced_is_left_before_it_knows(
    opened, tmp_path, writes_are_paused
):
    with running_sentinels(tmp_path, hurried=False) as redis:
        pair = await Pair.begin(opened, redis.url_of_all)
        (old, new) = redis.nodes
        if writes_are_paused:
            ask(old, "CLIENT", "PAUSE", 20_000, "WRITE")
        await asyncio.to_thread(redis.fail_over)
        await until(lambda: ask(new, "PUBSUB", "SHARDCHANNELS"))
        await pair.hear_each_other()
        room = f"race24:{{{pair.log.code}}}:room"
        assert (is_primary(old), ask(new, "HGET", room, "batch")) == (True, pair.log.position.batch)


async def test_sentinels_and_their_primary_each_have_their_own_password(
    opened, start_redis, tmp_path
):
    primary = start_redis(password="sesame")
    with SentinelServer(
        tmp_path / "s", primary.port, 1, password="oats", primary_password="sesame"
    ) as one:
        hosts = f"127.0.0.1:{free_port()},127.0.0.1:{one.port}"
        url = f"redis+sentinel://:sesame@{hosts}/{NAME}/3?sentinel_password=oats"
        assert await reads_writes_and_subscribes(await opened(RedisStore(url)))
        assert "db3:" in ask(primary, "INFO", "keyspace")
        for wrong, cause in (
            (url.replace("oats", "barley"), "another sentinel_username or sentinel_password"),
            (url.replace("sesame", "barley"), "another user name or password"),
            (url.replace(NAME, "other"), "knows a working primary of that name"),
            (one.url, "is a Sentinel. Write redis.sentinel://"),
        ):
            with pytest.raises(StoreError, match=cause) as refusal:
                await opened(RedisStore(wrong))
            assert not any(word in str(refusal.value) for word in ("sesame", "oats", "barley"))

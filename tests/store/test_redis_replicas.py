"""Nobody is told of a write that a failover could undo, and games go on without a replica."""

import asyncio
from contextlib import ExitStack, suppress

import pytest

from race24_server.store.contract import AppendResult, LogPosition, Scoreboard, StoreError
from race24_server.store.redis import replicas
from race24_server.store.redis.store import RedisStore
from tests.store.cluster import running_cluster
from tests.store.following import Pair
from tests.store.logs import Log, change
from tests.store.nodes import REPLICATING, ask, calls, cut_off, is_in_step, with_replicas
from tests.store.sentinel import running_sentinels
from tests.support.waiting import until

pytestmark = [pytest.mark.posix, pytest.mark.redis]

BEHIND = "waits for a replica"


@pytest.fixture
def short_waits(monkeypatch):
    """A call fails after one short wait for the replicas."""
    monkeypatch.setattr(replicas, "_TRYING_SECONDS", 0)
    monkeypatch.setattr(replicas, "_WAIT_MS", 50)


def replicated(kind, folder):
    return (
        running_cluster(folder, replicas=True) if kind == "cluster" else running_sentinels(folder)
    )


def last_batch(node, log):
    return ask(node, "HGET", f"race24:{{{log.code}}}:room", "batch")


async def offer_until_answered(log, entry):
    """Offer the entry until the store answers, as a runner does."""

    async def answer():
        with suppress(StoreError):
            await log.store.time()
            return [await log.offer(entry)]

    return (await until(answer, "the store to answer"))[0]


async def test_no_call_tells_of_a_write_that_one_of_two_replicas_lacks(
    opened, start_redis, request
):
    primary, _, lagging = with_replicas(start_redis, count=2)
    pair = await Pair.begin(opened, primary.url)
    log = pair.log
    other = pair.stores[1]
    follower = pair.followers[1]
    entry = change(records={"round:1": b"x"}, scores=Scoreboard({"Al": 1}))
    before = log.position
    after = LogPosition(log.position.version + 1, entry.batch)
    request.getfixturevalue("short_waits")
    with cut_off(lagging):
        for call in (
            lambda: log.offer(entry),
            lambda: log.offer(entry),  # whose conflict would say that it is there already
            lambda: other.read(log.code, before),
            lambda: other.load(log.code),
            lambda: other.records(log.code, ["round:1"]),
            lambda: other.scoreboard(log.code, "scores"),
            lambda: other.append(log.code, after, None),
            other.time,
        ):
            with pytest.raises(StoreError, match=BEHIND):
                await call()
        assert (last_batch(primary, log), last_batch(lagging, log)) == (entry.batch, before.batch)
        assert after not in [heard.position for heard in follower.entries]
    assert await offer_until_answered(log, entry) == AppendResult.CONFLICT
    assert last_batch(lagging, log) == entry.batch
    await until(lambda: follower.entries[-1] == (after, before.batch, entry.events))


async def test_a_read_waits_for_a_write_of_another_connection(opened, start_redis, request):
    """From Redis 7.2 on, WAIT alone would return at once for a connection that has only read."""
    primary, replica = with_replicas(start_redis)
    log = await Log.begin(await opened(RedisStore(primary.url)))
    request.getfixturevalue("short_waits")
    with replica.paused():
        ask(primary, "HSET", f"race24:{{{log.code}}}:records", "round:1", "x")
        with pytest.raises(StoreError, match=BEHIND):
            await log.store.records(log.code, ["round:1"])


@pytest.mark.parametrize("how", ["killed", pytest.param("paused", marks=pytest.mark.slow)])
async def test_games_go_on_while_the_only_replica_is_down_and_wait_for_it_again(
    opened, start_redis, request, caplog, how
):
    caplog.set_level("INFO", "race24_server")
    primary, replica = with_replicas(start_redis)
    pair = await Pair.begin(opened, primary.url)
    with getattr(replica, how)():
        await pair.hear_each_other()
        assert "Games go on without it" in caplog.text
        waits = calls(primary, "wait")
        await pair.log.add()
        assert calls(primary, "wait") == waits

    async def is_back():
        await pair.stores[0].time()
        return "is back" in caplog.text

    await until(is_back)
    request.getfixturevalue("short_waits")
    with cut_off(replica), pytest.raises(StoreError, match=BEHIND):
        await pair.log.add()


async def test_a_replica_that_is_up_and_never_catches_up_is_left_in_the_end(
    opened, start_redis, monkeypatch
):
    monkeypatch.setattr(replicas, "LONGEST_WAIT", 0.5)
    primary, replica = with_replicas(start_redis)
    log = await Log.begin(await opened(RedisStore(primary.url)))
    with cut_off(replica):
        await offer_until_answered(log, entry := change())
        assert last_batch(primary, log) == entry.batch != last_batch(replica, log)


async def test_a_replica_that_comes_later_is_waited_for(opened, start_redis):
    primary = start_redis(*REPLICATING)
    log = await Log.begin(await opened(RedisStore(primary.url)))
    start_redis("--replicaof", "127.0.0.1", primary.port)

    async def waits():
        await log.add()
        return calls(primary, "wait")

    await until(waits)


@pytest.mark.parametrize("count", [0, 1])
async def test_the_wait_is_shared_by_a_batch_and_absent_without_replicas(
    opened, start_redis, count
):
    primary, *_ = with_replicas(start_redis, count=count)
    store = await opened(RedisStore(primary.url))
    logs = [await Log.begin(store) for _ in range(20)]
    ask(primary, "CONFIG", "RESETSTAT")
    await asyncio.gather(*(log.add() for log in logs))
    assert bool(calls(primary, "wait")) == bool(count)
    assert calls(primary, "wait") < len(logs) / 2
    assert not ask(primary, "KEYS", "*probe")


@pytest.mark.parametrize("kind", ["sentinel", pytest.param("cluster", marks=pytest.mark.slow)])
async def test_a_server_that_starts_while_a_replica_is_cut_off_waits_for_it(
    opened, tmp_path, request, kind
):
    with replicated(kind, tmp_path) as redis:
        log = await Log.begin(await opened(RedisStore(redis.url_of_all)))
        request.getfixturevalue("short_waits")
        with cut_off(redis.partner_of(redis.node_of(log.code))):
            log.store = await opened(RedisStore(redis.url_of_all))
            await log.store.upgrade()
            for _ in range(3):
                with pytest.raises(StoreError, match=BEHIND):
                    await log.add()
        assert await offer_until_answered(log, change()) == AppendResult.CONFLICT


async def test_a_server_that_starts_while_a_replica_is_down_goes_on_without_it(opened, tmp_path):
    with running_sentinels(tmp_path) as redis, redis.nodes[1].killed():
        log = await Log.begin(await opened(RedisStore(redis.url_of_all)))
        await log.add(expires_at=0, shred=True)
        assert log.store.keeps_deleted_data


async def test_a_primary_that_nobody_can_vouch_for_does_not_go_on_alone(opened, tmp_path, request):
    """This is what a server sees when it and the primary are cut off from all the rest."""
    with running_sentinels(tmp_path) as redis:
        log = await Log.begin(await opened(RedisStore(redis.url_of_all)))
        request.getfixturevalue("short_waits")
        with redis.nodes[1].killed():
            with redis.sentinels[0].killed():
                for _ in range(3):
                    with pytest.raises(StoreError, match=BEHIND):
                        await log.add()
            assert await offer_until_answered(log, change()) == AppendResult.CONFLICT


@pytest.mark.slow
async def test_a_shard_that_is_cut_off_from_its_cluster_does_not_go_on_alone(
    opened, tmp_path, request
):
    with running_cluster(tmp_path, replicas=True) as cluster:
        log = await Log.begin(await opened(RedisStore(cluster.url_of_all)))
        primary = cluster.node_of(log.code)
        ask(primary, "CONFIG", "SET", "cluster-node-timeout", 60_000)
        request.getfixturevalue("short_waits")
        with ExitStack() as stack:
            for node in set(cluster.nodes) - {primary}:
                stack.enter_context(node.killed())
            for _ in range(3):
                with pytest.raises(StoreError, match=BEHIND):
                    await log.add()


async def test_a_primary_whose_replica_has_taken_over_confirms_nothing(
    opened, start_redis, request
):
    """This happens when a primary wakes from a freeze, and finds writes in its sockets."""
    primary, replica = with_replicas(start_redis)
    log = await Log.begin(await opened(RedisStore(primary.url)))
    request.getfixturevalue("short_waits")
    ask(replica, "REPLICAOF", "NO", "ONE")
    for _ in range(3):
        with pytest.raises(StoreError, match=BEHIND):
            await log.add()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sentinel", "cluster"])
async def test_every_write_that_was_confirmed_outlives_a_planned_failover(opened, tmp_path, kind):
    with replicated(kind, tmp_path) as redis:
        log = await Log.begin(await opened(RedisStore(redis.url_of_all)))
        first = log.position
        told = []
        handing_over = asyncio.create_task(asyncio.to_thread(redis.hand_over, log.code))
        while not (handing_over.done() and all(map(is_in_step, redis.nodes))):
            await offer_until_answered(log, entry := change())
            log.position = LogPosition(first.version + len(told) + 1, entry.batch)
            told.append(log.position)
        await handing_over
        await log.add()
        kept = await log.store.read(log.code, first)
        assert [entry.position for entry in kept[:-1]] == told

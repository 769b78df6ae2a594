import asyncio

import pytest

from race24_server import FORMAT
from race24_server.store.contract import Scoreboard, StoreError, StoreFull
from race24_server.store.redis.store import RedisStore
from tests.faults.proxy import Proxy
from tests.store.following import Pair, reads_writes_and_subscribes
from tests.store.logs import Log, RecordingFollower, change
from tests.store.nodes import REPLICATING, ask, calls, doctor, is_in_step, is_primary
from tests.support.waiting import until

pytestmark = pytest.mark.redis


async def test_data_from_a_newer_race24_is_refused(opened, start_redis):
    redis = start_redis()
    with redis.client() as client:
        client.set("race24:format", FORMAT + 1)
    with pytest.raises(StoreError, match="Upgrade race24"):
        await opened(RedisStore(redis.url))


async def test_no_key_of_a_room_is_left_for_redis_to_expire(opened, start_redis):
    redis = start_redis()
    board = Scoreboard({"Al": 1})
    store = await opened(RedisStore(redis.url))
    await Log.begin(store, records={"a": b"x"}, scores=board, totals=board)
    with redis.client() as client:
        keys = client.keys("race24:{*")
        assert [client.ttl(key) for key in keys] == [-1] * 5
        client.set("race24:format", 1)
        assert all(client.expire(key, 3600) for key in keys)
        await store.upgrade()
        assert [client.ttl(key) for key in keys] == [-1] * 5


async def test_a_password_works_and_a_wrong_one_is_never_shown(opened, start_redis):
    redis = start_redis(password="sesame")
    store = await opened(RedisStore(redis.url))
    assert await reads_writes_and_subscribes(store)
    assert "sesame" not in store.description
    for login in (":barley@", "nobody:sesame@", ""):
        with pytest.raises(StoreError, match="another user name or password") as refusal:
            await opened(RedisStore(f"redis://{login}127.0.0.1:{redis.port}"))
        assert "barley" not in str(refusal.value)


async def test_a_redis_that_is_out_of_memory_takes_none_of_an_append(opened, start_redis):
    redis = start_redis()
    log = await Log.begin(await opened(RedisStore(redis.url)))
    before = await log.everything()
    with redis.client() as client:
        client.config_set("maxmemory", 1)
    with pytest.raises(StoreFull, match="out of memory"):
        await log.offer(change(scores=Scoreboard({"Al": 1}, whole=True)))
    assert await log.everything() == before


async def test_after_a_crash_the_data_is_there_and_followers_are_warned(opened, start_redis):
    redis = start_redis()
    follower = RecordingFollower()
    writer, reader = [await opened(RedisStore(redis.url)) for _ in range(2)]
    log = await Log.begin(writer)
    reader.follow(log.code, follower)
    await until(lambda: follower.miss_warnings == 1)
    with redis.killed(), pytest.raises(StoreError, match="Cannot reach"):
        await log.add()
    await until(lambda: follower.miss_warnings == 2)
    await log.add()
    await until(lambda: follower.entries)


@pytest.mark.parametrize("commands_redial_first", [False, True])
async def test_after_a_failover_the_address_is_dialled_afresh(
    opened, start_redis, commands_redial_first
):
    """A hosted Redis moves its name to the new primary, and leaves the old connections open."""
    old = start_redis(*REPLICATING)
    new = start_redis("--replicaof", "127.0.0.1", old.port)
    await until(lambda: is_in_step(new))
    async with Proxy(old.port) as address:
        pair = await Pair.begin(opened, f"redis://127.0.0.1:{address.port}")
        address.upstream = new.port
        ask(old, "FAILOVER")
        await until(lambda: is_primary(new) and is_in_step(old))
        if commands_redial_first:
            ask(old, "CLIENT", "KILL", "TYPE", "normal")
        await pair.hear_each_other()


async def test_an_append_whose_reply_is_lost_is_not_sent_again(opened, start_redis):
    redis = start_redis()
    async with Proxy(redis.port) as proxy:
        url = f"redis://127.0.0.1:{proxy.port}?retry_on_timeout=yes&retry_on_error=ConnectionError"
        log = await Log.begin(await opened(RedisStore(url)))
        ask(redis, "CONFIG", "RESETSTAT")
        proxy.drop_replies(1)
        with pytest.raises(StoreError, match="Cannot reach"):
            await log.add()
        assert len(await log.store.read(log.code, log.position)) == 1
    assert calls(redis, "evalsha") == 2  # the append and the read


async def test_the_appends_of_one_turn_take_one_round_trip(opened, start_redis):
    redis = start_redis()
    store = await opened(RedisStore(redis.url))
    logs = [await Log.begin(store) for _ in range(20)]
    with redis.client() as client:
        client.config_resetstat()
        await asyncio.gather(*(log.add() for log in logs))
        assert client.info()["total_reads_processed"] == 2  # they, and this question


async def test_a_server_alone_in_a_room_is_not_sent_its_own_news(opened, start_redis):
    log = await Log.begin(await opened(RedisStore(start_redis().url)))
    follower = RecordingFollower()
    log.store.follow(log.code, follower)
    await until(lambda: follower.miss_warnings)
    await log.add()
    log.store.publish_transient(log.code, b"after it")
    await until(lambda: follower.transient_news)
    assert not follower.entries


async def test_a_server_whose_redis_becomes_a_replica_is_not_healthy(start_redis, start_server):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    ask(redis, "REPLICAOF", "127.0.0.1", start_redis().port)
    assert server.get("healthz").status == 503
    await until(lambda: "is a replica" in server.log)
    assert "is a replica" in await doctor(redis.url, "problem")
    ask(redis, "REPLICAOF", "NO", "ONE")
    await until(lambda: server.get("healthz").status == 200)


async def test_a_command_that_is_refused_is_logged_once_and_without_the_rooms_code(
    opened, start_redis, caplog
):
    redis = start_redis()
    log = await Log.begin(await opened(RedisStore(redis.url)))
    ask(redis, "SET", f"race24:{{{log.code}}}:room", "no hash")
    for _ in range(2):
        with pytest.raises(StoreError, match="refuses a command: WRONGTYPE"):
            await log.add()
    assert (caplog.text.count("WRONGTYPE"), log.code in caplog.text) == (1, False)


@pytest.mark.slow
async def test_connections_that_fall_silent_are_given_up(opened, start_redis):
    async with Proxy(start_redis().port) as proxy:
        pair = await Pair.begin(opened, f"redis://127.0.0.1:{proxy.port}")
        proxy.go_silent()
        with pytest.raises(StoreError, match="does not answer"):
            await pair.log.add()
        await pair.hear_each_other()

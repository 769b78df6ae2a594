"""A Redis that would lose rooms is refused, with the line that puts it right."""

import re
import shlex

import pytest

from race24_server.store.contract import StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.following import reads_writes_and_subscribes
from tests.store.nodes import ask, doctor, with_replicas
from tests.store.sentinel import running_sentinels
from tests.support.processes import GameServer
from tests.support.waiting import PATIENCE, until

pytestmark = pytest.mark.redis

FORGETS = ["--appendonly", "no"]
EVICTS = ["--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"]
HIDDEN = ["--rename-command", "CONFIG", ""]


async def judge(url):
    """Return the store's warnings, and its refusal if there is one."""
    store = RedisStore(url)
    try:
        warnings = " ".join(await store.open())
        try:
            await store.check_durable()
        except StoreError as refusal:
            return warnings, str(refusal)
        return warnings, None
    finally:
        await store.close()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (FORGETS, "without appendonly"),
        (["--appendfsync", "no"], "never flushes"),
        (EVICTS, "may evict keys"),
        (FORGETS + EVICTS, "would lose rooms, and may evict keys"),
    ],
)
async def test_the_one_line_of_a_refusal_is_all_that_it_takes(start_redis, options, words):
    redis = start_redis(*options)
    _, refusal = await judge(redis.url)
    assert words in refusal
    command, flags = re.findall("`(.*?)`", refusal)
    ask(redis, *shlex.split(command)[1:])
    assert await judge(redis.url) == ("", None)
    assert await judge(start_redis(*options, *shlex.split(flags)).url) == ("", None)


@pytest.mark.parametrize(
    "options",
    [
        ["--maxmemory", "100mb"],
        ["--maxmemory", "100mb", "--maxmemory-policy", "volatile-lru"],
        ["--maxmemory-policy", "allkeys-lru"],
        HIDDEN,
    ],
)
async def test_a_redis_that_is_not_known_to_lose_rooms_is_taken(opened, start_redis, options):
    redis = start_redis(*options)
    assert await judge(redis.url) == ("", None)
    assert await reads_writes_and_subscribes(await opened(RedisStore(redis.url)))


async def test_a_redis_that_flushes_once_a_second_is_taken_with_a_warning(start_redis):
    warnings, refusal = await judge(start_redis("--appendfsync", "everysec").url)
    assert ("CONFIG SET appendfsync always" in warnings, refusal) == (True, None)


@pytest.mark.parametrize("options", [FORGETS, EVICTS])
async def test_what_info_tells_counts_where_the_settings_are_hidden(start_redis, options):
    _, refusal = await judge(start_redis(*HIDDEN, *options).url)
    assert "its provider" in refusal
    assert "CONFIG" not in refusal


async def test_a_server_starts_on_it_only_if_the_loss_is_accepted(start_redis, tmp_path):
    url = start_redis(*FORGETS).url
    assert "A server refuses to start" in await doctor(url, "problem")
    server = GameServer(tmp_path, redis_url=url).start(wait=False)
    try:
        assert server.popen.wait(PATIENCE) == 1
        (line,) = server.log.splitlines()
        assert "--appendonly yes" in line
        server = GameServer(tmp_path, "--accept-data-loss", redis_url=url).start()
        await until(lambda: "without appendonly" in server.log)
        assert server.get("healthz").status == 200
    finally:
        server.kill()


async def test_a_replica_counts_if_it_may_be_promoted(tmp_path):
    with running_sentinels(tmp_path) as redis:
        replica = redis.nodes[1]
        ask(replica, "CONFIG", "SET", "appendonly", "no")
        _, refusal = await judge(redis.url_of_all)
        assert f"replica of Redis at 127.0.0.1:{replica.port} runs without" in refusal
        ask(replica, "CONFIG", "SET", "replica-priority", 0)
        assert await judge(redis.url_of_all) == ("", None)


async def test_every_shard_of_a_cluster_counts(cluster):
    node = cluster.nodes[2]
    ask(node, "CONFIG", "SET", "appendfsync", "no")
    try:
        assert f":{node.port} never flushes" in (await judge(cluster.url))[1]
    finally:
        ask(node, "CONFIG", "SET", "appendfsync", "always")


async def test_a_user_who_may_not_wait_is_refused_where_there_are_replicas(start_redis):
    alone = start_redis()
    (primary, _) = with_replicas(start_redis)
    for node in (alone, primary):
        ask(node, "ACL", "SETUSER", "default", "-wait")
    assert await judge(alone.url) == ("", None)
    assert "+wait" in (await judge(primary.url))[1]


async def test_a_hosted_redis_without_wait_can_be_used(opened, start_redis):
    primary, _ = with_replicas(start_redis, "--rename-command", "WAIT", "")
    warnings, refusal = await judge(primary.url)
    assert ("no WAIT command" in warnings, refusal) == (True, None)
    assert await reads_writes_and_subscribes(await opened(RedisStore(primary.url)))

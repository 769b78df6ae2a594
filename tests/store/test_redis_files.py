"""What is deleted leaves Redis's files, or the store says that it has not."""

import asyncio

import pytest

from race24_server.store.contract import AppendResult, Scoreboard, StoreError
from race24_server.store.redis.store import RedisStore
from tests.faults.proxy import Proxy
from tests.store.logs import Log, change
from tests.store.nodes import REPLICATING, Certificate, ask, calls, info, is_in_step, with_replicas
from tests.support.processes import free_port
from tests.support.waiting import until

pytestmark = [pytest.mark.posix, pytest.mark.redis]

NAME = "Zuleika Quist"
SEARCHABLE = ["--rdbcompression", "no"]
ERASURE = {"snapshot": b"nobody", "keep": 1, "records": {"round:1": b""}, "shred": True}
ERASURE["scores"] = Scoreboard({}, whole=True)


def files_with_the_name(*nodes):
    files = (path for node in nodes for path in node.log_path.parent.rglob("*") if path.is_file())
    return [path.name for path in files if NAME.encode() in path.read_bytes()]


async def room_with_the_name(store, **fields):
    log = Log(store)
    named = NAME.encode()
    board = Scoreboard({NAME: 1})
    await log.add(named, snapshot=named, records={"round:1": named}, scores=board, **fields)
    return log


@pytest.mark.parametrize("deletion", [ERASURE, {"expires_at": 0, "shred": True}])
async def test_a_deleted_name_leaves_the_files_of_a_primary_and_its_replica(
    opened, start_redis, deletion
):
    nodes = with_replicas(start_redis, *SEARCHABLE)
    log = await room_with_the_name(await opened(RedisStore(nodes[0].url)))
    for node in nodes:
        ask(node, "SAVE")
        assert len(files_with_the_name(node)) == 2
    await log.add(**deletion)
    assert (files_with_the_name(*nodes), log.store.keeps_deleted_data) == ([], False)


@pytest.mark.parametrize("way", ["tls", "unix"])
async def test_a_replica_is_reached_whatever_the_url(opened, start_redis, tmp_path_factory, way):
    folder = tmp_path_factory.mktemp("way")
    common = [*REPLICATING, *SEARCHABLE]
    if way == "tls":
        certificate = Certificate(folder, "localhost")
        port = free_port()
        primary = start_redis(*common, *certificate.options(port))
        common += [*certificate.options(free_port()), "--tls-replication", "yes"]
        url = f"rediss://localhost:{port}?ssl_ca_certs={certificate.path}"
    else:
        primary = start_redis(*common, "--unixsocket", folder / "socket")
        port = primary.port
        url = f"unix://{folder}/socket"
    replica = start_redis(*common, "--replicaof", "127.0.0.1", port)
    await until(lambda: is_in_step(replica) and is_in_step(primary))
    log = await room_with_the_name(await opened(RedisStore(url)))
    await log.add(**ERASURE)
    assert (files_with_the_name(primary, replica), log.store.keeps_deleted_data) == ([], False)


async def test_it_leaves_the_files_of_its_shard(opened, cluster):
    log = await room_with_the_name(await opened(RedisStore(cluster.url)))
    assert files_with_the_name(*cluster.nodes)
    await log.add(**ERASURE)
    assert (files_with_the_name(*cluster.nodes), log.store.keeps_deleted_data) == ([], False)


@pytest.mark.parametrize("command", ["BGREWRITEAOF", "BGSAVE"])
async def test_a_write_that_began_before_the_deletion_does_not_count(opened, start_redis, command):
    redis = start_redis(*SEARCHABLE)
    log = await room_with_the_name(await opened(RedisStore(redis.url)))
    ask(redis, "CONFIG", "SET", "rdb-key-save-delay", 200_000)
    ask(redis, command)
    ask(redis, "CONFIG", "SET", "rdb-key-save-delay", 0)
    await log.add(**ERASURE)
    assert (files_with_the_name(redis), log.store.keeps_deleted_data) == ([], False)


@pytest.mark.parametrize("deletion", [ERASURE, {"expires_at": 0, "shred": True}])
async def test_a_deletion_whose_reply_was_lost_is_finished_by_the_next_try(
    opened, start_redis, deletion
):
    redis = start_redis(*SEARCHABLE)
    async with Proxy(redis.port) as proxy:
        log = await room_with_the_name(await opened(RedisStore(f"redis://127.0.0.1:{proxy.port}")))
        proxy.drop_replies(1)
        with pytest.raises(StoreError):
            await log.offer(entry := change(**deletion))
        assert await log.offer(entry) == AppendResult.CONFLICT
    assert files_with_the_name(redis) == []


async def test_a_deletion_that_loses_to_another_server_rewrites_nothing(opened, start_redis):
    redis = start_redis()
    log = await Log.begin(await opened(RedisStore(redis.url)))
    earlier = log.position
    await log.add()
    assert await log.store.append(log.code, earlier, change(**ERASURE)) == AppendResult.CONFLICT
    assert calls(redis, "bgrewriteaof") == 0


async def test_the_store_tells_of_a_redis_that_will_not_rewrite(opened, start_redis, caplog):
    redis = start_redis(*SEARCHABLE)
    log = await room_with_the_name(await opened(RedisStore(redis.url)))
    ask(redis, "ACL", "SETUSER", "default", "-bgrewriteaof")
    await log.add(**ERASURE)
    assert log.store.keeps_deleted_data
    assert files_with_the_name(redis)
    assert "Deleted data stays in its files" in caplog.text
    ask(redis, "ACL", "SETUSER", "default", "+bgrewriteaof")
    await log.add(**ERASURE)
    assert (files_with_the_name(redis), log.store.keeps_deleted_data) == ([], False)


async def test_it_tells_of_a_hosted_redis_that_has_no_such_commands(opened, start_redis):
    hidden = (["--rename-command", name, ""] for name in ("BGREWRITEAOF", "BGSAVE", "CONFIG"))
    redis = start_redis(*(word for option in hidden for word in option))
    log = await room_with_the_name(await opened(RedisStore(redis.url)))
    await log.add(**ERASURE)
    assert log.store.keeps_deleted_data


async def test_it_tells_of_a_rewrite_that_fails(opened, start_redis):
    redis = start_redis()
    log = await room_with_the_name(await opened(RedisStore(redis.url)))
    (redis.log_path.parent / "dump.rdb").mkdir()
    await log.add(**ERASURE)
    assert log.store.keeps_deleted_data


async def test_it_tells_of_a_replica_that_is_down(opened, start_redis):
    primary, replica = with_replicas(start_redis, *SEARCHABLE)
    log = await room_with_the_name(await opened(RedisStore(primary.url)))
    with replica.killed():
        await log.add(**ERASURE)
        assert (files_with_the_name(primary), log.store.keeps_deleted_data) == ([], True)
        assert files_with_the_name(replica)


async def test_a_redis_that_keeps_nothing_on_disk_is_given_no_file(opened, start_redis):
    redis = start_redis("--appendonly", "no")
    log = await room_with_the_name(await opened(RedisStore(redis.url)))
    await log.add(**ERASURE)
    assert not log.store.keeps_deleted_data
    assert list(redis.log_path.parent.iterdir()) == [redis.log_path]


async def test_rooms_that_have_expired_share_their_rewrites(opened, start_redis):
    redis = start_redis(*SEARCHABLE)
    store = await opened(RedisStore(redis.url))
    logs = [await room_with_the_name(store, expires_at=1) for _ in range(30)]
    for log in logs:
        await log.add(expires_at=0, shred=True)
    await asyncio.wait(store._rewriter._tasks)
    assert files_with_the_name(redis) == []
    assert info(redis)["aof_rewrites"] < len(logs) / 2

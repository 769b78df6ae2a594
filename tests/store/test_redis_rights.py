"""A user with just the rights that the manual lists, and one with fewer."""

import re
from pathlib import Path

import pytest

from race24_server.log import expiry
from race24_server.store.contract import Scoreboard, StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.following import Pair
from tests.store.logs import Log, RecordingFollower
from tests.store.nodes import ask, doctor, with_replicas
from tests.store.sentinel import running_sentinels
from tests.support.waiting import until

pytestmark = pytest.mark.redis

MANUAL = (Path(__file__).parents[2] / "docs" / "redis.md").read_text("utf-8")
RIGHTS = re.search(r"ACL SETUSER race24 on >PASSWORD (.*?)```", MANUAL, re.DOTALL)[1].split()


def user(nodes, *changes):
    for node in nodes:
        ask(node, "ACL", "SETUSER", "game", "reset", "on", ">p@ss/word", *RIGHTS, *changes)
        ask(node, "ACL", "LOG", "RESET")
    return f"redis://game:p%40ss%2Fword@127.0.0.1:{nodes[0].port}"


@pytest.mark.parametrize("kind", ["single", "replicated", "cluster"])
async def test_the_rights_in_the_manual_are_enough(request, opened, start_redis, kind):
    if kind == "cluster":
        nodes = request.getfixturevalue("cluster").nodes
    else:
        nodes = with_replicas(start_redis, count=int(kind == "replicated"))
    url = user(nodes) + ("" if kind == "cluster" else "/1")
    pair = await Pair.begin(opened, url)
    log = pair.log
    store = pair.stores[0]
    board = Scoreboard({"Al": 1}, whole=True)
    await log.add(snapshot=b"x", records={"a": b"x"}, scores=board, totals=board)
    await log.everything()
    await store.records(log.code, ["a"])
    await store.codes(expired_by=1)
    await expiry.sweep(store)
    await store.heartbeat("me", 1)
    await store.heartbeats(["me"])
    if kind != "cluster":
        with nodes[0].client() as client:
            client.select(1)
            client.set("race24:format", 1)
    else:
        with request.getfixturevalue("cluster").moving(log.code) as move:
            move(f"race24:{{{log.code}}}:scores")
            assert await store.scoreboard(log.code, "scores") == {"Al": 1}
        await pair.hear_each_other()
    await store.upgrade()
    store.unfollow(log.code)
    await log.add(expires_at=0, shred=True)
    assert not store.keeps_deleted_data
    assert (await doctor(url, "problem"), await doctor(url, "warning")) == ("", "")
    assert [entry for node in nodes for entry in ask(node, "ACL", "LOG")] == []


async def test_the_rights_in_the_manual_are_enough_for_the_sentinels(opened, tmp_path):
    rights = re.search(r"Sentinels needs only\s+`(.*?)`", MANUAL)[1].split()
    with running_sentinels(tmp_path) as redis:
        ask(redis.sentinels[0], "ACL", "SETUSER", "game", "on", ">oats", *rights)
        url = f"{redis.url_of_all}?sentinel_username=game&sentinel_password=oats"
        with redis.nodes[1].killed():
            await Log.begin(await opened(RedisStore(url)))
        assert ask(redis.sentinels[0], "ACL", "LOG") == []


async def test_a_user_who_may_not_read_the_settings_is_enough(opened, redis_server):
    await Pair.begin(opened, user([redis_server], "-config"))


@pytest.mark.parametrize("command", ["zadd", "xtrim", "pubsub", "evalsha", "info"])
async def test_a_missing_right_is_named_before_any_append_stops_halfway(
    opened, redis_server, command
):
    url = user([redis_server], f"-{command}")
    with pytest.raises(StoreError, match=f"(?i){command}"):
        await opened(RedisStore(url))
    assert command in (await doctor(url, "problem")).lower()


async def test_a_user_without_channels_can_play_and_is_warned(opened, redis_server, caplog):
    url = user([redis_server], "resetchannels")
    assert "on the channels &race24:*" in await doctor(url, "warning")
    log = await Log.begin(await opened(RedisStore(url)))
    follower = RecordingFollower()
    (await opened(RedisStore(redis_server.url))).follow(log.code, follower)
    log.store.follow(log.code, RecordingFollower())
    await until(
        lambda: follower.miss_warnings and "News from other servers comes late" in caplog.text
    )
    await log.add()

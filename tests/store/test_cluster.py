import asyncio
from contextlib import suppress

import pytest

from race24_server.store.contract import Scoreboard, StoreError
from race24_server.store.redis.store import RedisStore
from tests.store.cluster import running_cluster
from tests.store.following import reads_writes_and_subscribes
from tests.store.logs import Log, RecordingFollower, change
from tests.store.nodes import ask, doctor
from tests.support.bots import STEPWISE, Bots, merges_for
from tests.support.processes import free_port
from tests.support.waiting import until

pytestmark = pytest.mark.redis


async def test_rooms_spread_over_the_nodes(opened, cluster):
    store = await opened(RedisStore(cluster.url))
    logs = [await Log.begin(store) for _ in range(60)]
    assert {cluster.node_of(log.code) for log in logs} == set(cluster.nodes)


@pytest.mark.parametrize("moved", [None, "room", "log"])
async def test_an_append_to_a_slot_in_mid_move_is_whole_or_not_at_all(opened, cluster, moved):
    log = await Log.begin(await opened(RedisStore(cluster.url)))
    first = log.position
    scored = change(records={"round:1": b"x"}, scores=Scoreboard({"Al": 1}))
    with cluster.moving(log.code) as move, suppress(StoreError):
        if moved:
            move(f"race24:{{{log.code}}}:{moved}")
        await log.offer(scored)
    await log.store.append(log.code, first, scored)  # again, as a runner would
    stored, scores, _ = await log.everything()
    assert (len(stored.entries), stored.records, scores) == (1, {"round:1": b"x"}, {"Al": 1})


async def test_a_follower_follows_its_room_to_another_node(opened, cluster):
    writer, reader = [await opened(RedisStore(cluster.url)) for _ in range(2)]
    log = await Log.begin(writer)
    follower = RecordingFollower()
    reader.follow(log.code, follower)
    await until(lambda: follower.miss_warnings == 1)
    with cluster.moving(log.code):
        pass
    await until(lambda: follower.miss_warnings == 2)
    await log.add()
    await until(lambda: follower.entries)


async def test_a_match_across_two_servers_goes_on_while_its_slot_moves(cluster, start_server):
    one, other = (start_server(redis_url=node.url) for node in cluster.nodes[:2])
    async with Bots(one.ws_url) as bots:
        al = await bots.create("Al", rounds=3, **STEPWISE)
        bo = await bots.join(al.room, "Bo", other.ws_url)
        await al.send("start")
        for number, winner in enumerate((al, bo, bo), 1):
            deal = await winner.expect("deal", number=number)
            with cluster.moving(al.room):
                await winner.send("submit", round=deal["round"], merges=merges_for(deal["cards"]))
            await winner.expect("verdict", round=deal["round"], status="accepted")
            for bot in (al, bo):
                assert (await bot.expect("result", number=number))["winner"] == winner.id
            await al.send("next")
        assert [(await bot.expect("finished")).view["me"]["score"] for bot in (al, bo)] == [1, 2]


async def test_a_url_may_name_several_nodes_of_which_some_are_down(opened, cluster):
    url = f"redis://127.0.0.1:{free_port()},127.0.0.1:{cluster.nodes[1].port}"
    assert await reads_writes_and_subscribes(await opened(RedisStore(url)))


async def test_a_cluster_that_would_stop_as_a_whole_gets_a_warning(cluster):
    assert await doctor(cluster.url, "warning") == ""
    ask(cluster.nodes[2], "CONFIG", "SET", "cluster-require-full-coverage", "yes")
    try:
        assert "cluster-require-full-coverage no" in await doctor(cluster.url, "warning")
    finally:
        ask(cluster.nodes[2], "CONFIG", "SET", "cluster-require-full-coverage", "no")


@pytest.mark.posix
@pytest.mark.parametrize("how", ["killed", pytest.param("paused", marks=pytest.mark.slow)])
async def test_with_one_shard_down_the_others_play_on(tmp_path, start_server, how):
    def health():
        reply = server.get("healthz")
        assert reply.status == 200
        return reply.body

    with running_cluster(tmp_path) as cluster:
        down = next(node for node in cluster.nodes if node is not cluster.node_of("race24:format"))
        server = start_server(redis_url=down.url)
        async with Bots(server.ws_url) as bots:
            hosts = {}
            while len(hosts) < 2:
                host = await bots.create("Al", **STEPWISE)
                hosts[cluster.node_of(host.room) is down] = host
            with getattr(down, how)():
                await hosts[True].send("start")
                await hosts[True].shown("waiting", where="store_away".__eq__)
                await hosts[False].send("start")
                verdict = await hosts[False].submit(await hosts[False].expect("deal"))
                assert verdict["status"] == "accepted"
                await until(lambda: b"Part of the store is away" in health())
                assert f":{down.port}" in server.log
                assert "the others play on" in server.log
                assert f":{down.port}" in await doctor(cluster.url_of_all, "problem")
                late = await asyncio.to_thread(start_server, redis_url=cluster.url_of_all)
                assert late.get("healthz").status == 200
            await hosts[True].expect("deal")
            await until(lambda: health() == b"ok\n")


@pytest.mark.slow
async def test_a_server_is_not_taken_for_dead_because_a_shard_is(opened, tmp_path):
    with running_cluster(tmp_path) as cluster:
        store = await opened(RedisStore(cluster.url))
        down = cluster.node_of("race24:server:unseen")
        assert await store.heartbeats(["unseen"]) == {"unseen": 0}
        with down.killed():
            now = int(await store.time())
            await store.heartbeat("unseen", 1)
            assert (await store.heartbeats(["unseen"]))["unseen"] >= now

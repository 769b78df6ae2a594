"""What every store promises."""

import asyncio
import time

import pytest

from race24_server.store.contract import (
    EMPTY_LOG,
    AppendResult,
    Entry,
    LogDiverged,
    LogPosition,
    Scoreboard,
    WriteConditions,
)
from tests.store.logs import Log, RecordingFollower, change
from tests.support.waiting import until

AWKWARD = b'\x00\xff "\r\n$-1\r\n'
NOTHING = (None, {}, {})


async def test_a_room_that_was_never_written_is_empty(store):
    log = Log(store)
    assert await log.everything() == NOTHING
    assert await store.read(log.code, EMPTY_LOG) == []
    assert await store.records(log.code, ["round:1"]) == {}


async def test_a_room_loads_as_its_snapshot_and_the_entries_since(store):
    log = await Log.begin(store)
    snapshot = await log.add(snapshot=AWKWARD)
    second = await log.add(AWKWARD, expires_at=4_000_000_000)
    entries = [Entry(second, snapshot.batch, AWKWARD)]
    assert await store.load(log.code) == (AWKWARD, snapshot, entries, 4_000_000_000, {})


async def test_entries_are_read_in_order_from_any_position(store):
    log = await Log.begin(store)
    positions = [await log.add(b"%d" % number) for number in range(12)]
    for read, position in enumerate(positions, 1):
        entries = await store.read(log.code, position)
        assert [int(entry.events) for entry in entries] == list(range(read, 12))


async def test_of_many_appends_at_one_position_exactly_one_is_stored(store):
    log = await Log.begin(store)
    rivals = [change(scores=Scoreboard({f"P{number}": 1})) for number in range(50)]
    outcomes = await asyncio.gather(*(store.append(log.code, log.position, c) for c in rivals))
    assert sorted(outcomes) == [AppendResult.STORED] + [AppendResult.CONFLICT] * 49
    assert await store.scoreboard(log.code, "scores") == {
        f"P{outcomes.index(AppendResult.STORED)}": 1
    }


async def test_an_append_that_is_sent_again_conflicts_and_can_be_found_by_its_batch(store):
    log = await Log.begin(store)
    again = change()
    assert await store.append(log.code, log.position, again) == AppendResult.STORED
    assert await store.append(log.code, log.position, again) == AppendResult.CONFLICT
    assert [entry.position.batch for entry in await store.read(log.code, log.position)] == [
        again.batch
    ]


async def test_a_conflict_writes_nothing(store):
    log = await Log.begin(store)
    before = await log.everything()
    board = Scoreboard({"Al": 1})
    whole = change(snapshot=b"new", records={"round:1": b"x"}, scores=board, totals=board)
    for position in (EMPTY_LOG, LogPosition(1, "another"), LogPosition(2, log.position.batch)):
        assert await store.append(log.code, position, whole) == AppendResult.CONFLICT
    assert await log.everything() == before


async def test_with_no_change_an_append_only_checks(store):
    log = await Log.begin(store)
    before = await log.everything()
    assert await store.append(log.code, log.position, None) == AppendResult.STORED
    assert await store.append(log.code, EMPTY_LOG, None) == AppendResult.CONFLICT
    assert await log.everything() == before


async def test_a_position_from_another_history_has_lost_its_place(store):
    log = await Log.begin(store)
    await log.add()
    for position in (LogPosition(1, "another"), LogPosition(2, "another"), LogPosition(3, "ahead")):
        with pytest.raises(LogDiverged):
            await store.read(log.code, position)


async def test_a_snapshot_trims_only_old_entries(store):
    log = await Log.begin(store)
    positions = [await log.add() for _ in range(5)]
    await log.add(snapshot=b"later", keep=3)
    assert len(await store.read(log.code, positions[2])) == 3
    with pytest.raises(LogDiverged):
        await store.read(log.code, positions[1])


async def test_a_snapshot_that_keeps_one_entry_can_still_be_reached_from_the_one_before(store):
    log = await Log.begin(store)
    before = await log.add()
    positions = [await log.add(snapshot=b"later", keep=1), await log.add()]
    assert [entry.position for entry in await store.read(log.code, before)] == positions


async def test_boards_hold_absolute_scores_by_any_name(store):
    names = ["李明", "O'Neil, Jr.", '"\\', "12", "😀", "null"]
    log = await Log.begin(
        store, scores=Scoreboard(dict.fromkeys(names, 1)), totals=Scoreboard({"Al": 9})
    )
    await log.add(scores=Scoreboard({"李明": 3}))
    assert await store.scoreboard(log.code, "scores") == dict.fromkeys(names, 1) | {"李明": 3}
    await log.add(scores=Scoreboard({"Bo": 0}, whole=True))
    assert (await log.everything())[1:] == ({"Bo": 0}, {"Al": 9})
    await log.add(totals=Scoreboard({}, whole=True))
    assert (await log.everything())[1:] == ({"Bo": 0}, {})


async def test_records_outlive_the_log_and_can_be_rewritten(store):
    log = await Log.begin(store, records={"round:1": AWKWARD, "round:2": b"old"})
    await log.add(snapshot=b"later", keep=1, records={"round:2": b"new"}, shred=True)
    assert await store.records(log.code, ["round:2", "round:3"]) == {"round:2": b"new"}
    assert await store.records(log.code, []) == {}
    stored = await store.load(log.code, with_records=True)
    assert stored.records == {"round:1": AWKWARD, "round:2": b"new"}


async def test_a_large_room_comes_back_whole(store):
    scores = {f"Player {n}": n for n in range(2000)}
    snapshot = bytes(range(256)) * 8000
    log = await Log.begin(store, records={f"round:{n}": b"x" for n in range(9000)})
    await log.add(snapshot=snapshot, scores=Scoreboard(scores))
    stored, board, _ = await log.everything()
    assert (stored.snapshot, len(stored.records), board) == (snapshot, 9000, scores)


async def test_a_deleted_room_leaves_nothing_and_frees_its_code(store):
    board = Scoreboard({"Al": 1})
    log = await Log.begin(store, records={"round:1": b"x"}, scores=board, totals=board)
    last = log.position
    await log.add(expires_at=0, shred=True)
    assert await log.everything() == NOTHING
    assert await store.records(log.code, ["round:1"]) == {}
    with pytest.raises(LogDiverged):
        await store.read(log.code, last)
    assert await store.append(log.code, EMPTY_LOG, change(snapshot=b"new")) == AppendResult.STORED


async def test_an_expiry_is_that_of_the_latest_write_and_deletes_nothing_by_itself(store):
    log = await Log.begin(store, expires_at=500)
    for expires_at in (400, 600):
        await log.add(expires_at=expires_at)
        assert (await store.load(log.code)).expires_at == expires_at
    listed = [log.code in await store.codes(expired_by=date) for date in (None, 599, 600)]
    assert listed == [True, False, True]


async def test_replacing_a_room_drops_what_was_there(store):
    log = await Log.begin(store, records={"round:1": b"x"}, scores=Scoreboard({"Al": 1}))
    last = await log.add()
    await store.replace(log.code, change(snapshot=b"restored", totals=Scoreboard({"Bo": 2})))
    stored, *boards = await log.everything()
    assert (stored.snapshot, stored.entries, stored.records) == (b"restored", [], {})
    assert boards == [{}, {"Bo": 2}]
    with pytest.raises(LogDiverged):
        await store.read(log.code, last)


async def test_every_room_is_listed(store):
    logs = await asyncio.gather(*(Log.begin(store) for _ in range(30)))
    assert {log.code for log in logs} <= set(await store.codes())


async def test_rooms_outlive_a_connection(opened, make_store):
    first = make_store()
    await first.open()
    log = await Log.begin(first, scores=Scoreboard({"Al": 1}))
    before = await log.everything()
    await first.close()
    log.store = await opened(make_store())
    assert await log.everything() == before


async def test_the_time_is_in_unix_milliseconds(store):
    assert time.time() * 1000 - 1 <= await store.time() <= time.time() * 1000 + 1


# Stores that several servers share.


async def test_a_follower_hears_another_servers_entries_and_transient_news(stores):
    writer, reader = stores
    log = await Log.begin(writer)
    follower = RecordingFollower()
    first = log.position
    reader.follow(log.code, follower)
    await until(lambda: follower.miss_warnings, "the warning that follows each subscription")
    await log.add(AWKWARD)
    writer.publish_transient(log.code, AWKWARD)
    await until(lambda: follower.entries and follower.transient_news)
    assert (follower.entries, follower.transient_news) == (
        [Entry(log.position, first.batch, AWKWARD)],
        [AWKWARD],
    )


async def test_a_room_that_is_left_and_followed_again_at_once_is_still_heard(stores):
    writer, reader = stores
    log = await Log.begin(writer)
    old = RecordingFollower()
    new = RecordingFollower()
    reader.follow(log.code, old)
    await until(lambda: old.miss_warnings)
    reader.unfollow(log.code)
    reader.follow(log.code, new)
    await until(lambda: new.miss_warnings)
    await log.add()
    await until(lambda: new.entries)
    assert not old.entries


async def test_a_decision_that_comes_too_late_is_void(stores):
    log = await Log.begin(stores[0])
    now = int(await stores[0].time())
    assert await log.offer(change(), WriteConditions(not_after=now - 1)) == AppendResult.STALE
    assert await log.offer(change(), WriteConditions(not_after=now + 60_000)) == AppendResult.STORED


async def test_a_server_that_keeps_losing_gets_the_next_turn(stores):
    near, far = stores
    log = await Log.begin(near)

    async def near_has_to_stand_back():
        """A turn is short, so on a busy machine this may take another try."""
        assert (
            await far.append(log.code, EMPTY_LOG, change(), WriteConditions(0, 5))
            == AppendResult.CONFLICT
        )
        return await log.offer(change()) == AppendResult.NOT_YOUR_TURN

    await until(near_has_to_stand_back)
    assert await log.offer(change(), WriteConditions(0, 5), far) == AppendResult.STORED
    assert await log.offer(change()) == AppendResult.STORED


async def test_a_turn_that_is_never_taken_runs_out(stores):
    near, far = stores
    log = await Log.begin(near)
    assert (
        await far.append(log.code, EMPTY_LOG, change(), WriteConditions(0, 5))
        == AppendResult.CONFLICT
    )

    async def is_stored():
        return await log.offer(change()) == AppendResult.STORED

    await until(is_stored)


async def test_each_servers_latest_heartbeat_is_kept(store):
    running, gone, unknown = (Log(store).code for _ in range(3))
    for name, now in ((running, 500), (gone, 600), (running, 1000), (gone, 0)):
        await store.heartbeat(name, now)
    assert await store.heartbeats([running, gone, unknown]) == {running: 1000, gone: 0, unknown: 0}

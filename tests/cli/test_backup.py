"""`race24 backup` and `race24 restore`."""

import asyncio
import gzip
import hashlib
import io
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from race24_server.backup import file as backup_file
from race24_server.cli import main
from tests.deploy.playing import play_match
from tests.store.damaging import sql
from tests.support.bots import STEPWISE, Bots
from tests.support.processes import GameServer, free_port
from tests.support.waiting import until

SAMPLE = Path(__file__).parent.parent / "data/format1/backup.jsonl"
GOOD = SAMPLE.read_bytes()
HEADER, *ROOMS, TRAILER = GOOD.splitlines(keepends=True)


@pytest.fixture
def race24(capsys):
    """Runs a command, and returns its exit code and all that it said."""

    def run(*words):
        code = main([str(word) for word in words])
        return code, "".join(capsys.readouterr())

    return run


def sealed(*lines):
    """Return a backup of these lines, made as the manual describes."""
    body = b"".join(lines)
    trailer = {"rooms": len(lines) - 1, "sha256": hashlib.sha256(body).hexdigest()}
    return body + json.dumps(trailer).encode() + b"\n"


def rooms_in(path):
    lines = map(json.loads, path.read_bytes().splitlines()[1:-1])
    return {line["room"]["code"]: line for line in lines}


def reports(server, host):
    paths = ["history", *(f"matches/{n}{kind}" for n in (1, 2) for kind in ("", ".csv"))]
    token = {"X-Race24-Token": host.token}
    responses = [server.get(f"api/rooms/{host.room}/{path}", token) for path in paths]
    assert {response.status for response in responses} == {200}
    return [response.body for response in responses]


@pytest.mark.redis
async def test_sqlite_to_redis_to_sqlite_keeps_reports_tokens_and_a_match_in_play(
    race24, start_server, start_redis, tmp_path
):
    first = start_server()
    async with Bots(first.ws_url) as bots:
        ann, bo = await play_match(bots)
        li = await bots.join(ann.room, '李明 "=1+1"')
        await ann.send("configure", settings=STEPWISE)
        await ann.send("start")
        await li.submit(await li.expect("deal"))
        await li.expect("result")
        await ann.send("next")
        deal = await li.expect("deal", number=2)
        before = reports(first, ann)

        redis = start_redis()
        second = start_server(redis_url=redis.url)
        with GameServer(tmp_path / "third") as third:
            for source, target in ((first, second), (second, third)):
                file = tmp_path / f"{source.port}.jsonl"
                for command, server in (("backup", source), ("restore", target)):
                    code, said = await asyncio.to_thread(race24, command, file, *server.store_flags)
                    assert (code, "1 room " in said) == (0, True), said
                assert reports(target, ann) == before
                back = [await bots.resume(bot, target.ws_url) for bot in (ann, bo, li)]
                assert [bot.id for bot in back] == [ann.id, bo.id, li.id]
                assert [bot.welcome["score"] for bot in back] == [0, 0, 1]
                assert [bot.welcome["host"] for bot in back] == [True, False, False]
                projector = await bots.watch(
                    ann.room, target.ws_url, token=ann.welcome["projector"]
                )
                await projector.shown("roster")
                assert not any(bot.token.encode() in file.read_bytes() for bot in back)

            assert (await back[2].submit(deal))["status"] == "accepted"
            assert (await back[2].expect("result")).view["me"]["score"] == 2
    with redis.client() as client:
        assert client.zscore(f"race24:{{{ann.room}}}:totals", "Bo") == 2


async def test_a_room_that_exists_is_replaced_only_when_told_even_while_it_is_played(
    race24, store_kind, start_server, start_redis, tmp_path
):
    server = start_server(redis_url=start_redis().url if store_kind == "redis" else None)
    file = tmp_path / "backup.jsonl"

    def run(command, *flags):
        return asyncio.to_thread(race24, command, file, *server.store_flags, *flags)

    async with Bots(server.ws_url) as bots:
        kept = await bots.create("Ann")
        lost = await bots.create("Cy")
        await run("backup")
        bo = await bots.join(kept.room, "Bo")
        await lost.send("delete_room")
        await lost.closed()

        code, said = await run("restore")
        assert code == 1
        assert all(words in said for words in ("Restored 1 room", kept.room, "--overwrite"))
        await bots.resume(lost)
        await bots.resume(bo)

        assert (await run("restore", "--overwrite"))[0] == 0
        await kept.send("configure", settings={"locked": True})
        await until(lambda: kept.socket.close_code)
        assert kept.socket.close_code == 1012
        await bots.resume(kept)
        visitor = await bots.connect()
        assert await visitor.refused("resume", room=bo.room, token=bo.token) == "bad_token"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "does not begin as", id="empty"),
        pytest.param(b'{"rooms": []}', "does not begin as", id="other JSON"),
        pytest.param(gzip.compress(GOOD, mtime=0), "compressed", id="zipped"),
        pytest.param(GOOD.decode().encode("utf-16"), "UTF-16", id="UTF-16"),
        pytest.param(b"SQLite format 3\0", "SQLite file", id="database"),
        pytest.param(GOOD[:-200], "damaged on line", id="cut in a line"),
        pytest.param(GOOD.removesuffix(TRAILER), "not copied in full", id="cut at a line"),
        pytest.param(HEADER + ROOMS[0] + TRAILER, "checksum", id="room missing"),
        pytest.param(GOOD.replace(b'"Ann"', b'"Amy"'), "checksum", id="name changed"),
        pytest.param(GOOD.replace(b'"Ann"', b'"\xff"'), "damaged on line", id="not UTF-8"),
        pytest.param(GOOD + GOOD, "goes on after", id="two files"),
        pytest.param(HEADER + b'{"x":' * 9000, "damaged on line 2", id="nested"),
        pytest.param(sealed(HEADER.replace(b'"format":1', b'"format":99')), "Upgrade", id="newer"),
        pytest.param(sealed(HEADER, ROOMS[0].replace(b"BCDFGH", b"{A}:b*")), "code", id="code"),
        pytest.param(sealed(HEADER, ROOMS[0].replace(b"round:1", b"r")), "line 2", id="record"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_before_the_store_is_opened(
    race24, tmp_path, content, cause
):
    (tmp_path / "file").write_bytes(content)
    code, said = race24("restore", tmp_path / "file", "--data-dir", tmp_path / "data")
    assert (code, len(said.splitlines())) == (1, 1)
    assert cause in said
    assert not (tmp_path / "data").exists()


def test_no_flipped_bit_goes_unnoticed():
    for place in [*range(0, len(GOOD), 23), *range(len(GOOD) - len(TRAILER), len(GOOD))]:
        damaged = bytearray(GOOD)
        damaged[place] ^= 4
        with pytest.raises(backup_file.BadBackup):
            backup_file.check(io.BytesIO(damaged))


def test_a_file_that_went_through_a_windows_editor_is_whole(race24, tmp_path):
    (tmp_path / "file").write_bytes(b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n") + b"\r\n")
    code, said = race24("restore", tmp_path / "file", "--data-dir", tmp_path)
    assert (code, f"Restored {len(ROOMS)} rooms" in said) == (0, True)


def test_a_room_keeps_its_expiry_unless_that_has_passed(race24, tmp_path):
    soon = int(time.time()) + 1000
    lines = [
        json.dumps(json.loads(line) | {"expires_at": expiry}).encode() + b"\n"
        for line, expiry in zip(ROOMS, (soon, 1), strict=False)
    ]
    (tmp_path / "old").write_bytes(sealed(HEADER, *lines))
    assert race24("restore", tmp_path / "old", "--data-dir", tmp_path)[0] == 0
    race24("backup", tmp_path / "new", "--data-dir", tmp_path)
    kept, renewed = (line["expires_at"] for line in rooms_in(tmp_path / "new").values())
    assert kept == soon
    assert renewed > soon + 29 * 86_400


def test_hundreds_of_rooms_go_through_pipes(tmp_path):
    codes = [f"BCD{a}{b}{c}" for a in "BCDFGHJ" for b in "BCDFGHJ" for c in "BCDFGHJ"]
    many = sealed(HEADER, *(ROOMS[0].replace(b"BCDFGH", code.encode()) for code in codes))
    for command, given in (("restore", many), ("backup", b"")):
        words = [sys.executable, "-m", "race24_server", command, "-", "--data-dir", tmp_path]
        done = subprocess.run(words, input=given, capture_output=True, check=True)
    assert [saved.room.code for saved in backup_file.read(io.BytesIO(done.stdout))] == codes
    assert b"Saved 343 rooms" in done.stderr


def test_a_file_is_replaced_only_when_told_and_only_by_a_whole_backup(race24, tmp_path):
    data = tmp_path / "data"
    file = tmp_path / "file"
    race24("restore", SAMPLE, "--data-dir", data)
    file.write_text("last night's")

    assert "--overwrite" in race24("backup", file, "--data-dir", data)[1]
    away = f"redis://:secret@127.0.0.1:{free_port()}"
    code, said = race24("backup", file, "--redis", away, "--overwrite")
    assert (code, "Cannot reach" in said, "secret" in said) == (1, True, False)
    assert file.read_text() == "last night's"
    assert sorted(tmp_path.iterdir()) == [data, file]

    assert race24("backup", file, "--data-dir", data, "--overwrite")[0] == 0
    assert rooms_in(file).keys() == rooms_in(SAMPLE).keys()
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0


def test_a_room_that_is_damaged_in_the_store_is_named_and_saved_with_what_it_has(race24, tmp_path):
    race24("restore", SAMPLE, "--data-dir", tmp_path)
    sql(tmp_path, "UPDATE records SET record = x'00' WHERE code = 'BCDFGH'")
    code, said = race24("backup", tmp_path / "file", "--data-dir", tmp_path)
    assert (code, "BCDFGH" in said) == (1, True)
    saved = rooms_in(tmp_path / "file")
    assert saved.keys() == rooms_in(SAMPLE).keys()
    assert rooms_in(SAMPLE)["BCDFGH"]["records"] != saved["BCDFGH"]["records"] == {}


def test_mistyped_places_are_named_and_nothing_is_made(race24, tmp_path):
    data = tmp_path / "data"
    typo = tmp_path / "typo"
    race24("restore", SAMPLE, "--data-dir", data)
    for words, cause in [
        (("backup", tmp_path / "file", "--data-dir", typo), "no race24 data"),
        (("backup", typo / "file", "--data-dir", data), "Cannot back up to"),
        (("backup", tmp_path, "--data-dir", data, "--overwrite"), "is a folder"),
        (("restore", typo, "--data-dir", data), "Cannot read"),
        (("restore", SAMPLE, "--data-dir", data, "--redis", "unused"), "not both"),
    ]:
        code, said = race24(*words)
        assert (bool(code), cause in said, len(said.splitlines())) == (True, True, 1), said
    assert list(tmp_path.iterdir()) == [data]

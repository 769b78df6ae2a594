"""The pages on hosting say what is so, and their commands work."""

import dataclasses
import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig

import pytest

from race24_server import metrics
from race24_server.config import Config
from tests.deploy.manual import blocks, page
from tests.deploy.playing import play_match
from tests.deploy.proxies import ROOT
from tests.support.bots import Bots


def test_every_flag_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `--([\w-]+)` \| (.*?) \|", page("hosting.md"), re.MULTILINE))
    defaults = {field.name.replace("_", "-"): field.default for field in dataclasses.fields(Config)}
    assert listed.keys() == defaults.keys()
    numbers = {flag: str(default) for flag, default in defaults.items() if type(default) is int}
    assert {flag: listed[flag] for flag in numbers} == numbers


def test_every_metric_is_listed_and_every_alert_names_one():
    suffixes = {"counter": "_total"}
    families = (f for f in metrics.REGISTRY.collect() if f.name.startswith("race24_"))
    offered = {family.name + suffixes.get(family.type, "") for family in families}
    named = set(re.findall(r"\b(race24_\w+?)(?:_bucket)?\b", page("operating.md")))
    assert named - {"race24_front"} == offered


@pytest.mark.posix
@pytest.mark.redis
def test_the_commands_for_backups(tmp_path, start_redis):
    redis = start_redis()
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/data/format1/race24.sqlite3", tmp_path / "data")
    env = {
        "PATH": f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}",
        "RACE24_DATA_DIR": "data",
    }

    def run(script):
        script = script.replace("redis://localhost:6379", redis.url)
        output = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)
        return output.splitlines()

    copying, moving, _ = blocks("operating.md", "Backup and restore")
    assert run(copying)[-1] == "Restored 2 rooms to SQLite in restored."
    assert run(moving)[-1].startswith("Restored 2 rooms to Redis")
    digest, trailer = run(*blocks("data.md", "The backup file"))
    assert digest.split()[0] == json.loads(trailer)["sha256"]


async def test_the_flags_for_a_tunnel(start_server):
    _, *flags = shlex.split(blocks("hosting.md", "Friends online")[-1])
    server, public = start_server(*flags), flags[-1]
    forwarded = {"X-Forwarded-For": "2001:db8::1"}
    info = json.loads(server.get("api/info", forwarded).body)
    assert info["public_url"] == public + "/"
    async with Bots(server.ws_url, origin=public, additional_headers=forwarded) as bots:
        await play_match(bots)


async def test_the_create_key_as_a_variable(start_server):
    setting, _ = shlex.split(*blocks("hosting.md", "The create key"))
    variable, key = setting.split("=")
    async with Bots(start_server(env={variable: key}).ws_url) as bots:
        teacher = await bots.connect()
        assert await teacher.refused("create") == "bad_create_key"
        await teacher.enter("create", create_key=key)
        await bots.join(teacher.room, "Al")

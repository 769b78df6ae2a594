"""`race24 doctor`."""

import asyncio
import re
import shutil
import socket
import tempfile
from types import SimpleNamespace

import pytest

from race24_server import version
from race24_server.cli import checks, main
from race24_server.config import Config
from race24_server.net import addresses
from tests.support.bots import Bots
from tests.support.processes import free_port


@pytest.fixture
def doctor(capsys, tmp_path):
    """Returns the exit code, and what was said as one line."""

    def run(*flags):
        usual = ["--host", "127.0.0.1", "--port", free_port(), "--data-dir", tmp_path / "data"]
        code = main(["doctor", *map(str, usual), *map(str, flags)])
        return code, " ".join(capsys.readouterr().out.split())

    return run


def test_a_new_computer_is_told_the_usual_troubles_and_left_as_it_was(doctor, tmp_path):
    port = free_port()
    code, said = doctor("--port", port)
    assert code == 0
    for words in (
        f"Port {port} is free",
        "no rooms yet",
        f"TCP port {port}",
        "Guest Wi-Fi",
        "VPN",
    ):
        assert words in said
    assert "Only this computer can reach 127.0.0.1" in said
    assert list(tmp_path.iterdir()) == []


async def test_beside_a_running_server(doctor, own_server):
    async with Bots(own_server.ws_url) as bots:
        await bots.create("Ann")
        code, said = await asyncio.to_thread(
            doctor, "--port", own_server.port, *own_server.store_flags
        )
    assert code == 0
    assert f"race24 {version()} is running on port {own_server.port}" in said
    assert re.search(r"takes writes\. Rooms in it: [1-9]", said)
    assert "survives a crash" in said


def test_a_port_that_another_program_holds(doctor):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, said = doctor("--port", taken.getsockname()[1])
    assert (code, "is in use" in said) == (1, True)


@pytest.mark.parametrize(
    ("adapters", "levels", "words"),
    [
        ([("lo", "127.0.0.1"), ("Wi-Fi", "192.168.1.7")], ["ok"], "http://192.168.1.7:2424/"),
        ([("utun3", "10.8.0.2"), ("en0", "10.0.0.9")], ["ok", "warning"], "http://10.0.0.9:2424/"),
        ([("Wi-Fi", "169.254.3.4")], ["problem"], "Join the Wi-Fi"),
        ([("docker0", "172.17.0.1")], ["problem", "warning"], "Join the Wi-Fi"),
    ],
)
def test_addresses_that_phones_can_and_cannot_reach(monkeypatch, adapters, levels, words):
    monkeypatch.setattr(addresses, "adapters", lambda: adapters)
    findings = list(checks._check_network(Config()))
    assert [finding.level for finding in findings] == levels
    assert words in findings[0].text


def test_a_public_address_without_a_named_proxy(doctor):
    public = ("--public-url", "https://race.example.org")
    assert "--trusted-proxies" in doctor(*public)[1]
    assert "--trusted-proxies" not in doctor(*public, "--trusted-proxies", "127.0.0.1")[1]


def test_a_data_folder_that_cannot_be_used(doctor, tmp_path):
    (tmp_path / "race24.sqlite3").write_text("This is a letter, and no database. " * 20)
    for folder in (tmp_path, tmp_path / "race24.sqlite3" / "below"):
        code, said = doctor("--data-dir", folder)
        assert (code, "problem Cannot use the data folder" in said) == (1, True)


def test_a_data_folder_that_may_not_last(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    assert "temporary" not in doctor()[1]
    assert "temporary" in doctor("--data-dir", tmp_path / "temp/race24")[1]
    assert "synced" in doctor("--data-dir", tmp_path / "OneDrive - School/race24")[1]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * 2**20))
    assert "5 MiB left" in doctor()[1]


def test_a_redis_that_is_away_keeps_its_password(doctor):
    code, said = doctor("--redis", f"redis://:secret@127.0.0.1:{free_port()}")
    assert (code, "Cannot reach Redis" in said, "secret" in said) == (1, True, False)


@pytest.mark.redis
def test_a_redis_that_forgets_and_one_that_is_full(doctor, start_redis):
    redis = start_redis("--appendonly", "no")
    for flags, exit_code in (([], 1), (["--accept-data-loss"], 0)):
        code, said = doctor("--redis", redis.url, *flags)
        assert (code, "appendonly yes" in said, "survives" in said) == (exit_code, True, False)
    with redis.client() as client:
        client.config_set("maxmemory", 1)
    code, said = doctor("--redis", redis.url, "--accept-data-loss")
    assert (code, "out of memory" in said) == (1, True)

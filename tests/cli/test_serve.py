"""Starting the server, and failing to."""

import os
import socket
import subprocess
import sys

import pytest

from race24_server import version
from tests.support.processes import free_port
from tests.support.waiting import wait_until

pytestmark = pytest.mark.processes


def race24(*words, **variables):
    command = [sys.executable, "-m", "race24_server", *map(str, words)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | variables
    )


def one_line(*words, **variables):
    done = race24("--host", "127.0.0.1", *words, **variables)
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in one_line("--port", port, "--data-dir", tmp_path)


def test_an_unreachable_redis_is_an_error_that_keeps_its_password(tmp_path):
    port = free_port()
    line = one_line(
        RACE24_REDIS=f"redis://me:hunter2@127.0.0.1:{port}", RACE24_DATA_DIR=str(tmp_path)
    )
    assert f"Cannot reach Redis at 127.0.0.1:{port}" in line
    assert "hunter2" not in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("url", ["hunter2@127.0.0.1", "redis://:hunter2@127.0.0.1:port"])
def test_a_redis_url_that_cannot_be_read(url):
    line = one_line("--redis", url)
    assert ("URL" in line, "hunter2" in line) == (True, False)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in one_line("--data-dir", tmp_path / "file" / "data")


def test_a_data_file_that_is_something_else_is_left_alone(tmp_path):
    (file := tmp_path / "race24.sqlite3").write_text("my homework " * 100)
    assert "not a database" in one_line("--data-dir", tmp_path)
    assert file.read_text() == "my homework " * 100


def test_a_bad_flag_or_variable_is_named():
    assert "--port" in one_line("--port", "70000")
    assert "RACE24_MAX_SEATS" in one_line(RACE24_MAX_SEATS="lots")
    assert "--public-url" in one_line("--public-url", "school.example")
    assert "--trusted-proxies" in one_line("--trusted-proxies", "nginx")
    assert "{port}" in one_line("--tunnel-command", "ngrok http 2424")
    line = one_line(RACE24_OWNER_SECRET="hunter2")
    assert ("RACE24_OWNER_SECRET" in line, "hunter2" in line) == (True, False)


def test_the_version():
    assert race24("--version").stdout == f"race24 {version()}\n"


def test_the_banner_has_the_address_for_players_and_its_qr_code(start_server):
    server = start_server("--public-url", "https://school.example/24/", env={"PYTHONUTF8": "1"})
    wait_until(lambda: "Ctrl+C" in server.log)
    assert "Players open https://school.example/24/" in server.log
    assert server.log.count("█") > 50

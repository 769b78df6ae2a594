"""The double-click app. RACE24_APP_DIST names a folder with one that is built already."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from race24_server import version
from tests.deploy.installing import Environment, copy_of_the_repository, run
from tests.deploy.manual import blocks
from tests.deploy.playing import try_everything
from tests.support.processes import GameServer, fetch, free_port
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Unpacked somewhere else, once all that built it has gone."""
    workshop, stick = (
        tmp_path_factory.mktemp("workshop"),
        tmp_path_factory.mktemp("app") / "Zoë's 24",
    )
    if not (dist := os.environ.get("RACE24_APP_DIST")):
        source = copy_of_the_repository(workshop / "source")
        Environment(workshop / "venv").shell(*blocks("lan.md", "The app"), source)
        dist = source / "dist"
    (archive,) = Path(dist).glob(f"race24-{version()}-*")
    shutil.unpack_archive(archive, stick)
    shutil.rmtree(workshop)
    return stick / "race24" / ("race24.exe" if sys.platform == "win32" else "race24")


async def test_the_app_serves_matches_with_no_python_on_the_path(app, tmp_path):
    with GameServer(tmp_path, program=[app], env={"PATH": str(tmp_path)}) as server:
        await try_everything(server.url)
        process = psutil.Process(server.pid)
        workers = process.children()
        assert {Path(worker.exe()) for worker in workers} == {app.resolve()}
        if sys.platform == "linux":
            loaded = [part.path for part in process.memory_maps() if "python" in part.path]
            assert all(path.startswith(str(app.parent)) for path in loaded)
        assert "Saved 2 rooms" in run(app, "backup", tmp_path / "backup", *server.store_flags)
    assert "Traceback" not in server.log
    assert run(app, "--version").strip() == f"race24 {version()}"


@pytest.mark.posix
@pytest.mark.redis
async def test_the_app_on_redis(app, tmp_path, redis_server):
    with GameServer(tmp_path, program=[app], redis_url=redis_server.url) as server:
        await try_everything(server.url)


def desktop(folder, port):
    """The variables of a desktop whose browser and terminal only note how they were started."""
    for name in ("xdg-open", "x-terminal-emulator"):
        (folder / name).write_text('#!/bin/sh\necho "$* [$LD_LIBRARY_PATH]" > "$0.log"\n')
        (folder / name).chmod(0o755)
        (folder / f"{name}.log").touch()
    settings = {"RACE24_HOST": "127.0.0.1", "RACE24_PORT": str(port), "LANG": "C.UTF-8"}
    return {"PATH": str(folder), "HOME": str(folder), "DISPLAY": "none", **settings}


@contextmanager
def window(app, env):
    """Starts the app as a double-click does: with no arguments, in a terminal of its own."""
    ours, its = os.openpty()
    with subprocess.Popen([app], stdin=its, stdout=its, stderr=its, env=env, cwd="/") as process:
        os.close(its)
        try:
            with os.fdopen(ours, "r+b", buffering=0) as terminal:
                yield process, terminal
        finally:
            process.kill()


@pytest.mark.posix
def test_a_double_click_opens_the_browser(app, tmp_path):
    port = free_port()
    with window(app, desktop(tmp_path, port)):
        opened = wait_until((tmp_path / "xdg-open.log").read_text, "the browser")
        (secret,) = (file.read_text().strip() for file in tmp_path.rglob("owner-secret"))
        assert opened == f"http://127.0.0.1:{port}/#/own/{secret} []\n"
        assert fetch(opened.split()[0]).status == 200
        with window(app, desktop(tmp_path, port)) as (second, _):
            assert second.wait(30) == 0


@pytest.mark.posix
def test_an_error_stays_on_the_screen_until_enter_is_pressed(app, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        window(app, desktop(tmp_path, taken.getsockname()[1])) as (process, terminal),
    ):
        shown = b""
        while b"Press Enter" not in shown:
            shown += terminal.read(1024)
        assert b"is in use" in shown
        assert process.poll() is None
        terminal.write(b"\n")
        assert process.wait(30) == 1


@pytest.mark.posix
def test_a_file_manager_that_gives_no_window_has_one_opened(app, tmp_path):
    run(app, env=desktop(tmp_path, free_port()), stdin=subprocess.DEVNULL, timeout=30)
    assert (tmp_path / "x-terminal-emulator.log").read_text() == f"-e {app} []\n"

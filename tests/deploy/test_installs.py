"""Each way to install race24 serves the game, far from the checkout."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.deploy.installing import (
    Environment,
    copy_of_the_repository,
    path_without_node,
    play_in_a_browser,
    run,
    serves_from,
)
from tests.deploy.manual import blocks
from tests.deploy.proxies import ROOT
from tests.support.processes import Process, fetch, free_port
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.timeout(900)]


async def test_the_wheel_built_from_the_source_archive(tmp_path):
    source = copy_of_the_repository(tmp_path / "source")
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)
    environment = Environment(tmp_path / "venv")
    environment.shell("python -m pip install dist/*.whl", tmp_path)
    assert "node" not in environment.shell("python -m pip list", tmp_path)
    await serves_from(tmp_path, environment.bin / "race24")


async def test_an_install_from_the_git_url(tmp_path):
    environment = Environment(tmp_path / "venv")
    url = shlex.quote(f"git+{ROOT.resolve().as_uri()}")
    environment.shell(f"python -m pip install {url}", tmp_path)
    await serves_from(tmp_path, environment.bin / "race24")


async def test_a_folder_of_wheels_with_no_index(tmp_path):
    gathering, installing = blocks("lan.md", "Installing with no internet")
    source = copy_of_the_repository(tmp_path / "source")
    environment = Environment(tmp_path / "venv")
    environment.shell(gathering, source)
    shutil.move(source / "wheels", tmp_path)
    shutil.rmtree(source)

    install, start = installing.splitlines()
    nowhere = f"http://127.0.0.1:{free_port()}"
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": "", "PIP_NO_CACHE_DIR": "1"}
    environment.shell(install, tmp_path, PIP_PROXY=nowhere, **offline)
    await serves_from(tmp_path, environment.bin / start)


@contextmanager
def serving(source, *command):
    """Runs one of the README's commands in `source`, and gives the address that it serves."""
    port = free_port()
    flags = {"RACE24_HOST": "127.0.0.1", "RACE24_PORT": str(port)}
    flags["RACE24_DATA_DIR"] = str(source.parent / "data")
    env = os.environ | flags | {"PATH": path_without_node(source.parent)}
    process = Process(["setsid", *command], source / "serving.log", port, env).start(wait=False)
    try:
        wait_until(process.has_started, "the server", seconds=600)
        yield f"http://127.0.0.1:{port}/"
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.kill()


@pytest.mark.parametrize(
    "command", [("make", "run"), (sys.executable, "-m", "uv", "run", "race24")]
)
async def test_the_readmes_command_serves_a_fresh_clone_and_never_a_stale_page(tmp_path, command):
    source = copy_of_the_repository(tmp_path / "source")
    with serving(source, *command) as url:
        await play_in_a_browser(url)
    page = source / "client" / "index.html"
    page.write_text(page.read_text("utf-8").replace("Race me", "Pulled"), "utf-8")
    with serving(source, *command) as url:
        assert b"Pulled" in fetch(url).body


def test_a_build_that_cannot_fetch_its_packages_says_so_in_one_line(tmp_path):
    source = copy_of_the_repository(tmp_path / "source")
    nowhere = {"npm_config_registry": f"http://127.0.0.1:{free_port()}"}
    nowhere |= {"npm_config_cache": str(tmp_path / "cache"), "npm_config_noproxy": "127.0.0.1"}
    env = {name: value for name, value in os.environ.items() if "NPM_" not in name} | nowhere
    command = [sys.executable, source / "client" / "build_page.py"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 1
    assert line.startswith("race24 could not fetch the npm packages for its page (ECONNREFUSED)")

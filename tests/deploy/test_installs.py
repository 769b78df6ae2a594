"""Each way to install race24 serves the game, far from the checkout."""

import os
import shlex
import shutil
import sys

import pytest

from tests.deploy.installing import Environment, copy_of_the_repository, run, serves_from
from tests.deploy.manual import blocks
from tests.deploy.proxies import ROOT
from tests.support.processes import free_port

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.timeout(900)]


async def test_the_wheel_built_from_the_source_archive(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT)
    environment = Environment(tmp_path / "venv")
    environment.shell("python -m pip install dist/*.whl", tmp_path)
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

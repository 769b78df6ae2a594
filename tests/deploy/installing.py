"""Fresh environments, for the slow tests."""

import os
import shutil
import subprocess
import sys

from tests.deploy.playing import try_everything
from tests.deploy.proxies import ROOT
from tests.support.processes import GameServer


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of_the_repository(folder):
    """With what has not been committed yet, and without what git ignores."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


class Environment:
    def __init__(self, folder):
        run(sys.executable, "-m", "venv", folder)
        self.bin = folder / "bin"

    def shell(self, script, cwd, **variables):
        path = {"PATH": f"{self.bin}:{os.environ['PATH']}"}
        return run("sh", "-ec", script, cwd=cwd, env=os.environ | path | variables)


async def serves_from(folder, program):
    with GameServer(folder, program=[program]) as server:
        await try_everything(server.url)
        assert server.stop() == 0
    assert "Traceback" not in server.log

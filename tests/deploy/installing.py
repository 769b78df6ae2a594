"""Fresh environments, for the slow tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.async_api import expect

from tests.browser.devices import devices_for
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


def path_without_node(folder):
    """A folder in `folder` with every program on the path but Node's own."""
    programs = folder / "programs"
    programs.mkdir(exist_ok=True)
    for directory in os.get_exec_path():
        for program in Path(directory).glob("*"):
            link = programs / program.name
            if not program.name.startswith(("node", "npm", "npx")) and not link.is_symlink():
                link.symlink_to(program)
    return str(programs)


class Environment:
    def __init__(self, folder):
        run(sys.executable, "-m", "venv", folder)
        self.bin = folder / "bin"

    def shell(self, script, cwd, **variables):
        path = {"PATH": f"{self.bin}:{path_without_node(self.bin.parent)}"}
        return run("sh", "-ec", script, cwd=cwd, env=os.environ | path | variables)


async def play_in_a_browser(url):
    async with devices_for(url) as devices:
        host = await devices.open("#/create/friends")
        await host.make_room("Ann")
        await host.field("set.rounds").fill("1")
        await host.save_settings()
        friend = await devices.join(await host.room_code(), "Bo")
        await host.press("start")
        await friend.solve()
        await host.press("next.standings")
        await expect(host.heading).to_have_text(host.say("finish.won", name="Bo"))


async def serves_from(folder, program):
    with GameServer(folder, program=[program]) as server:
        await try_everything(server.url)
        await play_in_a_browser(server.url)
        assert server.stop() == 0
    assert "Traceback" not in server.log

"""race24 on Windows's Python, under Wine."""

import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from functools import partial
from subprocess import DEVNULL

import pytest
from packaging.requirements import Requirement

from tests.deploy.installing import run
from tests.deploy.playing import play_match, try_everything
from tests.deploy.proxies import ROOT, program
from tests.support.bots import Bots
from tests.support.processes import GameServer, fetch, free_port
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.timeout(600)]


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def install_for_windows(target):
    """pip reads markers as Linux's whatever the platform, so they are read here."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    wanted = [
        f"{need.name}[{','.join(need.extras)}]{need.specifier}"
        for need in map(Requirement, needs)
        if not need.marker or need.marker.evaluate({"sys_platform": "win32"})
    ]
    pip = [sys.executable, "-m", "pip", "install", "--no-compile", "--target", target]
    windows = ["--platform=win_amd64", "--python-version=3.12", "--only-binary=:all:"]
    run(*pip, *windows, "--constraint", ROOT / "constraints.txt", *wanted)
    run(*pip, "--no-deps", "--no-build-isolation", ROOT)


def add_what_wine_lacks(python):
    """Libraries in Rust take random bytes from a DLL that every Windows 10 has, and Wine 8 not."""
    (exports := python / "exports.def").write_text(
        "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    )
    link = [program("ld"), "-m", "i386pep", "--shared", "--entry=0"]
    run(*link, exports, "-o", python / "bcryptprimitives.dll")


class Windows:
    def __init__(self, python, prefix):
        self.python = [program("wine"), python / "python.exe"]
        self.race24 = [*self.python, "-m", "race24_server"]
        self.env = {
            "WINEPREFIX": str(prefix),
            "WINEPATH": f"{on_windows(python)};{on_windows(python / 'Library/bin')}",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",  # or Wine offers to download them
            "LC_ALL": "C.UTF-8",
            "DISPLAY": "",
            "PYTHONDONTWRITEBYTECODE": "",  # or each start compiles everything again
        }

    def run(self, *command):
        return run(*command, env=os.environ | self.env, input="", errors="replace")

    @contextmanager
    def booted(self):
        """Once for all tests. Wine's services would keep any pipe open, so they get none."""
        quietly = partial(subprocess.run, env=os.environ | self.env, stdout=DEVNULL, stderr=DEVNULL)
        try:
            quietly([program("wineserver"), "--persistent"], check=True)
            quietly([program("wine"), "wineboot"], check=True)
            yield self
        finally:
            quietly([program("wineserver"), "--kill"])
            quietly([program("wineserver"), "--wait"])

    @contextmanager
    def serving(self, folder, *flags):
        flags = ["--data-dir", on_windows(folder / "Zoë's data"), *flags]
        piped = ["bash", "-c", 'exec "$@" > >(cat) 2>&1', "bash"]  # Wine's Python takes no file.
        with GameServer(folder, *flags, program=piped + self.race24, env=self.env) as server:
            server.store_flags = flags[:2]
            yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    source = ROOT / ".venv/windows"
    assert (source / "python.exe").exists(), "`make test-slow` installs Windows's Python."
    folder = tmp_path_factory.mktemp("windows")
    # Wine 8 lacks a call that _wmi makes, and Python does without it.
    python = shutil.copytree(source, folder / "python", ignore=shutil.ignore_patterns("_wmi.pyd"))
    add_what_wine_lacks(python)
    install_for_windows(python / "Lib/site-packages")
    (prefix := folder / "prefix").mkdir()
    try:
        with Windows(python, prefix).booted() as made:
            check = "import sys, race24_server.cli.serve; print(sys.platform)"
            assert made.run(*made.python, "-c", check).strip() == "win32"
            yield made
    finally:
        shutil.rmtree(folder, ignore_errors=True)


async def test_matches_workers_uploads_and_exports_then_doctor_and_a_backup(windows, tmp_path):
    backup, elsewhere = on_windows(tmp_path / "rooms.jsonl"), on_windows(tmp_path / "restored")
    with windows.serving(tmp_path) as server:
        await try_everything(server.url)
        address = ["--host", "127.0.0.1", "--port", server.port]
        report = windows.run(*windows.race24, "doctor", *address, *server.store_flags)
        assert f"is running on port {server.port}" in report
        assert re.search(r"Rooms\s+in\s+it:\s+2", report)
        saved = windows.run(*windows.race24, "backup", backup, *server.store_flags)
        assert "Saved 2 rooms" in saved
    restored = windows.run(*windows.race24, "restore", backup, "--data-dir", elsewhere)
    assert "Restored 2 rooms" in restored


async def test_visitors_who_reset_at_once_leave_the_port_open(windows, tmp_path):
    with windows.serving(tmp_path) as server:
        for _ in range(200):
            with socket.create_connection(("127.0.0.1", server.port)) as visitor:
                visitor.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        async with Bots(server.ws_url) as bots:
            await play_match(bots)
        assert "cannot connect" not in server.log


STAND_IN = """
import socket, sys, threading
def relay(source, sink):
    while data := source.recv(65536):
        sink.sendall(data)
listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
print(f"Serving at http://127.0.0.1:{sys.argv[1]}", flush=True)
while True:
    ends = listener.accept()[0], socket.create_connection(("127.0.0.1", int(sys.argv[2])))
    for pair in (ends, ends[::-1]):
        threading.Thread(target=relay, args=pair, daemon=True).start()
"""


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_tunnels_program_ends_when_asked_and_when_the_server_is_killed(windows, tmp_path):
    (script := tmp_path / "stand in.py").write_text(STAND_IN)
    port = free_port()
    command = f'"{on_windows(windows.python[1])}" "{on_windows(script)}" {port} {{port}}'
    with windows.serving(tmp_path, "--tunnel-command", command) as server:

        def share():
            fetch(server.url + "api/share", server.owner, "POST", b"on")
            wait_until(lambda: json.loads(server.get("api/info").body)["public_url"])
            assert is_open(port)

        share()
        fetch(server.url + "api/share", server.owner, "POST", b"off")
        wait_until(lambda: not is_open(port), "the tunnel to be stopped")
        share()
        server.kill()
        wait_until(lambda: not is_open(port), "the tunnel to end with the server")

"""Real race24 and Redis processes, on loopback."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import redis

from tests.support.waiting import wait_until

OWNER_SECRET = "the-secret-of-a-test-server"
OWNER = {"X-Race24-Owner": OWNER_SECRET}

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _own_ports():
    """Each of pytest's workers has a share, so none takes a port that another is about to open.

    All are below the range that systems hand out, so no outgoing connection takes one in a restart.
    """
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = list(range(10_000 + worker % workers, 22_000, workers))
    random.SystemRandom().shuffle(ports)
    return cycle(ports)


_PORTS = _own_ports()


def free_port():
    while True:
        port = next(_PORTS)
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port


def fetch(url, headers=None, method="GET", body=None, seconds=30):
    """The response, whatever its status, with its `body` read."""
    request = urllib.request.Request(url, body, headers=headers or {}, method=method)
    try:
        response = _DIRECT.open(request, timeout=seconds)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        response.body = response.read()
    return response


class Process:
    """Can be stopped and started again, on the same port and with the same data."""

    def __init__(self, command, log_path, port, env=None):
        self.command, self.port, self.env = [str(word) for word in command], port, env
        self.log_path = Path(log_path)
        self.popen = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self.popen.pid

    @property
    def log(self):
        return self.log_path.read_text("utf-8", "replace")

    def start(self, wait=True):
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.log_path.parent,
                env=self.env,
            )
        if wait:
            try:
                wait_until(self.has_started, f"{self.command} to start")
            except BaseException:
                self.kill()
                raise
        return self

    def has_started(self):
        assert self.popen.poll() is None, f"{self.command} ended:\n{self.log}"
        return self.is_ready()

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        """Ask it to stop, and return its exit code."""
        self.popen.terminate()
        return self.popen.wait(30)

    def kill(self):
        if self.popen:
            self.popen.kill()
            self.popen.wait()

    def restart(self):
        self.stop()
        return self.start()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def paused(self):
        self.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.popen.send_signal(signal.SIGCONT)


class RedisServer(Process):
    """Durable, as it should be in a deployment. Later `options` override earlier ones."""

    def __init__(self, folder, *options, password=None):
        program = os.environ.get("RACE24_REDIS_SERVER") or shutil.which("redis-server")
        assert program, "redis-server is not installed. `make test` installs it."
        port, self.password = free_port(), password
        command = [program, "--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", ""]
        command += ["--appendonly", "yes", "--appendfsync", "always", *options]
        command += ["--requirepass", password] if password else []
        super().__init__(command, Path(folder) / "redis.log", port)
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}"

    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True, protocol=2)

    def is_ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.RedisError:
            return False


class GameServer(Process):
    """`race24 serve`, on Redis if given a URL, and else on SQLite in `folder / "data"`."""

    owner_secret, owner = OWNER_SECRET, OWNER

    def __init__(self, folder, *flags, redis_url=None, program=None, env=None):
        port, self.data_dir = free_port(), Path(folder) / "data"
        self.store_flags = (
            ["--redis", redis_url] if redis_url else ["--data-dir", str(self.data_dir)]
        )
        command = [*(program or [sys.executable, "-m", "race24_server"]), "serve"]
        command += ["--host", "127.0.0.1", "--port", port, *self.store_flags, *flags]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("RACE24_")}
        inherited.pop("JOURNAL_STREAM", None)
        env = inherited | {"RACE24_OWNER_SECRET": OWNER_SECRET} | (env or {})
        super().__init__(command, Path(folder) / f"race24-{port}.log", port, env)
        self.url, self.ws_url = f"http://127.0.0.1:{port}/", f"ws://127.0.0.1:{port}/ws"

    def get(self, path, headers=None, method="GET"):
        return fetch(self.url + path, headers, method)

    def metrics(self):
        response = self.get("metrics", OWNER)
        assert response.status == 200, response.body
        return response.body.decode()

    def metric(self, name):
        """One sample, such as `race24_sockets` or `race24_refusals_total{code="not_host"}`."""
        lines = self.metrics().splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(name + " ")), 0)

"""As much of the image, Compose, the unit and the workflow as runs with no container or systemd."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.deploy.installing import run
from tests.deploy.playing import play_match, try_everything
from tests.deploy.proxies import DEPLOY, ROOT, program
from tests.support.bots import Bots
from tests.support.processes import Process, free_port

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.timeout(900)]


def loopback(port):
    return {"RACE24_HOST": "127.0.0.1", "RACE24_PORT": str(port)}


def stages(folder):
    """Each stage's instructions, with the image's own paths moved into `folder`."""
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    text = re.sub(r"(?=/opt/race24|/data\b)", str(folder), text)
    parts = re.split(r"^FROM .*", text, flags=re.MULTILINE)[1:]
    return [re.findall(r"^([A-Z]+) (.*)", part, re.MULTILINE) for part in parts]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """Runs the first stage. Returns its root, and the last stage's instructions by name."""
    folder = tmp_path_factory.mktemp("image")
    build, final = stages(folder)
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    source = folder / "src"
    source.mkdir()
    for instruction, words in build:
        if instruction == "COPY":
            *names, target = words.split()
            for name in names:
                assert name in allowed
                (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
                    ROOT / name, source / target
                )
        elif instruction == "RUN":
            path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"  # noqa: PTH120
            run("sh", "-ec", words, cwd=source, env=os.environ | {"PATH": path})
    shutil.rmtree(source)
    return folder, dict(final)


def variables(assignments):
    return dict(word.split("=", 1) for word in shlex.split(os.path.expandvars(assignments)))


async def test_the_images_commands_install_serve_and_report_health(image, tmp_path):
    folder, final = image
    port = free_port()
    env = variables(final["ENV"]) | loopback(port)
    check = json.loads(final["HEALTHCHECK"].partition("CMD")[2])
    with Process(json.loads(final["CMD"]), tmp_path / "log", port, env) as server:
        await try_everything(f"http://127.0.0.1:{port}/")
        run(*check, env=env)
        assert server.stop() == 0
    assert subprocess.run(check, env=env, capture_output=True).returncode == 1
    assert all(json.loads(line)["level"] == "info" for line in server.log.splitlines())
    assert (folder / "data/race24.sqlite3").exists()
    assert int(final["USER"]) > 0


def compose_config(**env):
    alone = shutil.which("docker-compose")
    command = [alone] if alone else [program("docker"), "compose"]
    command += ["--env-file", os.devnull, "config", "--format", "json"]
    outside = {name: text for name, text in os.environ.items() if not name.startswith("RACE24_")}
    return subprocess.run(command, cwd=DEPLOY, env=outside | env, capture_output=True, text=True)


@pytest.fixture
def compose():
    done = compose_config(RACE24_DOMAIN="race.example.org")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_compose_exposes_only_caddy_and_asks_for_the_domain(compose):
    services = compose["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    assert all(compose["networks"][name]["internal"] for name in services["redis"]["networks"])
    upstreams = re.findall(r"([\w-]+):2424", (DEPLOY / "Caddyfile").read_text())
    assert upstreams == [name for name, service in services.items() if "build" in service]
    assert "set RACE24_DOMAIN" in compose_config().stderr


@pytest.mark.redis
async def test_composes_redis_keeps_a_match_through_a_crash(compose, image, tmp_path):
    services, (_, final) = compose["services"], image
    redis_port, port = free_port(), free_port()
    command = [*services["redis"]["command"], "--bind", "127.0.0.1", "--port", redis_port]
    env = variables(final["ENV"]) | services["server-a"]["environment"] | loopback(port)
    env["RACE24_REDIS"] = env["RACE24_REDIS"].replace("redis:6379", f"127.0.0.1:{redis_port}")
    with (
        Process(command, tmp_path / "redis.log", redis_port) as redis,
        Process(json.loads(final["CMD"]), tmp_path / "log", port, env) as server,
    ):
        async with Bots(f"ws://127.0.0.1:{port}/ws", origin="https://race.example.org") as bots:
            _, bo = await play_match(bots)
            assert "warning" not in server.log
            with server.killed(), redis.killed():
                pass
            assert (await bots.resume(bo)).welcome["score"] == 2


async def test_the_unit_is_valid_and_hardened_and_its_command_serves(image, tmp_path):
    text = re.sub(
        r"(?=/opt/race24|/var/lib/)", str(image[0]), (DEPLOY / "race24.service").read_text()
    )
    unit = tmp_path / "race24.service"
    unit.write_text(text)
    verified = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, b"")
    run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

    port, (start,) = free_port(), re.findall(r"^ExecStart=(.*)", text, re.MULTILINE)
    env = variables(" ".join(re.findall(r"^Environment=(.*)", text, re.MULTILINE)))
    with Process(shlex.split(start), tmp_path / "log", port, env | loopback(port)):
        await try_everything(f"http://127.0.0.1:{port}/")


def test_the_workflow_is_valid():
    assert run(program("actionlint"), cwd=ROOT) == ""


def test_the_file_for_fly_agrees_with_the_dockerfile():
    fly = tomllib.loads((DEPLOY / "fly.toml").read_text())
    image = (DEPLOY / fly["build"]["dockerfile"]).read_text()
    assert f"RACE24_DATA_DIR={fly['mounts']['destination']} " in image
    assert f"RACE24_PORT={fly['http_service']['internal_port']} " in image
    assert f"'{fly['http_service']['checks'][0]['path']}'" in image


def test_behind_flys_proxy_each_visitor_has_limits_of_their_own(start_server):
    env = tomllib.loads((DEPLOY / "fly.toml").read_text())["env"]
    env["RACE24_TRUSTED_PROXIES"] += ",127.0.0.1"
    server = start_server("--searches-per-address", 1, env=env)

    def ask(visitor):
        headers = {"Fly-Client-IP": visitor, "X-Forwarded-For": f"{visitor}, 203.0.113.1"}
        return server.get("api/solve?cards=1,2,3,4", headers).status

    assert [ask(f"192.0.2.{number}") for number in (1, 2, 2)] == [200, 200, 429]

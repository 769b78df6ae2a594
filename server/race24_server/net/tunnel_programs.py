"""Which program makes the tunnel, and how to read what it prints."""

import os
import platform
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from ..config import Config

_ANY_ADDRESS = re.compile(r"""(https?://[^\s"'<>|\x1b]*[^\s"'<>|\x1b.,;)])""")

# cloudflared prints other links first, and its own alone on a line of a box.
_CLOUDFLARED_ADDRESS = re.compile(r"\|\s+(https?://[^\s|]+)\s+\|")
# The second form is that of its versions before 2023.
_CLOUDFLARED_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
_CLOUDFLARED_DISCONNECTED = re.compile(
    r"Unregistered tunnel connection|Connection terminated|Retrying connection"
)
_EMPTY_CONFIG = Path(__file__).with_name("cloudflared.yml")

_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"


class Program(NamedTuple):
    """A tunnel's program: how to run it, and the patterns to look for in its output."""

    command: list[str]
    environment: dict[str, str]
    port: int  # the local port that it forwards to
    service: str  # who carries the traffic
    address: re.Pattern[str]
    connected: re.Pattern[str] | None = None  # Until this line, the address does not exist.
    disconnected: re.Pattern[str] | None = None
    install: str | None = None

    def addresses_in(self, line: str) -> list[str]:
        """Find the addresses in a line, except the local one, which answers with no tunnel."""
        own = re.compile(rf"https?://(localhost|127\.0\.0\.1|0\.0\.0\.0):{self.port}\b")
        found = self.address.findall(line)
        return [address.rstrip("/") + "/" for address in found if not own.match(address)]


def program_for(config: Config, port: int) -> Program:
    if config.tunnel_command:
        words = shlex.split(config.tunnel_command, posix=sys.platform != "win32")
        command = [word.strip('"').replace("{port}", str(port)) for word in words]
        return Program(command, _environment_without("RACE24_"), port, command[0], _ANY_ADDRESS)
    return Program(
        command=[
            "cloudflared",
            "tunnel",
            "--no-autoupdate",
            "--config",
            str(_EMPTY_CONFIG),
            "--protocol",
            "http2",  # Many networks block the default, which is QUIC.
            "--url",
            f"http://127.0.0.1:{port}",
        ],
        # Its own variables may name another tunnel or service, as a config file may.
        environment=_environment_without("RACE24_", "TUNNEL_"),
        port=port,
        service="Cloudflare",
        address=_CLOUDFLARED_ADDRESS,
        connected=_CLOUDFLARED_CONNECTED,
        disconnected=_CLOUDFLARED_DISCONNECTED,
        install=_how_to_install(),
    )


def _environment_without(*prefixes: str) -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if not name.startswith(prefixes)}


def _how_to_install() -> str:
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if sys.platform == "darwin":
        return "brew install cloudflared"
    kind = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), "arm")
    target = "/usr/local/bin/cloudflared"
    return (
        f"sudo curl -fL {_RELEASES}/cloudflared-linux-{kind} -o {target} && sudo chmod +x {target}"
    )

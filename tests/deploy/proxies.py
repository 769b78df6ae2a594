"""The real nginx and Caddy on loopback, with the files of deploy/."""

import os
import shutil
import socket
import ssl
from http.client import HTTPSConnection
from pathlib import Path

from tests.support.processes import Process, free_port

ROOT = Path(__file__).parent.parent.parent
DEPLOY = ROOT / "deploy"


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert path, f"{name} is not installed."
    return path


class Nginx(Process):
    """A site with a rule of its own for scripts, which includes nginx.conf.

    Only the server's port is changed, and lines that hold any of the words `without`.
    """

    def __init__(self, folder, server_port, port=None, without=()):
        port = port or free_port()
        lines = (DEPLOY / "nginx.conf").read_text().splitlines()
        kept = "\n".join(line for line in lines if not any(word in line for word in without))
        assert kept.count("127.0.0.1:2424") == 1
        (folder / "race24.conf").write_text(kept.replace(":2424", f":{server_port}"))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; error_log stderr;
            events {{}}
            http {{
                access_log off;
                {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                server {{
                    listen 127.0.0.1:{port};
                    location / {{ return 410; }}
                    location ~ \\.(js|css)$ {{ return 410; }}
                    include race24.conf;
                }}
            }}""")
        command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
        super().__init__(command, folder / "nginx.log", port)
        self.url = f"http://127.0.0.1:{port}/games/24/"
        self.ws_url = f"ws://127.0.0.1:{port}/games/24/ws"


class Caddy(Process):
    """The Caddyfile as it is, under options that have Caddy sign its own certificate."""

    def __init__(self, folder, servers):
        port = free_port()
        options = [
            *("admin off", "local_certs", "skip_install_trust", "ocsp_stapling off"),
            *("auto_https disable_redirects", "default_bind 127.0.0.1"),
            f"http_port {free_port()}",
        ]
        (folder / "Caddyfile").write_text(
            "\n".join(["{", *options, "}", f'import "{DEPLOY / "Caddyfile"}"'])
        )
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)) | {
            "RACE24_DOMAIN": f"localhost:{port}",
            "RACE24_SERVERS": " ".join(f"127.0.0.1:{server.port}" for server in servers),
        }
        command = [program("caddy"), "run", "--config", folder / "Caddyfile"]
        super().__init__(command, folder / "caddy.log", port, env)
        self._authority = folder / "caddy/pki/authorities/local/root.crt"
        self.origin, self.ws_url = f"https://localhost:{port}", f"wss://localhost:{port}/ws"

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self._authority)

    def get(self, path):
        connection = HTTPSConnection("localhost", self.port, timeout=30)
        with socket.create_connection(("127.0.0.1", self.port), 30) as plain:
            connection.sock = self.tls.wrap_socket(plain, server_hostname="localhost")
        try:
            connection.request("GET", path)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def is_ready(self):
        try:
            return self.get("/healthz").status == 200
        except OSError:
            return False

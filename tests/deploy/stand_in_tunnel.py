"""Prints what cloudflared prints, in front of a real nginx on loopback that sends its headers.

Its last argument is the address to forward to. STAND_IN names a folder, and the file `mood` in it
may hold one of these. Deleting the file ends `slow`, `dead` and `cut`.

    silent      It prints no address.
    broken      It exits with an error.
    slow        It has yet to connect, and notes in the file `early` that its address was asked for.
    blocked     It never connects.
    filtered    It connects, but a filter's page answers at its address.
    headerless  It passes requests on as they are.
    chatty      It prints other links too, as ngrok does.
    dead        Its tunnel has gone, and it lives on. This mood is for one that is running.
    cut         The same, and it says so.
"""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

OPENING = """\
INF Thank you for trying Cloudflare Tunnel. See http://127.0.0.1:{port}/connect-apps
INF Requesting new quick Tunnel..."""
BOX = """\
INF +------------------------------------------------------------+
INF |  Your quick Tunnel has been created! Visit it at:          |
INF |  {:<58}|
INF +------------------------------------------------------------+"""
CONNECTED = "INF Registered tunnel connection connIndex=0 protocol=http2"
UNREACHABLE = 'ERR Unable to establish connection with Cloudflare edge error="i/o timeout"'
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t;
    scgi_temp_path t;
    server {{
        listen 127.0.0.1:{port};
        location /connect-apps {{ return 200 ok; }}
        location / {{ {answer} }}
    }}
}}"""
FORWARD = """
    proxy_pass {origin};
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_set_header Host $http_host;"""
NAME_THE_VISITOR = """
    proxy_set_header CF-Connecting-IP $remote_addr;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    proxy_set_header X-Forwarded-Proto https;"""
FOLDER = Path(os.environ.get("STAND_IN", ""))


def mood():
    with suppress(FileNotFoundError):
        return (FOLDER / "mood").read_text()
    return ""


def say(text):
    print(text, file=sys.stderr, flush=True)


def flag(name):
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else None


def first_mood():
    """As cloudflared, it is on a network that blocks QUIC, and a computer with a config.yml."""
    if "tunnel" not in sys.argv:
        return mood()
    if flag("--protocol") != "http2":
        return "blocked"
    has_own_config = flag("--config") and Path(flag("--config")).is_file()
    return mood() if has_own_config and "TUNNEL_HELLO_WORLD" not in os.environ else "filtered"


def wait_to_connect(listener):
    listener.settimeout(0.02)
    while mood() == "slow":
        with suppress(TimeoutError):
            listener.accept()[0].close()
            (FOLDER / "early").touch()


def forward(port, answer):
    """Returns if nginx is killed."""
    (FOLDER / "nginx.conf").write_text(NGINX.format(port=port, answer=answer))
    command = [os.environ["NGINX"], "-e", "stderr", "-p", FOLDER, "-c", FOLDER / "nginx.conf"]
    while True:
        with subprocess.Popen(command) as nginx:
            while mood() not in ("dead", "cut"):
                if nginx.poll() is not None:
                    return
                time.sleep(0.02)
            nginx.kill()
        if mood() == "cut":
            say('ERR Connection terminated error="connection with edge closed" connIndex=0')
        while mood() in ("dead", "cut"):
            time.sleep(0.02)


def main():
    first, origin = first_mood(), sys.argv[-1]
    (FOLDER / "pid").write_text(str(os.getpid()))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        if "tunnel" in sys.argv or first == "chatty":
            say(OPENING.format(port=port))
        if first == "broken":
            sys.exit("failed to request quick Tunnel")
        if first == "silent":
            time.sleep(100)
        say(BOX.format(f"http://127.0.0.1:{port}"))
        (FOLDER / "printed").touch()
        if first == "blocked":
            say(UNREACHABLE)
            time.sleep(100)
        wait_to_connect(listener)
    if first == "chatty":
        say(f"Forwarding to {origin}, with a dashboard at http://127.0.0.1:{port}/connect-apps/2")
    if "tunnel" in sys.argv:
        say(CONNECTED)
    answer = FORWARD.format(origin=origin) + ("" if first == "headerless" else NAME_THE_VISITOR)
    forward(port, "return 200 ok;" if first == "filtered" else answer)


if __name__ == "__main__":
    main()

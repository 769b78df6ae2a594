"""Questions to one Redis process."""

import asyncio
import subprocess
from contextlib import contextmanager

from redis.backoff import NoBackoff
from redis.retry import Retry

from race24_server.cli import checks
from race24_server.config import Config
from tests.support.processes import free_port
from tests.support.waiting import wait_until

REPLICATING = ["--repl-diskless-sync-delay", 0, "--repl-ping-replica-period", 1]
"""Options with which a replica is of use at once."""


def _client(node):
    """Return a client that retries, as Sentinel cuts off a node's clients when its role changes."""
    client = node.client()
    client.set_retry(Retry(NoBackoff(), 2))
    return client


def ask(node, *command):
    with _client(node) as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


def info(node, *sections):
    with _client(node) as client:
        return client.info(*sections)


def is_primary(node):
    return ask(node, "ROLE")[0] == "master"


def is_in_step(node):
    """Whether a replica is linked, or a primary has had its replicas' first answers."""
    state = info(node, "replication")
    if state["role"] == "slave":
        return state["master_link_status"] == "up"
    return all(state[f"slave{number}"]["offset"] for number in range(state["connected_slaves"]))


def calls(node, command):
    return info(node, "commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]


def with_replicas(start_redis, *options, count=1):
    """Start a primary and its replicas, with nobody to promote them. The primary comes first."""
    primary = start_redis(*REPLICATING, *options)
    following = ["--replicaof", "127.0.0.1", primary.port]
    nodes = [primary, *(start_redis(*following, *options) for _ in range(count))]
    wait_until(lambda: all(map(is_in_step, reversed(nodes))), "the replicas to catch up")
    return nodes


@contextmanager
def cut_off(replica):
    """The replica stays up, and may be promoted, but gets none of the primary's writes."""
    ask(replica, "CONFIG", "SET", "masterauth", "wrong")
    ask(replica, "CLIENT", "KILL", "TYPE", "master")
    try:
        yield
    finally:
        ask(replica, "CONFIG", "SET", "masterauth", "")


async def doctor(url, level):
    """Return what `race24 doctor` finds at this level."""
    config = Config(host="127.0.0.1", port=free_port(), redis=url)
    findings = await asyncio.to_thread(lambda: list(checks._check_store(config)))
    return " ".join(finding.text for finding in findings if finding.level == level)


class Certificate:
    """A self-signed certificate for a host name, and for no IP address."""

    def __init__(self, folder, host):
        self.path = folder / f"{host}.pem"
        self._key = folder / f"{host}.key"
        command = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-subj", f"/CN={host}"]
        command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
        command += ["-addext", f"subjectAltName=DNS:{host}"]
        subprocess.run(
            [*command, "-keyout", self._key, "-out", self.path], check=True, capture_output=True
        )

    def options(self, port):
        files = ["--tls-cert-file", self.path, "--tls-key-file", self._key]
        files += ["--tls-ca-cert-file", self.path]
        return ["--tls-port", port, *files, "--tls-auth-clients", "no"]

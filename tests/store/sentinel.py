"""A real primary and its replica under Sentinel, on loopback."""

from contextlib import ExitStack, contextmanager, suppress

from redis import ResponseError

from tests.store.nodes import REPLICATING, ask, is_in_step, is_primary
from tests.support.processes import RedisServer
from tests.support.waiting import wait_until

NAME = "games"
_HURRIED = ("info-period", 300, "ping-period", 200, "publish-period", 200, "tilt-period", 1000)


class SentinelServer(RedisServer):
    def __init__(
        self, folder, primary_port, quorum, *options, password=None, primary_password=None
    ):
        super().__init__(folder, password=password)
        lines = [f"monitor {NAME} 127.0.0.1 {primary_port} {quorum}"]
        lines += [f"down-after-milliseconds {NAME} 1000", f"failover-timeout {NAME} 2000"]
        lines += [f"auth-pass {NAME} {primary_password}"] if primary_password else []
        folder.mkdir(parents=True)
        (folder / "sentinel.conf").write_text("".join(f"sentinel {line}\n" for line in lines))
        own = ["--bind", "127.0.0.1", "--port", self.port, "--dir", folder, *options]
        own += ["--requirepass", password] if password else []
        self.command[1:] = map(str, [folder / "sentinel.conf", "--sentinel", *own])


class SentinelGroup:
    """Sentinels and their nodes. It fails over as a `Cluster` does, but ignores the room's code."""

    def __init__(self, nodes, sentinels):
        self.nodes = nodes
        self.sentinels = sentinels
        self.hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
        self.url_of_all = f"redis+sentinel://{self.hosts}/{NAME}"

    def node_of(self, code=None):
        """Return the primary, or None while the Sentinels disagree."""
        ports = {
            int(ask(s, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME)[1]) for s in self.sentinels
        }
        return next((node for node in self.nodes if {node.port} == ports), None)

    def partner_of(self, node):
        return self.nodes[self.nodes.index(node) - 1]

    def is_whole(self):
        primary = self.node_of()
        return (
            [node for node in self.nodes if is_primary(node)] == [primary]
            and all(map(is_in_step, self.nodes))
            and all(map(self._is_ready, self.sentinels))
        )

    def _is_ready(self, sentinel):
        with sentinel.client() as client:
            primary = client.sentinel_master(NAME)
            replicas = client.sentinel_slaves(NAME)
        replica_states = [(one["flags"], one.get("master-link-status")) for one in replicas]
        return (
            primary["flags"] == "master"
            and primary["num-other-sentinels"] == len(self.sentinels) - 1
            and replica_states == [("slave", "ok")]
        )

    def fail_over(self):
        """Run only `SENTINEL FAILOVER`, so that the old primary goes on taking writes."""
        new = self.partner_of(self.node_of())

        def has_moved():
            if not is_primary(new):
                with suppress(ResponseError):  # It is under way.
                    ask(self.sentinels[0], "SENTINEL", "FAILOVER", NAME)
            return self.node_of() is new

        wait_until(has_moved, "the replica to take over")

    def hand_over(self, code=None):
        """Make a planned failover, and tell the old primary without the usual delay."""
        old = self.node_of()
        self.fail_over()
        ask(old, "REPLICAOF", "127.0.0.1", self.partner_of(old).port)

    @contextmanager
    def losing(self, code=None, how="killed"):
        """Make an unplanned failover. The old primary comes back in the end."""
        old = self.node_of()
        with getattr(old, how)():
            wait_until(lambda: self.node_of() is self.partner_of(old), "the replica to take over")
            yield


@contextmanager
def running_sentinels(folder, count=1, *, hurried=True):
    """Unless `hurried`, Sentinel takes its usual ten seconds to demote an old primary."""
    with ExitStack() as stack:
        nodes = [stack.enter_context(RedisServer(folder / name, *REPLICATING)) for name in "ab"]
        ask(nodes[1], "REPLICAOF", "127.0.0.1", nodes[0].port)
        wait_until(lambda: is_in_step(nodes[1]))
        sentinels = [
            stack.enter_context(SentinelServer(folder / str(n), nodes[0].port, count // 2 + 1))
            for n in range(count)
        ]
        for sentinel in sentinels if hurried else ():
            ask(sentinel, "SENTINEL", "DEBUG", *_HURRIED)
        group = SentinelGroup(nodes, sentinels)
        wait_until(group.is_whole, "the Sentinels to settle")
        yield group

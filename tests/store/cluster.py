"""A real Redis Cluster of three shards, on loopback."""

from contextlib import ExitStack, contextmanager

from redis.crc import key_slot

from tests.store.nodes import REPLICATING, ask, is_in_step, is_primary
from tests.support.processes import RedisServer, free_port
from tests.support.waiting import wait_until

SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]


class Cluster:
    def __init__(self, nodes):
        self.nodes = nodes
        self.url = nodes[0].url
        self.url_of_all = "redis://" + ",".join(f"127.0.0.1:{node.port}" for node in nodes)

    def node_of(self, code):
        """Return the primary that has this room, as the first running node sees it."""
        slot = key_slot(code.encode())
        ranges = ask(next(n for n in self.nodes if n.popen.poll() is None), "CLUSTER", "SLOTS")
        port = next(master[1] for first, last, master, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def partner_of(self, node):
        return self.nodes[self.nodes.index(node) - len(SLOTS)]

    def is_whole(self):
        """Whether all nodes agree on the layout, and each replica could take over."""
        layouts = [
            sorted([first, *(node[1] for node in nodes)] for first, _, *nodes in slots)
            for slots in (ask(node, "CLUSTER", "SLOTS") for node in self.nodes)
        ]
        return (
            all(layout == layouts[0] for layout in layouts)
            and sum(len(ports) for _, *ports in layouts[0]) == len(self.nodes)
            and all("cluster_state:ok" in ask(node, "CLUSTER", "INFO") for node in self.nodes)
            and all(map(is_in_step, self.nodes))
        )

    def hand_over(self, code):
        """Make a planned failover of this room's shard."""
        replica = self.partner_of(self.node_of(code))
        ask(replica, "CLUSTER", "FAILOVER")
        wait_until(lambda: is_primary(replica), "the replica to take over")

    @contextmanager
    def losing(self, code, how="killed"):
        """Make an unplanned failover of this room's shard. The old primary returns in the end."""
        old = self.node_of(code)
        with getattr(old, how)():
            wait_until(lambda: is_primary(self.partner_of(old)), "the replica to take over")
            yield

    @contextmanager
    def moving(self, code):
        """Moves a room's slot to another node, as resharding does. Yields a way to move one key."""
        slot = key_slot(code.encode())
        source = self.node_of(code)
        target = self.nodes[self.nodes.index(source) - 1]
        source_id, target_id = (ask(node, "CLUSTER", "MYID") for node in (source, target))

        def move(key):
            ask(source, "MIGRATE", "127.0.0.1", target.port, key, 0, 5000)

        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        try:
            yield move
        finally:
            for key in ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100):
                move(key)
            for node in (target, *self.nodes):
                ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)


@contextmanager
def running_cluster(folder, *options, replicas=False, certificate=None):
    common = ["--cluster-enabled", "yes", "--cluster-require-full-coverage", "no", *REPLICATING]
    if replicas:
        common += ["--cluster-node-timeout", 1000, "--cluster-replica-validity-factor", 0]
    with ExitStack() as stack:
        nodes = []
        slots_of_replicas = [None] * len(SLOTS) if replicas else []
        for number, slots in enumerate(SLOTS + slots_of_replicas, 1):
            bus = free_port()
            tls_port = free_port()
            own = ["--cluster-port", bus]
            if certificate:
                own += [*certificate.options(tls_port), "--tls-cluster", "yes"]
            node = stack.enter_context(RedisServer(folder / str(number), *common, *own, *options))
            node.tls_port = tls_port
            ask(node, "CLUSTER", "SET-CONFIG-EPOCH", number)
            if slots:
                ask(node, "CLUSTER", "ADDSLOTSRANGE", *slots)
            for earlier in nodes:
                ask(earlier, "CLUSTER", "MEET", "127.0.0.1", node.port, bus)
            nodes.append(node)
        wait_until(lambda: all("cluster_state:ok" in ask(n, "CLUSTER", "INFO") for n in nodes))
        for primary, replica in zip(nodes, nodes[len(SLOTS) :], strict=False):
            ask(replica, "CLUSTER", "REPLICATE", ask(primary, "CLUSTER", "MYID"))
        cluster = Cluster(nodes)
        wait_until(cluster.is_whole, "the cluster to settle")
        yield cluster

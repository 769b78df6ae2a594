"""A real Redis Cluster of three nodes, on loopback."""

from contextlib import ExitStack, contextmanager

from redis.crc import key_slot

from tests.support.processes import RedisServer, free_port
from tests.support.waiting import wait_until

SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]


def ask(node, *command):
    with node.client() as client:
        client.response_callbacks.clear()
        return client.execute_command(*command)


class Cluster:
    def __init__(self, nodes):
        self.nodes, self.url = nodes, nodes[0].url

    def node_of(self, code):
        slot = key_slot(code.encode())
        ranges = ask(self.nodes[0], "CLUSTER", "SLOTS")
        port = next(master[1] for first, last, master in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    @contextmanager
    def moving(self, code):
        """Moves a room's slot to another node, as resharding does. Yields a way to move one key."""
        slot, source = key_slot(code.encode()), self.node_of(code)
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
def running_cluster(folder):
    with ExitStack() as stack:
        nodes = []
        for number, slots in enumerate(SLOTS, 1):
            bus = free_port()
            options = ["--cluster-enabled", "yes", "--cluster-port", bus]
            node = stack.enter_context(RedisServer(folder / str(number), *options))
            ask(node, "CLUSTER", "SET-CONFIG-EPOCH", number)
            ask(node, "CLUSTER", "ADDSLOTSRANGE", *slots)
            for earlier in nodes:
                ask(earlier, "CLUSTER", "MEET", "127.0.0.1", node.port, bus)
            nodes.append(node)
        wait_until(lambda: all("cluster_state:ok" in ask(n, "CLUSTER", "INFO") for n in nodes))
        yield Cluster(nodes)

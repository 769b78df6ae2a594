"""The solver beside a naive brute force: `python -m tests.bench.solver`.

Solver figures are processor time, so that a busy machine moves them little. "Cold" means that every
cache was emptied first.
"""

import socket
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import combinations_with_replacement
from random import Random
from statistics import median

import race24_solver as solver
from race24_solver import CLASSIC, Rules
from tests.solver import naive

HANDS = list(combinations_with_replacement(range(1, 14), 4))
FIVE = Rules(cards=5)
EVERYTHING = Rules(cards=5, target=997, max_value=20, ops="+-*/^%")


def forget():
    for name, module in list(sys.modules.items()):
        if name.startswith("race24_solver."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def ms(function, *args, cold=False, **kwargs):
    if cold:
        forget()
    start = time.process_time()
    function(*args, **kwargs)
    return (time.process_time() - start) * 1000


def report(name, times):
    times = sorted(times)
    p99 = times[len(times) * 99 // 100]
    print(f"{name:<46}{median(times):>9.3f}{p99:>9.3f}{times[-1]:>9.3f}{len(times):>6}")


def solvability():
    slow, fast = [], []
    brute = ms(slow.extend, map(naive.solvable, HANDS))
    ours = median(ms(fast.extend, map(solver.reachable, HANDS), cold=True) for _ in range(5))
    assert fast == slow * 5
    print(f"All {len(HANDS):,} hands, {sum(slow):,} solvable: naive {brute:,.0f} ms,", end=" ")
    print(f"solver {ours:.1f} ms cold: {brute / ours:.0f} times faster\n")


def random_hands(rules, count):
    rng = Random(1)
    return [rng.choices(range(1, rules.max_value + 1), k=rules.cards) for _ in range(count)]


def hints():
    report("classic hint, cold", [ms(solver.hint, hand, cold=True) for hand in HANDS])
    report("classic explanation, cold", [ms(solver.explain, hand, cold=True) for hand in HANDS])
    forget()
    report("classic hint, each hand's first", [ms(solver.hint, hand) for hand in HANDS])
    for name, rules, count in [
        ("five-card hint, cold", FIVE, 300),
        ("five-card hint to 997, cold", Rules(cards=5, target=997), 100),
        ("five-card hint to 997 with ^ and %, cold", EVERYTHING, 20),
    ]:
        report(name, [ms(solver.hint, h, rules, cold=True) for h in random_hands(rules, count)])


def deals():
    for name, rules in [("classic", CLASSIC), ("five-card", FIVE)]:
        for difficulty, count in [("any", 1), ("easy", 1), ("hard", 1), ("ramp", 10)]:
            times = [
                ms(solver.deal, rules, difficulty, count, rng=Random(seed), cold=True)
                for seed in range(20)
            ]
            report(f"{name} deal of {count}, {difficulty}, cold", times)
    house = Rules(cards=5, target=36)
    times = [ms(solver.deal, house, "hard", rng=Random(seed), cold=True) for seed in range(20)]
    report("five-card deal of 1 to 36, hard, cold", times)
    times = [ms(solver.deal, house, "hard", rng=Random(seed)) for seed in range(20, 120)]
    report("five-card deal of 1 to 36, hard, later", times)
    forget()
    seen, times = Counter(), []
    for seed in range(300):
        hands = []
        dealing = (solver.deal(CLASSIC, "ramp", 10, rng=Random(seed), seen=seen) for _ in range(1))
        times.append(ms(hands.extend, dealing) / 10)
        seen.update(tuple(sorted(hand)) for hand in hands[0])
    report("classic ramp through one room's life, a hand", times)


def decks():
    """Each deck's medians as multiples of the classic game's."""
    usual = None
    for name, rules in solver.DECKS.items():
        hands = solver.deal(rules, "any", 200, rng=Random(1))
        times = [median(ms(solver.hint, hand, rules, cold=True) for hand in hands)]
        for difficulty, count in [("any", 1), ("easy", 1), ("hard", 1), ("ramp", 10)]:
            dealing = partial(solver.deal, rules, difficulty, count)
            times.append(median(ms(dealing, rng=Random(seed), cold=True) for seed in range(30)))
        usual = usual or times
        ratios = ", ".join(
            f"{own / classic:.1f}" for own, classic in zip(times, usual, strict=True)
        )
        print(f"{name}, cold, times the classic (hint, any, easy, hard, ramp of 10): {ratios}")


def referee():
    hand, merges = (4, 6, 7, 8), [(3, "-", 2), (0, "*", 1), (2, "*", 1)]

    def thousand(function):
        for _ in range(1000):
            function(hand, merges)

    def tower():
        with suppress(solver.WrongAnswer):
            solver.check((13,) * 4, [(2, "^", 3), (1, "^", 3), (0, "^", 3)], Rules(ops="+^"))

    report("1,000 checks", [ms(thousand, solver.check) for _ in range(20)])
    report("1,000 infixes", [ms(thousand, solver.infix) for _ in range(20)])
    report("refusing 13^13^13^13", [ms(tower) for _ in range(20)])


def memory():
    """The caches must level off, however many different hands and rules come by."""
    forget()
    rng, sizes = Random(1), []
    tracemalloc.start()
    for _ in range(4):
        for _ in range(1500):
            rules = Rules(target=rng.randint(1, 99), max_value=20)
            hand = rng.choices(range(1, 21), k=4)
            for ask in (solver.reachable, solver.hint, solver.ways, solver.solutions):
                ask(hand, rules)
        sizes.append(f"{tracemalloc.get_traced_memory()[0] / 1e6:.1f}")
    tracemalloc.stop()
    print(f"\nCaches after each 1,500 random hands and targets: {', '.join(sizes)} MB")


def time_to_ready():
    """Wall time from starting `race24 serve` to its first 200 on /healthz."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = "import sys; from race24_server.cli import main; sys.exit(main())"
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--host", "127.0.0.1", "--port", str(port), "--data-dir", folder]
        start = time.perf_counter()
        server = subprocess.Popen(
            [sys.executable, "-c", program, "serve", *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            while server.poll() is None and time.perf_counter() - start < 30:
                connection = HTTPConnection("127.0.0.1", port, timeout=5)
                with suppress(OSError), closing(connection):
                    connection.request("GET", "/healthz")
                    if connection.getresponse().status == 200:
                        return (time.perf_counter() - start) * 1000
                time.sleep(0.01)
            raise SystemExit("`race24 serve` did not become ready: run it to see why")
        finally:
            server.terminate()
            server.wait()


def main():
    solvability()
    print(f"{'milliseconds':<46}{'median':>9}{'99%':>9}{'worst':>9}{'runs':>6}")
    hints()
    deals()
    decks()
    referee()
    report("server ready (wall time)", [time_to_ready() for _ in range(5)])
    memory()


if __name__ == "__main__":
    main()

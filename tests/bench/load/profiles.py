"""Where race24's time goes during a benchmark. A profiled run's figures are not comparable."""

import os
import pstats
import shutil
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

_SHOWN = 30


def under_cprofile(path):
    return [sys.executable, "-m", "cProfile", "-o", path, "-m", "race24_server"]


def print_cprofile(path):
    pstats.Stats(str(path), stream=sys.stderr).strip_dirs().sort_stats("tottime").print_stats(
        _SHOWN
    )


@contextmanager
def py_spy(pid, path):
    """Samples the process during the block, into folded stacks that flame graph tools read."""
    program = shutil.which(os.environ.get("RACE24_PY_SPY", "py-spy"))
    if not program:
        sys.exit("py-spy is not installed. Put it on PATH, or name it in RACE24_PY_SPY.")
    command = [program, "record", "--pid", str(pid), "--output", path, "--format", "raw"]
    command += ["--rate", "250", "--function", "--nonblocking", "--subprocesses"]
    path.unlink(missing_ok=True)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
    own, within = Counter(), Counter()
    for line in path.read_text().splitlines():
        stack, _, samples = line.rpartition(" ")
        functions = stack.split(";")
        own[functions[-1]] += int(samples)
        within.update(dict.fromkeys(functions, int(samples)))
    for title, counts in (("In the function itself", own), ("With what it calls", within)):
        print(f"\n{title}, of {own.total()} samples:", file=sys.stderr)
        for function, samples in counts.most_common(_SHOWN):
            print(f"{samples / own.total():6.1%}  {function[:100]}", file=sys.stderr)

"""A simulated class's term and year: `python -m tests.bench.term`."""

import argparse
import asyncio
import json
import tempfile
import time
from collections import defaultdict
from datetime import UTC
from pathlib import Path
from statistics import median

from race24_server.game.attempts import attempts_at
from race24_server.game.state import Contest, HandSet, set_of
from race24_server.log import codec
from race24_server.reports import progress
from race24_server.store import choose_store
from tests.support.bots import Bots
from tests.support.processes import GameServer
from tests.support.term import HOST_TOKEN, IMPROVER, WEAK_AT_BRIDGES, Term

from .load.figures import DOCS, add_write_flag, number, publish, spread, table
from .load.servers import peak_bytes


def flags_of(term):
    contests = (record for record in term.records if isinstance(record, Contest))
    settings = {
        (0, one.id) if isinstance(one, HandSet) else (one.number, 0): one.settings
        for one in contests
    }
    hands = (record for record in term.records if not isinstance(record, Contest))
    diaries = defaultdict(list)
    for hand in hands:
        for attempt in attempts_at(hand, settings[hand.match, set_of(hand.id)]):
            diaries[attempt.seat].append(attempt)
    names = {term.ids[name]: name for name in term.people}
    made = progress.of_class(progress.Term("", None, names, diaries, UTC))
    flags = {p.name: {p.trend, *(need.kind for need in p.needs)} - {"steady"} for p in made.pupils}
    found = "improving" in flags.pop(IMPROVER), "bridge" in flags.pop(WEAK_AT_BRIDGES)
    return *found, sum(map(bool, flags.values())), bool(made.needs)


def findings(seeds):
    improver, weak, others, of_class = zip(
        *(flags_of(Term(seed).play_weeks(12)) for seed in range(seeds)), strict=True
    )
    rows = [
        ["The pupil who improves is found", sum(improver)],
        ["The pupil who is weak at bridges is found", sum(weak)],
        *([f"{n} of the other 26 are flagged", others.count(n)] for n in sorted(set(others))),
        ["The whole class is said to have a need", sum(of_class)],
    ]
    return table([f"In {seeds} terms of 12 weeks", "Terms"], rows)


async def _pings_during(server, work):
    """In ms, on a socket in another room."""
    async with Bots(server.ws_url) as bots:
        neighbour, waits = await bots.create(), []
        task = asyncio.create_task(work)
        while not task.done():
            began = time.perf_counter()
            await neighbour.send("ping")
            await neighbour.expect("pong")
            waits.append((time.perf_counter() - began) * 1000)
            await asyncio.sleep(0.04)
        await task
    return waits


def a_year(folder):
    term = Term(0).play_weeks(40, days=["sprint set"] * 5)
    term.save(folder / "data")
    rows, headers = [], {"X-Race24-Token": HOST_TOKEN}
    with GameServer(folder) as server:
        for title, path in {
            "Nothing": None,
            "The class's progress": "progress",
            "Its workbook": "progress.xlsx",
            "One pupil's page": f"progress/{term.ids[IMPROVER]}",
            "The list of sets": "sets",
        }.items():
            asking = asyncio.to_thread(server.get, f"api/rooms/{term.room.code}/{path}", headers)
            began = time.perf_counter()
            waits = asyncio.run(_pings_during(server, asking if path else asyncio.sleep(2)))
            took = number(time.perf_counter() - began) if path else asking.close() or ""
            rows.append([title, took, spread(waits), number(peak_bytes(server) / 1e6)])
        answer = json.loads(server.get(f"api/rooms/{term.room.code}/progress", headers).body)
    hands = sum(pupil["total"]["played"] for pupil in answer["pupils"])
    header = [f"Asked of {hands:,} hands", "Seconds", "Another room's ping (ms)", "Peak (MB)"]
    return table(header, rows)


async def _load_times(folders):
    stores, times = [choose_store(None, folder) for folder in folders], [[] for _ in folders]
    for store in stores:
        await store.open()
    for _ in range(300):
        for store, taken in zip(stores, times, strict=True):
            began = time.perf_counter()
            codec.copy(codec.replay(await store.load("BCDFGH"))[0])
            taken.append((time.perf_counter() - began) * 1e6)
    for store in stores:
        await store.close()
    return [median(taken) for taken in times]


def loading(folder):
    for weeks in (4, 40):
        Term(0).play_weeks(weeks, days=["set"] * 5).save(folder / str(weeks))
    few, many = asyncio.run(_load_times([folder / "4", folder / "40"]))
    header = ["Loading a room, median of 300 (µs)", "20 closed sets", "200", "Ratio"]
    return table(header, [["On SQLite", number(few), number(many), f"{many / few:.2f}"]])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    add_write_flag(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="race24-bench-") as folder:
        tables = [findings(options.seeds), a_year(Path(folder)), loading(Path(folder))]
    publish("term", tables, options.write, DOCS / "pace.md")


if __name__ == "__main__":
    main()

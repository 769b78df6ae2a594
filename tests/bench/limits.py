"""A small room's pings while another uses everything, at size: `python -m tests.bench.limits`."""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil

from race24_server.game.seats.names import generate
from race24_server.protocol import incoming
from tests.support.processes import OWNER, fetch
from tests.support.term import HOST_TOKEN, IMPROVER, Term

from .load.figures import add_write_flag, note, number, publish, table
from .load.neighbour import neighbour
from .load.rooms import Player, Room, answer, run, solutions, together
from .load.servers import STORES, add_server_flags, running
from .load.sprints import Sprint

SIZES = {"ten times": (300, 10, 4), "limit": (2000, 100, 40)}  # players, hands, weeks
A_RUSH = 1.5  # seconds, within which all of a room's people do the same thing


@contextmanager
def peak_of(process):
    """Yields a list that holds the most memory of it and its workers. Shared pages count once."""
    peak, done = [0], threading.Event()

    def watch():
        parent = psutil.Process(process.pid)
        while not done.wait(0.2):
            with suppress(psutil.Error):
                family = parent, *parent.children(recursive=True)
                peak[0] = max(peak[0], sum(one.memory_full_info().pss for one in family))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


class Trial:
    def __init__(self, contender, pings):
        self.contender, self.pings, self.rows = contender, pings, {}
        self.port, self.asked = contender.server.port, set()

    @asynccontextmanager
    async def job(self, title, units):
        await asyncio.to_thread(self.pings)
        with peak_of(self.contender.server) as peak, self.contender.measured() as usage:
            yield
            await asyncio.sleep(0.5)
        worst = max(await asyncio.to_thread(self.pings))
        self.rows[title] = worst, peak[0] / 1e6, usage.cpu / units * 1e6
        note(f"{title:44}{usage.wall:6.1f} s {worst:6.0f} ms {peak[0] / 1e6:5.0f} MB")

    async def ask(self, player, kind, reply="done", *, may_refuse=False, **fields):
        self.asked.add(kind)
        told = json.loads(await player.ask(kind, reply, **fields))
        assert may_refuse or told["type"] != "error", told
        return told

    async def all_ask(self, room, kind, reply="done", **fields):
        async def one(player):
            await asyncio.sleep(room.random.uniform(0, A_RUSH))
            await self.ask(player, kind, reply, **fields)

        await together(map(one, room.players))

    async def get(self, *paths, token="", body=None):
        for path in paths:
            url, method = self.contender.server.url + path, "POST" if body else "GET"
            asking = fetch, url, {"X-Race24-Token": token} | OWNER, method, body, 300
            response = await asyncio.to_thread(*asking)
            assert response.status == 200, (path, response.body[:200])


async def a_match(trial, players, hands):
    settings = {"mode": "everyone", "countdown_seconds": 0, "reveal_seconds": 0.5}
    room = Room(trial.port, hints="free", reactions=True, **settings)
    async with trial.job("Joining", players):
        await room.create(host_plays=False)
        await room.join(players, at_once=50)
        await trial.all_ask(room, "choose_face", character=1, colour=1)
    async with trial.job("A match, with its recaps and awards", players * hands):
        room.start(hands)
        for _ in range(hands):
            await room.play_round(await room.dealt(), 0.2, A_RUSH)
        await room.finished()
    async with trial.job("What players ask afterwards", players):
        await trial.all_ask(room, "everybody", "everybody")
        await trial.all_ask(room, "series", "series")
        await trial.all_ask(room, "react", reaction="clap")
    return room


async def its_reports(trial, room, answers):
    base, token = f"api/rooms/{room.code}/", room.host.token
    async with trial.job("Its report, CSV and progress", answers):
        paths = (
            "history",
            "matches/1",
            "matches/1.csv",
            "progress",
            f"progress/{room.players[0].id}",
        )
        await trial.get(*(base + path for path in paths), token=token)
    async with trial.job("Its workbook", answers):
        await trial.get(base + "matches/1.xlsx", token=token)
    async with trial.job("Deleting one player's data", answers):
        gone = room.players.pop()
        room.everybody.remove(gone)
        gone.close()
        await trial.ask(room.host, "forget", seat=gone.id)


async def a_hosted_hand(trial, room):
    host, (first, second) = room.host, (player.id for player in room.players[:2])
    async with trial.job("Hints, and the host's controls", len(room.players)):
        await trial.ask(host, "configure", settings={"teams": 2, "reveal_seconds": None})
        await trial.ask(host, "team", seat=first, team=1)
        room.start(2)
        deal = await room.dealt()
        await trial.all_ask(room, "hint", "hint", round=deal.round)
        solver, solution = room.players[0], {"round": deal.round, "merges": answer(deal.cards)}
        await trial.ask(solver, "submit", "verdict", **solution)
        await trial.ask(solver, "another_way", "way", **solution)
        await trial.ask(room.players[1], "sit_out", "sat_out", round=deal.round)
        for kind, fields in [
            *[("pause", {}), ("pause", {"paused": False}), ("add_time", {}), ("lift_bans", {})],
            *[("rename", {"seat": first, "name": "Al"}), ("handicap", {"seat": first})],
            *[("let_in", {"seat": first}), ("skip", {})],
        ]:
            await trial.ask(host, kind, **fields)
        await trial.all_ask(room, "ready", round=deal.round)
        await trial.ask(host, "next")
        await trial.ask(host, "end")
        await trial.ask(solver, "call_rematch", may_refuse=True)
        await trial.ask(host, "queue", games=[{"rounds": 100}] * 6)
        await trial.ask(host, "queue", games=[])
        for kind in ("new_night", "lobby"):
            await trial.ask(host, kind)
        await trial.ask(host, "award", team=0, may_refuse=True)
        await trial.ask(host, "add_bot", level=1, may_refuse=True)
        await asyncio.sleep(3)
    async with trial.job("Coming back, all at once", len(room.players)):
        room.leave()
        await together(
            (one.enter("resume", room=room.code, token=one.token) for one in room.everybody), 50
        )
        await Player(room, "", trial.port).enter("watch", room=room.code)
    room.leave()
    await host.enter("resume", room=room.code, token=host.token)
    async with trial.job("Moving seats, and deleting the room", len(room.players)):
        await trial.ask(host, "reissue", "reissued", seat=first)
        await trial.ask(host, "merge", seat=second, into=first, may_refuse=True)
        await trial.ask(host, "release", seat=room.players[2].id, may_refuse=True)
        await trial.ask(host, "remove", seat=room.players[3].id)
        await room.delete()


async def a_class_list(trial, count):
    names = []
    for seed in range(count):
        names.append(generate(seed * 7, set(names).__contains__))
    room = await Room(trial.port).create(host_plays=False)
    host, text = room.host, "\n".join(names)
    async with trial.job("A class list, its cards and a set", count):
        await trial.get("api/table", body=text.encode())
        await trial.ask(host, "read_names", "names", text=text)
        await trial.ask(host, "plan_list", "list_plan", names=names)
        await trial.ask(host, "enrol", pupils=[{"name": name} for name in names])
        await trial.ask(host, "enrol", pupils=[{"name": name} for name in names])
        await trial.ask(host, "read_hands", "hands", text="4 6 7 8\n" * 100)
        await trial.ask(host, "issue_cards", "seat_cards")
        await trial.ask(host, "seat_cards", "seat_cards")
        await trial.ask(host, "withdraw_cards")
        await trial.ask(host, "assign", "assigned", count=100)
        await trial.ask(host, "reschedule", set=1)
        pupil = Player(room, names[0], trial.port)
        await pupil.enter("join", room=room.code, name=names[0])
        await trial.ask(pupil, "begin", "deal", set=1, may_refuse=True)
        await trial.ask(pupil, "day_table", "day_table", set=1, may_refuse=True)
        await trial.ask(host, "close_set", set=1)
        base = f"api/rooms/{room.code}"
        await trial.get(base, base + "/sets", base + "/sets/1", token=host.token)
    pupil.close()
    room.leave()


async def a_sprint(trial, players):
    room = await Sprint(trial.port, sprint_seconds=30).fill(players, host_plays=False)
    async with trial.job("A sprint of 30 s, and its report", players):
        await room.play(2, 6)
        await trial.get(f"api/rooms/{room.code}/matches/1", token=room.host.token)
    room.leave()


async def a_history(trial, weeks):
    term = Term(0).play_weeks(weeks, days=["sprint set"] * 5)
    with tempfile.TemporaryDirectory() as folder:
        await asyncio.to_thread(term.save, Path(folder))
        command, file = [sys.executable, "-m", "race24_server"], str(Path(folder) / "backup")
        for words in (
            ["backup", file, "--data-dir", folder],
            ["restore", file, "--overwrite", *trial.contender.server.store_flags],
        ):
            await asyncio.to_thread(subprocess.check_output, command + words)
    base, pupil = f"api/rooms/{term.room.code}/", term.ids[IMPROVER]
    host = Player(Room(trial.port), "", trial.port)
    async with trial.job("A class that opens its progress at once", weeks):
        own_pages = (
            trial.get(f"{base}progress/{term.ids[name]}", token=f"token of {name}")
            for name in term.people
        )
        await together(own_pages)
    async with trial.job("A class's history, and deleting a pupil", weeks):
        paths = "history", "sets", "progress", "progress.xlsx", f"progress/{pupil}"
        await trial.get(*(base + path for path in paths), token=HOST_TOKEN)
        await host.enter("resume", room=term.room.code, token=HOST_TOKEN)
        await trial.ask(host, "assign", "assigned", count=10, missed_since=0)
        await trial.ask(host, "forget", seat=pupil)
    host.close()


async def visitors(trial):
    async with trial.job("The page, the solver and worksheets", 1):
        await trial.get("api/classes")
        await trial.get("", "healthz", "metrics", "api/info", "api/qr.svg?text=" + "x" * 200)
        await trial.get("api/solve?cards=2,3,5,7,11", "api/worksheet?count=60&cards=5")


async def measure(contender, pings, size):
    trial, (players, hands, weeks) = Trial(contender, pings), size
    room = await a_match(trial, players, hands)
    await its_reports(trial, room, players * hands)
    await a_hosted_hand(trial, room)
    await a_class_list(trial, players)
    await a_sprint(trial, players)
    await a_history(trial, weeks)
    await visitors(trial)
    as_a_page = {"create", "join", "resume", "watch", "start", "progress", "ping", "delete_room"}
    unused = incoming.KINDS.keys() - trial.asked - as_a_page - {"ways", "recap", "awards"}
    assert not unused, f"No job sends {unused}."
    return trial.rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=STORES, default="sqlite")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--hands", type=int, choices=range(1, 101), metavar="N")
    add_server_flags(parser)
    add_write_flag(parser)
    options = parser.parse_args()
    solutions()
    figures = defaultdict(list)
    for name in options.sizes:
        players, hands, weeks = SIZES[name]
        with running(options.store, options) as server, neighbour(server.server.port) as pings:
            size = players, options.hands or hands, weeks
            for title, row in run(measure(server, pings, size)).items():
                figures[title].append(row)
    rows = [
        [
            title,
            *(" / ".join(number(one[column]) for one in runs) for column in (0, 1)),
            f"{runs[-1][2] / runs[0][2]:.2f}",
        ]
        for title, runs in figures.items()
    ]
    head = [" / ".join(options.sizes).capitalize(), "Longest ping (ms)", "Peak (MB)"]
    publish("limits", [table([*head, "CPU for each unit, as a ratio"], rows)], options.write)


if __name__ == "__main__":
    main()

"""A program written against a release keeps working, and its stored data is never edited."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.release import surface
from tests.release.matches import play, routes

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in surface.RECORDINGS.glob("*.json")}
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)

KEPT = {
    "welcome": ("room", "you", "token", "host", "projector", "name", "score"),
    "deal": ("round", "number", "cards", "target", "last", "ends_in_ms", "set"),
    "result": ("round", "number", "cards", "winner", "winner_name", "solution", "merges", "last"),
    "finished": ("match", "champion", "winning_teams"),
}
"""The fields for programs. The others only draw a screen."""

ANSWERS = {"verdict", "hint", "sat_out", "ways", "hands", "recap", "done", "error"}
"""These keep every field."""

RETIRED = {"frame_bytes", "any_cards", "usual_rounds", "tables", "led", "knockout"}
"""Of `api/info`. Each has its upgrade step in the changelog."""

VARYING = {"build", "version", "started_at", "message", "reason", "lan_urls", "offered", "hardest"}
"""Besides these, every field that ends in `ms` is different in each run."""

FROZEN = {
    "data/format1": "41e9237a8da1a5ec",
    "data/format1-final": "d1775a2579a53e11",
    "data/format2": "3bc01209fa2613cd",
    "release/recordings/c8e0d33.json": "b9007588bc1e6581",
    "release/recordings/ccf2261.json": "eb17bf4ea90eaac6",
}


def breaks(old, new, path="", *, values=True):
    """Where `new` lacks something of `old`. It may have more fields."""
    name = path.rpartition(".")[2]
    values = values and name not in VARYING and not name.endswith("ms")
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from breaks(old[key], new[key], f"{path}.{key}", values=values)
            elif key not in RETIRED or name == "modes":
                yield f"{path}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and (len(old) == len(new) or not values):
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from breaks(*pair, f"{path}.{index}", values=values)
    elif old != new and (values or (None not in (old, new) and type(old) is not type(new))):
        yield f"{path} was {old!r}, and is {new!r}"


def promised(heard):
    for message in heard:
        if (kind := message["type"]) in ANSWERS:
            yield message
        elif kind in KEPT:
            yield {name: message[name] for name in ("type", *KEPT[kind]) if name in message}


def as_if_beaten_were_missed(told):
    """Take the changelog's upgrade step for the outcome `beaten`, wherever it shows."""
    if isinstance(told, dict):
        if told.get("outcome") == "beaten":
            told["outcome"] = "missed"
        if beaten := told.get("beaten"):
            count = "played" if "played" in told else "players"
            told[count] += beaten
            told["accuracy"] = told["solved"] / told[count]
    for part in told.values() if isinstance(told, dict) else told if isinstance(told, list) else ():
        as_if_beaten_were_missed(part)


def with_the_solvers_choice_left_open(told):
    """Which right solution the solver tells, or which good merge, is no promise."""
    if isinstance(told, dict) and not told.get("winner"):
        for name in ("solution", "merge", *(["merges"] if "solution" in told else [])):
            if told.get(name):
                told[name] = type(told[name]).__name__
    for part in told.values() if isinstance(told, dict) else told if isinstance(told, list) else ():
        with_the_solvers_choice_left_open(part)


def breaks_in_order(old, new, kinds):
    """Messages of these kinds come as often as they did, in the same order."""
    old, new = ([message for message in heard if message["type"] in kinds] for heard in (old, new))
    yield from breaks(*([message["type"] for message in heard] for heard in (old, new)))
    for before, now in zip(old, new, strict=False):
        yield from breaks(before, now, before["type"])


@pytest.mark.parametrize(
    ("release", "match"),
    [(name, match) for name in RELEASES for match in RELEASES[name]["matches"]],
)
async def test_a_recorded_match_gets_the_same_messages_and_reports(release, match, start_server):
    old, new = RELEASES[release]["matches"][match], await play(match, start_server())
    with_the_solvers_choice_left_open([old, new])
    if match == "first":
        as_if_beaten_were_missed(new)
    for who, heard in old["heard"].items():
        before = list(promised(heard))
        kinds = {message["type"] for message in before}
        assert list(breaks_in_order(before, new["heard"][who], kinds)) == [], who
    for key in ("closes", "routes"):
        assert list(breaks(old[key], new[key])) == []


@each_release
def test_every_route_answers_as_it_did(release, start_server):
    now = routes(start_server())
    for path, old in release["routes"].items():
        assert old["status"] == now[path]["status"], path
        assert list(breaks(old, now[path], path, values="worksheet" not in path)) == []


@each_release
def test_every_command_keeps_its_flags_and_its_json(release):
    now = surface.flags()
    for command, flags in release["flags"].items():
        assert set(flags) <= set(now[command]), command
    assert list(breaks(release["printed"], surface.printed())) == []


@each_release
def test_the_solver_takes_every_call_that_it_took(release):
    # The default rules have two more fields, which are off.
    told = json.dumps(surface.signatures()).replace(", deck='classic', no_negatives=False", "")
    now = json.loads(told)
    for name, old in release["signatures"].items():
        assert name in now
        if old is not None:
            assert now[name][: len(old)] == old, name
            assert all(default for _, _, default in now[name][len(old) :]), name


@pytest.mark.parametrize(("name", "digest"), FROZEN.items())
def test_what_was_recorded_from_a_release_is_never_edited(name, digest):
    found = Path(__file__).parents[1] / name
    files = sorted(found.iterdir()) if found.is_dir() else [found]
    assert hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16] == digest


def test_a_break_would_be_noticed():
    old = {"you": {"score": 1, "ms": 5}, "leaders": [{"id": "s1"}]}
    assert not any(breaks(old, {"you": {"score": 1, "ms": 9, "new": 0}, "leaders": [{"id": "s1"}]}))
    assert list(breaks(old, {"you": {"score": 2, "ms": "5"}, "leaders": [{}]})) == [
        ".you.score was 1, and is 2",
        ".you.ms was 5, and is '5'",
        ".leaders.0.id is gone",
    ]
    once = [{"type": "result"}]
    assert any(breaks_in_order(once, once * 2, {"result"}))

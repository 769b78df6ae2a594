"""A mode fits in one file, and nothing outside `modes` knows it by name."""

import ast
import json
import sys
from pathlib import Path

import race24_server
from race24_server.game.events import Erasure, Event
from race24_server.game.modes import MODES
from race24_server.game.modes.competition.state import Change
from race24_server.log import codec
from tests.support.bots import STEPWISE, Bots

SOURCE = Path(race24_server.__file__).parent


async def test_a_mode_from_one_file_plays_a_match_over_a_socket_and_through_a_crash(start_server):
    server = start_server(program=[sys.executable, Path(__file__).with_name("toy_mode.py")])
    assert "betting" in json.loads(server.get("api/info").body)["modes"]
    async with Bots(server.ws_url) as bots:
        assert await (await bots.create("Other")).refused("bet") == "wrong_phase"
        host = await bots.create(None, mode="betting", occasion="party", rounds=1, **STEPWISE)
        ann, bo = [await bots.join(host.room, name) for name in ("Ann", "Bo")]
        await host.send("start")
        deal = await bo.expect("deal")
        await bo.send("bet", ref="1")
        await bo.expect("done", ref="1")
        assert (await ann.refused("bet"), await host.refused("bet")) == (
            "wrong_phase",
            "not_playing",
        )
        await host.send("forget", seat=(await bots.join(host.room, "Cy")).id, ref="snapshot")
        await host.expect("done")

        with server.killed():
            pass
        host, ann, bo = [await bots.resume(bot) for bot in (host, ann, bo)]
        for player in (ann, bo):
            await player.submit(deal)
        await host.expect("result")
        await host.send("next")
        leaders = (await host.expect("finished"))["leaders"]
    assert [(leader["name"], leader["score"]) for leader in leaders] == [("Bo", 20), ("Ann", 10)]


def mentions_of_modes(source):
    """Modes' names, and comparisons of anything's `mode` with a constant."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and node.value in MODES:
            yield node.value
        elif isinstance(node, ast.Compare) and ast.unparse(node.left).endswith(".mode"):
            yield ast.unparse(node)


def test_nothing_outside_the_modes_knows_one_by_its_name():
    found = {}
    for file in SOURCE.rglob("*.py"):
        mentions = list(mentions_of_modes(file.read_text("utf-8")))
        if mentions and file.parent.name != "modes":
            found[file.relative_to(SOURCE).as_posix()] = mentions
    assert found.pop("game/settings.py") == ["first"]  # the default
    assert set(found.pop("log/upgrade.py")) == {"tables", "first"}  # fields of a stored match
    assert found == {}
    assert len(list(mentions_of_modes('room.settings.mode in ("solo", other)'))) == 2


def test_the_log_can_decode_every_event():
    bases = {Event, Erasure, Change}
    kinds = {kind for base in bases for kind in base.__subclasses__()} - bases
    ours = {kind for kind in kinds if kind.__module__.startswith("race24_server")}
    assert ours == set(codec.KINDS)

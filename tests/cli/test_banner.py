"""The banner on consoles that predate Unicode."""

import pytest
import segno

from tests.support.processes import GameServer
from tests.support.waiting import wait_until

URL = "https://race.example.org/"
HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}  # light is drawn, and dark is not


def modules(drawing):
    if "#" in drawing[0]:
        return [tuple(int(sign == " ") for sign in line[::2]) for line in drawing]
    return [row for line in drawing for row in zip(*map(HALVES.get, line), strict=True)]


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "ascii"])
@pytest.mark.processes
def test_a_legacy_console_shows_the_whole_banner_and_a_true_qr_code(tmp_path, encoding):
    env = {"PYTHONIOENCODING": encoding}
    with GameServer(tmp_path / "李明 Zoë", "--public-url", URL, env=env) as server:
        wait_until(lambda: "Ctrl+C" in server.log, "the banner")
        assert server.get("healthz").status == 200
    lines = server.log_path.read_text(encoding).splitlines()
    expected = list(segno.make(URL, micro=False).matrix_iter(border=2))
    drawing = [line for line in lines if line.startswith(("##", "█", "▀"))]
    assert modules(drawing)[: len(expected)] == expected
    assert any("?? Zo" in line for line in lines)

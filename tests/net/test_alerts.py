"""The alerts in docs/operating.md can fire the first time that their cause comes."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_series_that_an_alert_watches_is_there_from_the_start(start_server):
    alerts = re.findall(r"rate\((\w+)(?:\{code=~?\"(.*?)\"\})?", read(ROOT / "docs/operating.md"))
    source = "".join(map(read, (ROOT / "server").rglob("*.py")))
    words = set(re.findall(r'(?<!f)"(\w+)"', source))
    shown = start_server().metrics()
    assert any(pattern for _, pattern in alerts)
    for name, pattern in alerts:
        assert f"\n{name}" in shown
        for code in filter(re.compile(pattern).fullmatch, words):
            assert f'\n{name}{{code="{code}"}} 0.0\n' in shown


def read(path):
    return path.read_text("utf-8")

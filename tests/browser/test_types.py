"""The mistakes that the client's type check is there to catch."""

import pytest

from tests.browser.copies import ClientCopy

pytestmark = pytest.mark.posix

# The file to change, the change, and the file in which it must be reported.
MISTAKES = [
    ("wall/race.tsx", "<Clock room={room} />", "<Clock room={deal} />", "wall/race.tsx"),
    ("lang/zh.ts", '"tool.undo":', '// "tool.undo":', "lang/zh.ts"),
    ("home/screen.tsx", 't("home.solo")', 't("home.sole")', "home/screen.tsx"),
    ("board/sheet.tsx", '"hand.make", { target }', '"hand.make", { goal: 1 }', "board/sheet.tsx"),
    ("net/protocol.ts", "  one_sided:", "  lopsided:", "lobby/next-match.tsx"),
]


def test_a_wrong_prop_phrase_value_or_field_fails_the_type_check(tmp_path):
    client = ClientCopy(tmp_path)
    for name, old, new, _ in MISTAKES:
        client.replace(name, old, new)
    lines = client.type_errors().splitlines()
    reported = {line.split("(")[0] for line in lines if line.startswith("src/")}
    assert reported == {f"src/{name}" for *_, name in MISTAKES}

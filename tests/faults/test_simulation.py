from collections import Counter

import pytest

from race24_server.game.modes import MODES
from tests.faults import checks, defences, homework
from tests.faults.simulation import LATER_ACTIONS, Storm, simulate


def test_matches_of_every_kind_keep_the_promises_through_every_fault():
    counts = Counter()
    for seed in range(12):
        outcome = simulate(seed)
        assert not outcome.broken, f"seed {seed}"
        counts += outcome.counts
    modes = (*MODES, "with teams", "with handicap", "with levelled", "with bots")
    modes += ("with the buzzer", "with semi-finals", "with a play-off", "with divisions")
    actions = ("pause", "skip", "add_time", "remove", "end", "release", *LATER_ACTIONS)
    assert (+counts).keys() >= {
        *(f"fault: {fault}" for fault in Storm.FAULTS),
        *(f"mode: {mode}" for mode in modes),
        *(f"action: {action}" for action in actions),
        *("conflicts", "lost replies", "accepted", "hands in sets", "void hands"),
    }
    assert counts["matches"] > 100


def test_a_seed_gives_the_same_run_again():
    assert simulate(3) == simulate(3)


@pytest.mark.parametrize(
    ("defence", "seeds", "promises"),
    [
        (defences.version_check, (3, 2, 6, 7), {checks.ONE_WINNER}),
        (
            defences.store_first,
            (8, *range(0, 80, 4)),
            {checks.SCORES, checks.ACCEPTED, homework.ONCE},
        ),
        (defences.trying_again, (1, 2, 0), {checks.ENDS}),
    ],
)
def test_each_check_fails_with_its_defence_off(monkeypatch, defence, seeds, promises):
    defence(monkeypatch)
    unbroken = set(promises)
    for seed in seeds:
        unbroken -= set(simulate(seed).broken)
        if not unbroken:
            break
    assert unbroken == set()

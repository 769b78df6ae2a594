"""What one lesson says to teach, in a simulated class."""

import pytest

from tests.bench import coach


# Ten hands that all share may hold hardly one of a tactic, so rounds find it less often.
@pytest.mark.parametrize(("game", "least"), [(coach.sprint, 0.8), (coach.rounds, 0.6)])
def test_a_lesson_finds_a_planted_tactic_and_seldom_invents_one(game, least):
    shares = coach.shares(game, range(40))
    assert shares.pop("none") <= 0.1
    assert min(shares.values()) >= least

import pytest

from tests.faults import checks
from tests.faults.chaos import FAILOVERS, FAULTS, Chaos
from tests.faults.deals import IN_STEP

pytestmark = [pytest.mark.posix, pytest.mark.redis, pytest.mark.processes]


@pytest.mark.parametrize("store", ["redis", "sqlite"])
async def test_real_processes_keep_the_promises_through_one_fault_of_each_kind(tmp_path, store):
    async with Chaos(tmp_path, store) as chaos:
        assert await chaos.run(20, dict.fromkeys(FAULTS[store])) == {}
    assert chaos.counts["matches"] >= 5
    assert chaos.counts["resumes"]
    assert store == "sqlite" or chaos.counts["lost replies"]


@pytest.mark.slow
@pytest.mark.parametrize("store", ["sentinel", "cluster"])
async def test_the_promises_hold_through_failovers_and_deals_are_in_step_again(tmp_path, store):
    async with Chaos(tmp_path, store) as chaos:
        assert await chaos.run(20, dict.fromkeys(FAULTS[store])) == {}
    assert chaos.recoveries.keys() == set(FAILOVERS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("defence", "store", "faults", "promises"),
    [
        ("version_check", "redis", ["cut_pub_sub"] * 4, {checks.ONE_WINNER}),
        ("store_first", "sqlite", ["kill_server"] * 4, {checks.SCORES, checks.ACCEPTED}),
        ("trying_again", "redis", ["kill_redis"] * 2, {checks.ENDS}),
        ("hearing_news", "sentinel", ["planned_failover"], {IN_STEP}),
        ("waiting_for_replicas", "sentinel", ["kill_primary_ahead"] * 2, {checks.ACCEPTED}),
        ("waiting_for_replicas", "cluster", ["suspend_primary_ahead"] * 2, {checks.ACCEPTED}),
    ],
)
async def test_each_check_fails_with_its_defence_off(tmp_path, defence, store, faults, promises):
    async with Chaos(tmp_path, store, without=defence, patience=10) as chaos:
        assert (await chaos.run(20, faults)).keys() >= promises

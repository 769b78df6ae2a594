"""What Prometheus reads."""

from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from race24_server import metrics


def loop_lag():
    """Each bucket by its bound, and the count and the sum by their names."""
    families = text_string_to_metric_families(generate_latest(metrics.REGISTRY).decode())
    (family,) = (f for f in families if f.name == "race24_event_loop_lag_seconds")
    assert family.type == "histogram"
    return {s.labels.get("le") or s.name.rpartition("_")[2]: s.value for s in family.samples}


def test_a_timing_counts_in_every_bucket_whose_bound_it_does_not_pass():
    before = loop_lag()
    for seconds in (0, 0.25, 0.5, 60):
        metrics.LOOP_LAG.observe(seconds)
    added = {key: round(value - before[key], 6) for key, value in loop_lag().items()}
    bounds = ("0.001", "0.1", "0.25", "0.5", "10.0", "+Inf")
    assert [added[bound] for bound in bounds] == [1, 1, 2, 3, 3, 4]
    assert (added["count"], added["sum"]) == (4, 60.75)

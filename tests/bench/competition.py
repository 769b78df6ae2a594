"""Who wins a simulated field of 64? `python -m tests.bench.competition`"""

import argparse

from tests.support.simulated import champion_of_a_field

from .load.figures import table

PLANS = {
    "Ten hands, without stages": {"stages": False, "minutes": None},
    "Stages, in 30 minutes": {"minutes": 30},
    "Stages, in 45 minutes": {"minutes": 45},
    "Stages, in 60 minutes": {"minutes": 60},
}


def row(settings, seeds):
    ranks, times = zip(*(champion_of_a_field(64, seed, **settings) for seed in seeds), strict=True)
    minutes = f"{min(times) / 60_000:.0f}–{max(times) / 60_000:.0f}"
    return [f"{sum(rank < 8 for rank in ranks)} of {len(ranks)}", minutes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=400)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.seeds)
    head = ["Plan", "The champion is one of the strongest eight", "Minutes of play"]
    print(table(head, [[name, *row(settings, seeds)] for name, settings in PLANS.items()]))


if __name__ == "__main__":
    main()

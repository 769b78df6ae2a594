"""Fit the weights of the difficulty rating to people's solving times, and cross-validate them.

    python tools/fit_rating.py TIMES.csv

The file has the columns `hand` (such as `1 1 2 6`) and `seconds`. The weights are printed ready to
paste into solver/race24_solver/_rating.py, whose docstring gives the model.
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from race24_solver import Hand, parse_cards, rating, reachable, ways
from race24_solver._cards import cards_of
from race24_solver._features import hand_features, route_features, routes

Vector = NDArray[np.float64]

FOLDS = 10
SHUFFLES = 5
RIDGE = 1.0


class Model:
    """The rating of many hands at once, as a function of the weights."""

    def __init__(self, hands: list[Hand]) -> None:
        # A hand's own effort adds to each of its routes alike, so one row can hold both.
        groups = [
            [hand_features(cards) | route_features(route) for route in routes(cards)]
            for cards in map(cards_of, hands)
        ]
        rows = [row for group in groups for row in group]
        self.names = list(dict.fromkeys(name for row in rows for name in row))
        self.rows = np.array([[row.get(name, 0) for name in self.names] for row in rows], float)
        self.starts = np.cumsum([0, *map(len, groups[:-1])])

    def predict(self, weights: Vector) -> tuple[Vector, Vector]:
        """Each hand's rating, and its slope in each weight."""
        ease = np.exp(-self.rows @ weights)
        total = np.add.reduceat(ease, self.starts)
        slopes = np.add.reduceat(self.rows * ease[:, None], self.starts) / total[:, None]
        return -np.log(total), slopes

    def fit(self, wanted: Vector, known: NDArray[np.bool_]) -> Vector:
        """Ridge least squares on the `known` hands, by half steps of Gauss-Newton."""
        weights = np.zeros(len(self.names))
        for _ in range(30):
            ratings, slopes = (array[known] for array in self.predict(weights))
            curvature = slopes.T @ slopes + RIDGE * np.eye(len(weights))
            pull = slopes.T @ (wanted[known] - ratings) - RIDGE * weights
            weights += np.linalg.solve(curvature, pull) / 2
        return weights

    def held_out(self, wanted: Vector, seed: int) -> Vector:
        """Each hand's rating under weights that were fitted without it."""
        folds = np.random.default_rng(seed).permutation(len(wanted)) % FOLDS
        ratings = np.zeros(len(wanted))
        for fold in range(FOLDS):
            unseen = folds == fold
            ratings[unseen] = self.predict(self.fit(wanted, ~unseen))[0][unseen]
        return ratings


def spearman(a: Vector, b: Vector) -> float:
    def ranks(values: Vector) -> Vector:
        _, level, ties = np.unique(values, return_inverse=True, return_counts=True)
        return np.array(np.cumsum(ties) - ties / 2)[level]

    return float(np.corrcoef(ranks(a), ranks(b))[0, 1])


def read_times(path: Path) -> dict[Hand, float]:
    times: dict[Hand, float] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        if not {"hand", "seconds"} <= set(reader.fieldnames or ()):
            raise ValueError("the columns `hand` and `seconds` are needed")
        for row in reader:
            hand, seconds = parse_cards(row["hand"]), float(row["seconds"])
            if len(hand) != 4 or not reachable(hand) or not seconds > 0:
                raise ValueError(f"line {reader.line_num} needs a solvable hand and a time over 0")
            times[hand] = seconds
    if len(times) < FOLDS:
        raise ValueError(f"at least {FOLDS} hands are needed")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the difficulty rating to solving times.")
    parser.add_argument("times", type=Path, help="a CSV file with the columns hand and seconds")
    path = parser.parse_args().times
    try:
        times = read_times(path)
    except (OSError, ValueError) as error:
        parser.error(f"{path}: {error}")
    seconds = np.array(list(times.values()))
    # Fitting speed and not time keeps a few very slow hands from deciding every weight.
    wanted = 10 - 40 / seconds
    model = Model(list(times))

    print("WEIGHTS = {")
    for name, weight in zip(model.names, model.fit(wanted, seconds > 0), strict=True):
        print(f'    "{name}": {weight:.3f},')
    print("}")
    scores = [spearman(model.held_out(wanted, seed), seconds) for seed in range(SHUFFLES)]
    by_ways = spearman(np.array([-ways(hand) for hand in times]), seconds)
    shipped = spearman(np.array([rating(hand) for hand in times]), seconds)
    print(f"Spearman against seconds, on {len(times)} hands")
    print(f"  cross-validated: {np.mean(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})")
    print(f"  shipped weights: {shipped:.3f}")
    print(f"  ways alone:      {by_ways:.3f}")


if __name__ == "__main__":
    main()

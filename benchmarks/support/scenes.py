"""The seeded data that the benchmarks draw: three classes, overlapping or in clusters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from boundary_lab.arrays import Floats, Ints

Json = dict[str, Any]

NAMES = np.array(["A", "B", "C"])
CENTRES = np.array([[-1.0, -0.6], [1.0, -0.6], [0.0, 1.1]])
# The view runs this far from the origin each way.
REACH = 4.0
VIEW = {"x": [-REACH, REACH], "y": [-REACH, REACH]}
CASES = [(40, 1), (200, 5), (2000, 15)]  # points and k
SEEDS = range(5)


@dataclass(frozen=True)
class Sample:
    points: Floats
    codes: Ints

    def request(self, classifier: Json) -> Json:
        rows = {"points": self.points.tolist(), "labels": NAMES[self.codes].tolist()}
        return rows | {"classifier": classifier, "view": VIEW}

    def dragged(self, steps: int) -> Iterator[Self]:
        """With the first point a little further along each time, so no answer can be reused."""
        for step in range(steps):
            points = self.points.copy()
            points[0] += 0.01 * (step + 1)
            yield replace(self, points=points)


def overlapping(size: int, seed: int = 0) -> Sample:
    codes = np.arange(size) % len(NAMES)
    scatter = np.random.default_rng(seed).normal(size=(size, 2))
    return Sample((CENTRES[codes] + scatter).round(6), codes)


def clustered(size: int, seed: int = 0) -> Sample:
    """Three tight clusters a class, each with a deviation of 0.04 of the view's width."""
    random, clusters = np.random.default_rng(seed), np.arange(size) % (3 * len(NAMES))
    centres = random.uniform(-0.8 * REACH, 0.8 * REACH, (3 * len(NAMES), 2))
    scatter = random.normal(0, 0.04 * 2 * REACH, (size, 2))
    return Sample(centres[clusters] + scatter, clusters % len(NAMES))


SCENES = {"overlapping": overlapping, "clustered": clustered}


def mostly_repeats(size: int, seed: int = 0) -> Sample:
    """Rounded to halves, as answers on a rating scale are: a few hundred distinct rows."""
    sample = overlapping(size, seed)
    return replace(sample, points=(2 * sample.points).round() / 2)


def true_densities() -> Json:
    return {
        name: {"prior": 1, "components": [{"mean": mean, "covariance": [[1, 0], [0, 1]]}]}
        for name, mean in zip(NAMES.tolist(), CENTRES.tolist(), strict=True)
    }

"""`boundary_lab.regions` on scikit-learn's models, beside their `predict` on dense grids."""

import warnings
from collections.abc import Callable, Iterable
from statistics import mean
from typing import Any, Protocol

import numpy as np
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.support.figures import least_times, ms, print_table
from benchmarks.support.grids import PROBES, grid_of, in_pieces, wrong_on_grid, wrong_share
from benchmarks.support.scenes import NAMES, REACH, VIEW, Sample, clustered, overlapping
from boundary_lab import regions
from boundary_lab.arrays import Ints

Case = tuple[str, Callable[[int, int], Sample], int]  # a model, a scene and its size


class Model(Protocol):
    def predict(self, X: object, /) -> Ints: ...


MODELS = {
    "SVC, C = 10": SVC(C=10),
    "Network": MLPClassifier(random_state=0),
    "Forest": RandomForestClassifier(random_state=0),
    "Gradient boosting": GradientBoostingClassifier(random_state=0),
}


def tighter(size: int, seed: int) -> Sample:
    """With few support vectors a label costs least, and the tracer's own work counts most."""
    sample, clusters = clustered(size, seed), np.arange(size) % 9
    centres = np.array([sample.points[clusters == at].mean(axis=0) for at in range(9)])[clusters]
    return Sample(centres + 0.4 * (sample.points - centres), sample.codes)


def moons(size: int, seed: int) -> Sample:
    points, codes = make_moons(size, noise=0.3, random_state=seed)
    return Sample(0.45 * REACH * (points - [0.5, 0.25]), codes)


SMOOTH = [
    ("SVC, C = 10", clustered, 200),
    ("SVC, C = 10", tighter, 200),
    ("SVC, C = 10", overlapping, 200),
    ("Network", clustered, 200),
]
TREES = [
    (name, *data)
    for name in ("Forest", "Gradient boosting")
    for data in ((clustered, 200), (overlapping, 200), (moons, 200), (overlapping, 2000))
]


def traced(model: object, sample: Sample) -> dict[str, Any]:
    found = regions(model, sample.points, view=[*VIEW.values()])
    nowhere = {"type": "MultiPolygon", "coordinates": []}
    return {name: found.get(code, nowhere) for code, name in enumerate(NAMES)}


def beside_fine_grid(model: Model, sample: Sample) -> tuple[float, ...]:
    codes, grid, labels = in_pieces(model.predict, PROBES), grid_of(1024), []
    (slow,) = least_times(lambda: labels.append(in_pieces(model.predict, grid)), rounds=1)
    (own,) = least_times(lambda: traced(model, sample))
    wrong = wrong_share(traced(model, sample), codes)
    return own, slow, slow / own, wrong, wrong_on_grid(labels[0], codes)


def beside_default_grid(model: Model, sample: Sample) -> tuple[float, ...]:
    codes, grid = in_pieces(model.predict, PROBES), grid_of(100)
    own, peer = least_times(lambda: traced(model, sample), lambda: model.predict(grid))
    wrong = [wrong_share(traced(one, sample), codes) for one in (model, model.predict)]
    return own, peer, own / peer, *wrong, wrong_on_grid(model.predict(grid), codes)


def row(
    measure: Callable[[Model, Sample], tuple[float, ...]], case: Case, seeds: Iterable[int]
) -> list[str]:
    name, scene, size = case
    samples = [scene(size, seed) for seed in seeds]
    results = [measure(clone(MODELS[name]).fit(one.points, one.codes), one) for one in samples]
    own, peer, ratios, *wrong = zip(*results, strict=True)
    spread = "{:.1f} ({:.1f} to {:.1f})".format(*(of(ratios) for of in (mean, min, max)))
    areas = [f"{mean(one):.3%}" for one in wrong]
    return [name, f"{size:,} {scene.__name__}", ms(mean(own)), ms(mean(peer)), spread, *areas]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    first = ["Model", "Points", "`regions`"]
    # CPU time counts threads that only spin, so both sides get one.
    with threadpool_limits(1):
        print_table(
            [*first, "1024² grid", "Times as fast", "Wrong area", "The grid's"],
            (row(beside_fine_grid, case, range(100, 105)) for case in SMOOTH),
        )
        print_table(
            [*first, "100² grid", "Times as long", "Wrong area", "As a function", "The grid's"],
            (row(beside_default_grid, case, range(100, 103)) for case in TREES),
        )


if __name__ == "__main__":
    main()

"""Every classifier in the registry beside Euclidean k-NN, and beside scikit-learn's own.

Arguments, if any, are the types to measure.
"""

import sys
import warnings
from collections.abc import Callable
from statistics import mean
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.support.caller import Caller
from benchmarks.support.figures import least_times, ms, print_table
from benchmarks.support.grids import PROBES, grid_of, in_pieces, wrong_on_grid, wrong_share
from benchmarks.support.scenes import SEEDS, Json, Sample, overlapping, true_densities
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.registry import SPECS
from boundary_lab.arrays import Floats, Ints
from tests.support.scenes import fit, variants
from tests.support.server import Server

POINTS = 200
CALLS = 11


class KernelDensities:
    """scikit-learn has Parzen's estimate of a density, but no classifier that uses it."""

    def __init__(self, width: float) -> None:
        self.width = width

    def fit(self, X: Floats, y: Ints) -> "KernelDensities":
        self.counts = np.bincount(y)
        self.each = [KernelDensity(bandwidth=self.width).fit(X[y == at]) for at in np.unique(y)]
        return self

    def predict(self, X: Floats) -> Ints:
        logarithms = np.column_stack([one.score_samples(X) for one in self.each])
        return (logarithms + np.log(self.counts)).argmax(axis=1)


# From our fitted model to scikit-learn's with the same options.
COUNTERPARTS: dict[str, Callable[[Any], Any]] = {
    "knn": lambda own: KNeighborsClassifier(own.k_),
    "gaussian": lambda _: QuadraticDiscriminantAnalysis(),
    "logistic": lambda _: LogisticRegression(),
    "perceptron": lambda own: Perceptron(max_iter=own.epochs, tol=None, shuffle=False),
    "network": lambda own: MLPClassifier(
        own.hidden, own.activation, solver="lbfgs", random_state=0
    ),
    "parzen": lambda own: KernelDensities(own.width_),
    "svm": lambda own: SVC(C=own.C),
    "tree": lambda _: DecisionTreeClassifier(random_state=0),
    "forest": lambda own: RandomForestClassifier(own.trees, random_state=0),
}


def requests_for(spec: ClassifierSpec, options: Json, seed: int) -> tuple[list[Json], Sample]:
    """A point moves between them, so each is fitted anew. Also gives the last one's points."""
    truth = {"truth": true_densities()} if spec.from_truth else {}
    samples = list(overlapping(POINTS, seed).dragged(CALLS))
    return [sample.request(options) | truth for sample in samples], samples[-1]


def time_maps(caller: Caller, cases: list[tuple[ClassifierSpec, Json]]) -> list[float]:
    # Each seed goes through all the cases, so a slow spell hits them alike.
    by_seed = [
        [caller.time_regions(requests_for(*case, seed)[0])[0] for case in cases] for seed in SEEDS
    ]
    return [mean(seconds) for seconds in zip(*by_seed, strict=True)]


def compare(caller: Caller, spec: ClassifierSpec, seed: int) -> tuple[float, ...]:
    """The wrong area of our map and of our classifier's grid, and scikit-learn's two times."""
    (*_, request), sample = requests_for(spec, {"type": spec.type}, seed)
    ours = fit({field: value for field, value in request.items() if field != "view"})
    codes, grid = in_pieces(ours.classify, PROBES), grid_of(1024)
    wrong = wrong_share(caller.regions(request).answer()["regions"], codes)
    grid_wrong = wrong_on_grid(in_pieces(ours.classify, grid), codes)
    if spec.type not in COUNTERPARTS:
        return wrong, grid_wrong, np.nan, np.nan
    theirs = COUNTERPARTS[spec.type](ours.model)
    works = lambda: theirs.fit(sample.points, sample.codes), lambda: in_pieces(theirs.predict, grid)
    return wrong, grid_wrong, *least_times(*works, rounds=1)


def accuracy_row(caller: Caller, spec: ClassifierSpec) -> list[str]:
    wrong, grid_wrong, *times = np.array([compare(caller, spec, seed) for seed in SEEDS]).T
    ratios = wrong / grid_wrong
    return [
        spec.title,
        f"{mean(wrong):.3%}",
        f"{mean(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        *(ms(mean(seconds)) if spec.type in COUNTERPARTS else "" for seconds in times),
    ]


def name_of(spec: ClassifierSpec, options: Json) -> str:
    changes = [f"{name} {value}".removesuffix(" True") for name, value in options.items()][1:]
    return ", ".join([spec.title, *changes])


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    specs = [spec for spec in SPECS if spec.type in sys.argv[1:] or not sys.argv[1:]]
    cases = [(spec, options) for spec in specs for options in variants(spec)]
    with Server() as server, threadpool_limits(1):
        caller = Caller(server)
        usual, *times = time_maps(caller, [(SPECS[0], {}), *cases])
        print_table(
            ["Classifier", "Fit and map", f"Over k-NN's {ms(usual)}"],
            (
                [name_of(spec, options), ms(seconds), f"{seconds / usual:.2f}"]
                for (spec, options), seconds in zip(cases, times, strict=True)
            ),
        )
        print_table(
            [
                "Classifier",
                "Wrong area",
                "Over that of 1024²",
                "scikit-learn's fit",
                "Its 1024² grid",
            ],
            (accuracy_row(caller, spec) for spec in specs),
        )


if __name__ == "__main__":
    main()

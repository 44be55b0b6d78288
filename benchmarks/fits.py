"""Each classifier's fit and prediction on 10,000 × 20, beside scikit-learn's with the same options,
also with `sample_weight` where both take it; and how its time and memory grow with the rows.

Arguments, if any, are the types to measure.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.support.figures import megabytes, ms, print_table
from boundary_lab.api.classifier_spec import ClassifierSpec
from boundary_lab.api.registry import SPECS
from boundary_lab.arrays import Floats, Ints
from boundary_lab.models.base import Classifier

ROWS, FEATURES, GROWTH = 10_000, 20, (2_000, 20_000)
# A quick case is repeated for about so long, and its best run counts.
SECONDS_PER_CASE, MOST_RUNS = 0.7, 15

# The classes, each one's clusters, and the deviation of their centres.
KINDS = {
    "2 classes, overlapping": (2, 1, 0.3),
    "3 classes, nearly apart": (3, 1, 0.8),
    "6 classes of 3 clusters": (6, 3, 0.9),
}

# From our fitted model to scikit-learn's. The features are on one scale, so it gets no scaler.
PEERS: dict[str, Callable[[Any], Any]] = {
    "svm": lambda own: SVC(C=own.C, gamma=own.gamma_),
    "knn": lambda own: KNeighborsClassifier(own.k_),
    "logistic": lambda _: LogisticRegression(),
    "forest": lambda own: RandomForestClassifier(own.trees, random_state=0),
    "perceptron": lambda own: Perceptron(max_iter=own.epochs, tol=None, shuffle=False),
    "gaussian": lambda _: QuadraticDiscriminantAnalysis(),
    "tree": lambda _: DecisionTreeClassifier(random_state=0),
    "network": lambda own: MLPClassifier(
        own.hidden,
        own.activation,
        solver="sgd",
        alpha=own.penalty,
        batch_size=ROWS,
        learning_rate_init=own.rate_,
        max_iter=own.epochs,
        n_iter_no_change=own.epochs,
        nesterovs_momentum=False,
        shuffle=False,
        random_state=0,
    ),
}


class Data(NamedTuple):
    X: Floats
    y: Ints
    held_out_X: Floats
    held_out_y: Ints
    weights: Floats | None = None


class Run(NamedTuple):
    seconds: float
    fit_seconds: float
    error: float


def generated(kind: str, rows: int, seed: int = 1) -> Data:
    """Gaussian clusters in correlated features, with as many rows again held out."""
    (classes, clusters, spread), random = KINDS[kind], np.random.default_rng(seed)
    centres = random.normal(0, spread, (classes * clusters, FEATURES))
    mixing = np.eye(FEATURES) + random.normal(0, 0.1, (FEATURES, FEATURES))
    cluster = random.integers(len(centres), size=2 * rows)
    X, y = (centres[cluster] + random.normal(size=(2 * rows, FEATURES))) @ mixing, cluster % classes
    return Data(X[:rows], y[:rows], X[rows:], y[rows:])


def run(model: Classifier, data: Data) -> Run:
    began = time.process_time()
    model.fit(data.X, data.y, **({} if data.weights is None else {"sample_weight": data.weights}))
    fitted = time.process_time()
    labels = model.predict(data.held_out_X)
    seconds = time.process_time() - began
    return Run(seconds, fitted - began, float(np.mean(labels != data.held_out_y)))


def best_runs(own: Classifier, data: Data, peer: Callable[[Any], Any] | None = None) -> list[Run]:
    """Ours and then the peer's. They take turns, so that a slow spell hits both."""
    turns, end = list[list[Run]](), time.process_time() + SECONDS_PER_CASE
    while time.process_time() < end and len(turns) < MOST_RUNS:
        turns.append([run(own, data), *([run(peer(own), data)] if peer else [])])
    return [min(runs) for runs in zip(*turns, strict=True)]


def beside_peer(spec: ClassifierSpec) -> Iterator[list[str]]:
    cases = {kind: generated(kind, ROWS) for kind in KINDS}
    if spec.type not in ("knn", "gaussian"):  # whose peers take no weights
        kind, weights = next(iter(KINDS)), np.random.default_rng(0).uniform(0.5, 1.5, ROWS)
        cases[f"{kind}, weighted"] = cases[kind]._replace(weights=weights)
    for kind, data in cases.items():
        ours, theirs = best_runs(spec.model(), data, PEERS[spec.type])
        yield [
            spec.title,
            kind,
            *(f"{ms(one.seconds)} ({ms(one.fit_seconds)})" for one in (ours, theirs)),
            f"{ours.seconds / theirs.seconds:.2f}",
            f"{ours.error:.1%} ({theirs.error:.1%})",
        ]


def peak_bytes(model: Classifier, data: Data) -> int:
    tracemalloc.start()
    run(model, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(spec: ClassifierSpec) -> list[str]:
    """On the overlapping classes, which are the hardest for most."""
    sets = [generated(next(iter(KINDS)), rows) for rows in GROWTH]
    seconds = [best_runs(spec.model(), data)[0].seconds for data in sets]
    sizes = [peak_bytes(spec.model(), data) for data in sets]
    return [
        spec.title,
        *(f"{ms(own)}, {megabytes(size)}" for own, size in zip(seconds, sizes, strict=True)),
        *(f"{large / small:.1f}" for small, large in (seconds, sizes)),
    ]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    by_type = {spec.type: spec for spec in SPECS}
    specs = [by_type[name] for name in sys.argv[1:] or PEERS]
    with threadpool_limits(1):
        print_table(
            ["Classifier", "Data", "Time (its fit)", "scikit-learn's", "Ratio", "Error (theirs)"],
            (row for spec in specs for row in beside_peer(spec)),
        )
        print_table(
            ["Classifier", *(f"{rows:,} rows" for rows in GROWTH), "Time grows", "Memory grows"],
            map(growth, specs),
        )


if __name__ == "__main__":
    main()

"""The forest's and the network's held-out error beside scikit-learn's, on the page's own data."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sklearn import ensemble, neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.support.figures import print_table
from boundary_lab.arrays import Floats
from boundary_lab.data.datasets import DATASETS, load_dataset
from boundary_lab.data.presets import PRESETS
from boundary_lab.models import MLPClassifier, RandomForestClassifier

FRESH_POINTS = 1000
# At its default of 200 it stops long before it has learnt these.
MOST_EPOCHS = 2000
NETWORKS = {
    "scikit-learn, 8 tanh units": {"hidden_layer_sizes": [8], "activation": "tanh"},
    "scikit-learn, 100 ReLU units": {},
}


def forests(seed: int) -> list[Any]:
    ours = RandomForestClassifier(seed=seed)
    return [ours, ensemble.RandomForestClassifier(ours.trees, random_state=seed)]


def networks(seed: int) -> list[Any]:
    theirs = (
        neural_network.MLPClassifier(**options, max_iter=MOST_EPOCHS, random_state=seed)
        for options in NETWORKS.values()
    )
    return [MLPClassifier(seed=seed), *(make_pipeline(StandardScaler(), one) for one in theirs)]


def splits(seed: int) -> Iterator[tuple[str, list[Floats]]]:
    """The training rows, the test rows, and the labels of each."""
    sets = [
        (preset.title, preset.generate(preset.size + FRESH_POINTS, 1, seed), preset.size)
        for preset in PRESETS.values()
        if preset.size
    ]
    sets += [(DATASETS[one].title, load_dataset(one), 0.6) for one in ("iris", "wine", "penguins")]
    for title, table, size in sets:
        X, y = table.points, table.labels
        yield title, train_test_split(X, y, train_size=size, stratify=y, random_state=seed)


def held_out_errors(models: Callable[[int], list[Any]], seeds: Iterable[int]) -> dict[str, Floats]:
    """For each kind of data, the mean error of each of the `models` for a seed."""
    errors: dict[str, list[list[float]]] = {}
    for seed in seeds:
        for title, (X, test_X, y, test_y) in splits(seed):
            each = [1 - model.fit(X, y).score(test_X, test_y) for model in models(seed)]
            errors.setdefault(title, []).append(each)
    return {title: np.mean(own, axis=0) for title, own in errors.items()}


def print_errors(names: Sequence[str], errors: dict[str, Floats]) -> None:
    rows = errors | {"Mean": np.mean(list(errors.values()), axis=0)}
    print_table(
        ["Data", *names],
        ([title, *(f"{error:.1%}" for error in each)] for title, each in rows.items()),
    )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print_errors(["Forest", "scikit-learn"], held_out_errors(forests, range(1, 11)))
    print_errors(["Network", *NETWORKS], held_out_errors(networks, range(1, 4)))


if __name__ == "__main__":
    main()

"""The forest's held-out error beside scikit-learn's, on the presets and the built-in data."""

from collections.abc import Iterable, Iterator

import numpy as np
from sklearn import ensemble
from sklearn.model_selection import train_test_split

from benchmarks.markdown import print_table
from boundary_lab.arrays import Floats
from boundary_lab.data.datasets import DATASETS, load_dataset
from boundary_lab.data.presets import PRESETS
from boundary_lab.models.forest import RandomForestClassifier

FRESH_POINTS = 1000


def splits(seed: int) -> Iterator[tuple[str, list[Floats]]]:
    """The training rows, the test rows, and the labels of each."""
    sets = [
        (preset.title, preset.generate(preset.size + FRESH_POINTS, 1, seed), preset.size)
        for preset in PRESETS.values()
        if preset.size
    ]
    sets += [(dataset.title, load_dataset(name), 0.6) for name, dataset in DATASETS.items()]
    for title, table, size in sets:
        X, y = table.points, table.labels
        yield title, train_test_split(X, y, train_size=size, stratify=y, random_state=seed)


def held_out_errors(seeds: Iterable[int]) -> dict[str, Floats]:
    """For each kind of data, our mean error and scikit-learn's."""
    errors: dict[str, list[list[float]]] = {}
    for seed in seeds:
        ours = RandomForestClassifier(seed=seed)
        theirs = ensemble.RandomForestClassifier(ours.trees, random_state=seed)
        for title, (X, test_X, y, test_y) in splits(seed):
            both = [1 - model.fit(X, y).score(test_X, test_y) for model in (ours, theirs)]
            errors.setdefault(title, []).append(both)
    return {title: np.mean(own, axis=0) for title, own in errors.items()}


def main() -> None:
    errors = held_out_errors(range(1, 11))
    errors["Mean"] = np.mean(list(errors.values()), axis=0)
    print_table(
        ["Data", "Forest", "scikit-learn"],
        ([title, *(f"{error:.1%}" for error in both)] for title, both in errors.items()),
    )


if __name__ == "__main__":
    main()

"""The forest's held-out error beside scikit-learn's, on the presets and the built-in data."""

from typing import Any

from sklearn import ensemble

from benchmarks.held_out import held_out_errors, print_errors
from boundary_lab.models.forest import RandomForestClassifier


def models(seed: int) -> list[Any]:
    ours = RandomForestClassifier(seed=seed)
    return [ours, ensemble.RandomForestClassifier(ours.trees, random_state=seed)]


def main() -> None:
    print_errors(["Forest", "scikit-learn"], held_out_errors(models, range(1, 11)))


if __name__ == "__main__":
    main()

"""The network's held-out error beside scikit-learn's, on the presets and the built-in data."""

import warnings

import numpy as np
from sklearn import neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.forest import splits
from benchmarks.markdown import print_table
from boundary_lab.models.network import MLPClassifier

SEEDS = (1, 2, 3)
# At its default of 200 it stops long before it has learnt these.
MOST_EPOCHS = 2000
THEIRS = {
    "scikit-learn, 8 tanh units": {"hidden_layer_sizes": [8], "activation": "tanh"},
    "scikit-learn, 100 ReLU units": {},
}


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    errors: dict[str, list[list[float]]] = {}
    for seed in SEEDS:
        models = [MLPClassifier(seed=seed)] + [
            make_pipeline(
                StandardScaler(),
                neural_network.MLPClassifier(**options, max_iter=MOST_EPOCHS, random_state=seed),
            )
            for options in THEIRS.values()
        ]
        for title, (X, test_X, y, test_y) in splits(seed):
            each = [1 - model.fit(X, y).score(test_X, test_y) for model in models]
            errors.setdefault(title, []).append(each)
    means = {title: np.mean(own, axis=0) for title, own in errors.items()}
    means["Mean"] = np.mean(list(means.values()), axis=0)
    print_table(
        ["Data", "Network", *THEIRS],
        ([title, *(f"{error:.1%}" for error in each)] for title, each in means.items()),
    )


if __name__ == "__main__":
    main()

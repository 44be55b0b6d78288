"""The network's held-out error beside scikit-learn's, on the presets and the built-in data."""

import warnings
from typing import Any

from sklearn import neural_network
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.held_out import held_out_errors, print_errors
from boundary_lab.models.network import MLPClassifier

SEEDS = (1, 2, 3)
# At its default of 200 it stops long before it has learnt these.
MOST_EPOCHS = 2000
THEIRS = {
    "scikit-learn, 8 tanh units": {"hidden_layer_sizes": [8], "activation": "tanh"},
    "scikit-learn, 100 ReLU units": {},
}


def models(seed: int) -> list[Any]:
    theirs = (
        neural_network.MLPClassifier(**options, max_iter=MOST_EPOCHS, random_state=seed)
        for options in THEIRS.values()
    )
    return [MLPClassifier(seed=seed), *(make_pipeline(StandardScaler(), one) for one in theirs)]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print_errors(["Network", *THEIRS], held_out_errors(models, SEEDS))


if __name__ == "__main__":
    main()

"""Every metric and classifier beside Euclidean k-NN, on the same 200 points."""

from statistics import mean

from benchmarks.caller import Caller
from benchmarks.markdown import ms, print_table
from benchmarks.scenes import SEEDS, Json, overlapping, true_densities
from tests.support.server import Server

CLASSIFIERS: dict[str, Json] = {
    "k-NN, Euclidean": {},
    "k-NN, Manhattan": {"metric": "manhattan"},
    "k-NN, Chebyshev": {"metric": "chebyshev"},
    "k-NN, Minkowski, p = 3": {"metric": "minkowski", "p": 3},
    "k-NN, Minkowski, p = 1.5": {"metric": "minkowski", "p": 1.5},
    "k-NN, cosine": {"metric": "cosine"},
    "k-NN, Mahalanobis": {"metric": "mahalanobis"},
    "k-NN, distance weights": {"weights": "distance"},
    "Gaussian, full": {"type": "gaussian", "covariance": "full"},
    "Gaussian, diagonal": {"type": "gaussian", "covariance": "diagonal"},
    "Gaussian, shared": {"type": "gaussian", "covariance": "shared"},
    "Gaussian, spherical": {"type": "gaussian", "covariance": "spherical"},
    "Bayes, known densities": {"type": "bayes"},
    "Logistic regression": {"type": "logistic"},
}
CALLS = 11


def seconds_for(caller: Caller, classifier: Json, seed: int) -> float:
    truth = {"truth": true_densities()} if classifier.get("type") == "bayes" else {}
    samples = overlapping(200, seed).dragged(CALLS)
    return caller.time_regions(sample.request(classifier) | truth for sample in samples)[0]


def main() -> None:
    with Server() as server:
        caller = Caller(server)
        # Each seed goes through all the classifiers, so a slow spell hits them alike.
        by_seed = [
            [seconds_for(caller, classifier, seed) for classifier in CLASSIFIERS.values()]
            for seed in SEEDS
        ]
    times = [mean(seconds) for seconds in zip(*by_seed, strict=True)]
    print_table(
        ["Classifier", "Time", "Over Euclidean"],
        (
            [name, ms(seconds), f"{seconds / times[0]:.2f}"]
            for name, seconds in zip(CLASSIFIERS, times, strict=True)
        ),
    )


if __name__ == "__main__":
    main()

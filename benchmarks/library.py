"""`boundary_lab.regions` on scikit-learn's models, beside their `predict` on dense grids."""

import time
import warnings
from collections.abc import Callable
from statistics import mean, median
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.accuracy import PROBES, wrong_share
from benchmarks.markdown import ms, print_table
from benchmarks.scenes import NAMES, REACH, SEEDS, VIEW, overlapping
from boundary_lab import regions
from boundary_lab.arrays import Floats, Ints

Predict = Callable[[Floats], Ints]

MODELS = {
    "SVC": SVC(),
    "Network": MLPClassifier(random_state=0),
    "Forest of 100": RandomForestClassifier(random_state=0),
}
# The grid goes to `predict` in pieces, which is quicker than all at once. A forest pays for each.
PIECES = {"SVC": 32, "Network": 32, "Forest of 100": 8}
POINTS = 200
CALLS = 5


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def on_grid(predict: Predict, nodes: int, codes: Ints, pieces: int) -> tuple[float, float]:
    """The time of `predict` alone, and the wrong area if each node colours its own pixel."""
    centres = REACH * ((2 * np.arange(nodes) + 1) / nodes - 1)
    grid = np.stack(np.meshgrid(centres, centres, indexing="ij"), axis=-1).reshape(-1, 2)
    seconds, labels = timed(lambda: [predict(part) for part in np.array_split(grid, pieces)])
    column, row = ((PROBES / REACH + 1) / 2 * nodes).astype(int).T
    return seconds, float(np.mean(np.concatenate(labels)[column * nodes + row] != codes))


def at_probes(predict: Predict) -> Ints:
    return np.concatenate([predict(part) for part in np.split(PROBES, 20)])


def compare(name: str, seed: int) -> tuple[float, ...]:
    sample = overlapping(POINTS, seed)
    model = clone(MODELS[name]).fit(sample.points, sample.codes)
    codes = at_probes(model.predict)
    runs = [
        timed(lambda: regions(model, sample.points, view=[*VIEW.values()])) for _ in range(CALLS)
    ]
    wrong = wrong_share({NAMES[code]: shape for code, shape in runs[0][1].items()}, codes)
    seconds = median(seconds for seconds, _ in runs)
    fine, coarse = (on_grid(model.predict, nodes, codes, PIECES[name]) for nodes in (1024, 100))
    return seconds, wrong, *fine, coarse[1]


def row(name: str) -> list[str]:
    results = np.array([compare(name, seed) for seed in SEEDS])
    seconds, wrong, grid_seconds, grid_wrong, coarse_wrong = results.T
    speeds, errors = grid_seconds / seconds, wrong / grid_wrong
    return [
        name,
        f"{ms(mean(seconds))}, {mean(wrong):.3%}",
        f"{ms(mean(grid_seconds))}, {mean(grid_wrong):.3%}",
        f"{mean(coarse_wrong):.3%}",
        f"{mean(speeds):.0f} ({min(speeds):.0f} to {max(speeds):.0f})",
        f"{mean(errors):.2f} ({min(errors):.2f} to {max(errors):.2f})",
    ]


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    headings = ["Model", "`regions`", "1024² grid", "100² grid"]
    # CPU time counts threads that only spin, so both sides get one.
    with threadpool_limits(1):
        print_table(
            [*headings, "Times as fast as 1024²", "Wrong area over that of 1024²"],
            map(row, MODELS),
        )


if __name__ == "__main__":
    main()

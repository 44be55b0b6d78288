"""`boundary_lab.plot` of other frameworks' models, beside the grid that their users write."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import lightgbm as lgb
import numpy as np
import xgboost as xgb
from matplotlib.axes import Axes
from threadpoolctl import threadpool_limits

import boundary_lab as bl
from benchmarks.plots import rendered
from benchmarks.support.figures import least_times, ms, print_table
from benchmarks.support.scenes import overlapping
from boundary_lab.arrays import Floats, Ints
from tests.support.pytorch import pytorch

Predict = Callable[[Floats], Any]


def models(X: Floats, y: Ints) -> Iterator[tuple[str, Any, Predict]]:
    """Each with a function that gives a column for each class."""
    options = {"objective": "multi:softprob", "num_class": y.max() + 1, "nthread": 1}
    booster = xgb.train(options, xgb.DMatrix(X, y), 100)
    yield "XGBoost, 100 rounds", booster, booster.inplace_predict
    options |= {"objective": "multiclass", "verbose": -1}
    light = lgb.train(options, lgb.Dataset(X, y), 100)
    yield "LightGBM, 100 rounds", light, light.predict

    torch = pytorch()
    nn, rows = torch.nn, torch.tensor(X).float()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    layers = nn.Linear(2, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU()
    module = nn.Sequential(*layers, nn.Linear(128, y.max() + 1))
    optimiser = torch.optim.Adam(module.parameters(), 0.01)
    for _ in range(100):
        optimiser.zero_grad()
        nn.functional.cross_entropy(module(rows), torch.tensor(y)).backward()
        optimiser.step()
    logits = torch.no_grad()(lambda rows: module(torch.tensor(rows).float()).numpy())
    yield "PyTorch, 2 × 128 units", module, logits


def grid(predict: Predict, X: Floats, y: Ints, side: int, ax: Axes) -> None:
    across, up = np.meshgrid(*np.linspace(X.min(axis=0) - 1, X.max(axis=0) + 1, side).T)
    labels = predict(np.column_stack([across.ravel(), up.ravel()])).argmax(axis=1)
    ax.contourf(across, up, labels.reshape(across.shape), alpha=0.3)
    ax.scatter(X[:, 0], X[:, 1], c=y, edgecolors="white")


def row(name: str, model: object, predict: Predict, X: Floats, y: Ints) -> list[str]:
    times = least_times(
        lambda: rendered(partial(bl.plot, model, X, y)),
        lambda: rendered(partial(grid, predict, X, y, 100)),
        lambda: rendered(partial(grid, predict, X, y, 500)),
        rounds=3,
    )
    return [name, *map(ms, times)]


def main() -> None:
    sample = overlapping(500, seed=7)
    data = sample.points, sample.codes
    with threadpool_limits(1):
        print_table(
            ["Model", "`plot`", "A 100² grid", "A 500² grid"],
            (row(*model, *data) for model in models(*data)),
        )


if __name__ == "__main__":
    main()

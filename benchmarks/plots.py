"""`boundary_lab.plot` beside what scikit-learn's users write instead, and the other functions.

It needs the tables in `../shared`.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from mlxtend.plotting import plot_decision_regions
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import boundary_lab as bl
from benchmarks.library import Model
from benchmarks.support.figures import least_times, ms, print_table
from benchmarks.support.scenes import overlapping
from boundary_lab.arrays import Floats, Ints
from tests.support.shared import DATA

MODELS = {
    "Logistic": LogisticRegression(max_iter=1000),
    "SVC": SVC(),
    "Forest": RandomForestClassifier(random_state=0),
}
SIZES = 200, 10_000, 100_000
# A model is fitted to at most so many of the rows, or the benchmark would take many minutes.
FITTED = 2000


def rendered(draw: Callable[..., object]) -> None:
    figure = Figure()
    draw(ax=figure.subplots())
    FigureCanvasAgg(figure).draw()  # type: ignore[no-untyped-call]


def display(model: Model, X: Floats, y: Ints, ax: Axes) -> None:
    DecisionBoundaryDisplay.from_estimator(model, X, response_method="predict", alpha=0.3, ax=ax)
    ax.scatter(X[:, 0], X[:, 1], c=y, edgecolors="white")


def by_mlxtend(model: Model, X: Floats, y: Ints, ax: Axes) -> None:
    plot_decision_regions(X, y, model, ax=ax)


def contour(model: Model, X: Floats, y: Ints) -> go.Figure:
    """The same in Plotly, on the same grid."""
    across, up = np.linspace(X.min(axis=0) - 1, X.max(axis=0) + 1, 100).T
    labels = model.predict(np.reshape(np.meshgrid(across, up), (2, -1)).T).reshape(100, 100)
    points = [go.Scattergl(x=X[y == at, 0], y=X[y == at, 1], mode="markers") for at in np.unique(y)]
    return go.Figure([go.Contour(x=across, y=up, z=labels), *points])


def sliced(model: Model, X: pd.DataFrame, y: Ints, two: list[str], ax: Axes) -> None:
    """That display takes only two features, so this holds the others at their commonest values."""
    across, up = np.meshgrid(*np.linspace(X[two].min(), X[two].max(), 100).T)
    rows = X.mode().iloc[[0] * across.size].assign(**{two[0]: across.ravel(), two[1]: up.ravel()})
    ax.contourf(across, up, model.predict(rows).reshape(across.shape), alpha=0.3)
    ax.scatter(X[two[0]], X[two[1]], c=y, edgecolors="white")


def two_features(name: str, size: int) -> list[str]:
    sample = overlapping(size, seed=7)
    model = clone(MODELS[name]).fit(sample.points[:FITTED], sample.codes[:FITTED])
    given = model, sample.points, sample.codes
    times = least_times(
        lambda: rendered(partial(bl.plot, *given)),
        lambda: rendered(partial(display, *given)),
        lambda: rendered(partial(by_mlxtend, *given)),
        lambda: rendered(lambda ax: None),
        lambda: bl.plot(*given).to_json(),
        lambda: contour(*given).to_json(),
        lambda: model.predict(sample.points),
        rounds=5 if size < FITTED else 2,
    )
    return [name, f"{size:,}", *map(ms, times)]


def tables() -> Iterator[tuple[str, pd.DataFrame, Any, list[str]]]:
    """Each with its labels, and two columns of numbers."""
    titanic = pd.read_csv(DATA / "tables" / "titanic.csv")
    features = ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]
    yield "Titanic", titanic[features], titanic["Survived"], ["Age", "Fare"]
    adult = pd.read_csv(DATA / "tables" / "adult-test.csv", header=None).add_prefix("c")
    yield "Adult", adult.iloc[:, :-1], pd.factorize(adult["c14"])[0], ["c0", "c12"]
    X, y = load_digits(return_X_y=True, as_frame=True)
    yield "Digits", X, y, ["pixel_3_4", "pixel_5_3"]


def on_table(table: tuple[str, pd.DataFrame, Any, list[str]], name: str) -> list[str]:
    title, X, y, two = table
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    model = make_pipeline(columns, clone(MODELS[name])).fit(X[:FITTED], y[:FITTED])
    times = least_times(
        lambda: rendered(partial(bl.plot, model, X, y)),
        lambda: rendered(partial(bl.plot, model, X, y, features=two)),
        lambda: rendered(partial(sliced, model, X, y, two)),
        rounds=2,
    )
    times += least_times(lambda: bl.nearest_change(model, X, X.iloc[[5]]), rounds=1)
    return [title, name, *map(ms, times)]


def import_row(statement: str) -> list[str]:
    """In a new process that has a model already."""
    script = f"import sklearn.svm, time; t = time.process_time(); {statement}"
    command = [sys.executable, "-c", f"{script}; print(time.process_time() - t)"]
    return [f"`{statement}`", ms(min(float(subprocess.check_output(command)) for _ in range(2)))]


def main() -> None:
    in_matplotlib = "Matplotlib", "The display", "mlxtend", "Empty axes"
    with threadpool_limits(1):
        print_table(
            ["Model", "Points", *in_matplotlib, "Plotly", "A contour", "`predict(X)`"],
            (two_features(name, size) for name in MODELS for size in SIZES),
        )
        print_table(
            ["Table", "Model", "Best plane", "Slice", "A slice by hand", "`nearest_change`"],
            (on_table(table, name) for table in tables() for name in MODELS),
        )
        print_table(
            ["Table", "`link` of 300 rows"],
            (
                [title, *map(ms, least_times(partial(bl.link, X[:300], y[:300]), rounds=2))]
                for title, X, y, _ in tables()
            ),
        )
    statements = [
        "import boundary_lab",
        "from boundary_lab import plot",
        "import sklearn.inspection",
    ]
    print_table(["Statement", "Time"], map(import_row, statements))


if __name__ == "__main__":
    main()

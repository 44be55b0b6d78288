"""Someone else's trees are read for their exact regions, but `predict` has the last word."""

import numpy as np
import pandas as pd
import pytest
import shapely
from shapely.geometry import shape
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from boundary_lab.library import regions as tracing
from boundary_lab.library.trees import leaves
from tests.support.tiling import check_tiling, strays

RANDOM = np.random.default_rng(3)
Y = np.arange(120) % 3
X = RANDOM.normal(size=(120, 4)) + np.array([[-1, 0, 1, 0], [1, 0, 0, 1], [0, 1.5, 0, 0]])[Y]
VIEW = np.array([[-3.0, 3.0], [-2.5, 4.0]])
FOREST = RandomForestClassifier(10, random_state=0)
MODELS = {
    "tree": DecisionTreeClassifier(random_state=0),
    "forest": FOREST,
    "weighted": clone(FOREST).set_params(class_weight={0: 3, 1: 1}, min_samples_leaf=3),
    "extra": ExtraTreesClassifier(5, random_state=0),
    "boosting": GradientBoostingClassifier(n_estimators=10, random_state=0),
    "histograms": HistGradientBoostingClassifier(max_iter=8, min_samples_leaf=5),
    "AdaBoost": AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=2), n_estimators=8, random_state=0
    ),
    "bagging": BaggingClassifier(max_features=2, bootstrap_features=True, random_state=0),
    "scaled": make_pipeline(StandardScaler(), "passthrough", clone(FOREST)),
    "reversed": make_pipeline(FunctionTransformer(lambda rows: -rows[:, ::-1]), clone(FOREST)),
    "searched": GridSearchCV(make_pipeline(StandardScaler(), FOREST), {}, cv=2),
}


@pytest.fixture
def only_read(monkeypatch):
    for tracer in ("trace_in_few_calls", "trace_boxes"):
        monkeypatch.setattr(tracing, tracer, lambda *_, **__: pytest.fail("it was traced"))


def wrong_places(regions, predict, view=VIEW):
    """Of 20,000 at random."""
    check_tiling(regions, dict(zip("xy", np.array(view).tolist(), strict=True)))
    places = np.random.default_rng(0).uniform(*np.transpose(view), (20_000, 2))
    labels = np.asarray(predict(places))
    inside = [shapely.contains_xy(shape(regions[key]), places[labels == key]) for key in regions]
    return len(places) - np.concatenate(inside).sum()


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("classes", "features"), [(3, 2), (2, 4)])
def test_their_regions_are_exact(name, classes, features, only_read):
    rows, held = X[:, :features], [0.2, -0.4][: features - 2]
    model = clone(MODELS[name]).fit(rows, Y % classes)
    regions = bl.regions(model, rows, features=[1, 0], at=held, view=VIEW)

    def predict(places):
        return model.predict(np.c_[places[:, ::-1], np.tile(held, (len(places), 1))])

    assert wrong_places(regions, predict) <= 1


@pytest.mark.parametrize("name", ["forest", "histograms"])
def test_a_slice_at_a_gap_goes_the_way_of_gaps(name, only_read):
    rows = X[:, :3].copy()
    rows[(Y == 1) & (X[:, 3] > 0.5), 2] = np.nan
    rows[:20, 0] = np.nan
    model = clone(MODELS[name]).fit(rows, Y)
    regions = bl.regions(model, rows, at={2: None}, view=VIEW)
    assert wrong_places(regions, lambda at: model.predict(np.c_[at, at[:, 0] * np.nan])) <= 1


def test_a_frame_with_text_off_the_axes(only_read):
    table = pd.DataFrame({"a": X[:, 0], "kind": np.where(X[:, 2] > 0, "u", "v"), "b": X[:, 1]})
    columns = make_column_transformer((OneHotEncoder(), ["kind"]), (StandardScaler(), ["b", "a"]))
    model = make_pipeline(columns, clone(FOREST)).fit(table, np.array(["z", "y", "x"])[Y])
    regions = bl.regions(
        model, table.iloc[:, ::-1], features=["a", "b"], at={"kind": "v"}, view=VIEW
    )

    def predict(places):
        return model.predict(pd.DataFrame(places, columns=["a", "b"]).assign(kind="v"))

    assert wrong_places(regions, predict) <= 1


def test_borders_lie_where_single_precision_puts_them(only_read):
    # Times in seconds, which single precision rounds to whole multiples of 128.
    rows, view = 1.7e9 + 1000 * X[:, :2], 1.7e9 + 1000 * VIEW
    model = clone(FOREST).fit(rows, Y)
    regions = bl.regions(model, rows, view=view)
    assert wrong_places(regions, model.predict, view) <= 1


def test_a_tie_goes_as_the_model_has_it(only_read):
    rows = np.array([[0, 0], [0, 0], [1, 1], [2, 2], [1, 1], [2, 2]])
    model = clone(MODELS["boosting"]).fit(rows, [0, 1, 0, 1, 0, 1])
    assert (model.decision_function(rows[:1]), model.predict(rows[:1])) == (0, 1)
    assert wrong_places(bl.regions(model, rows, view=VIEW), model.predict) <= 1


def test_rows_on_a_threshold_lie_in_their_own_region(only_read):
    rows = (2 * X[:, :2]).round()
    model = clone(FOREST).fit(rows, Y)
    assert strays(bl.regions(model, rows), rows, model.predict(rows)) == []


def test_a_large_forest_is_read_in_parts_and_its_crowded_cuts_are_merged(monkeypatch, only_read):
    monkeypatch.setattr(leaves, "_VALUES_AT_ONCE", 5000)
    rows = np.random.default_rng(0).normal(size=(1500, 2))
    labels = rows[:, 0] + np.random.default_rng(1).normal(size=1500) > 0
    model, view = ExtraTreesClassifier(5, random_state=0).fit(rows, labels), [(-4, 4)] * 2
    regions = bl.regions(model, rows, view=view)
    on_grid = np.random.default_rng(0).uniform(-4, 4, (20_000, 2))
    on_grid = (model.predict(on_grid) != model.predict((on_grid * 128 // 1 + 0.5) / 128)).sum()
    assert wrong_places(regions, model.predict, view) < on_grid
    assert strays(regions, rows, model.predict(rows)) == []


def test_a_picture_that_suits_logarithmic_axes_is_exact_too(decades, only_read):
    _, rows, labels = decades
    model = clone(FOREST).fit(rows, labels)
    (boundary,) = bl.plot(model, rows, labels).select_traces({"meta": "boundary"})
    trees = [one.tree_ for one in model.estimators_]
    cuts = np.concatenate([one.threshold[one.feature == 0] for one in trees])
    across = boundary.x[(boundary.x > rows[:, 0].min()) & (boundary.x < rows[:, 0].max())]
    assert np.abs(across[:, None] / cuts - 1).min(axis=1).max() < 1e-3


OVERRIDES = {
    "an island": lambda own, rows: np.where(np.hypot(*(rows - [2, 3]).T) < 0.2, 0, own(rows)),
    "an island about a row": lambda own, rows: np.where(
        np.hypot(*(rows - X[1, :2]).T) < 0.04, (own(rows) + 1) % 3, own(rows)
    ),
    "a slight shift": lambda own, rows: own(rows + 0.01),
    "other labels": lambda own, rows: 2 - own(rows),
}


@pytest.mark.parametrize("name", OVERRIDES)
def test_a_subclass_gets_the_regions_of_its_own_predict(name):
    class Own(GradientBoostingClassifier):
        def predict(self, X):
            return OVERRIDES[name](super().predict, X)

    model = Own(n_estimators=3, max_depth=2, random_state=0).fit(X[:, :2], Y)
    regions = bl.regions(model, X[:, :2], view=VIEW)
    traced = bl.regions(model.predict, X[:, :2], view=VIEW)
    assert wrong_places(regions, model.predict) <= wrong_places(traced, model.predict) + 2
    near = X[1, :2] + [0.02, 0]
    assert strays(regions, [near], model.predict(near[None])) == []


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(PCA(), FOREST),
        make_pipeline(FunctionTransformer(np.abs), FOREST),
        # Along the window's own sides, this looks like no change at all.
        make_pipeline(
            FunctionTransformer(lambda at: at + np.prod(at - VIEW[:, 0], axis=1)[:, None] / 50),
            FOREST,
        ),
        FixedThresholdClassifier(FOREST, threshold=0.25),
        BaggingClassifier(LogisticRegression(), random_state=0),
    ],
    ids=["turned", "folded", "bent", "threshold", "no trees"],
)
def test_trees_that_do_not_tell_the_regions_are_traced(model):
    model = clone(model).fit(X[:, :2], Y == 0)
    read, traced = (bl.regions(one, X[:, :2], view=VIEW) for one in (model, model.predict))
    assert wrong_places(read, model.predict) <= 1.2 * wrong_places(traced, model.predict) + 2

"""`regions` agrees with the model's own `predict`, whatever the model and the data look like."""

import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import shapely
from shapely.geometry import shape
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    SplineTransformer,
    StandardScaler,
)
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from boundary_lab import models
from tests.support.tiling import check_tiling, strays

X = np.random.default_rng(1).normal(size=(90, 2))
Y = (X[:, 0] > X[:, 1] ** 2 - 0.5).astype(int)
WIDE = np.c_[X, X**2]


def bounds(regions):
    left, bottom, right, top = shapely.total_bounds([shape(one) for one in regions.values()])
    return [left, right], [bottom, top]


def agreement(regions, predict):
    """The share of random places in the view that lie in the region of their own label."""
    across, up = bounds(regions)
    check_tiling(regions, {"x": across, "y": up})
    places = np.random.default_rng(0).uniform(*np.array([across, up]).T, (3000, 2))
    labels = np.asarray(predict(places))
    inside = [shapely.contains_xy(shape(regions[key]), places[labels == key]) for key in regions]
    return np.concatenate(inside).sum() / len(places)


def frames(X, names, **held):
    """From places on two axes to whole rows."""
    return lambda places: pd.DataFrame(held | dict(zip(names, places.T, strict=True)))[X.columns]


@pytest.mark.parametrize(
    "model",
    [
        SVC(),
        RandomForestClassifier(20, random_state=0),
        KMeans(4, random_state=0),
        models.KNeighborsClassifier(k=3),
        make_pipeline(StandardScaler(), models.GaussianClassifier()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_the_regions_are_the_models_own_and_leave_it_unchanged(model):
    before = pickle.dumps(model.fit(X, Y))
    regions = bl.regions(model, X.tolist())
    assert pickle.dumps(model) == before
    assert agreement(regions, model.predict) > 0.995
    json.dumps(regions)


@pytest.mark.parametrize("labels", [[3, 10], [1.0, 2.0], [False, True], ["no", "yes"]], ids=str)
def test_the_keys_are_the_models_own_labels(labels):
    regions = bl.regions(SVC().fit(X, np.array(labels)[Y]), X)
    assert [(key, type(key)) for key in regions] == [(one, type(one)) for one in labels]


def test_a_function_in_a_view_of_its_own_is_never_called_with_nothing():
    def ring(rows):
        assert len(rows)
        return np.where(abs(np.hypot(*(rows - 50).T) - 2) < 1, "ring", "rest")[:, None]

    regions = bl.regions(ring, X, view=[(46, 54), (45, 55)])
    assert bounds(regions) == ([46, 54], [45, 55])
    assert shape(regions["ring"]).area == pytest.approx(8 * np.pi, rel=1e-3)
    assert len(regions["ring"]["coordinates"][0]) == 2


def test_a_label_that_wins_nowhere_has_an_empty_region():
    regions = bl.regions(LogisticRegression().fit(X, Y), X, view=[(9, 10), (0, 1)])
    assert regions[0] == {"type": "MultiPolygon", "coordinates": []}


def test_the_margin_is_in_each_features_own_unit():
    scaled = X * [1e-3, 1e5]
    model = make_pipeline(StandardScaler(), SVC()).fit(scaled, Y)
    regions = bl.regions(model, scaled)
    assert np.ptp(bounds(regions), axis=1) == pytest.approx(1.2 * np.ptp(scaled, axis=0))
    assert agreement(regions, model.predict) > 0.999
    level = bl.regions(lambda rows: rows[:, 0] > 0, [[-1, 0.004], [1, 0.004]])
    assert bounds(level)[1] == pytest.approx([0.002, 0.006])


def test_the_margin_stays_above_0_if_the_model_takes_a_logarithm(decades):
    linear, rows, labels = decades
    model = make_pipeline(FunctionTransformer(np.log), LogisticRegression()).fit(rows, labels)
    regions = bl.regions(model, rows)
    assert np.min(bounds(regions), axis=1) == pytest.approx(rows.min(axis=0) / 2)
    assert strays(regions, rows, model.predict(rows)) == []
    assert (np.min(bounds(bl.regions(linear, rows)), axis=1) < 0).all()


def test_there_is_no_margin_if_the_model_fails_beyond_x(decades):
    _, rows, labels = decades
    model = make_pipeline(SplineTransformer(extrapolation="error"), LogisticRegression())
    regions = bl.regions(model.fit(rows, labels), rows)
    assert np.ptp(bounds(regions), axis=1) == pytest.approx(np.ptp(rows, axis=0))
    assert len(bl.plot(model, rows, labels, confidence=True, levels=True).data) > 2


def test_a_slice_is_at_the_medians_however_the_columns_come(wine):
    model, X, y = wine
    names = ["flavanoids", "alcohol"]
    regions = bl.regions(model, X, features=names)
    rows = frames(X, names, **X.median())
    assert agreement(regions, lambda places: model.predict(rows(places))) > 0.999
    assert bl.regions(model, X.assign(kind=y).iloc[:, ::-1], features=names) == regions
    assert bl.regions(model, X.iloc[:, ::-1], features=[6, -1]) == regions
    assert bl.regions(model, X.to_numpy(), features=names) == regions
    on_arrays = make_pipeline(StandardScaler(), SVC()).fit(X.to_numpy(), y)
    assert bl.regions(on_arrays, X, features=names) == regions


@pytest.mark.parametrize(
    "at",
    [
        {"c": 1, 3: 0.5},
        [1, 0.5],
        [9, 9, 1, 0.5],
        pd.Series([0.5, 1, 9, 9], ["d", "c", "a", "b"]),
        pd.DataFrame({"d": [0.5], "c": [1]}),
    ],
    ids=["dict", "others", "row", "series", "frame"],
)
def test_at_moves_the_slice(at):
    table = pd.DataFrame(WIDE, columns=list("abcd"))
    regions = bl.regions(lambda rows: rows.a > rows.c - 2 * rows.d + 0.25, table, at=at)
    assert shape(regions[True]).bounds[0] == pytest.approx(0.25, abs=2e-3)


def test_the_default_axes_are_features_that_at_does_not_hold():
    def rule(rows):
        return rows[:, 2] > rows[:, 0] + rows[:, 1]

    assert shape(bl.regions(rule, WIDE, at={0: 1, 1: 1})[True]).bounds[0] == pytest.approx(
        2, abs=2e-3
    )
    bands = bl.regions(rule, WIDE[:, :3], at={0: 1, 1: 1})
    assert shape(bands[True]).bounds[::3] == pytest.approx((2, 1))


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(random_state=0),
        make_pipeline(StandardScaler(), DecisionTreeClassifier(random_state=0)),
        RandomForestClassifier(10, random_state=0),
    ],
    ids=["tree", "pipeline", "forest"],
)
@pytest.mark.parametrize(("size", "features"), [(1000, 2), (3000, 2), (3000, 1)])
def test_every_row_lies_in_the_region_of_its_own_label(model, size, features):
    points, labels = make_moons(size, noise=0.3, random_state=0)
    rows = points[:, :features]
    regions = bl.regions(model.fit(rows, labels), rows)
    points[:, features:] = 0.5
    assert strays(regions, points, model.predict(rows)) == []
    assert agreement(regions, lambda places: model.predict(places[:, :features])) > 0.99


def test_rows_in_the_plane_of_a_slice_do_too():
    points, labels = make_moons(6000, noise=0.3, random_state=0)
    rows = np.c_[points, np.arange(6000) % 3 == 1]
    forest, in_plane = RandomForestClassifier(5, random_state=0).fit(rows, labels), rows[1::3]
    regions = bl.regions(forest, rows, at={2: 1})
    assert strays(regions, in_plane[:, :2], forest.predict(in_plane)) == []


def test_text_and_codes_are_held_at_values_that_occur(houses):
    model, X, _ = houses
    held = {"town": "Bath", "rooms": 2, "garden": True, "heating": X.heating.mode()[0]}
    for at in ({}, {"town": "Cork", "garden": False}):
        rows = frames(X, ["area", "age"], **held | at)
        regions = bl.regions(model, X, at=at)
        assert agreement(regions, lambda places, rows=rows: model.predict(rows(places))) > 0.999


def test_a_function_gets_what_it_was_given_and_may_change_it(houses):
    _, table, _ = houses

    def rule(rows):
        assert rows.dtypes.equals(table.dtypes)
        assert rows.index.is_unique
        return rows.town == "Cork"

    assert shape(bl.regions(rule, table, features=["town", "age"])[True]).bounds[::2] == (
        pytest.approx((1.5, 2.5), abs=1e-3)
    )

    def network(rows):
        assert rows.dtype == np.float32
        rows -= 1
        return rows[:, 0] > 0

    single = X.astype(np.float32)
    assert shape(bl.regions(network, single)[True]).bounds[0] == pytest.approx(1, abs=2e-3)
    assert (single == X.astype(np.float32)).all()


def test_a_model_may_list_its_columns_with_underscores_for_spaces():
    def rule(rows):
        assert list(rows) == ["b c", "a"]
        return rows["b c"] > 1

    rule.feature_names_in_ = np.array(["b_c", "a"])
    regions = bl.regions(rule, pd.DataFrame(X, columns=["a", "b c"]))
    assert shape(regions[True]).bounds[1] == pytest.approx(1, abs=2e-3)


def test_rows_may_mix_text_and_numbers():
    rows = [["a", "x"], ["b", "x"], ["a", "y"], ["b", "y"]]
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier()).fit(rows, [0, 0, 0, 1])
    assert shape(bl.regions(model, rows)[1]).bounds == pytest.approx((0.5, 0.5, 1.5, 1.5), abs=1e-3)
    mixed = bl.regions(lambda rows: rows[:, 1] > 2, [["a", 1, 0], ["a", 3, None], ["b", 4, 1]])
    assert shape(mixed[True]).bounds[0] == pytest.approx(2, abs=2e-3)


@pytest.mark.parametrize("form", [np.array, lambda rows: pd.DataFrame(rows, columns=["a", "b"])])
def test_numbers_that_are_encoded_hold_up_to_the_next(form):
    rows = form(np.c_[np.repeat([1, 2, 4], 30), X[:, 1]])
    columns = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), [0]))
    search = GridSearchCV(make_pipeline(columns, LogisticRegression()), {}, cv=2)
    regions = bl.regions(search.fit(rows, np.repeat([0, 1, 0], 30)), rows)
    assert shape(regions[1]).bounds[::2] == pytest.approx((1.5, 3), abs=2e-3)
    assert bounds(regions)[0] == [0.5, 5]


def encoding(columns, **options):
    encoder = make_column_transformer((OneHotEncoder(**options), columns), remainder="passthrough")
    return make_pipeline(encoder, LogisticRegression())


WRAPPERS = {
    "calibrated": lambda model: CalibratedClassifierCV(model, cv=2),
    "frozen": FrozenEstimator,
    "voting": lambda model: VotingClassifier([("only", model)]),
    "one against the rest": OneVsRestClassifier,
    "imputed": lambda model: make_pipeline(SimpleImputer(), model),
}
CODED, CODED_Y = np.c_[np.tile([1, 2, 4], 30), X[:, 1]], np.tile([0, 1, 0], 30)


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("unknown", ["ignore", "error"])
@pytest.mark.parametrize(
    "rows", [CODED, pd.DataFrame(CODED, columns=["a", "b"])], ids=["array", "frame"]
)
def test_an_encoder_counts_whatever_wraps_it(wrapper, unknown, rows):
    inner = encoding([0], handle_unknown=unknown).fit(rows, CODED_Y)
    model = WRAPPERS[wrapper](inner).fit(rows, CODED_Y)
    for one in (model, lambda rows: model.predict(rows)):
        assert shape(bl.regions(one, rows)[1]).bounds[::2] == pytest.approx((1.5, 3), abs=2e-3)


def test_an_encoder_gives_the_values_that_x_lacks():
    rows = pd.DataFrame(CODED, columns=["a", "b"])
    model = CalibratedClassifierCV(encoding(["a"], handle_unknown="ignore")).fit(rows, CODED_Y)
    regions = bl.regions(model, rows[rows.a != 2])
    assert shape(regions[1]).bounds[::2] == pytest.approx((1.5, 3), abs=2e-3)


def test_whole_numbers_that_are_not_encoded_stay_numbers():
    assert shape(bl.regions(lambda rows: rows[:, 0] > 1, CODED)[True]).bounds[0] == pytest.approx(
        1, abs=2e-3
    )
    # The second column has the very values that the first one's encoder knows.
    rows = np.c_[CODED[:, 0], np.repeat([1, 2, 4], 30)]
    model = encoding([0]).fit(rows, rows[:, 1] > 1)
    regions = bl.regions(model, rows, features=[1], at={0: 2})
    assert (
        agreement(regions, lambda places: model.predict(np.c_[np.full(3000, 2), places[:, 0]])) == 1
    )
    assert bounds(regions)[0] == pytest.approx([0.7, 4.3])


def test_one_feature_gives_bands():
    regions = bl.regions(lambda rows: abs(rows[:, 0]) < 0.5, X[:, :1], view=(-2, 2))
    assert shape(regions[True]).bounds == pytest.approx((-0.5, 0, 0.5, 1), abs=1e-8)
    assert agreement(regions, lambda places: abs(places[:, 0]) < 0.5) == 1


FITTED = SVC().fit(X, Y)
NAMED = SVC().fit(pd.DataFrame(X, columns=["a", "b"]), Y)


@pytest.mark.parametrize(
    ("model", "rows", "options", "advice"),
    [
        (SVC(), X, {}, "SVC is not fitted yet; fit it first, or pass y"),
        (models.LogisticRegression(), X, {}, "not fitted yet"),
        (SVC, X, {}, "pass a fitted model"),
        (X, FITTED, {}, "X is a model"),
        (StandardScaler().fit(X), X, {}, "has no `predict`"),
        (make_pipeline(LinearRegression()).fit(X, Y), X, {}, "is a regressor"),
        (lambda rows: rows[:, 0], X, {}, "as a regressor would"),
        (lambda rows: rows > 0, X, {}, "neither probabilities nor scores"),
        (lambda rows: rows[:3, 0] > 0, X, {}, "many rows at once, or one row"),
        (lambda rows: np.where(rows[:, 0] > 0, 1, np.nan), X, {}, "gave NaN"),
        (FITTED, X[:, 0], {}, "reshape"),
        (FITTED, [], {}, "a row for each point"),
        (FITTED, [[1, 2], [3]], {}, "differ in length"),
        (FITTED, WIDE, {}, "fitted on 2 features, but X has 4"),
        (NAMED, pd.DataFrame(X, columns=["a", "c"]), {}, "X lacks 'b'"),
        (NAMED, X, {"features": ["a", "z"]}, "'z' is not one of .* use 'a', 'b'"),
        (FITTED, X, {"features": [0, 2]}, "2 is not one of"),
        (FITTED, X, {"features": [0, 0]}, "different columns"),
        (FITTED, X, {"features": 0, "at": [1, 2, 3]}, "a whole row of 2"),
        (FITTED, X, {"features": 0, "at": {1: "a"}}, "holds numbers"),
        (FITTED, X, {"at": {0: 1, 1: 1}}, "holds every feature"),
        (FITTED, X, {"view": [0, 1]}, "for each axis"),
        (FITTED, X, {"view": [(0, np.inf), (0, 1)]}, "finite"),
        (FITTED, X, {"view": [(1, 0), (0, 1)]}, "from low to high"),
        (FITTED, X * [1, np.nan], {}, "x₂ has no values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_says_what_to_do(model, rows, options, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        bl.regions(model, rows, **options)


def test_nothing_loads_that_is_not_needed():
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["matplotlib", "pandas", "sklearn"]))
        import boundary_lab as bl
        assert "numpy" not in sys.modules and "plot" in dir(bl)
        X, y, rule = [[0, 0], [1, 1]], "a b".split(), lambda rows: rows[:, 0] > 0.5
        bl.plot(rule, X, y).to_html(), bl.regions(rule, X)
        assert "boundary_lab.api.registry" not in sys.modules
        bl.link(X, y)
        assert not {"fastapi", "starlette", "uvicorn"} & set(sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("features", [1, 2])
def test_where_a_model_gives_none_is_under_that_key(features):
    names = np.array(["accepted", "rejected"])[Y]
    model = models.LogisticRegression(reject=0.3).fit(X[:, :features], names)
    regions = bl.regions(model, X[:, :features])
    assert list(regions) == ["accepted", "rejected", None]
    assert agreement(regions, lambda places: model.predict(places[:, :features])) > 0.998


def test_our_own_tree_has_its_corners_on_its_thresholds():
    frame = pd.DataFrame(X * [1, 100], columns=["a", "b"])
    tree = models.DecisionTreeClassifier(max_depth=1).fit(frame, frame.b > 30)
    threshold = (frame.b[frame.b > 30].min() + frame.b[frame.b <= 30].max()) / 2
    above = shape(bl.regions(tree, frame[["b", "a"]])[True])
    assert above.bounds[0] == pytest.approx(threshold, abs=1e-4)

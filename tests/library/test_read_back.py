"""`X`, `y` and `model` of an explorer are what its page last reported."""

import httpx2
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

import boundary_lab as bl
from boundary_lab.api.registry import SPECS
from tests.support.browser import Lab

random = np.random.default_rng(0)
POINTS, QUERIES = random.normal(size=(40, 2)).round(2), random.normal(size=(300, 2))
CODES = (POINTS[:, 0] + random.normal(size=40) > 0).astype(int)


def report(lab, request=None, turn=0, origins=None, **fields):
    """As the page does. A list that is not given is unchanged."""
    scene = httpx2.get(f"{lab.url}static/any/catalogue.json", trust_env=False).json()["scene"]
    body = {
        **{"page": "one", "turn": turn, "sceneNumber": 0, "origins": origins or {}},
        "scene": scene | {"points": {}, "labels": {}, "groups": {}, "held": []} | fields,
        "features": list(range(len(scene["features"]))),
        "request": request or {"classifier": {"type": "knn"}},
    }
    httpx2.post(f"{lab.url}api/v1/screen", json=body, trust_env=False).raise_for_status()


def test_a_table_that_is_left_alone_comes_back_as_it_was(houses):
    model, X, y = houses
    y = y.astype("category").rename("price")
    with bl.explore(X, y, model, show=False) as lab:
        pd.testing.assert_frame_equal(lab.X, X)
        pd.testing.assert_series_equal(lab.y, y)
        assert lab.model is model
    with bl.explore(X, y, show=False) as lab:
        assert clone(lab.model).fit(X, y).predict(X).tolist() == lab.model.predict(lab.X).tolist()


def test_polars_and_float32_keep_their_types():
    X = pl.DataFrame({"size": POINTS[:, 0], "kind": ["x", None, "y", "x"] * 10})
    with bl.explore(X, pl.Series("is_big", CODES == 1), show=False) as lab:
        assert (lab.X.equals(X), lab.y.dtype, lab.y.name) == (True, pl.Boolean, "is_big")
        assert lab.model.classes_.tolist() == [False, True]
    with bl.explore(POINTS.astype(np.float32), CODES.tolist(), show=False) as lab:
        assert (lab.X.dtype, lab.y.tolist()) == (np.float32, CODES.tolist())


def test_no_points_are_an_empty_table_and_no_model(houses):
    with bl.explore(show=False) as lab:
        assert (lab.X.shape, lab.y.shape, lab.X.dtype) == ((0, 2), (0,), np.float64)
        with pytest.raises(ValueError, match="no points; draw some"):
            _ = lab.model
    _, X, y = houses
    with bl.explore(X, y, show=False) as lab:
        report(lab, points=[], labels=[], origins={"remove": list(range(len(X)))})
        assert (list(lab.X), len(lab.X), len(lab.y)) == (list(X), 0, 0)


@pytest.mark.parametrize(("name", "labels"), [("7", [0, 1, 7]), ("new", ["0", "1", "new"])])
def test_a_new_class_has_one_type_with_the_others(name, labels):
    with bl.explore(POINTS, CODES, SVC(), show=False) as lab:
        classes = [{"name": one} for one in ("0", "1", name)]
        own = {"classifier": {"type": "own"}}
        report(lab, own, classes=classes, labels={"remove": [0], "insert": [2], "at": [0]})
        assert np.unique(lab.y).tolist() == lab.model.classes_.tolist() == labels


class NearestMean:
    """For arrays, and the labels 0 and 1."""

    def fit(self, X, y):
        self.means = np.array([X[y == code].mean(axis=0) for code in range(y.max() + 1)])

    def predict(self, X):
        return ((X[:, None] - self.means) ** 2).sum(axis=2).argmin(axis=1)


@pytest.mark.parametrize("is_fitted", [False, True])
def test_a_model_of_codes_comes_back_with_the_labels_on_screen(is_fitted):
    X, y = pd.DataFrame(POINTS, columns=["a", "b"]), np.array(["low", "high"])[CODES]
    model = SVC().fit(X, CODES) if is_fitted else NearestMean()
    with bl.explore(X, y, model, show=False) as lab:
        body = {"points": POINTS.tolist(), "labels": y.tolist(), "queries": POINTS.tolist()}
        body |= {"classifier": {"type": "own"}}
        shown = httpx2.post(f"{lab.url}api/v1/predict", json=body, trust_env=False).json()["labels"]
        assert lab.model.predict(lab.X).tolist() == shown
        assert lab.model.score(lab.X, lab.y) == np.mean(y == shown) > 0.6
        assert type(lab.model.model) is type(model)


def nearest(X, y, queries):
    return y[((queries[:, None] - X) ** 2).sum(axis=2).argmin(axis=1)]


@pytest.mark.parametrize("model", [NearestMean(), nearest])
@pytest.mark.parametrize("form", [pd.DataFrame, np.array])
def test_code_for_arrays_takes_the_x_that_comes_back(model, form):
    with bl.explore(form(POINTS), CODES, model, show=False) as lab:
        assert np.mean(lab.model.predict(lab.X) == CODES) > 0.6


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_x_has_the_columns_of_the_chosen_model_in_its_order(frame):
    X = frame({"a": POINTS[:, 0], "b": POINTS[:, 1], "c": QUERIES[:40, 0]})
    both = [SVC().fit(X[["c", "a"]], CODES), SVC()]
    with bl.explore(X, CODES, both, show=False) as lab:
        assert lab.model.score(lab.X, lab.y) == both[0].score(X[["c", "a"]], CODES)
        report(lab, {"classifier": {"type": "own2"}})
        assert lab.X.equals(X)


def test_a_report_that_was_overtaken_is_dropped():
    with bl.explore(POINTS, CODES, show=False) as lab:
        report(lab, turn=2, labels=[1] * 40)
        report(lab, turn=1, labels=[0] * 40)
    assert lab.y.tolist() == [1] * 40


@pytest.mark.parametrize("spec", [one for one in SPECS if one.options], ids=lambda one: one.type)
def test_our_model_decides_as_the_page_does(spec):
    # The page has "a" first, and numpy "B".
    y, is_held = np.array(["a", "B"])[CODES], np.arange(40) % 5 == 0
    request = {"classifier": {"type": spec.type}}
    # A forest's and a network's draws depend on the order of the classes.
    if spec.type in ("forest", "network"):
        y = np.char.lower(y)
    first, second = y[CODES == 0][0], y[CODES == 1][0]
    request |= {"priors": {first: 1, second: 2}, "loss": {first: {second: 5}}, "positive": first}
    with bl.explore(POINTS, y, show=False) as lab:
        report(lab, request, held=is_held.tolist())
        data = {"points": POINTS[~is_held].tolist(), "labels": y[~is_held].tolist()}
        body = request | data | {"queries": QUERIES.tolist()}
        answer = httpx2.post(f"{lab.url}api/v1/predict", json=body, trust_env=False).json()
        assert lab.model.predict(QUERIES).tolist() == answer["labels"]
        assert len(cross_val_score(lab.model, lab.X, lab.y, cv=2, error_score="raise")) == 2


@pytest.mark.long
def test_edits_in_the_served_page_come_back_under_their_rows_index(browser):
    X = pd.DataFrame({"a": [0.0, 2, 4, 6], "b": [0.0, 2, 0, 2]}, index=[30, 10, 40, 20])
    y = pd.Series([5, 5, 8, 8], index=X.index)
    with bl.explore(X, y, SVC(), show=False) as explorer:
        lab = Lab(browser.new_page(viewport={"width": 1366, "height": 768}), explorer.url).open()

        def wait_until(is_reported):
            while not is_reported():
                lab.page.wait_for_event("response")

        lab.click([2, 2], button="right").drag([4, 0], [4, 1]).click([1, 1], [3, 2])
        wait_until(lambda: len(explorer.X) == 5)
        expected = [[0, 0], [4, 1], [6, 2], [1, 1], [3, 2]]
        np.testing.assert_allclose(explorer.X, expected, atol=0.03)
        assert explorer.X.index.tolist() == [30, 40, 20, 41, 42]
        assert explorer.y.to_dict() == {30: 5, 40: 8, 20: 8, 41: 5, 42: 5}
        again = SVC().fit(explorer.X, explorer.y)
        np.testing.assert_allclose(explorer.model.dual_coef_, again.dual_coef_)

        count = len(lab.load("Blobs").gallery("Bayes optimal").click([0, 0]).scene["points"])
        wait_until(lambda: len(explorer.X) == count)
        places = [[-2, 1], [0, 1.5], [2, -1], [0, -1.5]]
        assert explorer.model.predict(places).tolist() == list(map(lab.drawn_at, places))
        assert lab.errors == []

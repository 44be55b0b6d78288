"""The server behind `explore`: whose requests it answers, and with which model."""

import pickle
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx2
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC

import boundary_lab as bl
from boundary_lab import models
from tests.support.explored import QUERIES, X, Y, named


def test_it_opens_on_the_users_own_fit_and_refits_a_copy_if_asked(start):
    model = SVC(class_weight={0: 1, 1: 3}).fit(X[:20], Y[:20])
    before, page = pickle.dumps(model), start(X, Y, model, refit=True)
    entry = page.catalogue["classifiers"][0]
    assert (entry["type"], entry["title"], entry["posteriors"]) == ("own", "SVC", False)
    first = page.predict()
    assert first["labels"] == named(model.predict(QUERIES))
    assert np.diff(first["scores"]).ravel() == pytest.approx(model.decision_function(QUERIES))
    assert "as you fitted it" in first["notes"][0]
    assert "differ from yours" in first["notes"][0]
    edited = page.predict(points=(X + 1).tolist())
    assert edited["labels"] == named(clone(model).fit(X + 1, Y).predict(QUERIES)) != first["labels"]
    assert (edited["notes"], pickle.dumps(model)) == ([], before)

    assert page.ask("explain", query=[3, 0])["risks"] is None
    assert page.ask("model")["counts"] == np.bincount(Y).tolist()
    errors = page.ask("evaluate", parts=["training", "leave_one_out", "roc"])
    assert errors["training"]["error"] == pytest.approx(1 - model.score(X, Y))
    assert "do not move it" in page.predict(priors={"0": 1, "1": 1})["notes"][1]
    refusal = page.ask("regions", 422, labels=["0"] * 60)
    assert refusal["cause"].startswith("your model raised ValueError: ")


@pytest.mark.parametrize(
    "model",
    [
        SVC().fit(X[:30], Y[:30]),
        LogisticRegression().fit(X, Y, sample_weight=1 + Y),
        RandomForestClassifier(5, random_state=np.random.RandomState(0)).fit(X[::-1], Y[::-1]),
        LogisticRegression().fit(X, Y).set_params(C=-1),
    ],
    ids=["other rows", "weights", "other draws", "cannot be fitted"],
)
def test_a_model_that_these_points_do_not_give_back_stays_fixed(start, model):
    page = start(X, Y, model)
    edited = page.predict(points=(X + 1).tolist())
    assert edited["labels"] == named(model.predict(QUERIES))
    assert "pass refit=True" in edited["notes"][0]
    assert page.ask("evaluate", parts=["cross_validation"])["cross_validation"] is None


def test_a_model_of_these_rows_in_another_order_is_refitted(start):
    page = start(X[::-1], Y[::-1], LogisticRegression().fit(X, Y))
    assert page.catalogue["classifiers"][0]["refittable"]
    assert page.predict()["notes"] == ["The model is as you fitted it, until an edit."]


def test_an_unfitted_pipeline_shows_its_codes_once_it_is_fitted(start):
    rows, labels = np.c_[np.tile([1, 2, 4], 20), X[:, 1]], np.tile([0, 1, 0], 20)
    encoder = make_column_transformer((OneHotEncoder(), [0]), remainder="passthrough")
    page = start(rows, labels, make_pipeline(encoder, LogisticRegression()))
    assert page.scene["view"][0] == [0.5, 5]
    moved = {"points": (rows + 0.1).tolist(), "queries": [[1.4, 0], [2.9, 0], [3.1, 0]]}
    assert page.ask("predict", **moved)["labels"] == ["0", "1", "0"]


def test_a_model_is_validated_only_if_it_can_be_refitted(start):
    model, parts = KNeighborsClassifier(7).fit(X, Y), ["cross_validation", "learning_curve", "roc"]
    page = start(X, Y, model)
    errors = page.ask("evaluate", parts=parts)
    split = PredefinedSplit(errors["cross_validation"]["assignment"])
    assert errors["cross_validation"]["errors"] == pytest.approx(
        1 - cross_val_score(model, X, Y, cv=split)
    )
    # It cannot classify with fewer than its 7 neighbours.
    assert errors["learning_curve"]["sizes"][0] == 7
    assert "lacks 4, 5 points: your model raised" in errors["notes"][-1]
    assert len(page.ask("refits")["refits"]) == 20

    fixed = start(X, Y, FrozenEstimator(model))
    errors = fixed.ask("evaluate", parts=parts)
    assert not fixed.catalogue["classifiers"][0]["refittable"]
    assert (errors[parts[0]], errors[parts[1]], errors["roc"]["source"]) == (None, None, "training")
    assert "stays fixed" in fixed.ask("refits", 422)["cause"]


def test_a_pipeline_is_refitted_and_validated_on_frames_with_its_text_and_gaps(start, houses):
    model, X, y = houses
    page = start(X.iloc[:, ::-1], y, model)
    assert page.ask("model")["notes"] == ["The model is as you fitted it, until an edit."]
    rows = page.points
    answer = page.ask("predict", points=rows[1:], labels=y[1:].tolist(), queries=rows)
    again = clone(model).fit(X.iloc[1:], y[1:])
    assert answer["posteriors"] == pytest.approx(again.predict_proba(X))
    folds = page.ask("evaluate", parts=["cross_validation"])["cross_validation"]
    scores = cross_val_score(model, X, y, cv=PredefinedSplit(folds["assignment"]))
    assert folds["errors"] == pytest.approx(1 - scores)
    # Its encoder would refuse a gap, in the band after the last town.
    page.ask("regions", axes=[5, 4], view={"x": [-2, 6], "y": [0, 200]})


class Recorder(BaseEstimator):
    """Decides by nothing, and keeps what each of its copies was last fitted on."""

    last = None

    def fit(self, X, y):
        Recorder.last, self.classes_ = X, np.unique(y)
        return self

    def predict(self, X):
        return np.full(len(X), self.classes_[0])


def test_a_model_gets_its_own_types_and_gaps_and_whatever_the_page_adds(start):
    frame = pd.DataFrame(
        {
            "real": np.array([0.5, np.nan, 2, 3], np.float32),
            "whole": [1, 2, 3, 4],
            "nullable": pd.array([1, None, 3, 4], "Int64"),
            "text": ["b", None, "", "a"],
            "ranked": pd.Categorical(["low", "high", None, "low"], ["low", "high"], ordered=True),
            "flag": pd.array([True, None, False, True], "boolean"),
            "day": pd.to_datetime(["2020-01-02", None, "2020-01-01", "2020-01-02"]),
        }
    )
    page = start(frame, [0, 1, 0, 1], Recorder())
    pd.testing.assert_frame_equal(Recorder.last, frame)
    # The categories may come in another order, and there may be new ones.
    page.columns[3]["categories"] = ["new", *page.columns[3]["categories"][::-1]]
    page.points[0][1:4] = [None, 1.5, "new"]
    page.ask("model")
    edited = frame.assign(whole=[np.nan, 2, 3, 4], text=["new", None, "", "a"])
    edited["nullable"] = pd.array([1.5, None, 3, 4], "Float64")
    pd.testing.assert_frame_equal(Recorder.last, edited)
    assert page.ask("predict", 422, queries=[[0, 0, 0, "?", *[None] * 3]])["field"] == "columns"

    page.ask("model", points=[row[:5:4] for row in page.points], columns=page.columns[:5:4])
    pd.testing.assert_frame_equal(Recorder.last, frame[["real", "ranked"]])
    page.ask("model", points=[["u", 1], ["v", 2]] * 2, columns=None)
    assert Recorder.last.tolist() == [["u", 1], ["v", 2]] * 2

    rows = [["a", 1.5], [None, None], ["b", 2]]
    start(rows, [0, 1, 0], Recorder())
    assert Recorder.last.tolist() == rows


@pytest.mark.parametrize("model", [SVC(), SVC().fit(X[2:], Y[2:])], ids=["unfitted", "fitted"])
def test_a_model_that_takes_no_gaps_gets_the_other_rows(start, model):
    rows = np.where(np.arange(60)[:, None] < 2, [np.nan, 0], X)
    with pytest.warns(UserWarning, match="Left out: 2 of 60 rows, on whose gaps the model fails"):
        page = start(rows, Y, model)
    assert (page.points, page.catalogue["classifiers"][0]["refittable"]) == (X[2:].tolist(), True)


def test_ids_reach_the_users_model_and_none_of_ours(start):
    rows = [[*row, f"{'ab'[label]}{at}"] for at, (row, label) in enumerate(zip(X, Y, strict=True))]
    page = start(rows, Y, lambda rows: [int(name[0] == "b") for name in rows[:, 2]])
    assert page.ask("evaluate")["training"]["error"] == 0
    ours = page.ask("model", classifier={"type": "logistic"})
    assert [one["name"] for one in ours["preparation"]["inputs"]] == ["x₁", "x₂"]


@pytest.mark.parametrize(
    "model", [RandomForestClassifier(5), models.GaussianClassifier()], ids=["forest", "ours"]
)
def test_an_unfitted_model_is_fitted_alike_each_time_and_to_any_data(start, model):
    page = start(X, Y, model)
    assert not hasattr(model, "classes_")
    assert page.predict()["posteriors"] == start(X, Y, model).predict()["posteriors"]
    other = {"points": [[0], [1], [8], [9]] * 3, "labels": list("aabb") * 3}
    assert page.ask("predict", **other, queries=[[0], [9]])["labels"] == ["a", "b"]


def test_its_labels_are_its_own_until_priors_or_a_loss_are_set(start):
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.9).fit(X, Y)
    page, posteriors = start(X, Y, model), model.predict_proba(QUERIES)
    assert page.predict()["labels"] == named(model.predict(QUERIES))
    assert page.predict(loss={"1": {"0": 4}})["labels"] == named(1 * (posteriors[:, 1] > 0.2))
    even = posteriors / np.bincount(Y)
    answer = page.predict(priors={"0": 1, "1": 1})
    assert answer["posteriors"] == pytest.approx(even / even.sum(axis=1, keepdims=True))
    assert answer["labels"] == named(even.argmax(axis=1))


def test_a_function_stays_fixed_and_may_decide_a_class_with_no_points(start):
    def rule(rows):
        if (rows[:, 1] > 50).any():
            raise KeyError("<b>far</b>")
        return np.select([rows[:, 0] < -50, rows[:, 1] > 1], [3, 2], rows[:, 0] > 0)

    page = start(X, Y == 1, rule)
    assert [one["name"] for one in page.scene["classes"]] == ["2", "False", "True"]
    assert "stays fixed" in page.catalogue["classifiers"][0]["description"]
    answer = page.predict(points=[[0, 0]], labels=["True"], loss={"True": {"True": 0}})
    assert answer["labels"] == np.array(["False", "True", "2"])[rule(QUERIES)].tolist()
    assert "stays fixed" in answer["notes"][0]
    gaussian = {"prior": 1, "components": [{"mean": [0, 0], "covariance": [[1, 0], [0, 1]]}]}
    errors = page.ask("evaluate", truth={"False": gaussian, "True": gaussian})
    assert errors["theoretical"]["error"] == pytest.approx(1 - 0.8413 / 2, abs=1e-3)
    for fields, cause in (
        ({"query": [0, 99]}, "your model raised KeyError: '<b>far</b>'"),
        ({"query": [-99, 0]}, "your model decided “3”"),
        ({"query": [0], "points": X[:, :1].tolist()}, "takes 2 features, not 1"),
    ):
        refusal = page.ask("explain", 422, **fields)
        assert (refusal["field"], cause in refusal["cause"]) == ("classifier", True)


@pytest.mark.parametrize("frozen", [False, True])
def test_refit_can_be_turned_off(start, frozen):
    model = LogisticRegression().fit(X, Y)
    page = start(X, Y, FrozenEstimator(model) if frozen else model, refit=frozen)
    answer = page.predict(points=[[0, 0]], labels=["1"])
    assert "stays fixed" in answer["notes"][0]
    assert answer["labels"] == named(model.predict(QUERIES))
    columns = [answer["classes"].index(name) for name in "01"]
    assert np.array(answer["posteriors"])[:, columns] == pytest.approx(model.predict_proba(QUERIES))


@pytest.mark.parametrize("kind", ["fisher", "sheet"])
def test_the_page_has_the_plane_that_python_has_with_codes_gaps_and_ids(start, houses, kind):
    model, X, y = houses
    X = X.assign(name=[f"n{at}" for at in range(120)])

    def rule(rows):
        return model.predict(rows)

    page, plane = start(X, y, rule, plane=kind), bl.plane(rule, X, kind)
    answer = page.ask("regions", plane=page.scene["plane"])
    assert np.array(answer["places"]) == pytest.approx(plane.transform(X))
    assert answer["faithful"] == pytest.approx(plane.faithful(X))
    made = page.ask("planes", planes=["best", "pca", "sheet", {"through": [0, 1, 2]}], pairs=15)
    assert made["planes"][1]["plane"]["inputs"] == page.scene["plane"]["inputs"]
    assert 6 not in {axis for one in made["pairs"] for axis in one["plane"]["axes"]}


def test_the_pages_planes_stay_within_a_models_reach_and_its_refits_get_what_is_sent(start):
    rows = np.exp(np.c_[X, X[::-1]])
    model = make_pipeline(FunctionTransformer(np.log), LogisticRegression())
    page, moved = start(rows, Y, model, features=[0, 1]), rows / 100
    far = {"x": [-30, 30], "y": [-30, 30]}
    assert page.ask("regions", plane="fisher", view=far)["faithful"] > 0.8
    answer = page.ask("predict", points=moved.tolist(), queries=moved.tolist())
    assert answer["posteriors"] == pytest.approx(model.fit(moved, Y).predict_proba(moved))


def test_by_default_it_opens_on_the_plane_that_python_finds_best(start, wine):
    model, X, y = wine
    page = start(X, y, model)
    places = page.ask("regions", plane=page.scene["plane"])["places"]
    assert np.array(places) == pytest.approx(bl.plane(model, X).transform(X))


def test_with_no_model_it_opens_on_the_best_plane_of_its_classifier(start, wine):
    page = start(*wine[1:])
    answer = page.ask("regions", plane=page.scene["plane"], classifier={"standardize": True})
    assert answer["faithful"] > 0.96


def test_the_models_labels_may_be_of_another_type_than_y(start):
    answer = start(X, Y == 1, SVC().fit(X, Y)).predict()
    assert answer["classes"] == ["False", "True"]
    assert "as you fitted it" in answer["notes"][0]


def test_the_page_opens_with_our_own_models_positive_class(start):
    assert start(X, Y, models.Perceptron(positive=0)).scene["positive"] == 0


def test_the_limits_grow_with_the_data(start, monkeypatch):
    for limit in ("POINTS", "FEATURES", "CELLS", "BODY_BYTES", "MEMORY_BYTES"):
        monkeypatch.setenv(f"BOUNDARY_LAB_MAX_{limit}", "1")
    many = np.random.default_rng(0).normal(size=(500, 2))
    page = start(many, np.arange(500) % 22)
    assert page.scene["classifiers"][0]["type"] == "knn"
    assert len(page.ask("model", classifier={"type": "gaussian"})["gaussians"]) == 22


def test_a_model_that_cannot_work_fails_before_the_page_opens():
    with pytest.raises(TypeError, match="is a regressor"):
        bl.explore(X, Y, LinearRegression(), show=False)
    with pytest.raises(ZeroDivisionError):
        bl.explore(X, Y, lambda rows: 1 / 0, show=False)


def test_only_its_own_page_is_answered(start):
    page = start(X, Y)
    get, address = page.client.get, urlsplit(page.url)
    root, data = f"http://{address.netloc}", "static/any/catalogue.json"
    assert address.hostname == "127.0.0.1"
    others = ["/", f"/{data}", "/docs", "/healthz", f"/é/{data}", f"{address.path[:-2]}/{data}"]
    assert {get(root + path).status_code for path in others} == {404}
    assert get(page.url[:-1]).headers["location"] == address.path
    for headers, status in (
        ({"Origin": root}, 200),
        ({"Host": "localhost:1"}, 200),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": f"site.example:{address.port}"}, 403),
        ({"Host": "localhost.site.example"}, 403),
    ):
        response = get(page.url + data, headers=headers)
        assert response.status_code == status
        assert "access-control-allow-origin" not in response.headers
        assert response.headers["cache-control"] == "no-store"
    assert f"{address.path}openapi.json" in get(f"{page.url}docs").text


def test_a_script_opens_the_browser_and_waits_for_an_interrupt():
    script = """if True:
        import signal, webbrowser, boundary_lab as bl
        signal.signal(signal.SIGINT, signal.default_int_handler)
        webbrowser.open = lambda url: print(url, flush=True)
        bl.explore([[0, 0], [1, 1]], [0, 1])
        print("after")
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            said, _, opened = (process.stdout.readline().strip() for _ in range(3))
            assert said == f"Boundary Lab is at {opened}"
            assert httpx2.get(f"{opened}healthz", trust_env=False).status_code == 200
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[0] == "after\n"
        finally:
            process.kill()

"""`explore` with several of the user's models, and with controls for their options."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF, Matern
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from boundary_lab import models
from tests.support.explored import QUERIES, X, Y, named


class Nearest:
    def __init__(self, k=1):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y

    def predict(self, queries):
        return vote(self.X, self.y, queries, self.k)


def vote(X, y, queries, k=1):
    return KNeighborsClassifier(k).fit(X, y).predict(queries)


def right_of(rows, edge=0.0):
    return (rows[:, 0] > edge).astype(int)


def entries(page):
    return [one for one in page.catalogue["classifiers"] if one["type"].startswith("own")]


def labels(page, type="own", **options):
    own = {f"own_{name}": value for name, value in options.items()}
    return page.predict(classifier={"type": type, **own})["labels"]


def curve(page, **fields):
    return page.ask("evaluate", parts=["sweep"], folds=3, **fields)["sweep"]


def test_several_models_open_side_by_side_and_each_answers_for_itself(start):
    fixed = SVC().fit(X[:20], Y[:20])
    given = {"fixed": fixed, "tree": DecisionTreeClassifier(random_state=0), "rule": right_of}
    page = start(X, Y, given | {"plain": Nearest(), "fifth": vote})
    assert [(one["title"], one["refittable"]) for one in entries(page)] == [
        *[("fixed", False), ("tree", True), ("rule", False), ("plain", True), ("fifth", True)]
    ]
    assert [one["type"] for one in page.scene["classifiers"]] == ["own", "own2", "own3", "own4"]
    assert labels(page) == named(fixed.predict(QUERIES))
    assert labels(page, "own2") == named(clone(given["tree"]).fit(X, Y).predict(QUERIES))
    assert labels(page, "own3") == named(right_of(QUERIES))
    assert labels(page, "own5") == named(vote(X, Y, QUERIES))


def test_a_list_is_titled_by_what_tells_its_models_apart(start):
    page = start(X, Y, [SVC(), SVC(C=9), make_pipeline(StandardScaler(), LogisticRegression())])
    assert [one["title"] for one in entries(page)] == ["SVC()", "SVC(C=9)", "LogisticRegression"]


def test_a_model_of_fewer_columns_keeps_to_them(start):
    table = pd.DataFrame(np.c_[X, X[::-1]], columns=list("abcd"))
    narrow, wide = SVC().fit(table[["c", "a"]], Y), SVC().fit(table, Y)
    page = start(table, Y, {"narrow": narrow, "wide": wide}, options={"C": (0.1, 10)})
    queries = pd.DataFrame(np.c_[QUERIES, QUERIES[::-1]], columns=list("abcd"))
    asked = page.ask(
        "predict", queries=queries.to_numpy().tolist(), classifier={"type": "own", "own_C": 9}
    )
    expected = SVC(C=9).fit(table[["c", "a"]], Y).predict(queries[["c", "a"]])
    assert (page.scene["features"], asked["labels"]) == (list("abcd"), named(expected))
    assert "its own columns" in page.ask("model", 422, points=X.tolist())["cause"]
    with pytest.raises(ValueError, match="each take a column that the other lacks"):
        bl.explore(table, Y, [narrow, SVC().fit(table[["b", "d"]], Y)], show=False)


def test_a_failure_names_its_model_and_gaps_that_fail_one_are_left_out_for_all(start):
    with pytest.raises(ValueError, match="The model is second"):
        bl.explore(X, Y, {"first": SVC(), "second": SVC(C=-1)}, show=False)
    with pytest.warns(UserWarning, match="Left out: 1 of 61 rows"):
        page = start(np.r_[X, [[np.nan, 0]]], [*Y, 0], [DecisionTreeClassifier(), SVC()])
    assert page.points == X.tolist()


def test_a_slider_and_a_menu_refit_a_copy_of_a_fitted_model(start):
    model = SVC().fit(X[:30], Y[:30])
    before = pickle.dumps(model)
    page = start(X, Y, model, options={"C": (0.01, 100), "kernel": ["rbf", "linear"]})
    assert labels(page) == named(model.predict(QUERIES))
    expected = SVC(C=30, kernel="linear").fit(X, Y).predict(QUERIES)
    assert labels(page, C=30, kernel="linear") == named(expected)
    assert pickle.dumps(model) == before
    refusal = page.ask("model", 422, classifier={"type": "own", "own_C": -1})
    assert "The 'C' parameter of SVC must be" in refusal["cause"]


def test_the_error_curve_is_scikit_learns_on_the_same_folds(start):
    page = start(X, Y, make_pipeline(StandardScaler(), SVC()), options={"svc__C": (0.01, 100)})
    sweep = curve(page)
    folds = page.ask("evaluate", parts=["cross_validation"], folds=3)["cross_validation"][
        "assignment"
    ]
    assert (sweep["values"][0], sweep["values"][-1]) == (0.01, 100)
    for C, error in zip(sweep["values"], sweep["validated"], strict=True):
        model = make_pipeline(StandardScaler(), SVC(C=C))
        assert error == pytest.approx(
            1 - cross_val_score(model, X, Y, cv=PredefinedSplit(folds)).mean()
        )


@pytest.mark.parametrize(
    ("model", "name", "given", "slider", "start_value", "ends"),
    [
        (SVC(), "C", (1, 5), (0.01, False), 1, (1, 5)),
        (SVC(C=500), "C", (0.01, 1), (0.02, True), 500, (0.01, 500)),
        (SVC(), "gamma", (0.01, 10), (0.02, True), "scale", (0.01, 10)),
        (KNeighborsClassifier(), "n_neighbors", (1, 15), (1, False), 5, (1, 15)),
        (KNeighborsClassifier(), "n_neighbors", range(1, 16), (1, False), 5, (1, 15)),
        (DecisionTreeClassifier(), "max_depth", (1, 6), (1, False), None, (1, None)),
        (DecisionTreeClassifier(), "ccp_alpha", (1e-3, 0.1), (0.02, True), "0", (1e-3, 0.1)),
        (models.Perceptron(), "steps", (0, 9), (1, False), None, (0, None)),
        (lambda rows, edge=-2: right_of(rows, edge), "edge", (-4, -1), (1, False), -2, (-4, -1)),
    ],
)
def test_a_slider_suits_its_range_and_starts_at_the_models_own_value(
    start, model, name, given, slider, start_value, ends
):
    page = start(X, Y, model, options={name: given})
    (option,) = entries(page)[0]["options"]
    assert (option["slider"]["step"], option["slider"]["logarithmic"]) == slider
    assert option["schema"]["default"] == start_value
    sweep = curve(page)
    assert (sweep["values"][0], sweep["values"][-1], sweep["notes"]) == (*ends, [])


@pytest.mark.parametrize(
    ("model", "name", "values", "titles"),
    [
        (SVC(), "kernel", ("linear", "poly"), ["rbf", "linear", "poly"]),
        (SVC(), "C", np.array([0.1, 1, 10]), ["0.1", "1", "10"]),
        (LogisticRegression(), "fit_intercept", [True, False], ["True", "False"]),
        (SVC(), "class_weight", [None, {0: 1, 1: 9}], ["None", "{0: 1, 1: 9}"]),
        (models.MLPClassifier(epochs=9), "hidden", [(8,), (3, 3)], ["(8,)", "(3, 3)"]),
        (
            GaussianProcessClassifier(RBF(), optimizer=None),
            "kernel",
            [RBF(), Matern(0.1)],
            ["RBF(length_scale=1)", "Matern(length_scale=0.1, nu=1.5)"],
        ),
        (
            make_pipeline(SVC()),
            "svc",
            [SVC(), LogisticRegression()],
            ["SVC()", "LogisticRegression()"],
        ),
    ],
)
def test_a_menu_takes_any_values_and_has_the_models_own(start, model, name, values, titles):
    before, page = pickle.dumps(values), start(X, Y, model, options={name: values})
    choices = entries(page)[0]["options"][0]["choices"]
    assert list(choices.values()) == titles
    assert curve(page)["values"] == list(choices)
    assert pickle.dumps(values) == before
    expected = clone(model).set_params(**{name: values[-1]}).fit(X, Y).predict(QUERIES)
    assert labels(page, **{name: list(choices)[-1]}) == named(expected)


def test_an_option_goes_to_each_model_that_has_it_or_to_one_by_title(start):
    given = {"class": Nearest(), "function": vote, "rule": right_of}
    page = start(X, Y, given, options={"function": {"k": [1, 9]}, "k": (1, 9), "edge": (-1, 1)})
    kinds = [[bool(one["slider"]) for one in entry["options"]] for entry in entries(page)]
    assert kinds == [[True], [False], [True]]
    assert labels(page, k=9) == labels(page, "own2", k="9 ") == named(vote(X, Y, QUERIES, 9))
    assert labels(page, "own3", edge=0.5) == named(right_of(QUERIES, 0.5))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"options": {"C": (1, 2)}}, "'C' is not an option of Pipeline; did you mean 'svc__C'"),
        ({"options": {"depth": [1]}}, "the options are memory, steps"),
        ({"options": {"mine": {"svc__C": [1]}}}, "the models are 'Pipeline'"),
        ({"options": {"svc__C": (2, 1)}}, r"must be \(low, high\)"),
        ({"options": {"svc__C": (0, 1, 0.1)}}, "for a menu, give a list"),
        ({"options": {"svc__C": (0, np.inf)}}, "within ±"),
        ({"options": {"svc__C": []}}, "a list of 1 to 100 values"),
        ({"options": {"svc__kernel": "rbf"}}, "a range .* or a list"),
        ({"options": ["svc__C"]}, "must be a dict"),
        ({"options": {"svc__C": [1]}, "refit": False}, "leave out refit=False"),
        ({"options": {"k": [1]}, "model": None}, "pass that model too"),
        ({"model": []}, "at least one model"),
    ],
)
def test_what_cannot_be_a_control_is_refused_with_its_cause(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        bl.explore(X, Y, **{"model": make_pipeline(SVC())} | arguments, show=False)


def test_a_trained_object_that_cannot_be_fitted_again_has_no_options():
    class Network:
        def __init__(self, hidden=8):
            self.hidden, self.weights = hidden, np.random.default_rng().normal(size=2)

        def __call__(self, rows):
            return rows @ self.weights > 0

    with pytest.raises(ValueError, match="'hidden' is not an option"):
        bl.explore(X, Y, Network(), options={"hidden": (1, 9)}, show=False)


def test_a_blank_canvas_takes_a_model_to_fit(start):
    page = start(model=SVC(), options={"C": (0.01, 100)})
    assert (page.points, page.scene["classifiers"][0]["type"]) == ([], "own")
    drawn = {"points": X.tolist(), "labels": ["AB"[code] for code in Y]}
    asked = page.predict(**drawn, classifier={"type": "own", "own_C": 30})
    assert asked["labels"] == SVC(C=30).fit(X, drawn["labels"]).predict(QUERIES).tolist()
    with pytest.raises(ValueError, match="cannot be fitted to drawn points"):
        bl.explore(model=right_of, show=False)


def test_a_pipelines_option_is_named_with_its_step_only_beside_a_namesake(start):
    model = make_pipeline(StandardScaler(), PCA(), SVC())
    given = {"svc__C": (1, 9), "pca__tol": (0, 1), "svc__tol": (0.001, 1)}
    (entry,) = entries(start(X, Y, model, options=given))
    assert [one["label"] for one in entry["options"]] == ["C", "tol of pca", "tol of svc"]


def test_rows_that_are_left_out_for_one_model_leave_the_others_their_index():
    table = pd.DataFrame(np.r_[[[np.nan, 0]], X], columns=["a", "b"])
    with pytest.warns(UserWarning, match="Left out"):
        lab = bl.explore(table, [0, None, *Y[1:]], [DecisionTreeClassifier(), SVC()], show=False)
    with lab:
        pd.testing.assert_frame_equal(lab.X, table[2:])


def test_a_clusterer_labels_its_own_points(start):
    page = start(X, model=KMeans(3), options={"n_clusters": (2, 6)})
    assert (len(page.scene["classes"]), len(set(labels(page, n_clusters=5)))) == (3, 5)

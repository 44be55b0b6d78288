"""The models as scikit-learn's estimators."""

import subprocess
import sys
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import discriminant_analysis, linear_model, svm, tree
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_wine, make_classification, make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_selection import RFE
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from boundary_lab import models
from boundary_lab.models import (
    DecisionTreeClassifier,
    GaussianClassifier,
    KNeighborsClassifier,
    LogisticRegression,
    Perceptron,
    RandomForestClassifier,
    SupportVectorClassifier,
)

# `BayesClassifier` learns nothing from rows: its `truth` fixes the features and the classes.
LEARNERS = [
    getattr(models, name)() for name in models.__all__ if name not in ("BayesClassifier", "Mixture")
]
LINEAR = [
    LogisticRegression(),
    Perceptron(standardize=True),
    SupportVectorClassifier("linear", standardize=True),
    GaussianClassifier("shared"),
    GaussianClassifier("spherical", standardize=True),
]
WINE, CANCER = load_wine(return_X_y=True), load_breast_cancer(return_X_y=True)
TABLES = pytest.mark.parametrize(("X", "y"), [WINE, CANCER], ids=["three", "two"])


SHUFFLED = "It shuffles the rows, whose order the rule follows. test_weights.py keeps the order."
EXPECTED_FAILURES = {
    "KNeighborsClassifier()": {
        "check_classifiers_train": "A tie goes to the nearest voter, and not to the first class."
    },
    "Perceptron()": {
        "check_sample_weight_equivalence_on_dense_data": SHUFFLED,
        "check_sample_weight_equivalence_on_sparse_data": SHUFFLED,
    },
}


@pytest.mark.parametrize("model", [*LEARNERS, KNeighborsClassifier(weights="distance")], ids=repr)
def test_scikit_learns_checks(model):
    expected = EXPECTED_FAILURES.get(repr(model), {})
    with pytest.warns(UserWarning, match="does not inherit"):
        results = check_estimator(model, expected_failed_checks=expected, on_skip=None)
    assert sum(one["status"] == "passed" for one in results) > 50
    assert {one["check_name"] for one in results if one["status"] == "xfail"} == set(expected)


def test_they_need_neither_scikit_learn_nor_scipy():
    program = """
import sys
sys.modules.update(sklearn=None, scipy=None)
from boundary_lab.models import LogisticRegression
model = LogisticRegression()
assert not hasattr(model, "coef_")
try:
    model.predict([[1]])
except ValueError as error:
    print(error)
print(model.fit([[0], [1]], [0, 1], [2, 1]).coef_.shape)
"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert said.stdout == "this LogisticRegression is not fitted; call fit(X, y) first\n(1, 1)\n"


@pytest.mark.parametrize("name", models.__all__)
def test_a_docstring_gives_every_parameter(name):
    model = getattr(models, name)
    docs = {one.__name__: vars(one)["__doc__"] or "" for one in model.__mro__}
    own = docs[name]
    cited = own + "".join(text for base, text in docs.items() if f"`{base}`" in own)
    assert [one.name for one in fields(model) if f" {one.name}: " not in cited] == []


@TABLES
@pytest.mark.parametrize("weighted", [False, True])
def test_the_coefficients_are_scikit_learns(X, y, weighted):
    weights = np.random.default_rng(0).uniform(0.01, 1.5, len(y)) if weighted else None
    scaler = StandardScaler().fit(X, sample_weight=weights)
    # Of two classes, each has half the difference of the weights, and pays for that.
    C = 2 if y.max() == 1 else 1
    for ours, theirs, tolerance in [
        (LINEAR[0], linear_model.LogisticRegression(C=C, solver="newton-cg", tol=1e-12), 1e-6),
        (LINEAR[2], svm.SVC(kernel="linear", tol=1e-8), 2e-3),
    ]:
        ours, theirs = clone(ours).fit(X, y, weights), theirs.fit(scaler.transform(X), y, weights)
        np.testing.assert_allclose(ours.coef_ * scaler.scale_, theirs.coef_, atol=tolerance)
        at_mean = ours.intercept_ + ours.coef_ @ scaler.mean_
        np.testing.assert_allclose(at_mean, theirs.intercept_, atol=tolerance)


@TABLES
def test_so_are_ldas(X, y):
    theirs = discriminant_analysis.LinearDiscriminantAnalysis().fit(X, y)
    ours = GaussianClassifier("shared", estimator="mle").fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, rtol=1e-6)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, rtol=1e-6)


@pytest.mark.parametrize("reduce", [None, "pca", "best"])
@pytest.mark.parametrize("names", [("a", "b"), ("sick", "well")], ids=str)
@pytest.mark.parametrize("model", LINEAR, ids=repr)
def test_the_coefficients_give_the_score_from_the_tables_own_columns(model, names, reduce):
    X, y = CANCER[0][::3, :4], np.array(names)[CANCER[1][::3]]
    size = np.where(CANCER[0][::3, 20] > 16, "large", "small")
    table = pd.DataFrame(X, columns=list("pqrs"))
    table.insert(1, "id", [f"patient {row}" for row in range(len(y))])
    table.insert(3, "size", size)
    model = clone(model).set_params(reduce=reduce, dimensions=4, priors=[1, 3]).fit(table, y)
    inputs = pd.get_dummies(table, columns=["size"], prefix_sep=" is ").assign(id=1e6)
    assert model.coef_names_ == ["p", "id", "q", "size is large", "size is small", "r", "s"]
    scores = inputs[model.coef_names_].to_numpy(float) @ model.coef_[0] + model.intercept_
    np.testing.assert_allclose(scores, model.decision_function(table), atol=1e-7)


@pytest.mark.parametrize(
    "model",
    [LogisticRegression(degree=2), SupportVectorClassifier(), GaussianClassifier()],
    ids=repr,
)
def test_a_curved_boundary_has_no_coefficients(model):
    with pytest.raises(AttributeError, match="not linear in the columns"):
        _ = clone(model).fit(*WINE).coef_


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_trees_importances_are_scikit_learns(criterion, weighted):
    X, y = make_classification(2000, 6, n_informative=4, n_classes=3, flip_y=0.2, random_state=0)
    weights = np.random.default_rng(0).exponential(size=len(y)) / len(y) if weighted else None
    theirs = tree.DecisionTreeClassifier(criterion=criterion, max_depth=3).fit(X, y, weights)
    ours = DecisionTreeClassifier(criterion, max_depth=3).fit(X, y, weights)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-6)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("model", [DecisionTreeClassifier, RandomForestClassifier])
def test_importances_are_of_the_tables_own_columns(model):
    rows = [[f"row {at}", "abc"[at % 3], 1.0, at % 2] for at in range(60)]
    fitted = model().fit(rows, [row[1] == "b" for row in rows])
    assert fitted.feature_importances_.sum() == pytest.approx(1)
    assert fitted.feature_importances_[[0, 2]].tolist() == [0, 0]
    assert fitted.feature_importances_[1] > 0.9
    assert model().fit(rows, [0] * 60).feature_importances_.tolist() == [0] * 4
    assert model(reduce="pca").fit(*WINE).feature_importances_.shape == (13,)


def test_a_forests_importances_are_those_that_the_page_shows(ask):
    X, y = (np.asarray(one) for one in WINE)
    scene = {"points": X.tolist(), "labels": y.tolist()}
    shown = ask("model", scene, classifier={"type": "forest", "max_depth": 2})["importances"]
    fitted = RandomForestClassifier(max_depth=2).fit(X, y)
    np.testing.assert_allclose(fitted.feature_importances_, shown)


@pytest.mark.parametrize(
    "model", [*LINEAR, DecisionTreeClassifier(), RandomForestClassifier()], ids=repr
)
def test_rfe_finds_the_columns_that_matter(model):
    X = np.random.default_rng(0).normal(size=(200, 6))
    assert RFE(model, n_features_to_select=2).fit(X, X[:, 1] > X[:, 4]).support_.tolist() == [
        column in (1, 4) for column in range(6)
    ]


def test_boosted_stumps_are_scikit_learns():
    X, y = make_moons(300, noise=0.3, random_state=0)
    ours = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1)).fit(X, y)
    theirs = AdaBoostClassifier(random_state=0).fit(X, y)
    np.testing.assert_allclose(ours.estimator_weights_, theirs.estimator_weights_, atol=1e-6)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-6)


@pytest.mark.parametrize("model", LEARNERS, ids=repr)
def test_adaboost_takes_each(model):
    X, y = make_moons(200, noise=0.25, random_state=0)
    assert AdaBoostClassifier(model, n_estimators=5).fit(X, y).score(X, y) > 0.8


@pytest.mark.parametrize("model", LEARNERS, ids=repr)
def test_a_sparse_encoding_gives_what_a_dense_one_does(model):
    X = np.random.default_rng(0).choice(list("abcd"), (60, 3))
    y = (X[:, 0] == "a") | (X[:, 1] == "b")
    default, dense = (
        make_pipeline(encoder, clone(model)).fit(X, y).predict(X)
        for encoder in (OneHotEncoder(), OneHotEncoder(sparse_output=False))
    )
    np.testing.assert_array_equal(default, dense)


def test_a_sparse_matrix_too_large_to_write_out_is_refused():
    with pytest.raises(ValueError, match="sparse with the shape"):
        LogisticRegression().fit(sparse.eye_array(100_000), np.arange(100_000) % 2)

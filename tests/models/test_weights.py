"""`sample_weight`: a whole weight repeats a row, and 0 leaves it out."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.naive_bayes import GaussianNB

from boundary_lab.models import (
    DecisionTreeClassifier,
    GaussianClassifier,
    KNeighborsClassifier,
    LogisticRegression,
    MLPClassifier,
    ParzenClassifier,
    Perceptron,
    RandomForestClassifier,
    SupportVectorClassifier,
)

MODELS = [
    KNeighborsClassifier(),
    KNeighborsClassifier(7, "mahalanobis", weights="distance"),
    ParzenClassifier(),
    ParzenClassifier("box", standardize=True),
    *map(GaussianClassifier, ["full", "shared", "diagonal", "spherical"]),
    LogisticRegression(degree=2),
    LogisticRegression(steps=30),
    MLPClassifier(epochs=40),
    Perceptron(epochs=5),
    SupportVectorClassifier(),
    SupportVectorClassifier("polynomial", degree=2, standardize=True),
    DecisionTreeClassifier(),
    DecisionTreeClassifier("entropy", min_leaf=4, branches="each"),
    RandomForestClassifier(5),
]


def numbers(rows=90, features=4):
    X, y = make_classification(
        rows, features, n_informative=3, n_redundant=0, n_classes=3, random_state=1
    )
    return X * np.linspace(1, 3, features), y


def table():
    """With categories and gaps."""
    X, y = numbers()
    cells = X.astype(object)
    cells[:, 1] = np.array(list("abcd"))[np.digitize(X[:, 1], [-2, 0, 2])]
    cells[np.random.default_rng(0).random(X.shape) < 0.1] = None
    return cells, y


def answers(model, X):
    methods = [name for name in ("predict_proba", "decision_function") if hasattr(model, name)]
    return np.column_stack([getattr(model, name)(X) for name in methods])


@pytest.mark.parametrize(
    ("data", "reduce"), [(numbers, None), (table, None), (table, "pca"), (table, "best")]
)
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_whole_weight_repeats_a_row_and_zero_leaves_it_out(model, data, reduce):
    (X, y), model = data(), clone(model).set_params(reduce=reduce)
    weights = np.random.default_rng(2).integers(0, 4, len(y)) * (1 + (y == 0))
    weighted = clone(model).fit(X, y, weights)
    repeated = clone(model).fit(X.repeat(weights, axis=0), y.repeat(weights))
    np.testing.assert_allclose(answers(weighted, X), answers(repeated, X), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize(
    ("model", "rows", "features"),
    [
        (LogisticRegression(), 1500, 120),
        (MLPClassifier([64], epochs=5), 1500, 4),
        (SupportVectorClassifier(), 900, 4),
        (ParzenClassifier(), 900, 4),
        (KNeighborsClassifier(), 900, 4),
    ],
    ids=repr,
)
def test_so_it_does_where_large_tables_take_another_way(model, rows, features):
    X, y = numbers(rows, features)
    weights = np.random.default_rng(0).integers(1, 3, rows)
    repeated = clone(model).fit(X.repeat(weights, axis=0), y.repeat(weights))
    weighted = clone(model).fit(X, y, weights)
    np.testing.assert_allclose(answers(weighted, X), answers(repeated, X), atol=1e-5)


@pytest.mark.parametrize("data", [numbers, table])
@pytest.mark.parametrize("model", [one for one in MODELS if hasattr(one, "algorithm")], ids=repr)
def test_the_plain_algorithm_takes_any_weights_as_the_quick_one_does(model, data):
    X, y = data()
    weights = np.random.default_rng(0).lognormal(0, 1.5, len(y))
    plain, quick = (
        clone(model).set_params(algorithm=one).fit(X, y, weights) for one in ("plain", "quick")
    )
    method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    np.testing.assert_allclose(getattr(plain, method)(X), getattr(quick, method)(X), atol=1e-6)


@pytest.mark.parametrize(
    "model",
    [one for one in MODELS if not {"penalty", "C"} & set(one.get_params())],
    ids=repr,
)
def test_weights_that_sum_to_1_leave_as_many_points(model):
    """But for a model with a penalty, against which they count, as in scikit-learn."""
    X, y = table()
    shares = clone(model).fit(X, y, np.full(len(y), 1 / len(y)))
    np.testing.assert_array_equal(shares.predict(X), clone(model).fit(X, y).predict(X))


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_weights_of_very_different_sizes_give_finite_answers(model):
    X, y = table()
    weights = 10 ** np.random.default_rng(0).uniform(-17, 0, len(y))
    fitted = clone(model).fit(X, y, weights)
    method = fitted.predict_proba if hasattr(model, "predict_proba") else fitted.decision_function
    assert np.isfinite(method(X)).all()


def test_naive_bayes_weighs_as_scikit_learn_does():
    X, y = numbers()
    weights = np.random.default_rng(0).dirichlet(np.ones(len(y)))
    ours = GaussianClassifier("diagonal", "mle").fit(X, y, weights)
    theirs = GaussianNB(var_smoothing=0).fit(X, y, weights)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_a_forest_draws_light_rows_in_proportion():
    weights = np.array([0.05, 0.15, 0.3, 0.5])
    forest = RandomForestClassifier(500).fit([[0], [1], [2], [3]], [0, 1, 0, 1], weights)
    np.testing.assert_allclose(forest.samples_.mean(axis=0) / 4, weights, atol=0.03)


def test_a_class_with_no_weight_is_left_out_and_the_score_is_weighted():
    X, y = [[0], [1], [2]], ["a", "b", "c"]
    model = DecisionTreeClassifier().fit(X, y, [1, 0, 2])
    assert model.classes_.tolist() == ["a", "c"]
    assert model.score(X, y, [1, 6, 1]) == 0.25


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1], "from 0 up"),
        ([1, np.nan], "from 0 up"),
        ([1, np.inf], "sum to at most"),
        ([1, "heavy"], "must be numbers"),
        ([1, 2, 3], "each of X's 2 rows"),
        ([0, 0], "zero for every row"),
        ([1e9, 1e9], "divide the weights by their mean"),
    ],
)
@pytest.mark.parametrize("model", [Perceptron, RandomForestClassifier])
def test_weights_that_cannot_be_used_are_refused(model, weights, cause):
    with pytest.raises(ValueError, match=cause):
        model().fit([[0], [1]], [0, 1], weights)

"""Functions, plain classes, codes and clusters, in every function of the library."""

import traceback
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, log_softmax, softmax
from sklearn.cluster import DBSCAN, KMeans
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import boundary_lab as bl
from boundary_lab.foreign import adapt

NAMES = np.array(["wren", "gull", "owl"])  # not in sorted order
CENTRES = np.array([[0, 0], [3, 0], [0, 6]])


def scores(rows):
    return -np.square(np.asarray(rows)[:, None] - CENTRES).sum(axis=2) / 4


def shares(rows):
    return softmax(scores(rows), axis=1)


def margin(rows):
    return 2 * np.asarray(rows)[:, 0] - 3


class Keras:
    def compile(self): ...

    def fit(self, x, y):
        raise SystemExit("it would go on training")

    def predict(self, x, batch_size=None, verbose="auto"):
        assert verbose == 0
        return shares(x).astype(np.float32)


@pytest.mark.parametrize(
    ("model", "expected", "has"),
    [
        (shares, shares, "probabilities"),
        (lambda rows: log_softmax(scores(rows), axis=1), shares, "probabilities"),
        (Keras(), shares, "probabilities"),
        (lambda row: shares([row])[0], shares, "probabilities"),
        (scores, scores, "scores"),
        (SimpleNamespace(decision_function=scores), scores, "scores"),
        (lambda row: int(scores([row]).argmax()), scores, None),
    ],
)
def test_a_column_for_each_class(table, shows, model, expected, has):
    shows(model, table[0], NAMES[table[1]], NAMES, expected, has)


def test_one_column_for_two_classes(table, shows):
    X, y = table[0].to_numpy(), NAMES[table[1] % 2]
    shows(lambda rows: expit(margin(rows))[:, None], X, y, NAMES[:2], lambda X: expit(margin(X)))
    shows(margin, X, y, NAMES[:2], lambda X: np.outer(margin(X), [0, 1]), "scores")


def test_few_probabilities_are_no_labels_and_round_labels_no_probabilities(table):
    X = table[0].to_numpy()
    assert list(bl.regions(lambda rows: expit(rows[:, 0].round()), X)) == [0, 1]
    assert list(bl.regions(lambda rows: np.where(rows[:, 0] > 1, 0.75, 0.25), X)) == [0.25, 0.75]
    # It is sure of every row of X, and only of those.
    assert list(bl.regions(lambda rows: rows[:, 0].clip(0, 1), X.round())) == [0, 1]


@pytest.mark.parametrize("codes", [[0, 1, 2], [2, 0, 1], [1, 2, 3]])
@pytest.mark.parametrize("names", [NAMES, np.array([3, 2, 4])])
def test_codes_get_the_names_that_the_rows_show(table, codes, names):
    X, y = table
    model = LogisticRegression().fit(X, np.take(codes, y))
    named, coded = bl.regions(model, X, names[y]), bl.regions(model, X)
    assert [named[name] for name in names] == [coded[code] for code in codes]


@pytest.mark.parametrize("codes", [[0, 1, 2], [2, 0, 1], [1, 2, 3]])
@pytest.mark.parametrize("names", [NAMES, np.array([30, 2, 40])])
def test_names_get_the_codes_that_the_rows_show(table, shows, codes, names):
    X, y = table
    model = LogisticRegression().fit(X, names[y])

    def expected(rows):
        return model.predict_proba(pd.DataFrame(rows, columns=X.columns))

    shows(model, X, np.take(codes, y), np.take(codes, names.argsort()), expected)


def test_names_are_matched_with_codes_in_words_or_else_refused(table):
    X, y = table[0], table[1] % 2
    model = LogisticRegression().fit(X, NAMES[y])
    for coded, words in [(y, "gull as 1, wren as 0"), (y > 0, "gull as True, wren as False")]:
        caption = bl.plot(model, X, coded).layout.annotations[0].text
        assert caption == f"Matched by the points: {words}."
    assert set(bl.regions(model, X, y)) == {0, 1}
    # Text that reads as the codes is the codes, and other names may be of something else.
    assert set(bl.regions(LogisticRegression().fit(X, y.astype(str)), X, 1 - y)) == {"0", "1"}
    assert set(bl.regions(model, X, np.where(y, "sea", "land"))) == {"gull", "wren"}
    with pytest.raises(ValueError, match=r"are \['gull', 'wren'\], but y's are \[0, 1\]"):
        bl.plot(DummyClassifier().fit(X, NAMES[y]), X, y)


def test_rows_that_lack_a_class_keep_their_own(table):
    X, y = table
    model = LogisticRegression().fit(X, y)
    assert set(bl.regions(model, X[y > 0], NAMES[y[y > 0]])) == {0, "gull", "owl"}
    assert bl.regions(model, X, 2 - y) == bl.regions(model, X)


@pytest.mark.parametrize("model", [KMeans(3, random_state=1), GaussianMixture(3, random_state=1)])
def test_a_cluster_takes_the_class_that_it_holds_and_never_its_number(table, start, model):
    X, y = table
    model = make_pipeline(StandardScaler(), model).fit(X)
    numbers = model.predict(X.groupby(y).mean()).tolist()
    other = (np.array(numbers) + 1) % 3
    alone, matched = bl.regions(model, X), bl.regions(model, X, other[y])
    assert [alone[number] for number in numbers] == [matched[label] for label in other]
    assert start(X, NAMES[y], model).ask("predict", queries=CENTRES.tolist())["labels"] == [*NAMES]
    unrelated = bl.regions(model, X, np.arange(150) % 5)
    assert list(unrelated) == ["cluster 0", "cluster 1", "cluster 2"]


class NearestMean:
    def __init__(self, power=2):
        self.power, self.means = power, []

    def fit(self, X, y):
        self.means += [X[y == code].mean(axis=0) for code in range(y.max() + 1)]

    def predict(self, X):
        return (np.abs(X[:, None] - np.array(self.means)) ** self.power).sum(axis=2).argmin(axis=1)


def nearest_mean(X, y, queries):
    model = NearestMean()
    model.fit(X, y)
    return model.predict(queries)


@pytest.mark.parametrize("kind", ["unfitted", "fitted", "function"])
def test_a_plain_class_and_a_function_of_the_data_are_refitted(table, shows, start, kind):
    (X, y), fitted = table, NearestMean()
    fitted.fit(X.to_numpy(), y)
    model = {"unfitted": NearestMean(), "fitted": fitted, "function": nearest_mean}[kind]
    shows(model, X, NAMES[y], NAMES, lambda rows: np.eye(3)[fitted.predict(rows)], None)
    moved = start(X, NAMES[y], model).ask(
        "predict", queries=CENTRES.tolist(), labels=[*NAMES[2 - y]]
    )
    assert moved["labels"] == [*NAMES[::-1]]
    assert len(fitted.means) == 3


def test_a_fitted_class_that_fails_is_not_fitted_again_to_hide_it(table):
    (X, y), model = table, NearestMean()
    model.fit(np.ones((3, 5)), np.arange(3))
    with pytest.raises(ValueError, match="broadcast") as caught:
        bl.plot(model, X.to_numpy(), y)
    assert traceback.extract_tb(caught.tb)[-1].name == "predict"


def test_options_of_a_class_and_of_a_function(table):
    assert adapt(NearestMean()).with_options(power=1).fit(*table).model.power == 1
    rule = adapt(lambda row, above=0: row[0] > above)
    assert rule.options == {"above": 0}
    assert rule.with_options(above=2).predict([[1, 0], [3, 0]]).tolist() == [False, True]


def test_scores_of_pairs_are_not_taken_for_those_of_classes(table):
    model = SVC(decision_function_shape="ovo").fit(*table)
    assert not hasattr(adapt(model), "decision_function")
    with pytest.raises(TypeError, match="each pair of classes"):
        bl.plot(model.decision_function, table[0])


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda X, y: DummyClassifier().fit(X, y), "do not show which is which"),
        (lambda X, y: LinearRegression().fit(X, y).predict, "as a regressor would"),
        (
            lambda X, y: lambda rows: expit(margin(rows)) + (rows[:, 0] < X[:, 0].min()) * 2,
            "no prob",
        ),
        (lambda X, y: DecisionTreeClassifier().fit(X, np.c_[y, y]), "several labels for each row"),
        (lambda X, y: np.sign, "neither probabilities nor scores"),
        (lambda X, y: DBSCAN().fit(X), "labels only the rows it was fitted on"),
        (lambda X, y: lambda first, second: first > second, r"takes \(first, second\); pass a"),
        (lambda X, y: lambda rows: None, "gave None"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused(table, make, advice):
    X, y = table[0].to_numpy(), table[1] % 2
    with pytest.raises((TypeError, ValueError), match=advice):
        bl.regions(make(X, y), X, NAMES[y])


def test_a_rule_that_says_little_of_y_keeps_its_own_labels(table):
    y = np.where(np.arange(150) % 2, "odd", "even")
    for rule in (lambda rows: rows["mass"] > 1, lambda rows: rows["mass"] < 1):
        assert list(bl.regions(rule, table[0], y)) == [False, True]


def test_with_a_data_frame_the_error_is_still_the_codes_own(table):
    with pytest.raises(ZeroDivisionError):
        bl.plot(lambda rows: rows[:, 0] > 1 / 0, table[0])
    with pytest.raises(KeyError, match="weight"):
        bl.plot(lambda rows: rows["weight"] > 0, table[0])


def test_a_weak_model_is_matched_only_in_sorted_order():
    X, y = np.arange(100.0)[:, None], np.arange(100) % 10 >= 7

    def weak(rows):
        return (rows[:, 0] % 10 + 1) / 30

    assert adapt(weak).study(X, np.where(y, "yes", "no").tolist()).classes_.tolist() == [
        "no",
        "yes",
    ]
    with pytest.raises(ValueError, match="which is which"):
        adapt(weak).study(X, np.where(y, "bad", "good").tolist())


@pytest.mark.parametrize("seed", range(12))
def test_a_weak_models_rare_class_is_never_taken_for_the_common_one(seed):
    random = np.random.default_rng(seed)
    is_rare = random.random(4000) < 0.02
    X = random.normal(size=(4000, 2)) + 0.1 * is_rare[:, None]
    model = LogisticRegression().fit(X, 1 * is_rare)
    assert bl.regions(model, X, np.where(is_rare, "rare", "common"))["common"]["coordinates"]
    with pytest.raises(ValueError, match="which is which"):
        bl.regions(model, X, np.where(is_rare, "rare", "usual"))


def test_a_method_has_the_classes_of_its_model(table):
    model = LogisticRegression().fit(table[0], NAMES[table[1]])
    assert bl.regions(model.predict_proba, table[0]) == bl.regions(model, table[0])


def test_without_y_a_clusterer_labels_its_own_points(table, start):
    model = KMeans(3, random_state=1).fit(table[0])
    page = start(table[0], None, model)
    assert page.scene["labels"] == model.labels_.tolist()
    assert page.ask("predict", queries=page.points)["labels"] == list(map(str, model.labels_))

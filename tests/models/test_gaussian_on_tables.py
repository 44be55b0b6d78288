"""Naive Bayes on counts, and the other Gaussian classifiers beside categories and gaps."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB

from boundary_lab.models import GaussianClassifier
from tests.support.mixed import QUERIES, frame, mixed
from tests.support.scenes import COVARIANCES, blobs, fit, fitted, leave_one_out
from tests.support.shared import shared_file

NAIVE = {"type": "gaussian", "covariance": "diagonal"}
SCENE = mixed(3)


def imported(client, name):
    found = client.post("/api/v1/import", content=shared_file(name).read_bytes()).json()
    return {key: found[key] for key in ("points", "labels", "columns")}


def test_play_tennis_line_by_line(ask, client):
    scene, query = imported(client, "PlayTennis.csv"), ["Sunny", "Cool", "High", "Strong"]
    found = ask("explain", scene, query=query, classifier=NAIVE | {"smoothing": 0})
    counted = [one["estimate"] for one in found["naive"]["factors"]]
    assert [one["count"] for one in counted] == [[3, 2], [1, 3], [4, 3], [3, 3]]
    assert [one["total"] for one in counted] == [[5, 9]] * 4
    assert found["preparation"]["inputs"][counted[0]["input"]]["name"] == "Outlook is Sunny"
    assert np.exp(found["naive"]["log_product"]).round(5).tolist() == [0.02057, 0.00529]
    assert round(found["posteriors"][0], 4) == 0.7954
    assert round(ask("explain", scene, query=query, classifier=NAIVE)["posteriors"][0], 4) == 0.7201


@pytest.mark.parametrize("smoothing", [0.3, 1])
def test_counts_and_their_leave_one_out_match_scikit_learn(smoothing):
    random = np.random.default_rng(0)
    y = np.arange(60) % 3
    X = (random.binomial(3, 0.3, (60, 4)) + y[:, None]) % [2, 3, 4, 3]
    columns = [{"type": "category"}] * 4
    scene = {"points": X.tolist(), "labels": y.tolist(), "columns": columns}
    scene["classifier"] = NAIVE | {"smoothing": smoothing}
    peer, whole = CategoricalNB(alpha=smoothing, class_prior=[1 / 3] * 3), fit(scene)
    np.testing.assert_allclose(whole.decide(X * 1.0).posteriors, peer.fit(X, y).predict_proba(X))
    expected = cross_val_predict(peer, X, y, cv=LeaveOneOut(), method="predict_proba")
    np.testing.assert_allclose(leave_one_out(scene).posteriors, expected[whole.problem.rows])


def test_a_gap_is_left_out_of_the_estimates_and_of_the_product(ask):
    table, labels = frame(SCENE["points"]), np.array(SCENE["labels"])

    def factor(own, name, value):
        known = own[name].dropna()
        if isinstance(value, float):
            return norm(known.mean(), known.std()).pdf(value)
        if value not in set(table[name].dropna()):
            return 1
        return ((known == value).sum() + 1) / (len(known) + table[name].nunique())

    for query in QUERIES:
        products = [
            np.prod(
                [factor(table[labels == label], *cell) for cell in zip(table, query, strict=True)]
            )
            / 3
            for label in "ABC"
        ]
        found = ask("explain", SCENE, query=query, classifier=NAIVE)
        assert np.exp(found["naive"]["log_product"]) == pytest.approx(products, rel=1e-9, abs=0)
        assert found["posteriors"] == pytest.approx(products / np.sum(products))
    assert ask("explain", SCENE, query=QUERIES[3], classifier=NAIVE)["naive"]["omitted"] == [
        {"feature": 1, "cause": "unknown"},
        {"feature": 3, "cause": "gap"},
    ]


def test_among_numbers_alone_a_gap_is_as_if_its_feature_were_not_there():
    X, y = blobs(1, features=3).values()
    X, model = np.array(X), GaussianClassifier("diagonal")
    expected = model.fit(X[:, :2], y).predict_proba(X[:, :2])
    np.testing.assert_allclose(model.fit(X, y).predict_proba(X * [1, 1, np.nan]), expected)
    np.testing.assert_allclose(
        model.fit(X * [1, 1, np.nan], y).predict_proba(X * [1, 1, 1e12]), expected
    )


def test_where_every_product_is_zero_the_posteriors_are_the_priors(ask):
    scene = {"points": [["a", "x"], ["b", "y"], ["b", "y"]], "labels": list("ABB")}
    found = ask("explain", scene, query=["a", "y"], classifier=NAIVE | {"smoothing": 0})
    assert found["naive"]["log_product"] == [None, None]
    assert found["posteriors"] == pytest.approx([1 / 3, 2 / 3])


# A category that one row has, a class with only gaps, a number that one row varies, a lone point.
AWKWARD = {
    "points": [
        *[[1, "a", 5], [2, "a", 5], [4, "b", 5], [None, "c", 7.1], [3, None, 5]],
        *[[None, None, 1], [None, None, 2], [None, "a", 4], [9, "b", 0.3]],
    ],
    "labels": list("AAAAABBBC"),
}


@pytest.mark.parametrize("scene", [mixed(1, 30), AWKWARD], ids=["mixed", "awkward"])
@pytest.mark.parametrize("options", [{}, {"smoothing": 0, "estimator": "mle"}], ids=str)
def test_naive_leave_one_out_equals_plain_refits(scene, options):
    options = options | {"covariance": "diagonal", "standardize": False}
    scene = scene | {"classifier": NAIVE | options}
    whole, found = fit(scene), leave_one_out(scene).posteriors
    for posteriors, row in zip(found, whole.problem.rows, strict=True):
        X, y = (scene[key][:row] + scene[key][row + 1 :] for key in ("points", "labels"))
        kept = np.isin(whole.problem.classes, y)
        refit = GaussianClassifier(**options, priors=whole.priors[kept]).fit(X, y)
        assert posteriors[kept] == pytest.approx(refit.predict_proba([scene["points"][row]])[0])


@pytest.mark.parametrize(("covariance", "of_category"), [("full", 0.1), ("shared", 0.01)])
def test_categories_get_a_ridge_in_the_fit_and_in_leave_one_out(covariance, of_category):
    scene = SCENE | {"classifier": {"type": "gaussian", "covariance": covariance}}
    table, y = frame(scene["points"]), np.array(scene["labels"])
    numbers = table[["income", "age"]].fillna(table[["income", "age"]].median())
    categories = pd.get_dummies(table[["colour", "shift"]].fillna("gap"), dtype=float)
    X = np.hstack([numbers / numbers.std(ddof=0), categories])
    ridge = np.diag([0.01] * 2 + [of_category] * categories.shape[1])

    def posteriors(x, kept):
        groups = [X[kept & (y == label)] for label in "ABC"]
        pooled = sum(np.cov(own.T) * (len(own) - 1) for own in groups) / (kept.sum() - 3)
        spreads = [np.cov(own.T) if covariance == "full" else pooled for own in groups]
        pairs = zip(groups, spreads, strict=True)
        return softmax([multivariate_normal(own.mean(0), S + ridge).logpdf(x) for own, S in pairs])

    whole, rows = fitted(scene), fit(scene).problem.rows
    assert whole.notes == []
    expected = [posteriors(X[row], np.full(len(y), True)) for row in rows]
    np.testing.assert_allclose(whole.fit.decide(whole.fit.problem.points).posteriors, expected)
    expected = [posteriors(X[row], np.arange(len(y)) != row) for row in rows]
    np.testing.assert_allclose(leave_one_out(scene).posteriors, expected)


def test_standardising_leaves_the_means_in_the_users_units(ask):
    options = {"type": "gaussian", "covariance": "spherical"}
    raw, scaled = (
        ask("model", blobs(1), classifier=options | {"standardize": one})["gaussians"][0]
        for one in (False, True)
    )
    assert scaled["mean"] == raw["mean"]
    first, second = np.diag(scaled["covariance"]) / np.var(blobs(1)["points"], axis=0)
    assert first == pytest.approx(second)


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_titanic_is_well_below_its_baseline_with_no_note(ask, client, covariance):
    options = {"type": "gaussian", "covariance": covariance}
    scene = imported(client, "titanic.csv") | {"classifier": options}
    assert ask("model", scene)["notes"] == []
    assert ask("evaluate", scene, parts=["leave_one_out"])["leave_one_out"]["error"] < 0.25

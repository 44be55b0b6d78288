from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from boundary_lab.data.presets import PRESETS
from boundary_lab.models import LogisticRegression, Perceptron
from tests.support.references.weighted_sums import by_hand, perceptron_updates
from tests.support.scenes import blobs

PERCEPTRON = {"type": "perceptron"}
EXERCISE = {"points": [[3, 3], [4, 3], [1, 1]], "labels": ["1", "1", "-1"]}
XOR = {"points": [[0, 0], [0, 1], [1, 0], [1, 1]], "labels": list("ABBA")}


def test_the_table_of_updates_is_the_one_written_by_hand(ask):
    answer = ask("model", EXERCISE, classifier=PERCEPTRON)
    columns = ("step", "epoch", "index", "margin", "w", "b")
    assert [[update[name] for name in columns] for update in answer["updates"]] == [
        [1, 1, 0, 0, [3, 3], 1],
        [2, 1, 2, -7, [2, 2], 0],
        [3, 2, 2, -4, [1, 1], -1],
        [4, 3, 2, -1, [0, 0], -2],
        [5, 4, 0, -2, [3, 3], -1],
        [6, 4, 2, -5, [2, 2], -2],
        [7, 5, 2, -2, [1, 1], -3],
    ]
    assert (answer["w"], answer["b"], answer["positive"], answer["notes"]) == ([1, 1], -3, "1", [])
    (equation,) = answer["equations"]
    assert (equation["between"], equation["linear"], equation["constant"]) == (
        ["1", "-1"],
        [1, 1],
        -3,
    )


def test_the_working_and_the_ring_follow_the_step(ask):
    scene = EXERCISE | {"classifier": PERCEPTRON | {"steps": 5}}
    working = ask("explain", scene, query=[1, 2])
    assert (working["scores"], working["settled"]) == ([0, 8], False)
    assert working["last_update"]["before"] == {"w": [0, 0], "b": -2}
    (ring,) = ask("regions", scene, overlays=True)["overlays"]
    assert (ring["points"], ring["path"]) == ([0], [[3, 3]])


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(("features", "degree"), [(1, 1), (2, 1), (3, 1), (1, 3)])
def test_on_tenths_it_makes_the_updates_of_exact_arithmetic(classes, features, degree):
    for seed in range(8):
        random = np.random.default_rng(seed)
        X, y = random.integers(-9, 10, (7, features)) / 10, random.permutation(7) % classes
        rows = np.hstack([by_hand(X) ** power for power in range(1, degree + 1)])
        shape = (1 if classes == 2 else classes, rows.shape[1] + 1)
        start, rate = random.integers(-3, 4, shape) * (seed % 2) / 10, [1, 0.1, 0.3][seed % 3]
        model = Perceptron(rate, start.ravel().tolist(), epochs=25, degree=degree).fit(X, y)
        W, rows = by_hand(start), np.c_[rows, [1] * 7]
        assert model.updates_.rows.tolist() == perceptron_updates(
            rows, y, W, Fraction(str(rate)), 25
        )
        np.testing.assert_allclose(model.weights_, W.astype(float), rtol=1e-9, atol=0)
        scores = np.c_[[0] * 7, rows @ W[0]] if classes == 2 else rows @ W.T
        assert model.predict(X).tolist() == scores.argmax(axis=1).tolist()


@pytest.mark.parametrize(("unit", "rate"), [(1e7, 1), (1e7, 0.1), (1e-9, 0.1)])
def test_a_small_score_is_not_taken_for_zero(unit, rate):
    X, y = np.array([[2], [1], [1], [-1]]) * unit, [1, 0, 0, 0]
    W = by_hand([[0, 0]])
    expected = perceptron_updates(np.c_[by_hand(X), [1] * 4], y, W, 1, 20)
    assert Perceptron(rate, epochs=20).fit(X, y).updates_.rows.tolist() == expected


@pytest.mark.parametrize(
    ("classes", "units"),
    [*product([2, 3], [[1, 1], [0.1, 0.1], [1e-4, 1e-4], [1e5, 0.1]]), (2, [1e9, 1])],
    ids=str,
)
def test_scores_that_move_with_the_weights_keep_the_ties_of_exact_arithmetic(classes, units):
    """Over several blocks of rows, of which the last is short."""
    random = np.random.default_rng(0)
    X, y = (random.integers(-2, 3, (110, 2)) * units).round(9), random.integers(classes, size=110)
    W = by_hand(np.zeros((1 if classes == 2 else classes, 3)))
    expected = perceptron_updates(np.c_[by_hand(X), [1] * 110], y, W, 1, 8)
    assert Perceptron(epochs=8).fit(X, y).updates_.rows.tolist() == expected


def test_it_says_so_only_if_it_ends_unsettled(ask):
    def notes(scene, **options):
        return ask("model", scene, classifier=PERCEPTRON | options)["notes"]

    assert "has not settled in 100 epochs" in notes(XOR)[0]
    assert "has not settled in 4 epochs" in notes(EXERCISE, epochs=4)[0]
    assert notes(XOR, steps=3) == notes(XOR, degree=2) == notes(EXERCISE, epochs=5) == []


def test_a_long_table_lists_the_first_updates_and_the_latest(ask):
    scene = blobs(1) | {"classifier": PERCEPTRON | {"steps": 200}}
    answer = ask("model", scene, history=False)
    assert [update["step"] for update in answer["updates"]] == [*range(1, 51), *range(191, 201)]
    last = answer["last_update"]
    own, rival = (answer["classes"].index(last[name]) for name in ("label", "rival"))
    assert (last["w"], last["rival_w"]) == (answer["w"][own], answer["w"][rival])
    x = scene["points"][last["index"]]
    assert last["rival_w"] == pytest.approx(np.subtract(last["before"]["rival_w"], x))


def test_the_start_may_leave_out_the_higher_monomials_but_must_suit_the_classes(ask, client):
    options = PERCEPTRON | {"start": [1, 2, 3], "degree": 2, "steps": 0}
    answer = ask("model", XOR, classifier=options)
    assert (answer["w"], answer["b"]) == ([1, 2, 0, 0, 0], 3)
    refusal = client.post("/api/v1/model", json=blobs(1) | {"classifier": options}).json()
    assert refusal["field"] == "classifier.start"
    assert "needs 18 numbers" in refusal["cause"]


def tables():
    for name, preset in PRESETS.items():
        for size in (14, preset.size):
            made = preset.generate(size, 1, 1)
            yield pytest.param(made.points, made.codes, id=f"{name}-{size}")
    y = np.arange(800) // 40
    X = y[:, None] + np.random.default_rng(0).normal(0, 0.2, (800, 1))
    yield pytest.param(X, y, id="20 classes in a row")
    for load in (load_iris, load_wine, load_breast_cancer):
        yield pytest.param(*load(return_X_y=True), id=load.__name__)


@pytest.mark.parametrize(("X", "y"), list(tables()))
def test_by_default_it_is_about_as_good_as_logistic_regression_in_any_order(X, y):
    bar = LogisticRegression().fit(X, y).score(X, y) - 0.05
    by_class = np.argsort(y, kind="stable")
    for order in (by_class, by_class[::-1], np.random.default_rng(0).permutation(len(y))):
        assert Perceptron().fit(X[order], y[order]).score(X, y) >= bar


def unequal():
    made = PRESETS["unequal"].generate(160, 1, 1)
    return {"points": made.points.tolist(), "labels": made.labels}


def test_the_pocket_changes_the_end_and_no_step_before_it(ask):
    best, last = (
        ask("model", unequal(), classifier=PERCEPTRON | {"keep": keep, "steps": 10**9})
        for keep in ("auto", "last")
    )
    assert (best["pocket"], last["pocket"], best["classifier"]["keep"]) == (True, False, "best")
    assert "second run" in best["notes"][0]
    assert best["updates"] == last["updates"]
    assert best["history"]["error"][:-1] == last["history"]["error"][:-1]
    assert last["w"] == last["last_update"]["w"]
    error = ask("evaluate", unequal(), classifier=PERCEPTRON)["training"]["error"]
    assert best["history"]["error"][-1] == error < 0.2 < last["history"]["error"][-1]
    assert best["equations"][0]["linear"] == pytest.approx(best["w"])


def test_an_exercise_that_is_cut_short_ends_with_its_last_weights(ask):
    answer = ask("model", EXERCISE, classifier=PERCEPTRON | {"epochs": 3})
    assert (answer["w"], answer["b"], answer["pocket"]) == ([0, 0], -2, False)


@pytest.mark.parametrize(
    "dearer", [{"priors": {"A": 1, "B": 9}}, {"loss": {"B": {"A": 9}}}], ids=["priors", "loss"]
)
def test_the_pocket_spares_a_class_whose_mistakes_cost_more(ask, dearer):
    def missed(**fields):
        return ask("evaluate", unequal(), classifier=PERCEPTRON, **fields)["training"]["confusion"]

    assert missed(**dearer)[1][0] < missed()[1][0] / 2


@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize(("zero", "sign_of_zero"), [("positive", 1), ("negative", -1)])
def test_where_zero_decides_a_class_only_a_wrong_decision_updates(
    features, positive, zero, sign_of_zero
):
    for seed in range(10):
        random = np.random.default_rng(seed)
        X, labels = random.integers(-2, 3, (6, features)) / 10, random.permutation(6) % 2
        rows, y = np.c_[by_hand(X), [1] * 6], np.where(labels == positive, 1, -1)
        w, mistaken = 0 * rows[0], []
        for row in list(range(6)) * 20:
            if (np.sign(w @ rows[row]) or sign_of_zero) != y[row]:
                w = w + int(y[row]) * rows[row]
                mistaken.append(row)
        model = Perceptron(epochs=20, zero=zero, positive=positive).fit(X, labels)
        assert model.updates_.rows.tolist() == mistaken
        np.testing.assert_allclose(model.weights_[0], w.astype(float), rtol=1e-9)
        signs = [np.sign(w @ x) or sign_of_zero for x in rows]
        assert model.predict(X).tolist() == [positive if s > 0 else 1 - positive for s in signs]

from fractions import Fraction

import numpy as np
import pytest

from boundary_lab.models.perceptron import Perceptron
from tests.support.references.neurons import by_hand, perceptron_updates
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
        assert model.updates_[:, 0].tolist() == perceptron_updates(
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
    assert Perceptron(rate, epochs=20).fit(X, y).updates_[:, 0].tolist() == expected


def test_it_says_so_only_if_it_ends_unsettled(ask):
    def notes(scene, **options):
        return ask("model", scene, classifier=PERCEPTRON | options)["notes"]

    assert "has not settled in 100 epochs" in notes(XOR)[0]
    assert "has not settled in 4 epochs" in notes(EXERCISE, epochs=4)[0]
    assert "class by class" in notes(EXERCISE, epochs=4)[0]
    assert "class by class" not in notes(XOR)[0]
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

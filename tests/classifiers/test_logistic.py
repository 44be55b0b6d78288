import numpy as np
import pytest

from tests.support import brute_force
from tests.support.scenes import blobs, fit, stakes

LOGISTIC = {"type": "logistic"}


@pytest.mark.parametrize("penalty", [0.01, 1, 30])
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (3, 2), (5, 6)])
def test_the_posteriors_are_those_of_scikit_learn(ask, classes, features, penalty):
    scene = blobs(classes, 90, classes, features) | {"classifier": LOGISTIC | {"penalty": penalty}}
    queries = np.random.default_rng(0).normal(0, 3, (40, features)).tolist()
    for given in (scene, scene | stakes(1, classes)):
        np.testing.assert_allclose(
            ask("predict", given, queries=queries)["posteriors"],
            brute_force.logistic(given, queries),
            atol=1e-6,
        )


@pytest.mark.parametrize("penalty", [1e-300, 1e-9, 1, 1e15])
def test_separable_data_has_a_finite_answer(ask, penalty):
    scene = {
        "points": [[0, 7], [1, 7], [3, 7], [4, 7]],
        "labels": list("AABB"),
        "classifier": LOGISTIC | {"penalty": penalty},
    }
    (equation,) = ask("model", scene)["equations"]
    if penalty < 1e15:
        assert -equation["constant"] / equation["linear"][0] == pytest.approx(2, abs=1e-3)
    assert np.isfinite(fit(scene).weights).all()
    assert ask("evaluate", scene)["leave_one_out"] is not None


def test_the_working_and_the_equation_give_the_posteriors(ask):
    scene = blobs(3, classes=2) | {"classifier": LOGISTIC, "priors": {"A": 3, "B": 1}}
    query = [0.7, -1.2]
    working = ask("explain", scene, query=query)
    scores = [np.dot(line["w"], query) + line["b"] for line in working["lines"]]
    assert working["scores"] == pytest.approx(scores)
    assert working["posteriors"] == pytest.approx(np.exp(scores) / np.exp(scores).sum())
    (equation,) = ask("model", scene)["equations"]
    assert equation["shape"] == "line"
    assert np.dot(equation["linear"], query) + equation["constant"] == pytest.approx(
        scores[0] - scores[1]
    )


@pytest.mark.parametrize("penalty", [0, -1])
def test_the_penalty_is_positive(client, penalty):
    scene = blobs(1) | {"classifier": LOGISTIC | {"penalty": penalty}, "queries": []}
    refusal = client.post("/api/v1/predict", json=scene)
    assert refusal.status_code == 422
    assert refusal.json()["detail"].startswith("classifier.penalty:")

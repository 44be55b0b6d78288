import json

import numpy as np
import pytest

from boundary_lab.api.encoding import encode
from boundary_lab.models import LogisticRegression, logistic
from boundary_lab.models.stepwise import MOST_STEPS
from boundary_lab.numerics import newton
from boundary_lab.numerics.leave_one_out import logistic as left_out
from boundary_lab.numerics.leave_one_out.logistic import after_one_step, after_whole_refits
from tests.support.mixed import mixed
from tests.support.opening import expected_errors, imported
from tests.support.references import weighted_sums
from tests.support.scenes import blobs, fit, leave_one_out, priors_and_loss
from tests.support.shared import DATA

LOGISTIC = {"type": "logistic"}


@pytest.mark.parametrize("penalty", [0.01, 1, 30])
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (3, 2), (5, 6)])
def test_the_posteriors_are_those_of_scikit_learn(ask, classes, features, penalty):
    scene = blobs(classes, 90, classes, features) | {"classifier": LOGISTIC | {"penalty": penalty}}
    queries = np.random.default_rng(0).normal(0, 3, (40, features)).tolist()
    for given in (scene, scene | priors_and_loss(1, classes)):
        np.testing.assert_allclose(
            ask("predict", given, queries=queries)["posteriors"],
            weighted_sums.logistic(given, queries),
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
    assert np.isfinite(fit(scene).model.weights_).all()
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


@pytest.mark.parametrize("penalty", [1, 20, 1e4])
def test_the_intercept_does_not_give_away_the_row_left_out(ask, penalty):
    scene = {"points": [[0], [1], [2], [10], [11], [12]], "labels": list("AAABBB")}
    scene["classifier"] = LOGISTIC | {"penalty": penalty}
    answer = ask("evaluate", scene, parts=["leave_one_out", "roc"])
    assert (answer["leave_one_out"]["error"], answer["roc"]["area"]) == (0, 1)


@pytest.mark.parametrize("penalty", [1e-3, 1, 100])
@pytest.mark.parametrize(
    "scene",
    [
        blobs(1, 300, 2),
        blobs(2, 300, 2, lattice=True) | priors_and_loss(2, 2),
        blobs(3, 240, 3) | priors_and_loss(3),
        blobs(4, 120, 2, 6),
    ],
    ids=["plain", "lattice", "three classes", "nearly separable"],
)
def test_leave_one_out_by_one_step_is_within_its_bound_and_decides_as_whole_refits_do(
    monkeypatch, scene, penalty
):
    scene = scene | {"classifier": LOGISTIC | {"penalty": penalty}}
    quick, steps = leave_one_out(scene), []

    def with_no_trust(*whole):
        scores, error = after_one_step(*whole)
        steps.append((scores.copy(), error, after_whole_refits(*whole, np.arange(len(error)))))
        return scores, np.full(len(error), np.inf)

    monkeypatch.setattr(left_out, "after_one_step", with_no_trust)
    np.testing.assert_array_equal(quick.labels, leave_one_out(scene).labels)
    ((stepped, bound, refitted),) = steps
    assert (np.ptp(stepped - refitted, axis=0) <= bound + 1e-8).all()
    assert np.isfinite(bound).mean() > 0.25


def test_leave_one_out_answers_for_the_most_points(ask):
    scene = blobs(1, 20_000, 2) | {"classifier": LOGISTIC}
    answer = ask("evaluate", scene, parts=["training", "leave_one_out", "roc"])
    assert answer["leave_one_out"]["error"] == pytest.approx(answer["training"]["error"], abs=1e-3)
    assert answer["roc"]["source"] == "cross_validation"


@pytest.mark.parametrize("reject", [0.1, 0.3])
def test_leave_one_out_rejects_as_whole_refits_do(monkeypatch, reject):
    scene = blobs(1, 300, 2) | {"classifier": LOGISTIC}
    stepped = leave_one_out(scene).posteriors.min(axis=1)
    with monkeypatch.context() as patch:
        patch.setattr(left_out, "FEW_POINTS", 300)
        refitted = leave_one_out(scene).posteriors.min(axis=1)
    # A threshold between one point's risk after one step and its true one.
    row = np.argmin(np.where(abs(stepped - refitted) > 1e-8, abs(refitted - reject), 1))
    threshold = (stepped[row] + refitted[row]) / 2
    risks = leave_one_out(scene, reject=threshold).posteriors.min(axis=1)
    np.testing.assert_array_equal(risks > threshold, refitted > threshold)


@pytest.mark.parametrize("degree", [2, 5])
def test_a_degree_gives_scikit_learns_posteriors_and_plain_refits(degree):
    scene = blobs(2, 18) | priors_and_loss(2) | {"classifier": LOGISTIC | {"degree": degree}}
    found, points = fit(scene), np.array(scene["points"])
    np.testing.assert_allclose(
        found.decide(points).posteriors, weighted_sums.logistic(scene, points), atol=1e-6
    )
    refits = [weighted_sums.logistic(scene, points[[row]], row)[0] for row in found.problem.rows]
    np.testing.assert_allclose(leave_one_out(scene).posteriors, refits, atol=1e-6)


@pytest.mark.parametrize("penalty", [1e-6, 1])
def test_refits_of_many_weights_are_newtons_though_they_need_no_hessian(monkeypatch, penalty):
    scene = blobs(3, 60, 2) | {"classifier": LOGISTIC | {"degree": 5, "penalty": penalty}}
    scene["labels"][0] = "Alone"
    hessians, hessian = [], left_out._Refits.hessian
    monkeypatch.setattr(
        left_out._Refits,
        "hessian",
        lambda refits, posteriors: hessians.append(len(posteriors)) or hessian(refits, posteriors),
    )
    cheap, cheap_hessians = leave_one_out(scene), sum(hessians)
    monkeypatch.setattr(left_out, "_MANY_WEIGHTS", np.inf)
    np.testing.assert_allclose(cheap.posteriors, leave_one_out(scene).posteriors, atol=1e-8)
    assert penalty < 1 or cheap_hessians < 20


def test_the_steps_of_descent_are_those_of_a_hand_calculation(ask):
    scene = {"points": [[-1], [1]], "labels": ["A", "B"]}

    def step(number):
        return ask("model", scene, classifier=LOGISTIC | {"rate": 2, "steps": number})["descent"]

    assert step(0) is None
    assert step(1)[1] == {"before": [0, 0], "gradient": [-0.5, 0], "after": [1, 0]}
    gradient = -1 / (1 + np.exp(2)) + 1 / 2
    assert step(2)[1]["gradient"] == pytest.approx([gradient, 0])
    assert step(2)[1]["after"] == pytest.approx([1 - 2 * gradient, 0])


@pytest.mark.parametrize("options", [{}, {"penalty": 100}, {"degree": 3}], ids=str)
@pytest.mark.parametrize(("classes", "features"), [(2, 2), (4, 3)])
def test_descent_falls_all_the_way_to_newtons_fit(ask, options, classes, features):
    scene = blobs(1, 60, classes, features) | {"classifier": LOGISTIC | options}
    watched = scene | {"classifier": LOGISTIC | options | {"steps": MOST_STEPS}}
    answer, points = ask("model", watched), np.array(scene["points"])
    assert answer["notes"] == []
    assert ask("evaluate", watched, parts=["leave_one_out"])["leave_one_out"] is None
    assert answer["history"]["loss"][0] == pytest.approx(np.log(classes))
    assert (np.diff(answer["history"]["loss"]) < 0).all()
    descended, solved = (fit(one).decide(points).posteriors for one in (watched, scene))
    np.testing.assert_allclose(descended, solved, atol=0.005)


@pytest.mark.parametrize(
    ("rate", "words"), [(1e-4, "not reached the minimum"), (40, "overshoot"), (1e6, "diverges")]
)
def test_a_bad_rate_is_told_and_gives_finite_numbers(ask, rate, words):
    scene = blobs(1) | {"classifier": LOGISTIC | {"rate": rate, "steps": MOST_STEPS}}
    answer = ask("model", scene)
    (note,) = answer["notes"]
    assert words in note
    assert np.isfinite(np.array(answer["history"]["loss"], float)).all()


@pytest.mark.parametrize("penalty", [1e-3, 1, 1e15])
@pytest.mark.parametrize("classes", [2, 5])
def test_without_the_hessian_it_reaches_the_same_minimum(monkeypatch, classes, penalty):
    scene = mixed(1, 121, classes)
    X, y = scene["points"], scene["labels"]
    plain = LogisticRegression(penalty, degree=2, algorithm="plain").fit(X, y)
    monkeypatch.setattr(newton, "MOST_WEIGHTS", 0)
    monkeypatch.setattr(logistic, "hessian", None)
    quick = LogisticRegression(penalty, degree=2).fit(X, y)
    np.testing.assert_allclose(quick.predict_proba(X), plain.predict_proba(X), atol=1e-6)


def test_a_badly_conditioned_fit_goes_back_to_the_hessian(monkeypatch):
    X, y = blobs(1, 200).values()
    plain = LogisticRegression(1e-3, degree=7, algorithm="plain").fit(X, y)
    monkeypatch.setattr(newton, "SLOW_STEP_SECONDS", 0)
    quick = LogisticRegression(1e-3, degree=7).fit(X, y)
    np.testing.assert_allclose(quick.predict_proba(X), plain.predict_proba(X), atol=1e-9)


def test_newton_goes_on_until_it_is_at_the_minimum():
    random, y = np.random.default_rng(0), np.arange(1000) % 6
    X = (random.normal(size=(6, 2))[y] * 1.5 + random.normal(size=(1000, 2))).round(3)
    model = LogisticRegression(1e-6, degree=10).fit(X, y)  # which takes over 100 steps
    given = model.preparation_(X), np.eye(6)[y], model.penalties_
    assert np.abs(logistic.gradient(model.weights_, *given)).max() < 1e-6


def test_of_very_many_weights_only_leave_one_out_is_left_out(ask):
    scene = blobs(1, 40, 10, 200) | {"classifier": LOGISTIC}
    answer = ask("evaluate", scene, parts=["training", "leave_one_out"])
    assert (answer["training"]["error"], answer["leave_one_out"]) == (0, None)
    assert "use cross-validation" in answer["notes"][0]


@pytest.mark.long
@pytest.mark.skipif(not DATA.is_dir(), reason="the real tables are not in ../shared")
def test_on_real_tables_its_validated_error_is_scikit_learns(ask):
    for name, errors in expected_errors().items():
        if errors:
            table = json.loads(encode(imported(name)))
            scene = {field: table[field] for field in ("points", "labels", "columns")}
            found = ask("evaluate", scene, classifier=LOGISTIC, parts=["cross_validation"], folds=5)
            assert found["cross_validation"]["error"] <= errors["logistic"] + 0.02, name

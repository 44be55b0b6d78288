"""Errors and risks: counted, integrated and plotted."""

from itertools import count

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from boundary_lab.data.sampling import sample
from boundary_lab.evaluation.outcomes import Labelled
from boundary_lab.evaluation.report import Report
from boundary_lab.fit import Fit
from tests.support.scenes import BELLS, GAUSSIAN, blobs, fit, gaussian, priors_and_loss

SIGMA = np.sqrt(0.5)


def test_two_bells(ask):
    answer = ask("evaluate", BELLS)
    assert answer["theoretical"]["error"] == pytest.approx(norm.cdf(-0.5 / SIGMA), abs=1e-8)
    assert round(answer["theoretical"]["error"], 5) == 0.23975
    assert [answer[part] for part in ("training", "leave_one_out", "test")] == [None] * 3


def test_the_risk_is_least_at_the_best_threshold(ask):
    scene, best = BELLS | {"loss": {"A": {"B": 0.5}}}, (1 - np.log(2)) / 2

    def exact(threshold):
        return 0.25 * norm.sf(threshold / SIGMA) + 0.5 * norm.cdf((threshold - 1) / SIGMA)

    theory = ask("evaluate", scene)["theoretical"]
    assert theory["risk"] == theory["bayes"]["risk"] == pytest.approx(exact(best), abs=1e-8)
    assert theory["bayes"]["error"] == pytest.approx(0.23975, abs=1e-5)
    for threshold in (best - 0.1, best + 0.1):
        rule = {"thresholds": [threshold], "labels": ["A", "B"]}
        risk = ask("evaluate", scene, trial=rule, parts=[])["trial"]["risk"]
        assert risk == pytest.approx(exact(threshold), abs=1e-10)
        assert risk > theory["risk"]


@pytest.mark.parametrize(
    ("covariance", "step"),
    [
        ([[1, 0], [0, 1]], [1, 0]),
        ([[1.1, 0.3], [0.3, 1.9]], [3, 3]),
        ([[1, 0.99999], [0.99999, 1]], [0.004, -0.004]),
        ([[1e-12, 0], [0, 1e10]], [1e-6, 1e5]),
        ([[1, 0], [0, 1]], [500, 500]),
    ],
)
def test_a_shared_covariance_gives_phi_of_half_the_distance(ask, covariance, step):
    truth = {"A": gaussian([0, 0], covariance), "B": gaussian(step, covariance)}
    distance = np.sqrt(step @ np.linalg.solve(covariance, step))
    theory = ask("evaluate", {"truth": truth, "classifier": {"type": "bayes"}})["theoretical"]
    assert theory["error"] == pytest.approx(norm.cdf(-distance / 2), abs=2e-5)
    assert theory["confusion"][0][1] == pytest.approx(theory["error"] / 2, abs=1e-4)


@pytest.mark.parametrize("options", [{"k": 3}, {"metric": "cosine"}, GAUSSIAN[2]])
@pytest.mark.parametrize("features", [1, 2])
def test_integrals_match_a_simulation(ask, options, features):
    spread = [1, 2, 1e-4]
    truth = {
        name: gaussian([code - 1] * features, (spread[code] * np.eye(features)).tolist())
        for code, name in enumerate("ABC")
    }
    scene = (
        blobs(2, features=features) | priors_and_loss(2) | {"truth": truth, "classifier": options}
    )
    theory = ask("evaluate", scene)["theoretical"]
    classifier = fit(scene)
    points, codes = sample(classifier.problem.truth.densities, [40_000] * 3, seed=1)
    counts = np.bincount(3 * codes + classifier.classify(points), minlength=9).reshape(3, 3)
    outcomes = classifier.problem.priors[:, None] * counts / 40_000
    np.testing.assert_allclose(theory["confusion"], outcomes, atol=0.004)
    assert theory["risk"] == pytest.approx((outcomes * classifier.problem.loss).sum(), abs=0.01)
    assert theory["densities"] == "truth"
    assert theory["bayes"]["risk"] < theory["risk"]


def test_which_densities_are_used(ask):
    assert ask("evaluate", blobs(1), classifier=GAUSSIAN[0])["theoretical"]["densities"] == "fitted"
    assert ask("evaluate", blobs(1))["theoretical"] is None
    assert ask("evaluate", blobs(1, features=3), classifier=GAUSSIAN[0])["theoretical"] is None


def test_counts_have_the_truth_in_rows(ask):
    scene = {"points": [[0], [10]], "labels": ["A", "B"], "classifier": {"k": 1}}
    test = {"points": [[1], [9], [8], [7]], "labels": ["A", "A", "A", "B"]}
    counted = ask("evaluate", scene, test=test, loss={"A": {"B": 3}})["test"]
    assert counted == {
        "confusion": [[1, 2], [0, 1]],
        "error": 0.5,
        "risk": 1.5,
        "rejected": 0,
        "rejections": [0, 0],
    }


@pytest.mark.parametrize("lattice", [False, True])
@pytest.mark.parametrize("options", [{}, {"metric": "manhattan", "weights": "distance"}])
def test_the_curve_against_k_equals_separate_runs(ask, lattice, options):
    scene = blobs(3, 30, lattice=lattice) | priors_and_loss(3)
    curve = ask("evaluate", scene, classifier=options, parts=["by_k"])["by_k"]
    assert curve["k"] == list(range(1, 30))
    for position, k in enumerate(curve["k"]):
        single = ask("evaluate", scene, classifier=options | {"k": k})
        for part in ("training", "leave_one_out"):
            assert curve[part][position] == pytest.approx(single[part]["error"])


@pytest.mark.parametrize("options", [{"k": 5}, GAUSSIAN[1]])
def test_roc(ask, options):
    scene, test = blobs(4, classes=2) | {"classifier": options}, blobs(4, 150, classes=2)
    answer = ask("evaluate", scene, test=test, parts=["roc", "test"])
    scores = np.array(ask("predict", scene, queries=test["points"])["posteriors"])[:, 1]
    assert answer["roc"]["area"] == pytest.approx(roc_auc_score(test["labels"], scores.round(12)))
    assert answer["roc"]["operating_point"] == pytest.approx(
        np.array(answer["test"]["confusion"])[:, 1] / 75
    )


def test_roc_without_points_is_simulated(ask):
    roc = ask("evaluate", BELLS, parts=["roc"])["roc"]
    assert (roc["source"], roc["area"]) == ("simulated", pytest.approx(norm.cdf(1), abs=0.01))


APART = {"points": [[0], [1], [2], [10], [11], [12]], "labels": list("AAABBB")}


@pytest.mark.parametrize("options", [*GAUSSIAN, {"type": "logistic", "penalty": 1e-9}])
@pytest.mark.parametrize("shift", [0, -1000, 1000])
def test_roc_ranks_points_whose_posteriors_round_alike(ask, options, shift):
    test = {"points": [[x + shift] for x in (0, 1, 2, 2.5)], "labels": list("AABB")}
    assert ask("evaluate", APART, classifier=options, test=test, parts=["roc"])["roc"]["area"] == 1


def test_roc_for_the_other_positive_class_is_its_mirror_image(ask):
    scene = blobs(5, classes=2) | {"parts": ["roc"], "test": blobs(5, 90, classes=2)}
    usual, other = ask("evaluate", scene)["roc"], ask("evaluate", scene, positive="A")["roc"]
    assert (usual["positive"], other["positive"]) == ("B", "A")
    assert other["area"] == pytest.approx(usual["area"])
    np.testing.assert_allclose(other["curve"], 1 - np.flip(usual["curve"]), atol=1e-5)
    np.testing.assert_allclose(other["operating_point"], 1 - np.flip(usual["operating_point"]))


def test_roc_is_still_given_when_leave_one_out_is_too_costly(ask):
    scene = blobs(0, 4000, 2, 63) | {"classifier": {"type": "gaussian"}}
    scene["points"] = [[*row, 0] for row in scene["points"]]  # each refit needs widening
    answer = ask("evaluate", scene, parts=["leave_one_out", "roc"], folds=2)
    assert (answer["leave_one_out"], answer["roc"]["source"]) == (None, "cross_validation")


@pytest.mark.parametrize("variance", [4, 1e-6, 1e-10])
def test_the_whole_rule_as_a_trial_has_the_classifiers_own_risk(ask, variance):
    truth = {"A": gaussian([0], [[1]]), "B": gaussian([2], [[variance]])}
    scene = {"truth": truth, "loss": {"B": {"A": 2}}, "classifier": {"type": "bayes"}}
    theory = ask("evaluate", scene)["theoretical"]
    # ln(2 p(x|B) / p(x|A)) = 0, in u = x − 2.
    roots = np.roots([0.5 - 0.5 / variance, 2, 2 + np.log(2) - np.log(variance) / 2])
    assert np.subtract(theory["rule"]["thresholds"], 2) == pytest.approx(sorted(roots), rel=1e-3)
    assert ask("evaluate", scene, trial=theory["rule"])["trial"]["risk"] == theory["risk"]
    if variance == 4:
        assert round(theory["risk"], 5) == 0.36736


def test_the_roc_curve_reuses_the_decisions_that_were_counted(monkeypatch):
    own = fit(blobs(1, classes=2))
    report = Report(own, Labelled(own.problem.points, own.problem.y), None)
    counted, labels = report.test(), own.labels
    monkeypatch.setattr(Fit, "decide", None)
    assert report.training()["error"] == np.mean(labels != own.problem.y)
    assert report.roc()["operating_point"] == pytest.approx(counted["confusion"][:, 1] / 30)


def test_too_many_narrow_components_cost_only_the_integrals(ask, monkeypatch):
    # Each reading of this clock takes 0.1 s, so the pace is the same on any machine.
    monkeypatch.setattr("boundary_lab.budget.cpu_seconds", count(0, 0.1).__next__)
    random = np.random.default_rng(0)
    parts = [
        {"mean": mean, "covariance": [[1e-3, 0], [0, 1e-3]]}
        for mean in random.normal(0, 20, (200, 2)).tolist()
    ]
    truth = {
        "A": {"prior": 1, "components": parts[:100]},
        "B": {"prior": 1, "components": parts[100:]},
    }
    scene = {"truth": truth, "classifier": {"type": "bayes"}, "parts": ["theoretical", "roc"]}
    answer = ask("evaluate", scene)
    assert (answer["theoretical"], answer["roc"]["area"]) == (None, pytest.approx(1, abs=0.01))
    assert "fewer components" in answer["notes"][-1]

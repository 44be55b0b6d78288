"""Folds, sweeps, learning curves and refits, beside scikit-learn and beside separate requests."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from boundary_lab import budget
from boundary_lab.api.calls import answer
from boundary_lab.api.classifier_spec import ClassifierSpec, Option, Slider
from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.api.registry import SPECS
from boundary_lab.budget import enforce, out_of_time
from boundary_lab.data.resampling import bootstrap_sample, growing_order
from boundary_lab.evaluation import curves
from boundary_lab.refusal import Refusal
from boundary_lab.server.settings import Settings
from tests.support.other_models import POSTERIORS
from tests.support.scenes import BELLS, blobs, fit, gaussian, priors_and_loss, spec_of, with_truth

EVERY_PART = ["cross_validation", "sweep", "learning_curve", "bias_variance"]
TYPES = [spec.type for spec in SPECS]
TREE = {"type": "tree"}


def part(name, scene, context=None, **fields):
    return answer("evaluate", scene | fields | {"parts": [name]}, context or Context())[name]


def notes(name, scene, context=None, **fields):
    found = answer("evaluate", scene | fields | {"parts": [name]}, context or Context())
    return " ".join(found["notes"])


def rows(scene, chosen):
    return scene | {key: np.array(scene[key])[chosen].tolist() for key in ("points", "labels")}


@pytest.fixture
def fits(monkeypatch):
    made, plain = [], ClassifierSpec.fit
    monkeypatch.setattr(
        ClassifierSpec, "fit", lambda *given: made.append(plain(*given)) or made[-1]
    )
    return made


@pytest.mark.parametrize(
    ("options", "judge"),
    [
        ({"k": 5, "standardize": True}, make_pipeline(StandardScaler(), KNeighborsClassifier(5))),
        ({"type": "gaussian", "covariance": "diagonal", "estimator": "mle"}, GaussianNB()),
        (
            {"type": "gaussian", "covariance": "shared", "estimator": "mle"},
            LinearDiscriminantAnalysis(solver="lsqr"),
        ),
        ({"type": "logistic"}, make_pipeline(StandardScaler(), LogisticRegression(C=2, tol=1e-10))),
        (TREE | {"max_depth": 1}, DecisionTreeClassifier(max_depth=1)),
    ],
)
def test_folds_agree_with_scikit_learn(ask, options, judge):
    scene = blobs(1, 87, classes=2) | {"classifier": options}
    X, y = np.array(scene["points"]), np.array(scene["labels"])
    found = ask("evaluate", scene, parts=["cross_validation"])["cross_validation"]
    split = PredefinedSplit(found["assignment"])
    predicted, errors = (
        cross_val_predict(judge, X, y, cv=split),
        1 - cross_val_score(judge, X, y, cv=split),
    )
    assert found["confusion"] == confusion_matrix(y, predicted).tolist()
    assert found["error"] == np.mean(predicted != y) > 0
    assert (found["folds"], found["errors"]) == (10, pytest.approx(errors))
    assert found["spread"] == pytest.approx(errors.std(ddof=1))
    roc = ask("evaluate", scene, parts=["roc"])["roc"]
    posteriors = cross_val_predict(judge, X, y, cv=split, method="predict_proba")[:, 1].round(12)
    areas = [roc_auc_score(y[held], posteriors[held]) for _, held in split.split()]
    assert (roc["source"], roc["folds"]) == ("cross_validation", 10)
    assert roc["area"] == pytest.approx(np.mean(areas))
    assert (np.diff(roc["curve"], axis=0) >= 0).all()
    assert (roc["curve"][0], roc["curve"][-1]) == ([0, 0], [1, 1])


def test_folds_are_stratified_and_depend_only_on_the_points_and_the_seed():
    scene = blobs(1, 53) | {"labels": list("A" * 37 + "B" * 13 + "C" * 3)}
    fold = part("cross_validation", scene)["assignment"]
    sizes = np.array([np.bincount(own, minlength=5) for own in np.split(fold, [37, 50])])
    assert np.ptp(sizes, axis=1).tolist() == [1, 1, 1]
    assert np.ptp(sizes.sum(axis=0)) == 1

    order = np.random.default_rng(0).permutation(53)
    renamed = scene | {"labels": [{"A": "z"}.get(name, name) for name in scene["labels"]]}
    assert (part("cross_validation", rows(renamed, order))["assignment"] == fold[order]).all()
    assert (part("cross_validation", scene, seed=2)["assignment"] != fold).any()


@pytest.mark.parametrize(
    "options",
    [{"type": name} for name in TYPES]
    + [{"type": spec.type, "steps": 2} for spec in SPECS if spec.training],
    ids=str,
)
def test_each_fold_is_what_a_request_without_it_predicts(options):
    """So options left to the data, the rows' order, priors, rejecting and a missing class hold."""
    scene = with_truth(blobs(2, 24)) | priors_and_loss(2) | {"classifier": options, "reject": 0.35}
    scene["labels"] = ["B" if name == "C" else name for name in scene["labels"][:-1]] + ["C"]
    found, confusion = part("cross_validation", scene, folds=3), np.zeros((3, 4), dtype=int)
    for held in np.arange(3)[:, None] == found["assignment"]:
        unseen = rows(scene, held)
        asked = rows(scene, ~held) | {"queries": unseen["points"]}
        labels = answer("predict", asked, Context())["labels"]
        for truth, label in zip(unseen["labels"], labels, strict=True):
            confusion["ABC".index(truth), ["A", "B", "C", None].index(label)] += 1
    assert np.column_stack([found["confusion"], found["rejections"]]).tolist() == confusion.tolist()
    loss = [[scene["loss"][a].get(b, 0) for b in "ABC"] + [0.35] for a in "ABC"]
    assert found["risk"] == pytest.approx((confusion * loss).sum() / 24)
    assert found["rejected"] == confusion[:, 3].sum() / 24


def test_too_few_points_for_the_folds_or_for_k():
    scene = {"points": [[0], [1], [2], [9]], "labels": list("AAAB"), "classifier": {"k": 4}}
    found = part("cross_validation", scene)
    assert (found["folds"], found["confusion"].tolist()) == (3, [[3, 0], [1, 0]])
    for words in (
        "3 folds, since no class",
        "without that class: “B”",
        "k was lowered",
    ):
        assert words in notes("cross_validation", scene)
    for name in EVERY_PART:
        assert part(name, {"points": [[0]], "labels": ["A"]}) is part(name, BELLS) is None


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("labels", ["AB", "AAA"])
def test_the_first_clicks_get_every_part(ask, name, labels):
    unit = [[1, 0], [0, 1]]
    scene = {
        "points": [[0, 0], [1, 1], [0, 0]][: len(labels)],
        "labels": list(labels),
        "truth": {"A": gaussian([0, 0], unit), "B": gaussian([1, 1], unit)},
        "classifier": {"type": name},
    }
    found = ask("evaluate", scene, parts=EVERY_PART)
    absent = [one for one in EVERY_PART if found[one] is None]
    assert absent == ([] if spec_of(scene["classifier"]).swept_option else ["sweep"])
    assert np.sum(found["cross_validation"]["confusion"]) == len(labels)


@pytest.mark.parametrize("name", [spec.type for spec in SPECS if spec.swept_option])
def test_a_sweep_equals_separate_requests(name):
    scene = blobs(3, 24) | priors_and_loss(3) | {"test": blobs(3, 45), "folds": 3, "reject": 0.4}
    found = part("sweep", scene, classifier={"type": name})
    assert found["knob"] == spec_of({"type": name}).swept_option
    assert len(found["values"]) >= 4
    parts = {"training": "training", "validated": found["method"], "test": "test"}
    for at in (0, len(found["values"]) // 2, -1):
        options = {"type": name, found["knob"]: found["values"][at]}
        for curve, alone in parts.items():
            expected = part(alone, scene, classifier=options)
            assert found[curve][at] == expected["error"]
            assert found["risk"][curve][at] == pytest.approx(expected["risk"])


def test_by_k_counts_no_rejection_as_wrong():
    scene = blobs(3, 30) | {"reject": 0.3, "classifier": {"k": 7}}
    alone = part("leave_one_out", scene)
    assert alone["rejected"] > 0
    assert part("by_k", scene)["leave_one_out"][6] == alone["error"]


def knob(name, slider, **fields):
    """A context whose classifier has this one option."""
    spec = replace(
        POSTERIORS, options=[Option(name, name, "", slider=slider)], swept_option=name, **fields
    )
    return Context(specs=[spec])


SOFT = blobs(1, 30) | {"classifier": {"type": "soft"}}


def test_the_values_of_each_sort_of_knob():
    def values(context, scene=SOFT, **fields):
        return part("sweep", scene, context, **fields)["values"]

    assert values(knob("cap", Slider(1, 4, 1))) == [1, 2, 3, 4, None]
    wide = values(knob("cap", Slider(1, 200, 1)))
    assert (wide[:3], wide[-2:], len(wide)) == ([1, 2, 3], [200, None], 21)
    lengths = knob("width", Slider(0.01, 10, 0.1, logarithmic=True, unit_power=1))
    assert values(lengths)[::6] == [0.01, 0.1, 1, 10]
    small = SOFT | {"points": (1e-6 * np.array(SOFT["points"])).tolist()}
    assert values(lengths, small)[::6] == [1e-8, 1e-7, 1e-6, 1e-5]
    assert values(lengths, classifier={"type": "soft", "width": 42})[-2:] == [10, 42]
    menu = values(Context(), classifier={"type": "gaussian"})
    assert menu == ["full", "diagonal", "shared", "spherical"]
    powers = values(Context(), classifier={"metric": "minkowski", "p": 3}, knob="p")
    assert powers == list(range(1, 21))
    with pytest.raises(Refusal, match=r"knob: .* one of 'k'$"):
        values(Context(), classifier={}, knob="p")


def test_a_value_that_is_refused_leaves_a_gap():
    wide = knob("width", Slider(10, 1000, 0.1, logarithmic=True))
    assert max(part("sweep", SOFT, wide)["values"]) == 100
    assert "lacks width = 150, 200, 300, 500, 700, 1000: it is 150.0" in notes("sweep", SOFT, wide)


class FiveSeconds:
    """A budget that goes by the estimates alone."""

    def expect(self, seconds, advice):
        if seconds > 5:
            raise out_of_time(5, advice)


def test_costly_work_is_thinned_or_refused_before_any_refit(fits):
    def costing(seconds):
        slider = Slider(0.001, 100, 0.1, logarithmic=True)
        return knob("width", slider, fit_seconds=lambda *_: seconds, advice="use a smaller net")

    scene = with_truth(SOFT)
    thin = part("sweep", scene, costing(0.06))
    assert (thin["folds"], len(thin["values"]), len(fits)) == (5, 6, 1 + 6 * 6)
    for name in ("sweep", "learning_curve"):
        assert "has 5 folds" in notes(name, scene, costing(0.06))
    assert part("bias_variance", scene, costing(0.3))["refits"] == 8
    assert "only 8 refits" in notes("bias_variance", scene, costing(0.3))
    for name in EVERY_PART[1:]:
        fits.clear()
        with enforce(FiveSeconds()):
            said = notes(name, scene, costing(3))
        assert "was left out" in said
        assert said.endswith("use a smaller net.")
        assert len(fits) == 1


def test_windows_on_many_points_are_priced_by_their_pairs(fits):
    scene = blobs(1, 20_000, 2) | {"classifier": {"type": "parzen"}}
    assert "its many fits would take too long" in notes("sweep", scene)
    assert len(fits) == 1


def test_the_slowest_values_give_way_where_the_estimate_was_too_low(monkeypatch):
    clock, plain = [0], ClassifierSpec.fit

    def fit_slowly(spec, options, *rest):
        clock[0] += (options.width or 0) / 400
        return plain(spec, options, *rest)

    class OnTheClock(FiveSeconds):
        def expect(self, seconds, advice):
            super().expect(clock[0] + seconds, advice)

    monkeypatch.setattr(ClassifierSpec, "fit", fit_slowly)
    monkeypatch.setattr(curves, "cpu_seconds", lambda: clock[0])
    with enforce(OnTheClock()):
        found = part("sweep", SOFT, knob("width", Slider(1, 100, 0.1, logarithmic=True)))
    assert (found["values"][-1], found["folds"]) == (30, 10)
    assert found["notes"] == [
        "The curve lacks width = 50, 70, 100: those fits would take too long."
    ]


def test_a_sweep_takes_folds_where_leave_one_out_does_not_apply_or_is_too_costly():
    def too_costly(_):
        raise out_of_time(5, None)

    for leave_out in (lambda _: None, too_costly):
        found = part("sweep", SOFT, knob("cap", Slider(1, 4, 1), leave_one_out=leave_out))
        assert found == part("sweep", SOFT, knob("cap", Slider(1, 4, 1)))
        assert (found["method"], found["folds"]) == ("cross_validation", 10)


def test_a_learning_curve_fits_nested_stratified_sets_that_never_hold_the_fold(fits):
    scene = blobs(5, 60) | {"labels": list("A" * 40 + "B" * 20), "test": blobs(5, 30, classes=2)}
    found = part("learning_curve", scene, folds=4, classifier={"k": 1})
    sizes, made = found["sizes"], [one.problem for one in fits[1:]]
    assert (sizes[0], sizes[-1], found["training"]) == (4, 45, [0] * len(sizes))
    folds = part("cross_validation", scene, folds=4, classifier={"k": 1})
    assert found["validated"][-1] == folds["error"]

    X, y = np.array(scene["points"]), np.array(scene["labels"]) == "B"
    test_X, test_y = scene["test"]["points"], np.array(scene["test"]["labels"]) == "B"
    wrong = np.zeros((2, len(sizes)))
    for fold in range(4):
        held, smaller = folds["assignment"] == fold, set()
        for at, size in enumerate(sizes):
            seen = made[fold * len(sizes) + at]
            points = set(map(tuple, seen.points))
            assert smaller < points <= set(map(tuple, X[~held]))
            assert (len(points), seen.counts[1]) == (size, pytest.approx(size / 3, abs=1))
            judge, smaller = KNeighborsClassifier(1).fit(seen.points, seen.y), points
            wrong[:, at] += [1 - judge.score(X[held], y[held]), 1 - judge.score(test_X, test_y)]
    np.testing.assert_allclose([found["validated"], found["test"]], wrong / 4)


def test_a_rare_class_is_in_every_smaller_set_and_every_bootstrap_sample():
    problem = fit(blobs(1, 40) | {"labels": list("A" * 38 + "BC")}).problem
    assert set(problem.y[growing_order(problem, 1)[:3]]) == {0, 1, 2}
    drawn = bootstrap_sample(problem, 1)
    assert drawn.counts.tolist() == [38, 1, 1]
    assert set(map(tuple, drawn.points)) < set(map(tuple, problem.points))


SAMPLED = BELLS | {"points": [[at / 20] for at in range(20)], "labels": list("AB" * 10)}
LDA = {"type": "gaussian", "covariance": "shared"}


def test_the_split_is_that_of_the_thresholds_that_are_drawn(ask):
    scene = SAMPLED | {"classifier": LDA, "loss": {"A": {"B": 3}}}
    drawn = ask("refits", scene, view={"x": [-50, 50]})
    thresholds = np.ravel([one["thresholds"] for one in drawn["refits"]])
    assert (drawn["source"], len(set(thresholds))) == ("truth", 20)

    def error(threshold):
        return np.mean(norm.sf(threshold * 2**0.5) + norm.cdf((threshold - 1) * 2**0.5)) / 2

    found = ask("evaluate", scene, parts=["bias_variance"])["bias_variance"]
    assert found["bayes"] == pytest.approx(error(0.5))
    assert found["error"] == pytest.approx(error(thresholds), abs=0.003)
    majority = error(np.sort(thresholds)[9:11])
    assert found["bayes"] + found["bias"] == pytest.approx(majority, abs=0.003)
    assert found["bias"] > 0.02
    assert found["bayes"] + found["bias"] + found["variance"] == pytest.approx(found["error"])
    assert part("bias_variance", scene, reject=0.1) == found


def test_bayes_has_neither_bias_nor_variance_in_any_number_of_features():
    truth = {"A": gaussian([0] * 3, np.eye(3).tolist()), "B": gaussian([1] * 3, np.eye(3).tolist())}
    scene = blobs(1, 10, 2, 3) | {"truth": truth, "classifier": {"type": "bayes"}}
    found = part("bias_variance", scene)
    assert (found["bias"], found["variance"]) == (0, 0)
    assert found["bayes"] == pytest.approx(norm.cdf(-(3**0.5) / 2), abs=0.005)


def test_refits_in_a_slice_are_the_boundaries_of_kept_bootstrap_fits(fits):
    scene, context = blobs(1, 40, 2, 3) | {"classifier": LDA}, Context()
    drawn = answer("refits", scene | {"axes": [2, 0], "at": [0, 0.7, 0]}, context)
    assert (drawn["source"], len(drawn["refits"]), len(fits)) == ("bootstrap", 20, 21)
    for one, refit in zip(drawn["refits"], fits[1:], strict=True):
        across, up = np.concatenate([border["path"] for border in one["borders"]]).T
        on_line = np.column_stack([up, np.full(len(up), 0.7), across])
        np.testing.assert_allclose(refit.decide(on_line).posteriors, 0.5, atol=0.03)
    panned = scene | {"view": {"x": [0, 1], "y": [0, 1]}}
    kept = encode(answer("refits", panned, context))
    assert len(fits) == 21
    assert kept == encode(answer("refits", rows(panned, slice(None, None, -1)), Context()))
    assert part("bias_variance", scene) is None


def test_a_small_sweep_by_leave_one_out_is_not_announced_as_slow_work(monkeypatch):
    announced = []
    monkeypatch.setattr(budget, "cpu_seconds", lambda: 0)
    with enforce(SimpleNamespace(expect=lambda seconds, _: announced.append(seconds))):
        assert part("sweep", blobs(1, 100) | {"classifier": {"type": "logistic"}})
    assert 0 < max(announced) < Settings(engine=None).quick_cpu_seconds


def test_a_small_sweep_on_folds_is_not_announced_as_slow(ask, monkeypatch):
    announced = []
    monkeypatch.setattr(
        "boundary_lab.evaluation.sweep.expect", lambda *given: announced.append(given[0])
    )
    assert ask("evaluate", blobs(1, 100), parts=["sweep"], by_folds=True)["sweep"]["folds"] == 10
    assert 0 < max(announced) < Settings().quick_cpu_seconds

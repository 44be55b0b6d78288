"""The SVM beside scikit-learn, its optimality conditions, and its working."""

from copy import copy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

from boundary_lab import budget
from boundary_lab.budget import TooCostly, enforce
from boundary_lab.data.presets import PRESETS
from boundary_lab.models.svm import SupportVectorClassifier
from boundary_lab.numerics.svm import working_sets
from boundary_lab.numerics.svm.sums import PairSums
from tests.support.references.kernels import gram
from tests.support.scenes import blobs, fit
from tests.support.shared import published, published_points

KERNELS = ["rbf", "linear", "polynomial"]
HARD = {"type": "svm", "kernel": "linear", "C": 1e6}
THREE = {"points": [[3, 3], [4, 3], [1, 1]], "labels": ["1", "1", "-1"]}
XOR = {"points": [[-1, -1], [-1, 1], [1, -1], [1, 1]], "labels": list("ABBA")}


def arrays(scene):
    return np.array(scene["points"], float), np.array(scene["labels"])


def check_optimal(X, labels, options, within=1e-9, rounding=None):
    """From the alphas alone: they are feasible, and each point is where its α says."""
    model = SupportVectorClassifier(**options).fit(X, labels)
    (machine,), y = model.machines_, np.where(labels == model.classes_[1], 1, -1)
    alphas = np.zeros(len(X))
    alphas[machine.support] = machine.alphas
    K = gram(options, X)(X, X[machine.support])
    f = model.decision_function(X)
    rounding = (rounding or within) + 1e-13 * abs(K) @ machine.alphas
    assert (abs(K @ (alphas * y)[machine.support] + machine.b - f) <= rounding).all()
    assert alphas.max() <= model.C
    assert abs(alphas @ y) <= 1e-12 * alphas.sum()
    assert (y * f)[alphas < model.C].min(initial=1) >= 1 - within
    assert (y * f)[alphas > 0].max() <= 1 + within
    assert machine.violation <= within


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_scikit_learn(kernel, seed):
    random = np.random.default_rng(seed)
    features, C = [2, 1, 3, 2, 12, 2][seed], 10 ** random.uniform(-1, 1)
    X, labels = arrays(blobs(seed, 90, classes=2 + seed % 3, features=features))
    queries = random.normal(0, 2, (300, features))
    ours = SupportVectorClassifier(kernel, C).fit(X, labels)
    theirs = SVC(kernel=kernel.replace("polynomial", "poly"), C=C, coef0=1, tol=1e-8)
    gamma = 1 / X.var(axis=0).sum() if kernel == "rbf" else "scale"
    theirs.set_params(break_ties=True, gamma=gamma).fit(X, labels)
    expected = theirs.decision_function(queries)
    assert ours.decision_function(queries) == pytest.approx(expected, rel=1e-3, abs=1e-3)
    assert (ours.predict(queries) == theirs.predict(queries)).all()
    assert set(ours.support_) == set(theirs.support_)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("classes", "priors"), [(2, None), (3, [1, 2, 3]), (3, [0, 1, 1])])
def test_smo_finds_the_quick_solvers_alphas(monkeypatch, kernel, classes, priors):
    X, labels = arrays(blobs(1, 45, classes, 3))
    queries = np.random.default_rng(0).normal(0, 2, (100, 3))
    quick = SupportVectorClassifier(kernel, priors=priors).fit(X, labels)
    monkeypatch.setattr("boundary_lab.numerics.svm.machine.solve_dual", None)
    plain = SupportVectorClassifier(kernel, priors=priors, algorithm="plain").fit(X, labels)
    for one, other in zip(plain.machines_, quick.machines_, strict=True):
        assert one.support.tolist() == other.support.tolist()
        assert one.alphas == pytest.approx(other.alphas, abs=1e-6)
        assert (one.b, one.margin) == pytest.approx((other.b, other.margin), abs=1e-6)
    assert plain.discriminants(queries) == pytest.approx(quick.discriminants(queries), abs=1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [1e-4, 1, 1e6])
@pytest.mark.parametrize("lattice", [False, True])
def test_it_meets_the_optimality_conditions(kernel, C, lattice):
    for seed, (size, features) in enumerate([(5, 2), (12, 1), (40, 2), (150, 2), (61, 12)]):
        X, labels = arrays(blobs(seed, size, 2, features, lattice))
        check_optimal(X, labels, {"kernel": kernel, "C": C}, 1e-9 if C <= 1 else 1e-6)


@pytest.mark.parametrize("units", [[1e-3, 1e4], [1e12, 1e12], [1e-9, 1e12]])
def test_a_hard_margin_on_overlapping_classes_in_any_units(units):
    X, labels = arrays(blobs(1, 100, 2))
    check_optimal(X * units, labels, {"kernel": "linear", "C": 1e6})


@pytest.mark.parametrize(
    ("size", "features", "C"), [(2200, 2, 1), (700, 2, 1e6), (2100, 8, 0.1)], ids=str
)
def test_many_points(size, features, C):
    check_optimal(*arrays(blobs(1, size, 2, features)), {"C": C}, 1e-6)


@pytest.mark.parametrize(
    ("options", "features"),
    [({}, 6), ({"C": 1e-9}, 6), ({"C": 1e3}, 6), ({"gamma": 50}, 2), ({"kernel": "polynomial"}, 9)],
    ids=str,
)
def test_working_sets_give_the_whole_matrixs_answer(monkeypatch, options, features):
    X, labels = arrays(blobs(2, 600, 2, features))
    by_sets = SupportVectorClassifier(**options).fit(X, labels).decision_function(X + 0.1)
    monkeypatch.setattr("boundary_lab.numerics.svm.machine.FEWEST_FOR_SETS", np.inf)
    whole = SupportVectorClassifier(**options).fit(X, labels).decision_function(X + 0.1)
    assert by_sets == pytest.approx(whole, abs=1e-9 * abs(whole).max())


@pytest.mark.parametrize("steps", [0, 1])
def test_newtons_sets_finish_what_smo_leaves(monkeypatch, steps):
    monkeypatch.setattr(working_sets, "_SMO_STEPS_PER_POINT", steps)
    monkeypatch.setattr(working_sets, "_NEWTON_SET", 150)
    check_optimal(*arrays(blobs(2, 2100, 2, 4)), {})


@pytest.mark.parametrize(
    ("options", "classes", "categories"),
    [({}, 2, False), ({"C": 20}, 2, True), ({}, 12, False), ({"kernel": "polynomial"}, 2, False)],
    ids=str,
)
def test_a_large_table_is_solved_to_scikit_learns_tolerance(options, classes, categories):
    random, y = np.random.default_rng(0), np.arange(2400) % classes
    X = random.normal(size=(2400, 14)) + 0.5 * random.normal(size=(classes, 14))[y]
    X = (X > 0.5).astype(float) if categories else X
    queries = X[:400] + random.normal(0, 0.2, (400, 14))
    ours = SupportVectorClassifier(gamma=0.2, **options).fit(X, y)
    theirs = SVC(kernel=ours.kernel[:4], C=ours.C, gamma=0.2, coef0=1)
    theirs.decision_function_shape = "ovo"
    usual, tight = (
        theirs.set_params(tol=tol).fit(X, y).decision_function(queries).reshape(400, -1)
        * (1 if classes == 2 else -1)
        for tol in (theirs.tol, 1e-6)
    )
    # A tolerance bounds f only at the points. Elsewhere scikit-learn's own error is the measure.
    errors, their_errors = abs(ours.pair_values(queries) - tight), abs(usual - tight)
    assert errors.mean() <= 1.25 * their_errors.mean()
    assert errors.max() <= 1.5 * their_errors.max()
    is_clear = (abs(tight) > 5e-3).all(axis=1)
    theirs.set_params(decision_function_shape="ovr", break_ties=True)
    assert (ours.predict(queries) == theirs.predict(queries))[is_clear].all()
    if classes == 2:
        check_optimal(X, y, {"gamma": 0.2, **options}, 1e-3, rounding=1e-9)


def test_an_unscaled_amount_that_swamps_the_other_features_needs_no_smo(monkeypatch):
    """It tells nothing of the class, so nearly all the commoner class lies about its margin."""
    random = np.random.default_rng(0)
    X = random.normal(size=(4000, 5)) * [1e5, 300, 10, 1, 1]
    labels = np.where(X[:, 2] + random.normal(0, 10, 4000) > 10, "B", "A")
    monkeypatch.setattr(working_sets, "_smo_steps", None)
    monkeypatch.setattr(working_sets, "_newton_steps", None)
    check_optimal(X, labels, {}, 1e-3, rounding=1e-9)


def test_newtons_steps_finish_a_set_in_which_smo_zigzags(monkeypatch):
    random = np.random.default_rng(0)
    X = random.integers(4, 12, (600, 16)).astype(float)
    labels = np.where(X[:, 0] * X[:, 1] + random.normal(0, 1, 600) > 55, "B", "A")
    taken, steps = [], working_sets._smo_steps
    monkeypatch.setattr(
        working_sets, "_smo_steps", lambda *given: taken.append(steps(*given)) or taken[-1]
    )
    check_optimal(X, labels, {"kernel": "polynomial"})
    assert 0 < sum(taken) < 5 * len(X)


@pytest.mark.parametrize("C", [1, 1e6])
def test_a_rare_class_amid_another_puts_all_of_that_on_the_margin(C):
    X = np.random.default_rng(0).normal(size=(2000, 2))
    labels = np.where(np.arange(2000) % 10, "A", "B")
    check_optimal(X, labels, {"kernel": "linear", "C": C})
    (machine,) = SupportVectorClassifier("linear", C).fit(X, labels).machines_
    assert (machine.margin, machine.b) == (np.inf, -1)


@pytest.mark.parametrize(
    ("options", "training", "lattice"),
    [({"kernel": "linear", "C": 1e4}, 0.27, 0.28785), ({"gamma": 1}, 0.16, 0.2182)],
)
def test_esl_mixture(ask, options, training, lattice):
    scene = published_points("esl_mixture_train") | {"classifier": {"type": "svm"} | options}
    assert ask("evaluate", scene, parts=["training"])["training"]["error"] == training
    table = published("esl_mixture_lattice")
    is_one = fit(scene).classify(table[:, :2]) == 1
    wrong = np.where(is_one, 1 - table[:, 2], table[:, 2])
    assert wrong @ table[:, 3] == pytest.approx(lattice, abs=5e-5)


def test_with_a_large_C_a_line_has_the_least_total_slack():
    """So the linear program says. scikit-learn stops short of it, with 0.2877 on the lattice."""
    table = published("esl_mixture_train")
    X, y, count = table[:, :2], 2 * table[:, 2] - 1, len(table)
    margins = np.c_[y[:, None] * X, y, np.eye(count)]
    bounds = [(None, None)] * 3 + [(0, None)] * count
    best = linprog(np.r_[0, 0, 0, np.ones(count)], -margins, -np.ones(count), bounds=bounds).x
    f = SupportVectorClassifier("linear", 1e4).fit(X, y).decision_function(X)
    assert f == pytest.approx(X @ best[:2] + best[2], abs=1e-9)


def test_b_without_a_free_support_vector(ask):
    answer = ask("model", THREE, classifier=HARD | {"C": 0.1})
    (machine,) = answer["machines"]
    assert (answer["support"], answer["alphas"]) == ([0, 2], [0.1, 0.1])
    assert [answer["b"], *machine["b_range"]] == pytest.approx([-0.3, -0.4, -0.2])
    assert [one["slack"] for one in machine["listed"]] == pytest.approx([0.1, 1.1])


@pytest.mark.parametrize(
    ("points", "labels", "support", "alphas"),
    [
        ([[0, 0], [2, 0], [2, 1]], "ABB", [0, 1], [0.5, 0.5]),
        ([[0, 0], [2, 0], [2, 0], [0, 0], [0, 0]], "ABBAA", range(5), [2, 3, 3, 2, 2]),
        ([[0, 0], [0, 1], [2, 0], [2, 1]], "AABB", range(4), [1, 1, 1, 1]),
        ([[0, 0.5], [2, 0], [2, 1], [2, 2]], "ABBB", range(4), [12, 7, 4, 1]),
    ],
    ids=["on the margin with no α", "repeated rows", "a square", "three in a line"],
)
def test_where_the_alphas_are_open_they_are_the_most_even(ask, points, labels, support, alphas):
    answer = ask("model", {"points": points, "labels": list(labels)}, classifier=HARD)
    assert answer["support"] == list(support)
    assert answer["alphas"] == pytest.approx(np.divide(alphas, sum(alphas)), abs=1e-12)
    assert answer["w"] == [pytest.approx(1), 0]


def test_xor_has_an_equation_under_a_square_and_no_line(ask):
    square = {"type": "svm", "kernel": "polynomial", "degree": 2, "gamma": 1, "C": 1e6}
    (equation,) = ask("model", XOR, classifier=square)["equations"]
    assert equation["square"] == [[0, pytest.approx(-0.5)], [pytest.approx(-0.5), 0]]
    assert (equation["linear"], equation["constant"]) == ([0, 0], 0)
    flat = ask("model", XOR, classifier=HARD)
    assert (flat["w"], flat["b"], flat["machines"][0]["margin"]) == ([0, 0], 0, None)
    assert "w is 0" in flat["notes"][0]


@pytest.mark.parametrize(
    ("options", "features"),
    [({"kernel": "linear"}, 3), ({"degree": 1}, 3), ({"degree": 2}, 3), ({"degree": 2}, 16)],
    ids=str,
)
@pytest.mark.parametrize("standardize", [False, True])
def test_the_equation_is_f_in_the_features_own_units(ask, options, features, standardize):
    scene = blobs(3, 40, 2, features)
    X = np.array(scene["points"]) * np.arange(1, features + 1) + 2
    options = {"type": "svm", "kernel": "polynomial", "standardize": standardize} | options
    scene |= {"points": X.tolist(), "classifier": options}
    model = ask("model", scene)
    (equation,), f = model["equations"], fit(scene).model.decision_function(X)
    squares = ((X @ equation["square"]) * X).sum(axis=1)
    assert squares + X @ equation["linear"] + equation["constant"] == pytest.approx(f)
    if options["kernel"] == "linear":
        assert X @ model["w"] + model["b"] == pytest.approx(f)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_terms_add_up_to_each_machines_f(ask, kernel):
    scene = blobs(1, 750) | {"classifier": {"type": "svm", "kernel": kernel, "C": 0.01}}
    X, labels = arrays(scene)
    K = gram(scene["classifier"], X)(X, np.array([[0.5, 1]]))[:, 0]
    for machine in range(3):
        answer = ask("explain", scene, query=[0.5, 1], neighbour=machine + 1)
        worked = answer["sum"]
        assert worked.items() >= answer["contests"][machine].items()
        assert len(worked["terms"]) == min(200, worked["support_vectors"])
        for one in worked["terms"]:
            assert one["label"] == labels[one["index"]] == worked["between"][one["y"] > 0]
            assert one["term"] == pytest.approx(one["alpha"] * one["y"] * K[one["index"]])
        listed = sum(one["term"] for one in worked["terms"])
        assert listed + worked["rest"] + worked["b"] == pytest.approx(worked["f"])


@pytest.mark.parametrize(
    ("options", "classes", "features", "plane"),
    [
        ({}, 2, 2, "slice"),
        ({"C": 1e4}, 2, 2, "slice"),
        ({}, 3, 6, "slice"),
        ({}, 2, 6, "tilted"),
        ({"gamma": 0.5}, 2, 1, "line"),
        ({}, 2, 6, "line"),
        ({}, 2, 6, "point"),
    ],
    ids=str,
)
def test_on_a_plane_f_is_interpolated_to_rounding_error(
    monkeypatch, options, classes, features, plane
):
    random, y = np.random.default_rng(0), np.arange(1200) % classes
    X = random.normal(size=(1200, features)) + 0.3 * y[:, None] + 50
    axes = random.normal(0, 0.3, (2, features)) if plane == "tilted" else np.eye(2, features)
    places = random.uniform(-2, 2, (6000, 2)) * [plane != "point", plane in ("slice", "tilted")]
    queries, model = X[0] + places @ axes, SupportVectorClassifier(**options).fit(X, y)
    summed = copy(model).set_params(algorithm="plain").pair_values(queries[::10])
    monkeypatch.setattr(PairSums, "_sums", None)
    rounding = 1e-14 * max(one.alphas.sum() for one in model.machines_)
    assert model.pair_values(queries)[::10] == pytest.approx(summed, rel=0, abs=rounding)


def test_one_query_off_a_plane_or_far_along_it_is_enough_to_sum_them_all():
    random, y = np.random.default_rng(0), np.arange(1200) % 2
    model = SupportVectorClassifier().fit(random.normal(size=(1200, 3)), y)
    for odd in ([0, 0, 1e-6], [1e6, 0, 0], [1e300, -1e300, 0]):
        queries = np.r_[random.normal(size=(3000, 3)) * [1, 1, 0], [odd]]
        one_by_one = [model.pair_values(queries[[row]])[0] for row in (0, -1)]
        assert model.pair_values(queries)[[0, -1]] == pytest.approx(np.array(one_by_one), abs=1e-11)


def test_a_tie_in_the_votes_goes_to_the_largest_lead(ask):
    pinwheel = [[1, 0], [0, 4], [-0.5, 0.9], [-3.5, -2], [-0.5, -0.9], [3.5, -2]]
    scene = {"points": pinwheel, "labels": list("AABBCC"), "classifier": HARD}
    queries = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    tied = queries[(fit(scene).decide(queries).scores.round() == 1).all(axis=1)]
    answers = [ask("explain", scene, query=query.tolist()) for query in tied[:12]]
    assert len({answer["label"] for answer in answers}) > 1
    for answer in answers:
        assert answer["label"] == "ABC"[np.argmax(answer["leads"])]
        assert answer["tie"].startswith("“A”, “B” and “C” have as many votes.")


def test_both_classes_at_one_place_leave_no_noise(ask):
    scene = {"points": [[0]] * 30, "labels": list("ABB" * 10)}
    hard, too_hard = (
        ask("regions", scene, classifier={"type": "svm", "C": C}) for C in (1e6, 1e15)
    )
    assert [one["label"] for one in hard["intervals"]] == ["B"]
    assert "w is 0" in hard["notes"][0]
    assert len(too_hard["intervals"]) == 1
    assert "has not settled" in too_hard["notes"][0]


def test_far_from_two_close_points_the_nearer_still_wins():
    model = SupportVectorClassifier(gamma=100).fit([[0, 0], [0.1, 0]], ["A", "B"])
    assert model.predict([[50, 3], [-50, 3], [0.06, 80]]).tolist() == list("BAB")
    assert model.decision_function([[0.05, 1]]) == 0


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("features", "axes"), [(1, [0]), (2, [0, 1]), (3, [2, 0])])
def test_the_margins_lie_where_f_is_one(ask, kernel, features, axes):
    scene = blobs(4, 60, 2, features) | {"classifier": {"type": "svm", "kernel": kernel}}
    at = np.mean(scene["points"], axis=0).tolist()
    overlays = ask("regions", scene, axes=axes, at=at, overlays=True)["overlays"]
    lines = [one for one in overlays if one["shape"] == "dashed line"]
    assert {line["label"] for line in lines} == {"A", "B"}
    for line in lines:
        rows = np.tile(at, (len(line["path"]), 1))
        rows[:, axes] = line["path"]
        f = fit(scene).model.decision_function(rows)
        assert np.median(abs(f - (1 if line["label"] == "B" else -1))) < 0.02
    ringed = [row for one in overlays if one["shape"] == "rings" for row in one["points"]]
    assert sorted(ringed) == ask("model", scene)["support"]


def test_with_one_feature_the_curve_is_f(ask):
    scene = {"points": [[1], [5]], "labels": ["A", "B"], "classifier": HARD}
    curves = ask("regions", scene, profiles=True)["profiles"]
    assert curves["scores"][1] == pytest.approx((np.array(curves["x"]) - 3) / 2, abs=1e-3)


def test_a_solver_that_stops_short_says_so(ask, monkeypatch):
    scene = blobs(1, 60, 2) | {"classifier": {"type": "svm", "C": 1e6}}
    assert ask("model", scene)["notes"] == []
    monkeypatch.setattr("boundary_lab.numerics.svm.dual.MOST_NEWTON_STEPS", 6)
    answer = ask("predict", scene, classifier={"type": "svm", "C": 1e5}, queries=[[0, 0]])
    assert "has not settled" in answer["notes"][0]
    assert np.isfinite(answer["scores"]).all()


def test_smo_that_cannot_finish_is_refused_on_its_way(monkeypatch):
    """The clock counts working sets, of which 40 are allowed and too few."""
    clock, steps = SimpleNamespace(now=0), working_sets._smo_steps

    def counted(*given):
        clock.now += 1
        return steps(*given)

    def expect(seconds, advice):
        if clock.now + seconds > 40:
            raise TooCostly("request", "too long")

    monkeypatch.setattr(working_sets, "_smo_steps", counted)
    monkeypatch.setattr(budget, "cpu_seconds", lambda: clock.now)
    X = np.random.default_rng(0).normal(size=(12_000, 10))
    with enforce(SimpleNamespace(expect=expect)), pytest.raises(TooCostly):
        SupportVectorClassifier().fit(X, np.arange(12_000) % 2)
    assert 0 < clock.now < 30


@pytest.mark.parametrize("origin", [[30, 0], [3, -3], [2000, 0], [30, 30]])
def test_the_radial_kernel_ignores_the_origin(origin):
    moons = PRESETS["moons"].generate(160, 1, 1)
    X, y = moons.points, moons.codes
    near, far = (SupportVectorClassifier().fit(X + shift, y) for shift in (0, origin))
    assert far.decision_function(X + origin) == pytest.approx(near.decision_function(X))
    assert far.score(X + origin, y) == 155 / 160


RARE = {"points": [[x] for x in [*range(12), 8.5, 10.5]], "labels": ["ok"] * 12 + ["rare"] * 2}


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_equal_priors_weigh_the_classes_as_balanced_class_weights_do(ask, kernel):
    scene = RARE | {"classifier": {"type": "svm", "kernel": kernel}, "queries": [[10], [2]]}
    theirs = SVC(kernel=kernel, class_weight="balanced", tol=1e-8).fit(*arrays(RARE))
    answer = ask("predict", scene, priors={"ok": 1, "rare": 1})
    assert (answer["labels"], ask("predict", scene)["labels"]) == (["rare", "ok"], ["ok", "ok"])
    expected = theirs.decision_function(scene["queries"])
    assert np.array(answer["scores"])[:, 1] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("right", "unit"), [(0, 1), (0, 1000), (-5, 0.1)])
def test_a_loss_acts_as_a_prior_does_whatever_its_unit(ask, right, unit):
    loss = {"ok": {"ok": right, "rare": right + unit}, "rare": {"ok": 6 * unit}}
    scene = RARE | {"classifier": {"type": "svm"}}
    (by_loss,) = ask("model", scene, loss=loss)["machines"]
    (by_priors,) = ask("model", scene, priors={"ok": 1, "rare": 1})["machines"]
    assert by_loss["C"] == pytest.approx([14 / 24, 14 / 4])
    assert by_loss["b"] == pytest.approx(by_priors["b"])
    costs = [by_loss["C"][one["y"] > 0] * one["slack"] for one in by_loss["listed"]]
    assert by_loss["slack_cost"] == pytest.approx(sum(costs))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("classes", [2, 3])
def test_a_class_with_prior_zero_is_never_decided(ask, kernel, classes):
    scene = blobs(1, 30, classes) | {"classifier": HARD | {"kernel": kernel, "degree": 2}}
    scene["priors"] = {name: int(name != "A") for name in scene["labels"]}
    assert "A" not in ask("predict", scene, queries=scene["points"])["labels"]
    assert not ask("regions", scene, overlays=True)["regions"]["A"]["coordinates"]
    assert "cost nothing" in ask("model", scene)["notes"][0]
    assert ask("explain", scene, query=[0, 0], neighbour=1)["contests"][0]["f"] == 1


def test_features_far_from_zero_are_pointed_out(ask):
    X, labels = arrays(blobs(1, 30, 2))
    scene = {"points": np.add(X, [1e6, 0]).tolist(), "labels": labels.tolist()}
    options = {"type": "svm", "kernel": "polynomial"}
    assert "rounding loses" in ask("model", scene, classifier=options)["notes"][-1]
    assert ask("model", scene, classifier=options | {"standardize": True})["notes"] == []
    with pytest.raises(ValueError, match="degree: the kernel's values are too large"):
        SupportVectorClassifier("polynomial", gamma=1, degree=10).fit(X * 1e12, labels)

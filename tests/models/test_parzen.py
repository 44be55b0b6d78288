"""Parzen windows beside scikit-learn and plain counting, and their working."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax
from sklearn.neighbors import KernelDensity

from boundary_lab.data.datasets import load_dataset
from boundary_lab.data.presets import PRESETS
from boundary_lab.models.parzen import ParzenClassifier
from tests.support.scenes import blobs, fit, leave_one_out

BOX = {"type": "parzen", "kernel": "box"}


def arrays(scene):
    return np.array(scene["points"], float), np.array(scene["labels"])


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    features, width = [2, 1, 3, 2, 12, 2][seed], 10 ** random.uniform(-1, 0.5)
    X, labels = arrays(blobs(seed, 90, classes=2 + seed % 3, features=features))
    queries = random.normal(0, 2, (100, features))
    model = ParzenClassifier(width=width).fit(X, labels)
    # In one leaf, since the tree's bounds lose a density that is very small.
    estimate = KernelDensity(bandwidth=width, leaf_size=len(X))
    logs = [estimate.fit(X[labels == name]).score_samples(queries) for name in model.classes_]
    np.testing.assert_allclose(model.log_densities(queries).T, logs, rtol=1e-10, atol=1e-10)


@pytest.mark.parametrize("kernel", ["gaussian", "box"])
def test_the_plain_sums_are_the_quick_ones(kernel):
    model = ParzenClassifier(kernel, standardize=True).fit(*arrays(blobs(1, 90)))
    queries = np.random.default_rng(0).normal(0, 3, (100, 2))
    quick = model.log_densities(queries), model.predict_proba(queries)
    model.set_params(algorithm="plain")
    np.testing.assert_allclose((model.log_densities(queries), model.predict_proba(queries)), quick)


@pytest.mark.parametrize(
    ("kernel", "width", "features"),
    [
        ("gaussian", 0.1, 2),
        ("gaussian", 1e-4, 2),
        ("gaussian", 0.5, 6),
        ("gaussian", 0.02, 6),
        ("gaussian", 0.12, 6),  # some of a group's sums underflow, and some do not
        ("box", 0.7, 2),
        ("box", 3, 6),
    ],
)
def test_many_points_give_the_plain_sums_also_when_left_out(kernel, width, features):
    options = {"type": "parzen", "kernel": kernel, "width": width}
    scene = blobs(1, 1100, 2, features) | {"classifier": options}
    found = fit(scene)
    X, y = found.problem.points, found.problem.y

    def log_sums(queries, skipped=False):
        if kernel == "box":
            logs = np.where(cdist(queries, X, "chebyshev") < width / 2, 0, -np.inf)
        else:
            logs = -cdist(queries, X, "sqeuclidean") / (2 * width**2)
        logs[skipped] = -np.inf
        return np.column_stack([logsumexp(logs[:, y == code], axis=1) for code in (0, 1)])

    queries = np.random.default_rng(0).uniform(-6, 6, (700, features)) / features * 2
    expected = log_sums(queries) - np.log(550) - found.model.log_volume_
    np.testing.assert_allclose(found.model.log_densities(queries), expected, rtol=1e-9)
    logs = log_sums(X, np.eye(len(X), dtype=bool)) - np.log(550 - np.eye(2)[y])
    logs[np.isneginf(logs).all(axis=1)] = 0
    np.testing.assert_allclose(leave_one_out(scene).posteriors, softmax(logs, axis=1), atol=1e-9)


@pytest.mark.parametrize("width", [1, 1e-3, 1e-200])
def test_far_away_the_nearer_point_decides(ask, width):
    scene = {"points": [[0, 0], [1, 0]], "labels": ["A", "B"]}
    scene["classifier"] = {"type": "parzen", "width": width}
    queries = [[1e15, 3], [-1e15, 3], [0.51, 1e15], [0.49, 1e15]]
    assert ask("predict", scene, queries=queries)["labels"] == list("BABA")
    answer = ask("explain", scene, query=[1000, 0])
    assert answer["densities"] == [0, 0]
    assert answer["log_densities"][0] < answer["log_densities"][1] < -1e5
    assert [one["share"] for one in answer["shares"]] == [1, 1]


@pytest.mark.parametrize("origin", [0, -0.35, 1000, 1e9])
def test_the_edge_of_a_box_is_outside_on_round_data(origin):
    X = origin + np.arange(30)[:, None] / 10
    model = ParzenClassifier("box", 0.4).fit(X, ["A"] * 30)
    counts = np.exp(model.log_densities(X[2:-2])) * 30 * 0.4
    assert counts == pytest.approx(3)


def test_where_no_box_reaches_the_posteriors_are_the_priors(ask):
    scene = {"points": [[0], [1], [5]], "labels": list("AAB"), "classifier": BOX | {"width": 2}}
    answer = ask("explain", scene, query=[3], priors={"A": 1, "B": 3})
    assert (answer["label"], answer["reached"]) == ("B", 0)
    assert answer["posteriors"] == pytest.approx([0.25, 0.75])
    assert answer["notes"] == ["Where no box reaches, the posteriors are the priors."]
    intervals = ask("regions", scene, view={"x": [-3, 9]})["intervals"]
    assert [(one["label"], one["high"]) for one in intervals] == [("A", 4), ("B", 6), ("A", 9)]


@pytest.mark.parametrize("kernel", ["gaussian", "box"])
def test_the_working_adds_up(ask, kernel):
    options = {"type": "parzen", "kernel": kernel, "standardize": True, "width": 1.5}
    scene = blobs(2, 18) | {"classifier": options}
    X, labels = arrays(scene)
    answer = ask("explain", scene, query=scene["points"][4])
    assert answer["widths"] == pytest.approx(1.5 * X.std(axis=0))
    for code, name in enumerate("ABC"):
        own = [one for one in answer["shares"] if one["label"] == name]
        assert all(labels[one["index"]] == name for one in own)
        total = sum(one["window"] for one in own)
        assert total == pytest.approx(answer["window_sums"][code])
        assert total / 6 / answer["volume"] == pytest.approx(answer["densities"][code])
        assert [one["share"] * total for one in own] == pytest.approx([o["window"] for o in own])
    assert answer["shares"][0].items() >= {"index": 4, "u": 0, "window": 1}.items()


@pytest.mark.parametrize("kernel", ["gaussian", "box"])
@pytest.mark.parametrize("width", [None, 0.03])
def test_the_area_under_each_drawn_curve_is_its_prior(ask, kernel, width):
    options = {"type": "parzen", "kernel": kernel, "width": width}
    scene = blobs(3, 20, 2, 1) | {"classifier": options, "priors": {"A": 1, "B": 3}}
    curves = ask("regions", scene, profiles=True, view={"x": [-15, 15]})["profiles"]
    assert np.trapezoid(curves["fitted"], curves["x"]) == pytest.approx([0.25, 0.75], abs=0.025)


@pytest.mark.parametrize("kernel", ["gaussian", "box"])
def test_the_default_width_suits_spirals_and_thirteen_features(kernel):
    spirals, wine = PRESETS["spirals"].generate(200, 1, 1), load_dataset("wine")
    for data in (spirals, wine):
        options = {"type": "parzen", "kernel": kernel, "standardize": data is wine}
        scene = {"points": np.array(data.points).tolist(), "labels": list(data.labels)}
        scene["classifier"] = options
        assert (leave_one_out(scene).labels != fit(scene).problem.y).mean() < 0.07


@pytest.mark.parametrize("height", [0.3, 1e3])
def test_on_a_slice_of_many_features_the_sums_are_the_plain_ones(height):
    random = np.random.default_rng(0)
    model = ParzenClassifier().fit(random.normal(size=(700, 20)), np.arange(700) % 3)
    queries = np.column_stack([random.normal(size=(200, 2)), np.full((200, 18), height)])
    quick = model.log_densities(queries)
    np.testing.assert_allclose(quick, model.set_params(algorithm="plain").log_densities(queries))

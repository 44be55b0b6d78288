"""The map beside `predict`."""

import numpy as np
import pytest
import shapely
from shapely.geometry import shape

from boundary_lab.fit import Fit
from boundary_lab.maps import landmarks
from boundary_lab.planes.slice import Slice
from tests.support.scenes import (
    BELLS,
    FITTED,
    GAUSSIAN,
    blobs,
    fit,
    gaussian,
    named,
    priors_and_loss,
)
from tests.support.tiling import check_tiling, wrong_share

every_classifier = pytest.mark.parametrize("options", FITTED, ids=named)


@every_classifier
@pytest.mark.parametrize("lattice", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_regions_tile_the_view_and_match_predict(ask, options, lattice, seed):
    if options["type"] == "knn":
        options = options | {"k": [1, 5, 8][seed]}
    scene = blobs(seed, 120, 4, lattice=lattice) | {"classifier": options}
    view = {"view": {"x": [-8, 8], "y": [-8, 8]}} if lattice and seed else {}
    assert wrong_share(ask("regions", scene | view), fit(scene)) <= 0.0025


@every_classifier
def test_a_draft_tiles_the_view_and_matches_predict(ask, options):
    scene = blobs(3, 120, 4) | {"classifier": options}
    assert wrong_share(ask("regions", scene, draft=True), fit(scene)) <= 0.005


def test_a_draft_of_many_points_takes_few_labels_and_keeps_a_lone_points_island(ask, monkeypatch):
    asked, decide = [], Fit.decide
    monkeypatch.setattr(Fit, "decide", lambda self, X: asked.append(len(X)) or decide(self, X))
    random = np.random.default_rng(0)
    points = np.vstack([[0.102, 0.503], random.random((6000, 2))])
    is_right = points[:, 0] + random.normal(0, 0.05, len(points)) > 0.6
    scene = {"points": points.tolist(), "labels": ["B", *np.where(is_right[1:], "B", "A")]}
    scene["classifier"] = {"k": 1}
    draft, for_draft = ask("regions", scene, draft=True), sum(asked)
    ask("regions", scene)
    assert for_draft < 0.5 * (sum(asked) - for_draft)
    assert shapely.contains_xy(shape(draft["regions"]["B"]), *points[0])


@every_classifier
def test_a_slice_matches_predict(ask, options):
    scene = blobs(5, 120, 4, features=4) | priors_and_loss(5, 4) | {"classifier": options}
    answer = ask("regions", scene, axes=[3, 1], at=[0.5, 0, -1, 0])

    def place(xy):
        return np.column_stack([np.full(len(xy), 0.5), xy[:, 1], np.full(len(xy), -1), xy[:, 0]])

    assert wrong_share(answer, fit(scene), place=place) <= 0.0025


@every_classifier
@pytest.mark.parametrize("labels", ["A", "AA", "AB", "AAB", "ABA", "ABC"])
def test_each_of_the_first_clicks_lies_in_its_own_colour(ask, options, labels):
    points = [[-2, 1], [2.5, 2], [0.5, -2]][: len(labels)]
    options = options | {"k": 1} if options["type"] == "knn" else options
    scene = {"points": points, "labels": list(labels), "classifier": options}
    answer = ask("regions", scene, view={"x": [-5, 5], "y": [-5, 5]})
    shapes = check_tiling(answer["regions"], answer["view"])
    assert wrong_share(answer, fit(scene), 5000) <= 0.0025
    for point, label in zip(points, labels, strict=True):
        if len(points) > 1 or options.get("metric") != "cosine":
            assert shapes[label].contains(shapely.Point(np.add(point, 5) / 10).buffer(0.01))


def test_thousands_of_cosine_wedges(ask):
    scene = blobs(1, 3000) | {"classifier": {"metric": "cosine"}}
    assert wrong_share(ask("regions", scene), fit(scene)) <= 0.0025


def test_a_needle_of_a_gaussian_stays_whole(ask):
    needle = np.array([[0.8, -0.6], [0.6, 0.8]]) @ np.diag([1, 0.002])
    truth = {
        "A": gaussian([0, 0], [[4, 0], [0, 4]]),
        "B": gaussian([0.3, 0.1], (needle @ needle.T).tolist()),
    }
    answer = ask("regions", {"truth": truth, "classifier": {"type": "bayes"}})
    pieces = check_tiling(answer["regions"], answer["view"])["B"].geoms
    assert max(piece.area for piece in pieces) > 0.99 * sum(piece.area for piece in pieces)


@pytest.mark.parametrize(("origin", "unit"), [(1e9, 1), (0, 1e-9), (1e15 - 1e9, 1e7)])
@pytest.mark.parametrize(
    "options", [{"k": 3}, {"metric": "cosine", "standardize": True}, GAUSSIAN[0]]
)
def test_rounding_follows_the_view(ask, origin, unit, options):
    scene = blobs(2) | {"classifier": options}
    scene["points"] = (origin + unit * np.array(scene["points"])).tolist()
    assert wrong_share(ask("regions", scene), fit(scene), 10_000) <= 0.0025


def test_notes_name_a_tied_area_and_a_class_that_wins_nowhere(ask):
    scene = {"points": [[0.3, 0.6], [0.6, 0.3]], "labels": ["A", "B"]}
    assert ask("regions", scene, classifier={"k": 1})["notes"] == []
    (tied,) = ask("regions", scene, classifier={"k": 1, "metric": "manhattan"})["notes"]
    assert "tied" in tied
    answer = ask("regions", scene, classifier={"k": 1}, view={"x": [0, 1], "y": [5, 6]})
    assert answer["regions"]["B"]["coordinates"] == []
    assert answer["notes"] == ["“B” wins nowhere in this view."]


@pytest.mark.parametrize(
    ("loss", "threshold"), [({}, 0.5), ({"A": {"B": 0.5}}, (1 - np.log(2)) / 2)]
)
@pytest.mark.parametrize("view", [None, {"x": [-5000, 7000]}])
def test_one_feature_thresholds(ask, loss, threshold, view):
    answer = ask("regions", BELLS, loss=loss, view=view)
    left, right = answer["intervals"]
    assert (left["label"], right["label"], answer["notes"]) == ("A", "B", [])
    assert left["high"] == right["low"] == pytest.approx(threshold, abs=1e-6)
    assert [left["low"], right["high"]] == pytest.approx(answer["view"]["x"])


@every_classifier
def test_intervals_match_predict(ask, options):
    scene = blobs(3, features=1, lattice=True) | {"classifier": options}
    intervals = ask("regions", scene)["intervals"]
    queries = np.random.default_rng(0).uniform(intervals[0]["low"], intervals[-1]["high"], (500, 1))
    drawn = [
        intervals[at]["label"]
        for at in np.searchsorted([i["high"] for i in intervals], queries[:, 0])
    ]
    assert drawn == ask("predict", scene, queries=queries.tolist())["labels"]


def test_profiles_are_prior_weighted_densities(ask):
    curves = ask("regions", BELLS, priors={"A": 3, "B": 1}, profiles=True)["profiles"]
    x = np.array(curves["x"])
    assert curves["truth"][0] == pytest.approx(0.75 * np.exp(-(x**2)) / np.sqrt(np.pi))
    assert curves["fitted"] is None


def test_shading_and_misclassified_points_match_predict(ask):
    scene = blobs(4) | {"classifier": GAUSSIAN[0]}
    answer = ask("regions", scene, view={"x": [0, 2], "y": [-2, 0]}, shading=2, misclassified=True)
    centres = ask("predict", scene, queries=[[0.5, -1.5], [1.5, -1.5], [0.5, -0.5], [1.5, -0.5]])
    assert np.ravel(answer["confidence"]) == pytest.approx(
        np.max(centres["posteriors"], 1), abs=1e-3
    )
    labels = ask("predict", scene, queries=scene["points"])["labels"]
    assert answer["misclassified"] == np.flatnonzero(np.array(labels) != scene["labels"]).tolist()


@pytest.mark.parametrize("features", [1, 2])
def test_disagreement_matches_predict(ask, features):
    scene, classifiers = blobs(6, features=features), [{"k": 1}, {"metric": "cosine"}, GAUSSIAN[0]]
    answer = ask("disagreement", scene, classifiers=classifiers)
    queries = np.random.default_rng(0).uniform(
        *np.array(list(answer["view"].values())).T, (50_000, features)
    )
    labels = np.array([fit(scene, classifier=one).classify(queries) for one in classifiers])
    assert answer["share"] == pytest.approx((labels != labels[0]).any(axis=0).mean(), abs=0.008)
    assert ask("disagreement", scene, classifiers=[{"k": 3}] * 2)["share"] == 0


@pytest.mark.parametrize(("options", "flat"), [(GAUSSIAN[1], True), (GAUSSIAN[0], False)])
def test_a_surface_lies_where_the_posteriors_are_equal(ask, options, flat):
    scene = blobs(3, 80, 2, features=3) | {"classifier": options}
    (surface,) = ask("surfaces", scene)["surfaces"]
    vertices = np.array(surface["vertices"])
    assert np.median(abs(fit(scene).decide(vertices).posteriors[:, 0] - 0.5)) < 0.01
    assert (np.linalg.eigvalsh(np.cov(vertices.T))[0] < 1e-6) == flat


def test_the_regions_end_exactly_on_the_edges_of_the_view(ask):
    view = {"x": [-5.1, 0.7], "y": [-4.3, 0.1]}
    regions = ask("regions", {"points": [[0, 0]], "labels": ["A"]}, view=view)["regions"]
    xs, ys = zip(*regions["A"]["coordinates"][0][0], strict=True)
    assert {"x": sorted(set(xs)), "y": sorted(set(ys))} == view


def test_only_a_large_tie_among_boxes_gets_a_note(ask):
    scene = blobs(0, 120) | {"classifier": {"type": "forest"}}
    best = fit(scene).decide(np.random.default_rng(0).normal(size=(5000, 2))).best
    assert best.sum(axis=1).max() > 1
    assert ask("regions", scene)["notes"] == []
    (tied,) = ask("regions", scene, classifier={"type": "forest", "trees": 2})["notes"]
    assert "tied" in tied


@pytest.mark.parametrize(("unit", "most"), [(1, 100), (1e-3, 600)])
def test_a_wide_slice_drops_only_landmarks_that_are_far_from_it(ask, monkeypatch, unit, most):
    random = np.random.default_rng(0)
    points = random.normal(size=(600, 20)) * [1, 1, *[unit] * 18]
    labels = random.choice(["A", "B"], 600, p=[0.9, 0.1])
    scene = {"points": points.tolist(), "labels": labels.tolist(), "classifier": {"k": 1}}
    from_all = ask("regions", scene)["regions"]
    monkeypatch.setattr(landmarks, "_MOST_VALUES_OFF_SLICE", 0)
    monkeypatch.setattr(landmarks, "_NEAREST_KEPT", 50)
    assert (
        most / 2
        <= len(landmarks.landmarks(fit(scene), Slice.of_numbers(points.mean(axis=0), [0, 1])))
        <= most
    )
    for name, region in ask("regions", scene)["regions"].items():
        assert shape(region).area == pytest.approx(shape(from_all[name]).area, abs=1e-4)

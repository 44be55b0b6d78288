"""Tilted planes: beside scikit-learn's, by the three rules, and as the API gives them."""

from collections import Counter

import numpy as np
import orjson
import pytest
from shapely import Point
from shapely.geometry import shape
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import scale

from boundary_lab.api.encoding import encode
from boundary_lab.api.registry import SPECS
from boundary_lab.api.schemas.planes import planes_of
from boundary_lab.planes.choosing import colours_under, faithfulness
from boundary_lab.planes.describing import describe
from boundary_lab.planes.directions import leading
from boundary_lab.planes.flat import Flat
from tests.support.mixed import mixed
from tests.support.opening import imported
from tests.support.scenes import blobs, fit, named
from tests.support.tiling import check_tiling

KINDS = ["columns", "pca", "fisher", "sheet", {"through": [4, 0, 2]}, "best"]
SCENES = {"numbers": blobs(1, 90, 4, 5), "mixed": mixed(1, 90), "two": mixed(2, 90, classes=2)}
every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)
every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def scene_of(X, y):
    return {"points": X.tolist(), "labels": y.tolist()}


def made(scene, kind):
    model = fit(scene)
    through = None if isinstance(kind, str) else np.argsort(model.problem.rows)[kind["through"]]
    planes = planes_of(model)
    plane = (
        planes.pairs(1)[0]
        if kind == "columns"
        else planes.make(kind if through is None else "through", None, through)
    )
    return model, plane


@pytest.mark.parametrize("standardize", [False, True])
def test_the_principal_components_are_scikit_learns(ask, standardize):
    X, y = load_wine(return_X_y=True)
    found = ask("regions", scene_of(X, y), plane={"kind": "pca", "standardize": standardize})
    theirs = PCA(2, svd_solver="full")
    places = theirs.fit_transform(scale(X) if standardize else X)
    np.testing.assert_allclose(found["places"], places, atol=1e-8)
    working = found["plane"]["working"]
    np.testing.assert_allclose(working["eigenvalues"][:2], theirs.explained_variance_)
    np.testing.assert_allclose(working["shares"][:2], theirs.explained_variance_ratio_)


@pytest.mark.parametrize(("load", "options"), [(load_iris, {}), (load_wine, {"shrinkage": 0})])
def test_fishers_directions_are_scikit_learns_for_the_models_own_labels(ask, load, options):
    X, y = load(return_X_y=True)
    scene = scene_of(X, y) | {"classifier": {"k": 15}}
    labels = ask("predict", scene, queries=scene["points"])["labels"]
    assert labels != list(map(str, y))
    found = ask("regions", scene, plane={"kind": "fisher", **options})
    theirs = LinearDiscriminantAnalysis().fit(X, labels)
    # Its versions differ in the divisor of the variance, which only scales the axes.
    ours, expected = (np.abs(scale(one)) for one in (found["places"], theirs.transform(X)))
    np.testing.assert_allclose(ours, expected, atol=1e-7)
    working = found["plane"]["working"]
    np.testing.assert_allclose(working["shares"], theirs.explained_variance_ratio_)
    assert dict(zip(working["classes"], working["counts"], strict=True)) == Counter(labels)


def test_j_is_infinite_only_where_the_means_differ_and_no_class_spreads(ask):
    def eigenvalues(points):
        scene = {"points": points, "labels": list("AABB"), "classifier": {"k": 1}}
        return ask("regions", scene, plane="fisher")["plane"]["working"]["eigenvalues"]

    assert eigenvalues([[0, 0], [1, 0], [0, 1], [1, 1]]) == [None]
    assert eigenvalues([[0, 0], [1, 1], [2, 2], [3, 3]]) == pytest.approx([4])


def test_with_two_classes_the_second_axis_is_the_main_direction_of_the_rest(ask):
    X, y = (one[50:] for one in load_iris(return_X_y=True))
    plane = {"kind": "fisher", "standardize": False}
    first, second = np.array(ask("regions", scene_of(X, y), plane=plane)["places"]).T
    rest = X - np.outer(first, np.polyfit(first, X, 1)[0])
    assert abs(np.corrcoef(second, PCA(1).fit_transform(rest)[:, 0])[0, 1]) == pytest.approx(1)
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(0, abs=1e-9)


def test_a_plane_through_three_rows_holds_them(ask):
    scene = mixed(1, 90)
    whole = [row for row, cells in enumerate(scene["points"]) if None not in cells][:3]
    model, plane = made(scene, {"through": whole})
    rows = model.problem.points[np.argsort(model.problem.rows)[whole]]
    np.testing.assert_allclose(plane.rows(plane.places(rows)), rows, atol=1e-9)
    places = np.array(ask("regions", scene, plane={"through": whole})["places"])[whole]
    assert np.sign(places[[0, 1], [0, 1]].round(9)).tolist() == [0, 0]
    assert places[1, 0] > 0 < places[2, 1]


@every_scene
@every_kind
def test_every_place_is_a_whole_row_with_the_models_own_colour(ask, scene, kind):
    model, plane = made(scene, kind)
    asked = describe(plane, model.problem.columns) if kind == "columns" else kind
    found = ask("regions", scene, plane=asked)
    check_tiling(found["regions"], found["view"])
    low, high = np.array([found["view"]["x"], found["view"]["y"]]).T
    places = np.random.default_rng(0).uniform(low, high, (300, 2))
    rows = plane.rows(places).tolist()
    for row in rows:
        for at, column in enumerate(model.problem.columns):
            if column.categories:
                assert np.isnan(row[at]) or row[at] in range(len(column.categories))
                row[at] = None if np.isnan(row[at]) else column.categories[int(row[at])]
            else:
                assert np.isfinite(row[at])
    labels = ask("predict", scene, queries=rows)["labels"]
    regions = {name: shape(region) for name, region in found["regions"].items()}
    right = [regions[own].covers(Point(place)) for own, place in zip(labels, places, strict=True)]
    assert np.mean(right) > 0.97


@every_scene
@every_kind
def test_a_place_depends_on_neither_the_label_nor_the_models_answer(ask, scene, kind):
    first = ask("regions", scene, plane=kind)
    other = {"labels": scene["labels"][::-1], "classifier": {"type": "tree", "max_depth": 1}}
    assert ask("regions", scene | other, plane=first["plane"])["places"] == first["places"]
    # Nor while the plane is made: a copy with another label is drawn on top of its original.
    copied = scene | {
        "points": [*scene["points"], scene["points"][0]],
        "labels": [*scene["labels"], "B"],
    }
    places = ask("regions", copied, plane=kind)["places"]
    assert places[-1] == pytest.approx(places[0])


@every_scene
@every_kind
def test_the_figure_and_the_marks_are_those_of_the_picture_as_drawn(ask, scene, kind):
    found = ask("regions", scene, plane=kind)
    labels = ask("predict", scene, queries=scene["points"])["labels"]
    regions = {name: shape(region) for name, region in found["regions"].items()}
    on_own = [
        regions[own].covers(Point(at)) for own, at in zip(labels, found["places"], strict=True)
    ]
    assert found["unfaithful"] == np.flatnonzero(np.logical_not(on_own)).tolist()
    shares = [
        np.mean([ok for ok, own in zip(on_own, labels, strict=True) if own == name])
        for name in set(labels)
    ]
    assert found["faithful"] == pytest.approx(np.mean(shares))


def test_one_colour_everywhere_scores_one_over_the_number_of_labels():
    labels = np.array([0] * 97 + [2, 2, 3])
    assert faithfulness(np.zeros(100, dtype=int), labels) == pytest.approx(1 / 3)
    colours = np.where(np.arange(100) % 3, labels, 0)
    assert faithfulness(colours, labels) == pytest.approx(balanced_accuracy_score(labels, colours))


@every_scene
@every_kind
def test_a_plane_that_is_sent_back_gives_the_same_picture(ask, scene, kind):
    first = ask("regions", scene, plane=kind, borders=True)
    again = ask("regions", scene, plane=first["plane"], borders=True)
    assert again | {"plane": None} == first | {"plane": None}
    assert ask("regions", scene, plane=again["plane"])["plane"] == again["plane"]


@pytest.mark.parametrize(
    "options", [{"type": one.type} for one in SPECS if not one.from_truth], ids=named
)
def test_every_classifier_draws_on_a_tilted_plane(ask, options):
    scene = SCENES["mixed"] | {"classifier": options}
    found = ask("regions", scene, plane="best", overlays=True, shading=4, misclassified=True)
    assert found["faithful"] > 0.7
    plane = ask("planes", scene, planes=["fisher"])["planes"][0]["plane"]
    ask("regions", scene, plane=plane, overlays=True)
    ask("model", scene, plane=plane, pictures=True)
    assert ask("disagreement", SCENES["mixed"], classifiers=[options, {"k": 1}], plane=plane)[
        "share"
    ]


def test_two_columns_win_where_they_tell_it_all(ask):
    X = np.random.default_rng(0).normal(size=(300, 6))
    scene = scene_of(X, (X[:, 4] > 0) + 2 * (X[:, 1] > 0)) | {"classifier": {"type": "tree"}}
    found = ask("planes", scene, pairs=3)
    ((best, share),) = (one.values() for one in found["planes"])
    assert (best["kind"], sorted(best["axes"]), share) == ("columns", [1, 4], 1)
    assert found["pairs"][0]["plane"] == best
    assert [one["faithful"] < 0.6 for one in found["pairs"]] == [False, True, True]


def test_the_digits_open_on_a_sheet_that_holds_for_new_rows():
    X, y = load_digits(return_X_y=True)
    model, plane = made(scene_of(X[::2], y[::2]), "best")
    assert plane.kind == "sheet"
    assert (
        faithfulness(colours_under(plane, X[1::2], model.classify), model.classify(X[1::2])) > 0.92
    )
    # On the way from each centre to its nearest, no twentieth usually makes half of the change.
    leaps = []
    for centre in plane.centres:
        nearest = plane.centres[np.linalg.norm(plane.centres - centre, axis=1).argsort()[1]]
        rows = plane.rows(np.linspace(centre, nearest, 21))
        steps = np.linalg.norm(np.diff(rows, axis=0), axis=1)
        leaps.append(steps.max() / np.linalg.norm(rows[-1] - rows[0]))
    assert np.median(leaps) < 0.5


def test_among_many_inputs_the_leading_components_serve():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 3)) * [9, 5, 3] @ random.normal(size=(3, 400))
    X += random.normal(size=X.shape)
    variances, vectors = leading(X, 2)
    theirs = PCA(2, svd_solver="full").fit(X)
    np.testing.assert_allclose(variances, theirs.explained_variance_)
    np.testing.assert_allclose(vectors, theirs.components_, atol=1e-6)
    model, plane = made(scene_of(X, (X[:, :50].sum(axis=1) > 0).astype(int)), "fisher")
    assert planes_of(model).faithfulness(plane) > 0.9


def test_without_a_plane_the_answer_has_nothing_of_one(ask):
    assert not ask("regions", SCENES["numbers"]).keys() & {
        "plane",
        "places",
        "faithful",
        "unfaithful",
    }


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"plane": "tsne"}, "plane.kind", "it must be 'best'"),
        ({"plane": {}}, "plane", "three rows for it to go"),
        ({"plane": {"through": [0, 1, 90]}}, "plane.through", "from 0 to 89"),
        ({"plane": {"through": [0, 1, 1]}}, "plane", "lie on a line"),
        ({"plane": "pca", "axes": [0, 1]}, "plane", "takes the place of `axes`"),
        ({"plane": "pca", "points": [[at] for at in range(90)]}, "plane", "at least two features"),
        ({"kept": {"weights": [[1], [2, 3]]}}, "plane.weights", "as it was given"),
        ({"kept": {"scale": [0] * 5}}, "plane.scale", "above 0"),
        ({"kept": {}, "points": [[1, 2]] * 90}, "plane.inputs[2]", "no such feature"),
    ],
)
def test_a_bad_plane_is_refused_with_its_cause(client, ask, change, field, cause):
    body = SCENES["numbers"] | change
    if "kept" in body:
        body["plane"] = ask("regions", SCENES["numbers"], plane="pca")["plane"] | body.pop("kept")
    refusal = client.post("/api/v1/regions", json=body).json()
    assert (refusal["field"], cause in refusal["cause"]) == (field, True), refusal


@pytest.mark.parametrize("axes", [[3], [0, 2], [4, 1, 0]])
def test_a_slice_of_any_axes_is_judged_on_the_points_and_on_other_rows(ask, axes):
    scene, at = SCENES["numbers"], [0.5] * 5
    rows = np.array(scene["points"] + blobs(2, 20, 4, 5)["points"])
    on_slice = np.where(np.isin(range(5), axes), rows, at)
    labels, colours = (
        np.array(ask("predict", scene, queries=own.tolist())["labels"]) for own in (rows, on_slice)
    )
    asked = {"planes": [{"kind": "columns", "axes": axes, "at": at}], "unfaithful": True}
    (found,) = ask("planes", scene, queries=rows[90:].tolist(), **asked)["planes"]
    assert found["unfaithful"] == np.flatnonzero(labels != colours).tolist()
    assert found["decided"] == labels[labels != colours].tolist() != []
    assert found["faithful"] == pytest.approx(balanced_accuracy_score(labels, colours))


def test_a_map_is_the_same_without_its_faithfulness(ask):
    whole = ask("regions", SCENES["mixed"], plane="sheet")
    bare = ask("regions", SCENES["mixed"], plane="sheet", faithfulness=False)
    assert whole.keys() - bare.keys() == {"plane", "places", "faithful", "unfaithful"}
    assert bare["regions"] == whole["regions"]


def test_a_drawn_line_is_judged_at_the_points_places(ask):
    scene = SCENES["numbers"]
    found, (left, right) = ask("regions", scene, plane="pca"), sorted(set(scene["labels"]))[:2]
    line = {"path": [[0, 0], [0, 1]], "label": left}
    trial = {"lines": [line], "rest": right, "plane": found["plane"]}
    decided = np.where(np.array(found["places"])[:, 0] < 0, left, right)
    error = ask("evaluate", scene, parts=[], trial=trial)["trial_training"]["error"]
    assert error == pytest.approx(np.mean(decided != scene["labels"]))


def test_an_arrow_is_the_move_of_a_row_and_an_axis_names_its_main_features(ask):
    random = np.random.default_rng(0)
    X, kind = random.normal(size=(200, 3)) * [1, 50, 9], random.choice(["a", "b"], 200)
    scene = {
        "points": [[*row, own] for row, own in zip(X.tolist(), kind.tolist(), strict=True)],
        "labels": (X[:, 1] / 50 - 1.5 * (kind == "b") > -0.7).astype(str).tolist(),
        "columns": [{"name": name} for name in ("noise", "size", "more noise", "kind")],
        "classifier": {"type": "logistic"},
    }
    found = ask("regions", scene, plane="fisher")
    assert set(found["plane"]["made_of"][0].split(", ")) == {"more size", "kind is a"}
    (step,) = (one["step"] for one in found["plane"]["arrows"] if one["name"] == "size")
    for row in scene["points"]:
        row[1] += X[:, 1].std()
    moved = ask("regions", scene, plane=found["plane"])["places"]
    np.testing.assert_allclose(np.subtract(moved, found["places"]), [step] * 200)


def test_a_crowded_plane_has_every_point_in_its_region_and_labels_their_places_once(
    ask, monkeypatch
):
    X = np.random.default_rng(0).normal(size=(12_000, 42)).round(1)
    scene = scene_of(X, 1 * (X[:, 0] + X[:, 1] * X[:, 2] > 0)) | {
        "classifier": {"type": "gaussian"}
    }
    whole = ask("regions", scene, plane="fisher")
    bare = ask("regions", scene, plane=whole["plane"], faithfulness=False)
    assert bare["regions"] == whole["regions"]

    asked, rows = [], Flat.rows
    monkeypatch.setattr(Flat, "rows", lambda self, at: asked.append(len(at)) or rows(self, at))
    (judged,) = ask("planes", scene, planes=[whole["plane"]], unfaithful=True)["planes"]
    assert (judged["unfaithful"], asked) == (whole["unfaithful"], [])
    (other,) = ask("planes", scene, planes=["pca"], unfaithful=True)["planes"]
    assert other["unfaithful"] != judged["unfaithful"]


def test_a_sheet_of_many_categories_is_not_broken_into_slivers(ask):
    table = orjson.loads(encode(imported("german.csv")))
    scene = {key: table[key] for key in ("points", "labels", "columns")}
    found = ask("regions", scene, classifier={"type": "forest"}, plane="sheet")
    assert sum(len(own["coordinates"]) for own in found["regions"].values()) < 15

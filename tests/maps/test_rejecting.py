"""Every kind of map treats a rejection as one more label."""

import numpy as np
import pytest
from shapely.geometry import shape

from tests.support.scenes import blobs, fit, gaussian, named
from tests.support.tiling import wrong_share

CLASSIFIERS = [{"type": "gaussian"}, {"k": 5}, {"k": 5, "metric": "cosine"}]


def apart(features, distance):
    """Two unit Gaussians, so that the log odds rise by `distance` for each unit between them."""
    direction = np.arange(1, features + 1) / np.linalg.norm(np.arange(1, features + 1))
    truth = {
        name: gaussian((side * distance / 2 * direction).tolist(), np.eye(features).tolist())
        for name, side in (("A", -1), ("B", 1))
    }
    return {"truth": truth, "classifier": {"type": "bayes"}, "reject": 0.49}


@pytest.mark.parametrize("options", CLASSIFIERS, ids=named)
def test_the_rejected_area_is_where_it_rejects(ask, options):
    scene = blobs(1, 120) | {"classifier": options, "reject": 0.3}
    answer = ask("regions", scene, shading=16)
    assert shape(answer["rejected"]).area > 0
    assert wrong_share(answer, fit(scene)) <= 0.0025
    assert answer["confidence"] == ask("regions", scene, shading=16, reject=None)["confidence"]


@pytest.mark.parametrize("distance", [2, 20, 200])
def test_a_thin_band_is_one_piece(ask, distance):
    view = {"x": [-5, 5], "y": [-5, 5]}
    answer = ask("regions", apart(2, distance), view=view, borders=True)
    (band,) = shape(answer["rejected"]).geoms
    width = 2 * np.log(0.51 / 0.49) / distance
    assert band.area == pytest.approx(width * np.hypot(10, 5), rel=0.3)
    assert sorted(border["between"] for border in answer["borders"]) == [["A", None], ["B", None]]


def test_a_thin_band_on_one_axis_and_among_three(ask):
    _, band, _ = ask("regions", apart(1, 200))["intervals"]
    assert band["label"] is None
    assert band["high"] == pytest.approx(np.log(0.51 / 0.49) / 200, rel=1e-4)
    surfaces = ask("surfaces", apart(3, 8))["surfaces"]
    assert [surface["between"] for surface in surfaces] == [["A", None], ["B", None]]


@pytest.mark.parametrize("features", [1, 2])
def test_to_reject_is_to_disagree_with_a_classifier_that_decides(ask, features):
    scene = blobs(6, features=features) | {"reject": 0.3}
    answer = ask("disagreement", scene, classifiers=CLASSIFIERS[:2])
    low, high = np.array(list(answer["view"].values())).T
    queries = np.random.default_rng(0).uniform(low, high, (50_000, features))
    first, second = (fit(scene, classifier=one).classify(queries) for one in CLASSIFIERS[:2])
    assert answer["share"] == pytest.approx((first != second).mean(), abs=0.008)


def test_one_note_says_that_everything_is_rejected(ask):
    view = {"x": [-0.001, 0.001], "y": [-0.001, 0.001]}
    (note,) = ask("regions", apart(2, 2), view=view)["notes"]
    assert note.startswith("All of this view is rejected.")

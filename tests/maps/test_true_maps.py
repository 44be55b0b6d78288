"""Maps in real units, and the region that each point lies in."""

import numpy as np
import pytest

from tests.support.scenes import FITTED, blobs, fit, named
from tests.support.tiling import check_borders, check_tiling, strays, wrong_share

# fmt: off
INCOMES = [
    662, 60464, 73046, 7472, 37714, 9762, -42534, 73882, 15192, 8292, 51572, 31826, 15716,
    20036, -142, -572, 17698, 13978, 17082, 46464, 28188, 13774, 16568, 27182, -12388, 48590,
    -794, -23532, 57904, 15296, -8090, 30788, 46426, -1374, 14800, 37336, 16662, 63026, 12338,
    -6960, 13706, 47208, -4392, 27878, 30406,
]
AGES = [
    5.118, -8.821, 8.631, 27.396, 1.143, 20.745, -6.468, 2.113, 21.129, 1.521, -16.596, 10.665,
    -0.212, -0.721, 27.527, 8.531, 16.194, 31.053, -11.009, -5.425, 31.725, 10.679, 2.039,
    28.289, 5.688, -15.243, 21.847, -12.269, 2.856, 18.455, -5.369, 3.861, 12.692, -2.183,
    2.519, 8.963, -5.717, 12.159, -2.609, -13.912, -2.528, 16.479, -18.505, -13.951, 12.118,
]
# fmt: on


@pytest.mark.parametrize("axes", [[0, 1], [1, 0]])
@pytest.mark.parametrize(
    ("classifier", "most"), [({"type": "parzen"}, 0.001), ({"k": 3, "metric": "manhattan"}, 0.003)]
)
def test_a_stripe_that_holds_no_point_is_found(ask, classifier, most, axes):
    points = np.array([INCOMES, AGES])[axes].T.tolist()
    scene = {"points": points, "labels": ["c0", "c1", "c2"] * 15, "classifier": classifier}
    assert wrong_share(ask("regions", scene), fit(scene)) < most


@pytest.mark.parametrize("options", FITTED, ids=named)
@pytest.mark.parametrize(("lattice", "units"), [(True, [1, 1]), (False, [2e4, 10])])
def test_every_point_lies_in_the_region_of_its_own_label(ask, options, lattice, units):
    scene = blobs(8, 400, lattice=lattice)
    points = np.array(scene["points"]) * units
    options = options | {"k": 4} if options["type"] == "knn" else options
    scene |= {"points": points.tolist(), "classifier": options}
    answer, labels = (
        ask("regions", scene, borders=True),
        ask("predict", scene, queries=scene["points"]),
    )
    assert strays(answer["regions"], points, labels["labels"]) == []
    check_tiling(answer["regions"], answer["view"])
    check_borders(answer["borders"], answer["regions"], answer["view"])


@pytest.mark.parametrize("origin", [0, 1e9])
def test_points_on_the_corners_of_boxes(ask, origin):
    scene = blobs(8, 400, lattice=True) | {
        "classifier": {"type": "parzen", "kernel": "box", "width": 2}
    }
    scene["points"] = (np.array(scene["points"]) + origin).tolist()
    labels = ask("predict", scene, queries=scene["points"])["labels"]
    assert strays(ask("regions", scene)["regions"], scene["points"], labels) == []


def test_a_label_that_holds_only_at_a_point_has_an_interval(ask):
    scene = {"points": [[-1], [-1], [0], [1], [1]], "labels": list("BBABB")}
    scene["classifier"] = {"type": "parzen", "kernel": "box", "width": 2}
    assert ask("predict", scene, queries=[[-1e-6], [0], [1e-6]])["labels"] == list("BAB")
    _, own, _ = ask("regions", scene)["intervals"]
    assert own["label"] == "A"
    assert -1e-7 < own["low"] < 0 < own["high"] < 1e-7

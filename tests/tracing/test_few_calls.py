"""The tracer for costly calls, on trees and on shapes that are known."""

import numpy as np
import pytest
import shapely
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from boundary_lab.tracing.few_calls import trace_in_few_calls

RANDOM = np.random.default_rng(7)
Y = np.arange(150) % 3
X = 0.5 + 0.12 * (RANDOM.normal(size=(150, 2)) + np.array([[-1, 0], [1, 0], [0, 1.7]])[Y])
PROBES = RANDOM.random((50_000, 2))


def shapes_of(classify, seeds):
    tiling = trace_in_few_calls(classify, seeds)
    return {
        label: shapely.MultiPolygon(
            [
                (tiling.vertices[outer], [tiling.vertices[hole] for hole in holes])
                for outer, *holes in own
            ]
        )
        for label, own in tiling.polygons.items()
    }


def test_a_forest_takes_seven_calls_and_is_as_right_as_a_dense_grid():
    forest, calls = RandomForestClassifier(30, random_state=0).fit(X, Y), []
    shapes = shapes_of(lambda points: calls.append(len(points)) or forest.predict(points), X)
    labels = forest.predict(PROBES)
    wrong = sum((~shapely.contains_xy(shapes[at], PROBES[labels == at])).sum() for at in range(3))
    on_grid = (forest.predict((PROBES * 1024 // 1 + 0.5) / 1024) != labels).sum()
    assert len(calls) <= 7
    assert wrong < 1.5 * on_grid


def test_a_plain_curve_takes_few_labels_and_a_seed_keeps_its_island():
    def classify(points):
        calls.append(len(points))
        x, y = points.T
        return (np.hypot(x - 0.5, y - 0.5) < 0.4) + 2 * (np.hypot(x - 0.52, y - 0.91) < island)

    calls, island, seeds = [], 0, np.array([[0.52, 0.91]])
    assert shapes_of(classify, seeds)[1].area == pytest.approx(np.pi * 0.4**2, abs=5e-4)
    assert sum(calls) < 5500
    island = 0.003
    assert 2 in shapes_of(classify, seeds)


def test_a_trees_boxes_have_no_border_that_the_tree_lacks():
    tree = DecisionTreeClassifier(random_state=0).fit(X, Y)
    cuts = [np.r_[0, 1, tree.tree_.threshold[tree.tree_.feature == axis]] for axis in (0, 1)]
    borders = shapely.segmentize(shapely.boundary([*shapes_of(tree.predict, X).values()]), 0.001)
    places = shapely.get_coordinates(borders)
    misses = [abs(places[:, [axis]] - cuts[axis]).min(axis=1) for axis in (0, 1)]
    assert np.minimum(*misses).max() < 0.002


def test_a_slanted_sliver_is_followed_to_its_end():
    def classify(points):
        x, y = points.T
        return ((x < 0.1) | (abs(y - 0.2 - 0.6 * x) < 0.004)).astype(int)

    shape = shapes_of(classify, np.empty((0, 2)))[1]
    assert (len(shape.geoms), shape.area) == (1, pytest.approx(0.1 + 0.9 * 0.008, abs=3e-4))

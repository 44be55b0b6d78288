"""Simplifying, with shapely as the judge."""

import numpy as np
import pytest
import shapely

from boundary_lab.tracing.simplifying import simplify


def simplified(lines, tolerance):
    stops = np.cumsum([len(line) for line in lines])
    points = np.concatenate(lines)
    keep = simplify(points.T, np.isin(np.arange(len(points)), stops - 1), tolerance)
    return [line[own] for line, own in zip(lines, np.split(keep, stops[:-1]), strict=True)]


@pytest.mark.parametrize("seed", range(5))
def test_crowded_lines_stay_apart_and_within_the_tolerance(seed):
    random, x = np.random.default_rng(seed), np.linspace(0, 1, 200)
    heights = 0.4 + 0.1 * np.sin(9 * x) + random.uniform(1e-4, 4e-3, (30, 200)).cumsum(axis=0)
    lines = [np.column_stack([x, y]) for y in heights]
    careless = shapely.simplify(shapely.linestrings(lines), 0.01, preserve_topology=False)
    assert not shapely.multilinestrings(careless).is_simple

    simpler = [shapely.LineString(line) for line in simplified(lines, 0.01)]
    assert shapely.MultiLineString(simpler).is_simple
    assert shapely.hausdorff_distance(simpler, shapely.linestrings(lines)).max() <= 0.01


def test_neither_a_small_loop_nor_a_thin_lens_collapses():
    loop = 0.5 + 1e-3 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])
    lens = [np.array([[0.1, 0.1], [0.2, 0.1 + bulge], [0.3, 0.1]]) for bulge in (1e-3, -1e-3)]
    line = np.array([[0.1, 0.9], [0.2, 0.901], [0.3, 0.9]])
    assert [len(one) for one in simplified([loop, *lens, line], 0.01)] == [5, 3, 3, 2]

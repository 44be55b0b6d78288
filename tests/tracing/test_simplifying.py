"""Simplifying, on borders that are as crowded as a grid allows, with shapely as the judge."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from boundary_lab.tracing.borders import find_borders
from boundary_lab.tracing.crossings import locate, midpoints
from boundary_lab.tracing.grid import Grid
from boundary_lab.tracing.polygons import tile
from boundary_lab.tracing.simplifying import simple_borders

SIZE = 24


def crowded(seed):
    """Slivers, specks and bands, whose crossings hug the nodes or each other."""
    random = np.random.default_rng(seed)
    waves, phases = random.normal(0, [3, 10, 30][seed % 3], (2, 4)), random.uniform(0, 7, 4)
    levels = np.sort(random.normal(0, 1, 2)[:, None] + [0, random.choice([0.03, 0.3, 9])], None)
    labels = random.integers(0, [2, 4][seed % 2], len(levels) + 1)
    grid = Grid(lambda xy: labels[levels.searchsorted(np.sin(xy @ waves + phases).sum(1))], SIZE)
    grid.begin(np.empty((0, 2)))
    specks = random.random(len(grid.labels)) < random.choice([0, 0, 0.03, 0.3])
    grid.labels[specks] = random.choice(labels, specks.sum())
    crossings = locate(grid, midpoints(grid), 2.0**-10)
    if seed % 5 < 3:
        # A rising function of the shares, so that a band's two sides stay in order.
        keys = 2 * crossings.nodes + crossings.upright
        powers = random.choice([0.02, 0.2, 1, 3], 2 * len(grid.labels))[keys]
        crossings = replace(crossings, shares=0.001 + 0.998 * crossings.shares**powers)
    return grid, crossings


def as_shapes(lines):
    owners = np.cumsum(lines.is_last) - lines.is_last
    return shapely.linestrings(lines.points.T, indices=owners)


def check(seed, tolerance):
    grid, crossings = crowded(seed)
    whole, simpler = find_borders(grid, crossings)[0], simple_borders(grid, crossings, tolerance)
    assert shapely.multilinestrings(as_shapes(simpler)).is_simple
    assert shapely.hausdorff_distance(as_shapes(whole), as_shapes(simpler)).max() <= 1.5 * tolerance
    tiling = tile(simpler)
    for own in tiling.polygons.values():
        rings = [[tiling.vertices[ring] for ring in polygon] for polygon in own]
        assert shapely.MultiPolygon([(outer, holes) for outer, *holes in rings]).is_valid
    assert sum(map(tiling.area, tiling.polygons)) == pytest.approx(1)
    return len(whole.is_last) - len(simpler.is_last)


@pytest.mark.parametrize("cells", [0.02, 0.08, 1 / 6])
def test_borders_stay_apart_and_near_where_they_were(cells):
    assert sum(check(seed, cells / SIZE) for seed in range(30)) > 100

"""The region tracer: refine a grid, find the borders, simplify them, and close them into rings.

Neighbouring regions are built from the very same borders, so they cannot part or overlap.
"""

from collections import defaultdict
from itertools import chain, pairwise

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.tracing.borders import OUTSIDE, Locator, bisect, find_borders
from boundary_lab.tracing.grid import Grid, nudged, refine
from boundary_lab.tracing.simplifying import simplify
from boundary_lab.tracing.tiling import Border, Labeller, Polygon, Ring, Tiling

# How closely a border is followed, as a share of the view: a fraction of a pixel.
FACETED_PRECISION = 2.0**-12
SMOOTH_PRECISION = 2.0**-13


def trace(
    classify: Labeller, seeds: Floats, *, smooth: bool, precision: float | None = None
) -> Tiling:
    """The regions of `classify` on the unit square.

    A `smooth` function is cheap and has few borders, so they are followed more closely.
    """
    precision = precision or (SMOOTH_PRECISION if smooth else FACETED_PRECISION)
    grid = refine(lambda points: classify(nudged(points)), seeds, smooth)
    return tile(grid, precision)


def tile(grid: Grid, precision: float, locate: Locator = bisect) -> Tiling:
    vertices, borders = find_borders(grid, precision, locate)
    checkpoint()
    vertices, paths = _simplify(vertices, borders, min(0.75 * precision, 0.25 / grid.size))
    checkpoint()
    rings = _close_rings(borders, paths)
    polygons = {label: _nest(vertices, rings[label]) for label in sorted(rings)}
    inner = [
        Border(path, border.left, border.right)
        for border, path in zip(borders, paths, strict=True)
        if border.right != OUTSIDE
    ]
    return Tiling(vertices, polygons, inner, digits=6)


def _flatten(paths: list[list[int]]) -> tuple[Ints, Ints]:
    """All the vertex numbers in a row, and where in it each path stops."""
    numbers = np.fromiter(chain.from_iterable(paths), dtype=np.intp)
    return numbers, np.cumsum([len(path) for path in paths])


def _simplify(
    vertices: Floats, borders: list[Border], tolerance: float
) -> tuple[Floats, list[list[int]]]:
    """Drop the vertices that move no border by more than `tolerance`. The ends stay."""
    numbers, stops = _flatten([border.path for border in borders])
    is_last = np.zeros(len(numbers), dtype=bool)
    is_last[stops - 1] = True
    x, y = vertices.T.take(numbers, axis=1)
    kept = np.flatnonzero(simplify(x, y, is_last, tolerance))
    paths = [list(range(*ends)) for ends in pairwise([0, *kept.searchsorted(stops).tolist()])]
    return vertices[numbers[kept]], paths


def _close_rings(borders: list[Border], paths: list[list[int]]) -> dict[int, list[Ring]]:
    """Go round each region with it on the left. No label meets a junction twice, so there is
    never a choice of way."""
    onward: dict[tuple[int, int], tuple[list[int], int]] = {}
    for border, path in zip(borders, paths, strict=True):
        start, end = border.path[0], border.path[-1]
        onward[border.left, start] = path, end
        if border.right != OUTSIDE:
            onward[border.right, end] = path[::-1], start

    rings = defaultdict(list)
    for label, junction in list(onward):
        ring: Ring = []
        while (label, junction) in onward:
            path, junction = onward.pop((label, junction))
            ring += path[:-1]
        if ring:
            rings[label].append([*ring, ring[0]])
    return rings


def _nest(vertices: Floats, rings: list[Ring]) -> list[Polygon]:
    """Give each hole, which runs clockwise, to the smallest outer ring around it."""
    if len(rings) == 1:
        return [rings]
    numbers, stops = _flatten(rings)
    starts, points = np.append(0, stops[:-1]), vertices[numbers]
    x, y = points.T
    trapezoids = np.append((x[:-1] - x[1:]) * (y[:-1] + y[1:]), 0)
    trapezoids[stops - 1] = 0
    areas = np.add.reduceat(trapezoids, starts)
    outers = np.flatnonzero(areas > 0)
    polygons = {outer: [rings[outer]] for outer in outers.tolist()}

    outers = outers[areas[outers].argsort(kind="stable")]
    low, high = (bound.reduceat(points, starts)[outers].T for bound in (np.minimum, np.maximum))
    for hole in np.flatnonzero(areas <= 0).tolist():
        checkpoint()
        point = points[starts[hole]]
        *smaller, largest = outers[((low < point[:, None]) & (point[:, None] < high)).all(axis=0)]
        around = (one for one in smaller if _encloses(points[starts[one] : stops[one]], point))
        polygons[next(around, largest)].append(rings[hole])
    return list(polygons.values())


def _encloses(ring: Floats, point: Floats) -> bool:
    """Whether a ray from the point to the right crosses the ring an odd number of times."""
    x, y = ring[:, 0] - point[0], ring[:, 1] - point[1]
    at = np.flatnonzero((y[:-1] > 0) != (y[1:] > 0))
    crossings = x[at] - y[at] * (x[at + 1] - x[at]) / (y[at + 1] - y[at])
    return bool(np.count_nonzero(crossings > 0) % 2)

"""The region tracer: refine a grid, find the borders, simplify them, and close them into rings.

Neighbouring regions are built from the very same borders, so they cannot part or overlap.
"""

from collections import defaultdict
from itertools import chain, pairwise

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.tracing.borders import OUTSIDE, Lines, Link, find_borders
from boundary_lab.tracing.crossings import Crossings, locate
from boundary_lab.tracing.grid import Grid, nudged, refine, refine_fully
from boundary_lab.tracing.simplifying import simplify
from boundary_lab.tracing.tiling import Border, Labeller, Polygon, Ring, Tiling

# How closely a border is followed, as a share of the view: a fraction of a pixel.
FACETED_PRECISION = 2.0**-12
SMOOTH_PRECISION = 2.0**-13
_SKETCH_PRECISION, _SKETCH_SIZE = 2.0**-10, 128


def trace(
    classify: Labeller, seeds: Floats, *, smooth: bool, precision: float | None = None
) -> Tiling:
    """The regions of `classify` on the unit square.

    A `smooth` function is cheap and has few borders, so they are followed more closely.
    """
    precision = precision or (SMOOTH_PRECISION if smooth else FACETED_PRECISION)
    grid = refine(lambda points: classify(nudged(points)), seeds, smooth)
    return tile_smoothly(grid, locate(grid, precision), precision)


def sketch(classify: Labeller, seeds: Floats) -> Tiling:
    """The same from about half the labels, and right to about a pixel."""
    grid = refine_fully(lambda points: classify(nudged(points)), seeds, _SKETCH_SIZE)
    return tile_smoothly(grid, locate(grid, _SKETCH_PRECISION), _SKETCH_PRECISION)


def tile_smoothly(grid: Grid, crossings: Crossings, precision: float) -> Tiling:
    lines = find_borders(grid, crossings)
    tolerance = min(0.75 * precision, 0.25 / grid.size)
    return tile(lines.only(simplify(lines.points, lines.is_last, tolerance)))


def tile(lines: Lines) -> Tiling:
    checkpoint()
    stops = (lines.is_last.nonzero()[0] + 1).tolist()
    paths = [list(range(*ends)) for ends in pairwise([0, *stops])]
    vertices, rings = lines.points.T, _close_rings(lines.links, paths)
    polygons = {label: _nest(vertices, rings[label]) for label in sorted(rings)}
    borders = [
        Border(path, link.left, link.right)
        for link, path in zip(lines.links, paths, strict=True)
        if link.right != OUTSIDE
    ]
    return Tiling(vertices, polygons, borders, digits=6)


def _close_rings(links: list[Link], paths: list[list[int]]) -> dict[int, list[Ring]]:
    """Go round each region with it on the left. No label meets a junction twice, so there is
    never a choice of way."""
    onward: dict[tuple[int, int], tuple[list[int], int]] = {}
    for (start, end, left, right), path in zip(links, paths, strict=True):
        onward[left, start] = path, end
        if right != OUTSIDE:
            onward[right, end] = path[::-1], start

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
    stops = np.cumsum([len(ring) for ring in rings])
    starts = np.append(0, stops[:-1])
    points = vertices[np.fromiter(chain.from_iterable(rings), np.intp)]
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

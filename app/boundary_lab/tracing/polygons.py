"""The region tracer, whose cost follows the boundaries' length and not the view's area.

1. `grid.py` and `refining.py` label a grid that is fine only near the boundaries.
2. `crossings.py` finds where the label changes on each edge of a cell, by bisection.
3. `borders.py` joins those into lines, and `simplifying.py` drops the vertices that do not show.
4. Here the lines are closed into rings. Neighbouring regions are built from the very same borders,
   so they cannot part or overlap.

A sliver or an island that touches no node of the grid, and holds no seed, is missed.
"""

from itertools import accumulate, chain, pairwise

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.tracing.borders import OUTSIDE, Lines, Link
from boundary_lab.tracing.crossings import Crossings, locate, midpoints
from boundary_lab.tracing.grid import Grid, nudged
from boundary_lab.tracing.refining import refine, refine_fully
from boundary_lab.tracing.segments import pairs_within
from boundary_lab.tracing.simplifying import simple_borders
from boundary_lab.tracing.tiling import Border, Labeller, Polygon, Ring, Tiling

# How closely a border is followed, as a share of the view: a fraction of a pixel.
FACETED_PRECISION = 2.0**-12
SMOOTH_PRECISION = 2.0**-13
# A band between two smooth regions stays whole down to this width.
BAND_PRECISION = 2.0**-16
# For a sketch, and for facets that add up to so many sides of the square. Any less would show.
ROUGH_PRECISION, _LONG = 2.0**-11, 3
# For a map that is on screen only while it moves.
DRAFT_PRECISION = 2.0**-10
_SKETCH_SIZE = 128


def trace(
    classify: Labeller,
    seeds: Floats,
    known: Ints | None = None,
    *,
    smooth: bool,
    precision: float | None = None,
) -> Tiling:
    """The regions of `classify` on the unit square. `seeds` and `known` are as for `refine`.

    A `smooth` function is cheap and has few borders, so they are followed more closely.
    """
    grid = refine(lambda points: classify(nudged(points)), seeds, known, smooth)
    edges = midpoints(grid)
    faceted = ROUGH_PRECISION if len(edges.nodes) > _LONG * grid.size else FACETED_PRECISION
    precision = precision or (SMOOTH_PRECISION if smooth else faceted)
    return tile_smoothly(grid, locate(grid, edges, precision), precision)


def sketch(classify: Labeller, seeds: Floats, precision: float = ROUGH_PRECISION) -> Tiling:
    """The same from about half the labels, without the smallest details."""
    grid = refine_fully(lambda points: classify(nudged(points)), seeds, _SKETCH_SIZE)
    return tile_smoothly(grid, locate(grid, midpoints(grid), precision), precision)


def tile_smoothly(grid: Grid, crossings: Crossings, precision: float) -> Tiling:
    return tile(simple_borders(grid, crossings, 0.75 * precision))


def tile(lines: Lines) -> Tiling:
    checkpoint()
    stops = (lines.is_last.nonzero()[0] + 1).tolist()
    paths = [list(range(*ends)) for ends in pairwise([0, *stops])]
    polygons = nest(lines.points, *close_rings(lines.links, paths))
    borders = [
        Border(path, link.left, link.right)
        for link, path in zip(lines.links, paths, strict=True)
        if link.right != OUTSIDE
    ]
    return Tiling(lines.points.T, polygons, borders, digits=6)


def close_rings(links: list[Link], paths: list[list[int]]) -> tuple[list[int], list[Ring]]:
    """Go round each region with it on the left. No label meets a junction twice, so there is
    never a choice of way. Gives the rings' labels, and the rings."""
    onward: dict[tuple[int, int], tuple[list[int], int]] = {}
    for (start, end, left, right), path in zip(links, paths, strict=True):
        onward[left, start] = path, end
        if right != OUTSIDE:
            onward[right, end] = path[::-1], start

    labels, rings = [], []
    for label, junction in list(onward):
        ring: Ring = []
        while (label, junction) in onward:
            path, junction = onward.pop((label, junction))
            ring += path[:-1]
        if ring:
            labels.append(label)
            rings.append([*ring, ring[0]])
    return labels, rings


def nest(points: Floats, labels: list[int], rings: list[Ring]) -> dict[int, list[Polygon]]:
    """Give each hole, which runs clockwise, to the smallest outer ring of its label around it."""
    starts = [0, *accumulate(map(len, rings))]
    points = points.take(np.fromiter(chain.from_iterable(rings), np.intp), axis=1)
    x, y = points
    trapezoids = (x[:-1] - x[1:]) * (y[:-1] + y[1:])
    trapezoids[[start - 1 for start in starts[1:-1]]] = 0
    areas = np.add.reduceat(trapezoids, starts[:-1])
    own = {outer: [rings[outer]] for outer in (areas > 0).nonzero()[0].tolist()}

    if len(own) < len(rings):
        by_size = areas.argsort(kind="stable")[len(rings) - len(own) :]
        left, bottom = np.minimum.reduceat(points, starts[:-1], axis=1)[:, by_size]
        right, top = np.maximum.reduceat(points, starts[:-1], axis=1)[:, by_size]
        holes, label_of = (areas <= 0).nonzero()[0], np.array(labels)
        first_x, first_y = points[:, starts[:-1]]
        across = holes[first_x[holes].argsort()]
        in_box: dict[int, list[int]] = {hole: [] for hole in holes.tolist()}
        for at, nth in pairs_within(left, right, first_x[across]):
            outers, inner = by_size[at], across[nth]
            is_in = (bottom[at] < first_y[inner]) & (first_y[inner] < top[at])
            is_in &= left[at] < first_x[inner]
            is_in &= label_of[outers] == label_of[inner]
            for hole, outer in zip(inner[is_in].tolist(), outers[is_in].tolist(), strict=True):
                in_box[hole].append(outer)
        for hole, (*smaller, largest) in in_box.items():
            checkpoint()
            x0, y0 = first_x[hole], first_y[hole]
            around = (o for o in smaller if _encloses(points[:, starts[o] : starts[o + 1]], x0, y0))
            own[next(around, largest)].append(rings[hole])

    polygons: dict[int, list[Polygon]] = {label: [] for label in sorted(set(labels))}
    for outer, polygon in own.items():
        polygons[labels[outer]].append(polygon)
    return polygons


def _encloses(ring: Floats, x0: float, y0: float) -> bool:
    """Whether a ray from the point to the right crosses the ring an odd number of times."""
    x, y = ring[0] - x0, ring[1] - y0
    at = ((y[:-1] > 0) != (y[1:] > 0)).nonzero()[0]
    crossings = x[at] - y[at] * (x[at + 1] - x[at]) / (y[at + 1] - y[at])
    return bool(np.count_nonzero(crossings > 0) % 2)

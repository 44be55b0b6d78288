"""The tracer for three dimensions: the boundaries in the unit cube, as triangle meshes.

It is a surface net. Each grid cell that a boundary passes through gets one vertex, at the mean
of the crossings on its edges, and each crossed edge joins the four cells around it. The mean of
points on a plane is on that plane, so a flat boundary comes out flat.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace
from boundary_lab.tracing.boxes import walls_of
from boundary_lab.tracing.crossings import bisect
from boundary_lab.tracing.grid import nudged
from boundary_lab.tracing.tiling import Labeller

BISECTIONS = 8
# Going round an edge: the steps to its four cells, along the two other axes.
_AROUND = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass(frozen=True)
class Surface:
    between: tuple[int, int]
    vertices: Floats  # (vertices, 3)
    triangles: Ints  # (triangles, 3) positions in `vertices`


def trace_surfaces(
    classify: Labeller, size: int, cuts: Sequence[Floats] | None = None
) -> list[Surface]:
    """One surface for each pair of labels that meet, on a grid of up to `size` cells a side.

    With `cuts`, as for `trace_boxes`, the regions are boxes and get square corners.
    """
    pace = Pace()
    ticks = [_ticks(size, None if cuts is None else cuts[axis]) for axis in range(3)]
    shape = [len(one) for one in ticks]

    def positions(nodes: Ints) -> Floats:
        return np.array([own[index] for own, index in zip(ticks, nodes.T, strict=True)])

    def classify_nudged(points: Floats) -> Ints:
        return classify(nudged(points))

    labels = classify_nudged(positions(np.indices(shape).reshape(3, -1).T).T).reshape(shape)
    changes = [np.argwhere(np.diff(labels, axis=axis)) for axis in range(3)]
    starts = np.concatenate(changes)
    axes = np.repeat(np.arange(3), [len(change) for change in changes])
    steps = np.eye(3, dtype=np.intp)
    ends = starts + steps[axes]

    pace.expect(labels.size, BISECTIONS * len(starts))
    low, along = positions(starts), positions(ends) - positions(starts)
    sides = labels[tuple(starts.T)], labels[tuple(ends.T)]
    edges, here, ahead, shares = bisect(classify_nudged, low, along, *sides, BISECTIONS)
    crossings, ends, axes = (low[:, edges] + shares * along[:, edges]).T, ends[edges], axes[edges]

    # Cells are numbered with a flat layer outside each face, so the surface reaches the faces.
    across = np.stack([steps[(axes + 1) % 3], steps[(axes + 2) % 3]], axis=1)
    quads = np.ravel_multi_index(
        tuple((ends[:, None] + _AROUND @ across).T), [n + 1 for n in shape]
    ).T
    # Every quad faces from the lower label to the higher, for even lighting.
    quads = np.where((here < ahead)[:, None], quads, quads[:, ::-1])

    # A face of a box fixes one coordinate of its cells' vertices, and all faces share those.
    shared = None if cuts is None else _cell_means(quads, crossings, np.eye(3)[axes] + 1e-9)
    pairs = np.sort(np.column_stack([here, ahead]), axis=1)
    surfaces = []
    for first, second in np.unique(pairs, axis=0).tolist():
        own = (pairs == (first, second)).all(axis=1)
        used, corners = np.unique(quads[own], return_inverse=True)
        vertices = _cell_means(corners, crossings[own], 1.0) if shared is None else shared[used]
        triangles = np.concatenate([corners[:, [0, 1, 2]], corners[:, [0, 2, 3]]])
        surfaces.append(Surface((first, second), vertices, triangles))
    return surfaces


def _ticks(size: int, cuts: Floats | None) -> Floats:
    """The grid along one axis. If there are few enough boxes, it has a node inside each."""
    if cuts is None or len(walls := walls_of(cuts)) > size:
        return np.linspace(0, 1, size + 1)
    return np.concatenate([[0], (walls[:-1] + walls[1:]) / 2, [1]])


def _cell_means(quads: Ints, crossings: Floats, weights: Floats | float) -> Floats:
    """For each cell up to the last in `quads`, the mean of the crossings on its edges."""
    weights = np.broadcast_to(weights, crossings.shape)
    sums, totals = np.zeros((2, quads.max(initial=0) + 1, 3))
    np.add.at(sums, quads, (weights * crossings)[:, None])
    np.add.at(totals, quads, weights[:, None])
    return np.asarray(sums / np.maximum(totals, 1e-300))

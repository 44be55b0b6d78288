"""The tracer for three dimensions: the boundaries in the unit cube, as triangle meshes.

It is a surface net. Each grid cell that a boundary passes through gets one vertex, at the mean
of the crossings on its edges, and each crossed edge joins the four cells around it. The mean of
points on a plane is on that plane, so a flat boundary comes out flat.
"""

from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace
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


def trace_surfaces(classify: Labeller, size: int, *, boxes: bool = False) -> list[Surface]:
    """One surface for each pair of labels that meet, on a grid of `size` cells a side.

    If the regions are `boxes`, with faces across the axes, they get square corners.
    """
    pace = Pace()
    nodes = np.indices((size + 1,) * 3).reshape(3, -1).T
    labels = classify(nudged(nodes / size)).reshape((size + 1,) * 3)

    changes = [np.argwhere(np.diff(labels, axis=axis)) for axis in range(3)]
    starts = np.concatenate(changes)
    axes = np.repeat(np.arange(3), [len(change) for change in changes])
    steps = np.eye(3, dtype=np.intp)
    here, ahead = labels[tuple(starts.T)], labels[tuple((starts + steps[axes]).T)]

    pace.expect(len(nodes), BISECTIONS * len(starts))
    edges, here, ahead, shares = bisect(
        lambda points: classify(nudged(points)),
        starts.T / size,
        steps[axes].T / size,
        here,
        ahead,
        BISECTIONS,
    )
    starts, axes = starts[edges], axes[edges]
    crossings = (starts + shares[:, None] * steps[axes]) / size
    # A face of a box fixes one coordinate, and says next to nothing of the others.
    weights = steps[axes] + 1e-9 if boxes else np.ones(crossings.shape)

    # Cells are numbered with a flat layer outside each face, so the surface reaches the faces.
    across = np.stack([steps[(axes + 1) % 3], steps[(axes + 2) % 3]], axis=1)
    cells = (starts + steps[axes])[:, None] + _AROUND @ across
    quads = np.ravel_multi_index(tuple(cells.T), (size + 2,) * 3).T
    # Every quad faces from the lower label to the higher, for even lighting.
    quads = np.where((here < ahead)[:, None], quads, quads[:, ::-1])

    pairs = np.sort(np.column_stack([here, ahead]), axis=1)
    surfaces = []
    for low, high in np.unique(pairs, axis=0).tolist():
        own = (pairs == (low, high)).all(axis=1)
        used, corners = np.unique(quads[own], return_inverse=True)
        sums, totals = np.zeros((2, len(used), 3))
        np.add.at(sums, corners, (weights * crossings)[own, None])
        np.add.at(totals, corners, weights[own, None])
        triangles = np.concatenate([corners[:, [0, 1, 2]], corners[:, [0, 2, 3]]])
        surfaces.append(Surface((low, high), sums / totals, triangles))
    return surfaces

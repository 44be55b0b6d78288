"""The tracer for labels that can change only on known lines along the axes, as a tree's do.

The lines cut the square into boxes, each of one label. If they are too many to classify, every
node of the grid stands for a box, so that the thinnest box is a whole cell wide. Of over
`MOST_CUTS` lines along an axis, close ones are merged.
"""

from collections.abc import Sequence

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.tracing.grid import is_in_square
from boundary_lab.tracing.outlines import outline_boxes
from boundary_lab.tracing.polygons import tile
from boundary_lab.tracing.refining import refine_fully
from boundary_lab.tracing.tiling import Labeller, Tiling

# Up to so many boxes are all classified. Of more, only those near a boundary are.
MOST_BOXES = 2**15
MOST_CUTS = 1024
# A box that is thinner than this cannot be seen, and would not survive rounding.
_THINNEST = 1e-5


def trace_boxes(classify: Labeller, cuts: Sequence[Floats], seeds: Floats) -> Tiling:
    """`cuts` holds, for each of the two axes, the places at which the label can change."""
    walls = [walls_of(one) for one in cuts]
    columns, rows = (len(one) - 1 for one in walls)
    middles = [(one[:-1] + one[1:]) / 2 for one in walls]
    if columns * rows <= MOST_BOXES:
        labels = classify(np.array(np.meshgrid(*middles)).reshape(2, -1).T)
        return tile(outline_boxes(labels.astype(np.uint8).reshape(rows, columns), walls))

    size = 2 ** (max(columns, rows) - 2).bit_length()
    boxes = [_boxes_of_nodes(one, size) for one in walls]
    known = np.full(columns * rows, -1, dtype=np.int16)  # each box's label, once it is classified

    def classify_nodes(points: Floats) -> Ints:
        x, y = (points.T * size + 0.5).astype(np.intp)
        wanted = boxes[1][y] * columns + boxes[0][x]
        new = np.sort(wanted[known[wanted] < 0], kind="stable")  # they are nearly in order
        if len(new):
            new = new[np.append(True, new[1:] != new[:-1])]
            row, column = np.divmod(new, columns)
            known[new] = classify(np.array([middles[0][column], middles[1][row]]).T)
        return np.asarray(known[wanted], dtype=np.intp)

    nodes = [
        own.searchsorted(wall[1:-1].searchsorted(axis))
        for own, wall, axis in zip(boxes, walls, seeds[is_in_square(seeds)].T, strict=True)
    ]
    grid = refine_fully(classify_nodes, np.array(nodes).T / size, size)
    # If the grid stopped short, the middle wall between two nodes stands for all.
    boxes = [own[:: size // grid.size] for own in boxes]
    between = [np.concatenate([[0], (own[:-1] + own[1:] + 1) // 2, [-1]]) for own in boxes]
    walls = [own[at] for own, at in zip(walls, between, strict=True)]
    return tile(outline_boxes(grid.labels.reshape(grid.stride, -1), walls))


def walls_of(cuts: Floats, most: int = MOST_CUTS) -> Floats:
    """0, at `most` so many of the cuts within the square, in order, and 1."""
    cuts = np.sort(cuts[(cuts > _THINNEST) & (cuts < 1 - _THINNEST)])
    # Of the cuts that share a narrow stretch, the middle one stands for all.
    for stretches in (2**16, 2**12, 2**11, most):
        firsts = np.flatnonzero(np.diff(np.floor(cuts * stretches), prepend=-1))
        if len(firsts) <= most:
            break
    cuts = cuts[firsts + np.diff(firsts, append=len(cuts)) // 2]
    return np.concatenate([[0], cuts[np.diff(cuts, prepend=0) > _THINNEST], [1]])


def _boxes_of_nodes(walls: Floats, size: int) -> Ints:
    """Along one axis. Every box has a node, and the spare nodes go to the wide ones."""
    count = len(walls) - 1
    spare = walls[1:-1].searchsorted(np.linspace(0, 1, size + 1 - count))
    return np.sort(np.concatenate([np.arange(count), spare]))

"""A guess at the regions of someone else's trees, which is drawn only if `predict` bears it out.

The thresholds cut the window into boxes. Running sums over those add up every leaf's scores,
which takes far less time than asking the model along each boundary.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.foreign.outputs import MOST_CLASSES
from boundary_lab.library.inputs.category_codes import attempt
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.trees.leaves import Leaves, leaves_in
from boundary_lab.maps.window import Window
from boundary_lab.planes.slice import Slice
from boundary_lab.tracing.boxes import MOST_BOXES, walls_of
from boundary_lab.tracing.grid import COARSEST, cell_centres
from boundary_lab.tracing.outlines import outline_boxes
from boundary_lab.tracing.polygons import tile
from boundary_lab.tracing.tiling import Labeller, Tiling

# Along an axis. Merging more of them would leave more wrong area than asking the model does.
_MOST_CUTS = 1536
# The guess is checked at up to so many corners of its regions, and this near to them.
_CORNERS, _INSET = 1024, 1e-4
_DIAGONALS = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


@dataclass(frozen=True)
class Guess:
    tiling: Tiling
    labels: NDArray[np.uint8]  # (rows, columns) of boxes
    walls: list[Floats]
    # For each axis, (2, boxes): the part of each box that holds no threshold, less the inset.
    cores: list[Floats]

    def probes(self) -> Floats:
        """Where to ask the model: on the tracer's first grid, and just inside corners."""
        count = 4 * len(self.tiling.vertices)
        # An odd step goes round the four sides of a vertex.
        vertices, sides = np.divmod(np.arange(0, count, (1 + count // _CORNERS) | 1), 4)
        corners = self.tiling.vertices[vertices] + _INSET * _DIAGONALS[sides]
        return self._in_cores(np.concatenate([cell_centres(COARSEST, 2), corners]))[0]

    def agrees(self, points: Floats, labels: Ints) -> bool:
        """With the model's `labels`, at all those points that are in the core of a box."""
        moved, own = self._in_cores(points)
        return bool((own == labels)[(moved == points).all(axis=1)].all())

    def _in_cores(self, points: Floats) -> tuple[Floats, NDArray[np.uint8]]:
        """The nearest place in the core of each one's box, and that box's label."""
        boxes = [
            wall[1:-1].searchsorted(own) for wall, own in zip(self.walls, points.T, strict=True)
        ]
        ends = np.array([core[:, own] for core, own in zip(self.cores, boxes, strict=True)]).T
        return points.clip(ends[:, 0], ends[:, 1]), self.labels[boxes[1], boxes[0]]


def guess_regions(
    predictor: Predictor, window: Window, classify: Labeller, classes: Classes
) -> Guess | None:
    """None unless the window is a slice along two features of a model with trees."""
    is_slice = isinstance(window.plane, Slice) and window.dimensions == 2
    if not (is_slice and 1 < len(predictor.labels) <= MOST_CLASSES):
        return None
    leaves = attempt(leaves_in, predictor, window)
    if leaves is None or not np.isfinite(leaves.scores).all():
        return None
    cuts = [np.unique(leaves.boxes[axis::2]) for axis in (0, 1)]
    walls = [walls_of(own, _MOST_CUTS) for own in cuts]
    middles = [(own[:-1] + own[1:]) / 2 for own in walls]
    cores = list(map(_cores, cuts, walls))
    winners, close = _winners(leaves, middles)
    if len(close) > MOST_BOXES:
        return None
    labels = classes.encode(predictor.labels).astype(np.uint8).take(winners)
    if len(close):
        rows, columns = np.divmod(close, labels.shape[1])
        places = cores[0][:, columns].mean(axis=0), cores[1][:, rows].mean(axis=0)
        labels[rows, columns] = classify(np.column_stack(places))
    return Guess(tile(outline_boxes(labels, walls)), labels, walls, cores)


def _cores(cuts: Floats, walls: Floats) -> Floats:
    """Where cuts crowd, a box holds several, and has the label at its middle."""
    after = cuts.searchsorted((walls[:-1] + walls[1:]) / 2)
    low, high = cuts[after - 1], cuts[after]
    middles = (low + high) / 2
    return np.array([np.minimum(low + _INSET, middles), np.maximum(high - _INSET, middles)])


def _winners(leaves: Leaves, middles: list[Floats]) -> tuple[NDArray[np.uint8], Ints]:
    """The class with the highest score in each box, and the boxes where rounding could tell."""
    left, bottom, right, top = (
        middles[side % 2].searchsorted(ends, "right") for side, ends in enumerate(leaves.boxes)
    )
    shape = len(middles[1]) + 1, len(middles[0]) + 1
    corners = np.array([bottom, top, bottom, top]) * shape[1] + [left, right, right, left]

    # Whole numbers add up exactly. A score's lowest bits name its class, and the first wins a tie.
    classes, terms = leaves.scores.shape[1], len(leaves.at_origin)
    names, leads = 2 ** (classes - 1).bit_length(), leaves.scores - leaves.scores[:, :1]
    scaled = np.ldexp(leads, 29 - np.frexp(names * terms * np.abs(leads).max())[1])
    whole = scaled.round()
    best = np.full(shape, names - 1, dtype=np.int32)
    second = None if (whole == scaled).all() else np.full(shape, -(2**30), dtype=np.int32)
    for code in range(1, classes):
        # Add and take off each leaf's score at its corners. Running sums then fill its box.
        scores = np.zeros(shape, dtype=np.int32)
        scores[0, 0] = names - 1 - code
        own = (whole[:, code] * [[names], [names], [-names], [-names]]).astype(np.int32)
        np.add.at(scores.ravel(), corners.ravel(), own.ravel())
        scores.cumsum(axis=1, dtype=np.int32, out=scores)
        for below, row in pairwise(scores):  # many times as fast as `cumsum`
            row += below
        if second is not None:
            np.maximum(second, np.minimum(best, scores), out=second)
        np.maximum(best, scores, out=best)
    best = best[:-1, :-1]
    winners = ~best.astype(np.uint8) & (names - 1)
    if second is None:
        return winners, np.empty(0, dtype=np.intp)
    return winners, np.flatnonzero(best - second[:-1, :-1] <= names * (terms + 1))

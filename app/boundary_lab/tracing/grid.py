"""A meshgrid that is fine only near the boundaries, so that its cost follows their length.

It starts coarse and doubles. At each doubling a new node inherits its neighbour's label, and
only the nodes of cells that hold a boundary are really classified.
"""

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.tracing.tiling import Labeller

COARSEST = 32
# So many nodes ahead, and then more, are classified along a boundary that is being followed.
_FIRST_REACH, _LONGEST_REACH = 2, 6
# Sorting one node takes about as long as scanning so many of the grid's.
_NODES_PER_SORTED = 64

# Round data puts ties on round lines, where a label holds for no area at all. Samples are
# moved off those lines by amounts that are too small to see, and in no simple ratio.
_INSET = np.array([[1.41421356e-6], [2.71828183e-6], [2.23606798e-6]])
_SHRINK = 1 - _INSET - np.array([[3.14159265e-6], [1.73205081e-6], [1.61803399e-6]])


def nudged(points: Floats) -> Floats:
    dimensions = points.shape[1]
    moved: Floats = (points.T * _SHRINK[:dimensions] + _INSET[:dimensions]).T
    return moved


def is_in_square(points: Floats) -> Bools:
    return np.asarray(((points >= 0) & (points <= 1)).all(axis=1))


def cell_centres(cells: int, dimensions: int) -> Floats:
    """Of an even grid with so many `cells` a side, a row at a time from the bottom."""
    centres = (np.arange(cells) + 0.5) / cells
    return nudged(np.array(np.meshgrid(*[centres] * dimensions)).reshape(dimensions, -1).T)


def first_nodes() -> Floats:
    """Where a new `Grid` is classified, once it is `nudged`."""
    rows, columns = np.indices((COARSEST + 1, COARSEST + 1)).reshape(2, -1)
    return nudged((np.array([columns, rows]) / COARSEST).T)


class Grid:
    """Nodes are numbered row by row from the bottom left, and a cell by its bottom left node."""

    def __init__(self, classify: Labeller, size: int = COARSEST) -> None:
        self.classify = classify
        self.size = size  # cells along a side
        self.labels: NDArray[np.uint8] = np.zeros((self.size + 1) ** 2, dtype=np.uint8)
        self.classified = np.zeros(len(self.labels), dtype=bool)
        self.labels_asked = 0

    @property
    def stride(self) -> int:
        """The step from a node to the one above it."""
        return self.size + 1

    def begin(self, seeds: Floats, known: Ints | None = None) -> tuple[Floats, Ints]:
        """Classify every node. Gives the `seeds` that are in the square, and their labels, which
        are found in the same call. Those of the seeds, and after them the nodes, may be `known`."""
        nodes = len(self.labels)
        if known is None:
            seeds, known = seeds[is_in_square(seeds)], np.empty(0, dtype=np.intp)
        if len(known) < len(seeds) + nodes:
            points = np.concatenate([seeds[len(known) :].T, self.positions(np.arange(nodes)).T], 1)
            known = np.append(known, self.classify(points.T))
            self.labels_asked += points.shape[1]
        self.labels[:], self.classified[:], inside = known[-nodes:], True, is_in_square(seeds)
        return seeds[inside], known[:-nodes][inside]

    def has_cells(self, cells: Ints) -> Bools:
        """Whether each is inside the square."""
        inside = (cells >= 0) & (cells < self.size * self.stride)
        return inside & (cells % self.stride < self.size)

    def positions(self, nodes: Ints) -> Floats:
        rows = nodes // self.stride
        positions: Floats = (np.array([nodes - rows * self.stride, rows]) / self.size).T
        return positions

    def corners(self, cells: Ints) -> Ints:
        """Shape (4, cells), counter-clockwise from the bottom left."""
        corners: Ints = cells + np.array([0, 1, self.stride + 1, self.stride])[:, None]
        return corners

    def rim(self) -> Ints:
        """The nodes on the edge of the square."""
        along = np.arange(self.stride)
        left = along * self.stride
        return np.concatenate([along, left, left + self.size, left[-1] + along])

    def mixed_cells(self) -> Ints:
        """The cells whose corners disagree."""
        labels, stride = self.labels, self.stride
        first = labels[: -stride - 1]
        mixed = (first != labels[1:-stride]) | (first != labels[stride:-1])
        mixed |= first != labels[stride + 1 :]
        mixed[self.size :: stride] = False  # the last node of a row starts no cell
        return np.flatnonzero(mixed)

    def cells_hiding(self, seeds: Floats, seed_labels: Ints) -> Ints:
        """The cells that hold a seed whose label none of their corners has."""
        columns, rows = np.minimum((seeds.T * self.size).astype(np.intp), self.size - 1)
        cells = rows * self.stride + columns
        hiding: Ints = cells[(self.labels[self.corners(cells)] != seed_labels).all(axis=0)]
        return hiding

    def cells_to_split(self, seeds: Floats, seed_labels: Ints) -> Ints:
        return np.concatenate([self.mixed_cells(), self.cells_hiding(seeds, seed_labels)])

    def pinched(self, cells: Ints) -> bool:
        """Whether a sliver is down to a diagonal step through one region, in any mixed cell."""
        a, b, c, d = self.labels[self.corners(cells)]
        return bool(((a == c) & (b == d)).any())

    def split(self, cells: Ints, reach: int = 1) -> Ints:
        """Double the grid. Gives the nodes within `reach` of the centres of `cells`: with 1, those
        that now lie in them, and with 3, those in their neighbours too."""
        rows, columns = np.divmod(cells, self.stride)
        self.double()
        centres = (2 * rows + 1) * self.stride + 2 * columns + 1
        return self.around(centres, reach)

    def double(self) -> None:
        old = (self.stride, self.stride)
        self.size *= 2
        labels = np.empty((self.stride, self.stride), dtype=np.uint8)
        labels[::2, ::2] = self.labels.reshape(old)
        labels[::2, 1::2] = labels[::2, :-1:2]
        labels[1::2] = labels[:-1:2]
        classified = np.zeros(labels.shape, dtype=bool)
        classified[::2, ::2] = self.classified.reshape(old)
        self.labels, self.classified = labels.ravel(), classified.ravel()

    def follow(self, changed: Ints) -> None:
        """Go after each boundary that has strayed into cells whose labels were only inherited."""
        reach = _FIRST_REACH
        while len(strayed := self._unclassified(self.around(changed, 1))):
            # A call costs as much as some hundreds of labels, so each one looks ahead.
            changed = self.visit(self.around(strayed, reach))
            # What is still going after a round is a long sliver: take longer steps along it.
            reach = min(reach + 1, _LONGEST_REACH)

    def visit(self, nodes: Ints) -> Ints:
        """Classify those of `nodes` that are not yet. Returns the ones whose label changed."""
        checkpoint()
        nodes = self._unclassified(nodes)
        if not len(nodes):
            return nodes
        labels = self.classify(self.positions(nodes))
        changed: Ints = nodes[labels != self.labels[nodes]]
        self.labels[nodes] = labels
        self.classified[nodes] = True
        self.labels_asked += len(labels)
        return changed

    def around(self, nodes: Ints, reach: int) -> Ints:
        """The square about each node. At a side it wraps round, which only costs a few labels."""
        steps = np.arange(-reach, reach + 1)
        block = ((steps[:, None] * self.stride + steps).reshape(-1, 1) + nodes).ravel()
        return np.minimum(np.maximum(block, 0, out=block), len(self.labels) - 1, out=block)

    def _unclassified(self, nodes: Ints) -> Ints:
        """Each once, and in order."""
        if _NODES_PER_SORTED * len(nodes) > len(self.labels):
            wanted = np.zeros(len(self.labels), dtype=bool)
            wanted[nodes] = True
            return (wanted > self.classified).nonzero()[0]
        nodes = np.sort(nodes.compress(~self.classified[nodes]), kind="stable")  # they come in runs
        return np.concatenate([nodes[:1], nodes[1:].compress(nodes[1:] != nodes[:-1])])

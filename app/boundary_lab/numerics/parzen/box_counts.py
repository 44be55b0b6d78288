"""Counts each class's points within a box about each query, without measuring to every point.

Along one feature, the set of points in reach changes only at their boxes' edges. Each such set is
kept as bits. A query looks up one set for each feature, and counts the bits that they share.
"""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.logarithms import log

_WORD = 64
# A block's tables grow with the square of its size.
_LARGEST_BLOCK = 512
_TABLE_BYTES = 8e6
# An edge is blurred by these shares of a value and of the width.
_FEW_LAST_DIGITS, _OF_WIDTH = 2e-15, 1e-12


def box_edges(points: Floats, sides: Floats) -> tuple[Floats, Floats]:
    """The first value that is inside each point's box, and the first beyond that. A value on the
    edge is outside, also where rounding would put it just inside, as in 0.3 − 0.1 < 0.2."""
    half = sides / 2
    rounding = np.minimum(_FEW_LAST_DIGITS * np.abs(points), half / 1000)
    reach = half - np.maximum(_OF_WIDTH * half, rounding)
    return points - reach, np.nextafter(points + reach, np.inf)


class _Block:
    """Some points of one class."""

    def __init__(self, code: int, low: Floats, high: Floats) -> None:
        self.code, self.reach = code, np.array([low[:, 0].min(), high[:, 0].max()])
        count, features = low.shape
        edges = np.concatenate([low, high]).T
        order = edges.argsort(axis=1)
        self.edges = np.take_along_axis(edges, order, axis=1)
        # A point's bit is switched at each of its two edges.
        word, bit = np.divmod(order % count, _WORD)
        switches = np.zeros((features, -(-count // _WORD), 2 * count + 1), dtype=np.uint64)
        places = (np.arange(features)[:, None], word, np.arange(1, 2 * count + 1))
        switches[places] = np.uint64(1) << bit.astype(np.uint64)
        self.sets = np.bitwise_xor.accumulate(switches, axis=2)

    def count(self, columns: Floats, varying: list[int], fixed: Ints) -> Floats | int:
        """The `fixed` features are the same for all the queries, as they are in a slice."""
        if not columns.size:
            return 0
        passed = (self.edges[fixed] <= columns[fixed, :1]).sum(axis=1)
        shared = np.bitwise_and.reduce(self.sets[fixed, :, passed], axis=0)[:, None]
        if not shared.any():
            return 0
        for feature in varying:
            passed = self.edges[feature].searchsorted(columns[feature], "right")
            shared = shared & self.sets[feature].take(passed, axis=1)
        return np.asarray(np.bitwise_count(shared).sum(axis=0, dtype=np.uint16))


class BoxCounts:
    def __init__(self, points: Floats, y: Ints, sides: Floats) -> None:
        self.classes, self.y = int(y.max()) + 1, y
        size = int(np.clip(4 * _TABLE_BYTES / points.size, _WORD, _LARGEST_BLOCK))
        low, high = box_edges(points, sides)
        # In order along the first feature, so that a block is out of reach of most queries.
        order = points[:, 0].argsort()
        self.blocks = [
            _Block(code, low[rows], high[rows])
            for code in range(self.classes)
            for own in [order[y[order] == code]]
            for rows in np.array_split(own, -(-len(own) // size))
        ]

    def logarithms(self, X: Floats, *, leave_out: bool = False) -> tuple[Floats, Floats]:
        """As for `GaussianSums`, though the second part is always 0."""
        counts = np.zeros((self.classes, len(X)))
        for batch in batches(len(X), 16):
            # In order, a block's queries are one stretch, and their look-ups are quicker too.
            order = X[batch, 0].argsort()
            columns = X[batch].T.take(order, axis=1)
            differs = (columns != columns[:, :1]).any(axis=1)
            features = np.flatnonzero(differs).tolist(), np.flatnonzero(~differs)
            found = np.zeros((self.classes, len(order)))
            for block in self.blocks:
                near = slice(*columns[0].searchsorted(block.reach))
                found[block.code, near] += block.count(columns[:, near], *features)
            counts[:, batch][:, order] = found
        if leave_out:
            counts[self.y, np.arange(len(X))] -= 1
        return log(counts.T), np.zeros(len(X))

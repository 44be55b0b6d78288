"""A search in a few features, with the leaves of a KD-tree.

The points are split into equal blocks of near ones, and a query measures the blocks whose boxes
are nearest. No point is nearer than its box, so if the next box is out of reach, so is every
point that is left. If it is not, the query tries again with more blocks.
"""

from collections.abc import Iterator

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.shortlists import Found, Points

# So few points, or distances, are quicker to measure than to avoid.
_FEW_POINTS = 256
_FEW_DISTANCES = 20_000


class Blocks:
    def __init__(self, points: Points) -> None:
        self.points = points
        # With about 2√n blocks, a query spends as long on their boxes as on their points.
        halvings = round(np.log2(2 * points.count**0.5)) if points.count > _FEW_POINTS else 0
        size = -(-points.count // 2**halvings)
        # A few points come twice, to make the blocks equal. Their copies then become fillers.
        members = np.arange(size << halvings)[None]
        columns = points.columns.take(members[0], axis=1, mode="wrap")
        for _ in range(halvings):
            members = _halved(members, columns)
        values = columns.take(members, axis=1)
        self.low, self.high = values.min(axis=2)[:, None], values.max(axis=2)[:, None]
        self.members = np.minimum(members, points.count)  # (blocks, size)
        self.coordinates = points.filled.take(self.members, axis=1)

    def nearest(self, queries: Floats, k: int) -> Iterator[Found]:
        (count, size), features, points = self.members.shape, len(queries), self.points
        pending = np.arange(queries.shape[1])
        # About as many blocks as a ball around k points touches.
        tried = int((1.1 * (k / size) ** (1 / features) + 1) ** features) + 1
        while 2 * tried < count and len(pending) * points.count > _FEW_DISTANCES:
            unproven = []
            for batch in batches(len(pending), 2 * features * (tried * size + count)):
                which = pending[batch]
                own = queries.take(which, axis=1)
                blocks, next_box = self._nearest_boxes(own, tried)
                lists = self.members.take(blocks, axis=0).reshape(len(which), -1)
                coordinates = self.coordinates.take(blocks, axis=1).reshape(-1, *lists.shape)
                found = points.nearest(which, own, lists, coordinates, k)
                proven = found.reach * (1 + TOLERANCE) < next_box
                unproven.append(which[~proven])
                if proven.any():
                    yield found.only(proven, which)
            pending, tried = np.concatenate(unproven), 3 * tried
        if len(pending):
            for batch in batches(len(pending), 2 * points.filled.size):
                yield points.nearest_of_all(pending[batch], queries[:, pending[batch]], k)

    def _nearest_boxes(self, queries: Floats, tried: int) -> tuple[Ints, Floats]:
        """So many blocks for each query, and its distance to the box of the next."""
        queries = queries[:, :, None]
        offsets = np.maximum(queries, self.low)
        np.minimum(offsets, self.high, out=offsets)
        offsets -= queries
        to_boxes = self.points.measure(offsets)
        order = to_boxes.argpartition(tried, axis=1)
        to_next = to_boxes[np.arange(len(order)), order[:, tried]]
        return order[:, :tried], self.points.distances(to_next)


def _halved(members: Ints, columns: Floats) -> Ints:
    """Splits each row of `members` in two, at the median of its widest feature."""
    values, rows = columns.take(members, axis=1), np.arange(len(members))
    widest = values[np.ptp(values, axis=2).argmax(axis=0), rows]
    half = members.shape[1] // 2
    return np.take_along_axis(members, widest.argpartition(half, axis=1), axis=1).reshape(-1, half)

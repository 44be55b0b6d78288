"""A search in a few features, with the leaves of a KD-tree.

The points are split into equal blocks of near ones, and a query measures the blocks whose boxes
are nearest. No point is nearer than its box, so if the next box is out of reach, so is every
point that is left. If it is not, the query tries again with more blocks.
"""

from collections.abc import Iterator

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.neighbours.shortlists import Found, Points, about_least
from boundary_lab.numerics.rounding import TOLERANCE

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
        proven = np.zeros(queries.shape[1], dtype=bool)
        for which, lists, coordinates, next_box in self._tries(queries, k, proven):
            found = self.points.nearest(which, queries.take(which, axis=1), lists, coordinates, k)
            proven[which] = kept = found.reach * (1 + TOLERANCE) <= next_box
            if kept.any():
                yield found.only(kept, which)

    def shortlists(self, places: Floats, length: int) -> tuple[Ints, Floats]:
        """So many of the points nearest to each place, and a distance that no other is within.

        It is quicker than `nearest`, since it gives no distances and settles no ties. The lists
        are in order, which makes them quicker to select from.
        """
        points, count = self.points, places.shape[1]
        nearest, limits = np.empty((count, length), dtype=np.intp), np.empty(count)
        proven = np.zeros(count, dtype=bool)
        for which, lists, offsets, next_box in self._tries(places, length + 1, proven):
            offsets -= places.take(which, axis=1)[:, :, None]
            nearest[which], limit = about_least(points.measure(offsets), lists, length)
            limits[which] = limit = points.distances(limit)
            proven[which] = limit <= next_box
        return nearest, limits

    def _tries(
        self, queries: Floats, k: int, proven: Bools
    ) -> Iterator[tuple[Ints, Ints, Floats, Floats | float]]:
        """More and more blocks, until the caller has marked each query as `proven`. Gives some
        queries' numbers, their blocks' points and coordinates, and the next box's distance."""
        (count, size), features, points = self.members.shape, len(queries), self.points
        pending = np.arange(queries.shape[1])
        # About as many blocks as a ball around k points touches.
        tried = int((1.1 * (k / size) ** (1 / features) + 1) ** features) + 1
        while 2 * tried < count and len(pending) * points.count > _FEW_DISTANCES:
            for batch in batches(len(pending), 2 * features * (tried * size + count)):
                which = pending[batch]
                blocks, next_box = self._nearest_boxes(queries.take(which, axis=1), tried)
                lists = self.members.take(blocks, axis=0).reshape(len(which), -1)
                coordinates = self.coordinates.take(blocks, axis=1).reshape(-1, *lists.shape)
                yield which, lists, coordinates, next_box
            pending, tried = (~proven).nonzero()[0], 3 * tried
        if len(pending):
            for batch in batches(len(pending), 2 * points.filled.size):
                yield pending[batch], *points.all_for(len(pending[batch])), np.inf

    def _nearest_boxes(self, queries: Floats, tried: int) -> tuple[Ints, Floats]:
        """So many blocks for each query, and its distance to the box of the next."""
        queries = queries[:, :, None]
        offsets = np.maximum(queries, self.low)
        np.minimum(offsets, self.high, out=offsets)
        offsets -= queries
        numbers = np.arange(len(self.members))
        blocks, to_next = about_least(self.points.measure(offsets), numbers, tried)
        return blocks, self.points.distances(to_next)


def _halved(members: Ints, columns: Floats) -> Ints:
    """Splits each row of `members` in two, at the median of its widest feature."""
    values, rows = columns.take(members, axis=1), np.arange(len(members))
    widest = values[np.ptp(values, axis=2).argmax(axis=0), rows]
    half = members.shape[1] // 2
    return np.take_along_axis(members, widest.argpartition(half, axis=1), axis=1).reshape(-1, half)

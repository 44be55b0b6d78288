"""Finds the nearest training points with a KD-tree, and every point that ties with the last.

Arrays have a row for each query, and are stored column by column.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches, expect
from boundary_lab.numerics.embedding import Embedding, norm
from boundary_lab.numerics.exhaustive import Tree
from boundary_lab.numerics.rounding import TOLERANCE, at_most
from boundary_lab.numerics.shortlists import shortlists_for

_ADVICE = "use fewer points, features or queries, or a smaller k"


@dataclass(frozen=True)
class Voters:
    """Training points around some queries, shaped (queries, points)."""

    queries: Ints | slice  # which of all the queries these are
    classes: Ints
    distances: Floats
    counts: Floats  # 0 for a point that does not vote, and above 1 for a repeated row

    def by_class(self, weights: Floats, classes: int) -> tuple[Floats, Floats]:
        """Each class's total weight, and the distance to its nearest voter: (queries, classes)."""
        queries = len(weights)
        bins = (self.classes.T * queries + np.arange(queries)).ravel()
        totals = np.asarray(np.bincount(bins, weights.T.ravel(), classes * queries), dtype=float)
        nearest = np.full(classes * queries, np.inf)
        np.minimum.at(nearest, bins, np.where(weights > 0, self.distances, np.inf).T.ravel())
        return totals.reshape(classes, queries).T, nearest.reshape(classes, queries).T


@dataclass(frozen=True)
class Neighbours:
    """The unique points around some queries, nearest first, shaped (queries, points)."""

    queries: Ints | slice
    points: Ints  # positions among the unique points
    distances: Floats  # in the embedding's coordinates
    counts: Floats  # how many training points each stands for
    slack: float

    def votes(self, k: int) -> Bools:
        """Which are among the k nearest, or as near as the k-th."""
        return at_most(self.distances, self._kth_distance(k)[:, None], self.slack)

    def open_ended(self, k: int) -> Bools:
        """The queries whose furthest neighbour votes, so that points beyond it might as well."""
        return at_most(self.distances[:, -1], self._kth_distance(k), self.slack)

    def last_voters(self, ks: Sequence[int]) -> Ints:
        """The position of the furthest voter for each k: (queries, ks)."""
        fewer = np.tile(np.subtract(ks, 1.0), (len(self.counts), 1))
        kth = _count_at_most(self.counts.cumsum(axis=1), fewer)
        bounds = np.take_along_axis(self.distances, kth, axis=1) * (1 + TOLERANCE) + self.slack
        return _count_at_most(self.distances, bounds) - 1

    def without(self, own_points: Ints) -> "Neighbours":
        """With one copy fewer of each query's entry in `own_points`."""
        return replace(self, counts=self.counts - (self.points == own_points[self.queries, None]))

    def _kth_distance(self, k: int) -> Floats:
        if (self.counts == 1).all():
            return np.asarray(self.distances[:, k - 1])
        enough = self.counts.cumsum(axis=1) >= k
        return np.asarray(np.where(enough, self.distances, np.inf).min(axis=1))


class NeighbourSearch:
    """Repeated rows of one class are merged into one point, or their ties would cost n² steps."""

    def __init__(self, X: Floats, y: Ints, embedding: Embedding) -> None:
        self.embedding = embedding
        X = embedding(X, are_queries=False)
        order = np.lexsort((*X.T, y))
        X, y = X[order], y[order]
        first = np.r_[True, (X[1:] != X[:-1]).any(axis=1) | (y[1:] != y[:-1])]
        self.unique_points, self.classes = X[first], y[first]
        self.unique_point_of = np.empty_like(order)  # for each training point
        self.unique_point_of[order] = first.cumsum() - 1
        self.counts = np.bincount(self.unique_point_of).astype(float)

        # The tree raises differences to the power p as they are. A power of two rescales them
        # without rounding, and any that would still overflow or vanish go the long way instead.
        self.zoom = 2.0 ** (20 - np.frexp(np.ptp(self.unique_points, axis=0).max())[1])
        self.safe_size = 10 ** (280 / (embedding.p if embedding.p < np.inf else 1)) / self.zoom
        gaps = np.diff(np.sort(self.unique_points, axis=0), axis=0) * self.zoom
        self.resolved = not ((gaps > 0) & (gaps < 1 / (self.safe_size * self.zoom))).any()
        self.tree = Tree(self.unique_points * self.zoom)

    def voters(self, X: Floats, k: int) -> Iterator[Voters]:
        return (self.as_voters(found, k) for found in self.around(X, k))

    def as_voters(self, found: Neighbours, k: int) -> Voters:
        classes = self.classes.take(found.points.T).T
        distances = self.embedding.distances(found.distances)
        return Voters(found.queries, classes, distances, found.counts * found.votes(k))

    def around(self, X: Floats, k: int) -> Iterator[Neighbours]:
        """Enough neighbours of each query to hold all its voters, for this k or a smaller one."""
        X = self.embedding(X, are_queries=True)
        pending, width, features = np.arange(len(X)), k + 1, X.shape[1]
        while len(pending):
            width = min(width, len(self.unique_points))
            # A tree saves less with each feature, and nothing once there are dozens.
            visited = min(len(self.unique_points), width * 2 ** (features // 2))
            steps = width + visited * features // 100
            expect(6e-8 * steps * len(pending), _ADVICE)
            tied_to_the_end = []
            for batch in batches(len(pending), steps):
                # A slice is quicker than a list of positions, to read by and to write by.
                found = self._nearest(X, batch if len(pending) == len(X) else pending[batch], width)
                open_ended = found.open_ended(k) & (width < len(self.unique_points))
                tied_to_the_end.append(pending[batch][open_ended])
                if not open_ended.any():
                    yield found
                elif not open_ended.all():
                    yield _some_rows(found, pending[batch], np.flatnonzero(~open_ended))
            pending = np.concatenate(tied_to_the_end)
            width *= 2

    def _nearest(self, X: Floats, queries: Ints | slice, width: int) -> Neighbours:
        rows = X[queries]
        if self.resolved and np.abs(rows - self.unique_points[0]).max() < self.safe_size:
            shortlists = shortlists_for(self.tree, width, self.embedding.p)
            distances, points = shortlists.nearest(rows * self.zoom)
            distances /= self.zoom
        else:
            distances, points = self._measure_all(rows, width)
        counts = self.counts.take(points)
        return Neighbours(queries, points.T, distances.T, counts.T, self.embedding.slack)

    def _measure_all(self, rows: Floats, width: int) -> tuple[Floats, Ints]:
        distances = np.empty((len(rows), width))
        points = np.empty((len(rows), width), dtype=np.intp)
        for batch in batches(len(rows), self.unique_points.size):
            to_all = norm(rows[batch, None] - self.unique_points, self.embedding.p)
            points[batch] = np.argsort(to_all, axis=1, kind="stable")[:, :width]
            distances[batch] = np.take_along_axis(to_all, points[batch], axis=1)
        return distances.T, points.T


def _some_rows(found: Neighbours, queries: Ints, kept: Ints) -> Neighbours:
    return Neighbours(
        queries[kept],
        found.points.T.take(kept, axis=1).T,
        found.distances.T.take(kept, axis=1).T,
        found.counts.T.take(kept, axis=1).T,
        found.slack,
    )


def _count_at_most(rows: Floats, bounds: Floats) -> Ints:
    """How many entries of each sorted row are within each of its `bounds`, by binary search."""
    counts, width = np.zeros(bounds.shape, dtype=np.intp), rows.shape[1]
    for power in reversed(range(width.bit_length())):
        more = np.minimum(counts + 2**power, width)
        counts = np.where(np.take_along_axis(rows, more - 1, axis=1) <= bounds, more, counts)
    return counts

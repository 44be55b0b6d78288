"""The voters of k-NN: the nearest training points, and every point that ties with the last.

`search.py` finds them. Arrays here have a row for each query, and a row may end in fillers, which
are infinitely far away and count for nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import expect
from boundary_lab.numerics.bits import narrowed
from boundary_lab.numerics.neighbours.embedding import Embedding
from boundary_lab.numerics.neighbours.search import nearest, nearest_to_own
from boundary_lab.numerics.neighbours.shortlists import Found, Points
from boundary_lab.numerics.repeats import row_order
from boundary_lab.numerics.rounding import TOLERANCE, at_most
from boundary_lab.numerics.weights import Weights, copies, uneven

_ADVICE = "use fewer points, features or queries, or a smaller k"
# To find one and count its vote, however well the search goes.
_SECONDS_PER_NEIGHBOUR = 2e-8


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
        least = np.full(classes * queries, np.inf)
        np.minimum.at(least, bins, np.where(weights > 0, self.distances, np.inf).T.ravel())
        return totals.reshape(classes, queries).T, least.reshape(classes, queries).T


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
        return at_most(self.distances, self.kth_distance(k), self.slack)

    def kth_distance(self, k: int) -> Floats:
        """Shaped (queries, 1)."""
        position = (self.counts.cumsum(axis=1) < k).sum(axis=1, keepdims=True)
        return np.take_along_axis(self.distances, position, axis=1)

    def last_voters(self, ks: Sequence[int]) -> Ints:
        """The position of the furthest voter for each k: (queries, ks)."""
        fewer = np.tile(np.subtract(ks, 1.0), (len(self.counts), 1))
        kth = _count_at_most(self.counts.cumsum(axis=1), fewer)
        bounds = np.take_along_axis(self.distances, kth, axis=1) * (1 + TOLERANCE) + self.slack
        return _count_at_most(self.distances, bounds) - 1

    def without(self, own_points: Ints) -> "Neighbours":
        """With one copy fewer of each query's entry in `own_points`."""
        return replace(self, counts=self.counts - (self.points == own_points[self.queries, None]))


class NeighbourSearch:
    """Repeated rows of one class are merged into one point, or their ties would cost n² steps."""

    def __init__(self, X: Floats, y: Ints, embedding: Embedding, weights: Weights = None) -> None:
        self.embedding = embedding
        X = embedding(X, are_queries=False)
        order = row_order(keys := narrowed(X), y)
        ordered, y = keys.T.take(order, axis=1), y[order]
        first = np.append(True, (ordered[:, 1:] != ordered[:, :-1]).any(axis=0) | (y[1:] != y[:-1]))
        self.points = Points(X.T.take(order[first], axis=1), embedding.p, embedding.slack)
        self.unique_point_of = np.empty_like(order)  # for each training point
        self.unique_point_of[order] = first.cumsum() - 1
        self.has_repeats = not first.all()
        # The point at infinity comes last, and has no vote.
        self.classes = np.append(y[first], 0)
        self.counts = np.append(np.bincount(self.unique_point_of), 0.0)
        self.weights = self.counts  # of their votes
        if (weights := uneven(weights)) is not None:
            self.has_repeats = True
            self.counts = np.append(np.bincount(self.unique_point_of, copies(weights)), 0.0)
            self.weights = np.append(np.bincount(self.unique_point_of, weights), 0.0)

    def voters(self, X: Floats, k: int) -> Iterator[Voters]:
        for found in self._nearest(X, k):
            if self.has_repeats:
                counts = self.weights[found.points]
                counts *= self._still_near(found, self.counts[found.points], k)
            else:
                counts = (found.points < self.points.count).astype(float)
            distances = self.embedding.distances(found.distances)
            yield Voters(found.queries, self.classes[found.points], distances, counts)

    def as_voters(self, found: Neighbours, k: int) -> Voters:
        distances = self.embedding.distances(found.distances)
        counts = found.counts * found.votes(k)
        return Voters(found.queries, self.classes[found.points], distances, counts)

    def around(self, X: Floats, k: int) -> Iterator[Neighbours]:
        """Enough neighbours of each query to hold all its voters, for this k or a smaller one."""
        return map(self._sorted, self._nearest(X, k))

    def _still_near(self, found: Found, counts: Floats, k: int) -> Bools:
        """Where rows are repeated, fewer than k unique points may be enough."""
        many, kth = counts.sum(axis=1) > k, np.full((len(counts), 1), np.inf)
        kth[many] = self._sorted(found.only(many, np.arange(len(many)))).kth_distance(k)
        return at_most(found.distances, kth, self.points.slack)

    def _sorted(self, found: Found) -> Neighbours:
        # Column by column, as they came.
        queries = len(found.points)
        order = np.add(queries * found.distances.argsort(axis=1).T, np.arange(queries), order="C")
        points, distances = found.points.T.ravel()[order].T, found.distances.T.ravel()[order].T
        return Neighbours(found.queries, points, distances, self.counts[points], self.points.slack)

    def _nearest(self, X: Floats, k: int) -> Iterator[Found]:
        """The k nearest unique points, and any that tie with the k-th."""
        if not len(X):
            return iter(())
        k = min(k, self.points.count)
        expect(_SECONDS_PER_NEIGHBOUR * k * len(X), _ADVICE)
        queries = np.ascontiguousarray(self.embedding(X, are_queries=True).T)
        rows = self.unique_point_of
        is_own = len(X) == len(rows) and np.array_equal(queries, self.points.columns[:, rows])
        return (nearest_to_own if is_own else nearest)(self.points, queries, k)


def _count_at_most(rows: Floats, bounds: Floats) -> Ints:
    """How many entries of each sorted row are within each of its `bounds`, by binary search."""
    counts, width = np.zeros(bounds.shape, dtype=np.intp), rows.shape[1]
    for power in reversed(range(width.bit_length())):
        more = np.minimum(counts + 2**power, width)
        counts = np.where(np.take_along_axis(rows, more - 1, axis=1) <= bounds, more, counts)
    return counts

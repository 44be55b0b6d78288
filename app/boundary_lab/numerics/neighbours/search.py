"""Chooses how to find the nearest points. Every way finds the same ones.

- For a handful of distances, or the one nearest of a few points, measure them all.
- For many queries that vary in up to four features, `blocks.py` splits the points. With up to
  three, as on a map, `tiles.py` lets near queries share the work.
- Otherwise `grouped_queries.py` splits the queries. So it is on a slice of many features under
  cosine or Mahalanobis distance, which is curved or tilted in their coordinates.
"""

from collections.abc import Iterator
from contextvars import ContextVar
from threading import get_ident

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.neighbours.blocks import Blocks
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.neighbours.grouped_queries import nearest_by_groups
from boundary_lab.numerics.neighbours.shortlists import LARGEST_TO_SQUARE, Found, Points
from boundary_lab.numerics.neighbours.tiles import Tiles, list_length

_FEW_DIFFERENCES = 2**16
# For k = 1, so few coordinates are quicker to go through than tiles.
_FEW_FOR_ONE = 100
# Fewer queries than this do not repay the splitting of the points.
_FEWEST_QUERIES = 100
_MOST_AXES_FOR_TILES = 3
_MOST_AXES_FOR_BLOCKS = 4
# With so few, a matrix product is quicker than blocks without tiles.
_MOST_POINTS_FOR_PRODUCT = 20_000
# Enough for the errors at every k up to 50, with each point itself left out.
_OWN_NEIGHBOURS = 51
_MOST_OWN_ENTRIES = 1_200_000


class SliceSearch:
    """A search for queries in a box, which has no width in the features that they share.

    Those features add the same to a point's distance from any query, so one can stand for them
    all: the point's height above the slice.
    """

    def __init__(self, points: Points, k: int, queries: Floats, low: Floats, high: Floats) -> None:
        self.source, self.k, self.axes = points, k, np.flatnonzero(low < high)
        self.thread = get_ident()
        margin = (high - low) / 128  # for later queries that rounding puts just outside
        self.low, self.high = low - margin, high + margin
        if len(self.axes) < len(low):
            offsets = np.delete(points.columns - low[:, None], self.axes, axis=0)
            heights, columns = norm(offsets, points.p, axis=0), points.columns[self.axes]
            columns = np.vstack([columns, heights]) if heights.any() else columns
            points = Points(columns, points.p, points.slack, may_square=points.squared)
        self.blocks = Blocks(points)
        self.tiles: Tiles | None = None
        if len(self.axes) <= _MOST_AXES_FOR_TILES and 2 * list_length(k) <= points.count:
            low, high = self._seen_from_here(np.column_stack([self.low, self.high])).T
            self.tiles = Tiles(self.blocks, k, self._seen_from_here(queries), low, high)

    def is_for(self, points: Points, k: int) -> bool:
        # A new thread may start with a copy of its parent's context.
        return self.source is points and self.k == k and self.thread == get_ident()

    def nearest(self, queries: Floats) -> Iterator[Found]:
        queries = self._seen_from_here(queries)
        return self.tiles.nearest(queries) if self.tiles else self.blocks.nearest(queries, self.k)

    def _seen_from_here(self, queries: Floats) -> Floats:
        if len(self.axes) == len(queries):
            return queries
        places = np.zeros((len(self.blocks.low), queries.shape[1]))  # at a height of 0
        places[: len(self.axes)] = queries[self.axes]
        return places


# A map asks many times, and its tiles grow as they are used. A fit may serve two requests at once,
# so each request keeps its own slice: the one that it used last.
_latest: ContextVar[SliceSearch | None] = ContextVar("slice", default=None)
# Likewise the points whose own neighbours it found last, with their numbers and lists.
_own: ContextVar[tuple[Points, list[tuple[Ints, Ints]]] | None] = ContextVar("own", default=None)


def nearest(points: Points, queries: Floats, k: int) -> Iterator[Found]:
    """Each of the queries is in exactly one result."""
    low, high = queries.min(axis=1), queries.max(axis=1)
    latest = _latest.get()
    if latest and latest.is_for(points, k):
        if ((latest.low <= low) & (high <= latest.high)).all():
            return latest.nearest(queries)
        # A grid that comes a slab at a time soon has one box around it all.
        both = np.minimum(low, latest.low), np.maximum(high, latest.high)
        if np.count_nonzero(both[0] < both[1]) == len(latest.axes):
            low, high = both
    if max(high.max(), -low.min()) > LARGEST_TO_SQUARE:
        points = Points(points.columns, points.p, points.slack, may_square=False)

    if k == 1 and points.columns.size <= _FEW_FOR_ONE:
        parts = batches(queries.shape[1], points.columns.size)
        return (points.nearest_of_few(part, queries[:, part]) for part in parts)
    if queries.size * points.count <= _FEW_DIFFERENCES:
        return iter([points.nearest_of_all(slice(None), queries, k)])
    axes = np.count_nonzero(low < high)
    by_product = points.p == 2 and points.count <= _MOST_POINTS_FOR_PRODUCT
    most_axes = _MOST_AXES_FOR_TILES if by_product else _MOST_AXES_FOR_BLOCKS
    if queries.shape[1] < _FEWEST_QUERIES or not 0 < axes <= most_axes:
        return nearest_by_groups(points, queries, k)
    _latest.set(latest := SliceSearch(points, k, queries, low, high))
    return latest.nearest(queries)


def nearest_to_own(points: Points, own: Floats, k: int) -> Iterator[Found]:
    """`nearest`, where the queries are the training points.

    The training error, leave-one-out and the errors by k each ask this. In many features it
    measures every pair, whatever k is, so one search lists enough neighbours for all three. Only a
    matrix product is quicker to do again.
    """
    is_quick = points.p == 2 or np.count_nonzero(np.ptp(own, axis=1)) <= _MOST_AXES_FOR_BLOCKS
    if is_quick or k > _OWN_NEIGHBOURS:
        yield from nearest(points, own, k)
    elif (known := _own.get()) and known[0] is points:
        for which, lists in known[1]:
            yield from points.nearest_listed(which, own, lists, k)
    else:
        kept, entries, numbers = [], 0, np.arange(own.shape[1])
        for found in nearest(points, own, min(_OWN_NEIGHBOURS, points.count)):
            which, lists = numbers[found.queries], found.points.copy()
            yield from points.nearest_listed(which, own, lists, k)
            # Ties can make the lists too long to keep.
            if (entries := entries + lists.size) <= _MOST_OWN_ENTRIES:
                kept.append((which, lists))
        if entries <= _MOST_OWN_ENTRIES:
            _own.set((points, kept))

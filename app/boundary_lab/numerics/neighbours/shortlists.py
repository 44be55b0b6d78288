"""The step that every search ends in: measure a shortlist of points, and keep the nearest.

Points and queries are stored feature by feature, shaped (features, points).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.bits import FEWEST_BITS, Bits, are_bits, as_offsets
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.neighbours.products import Products
from boundary_lab.numerics.rounding import TOLERANCE

# Differences between values of these sizes, or 0, have squares that neither vanish nor overflow.
_SMALLEST_TO_SQUARE, LARGEST_TO_SQUARE = 1e-120, 1e140
# So few are quicker to add up one at a time, in place.
_FEW_FEATURES = 64
# Fewer features are searched by tiles.
_FEWEST_FOR_PRODUCTS, _FOR_THE_MEDIAN = 4, 32


@dataclass(frozen=True)
class Found:
    """The k nearest points of some queries, and any that tie with the k-th, in no order."""

    queries: Ints | slice  # which of all the queries these are
    points: Ints  # (queries, points)
    distances: Floats  # (queries, points)
    reach: Floats  # (queries,) the furthest that a point can be, and still tie

    def only(self, kept: Bools, queries: Ints) -> Self:
        """Some of its rows. `queries` numbers them all."""
        if kept.all():
            return self
        rows = kept.nonzero()[0]
        points, distances = self.points.T.take(rows, axis=1), self.distances.T.take(rows, axis=1)
        return type(self)(queries[rows], points.T, distances.T, self.reach[rows])


class Points:
    """The points that are searched. Short lists are filled up with one more, at infinity."""

    def __init__(self, columns: Floats, p: float, slack: float, *, may_square: bool = True) -> None:
        self.count, self.p, self.slack = columns.shape[1], p, slack
        self.filled = np.full((len(columns), self.count + 1), np.inf)
        self.filled[:, :-1] = columns
        # Squares rank as the distances do, and save a root for each.
        self.squared = may_square and p == 2 and _can_square(columns)
        self.bits: Bits | None = None
        if len(columns) >= FEWEST_BITS and (features := are_bits(columns)).sum() >= FEWEST_BITS:
            self.bits = Bits(columns, features)
        self.products: Products | None = None
        if p == 2 and len(columns) >= _FEWEST_FOR_PRODUCTS:
            some = np.sort(columns[:, :: 1 + self.count // _FOR_THE_MEDIAN], axis=1)
            median = some[:, [some.shape[1] // 2]]
            self.products = Products(columns, median, median)

    @property
    def columns(self) -> Floats:
        return self.filled[:, :-1]

    def measure(self, offsets: Floats) -> Floats:
        """Lengths along the first axis, or their squares if `squared`. Overwrites `offsets`."""
        if self.squared:
            np.square(offsets, out=offsets)
        elif self.p in (1, np.inf):
            np.abs(offsets, out=offsets)
        else:
            return norm(offsets, self.p, axis=0)
        combine, total = np.maximum if self.p == np.inf else np.add, offsets[0]
        if len(offsets) > _FEW_FEATURES:
            return np.asarray(combine.reduce(offsets, axis=0))
        for terms in offsets[1:]:
            combine(total, terms, out=total)
        return np.asarray(total)

    def distances(self, measured: Floats) -> Floats:
        return np.sqrt(measured) if self.squared else measured

    def nearest(
        self,
        which: Ints | slice,
        queries: Floats,
        lists: NDArray[np.integer],
        coordinates: Floats,
        k: int,
    ) -> Found:
        """`lists` is shaped (queries, width). Its points' `coordinates` are overwritten."""
        coordinates -= queries[:, :, None]
        measured = self.measure(coordinates)
        reach = self._reach(self.distances(kth_least(measured, k)))
        near = measured <= (reach * reach if self.squared else reach)[:, None]
        entries, is_filler = true_entries(near, k)
        points, measured = lists.ravel()[entries].astype(np.intp), measured.ravel()[entries]
        if is_filler is not None:
            points[is_filler], measured[is_filler] = self.count, np.inf
        return Found(which, points.T, self.distances(measured).T, reach)

    def nearest_listed(self, which: Ints, queries: Floats, lists: Ints, k: int) -> Iterator[Found]:
        """For the queries numbered in `which`, a batch at a time."""
        if self.bits and self.bits.suit(queries[:, which]):
            yield from self._nearest_by_bits(self.bits, which, queries, lists, k)
            return
        for batch in batches(len(which), lists.shape[1] * len(queries)):
            own, coordinates = which[batch], self.filled.take(lists[batch], axis=1)
            yield self.nearest(own, queries[:, own], lists[batch], coordinates, k)

    def _nearest_by_bits(
        self, bits: Bits, which: Ints, queries: Floats, lists: Ints, k: int
    ) -> Iterator[Found]:
        """One coordinate takes the place of all the bits, since their ties make lists long."""
        kept = np.append(0, np.flatnonzero(~bits.features))
        for batch in batches(len(which), lists.shape[1] * len(kept)):
            own, listed = queries[:, which[batch]], lists[batch]
            coordinates, places = np.empty((len(kept), *listed.shape)), own[kept]
            coordinates[0], places[0] = as_offsets(bits.differing(own, listed), self.p), 0
            coordinates[0, listed == self.count] = np.inf
            for row, feature in zip(coordinates[1:], kept[1:], strict=True):
                row[:] = self.filled[feature].take(listed)
            yield self.nearest(which[batch], places, listed, coordinates, k)

    def nearest_of_all(self, which: Ints | slice, queries: Floats, k: int) -> Found:
        return self.nearest(which, queries, *self.all_for(queries.shape[1]), k)

    def all_for(self, queries: int) -> tuple[Ints, Floats]:
        """A list of all the points for each of so many queries, and their coordinates."""
        lists = np.arange(self.count)[None].repeat(queries, axis=0)
        return lists, self.columns[:, None].repeat(queries, axis=1)

    def nearest_of_few(self, which: slice, queries: Floats) -> Found:
        """The same for k = 1 and at most 256 points. A least value needs no sorting, so the work
        can go a point at a time, along all the queries."""
        measured = self.measure(self.columns[:, :, None] - queries[:, None])
        distances = self.distances(measured.min(axis=0))
        reach = self._reach(distances)
        near = measured <= (reach * reach if self.squared else reach)
        if np.count_nonzero(near) > len(reach):  # a tie
            return self.nearest_of_all(which, queries, 1)
        points = (near * np.arange(self.count, dtype=np.uint8)[:, None]).max(axis=0)
        return Found(which, points.astype(np.intp)[:, None], distances[:, None], reach)

    def _reach(self, kth_distances: Floats) -> Floats:
        return kth_distances * (1 + TOLERANCE) + self.slack


def _can_square(values: Floats) -> bool:
    is_tiny = (values < _SMALLEST_TO_SQUARE) & (values > -_SMALLEST_TO_SQUARE) & (values != 0)
    return bool(max(values.max(), -values.min()) < LARGEST_TO_SQUARE and not is_tiny.any())


def kth_least(values: NDArray[Any], k: int) -> NDArray[Any]:
    """In each row. If it is negative, any negative value of the row may be given."""
    if k == 1:
        return np.asarray(values[np.arange(len(values)), values.argmin(axis=1)])
    # From 0 up, floats are in the order of their bits, and integers are quicker to select from.
    bits = values.view(f"i{values.itemsize}")
    return np.partition(bits, k - 1, axis=1)[:, k - 1].view(values.dtype)


def about_least(values: Floats, numbers: Ints, count: int) -> tuple[Ints, Floats]:
    """The `numbers` of each row's `count` least values, in order, and a value that none of the
    rest is below.

    Each value's last bits are overwritten with its number, so the two move as one. Values that
    differ only there may change places. None may be negative.
    """
    last_bits = 2 ** int(numbers.max()).bit_length() - 1
    keys = values.view(np.int64)
    keys &= ~last_bits
    keys |= numbers
    keys.partition(count, axis=1)
    least = np.sort(keys[:, :count], axis=1, kind="stable") & last_bits
    return least.astype(np.intp, copy=False), (keys[:, count] & ~last_bits).view(np.float64)


def true_entries(rows: Bools, fewest: int) -> tuple[Ints, Bools | None]:
    """Their flat positions, a column for each row, since numpy is slow along short rows. If some
    rows have more than the `fewest` that all have, also which positions only fill up a column."""
    entries = rows.ravel().nonzero()[0]
    if len(entries) == fewest * len(rows):
        return entries.reshape(-1, fewest).T.copy(), None
    starts = entries.searchsorted(np.arange(0, rows.size + 1, rows.shape[1]))
    places = starts[:-1] + np.arange(np.diff(starts).max())[:, None]
    return entries.take(places, mode="clip"), places >= starts[1:]

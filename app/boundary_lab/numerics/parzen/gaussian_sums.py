"""Gaussian windows between many queries and many points, quickly and without underflow.

Near queries go in a group, which skips the points that together give less than 1e-13 of a class's
sum. Its exponents are one matrix product. A query whose sum would underflow is done again, relative
to its largest term.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import BATCH_ELEMENTS, Pace, batches
from boundary_lab.numerics.logarithms import log
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.neighbours.grouped_queries import centre_of, near_groups
from boundary_lab.numerics.rounding import CANCELLED

# ‖x − y‖² = ‖x‖² − 2 x·y + ‖y‖² is one matrix product, but rounds in proportion to ‖y‖².
_LARGEST_SQUARE = 1e4
# exp is slow near its underflow. Beside a largest term of 1, this is as good as 0.
_LEAST_EXPONENT = -700.0
# Those terms are as good as 0 beside this sum too. Most sums are less if a class is so far away.
_LEAST_SUM, _FAR_CLASS = 1e-280, 640
_FEWEST_TO_PRUNE = 600
_GROUP_SIZE, _GROUP_SIZE_UNPRUNED = 128, 4096
_TERMS_AT_ONCE = 2**16
_FOR_THE_ORIGIN = 256
_FEWEST_FIXED = 16


@dataclass(frozen=True)
class _Group:
    """Some queries that are near each other, and the points that matter to them."""

    queries: Floats  # (features, queries)
    centre: Floats
    radius: float
    columns: Floats  # all the points, likewise
    near: Ints
    squares: Floats  # from the centre to the near ones
    starts: Ints  # of each class among them


class GaussianSums:
    """Sums a Gaussian window over the points of each class."""

    def __init__(self, points: Floats, y: Ints, deviations: Floats) -> None:
        # The points are kept in units in which the window is exp(−‖x − y‖²), class by class.
        order = np.argsort(y, kind="stable")
        self.origin = np.median(points[:: 1 + len(points) // _FOR_THE_ORIGIN], axis=0)
        self.units, self.position = np.sqrt(2) * deviations, order.argsort()
        self.columns = ((points - self.origin) / self.units).T.take(order, axis=1)
        self.squares = _squares(self.columns.T)
        self.starts = np.cumulative_sum(np.bincount(y), include_initial=True)

    def logarithms(self, X: Floats, *, leave_out: bool = False) -> tuple[Floats, Floats]:
        """ln Σφ in two parts, shaped (queries, classes) and (queries,), since the second may be so
        large as to swamp the first. With `leave_out`, X is the points, and each is left out of its
        own sum."""
        queries = np.ascontiguousarray(((X - self.origin) / self.units).T)
        queries, columns = _without_fixed_features(queries, self.columns)
        relative, common = np.empty((len(X), len(self.starts) - 1), order="F"), np.empty(len(X))
        # A small group rules out more points, and a large one repays going through their features.
        size = min(_GROUP_SIZE + 16 * len(queries), 3 * _GROUP_SIZE)
        if len(self.squares) < _FEWEST_TO_PRUNE:
            size = _GROUP_SIZE_UNPRUNED
        pace, done = Pace(), 0
        for rows in near_groups(queries, np.arange(len(X)), size) if len(X) else ():
            pace.expect(done, len(X) - done)
            done += len(rows)
            group = self._group(queries.take(rows, axis=1), columns)
            left_out = group.near.searchsorted(self.position[rows]) if leave_out else None
            sums, largest = _direct_sums(group, left_out)
            relative[rows], common[rows] = log(sums / largest[:, None]), np.log(largest)
            if len(lost := np.flatnonzero(sums.min(axis=1) < _LEAST_SUM)):
                own = None if left_out is None else left_out[lost]
                relative[rows[lost]], common[rows[lost]] = _from_peaks(group, lost, own)
        return relative, common

    def _group(self, queries: Floats, columns: Floats) -> _Group:
        centre = centre_of(queries)
        radius = np.sqrt(_squares((queries - centre).T).max())
        own = _squares(centre.T)[0]
        if columns is self.columns and max(self.squares.max(), own) <= _LARGEST_SQUARE:
            squares = np.abs(self.squares - 2 * centre[:, 0] @ columns + own)
        else:
            squares = _squares((columns - centre).T)
        near = np.ones(len(squares), dtype=bool)
        cutoff = _cutoff(len(squares))
        if squares.max() > (np.sqrt(radius**2 + cutoff) + radius) ** 2:
            for start, end in pairwise(self.starts):
                own = squares[start:end]
                # The second nearest, since the nearest may be left out.
                bound = np.sqrt(np.partition(own, min(1, len(own) - 1))[:2].max()) + radius
                limit = np.sqrt(bound**2 + cutoff) + radius
                near[start:end] = own <= limit**2 * (1 + CANCELLED)
        kept = near.nonzero()[0]
        starts = kept.searchsorted(self.starts)
        return _Group(queries, centre, radius, columns, kept, squares[kept], starts)


class WeightedSums:
    """`GaussianSums` of points with weights. A weight is a height h above the queries, since
    w exp(−d²) = exp(−d² − h²) for h² = −ln w."""

    def __init__(self, points: Floats, y: Ints, deviations: Floats, weights: Floats) -> None:
        logs = np.log(weights)
        self.lightest, self.heaviest = logs.min(), logs.max()
        raised = np.column_stack([points, np.sqrt(self.heaviest - logs)])
        self.raised = GaussianSums(raised, y, np.append(deviations, np.sqrt(0.5)))
        self.level = GaussianSums(points, y, deviations)

    def logarithms(self, X: Floats) -> tuple[Floats, Floats]:
        """The second part is the nearest point's term without its weight, as for repeated rows."""
        relative, largest = self.raised.logarithms(np.column_stack([X, np.zeros(len(X))]))
        _, nearest = self.level.logarithms(X)
        # Far away, rounding swamps their difference.
        shifts = np.clip(largest - nearest + self.heaviest, self.lightest, self.heaviest)
        return relative + shifts[:, None], nearest


def _direct_sums(group: _Group, left_out: Ints | None) -> tuple[Floats, Floats]:
    """Σφ, shaped (queries, classes), or 0 if it would lose digits; and the largest terms.

    About the centre c, −‖x − y‖² = 2 (x − c)·(y − c) − ‖x − c‖² − ‖y − c‖². That is one matrix
    product, without the features that the queries share.
    """
    offsets, squares = group.queries - group.centre, group.squares
    sums = np.zeros((offsets.shape[1], len(group.starts) - 1), order="F")
    largest = np.full(len(sums), _LEAST_SUM)
    furthest_class = np.minimum.reduceat(squares, group.starts[:-1]).max()
    if max(squares.max(), group.radius**2) > _LARGEST_SQUARE or furthest_class > _FAR_CLASS:
        return sums, largest
    varying = np.flatnonzero(offsets.any(axis=1))
    left = np.vstack([2 * offsets[varying], -_squares(offsets.T), np.full(len(sums), -1.0)])
    right = np.empty((len(left), len(squares)))
    group.columns[varying].take(group.near, axis=1, out=right[:-2], mode="clip")
    right[:-2] -= group.centre[varying]
    right[-2], right[-1] = 1, squares
    may_underflow = (np.sqrt(squares.max()) + group.radius) ** 2 > -_LEAST_EXPONENT
    # A few points of one class at a time, whose terms stay in the cache.
    step = _TERMS_AT_ONCE // len(sums)
    for code, (first, last) in enumerate(pairwise(group.starts.tolist())):
        for start in range(first, last, step):
            terms = right[:, start : min(start + step, last)].T @ left
            if may_underflow:
                terms.clip(_LEAST_EXPONENT, 0, out=terms)
            np.exp(terms, out=terms)
            if left_out is not None:
                own = np.flatnonzero((start <= left_out) & (left_out < start + len(terms)))
                terms[left_out[own] - start, own] = 0
            sums[:, code] += np.ones(len(terms)) @ terms
            np.maximum(largest, terms.max(axis=0), out=largest)
    return sums, largest


def _from_peaks(group: _Group, rows: Ints, left_out: Ints | None) -> tuple[Floats, Floats]:
    """For some of a group's queries, with each class's terms over its largest."""
    # From a centre that is far out, the points would round to one.
    centre = group.centre * (group.squares.min() < _LARGEST_SQUARE)
    points = (group.columns.take(group.near, axis=1) - centre).T
    queries = (group.queries.take(rows, axis=1) - centre).T
    peaks, sums = np.empty((2, len(group.starts) - 1, len(rows)))
    common = np.empty(len(rows))
    for batch in batches(len(rows), min(2 * len(points), BATCH_ELEMENTS // len(centre))):
        own = None if left_out is None else (left_out[batch], np.arange(len(rows[batch])))
        exponents, common[batch] = _exponents(points, group.starts, queries[batch], own)
        for code, (start, end) in enumerate(pairwise(group.starts)):
            terms = exponents[start:end]
            peaks[code, batch] = terms.max(axis=0)
            terms -= np.maximum(peaks[code, batch], -1e300)
            np.exp(terms.clip(_LEAST_EXPONENT, 0, out=terms), out=terms)
            sums[code, batch] = terms.sum(axis=0)
    top = np.maximum(peaks.max(axis=0), -1e300)
    return (peaks - top + log(sums)).T, common + top


def _without_fixed_features(queries: Floats, points: Floats) -> tuple[Floats, Floats]:
    """On a slice, the queries share most features. One stands for all of those: each point's
    height above the slice. Both are shaped (features, points)."""
    is_fixed = (queries[:, :1] == queries).all(axis=1)
    if queries.shape[1] < 2 or is_fixed.sum() < max(_FEWEST_FIXED, len(is_fixed) / 2):
        return queries, points
    squares = _squares((points[is_fixed] - queries[is_fixed, :1]).T)
    if squares.min() > _LARGEST_SQUARE:  # so far out that heights would round alike
        return queries, points
    return (
        np.vstack([queries[~is_fixed], np.zeros(queries.shape[1])]),
        np.vstack([points[~is_fixed], np.sqrt(squares)]),
    )


def _exponents(
    points: Floats, starts: Ints, queries: Floats, left_out: tuple[Ints, Ints] | None
) -> tuple[Floats, Floats]:
    """−‖x − y‖² in two parts, (points, queries) and (queries,), so that the first still tells the
    points apart from very far away. It may be −∞ for a point that adds nothing to its class."""
    squares = _squares(points)
    # Stored along the longer side, since numpy is slow along short rows.
    order: Literal["C", "F"] = "F" if len(points) > 4 * len(queries) else "C"
    exponents = np.matmul(points, 2 * queries.T, order=order)
    exponents -= squares[:, None]
    if left_out is not None:
        exponents[left_out] = -np.inf
    if (largest := squares.max()) <= _LARGEST_SQUARE:
        return exponents, -_squares(queries)

    # These are too rough to use, but they tell which few pairs need working out.
    error = CANCELLED * points.shape[1] * (largest + 2 * np.sqrt(largest) * norm(queries, 2))
    matters = np.empty_like(exponents, dtype=bool)
    for start, end in pairwise(starts):
        own = exponents[start:end]
        matters[start:end] = own > own.max(axis=0) - _cutoff(len(points)) - 2 * error
    pairs = np.unravel_index(matters.ravel(order).nonzero()[0], matters.shape, order)
    # From each query's nearest point z: ‖x − z‖² − ‖x − y‖² = (y − z) · (2x − y − z).
    nearest, exact = points[exponents.argmax(axis=0)], np.zeros(len(pairs[0]))
    for y, x, z in zip(points.T, queries.T, nearest.T, strict=True):
        step = y[pairs[0]] - z[pairs[1]]
        exact += step * (2 * (x - z)[pairs[1]] - step)
    exponents.fill(-np.inf)
    exponents[pairs] = exact
    return exponents, -_squares(queries - nearest)


def _cutoff(count: int) -> float:
    """So many terms, with exponents this far below the largest, come to less than its rounding."""
    return float(np.log(count / CANCELLED))


def _squares(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))

"""The best split of each of many nodes at once, and where exactly its threshold lies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.trees.nodes import Asks
from boundary_lab.numerics.weights import as_counts, uneven

Criterion = Literal["gini", "entropy"]
Longs = NDArray[np.int64]

_DECIMAL_DIGITS = 14
# The weights sum to at most 2 to this power of their units, so that a square fits in 63 bits.
_UNIT_BITS = 31
_KEY_BITS = 63
_EXACT_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])


def first_least(totals: Floats) -> Ints:
    """The first position along axis 0 with the least impurity × points, forgiving rounding."""
    return np.asarray((totals <= totals.min(axis=0) + TOLERANCE).argmax(axis=0))


def midpoints(below: Floats, above: Floats) -> Floats:
    """Halfway, as one would work it out in decimals, and always with below ≤ t < above.

    In binary (0.1 + 0.7) / 2 is just under 0.4, which would send a query at 0.4 to the right.
    """
    middle = below / 2 + above / 2
    size = np.maximum(np.abs(below), np.abs(above))
    places = (_DECIMAL_DIGITS - 1 - np.floor(np.log10(size))).astype(int)
    power = _EXACT_POWERS_OF_TEN.take(places, mode="clip")
    decimal = np.rint(middle * power) / power
    rare = np.flatnonzero((places < 0) | (places >= len(_EXACT_POWERS_OF_TEN)))
    decimal[rare] = list(map(round, middle[rare].tolist(), places[rare].tolist()))
    rounding = np.minimum(2 * np.spacing(size), (above - middle) / 500)
    middle = np.where(np.abs(decimal - middle) <= rounding, decimal, middle)
    # No number lies between two adjacent floats.
    return np.where(middle < above, middle, below) + 0.0


def summable(weights: Floats) -> Floats:
    """As counts, rounded by less than a billionth of their sum so that they add up exactly."""
    if uneven(weights) is None:
        return weights
    units, per_point = in_units(as_counts(weights))
    return units / per_point


def in_units(counts: Floats) -> tuple[Longs, float]:
    """As whole numbers of a small unit, and how many of those make a point."""
    per_point = 2.0 ** (_UNIT_BITS - int(counts.sum()).bit_length())
    return np.maximum(np.rint(counts * per_point), 1).astype(np.int64), per_point


@dataclass(frozen=True)
class Members:
    """The training rows in some nodes. A row is a member once in each tree that drew it."""

    node: Ints
    row: Ints
    weight: Longs  # how often it was drawn, or its weight in units
    counts: Longs  # (nodes, classes)

    def of(self, nodes: Ints) -> "Members":
        """Those of some of the nodes, which are numbered afresh."""
        if len(nodes) == len(self.counts):
            return self
        number = np.full(len(self.counts), -1, dtype=np.intp)
        number[nodes] = np.arange(len(nodes))
        node = number.take(self.node)
        kept = np.flatnonzero(node >= 0)
        return Members(node[kept], self.row[kept], self.weight[kept], self.counts[nodes])


class SplitSearch:
    """A trial is one feature at one node. It sorts the members by value, and moves them from right
    to left. Numbers stay there, and each category goes back before the next is moved.

    Both impurities depend on a side's class counts k only through S = Σ f(k). With n points,

        Gini:     f(k) = k²,        n × impurity = n − S / n
        entropy:  f(k) = k log₂ k,  n × impurity = f(n) − S

    A move changes one term of S, so the work does not grow with the number of classes. f is kept
    in whole numbers, so that one running sum serves all the trials with no rounding error. It may
    wrap around, which leaves its differences right.
    """

    def __init__(
        self, X: Floats, y: Ints, asks: Sequence[Asks], criterion: Criterion, min_leaf: int
    ) -> None:
        self.criterion, self.min_leaf = criterion, min_leaf
        self.y, self.asks, self.most_asked = y.astype(np.int64), np.array(asks, np.uint8), max(asks)
        self.ranks, distinct = np.empty(X.T.shape, dtype=np.min_scalar_type(len(X))), []
        for ranks, column in zip(self.ranks, X.T, strict=True):
            values, ranks[:] = np.unique(column, return_inverse=True)
            distinct.append(values)
        self._values = np.concatenate(distinct)
        self._first_value = np.cumsum([0, *map(len, distinct)])
        self._rank_bits, self._class_bits = _bits(self.ranks), _bits(y)
        self._class_type = np.min_scalar_type(y.max())

    def count_to(self, most: int, units: Longs | None = None, per_point: float = 1) -> None:
        """Before a search: the weight of a whole tree's members, and any `units` of the rows."""
        self.units, self.per_point = units, per_point
        self.unit = (most * np.log2(most) + 1) / 2**60  # of f, for entropy
        self.f: Callable[[Longs], Longs] = self._f
        if most <= len(self.y):
            self.f = self._f(np.arange(most + 1, dtype=np.int64)).take

    def _f(self, k: Longs) -> Longs:
        if self.criterion == "gini":
            return k * k
        return np.asarray(np.rint(k * np.log2(np.maximum(k, 1)) / self.unit), dtype=np.int64)

    def values(self, feature: Ints, rank: Ints) -> Floats:
        return np.asarray(self._values[self._first_value[feature] + rank])

    def best(self, members: Members, features: Ints) -> tuple[Floats, Longs, Longs]:
        """For the features (tries, nodes): the least impurity × points after a split, infinite if
        there is no split; the rank of the last value on its left; and that of the next value."""
        # One number holds a member's trial, rank, class and weight, so a plain sort orders them.
        # Units would take too many bits, so the row stands for them.
        ends = members.weight if self.units is None else members.row.astype(np.int64)
        weight_bits = _bits(ends)
        shift = self._class_bits + weight_bits
        tails = self.y.take(members.row) << weight_bits | ends
        tails |= members.node.astype(np.int64) << (self._rank_bits + shift)
        if _bits(members.node) + self._rank_bits + shift > _KEY_BITS:
            raise ValueError("there are too many rows for a tree with weights; use fewer")
        wholes = members.counts.sum(axis=1), self.f(members.counts).sum(axis=1)
        parts = []
        for tries in batches(len(features), 8 * len(tails)):
            own = features[tries]
            places = (own * self.ranks.shape[1]).take(members.node, axis=1) + members.row
            keys = np.left_shift(self.ranks.take(places), shift, dtype=np.int64)
            keys |= tails
            keys.sort(axis=1)
            first_trials = np.arange(0, own.size, own.shape[1], dtype=np.int64)
            keys += first_trials[:, None] << (self._rank_bits + shift)
            keys = keys.ravel()
            # The members of one value and class move together, as a cell.
            weights = keys & (2**weight_bits - 1)
            weights = weights if self.units is None else self.units.take(weights)
            cells, moved = _lasts(keys >> weight_bits, weights.cumsum())
            parts.append(self._best(cells, moved, own, members.counts, *wholes))
        totals, below, above = map(np.concatenate, zip(*parts, strict=True))
        return totals, below, above

    def _best(
        self, cells: Longs, moved: Longs, features: Ints, counts: Longs, sizes: Longs, wholes: Longs
    ) -> tuple[Floats, Longs, Longs]:
        """`moved` is the running sum of the cells' points. `wholes` is each node's S."""
        ranks, classes = 2**self._rank_bits - 1, 2**self._class_bits - 1
        node_of, asks = np.arange(features.size) % len(counts), self.asks.take(features.ravel())
        trials = _Runs(cells >> (self._rank_bits + self._class_bits))
        # A pile stays on the left together: a trial of numbers, or one category. This finds it.
        masks = np.where(asks, np.int64(-1), np.int64(~ranks))
        groups = cells & trials.spread(masks << self._class_bits | classes)
        y = cells & classes
        whole = counts.ravel()[trials.spread(node_of * counts.shape[1]) + y]
        gained, lost = self._changes(groups, y, _steps(moved), whole)

        # From here on, there is a candidate after each value.
        values, moved, gained, lost = _lasts(cells >> self._class_bits, moved, gained, lost)
        if len(values) < len(cells):
            trials = _Runs(values >> self._rank_bits)
        piles = _Runs(values & trials.spread(masks)) if self.most_asked else trials
        n_left = piles.restarted(moved)
        n_right = trials.spread(sizes[node_of]) - n_left
        left = self._totals(n_left, piles.restarted(gained))
        right = self._totals(n_right, trials.spread(wholes[node_of]) - piles.restarted(lost))
        totals, fewest, starts = left + right, np.minimum(n_left, n_right), trials.starts
        if self.most_asked == Asks.WHICH:
            is_whole = trials.spread(asks == Asks.WHICH)
            totals[is_whole] = trials.spread(np.add.reduceat(left, starts))[is_whole]
            fewest[is_whole] = trials.spread(np.minimum.reduceat(fewest, starts))[is_whole]
        totals[fewest < (self.min_leaf * self.per_point if self.min_leaf > 1 else 1)] = np.inf

        if self.units is not None:
            totals /= self.per_point
        least = np.minimum.reduceat(totals, starts)
        (tied,) = (totals <= trials.spread(least + TOLERANCE)).nonzero()
        first = tied[tied.searchsorted(starts)].reshape(features.shape)
        return totals[first], values[first] & ranks, values.take(first + 1, mode="clip") & ranks

    def _changes(self, groups: Longs, y: Longs, k: Longs, whole: Longs) -> tuple[Longs, Longs]:
        """Running sums of what S gains on the left and loses on the right, as each cell's k points
        are moved. `whole` is its class's count in its node."""
        # numpy sorts small integers in linear time.
        by_class = y.astype(self._class_type).argsort(kind="stable")
        k_left = np.empty_like(k)
        k_left[by_class] = _Runs(groups.take(by_class)).restarted(k.take(by_class).cumsum())
        f, k_right = self.f, whole - k_left
        return (f(k_left) - f(k_left - k)).cumsum(), (f(k_right + k) - f(k_right)).cumsum()

    def _totals(self, n: Longs, s: Longs) -> Floats:
        """n × impurity."""
        if self.criterion == "gini":
            return np.asarray(n - s / np.maximum(n, 1))
        return np.asarray((self.f(n) - s) * self.unit)


class _Runs:
    """Of equal values, side by side."""

    def __init__(self, values: Longs) -> None:
        is_edge = np.empty(len(values) + 1, dtype=bool)
        is_edge[0] = is_edge[-1] = True
        np.not_equal(values[:-1], values[1:], out=is_edge[1:-1])
        (edges,) = is_edge.nonzero()
        self.starts, self.lengths = edges[:-1], edges[1:] - edges[:-1]

    def spread(self, each: NDArray[Any]) -> NDArray[Any]:
        return each.repeat(self.lengths)

    def restarted(self, sums: Longs) -> Longs:
        """A running sum, as if it had started from 0 in every run."""
        before = sums.take(self.starts - 1)
        before[0] = 0
        return np.asarray(sums - before.repeat(self.lengths))


def _lasts(values: Longs, *beside: Longs) -> list[Longs]:
    """Only the last entry of each run of equal `values`."""
    differs = values[:-1] != values[1:]
    if differs.all():
        return [values, *beside]
    (ends,) = np.concatenate([differs, [True]]).nonzero()
    return [one.take(ends) for one in (values, *beside)]


def _bits(numbers: NDArray[np.integer[Any]]) -> int:
    return int(numbers.max()).bit_length()


def _steps(sums: Longs) -> Longs:
    """The terms of a running sum."""
    terms = sums.copy()
    terms[1:] -= sums[:-1]
    return terms

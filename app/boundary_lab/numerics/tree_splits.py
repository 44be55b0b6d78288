"""The best split of each of many nodes at once, and where exactly its threshold lies."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.rounding import TOLERANCE

Criterion = Literal["gini", "entropy"]
Longs = NDArray[np.int64]

_DECIMAL_DIGITS = 14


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
    decimal = np.array(list(map(round, middle.tolist(), places.tolist())), dtype=float)
    rounding = np.minimum(2 * np.spacing(size), (above - middle) / 500)
    middle = np.where(np.abs(decimal - middle) <= rounding, decimal, middle)
    # No number lies between two adjacent floats.
    return np.where(middle < above, middle, below) + 0.0


@dataclass(frozen=True)
class Members:
    """The training rows in some nodes. A row is a member once in each tree that drew it."""

    node: Ints
    row: Ints
    weight: Longs  # how often it was drawn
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
    """Sorts each node's members by a feature, and moves them from right to left one by one.

    Both impurities depend on a side's class counts k only through S = Σ f(k). With n points,

        Gini:     f(k) = k²,        n × impurity = n − S / n
        entropy:  f(k) = k log₂ k,  n × impurity = f(n) − S

    A move changes one term of S, so the work does not grow with the number of classes. f is kept
    in whole numbers, so that one running sum serves all the nodes with no rounding error.
    """

    def __init__(self, X: Floats, y: Ints, criterion: Criterion, min_leaf: int) -> None:
        self.criterion, self.min_leaf = criterion, min_leaf
        # numpy sorts small integers in linear time.
        self.y = y.astype(np.min_scalar_type(y.max()))
        self.ranks = np.array([np.unique(values, return_inverse=True)[1] for values in X.T])
        k = np.arange(len(X) + 1, dtype=np.int64)
        if criterion == "gini":
            self.f, self.unit = k * k, 1.0
        else:
            terms = k * np.log2(np.maximum(k, 1))
            self.unit = (terms[-1] + 1) / 2**60
            self.f = np.rint(terms / self.unit).astype(np.int64)

    def best(self, members: Members, features: Ints) -> tuple[Floats, Ints, Ints]:
        """For the features (tries, nodes): the least impurity × points after a split, infinite if
        there is no split, and the rows on either side of its threshold. All have that shape."""
        parts = [
            self._best(members, features[tries])
            for tries in batches(len(features), 8 * len(members.row))
        ]
        totals, below, above = (np.concatenate(part) for part in zip(*parts, strict=True))
        return totals, below, above

    def _best(self, members: Members, features: Ints) -> tuple[Floats, Ints, Ints]:
        rows = self.ranks.shape[1]
        ranks = self.ranks.take((features * rows).take(members.node, axis=1) + members.row)
        keys = members.node.astype(np.int64) * rows + ranks
        order = keys.argsort(axis=1)
        # From here on each try has its members by node, and within a node by value.
        lines = np.arange(len(order))[:, None] * order.shape[1]
        keys, row, weight = keys.take(order + lines), members.row[order], members.weight[order]
        lengths = np.bincount(members.node)
        starts = lengths.cumsum() - lengths

        sizes = members.counts.sum(axis=1)
        n_left = weight.cumsum(axis=1) - (sizes.cumsum() - sizes).repeat(lengths)
        n_right = sizes.repeat(lengths) - n_left
        s_left, s_right = self._sums(members, self.y.take(row), weight, lengths)
        if self.criterion == "gini":
            totals = n_left + n_right - s_left / n_left - s_right / np.maximum(n_right, 1)
        else:
            totals = (self.f.take(n_left) - s_left + self.f.take(n_right) - s_right) * self.unit
        is_ruled_out = np.minimum(n_left, n_right) < self.min_leaf
        is_ruled_out[:, :-1] |= keys[:, :-1] == keys[:, 1:]
        totals[is_ruled_out] = np.inf

        least = np.minimum.reduceat(totals, starts, axis=1)
        tied = np.flatnonzero(totals <= (least + TOLERANCE).repeat(lengths, axis=1))
        first = tied[tied.searchsorted(starts + lines)]
        return totals.take(first), row.take(first), row.take(first + 1, mode="clip")

    def _sums(self, members: Members, y: Ints, weight: Longs, lengths: Ints) -> tuple[Longs, Longs]:
        """S to the left and to the right, once each member has moved."""
        f, counts = self.f, members.counts
        by_class = y.argsort(axis=1, kind="stable") + np.arange(len(y))[:, None] * y.shape[1]
        # That order is by class, then by node, and then by value.
        group_sizes = counts.T.ravel()
        groups = self.y.take(members.row).astype(np.intp) * len(counts) + members.node
        group_lengths = np.bincount(groups, minlength=counts.size)
        moved = weight.take(by_class)
        k_left = moved.cumsum(axis=1) - (group_sizes.cumsum() - group_sizes).repeat(group_lengths)
        k_right = group_sizes.repeat(group_lengths) - k_left

        gained, lost = np.empty((2, y.size), dtype=np.int64)
        gained[by_class] = f.take(k_left) - f.take(k_left - moved)
        lost[by_class] = f.take(k_right + moved) - f.take(k_right)
        # The running sums may wrap around, which leaves their differences right.
        whole = f.take(counts).sum(axis=1)
        ends = whole.cumsum()
        return (
            gained.reshape(y.shape).cumsum(axis=1) - (ends - whole).repeat(lengths),
            ends.repeat(lengths) - lost.reshape(y.shape).cumsum(axis=1),
        )

"""Adds up the votes of a forest's trees, without walking down them where that can be helped.

With a few features, all numbers, each tree is a table over the grid of its own thresholds, and a
vote is a look-up. Otherwise the queries go down all the trees together.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches, checkpoint
from boundary_lab.numerics.trees.nodes import Integers, Nodes

# Beyond these, a table takes too much memory, or longer to fill than it is likely to save.
MOST_TABLE_FEATURES = 4
_MOST_BYTES = 8_000_000
_MOST_BYTES_PER_NODE = 200
_PER_BOX, _FEWEST_FOR_BOXES = 24, 256  # queries


class Votes:
    def __init__(self, nodes: Nodes, features: int) -> None:
        self.nodes, self.roots = nodes, nodes.roots
        counts, classes = nodes.counts, nodes.counts.shape[1]
        # Most leaves are pure, and those of a class share one row of `shares`.
        mixed = np.flatnonzero(nodes.is_leaf & (np.count_nonzero(counts, axis=1) > 1))
        mixed_shares = counts[mixed] / counts[mixed].sum(axis=1, keepdims=True)
        self.shares: Floats = np.concatenate([np.eye(classes), mixed_shares])
        self.row_of_leaf = counts.argmax(axis=1).astype(np.min_scalar_type(len(self.shares)))
        self.row_of_leaf[mixed] = classes + np.arange(len(mixed))
        self.table = _table(nodes, features, self.row_of_leaf)

    def of_each_tree(self, X: Floats, trees: int) -> Floats:
        """The leaves' shares, shaped (trees, rows, classes)."""
        return self.shares.take(self._rows(X, trees), axis=0)

    def total(self, X: Floats, trees: int, samples: Integers | None) -> Floats:
        """With `samples`, a tree does not vote on the rows that it drew."""
        votes = np.empty((len(X), self.shares.shape[1]))
        for batch, rows in self._in_batches(X, trees):
            shares = self.shares.take(rows, axis=0)
            if samples is not None:
                shares *= samples[:, batch, None] == 0
            votes[batch] = shares.sum(axis=0)
        return votes

    def running_totals(self, X: Floats, steps: list[int]) -> Iterator[Floats]:
        """Of the first so many trees, for each of the rising `steps`."""
        parts = [self._rows(X[batch], steps[-1]) for batch in batches(len(X), 8 * steps[-1])]
        rows, votes = np.hstack(parts), np.zeros((len(X), self.shares.shape[1]))
        for start, stop in pairwise([0, *steps]):
            checkpoint()
            for own in rows[start:stop]:
                votes = votes + self.shares.take(own, axis=0)
            yield votes

    def _in_batches(self, X: Floats, trees: int) -> Iterator[tuple[Ints | slice, Integers]]:
        """Which of X's rows, and their `_rows`. On a map, the box around a few near queries goes
        down each tree for them all, and most often reaches a leaf."""
        size = trees * max(self.shares.shape[1], 8)
        if self.table or (order := _order_on_a_map(X)) is None:
            for batch in batches(len(X), size):
                yield batch, self._rows(X[batch], trees)
            return
        for part in batches(len(X), size // _PER_BOX):
            own = X[chosen := order[part]]
            firsts, box_of = np.arange(0, len(own), _PER_BOX), np.arange(len(own)) // _PER_BOX
            corners = (end.reduceat(own, firsts) for end in (np.minimum, np.maximum))
            starts = self.nodes.ends(self.roots[:trees, None].repeat(len(firsts), 1), *corners)
            for batch in batches(len(own), size):
                leaves = self.nodes.ends(starts.take(box_of[batch], axis=1), own[batch])
                yield chosen[batch], self.row_of_leaf.take(leaves)

    def _rows(self, X: Floats, trees: int) -> Integers:
        if self.table:
            return self.table.look_up(X, trees)
        return np.asarray(self.row_of_leaf.take(self.nodes.leaves(X, self.roots[:trees])))


def _order_on_a_map(X: Floats) -> Ints | None:
    """Along one strip after another, if many rows vary in at most two features."""
    if len(X) < _FEWEST_FOR_BOXES:
        return None
    varying = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if len(varying) not in (1, 2):
        return None
    order = X[:, varying[0]].argsort()
    strips = np.arange(len(X)) // (_PER_BOX * math.isqrt(len(X) // _PER_BOX))
    return order[np.lexsort((X[order, varying[-1]], strips))]


@dataclass(frozen=True)
class _Table:
    """A tree's thresholds cut the space into a grid, and each cell of that lies in one leaf."""

    cuts: list[Floats]  # for each feature, all the trees' thresholds in order
    # For each feature, (gaps, trees): a gap between those, as a gap between each tree's own.
    places: list[Integers]
    values: Integers  # (trees, *gaps)

    def look_up(self, X: Floats, trees: int) -> Integers:
        cells = np.tile(np.arange(trees, dtype=np.int32), (len(X), 1))
        for feature, (cuts, places) in enumerate(zip(self.cuts, self.places, strict=True)):
            cells *= self.values.shape[feature + 1]
            cells += places.take(cuts.searchsorted(X[:, feature]), axis=0)[:, :trees]
        return np.asarray(self.values.take(cells.T))


def _table(nodes: Nodes, features: int, values: Integers) -> _Table | None:
    """With the value of its leaf in each cell of each tree. Only numbers have one."""
    if features > MOST_TABLE_FEATURES or nodes.asks.any():
        return None
    tree, is_leaf = (nodes.depth == 0).cumsum() - 1, nodes.is_leaf
    trees, room = int(tree[-1]) + 1, min(_MOST_BYTES, _MOST_BYTES_PER_NODE * len(nodes))
    cuts = [np.unique(own) for own in nodes.thresholds(features)]
    room -= 2 * trees * sum(map(len, cuts))
    if room < 0 or max(map(len, cuts)) >= np.iinfo(np.uint16).max:
        return None

    places = []
    for feature, own in enumerate(cuts):
        splits = np.flatnonzero(~is_leaf & (nodes.feature == feature))
        is_cut = np.zeros((len(own) + 1, trees), dtype=bool)
        is_cut[own.searchsorted(nodes.threshold[splits]) + 1, tree[splits]] = True
        places.append(is_cut.cumsum(axis=0, dtype=np.uint16))
    shape = (trees, *(int(own[-1].max()) + 2 for own in places))
    if math.prod(shape) * values.itemsize > room:
        return None

    # Add and take off each leaf's value at the corners of its box. Running sums then fill it.
    # They may wrap around on the way, which does not change where they end.
    low, high = (ends[is_leaf].T for ends in _boxes(nodes, features))
    tree, values = tree[is_leaf], values[is_leaf]
    ends = [
        (own[cut.searchsorted(start, "right"), tree], own[cut.searchsorted(stop), tree] + 1)
        for own, cut, start, stop in zip(places, cuts, low, high, strict=True)
    ]
    table = np.zeros(shape, dtype=values.dtype)
    for sides in product((0, 1), repeat=features):
        corner = (both[side] for both, side in zip(ends, sides, strict=True))
        table[tree, *corner] += -values if sum(sides) % 2 else values
    for axis in range(1, table.ndim):
        table.cumsum(axis=axis, dtype=table.dtype, out=table)
    return _Table(cuts, places, table)


def _boxes(nodes: Nodes, features: int) -> tuple[Floats, Floats]:
    """Each node's box, low < x ≤ high. Both are shaped (nodes, features)."""
    low, high = np.full((len(nodes), features), -np.inf), np.full((len(nodes), features), np.inf)
    level, is_leaf = nodes.roots, nodes.is_leaf
    while len(level := level[~is_leaf[level]]):
        checkpoint()
        left, feature = nodes.left[level], nodes.feature[level]
        for ends in (low, high):
            ends[left] = ends[left + 1] = ends[level]
        high[left, feature] = low[left + 1, feature] = nodes.threshold[level]
        level = np.concatenate([left, left + 1])
    return low, high

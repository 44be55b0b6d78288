"""Decision trees as flat arrays, so that many queries can go down many trees at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint

# Setting aside the queries that have reached a leaf costs about as much as a level.
_LEVELS_AT_A_TIME = 3

# Of any width, since a forest may have a million nodes.
Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Nodes:
    """One tree after another, each with its parents before their children.

    A node sends x to `left` if x[feature] ≤ threshold, and otherwise to `left + 1`. A leaf has an
    infinite threshold and is its own `left`, so a query that has reached it stays there.
    """

    feature: Integers
    threshold: Floats
    left: Integers
    depth: Integers
    counts: Integers  # (nodes, classes) of the training points that reach it

    def __len__(self) -> int:
        return len(self.left)

    @property
    def is_leaf(self) -> Bools:
        return np.isinf(self.threshold)

    @property
    def roots(self) -> Ints:
        return np.flatnonzero(self.depth == 0)

    def pick(self, chosen: Ints) -> Self:
        """Those nodes, numbered in that order. One whose children are left out becomes a leaf."""
        number = np.full(len(self), -1, dtype=np.int32)
        number[chosen] = own = np.arange(len(chosen), dtype=np.int32)
        left = number[self.left[chosen]]
        return replace(
            self,
            feature=self.feature[chosen],
            threshold=np.where(left < 0, np.inf, self.threshold[chosen]),
            left=np.where(left < 0, own, left),
            depth=self.depth[chosen],
            counts=self.counts[chosen],
        )

    def trees(self, start: int, stop: int) -> Self:
        bounds = np.append(self.roots, len(self))
        own = slice(*bounds[[start, stop]].tolist())
        return replace(
            self,
            feature=self.feature[own],
            threshold=self.threshold[own],
            left=self.left[own] - own.start if start else self.left[own],
            depth=self.depth[own],
            counts=self.counts[own],
        )

    def thresholds(self, features: int) -> list[Floats]:
        """For each feature, in no order and with repeats."""
        splits = np.flatnonzero(~self.is_leaf)
        feature, threshold = self.feature[splits], self.threshold[splits]
        return [threshold[feature == one] for one in range(features)]

    def leaves(self, X: Floats, roots: Ints) -> Ints:
        """The leaf that each row reaches from each root, shaped (roots, rows)."""
        values = X.ravel()
        node = roots.repeat(len(X))
        row_start = np.tile(np.arange(len(X)) * X.shape[1], len(roots))
        reached, place = np.empty_like(node), np.arange(len(node))
        while len(node):
            checkpoint()
            for _ in range(_LEVELS_AT_A_TIME):
                value = values.take(row_start + self.feature.take(node))
                goes_right = value > self.threshold.take(node)
                node = np.add(self.left.take(node), goes_right, dtype=np.intp)
            reached[place] = node
            going = np.flatnonzero(self.left.take(node) != node)
            node, row_start, place = node.take(going), row_start.take(going), place.take(going)
        return reached.reshape(len(roots), len(X))

    def cells(self, axes: Sequence[int], at: Floats) -> tuple[Floats, Floats]:
        """Each node's box, low < x ≤ high, in the slice through `at` along `axes`.

        Both are shaped (nodes, axes), and are NaN for a node that the slice misses.
        """
        low, high = np.full((2, len(self), len(axes)), np.nan)
        nodes, is_leaf = self.roots, self.is_leaf
        low[nodes], high[nodes] = -np.inf, np.inf
        while len(nodes := nodes[~is_leaf[nodes]]):
            checkpoint()
            feature, threshold = self.feature[nodes], self.threshold[nodes]
            along = feature[:, None] == axes
            is_shown, goes_left = along.any(axis=1), at[feature] <= threshold
            middle, lows, highs = threshold[:, None], low[nodes], high[nodes]
            has_left, has_right = is_shown | goes_left, is_shown | ~goes_left
            left, right = self.left[nodes[has_left]], self.left[nodes[has_right]] + 1
            low[left], high[left] = lows[has_left], np.where(along, middle, highs)[has_left]
            low[right], high[right] = np.where(along, middle, lows)[has_right], highs[has_right]
            nodes = np.concatenate([left, right])
        return low, high


def joined(parts: Sequence[Nodes]) -> Nodes:
    starts = np.cumsum([0, *map(len, parts[:-1])], dtype=np.int32)
    return Nodes(
        np.concatenate([part.feature for part in parts]),
        np.concatenate([part.threshold for part in parts]),
        np.concatenate([part.left + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.depth for part in parts]),
        np.concatenate([part.counts for part in parts]),
    )

"""Decision trees as flat arrays, so that many queries can go down many trees at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.numerics.weights import Weights

# Setting aside the queries that have reached a leaf costs about as much as a level.
_LEVELS_AT_A_TIME = 3

# Of any width, since a forest may have a million nodes.
Integers = NDArray[np.integer[Any]]


class Asks(IntEnum):
    AT_MOST = 0  # is the number ≤ the threshold?
    IS = 1  # is it the category that stands in the threshold's place?
    WHICH = 2  # which category is it?


@dataclass(frozen=True)
class Nodes:
    """One tree after another, each with its parents before their children.

    A node's children are numbered on from `left`, with yes before no. A leaf asks whether
    x ≤ ∞ and is its own `left`, so a query that has reached it stays there.
    """

    feature: Integers
    asks: Integers
    threshold: Floats
    left: Integers
    branches: Integers  # how many children it has
    answer: Integers  # the one that leads to it: 0 for yes, 1 for no, or a category
    depth: Integers
    counts: Integers  # (nodes, classes) of the training points that reach it, or their weights

    @classmethod
    def of(cls, nodes: Sequence[Any], y: Ints, weights: Weights = None) -> Self:
        """From a list of `models.tree.Node`."""
        made = [node.split[:3] if node.children else (0, Asks.AT_MOST, np.inf) for node in nodes]
        feature, asks, threshold = map(np.array, zip(*made, strict=True))
        counts = [
            np.bincount(y[rows], None if weights is None else weights[rows], y.max() + 1)
            for rows in (node.rows for node in nodes)
        ]
        return cls(
            feature,
            asks,
            threshold,
            left=np.array([node.children.start or at for at, node in enumerate(nodes)]),
            branches=np.array([len(node.children) for node in nodes]),
            answer=np.array([node.answer for node in nodes], dtype=np.intp),
            depth=np.array([node.depth for node in nodes]),
            counts=np.array(counts),
        )

    def __len__(self) -> int:
        return len(self.left)

    @property
    def is_leaf(self) -> Bools:
        return np.asarray(self.branches == 0)

    @property
    def roots(self) -> Ints:
        return np.flatnonzero(self.depth == 0)

    @property
    def splits(self) -> Ints:
        """The nodes that were split, in that order."""
        splits = np.flatnonzero(self.branches)
        return splits[self.left[splits].argsort()]

    def children(self, node: int) -> range:
        first = int(self.left[node])
        return range(first, first + int(self.branches[node]))

    def path_to(self, node: int) -> list[int]:
        """In a single tree."""
        splits, visited = self.splits, [node]
        parent_of_next = splits.repeat(self.branches[splits].astype(np.intp))
        while node:
            visited.append(node := int(parent_of_next[node - 1]))
        return visited[::-1]

    def after(self, steps: int) -> Self:
        """A single tree, as it was after so many splits."""
        later = self.splits[steps:]
        return self.pick(np.arange(self.left[later[0]])) if len(later) else self

    def pick(self, chosen: Ints) -> Self:
        """Those nodes, numbered in that order. One whose children are left out becomes a leaf."""
        number = np.full(len(self), -1, dtype=np.int32)
        number[chosen] = own = np.arange(len(chosen), dtype=np.int32)
        picked = self._part(chosen)
        left = number[picked.left]
        is_cut = left < 0
        picked.asks[is_cut], picked.threshold[is_cut], picked.branches[is_cut] = 0, np.inf, 0
        return replace(picked, left=np.where(is_cut, own, left))

    def trees(self, start: int, stop: int) -> Self:
        first, end = np.append(self.roots, len(self))[[start, stop]].tolist()
        part = self._part(slice(first, end))
        return replace(part, left=part.left - first) if first else part

    def _part(self, chosen: Ints | slice) -> Self:
        return type(self)(**{name: own[chosen] for name, own in vars(self).items()})

    def thresholds(self, features: int) -> list[Floats]:
        """For each feature, in no order and with repeats."""
        splits = np.flatnonzero(self.branches)
        by_feature = splits[self.feature[splits].argsort(kind="stable")]
        ends = np.bincount(self.feature[splits], minlength=features).cumsum()
        return np.split(self.threshold[by_feature], ends[:-1])

    def leaves(self, X: Floats, roots: Ints) -> Ints:
        """Where each row's path ends from each root, shaped (roots, rows)."""
        return self.ends(np.broadcast_to(roots[:, None], (len(roots), len(X))), X)

    def ends(self, starts: Ints, X: Floats, far_corners: Floats | None = None) -> Ints:
        """The same from any nodes, with a column of them for each row. With `far_corners`, each row
        is a box, which goes down only as far as all of it goes the same way."""
        go_down, reached = self._way_down(), starts.flatten()
        values, others = X.ravel(), None if far_corners is None else far_corners.ravel()
        place = np.flatnonzero(self.branches.take(reached) > 0)
        node = reached.take(place)
        row_start = np.tile(np.arange(len(X)) * X.shape[1], len(starts)).take(place)
        while len(node):
            checkpoint()
            for _ in range(_LEVELS_AT_A_TIME):
                cell = row_start + self.feature.take(node)
                before, node = node, go_down(node, value := values.take(cell))
                if others is not None:
                    other = others.take(cell)
                    is_alike = (self.asks.take(before) == 0) & (go_down(before, other) == node)
                    node = np.where(is_alike | (value == other), node, before)
            reached[place] = node
            going = np.flatnonzero((self.branches.take(node) > 0) & (node != before))
            node, row_start, place = node.take(going), row_start.take(going), place.take(going)
        return reached.reshape(starts.shape)

    def _way_down(self) -> Callable[[Ints, Floats], Ints]:
        """From nodes and their features' values to the next nodes. Numbers alone are quickest."""

        def of_numbers(node: Ints, value: Floats) -> Ints:
            return np.add(self.left.take(node), value > self.threshold.take(node), dtype=np.intp)

        def of_yes_or_no(node: Ints, value: Floats) -> Ints:
            threshold = self.threshold.take(node)
            is_no = (value > threshold) | ((value < threshold) & (self.asks.take(node) > 0))
            return np.add(self.left.take(node), is_no, dtype=np.intp)

        if (most := self.asks.max(initial=0)) != Asks.WHICH:
            return of_yes_or_no if most == Asks.IS else of_numbers

        # A node is found by its eldest sibling's number and its own answer, which rise together.
        eldest, left = np.zeros(len(self), dtype=np.int64), self.left[~self.is_leaf]
        eldest[left] = left
        keys = (np.maximum.accumulate(eldest) << 32) + self.answer

        def of_branches(node: Ints, value: Floats) -> Ints:
            below, own = of_numbers(node, value), np.flatnonzero(self.asks.take(node))
            wanted = (self.left[node[own]].astype(np.int64) << 32) + value[own].astype(np.int64)
            found = keys[:-1].searchsorted(wanted)
            below[own] = np.where(keys[found] == wanted, found, node[own])
            return below

        return of_branches


def joined(parts: Sequence[Nodes]) -> Nodes:
    starts = np.cumsum([0, *map(len, parts[:-1])], dtype=np.int32)
    moved = [
        vars(part) | {"left": part.left + start} for part, start in zip(parts, starts, strict=True)
    ]
    return Nodes(**{name: np.concatenate([part[name] for part in moved]) for name in moved[0]})

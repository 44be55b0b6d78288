"""A tree's nodes as answers list them, for the tree and for the forest."""

from collections.abc import Callable, Iterable
from typing import Any, NotRequired, TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.fit import Fit
from boundary_lab.models.tree import path
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.tree_nodes import Nodes

# Odd, so that no node is listed without its sibling.
MOST_LISTED = 999
MOST_BESIDE_A_PATH = 255
# Of a longer path, this many nodes are listed from each end.
PATH_ENDS = 50


class Node(TypedDict):
    id: int
    depth: int
    counts: Ints
    impurity: float
    label: str | None  # what it decides, or would if it were a leaf
    leaves: int  # at or below it
    # Only for a split:
    feature: NotRequired[int]
    threshold: NotRequired[float]
    left: NotRequired[int]
    right: NotRequired[int]
    impurity_after: NotRequired[float]
    gain: NotRequired[float]


class Route(TypedDict):
    path: list[int]
    nodes: list[Node]


class NodeLister:
    """Of one tree. `impurity` and `labels` take the class counts of some nodes."""

    def __init__(
        self,
        fit: Fit[Any],
        nodes: Nodes,
        impurity: Callable[[Ints], Floats],
        labels: Callable[[Ints], Ints],
    ) -> None:
        self.fit, self.nodes, self.impurity, self.labels = fit, nodes, impurity, labels

    def first(self, count: int = MOST_LISTED) -> list[Node]:
        return self._listed(range(min(count, len(self.nodes))))

    def route(self, query: Floats, beside: int = MOST_BESIDE_A_PATH) -> Route:
        """The query's path, and the nodes on it, beside it and at the top of the tree."""
        visited = path(self.nodes, query)
        del visited[PATH_ENDS:-PATH_ENDS]
        children = [self.nodes.left[node] + side for node in visited[:-1] for side in (0, 1)]
        top = range(min(beside, len(self.nodes)))
        return Route(path=visited, nodes=self._listed([*top, *visited, *children]))

    def _listed(self, wanted: Iterable[int]) -> list[Node]:
        nodes, ids = self.nodes, np.unique(list(wanted))
        is_split, left = ~nodes.is_leaf[ids], nodes.left[ids]
        counts = nodes.counts[[ids, left, left + is_split]].astype(np.intp)
        sizes, impurities = counts.sum(axis=2), self.impurity(counts)
        after = (sizes[1:] * impurities[1:]).sum(axis=0) / sizes[1:].sum(axis=0)
        gains = zero_if_cancelled(impurities[0] - after, 1)
        own_counts, labels = self.fit.per_class(counts[0], 0), self.labels(counts[0])
        leaves, listed = self._leaves_below(), []
        for at, number in enumerate(ids.tolist()):
            node = Node(
                id=number,
                depth=int(nodes.depth[number]),
                counts=own_counts[at],
                impurity=impurities[0, at],
                label=self.fit.problem.decisions[labels[at]],
                leaves=leaves[number],
            )
            if is_split[at]:
                node["feature"] = int(nodes.feature[number])
                node["threshold"] = nodes.threshold[number]
                node["left"], node["right"] = int(left[at]), int(left[at]) + 1
                node["impurity_after"], node["gain"] = after[at], gains[at]
            listed.append(node)
        return listed

    def _leaves_below(self) -> list[int]:
        leaves = [1] * len(self.nodes)
        for node, left in reversed(list(enumerate(self.nodes.left.tolist()))):
            if left != node:
                leaves[node] = leaves[left] + leaves[left + 1]
        return leaves

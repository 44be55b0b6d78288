"""A tree's nodes as answers list them, for the tree and for the forest."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.preparation import Preparation
from boundary_lab.fit import Fit
from boundary_lab.models.tree import path
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.trees.nodes import Asks, Nodes

MOST_LISTED = 999
MOST_BESIDE_A_PATH = 255
# Of a longer path, this many nodes are listed from each end.
PATH_ENDS = 50


class Asked(TypedDict):
    """A split's question: is it at most `threshold`, is it this category, or which category?"""

    feature: int  #: An input, such as "Age" or "Sex is female"; with `branches`, their first
    threshold: float | None  #: For a number
    branches: NotRequired[list[int]]  #: If each category has a branch: each child's input


class Node(TypedDict):
    id: int  #: The root is 0, and each split's children take the next ids; in a forest, by levels
    depth: int  #: The root's is 0
    counts: Ints  #: Its points of each class
    impurity: float  #: Of those
    label: str | None  #: What it decides, or would as a leaf; in a forest, its commonest class
    leaves: int  #: How many are at or below it


class SplitNode(Node, Asked):
    left: int  #: The id of its first child
    right: int  #: That of its last
    impurity_after: float  #: Its children's, weighted by their points
    gain: float  #: The fall in impurity


class Route(TypedDict):
    #: The ids from the root to the query's leaf, or to a split that has no branch for it. Of more
    #: than 100, the first and last 50.
    path: list[int]
    values: list[float | None]  #: The query's, at each of those that asks about a number
    nodes: list[Node | SplitNode]  #: The first 255, those of `path`, and their children


def asked(
    preparation: Preparation, feature: int, asks: int, threshold: float, categories: ArrayLike
) -> Asked:
    """From a feature of the model, which holds a whole column of categories, to its inputs."""
    if asks == Asks.AT_MOST:
        return Asked(feature=int(preparation.firsts[feature]), threshold=threshold)
    question = Asked(feature=int(threshold), threshold=None)
    if asks == Asks.WHICH:
        question["branches"] = np.asarray(categories, dtype=np.intp).tolist()
    return question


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
        return self._listed(self._top(count))

    def route(self, query: Floats, beside: int = MOST_BESIDE_A_PATH) -> Route:
        """The query's path, and the nodes on it, beside it and at the top of the tree."""
        nodes, visited = self.nodes, path(self.nodes, query)
        del visited[PATH_ENDS:-PATH_ENDS]
        children = [child for node in visited for child in nodes.children(node)]
        return Route(
            path=visited,
            values=[
                query[nodes.feature[node]]
                if nodes.branches[node] and not nodes.asks[node]
                else None
                for node in visited
            ],
            nodes=self._listed([*self._top(beside), *visited, *children]),
        )

    def _top(self, count: int) -> range:
        """So many nodes, and the last one's siblings."""
        left = self.nodes.left[~self.nodes.is_leaf]
        return range(left[left >= count].min(initial=len(self.nodes)))

    def _listed(self, wanted: Iterable[int]) -> list[Node]:
        nodes, ids = self.nodes, np.unique(list(wanted))
        counts = nodes.counts[ids].astype(np.intp)
        impurities, after = self.impurity(counts), self._impurities_after(ids)
        gains = zero_if_cancelled(impurities - after, 1)
        own_counts, labels = self.fit.per_class(counts, 0), self.labels(counts)
        leaves, listed = self._leaves_below(), []
        for at, number in enumerate(ids.tolist()):
            node = Node(
                id=number,
                depth=int(nodes.depth[number]),
                counts=own_counts[at],
                impurity=impurities[at],
                label=self.fit.problem.decisions[labels[at]],
                leaves=leaves[number],
            )
            if children := nodes.children(number):
                question = asked(
                    self.fit.model.preparation_,
                    nodes.feature[number],
                    int(nodes.asks[number]),
                    nodes.threshold[number],
                    nodes.answer[children.start : children.stop],
                )
                node = SplitNode(
                    **node,
                    **question,
                    left=children[0],
                    right=children[-1],
                    impurity_after=after[at],
                    gain=gains[at],
                )
            listed.append(node)
        return listed

    def _impurities_after(self, ids: Ints) -> Floats:
        """Each node's children's, weighted by their points."""
        below = [self.nodes.children(node) or [node] for node in ids.tolist()]
        counts = self.nodes.counts[list(chain(*below))].astype(np.intp)
        sizes, starts = counts.sum(axis=1), np.cumsum([0, *map(len, below[:-1])])
        totals = np.add.reduceat(sizes * self.impurity(counts), starts)
        return np.asarray(totals / np.add.reduceat(sizes, starts))

    def _leaves_below(self) -> list[int]:
        left, branches = self.nodes.left.tolist(), self.nodes.branches.tolist()
        leaves = [1] * len(left)
        for node in np.flatnonzero(branches)[::-1].tolist():
            leaves[node] = sum(leaves[left[node] : left[node] + branches[node]])
        return leaves

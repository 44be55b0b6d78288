"""A decision tree: ask about one feature, again and again, until a leaf is reached.

Of a number it asks "is it ≤ t?". Of categories it asks "is it this one?" (CART), or "which is it?"
(ID3). Each question is the one that leaves its branches purest. A leaf's shares are the posteriors.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.preparation import Preparation, Recipe
from boundary_lab.models.base import ProbabilisticClassifier
from boundary_lab.models.decision import Decision
from boundary_lab.models.stepwise import Steps, Stepwise
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.trees.growth import Grower, best_first
from boundary_lab.numerics.trees.nodes import Asks, Nodes
from boundary_lab.numerics.trees.splits import Criterion, first_least, midpoints, summable
from boundary_lab.numerics.weights import Weights, total, uneven

MaxDepth = Annotated[int, Field(ge=1, le=100_000)] | None


def shares(counts: ArrayLike) -> Floats:
    """pᵢ = nᵢ / n, with the classes along the last axis."""
    return counts / np.sum(counts, axis=-1, keepdims=True)


def gini(counts: ArrayLike) -> Floats:
    """1 − Σ pᵢ²: the chance that two points drawn at random are of different classes."""
    return 1 - np.sum(shares(counts) ** 2, axis=-1)


def entropy(counts: ArrayLike) -> Floats:
    """−Σ pᵢ log₂ pᵢ = Σ pᵢ log₂ (1 / pᵢ), in bits. An absent class adds nothing."""
    p = shares(counts)
    return np.sum(p * np.log2(1 / np.where(p > 0, p, 1)), axis=-1)


IMPURITIES: dict[Criterion, Callable[[ArrayLike], Floats]] = {"gini": gini, "entropy": entropy}


def answers(asks: int, values: Floats | float, threshold: float) -> Floats:
    """0 for yes and 1 for no, or the category itself."""
    if asks == Asks.AT_MOST:
        return np.where(values <= threshold, 0, 1)
    if asks == Asks.IS:
        return np.where(values == threshold, 0, 1)
    return np.asarray(values)


def path(nodes: Nodes, x: Floats) -> list[int]:
    """From the root to x's leaf. If a node has no branch for x's category, the path ends there."""
    visited = [node := 0]
    while branches := {nodes.answer[child]: child for child in nodes.children(node)}:
        answer = answers(nodes.asks[node], x[nodes.feature[node]], nodes.threshold[node]).item()
        if answer not in branches:
            break
        visited.append(node := branches[answer])
    return visited


class Split(NamedTuple):
    feature: int
    asks: Asks
    threshold: float  # or the category that is asked about
    gain: float  # the impurity before, less that after


@dataclass(frozen=True)
class Splitter:
    asks: Sequence[Asks]  # of each feature
    classes: int
    impurity: Callable[[ArrayLike], Floats] = gini
    min_leaf: int = 1

    def best(
        self, X: Floats, y: Ints, features: Iterable[int], weights: Weights = None
    ) -> Split | None:
        """A tie goes to the first feature, and then to the lowest threshold or the first category.
        Even a split with no gain is made, since it may open the way to good ones, as in XOR."""
        before, splits = self.impurity(np.bincount(y, weights)), []
        n = total(X, weights)
        for feature in features if before > 0 else ():
            thresholds, counts = self.candidates(X, y, feature, weights)
            if len(thresholds):
                gains = before - self.impurity_after(counts)
                best = int(first_least(-n * gains))
                splits.append(Split(feature, self.asks[feature], thresholds[best], gains[best]))
        if not splits:
            return None
        return splits[first_least(np.array([-n * split.gain for split in splits]))]

    def candidates(
        self, X: Floats, y: Ints, feature: int, weights: Weights = None
    ) -> tuple[Floats, Ints]:
        """Each question about one feature, with its counts: (questions, branches, classes)."""
        values, value_of = np.unique(X[:, feature], return_inverse=True)
        cells = np.bincount(value_of * self.classes + y, weights, len(values) * self.classes)
        table = cells.reshape(-1, self.classes)  # points by value and class

        if self.asks[feature] == Asks.AT_MOST:
            thresholds, yes = midpoints(values[:-1], values[1:]), table.cumsum(axis=0)[:-1]
            counts = np.stack([yes, table.sum(axis=0) - yes], axis=1)
        elif self.asks[feature] == Asks.IS and len(values) > 2:
            thresholds, counts = values, np.stack([table, table.sum(axis=0) - table], axis=1)
        else:
            # A branch for each category. Of two, asking for the second is asking for the first.
            thresholds, counts = values[:1], table[None]
        least = self.min_leaf if self.min_leaf > 1 else 0  # a lone row will do, however light
        is_allowed = (counts.sum(axis=2).min(axis=1) >= least) & (len(values) > 1)
        return thresholds[is_allowed], counts[is_allowed]

    def impurity_after(self, counts: Ints) -> Floats:
        """Σ (n_branch / n) I(branch)."""
        sizes = counts.sum(axis=-1)
        return np.sum(sizes * self.impurity(counts), axis=-1) / sizes.sum(axis=-1)


@dataclass
class Node:
    rows: Ints  # the training points that reach it
    depth: int = 0
    answer: float = 0  # to its parent's question
    split: Split | None = None  # the best, whether or not it has been made
    children: range = range(0)  # their numbers, once it has

    def divide(self, X: Floats, split: Split, first: int) -> list["Node"]:
        """Gives it a child for each answer, numbered from `first`."""
        given = answers(split.asks, X[self.rows, split.feature], split.threshold)
        children = [Node(self.rows[given == one], self.depth + 1, one) for one in np.unique(given)]
        self.split, self.children = split, range(first, first + len(children))
        return children


class TreeModel(ProbabilisticClassifier, Stepwise):
    """The tree and the forest take a column of categories whole, and not as 1s and 0s."""

    takes_one_hot = False

    def _recipe(self) -> Recipe:
        """No unit matters to a tree, so none may to its principal components."""
        return Recipe(standardize=self.reduce == "pca")

    def _importances(
        self, trees: Iterable[Nodes], impurity: Callable[[ArrayLike], Floats]
    ) -> Floats:
        """Each column's share of the impurity that all the splits remove, as points × gain."""
        preparation = self.preparation_
        removed = np.zeros(preparation.width)
        for nodes in trees:
            totals, splits = nodes.counts.sum(axis=1) * impurity(nodes.counts), nodes.splits
            gains = totals[splits] - np.add.reduceat(totals, nodes.left[splits])
            gains *= gains > TOLERANCE * totals[splits]
            removed += np.bincount(nodes.feature[splits], gains, len(removed))
        columns = preparation.encoding.features
        if preparation.components:
            # The squares of a component's weights add up to 1, and divide its share.
            removed = removed @ preparation.components.directions**2
        else:
            columns = columns[preparation.firsts]
        sums = np.bincount(columns, removed, self.n_features_in_)
        return sums / (sums.sum() or 1)


def questions(preparation: Preparation, of_categories: Asks = Asks.IS) -> list[Asks]:
    """What is asked of each feature."""
    inputs = [preparation.inputs[first] for first in preparation.firsts]
    return [of_categories if one.is_category else Asks.AT_MOST for one in inputs]


@dataclass(eq=False)
class DecisionTreeClassifier(TreeModel):
    """A decision tree. It also takes the options of `Classifier`.

    criterion: the impurity, "gini" or "entropy".
    max_depth: the most questions about one point. By default there is no limit.
    min_leaf: the fewest training points that a split may leave in any branch.
    steps: stop after so many splits.
    algorithm: "plain" runs `grow` and `path`. "quick" finds the same tree a level at a time.
    branches: of categories, "two" asks "is it this one?", and "each" has a branch for each.
    """

    criterion: Criterion = "gini"
    max_depth: MaxDepth = None
    min_leaf: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    steps: Steps = None
    algorithm: Literal["quick", "plain"] = "quick"
    branches: Literal["two", "each"] = "two"

    def _fit(self, X: Floats, y: Ints) -> None:
        asks = questions(self.preparation_, Asks.WHICH if self.branches == "each" else Asks.IS)
        self.splitter_ = Splitter(
            asks, len(self.classes_), IMPURITIES[self.criterion], self.min_leaf
        )
        weights = summable(self.sample_weight_)
        if self.algorithm == "plain":
            self.nodes_ = Nodes.of(self.grow(X, y, weights), y, uneven(weights))
        else:
            nodes = Grower(X, y, asks, self.max_depth, self.criterion, self.min_leaf).tree(weights)
            self.nodes_ = best_first(nodes, self.impurity(nodes.counts))
        self._go_to(len(self.nodes_) if self.steps is None else self.steps)

    def grow(self, X: Floats, y: Ints, weights: Floats) -> list[Node]:
        """Again and again, split the leaf where that removes most impurity: points × gain."""
        nodes: list[Node] = []
        new = [Node(np.arange(len(X)))]
        while True:
            for leaf in new:
                if leaf.depth != self.max_depth:
                    rows, features = leaf.rows, range(X.shape[1])
                    leaf.split = self.splitter_.best(X[rows], y[rows], features, weights[rows])
            nodes += new
            leaves = [(node, node.split) for node in nodes if node.split and not node.children]
            if not leaves:
                return nodes
            removed = np.array([weights[leaf.rows].sum() * split.gain for leaf, split in leaves])
            leaf, split = leaves[first_least(-removed)]  # of tied leaves, the oldest
            new = leaf.divide(X, split, len(nodes))

    def impurity(self, counts: ArrayLike) -> Floats:
        return IMPURITIES[self.criterion](counts)

    @property
    def feature_importances_(self) -> Floats:
        return self._importances([self.nodes_], self.impurity)

    def _decide(self, X: Floats) -> Decision:
        nodes = self.nodes_
        if self.algorithm == "plain":
            leaves = np.array([path(nodes, x)[-1] for x in X], dtype=np.intp)
        else:
            (leaves,) = nodes.leaves(X, nodes.roots)
        return self.decide_by_shares(shares(nodes.counts[leaves]))

    def training_loss(self, X: Floats, y: Ints) -> float:
        """The leaves' impurity, each weighted by its share of the training points."""
        leaves = self.nodes_.counts[self.nodes_.is_leaf]
        return float(np.average(self.impurity(leaves), weights=leaves.sum(axis=1)))

    def _go_to(self, steps: int) -> Self:
        self.nodes_ = self.nodes_.after(steps)
        self.steps_taken_ = int(np.count_nonzero(self.nodes_.branches))
        return self

"""A random forest: many decision trees, made to differ, and the mean of their votes.

A deep tree follows its sample's noise. Trees that differ follow different noise, which their mean
evens out. Two kinds of chance make them differ:

- each is grown on a bootstrap sample, n points drawn from the n with replacement;
- each split may choose from only √L of the L features, drawn afresh.

Otherwise each is grown as in `tree.py`, by the Gini impurity.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.models.decision import Decision, one_hot
from boundary_lab.models.stepwise import Steps
from boundary_lab.models.tree import (
    MaxDepth,
    Node,
    Split,
    Splitter,
    TreeModel,
    gini,
    path,
    questions,
    shares,
)
from boundary_lab.numerics.repeats import row_order
from boundary_lab.numerics.trees.forest_draws import (
    Keys,
    bootstraps,
    child_keys,
    feature_orders,
    root_keys,
)
from boundary_lab.numerics.trees.forest_votes import Votes
from boundary_lab.numerics.trees.growth import Grower
from boundary_lab.numerics.trees.nodes import Nodes, joined
from boundary_lab.numerics.weights import uneven


def squared_error(shares: Floats, y: Ints) -> float:
    """The mean of Σᵢ (shareᵢ − yᵢ)², where yᵢ is 1 for the true class. For one tree on its own
    sample, this is the Gini impurity of its leaves."""
    return float(np.sum((shares - one_hot(y, shares.shape[1])) ** 2) / len(y))


@dataclass(eq=False)
class RandomForestClassifier(TreeModel):
    """A random forest. It also takes the options of `Classifier`.

    trees: how many vote.
    max_depth: the most questions that a tree asks about one point. By default there is no limit.
    seed: of the samples and of the draws of features.
    steps: stop after so many trees.
    algorithm: "plain" runs `grow` and `path` for each tree. "quick" gives the same, many at once.
    """

    trees: Annotated[int, Field(ge=1, le=500)] = 50
    max_depth: MaxDepth = None
    seed: Annotated[int, Field(ge=0, le=2**32 - 1)] = 1
    steps: Steps = None
    algorithm: Literal["quick", "plain"] = "quick"

    def _fit(self, X: Floats, y: Ints) -> None:
        n, features = X.shape
        # Drawing from the sorted rows makes the order that they came in irrelevant.
        rows = row_order(X, y)
        draws = bootstraps(self.sample_weight_[rows], self.seed)
        # How often each tree drew each point. A byte holds that, unless the point is heavy.
        count_type = np.uint8 if uneven(self.sample_weight_) is None else np.uint32
        self.samples_ = np.empty((self.trees, n), dtype=count_type)
        for sample in self.samples_:
            sample[:] = np.bincount(rows[next(draws)], minlength=n)

        self.splitter_ = Splitter(questions(self.preparation_), len(self.classes_))
        self.features_per_split_ = math.isqrt(features)
        keys = root_keys(self.seed, self.trees)
        if self.algorithm == "plain":
            trees = [
                Nodes.of(self.grow(X, y, np.arange(n).repeat(sample), key), y)
                for sample, key in zip(self.samples_, keys[:, None], strict=True)
            ]
        else:
            grower = Grower(X, y, self.splitter_.asks, self.max_depth)
            trees = grower.forest(self.samples_, self.features_per_split_, keys)
        self.votes_ = Votes(joined(trees), features)
        self._go_to(self.trees if self.steps is None else self.steps)

    def grow(self, X: Floats, y: Ints, sample: Ints, root_key: Keys) -> list[Node]:
        """One tree, level by level. Each node has a key, which is the seed of its own draw."""
        nodes, keys = [Node(sample)], [root_key]
        for node, key in zip(nodes, keys, strict=True):  # which grow as they are read
            if node.depth == self.max_depth:
                break
            if split := self.best_of_a_draw(X[node.rows], y[node.rows], key):
                nodes += node.divide(X, split, len(nodes))
                keys += list(child_keys(key)[:, None])
        return nodes

    def best_of_a_draw(self, X: Floats, y: Ints, key: Keys) -> Split | None:
        """The best split by √L random features. If they have none, more are drawn, one by one."""
        (shuffled,) = feature_orders(key, X.shape[1]).tolist()
        drawn, rest = shuffled[: self.features_per_split_], shuffled[self.features_per_split_ :]
        split = self.splitter_.best(X, y, drawn)
        while split is None and rest:
            split = self.splitter_.best(X, y, [rest.pop(0)])
        return split

    @property
    def nodes_(self) -> Nodes:
        """Of all its trees, one after another."""
        return self.votes_.nodes.trees(0, self.steps_taken_)

    @property
    def feature_importances_(self) -> Floats:
        trees = (self.votes_.nodes.trees(at, at + 1) for at in range(self.steps_taken_))
        return self._importances(trees, gini)

    def votes(self, X: Floats, *, out_of_bag: bool = False) -> Floats:
        """Each tree has one vote, which it divides as its leaf's points are divided.

        With `out_of_bag`, X is the training points, and only the trees that did not draw a point
        vote on it. It is new to them, so their error is a fair one.
        """
        if self.algorithm == "quick":
            return self.votes_.total(X, self.steps_taken_, self.samples_ if out_of_bag else None)
        votes = np.zeros((len(X), len(self.classes_)))
        for number, sample in enumerate(self.samples_):
            tree = self.nodes_.trees(number, number + 1)
            for row in np.flatnonzero(sample == 0) if out_of_bag else range(len(X)):
                votes[row] += shares(tree.counts[path(tree, X[row])[-1]])
        return votes

    def shares(self, X: Floats) -> Floats:
        """votes / trees. Before the first tree, all that is known is the classes' frequencies."""
        if not self.steps_taken_:
            return np.tile(self.frequencies_, (len(X), 1))
        return self.votes(X) / self.steps_taken_

    def _decide(self, X: Floats) -> Decision:
        return self.decide_by_shares(self.shares(X))

    def training_loss(self, X: Floats, y: Ints) -> float:
        return squared_error(self.shares(X), y)

    def stages(self, X: Floats, y: Ints, steps: list[int]) -> Iterator[tuple[Decision, float]]:
        """The votes of the first so many trees are a running total, so one pass gives them all."""
        for trees, votes in zip(steps, self.votes_.running_totals(X, steps), strict=True):
            own = votes / trees if trees else self.after(0).shares(X)
            yield self.decide_by_shares(own), squared_error(own, y)

    def _go_to(self, steps: int) -> Self:
        self.samples_ = self.samples_[:steps]
        self.steps_taken_ = len(self.samples_)
        return self

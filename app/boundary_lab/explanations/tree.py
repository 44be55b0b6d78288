"""The working of a decision tree: its nodes, the splits that it chose from, and their lines."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.tree_cells import TreeCells
from boundary_lab.explanations.tree_nodes import (
    MOST_LISTED,
    Asked,
    Node,
    NodeLister,
    Route,
    SplitNode,
    asked,
)
from boundary_lab.maps.window import Window
from boundary_lab.models.tree import DecisionTreeClassifier, answers, shares
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.trees.nodes import Asks
from boundary_lab.numerics.trees.splits import first_least

MOST_DRAWN = 1000
MOST_CANDIDATES = 30
# Up to so many values, points × features, a scene may be worked by hand.
MOST_VALUES_BY_HAND = 120


class Candidate(Asked):
    counts: Ints  #: A row for each branch, with its points of each class
    impurities: Floats  #: Of each branch
    impurity_after: float  #: Their mean, weighted by the points
    gain: float  #: The fall in impurity


class Choice(TypedDict):
    node: int  #: The split's id
    tried: int  #: How many questions were
    candidates: list[Candidate]  #: All of those, or of more than 30 each feature's best


class Working(Route):
    #: The leaf's low and high along each of `axes`, with null for no end. Along categories it has a
    #: pair for each run of bands. It is null with principal components.
    cell: Sequence[Sequence[float | None]] | None
    prior_ratios: Floats  #: The factor that the priors put on each class's share


class Parameters(TypedDict):
    depth: int  #: That of the deepest leaf
    nodes: list[Node | SplitNode]  #: The first 999, those of `newest`, and their siblings
    newest: list[int] | None  #: With `steps`: the path to the newest split
    #: For every split if points × features is at most 120; otherwise for the first, or with `steps`
    #: the newest
    choices: list[Choice]


class TreeExplanation(Explanation[DecisionTreeClassifier]):
    overlay_titles = ("The splits", "The splits")

    def working(self, question: Question) -> Working:
        route = self._lister().route(query := self.preparation(question.query[None])[0])
        cell = None
        if not self.preparation.components:
            cell = TreeCells(self.model.nodes_, self.preparation, question.plane).around(query)
        return {**route, "cell": cell, "prior_ratios": self.fit.prior_ratios}

    def parameters(self) -> Parameters:
        lister, splits = self._lister(), self.model.nodes_.splits
        X = self.preparation(self.problem.points)
        if self.model.steps is None or not len(splits):
            nodes, newest, shown = lister.first(), None, splits[:1]
        else:
            route = lister.route(X[self._rows_in(X, splits[-1])[0]], MOST_LISTED)
            nodes, newest, shown = route["nodes"], route["path"][:-1], splits[-1:]
        if self.problem.points.size <= MOST_VALUES_BY_HAND:
            shown = splits
        return {
            "depth": int(self.model.nodes_.depth.max()),
            "nodes": nodes,
            "newest": newest,
            "choices": [self._choice(X, node) for node in shown.tolist()],
        }

    def overlays(self, window: Window) -> list[Overlay]:
        """Each split's lines, across its own node's cell. In a training, the newest stands out."""
        nodes = self.model.nodes_
        if self.preparation.components or not len(splits := nodes.splits):
            return []
        cells = TreeCells(nodes, self.preparation, window.slice, window)
        newest = -1 if self.model.steps is None else int(splits[-1])
        drawn = [one for one in islice(cells.lines(), MOST_DRAWN) if one[0] != newest]
        drawn += [(newest, line) for line in cells.lines_of(newest)] if newest >= 0 else []
        number = {node: at for at, node in enumerate(splits.tolist(), 1)}
        return [
            Overlay(
                shape="line" if node == newest else "faint line",
                name=f"Split {number[node]}",
                label=None,
                path=line,
            )
            for node, line in drawn
        ]

    def _lister(self) -> NodeLister:
        def labels(counts: Ints) -> Ints:
            return self.fit.for_all_classes(self.model.decide_by_shares(shares(counts))).labels

        return NodeLister(self.fit, self.model.nodes_, self.model.impurity, labels)

    def _choice(self, X: Floats, node: int) -> Choice:
        rows = self._rows_in(X, node)
        X, y = X[rows], self.fit.own_y[rows]
        by_feature = [self._candidates(X, y, feature) for feature in range(X.shape[1])]
        tried = sum(count for count, _, _ in by_feature)
        candidates = [
            one
            for _, every, best in by_feature
            for one in (best if tried > MOST_CANDIDATES else every)
        ]
        return Choice(node=node, tried=tried, candidates=candidates)

    def _candidates(
        self, X: Floats, y: Ints, feature: int
    ) -> tuple[int, list[Candidate], list[Candidate]]:
        """How many a feature has, all of them if they are few, and its best if it has any."""
        splitter = self.model.splitter_
        thresholds, counts = splitter.candidates(X, y, feature)
        if not (count := len(thresholds)):
            return 0, [], []
        after = [splitter.impurity_after(counts[own]) for own in batches(count, counts[0].size)]
        best = int(first_least(len(y) * np.concatenate(after)))
        listed = {
            at: self._candidate(X, feature, thresholds[at], counts[at])
            for at in (range(count) if count <= MOST_CANDIDATES else [best])
        }
        return count, list(listed.values()), [listed[best]]

    def _candidate(self, X: Floats, feature: int, threshold: float, counts: Ints) -> Candidate:
        splitter, asks = self.model.splitter_, self.model.splitter_.asks[feature]
        categories = np.unique(X[:, feature]) if asks == Asks.WHICH else np.empty(0)
        before, after = splitter.impurity(counts.sum(axis=0)), splitter.impurity_after(counts)
        return Candidate(
            **asked(self.preparation, feature, asks, threshold, categories),
            counts=self.fit.per_class(counts, 0),
            impurities=splitter.impurity(counts),
            impurity_after=float(after),
            gain=float(zero_if_cancelled(before - after, 1)),
        )

    def _rows_in(self, X: Floats, node: int) -> Ints:
        nodes, rows = self.model.nodes_, np.arange(len(X))
        for parent, child in pairwise(nodes.path_to(node)):
            values = X[rows, nodes.feature[parent]]
            given = answers(nodes.asks[parent], values, nodes.threshold[parent])
            rows = rows[given == nodes.answer[child]]
        return rows

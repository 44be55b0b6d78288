"""The working of a random forest: the trees' votes, single trees, and the out-of-bag error."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.explanations.base import Explanation, Overlay, Question
from boundary_lab.explanations.tree_nodes import (
    MOST_BESIDE_A_PATH,
    Node,
    NodeLister,
    Route,
    SplitNode,
)
from boundary_lab.maps.lines import border_lines, fit_lines
from boundary_lab.maps.tracer import RegionTracer
from boundary_lab.maps.window import Window
from boundary_lab.models.decision import zero_one_loss
from boundary_lab.models.forest import RandomForestClassifier
from boundary_lab.models.tree import gini, shares
from boundary_lab.numerics.trees.forest_votes import Votes
from boundary_lab.numerics.trees.nodes import Nodes

MOST_DRAWN = 3
# Fewer trees are drawn if together they would have more nodes than this.
_MOST_NODES_DRAWN = 1500


class OutOfBag(TypedDict):
    points: int  #: How many were judged: those that some tree did not draw
    wrong: int  #: How many of those are decided wrongly
    error: float  #: Their share
    rejected: float  #: The share that is not decided


class TreeRoute(Route):
    index: int  #: Which tree, from 0


class TreeTop(TypedDict):
    index: int  #: Which tree, from 0
    nodes: list[Node | SplitNode]  #: Its first 255


class Working(TypedDict):
    votes: Floats  #: Summed for each class
    prior_ratios: Floats  #: The factor that the priors put on those
    tree_votes: Floats  #: For each tree, its leaf's share of each class
    tree: TreeRoute | None  #: The tree `neighbour`; null at step 0


class Parameters(TypedDict):
    features_per_split: int  #: ⌊√L⌋
    leaves: Ints  #: How many each tree has
    depths: Ints  #: Of each tree
    drawn: Ints  #: The different points in each tree's sample
    out_of_bag: OutOfBag | None  #: Null if every tree drew every point
    importances: Floats | None  #: Per feature, not per input; null if no split gains anything
    tree: TreeTop | None  #: The newest; null at step 0


class ForestExplanation(Explanation[RandomForestClassifier]):
    overlay_titles = ("The newest trees' own thresholds", "The newest trees' own boundaries")

    def working(self, question: Question) -> Working:
        model, fit, trees = self.model, self.fit, self.model.steps_taken_
        query = self.preparation(question.query[None])
        votes = model.votes_.of_each_tree(query, trees)
        chosen = question.chosen(trees - 1, "tree")
        return {
            "votes": fit.per_class(votes[:, 0].sum(axis=0), 0),
            "prior_ratios": fit.prior_ratios,
            "tree_votes": fit.per_class(votes[:, 0], 0),
            "tree": {"index": chosen, **self._lister(chosen).route(query[0])} if trees else None,
        }

    def parameters(self) -> Parameters:
        model, nodes, newest = self.model, self.model.nodes_, self.model.steps_taken_ - 1
        return {
            "features_per_split": model.features_per_split_,
            "leaves": np.add.reduceat(nodes.is_leaf, nodes.roots, dtype=np.intp),
            "depths": np.maximum.reduceat(nodes.depth, nodes.roots),
            "drawn": np.count_nonzero(model.samples_, axis=1),
            "out_of_bag": self._out_of_bag(),
            "importances": self._importances(),
            "tree": {"index": newest, "nodes": self._lister(newest).first(MOST_BESIDE_A_PATH)}
            if newest >= 0
            else None,
        }

    def overlays(self, window: Window) -> list[Overlay]:
        nodes, overlays, size = self.model.nodes_, [], 0
        for index in reversed(range(self.model.steps_taken_)[-MOST_DRAWN:]):
            tree = nodes.trees(index, index + 1)
            if size and size + len(tree) > _MOST_NODES_DRAWN:
                break
            size += len(tree)
            overlays += [
                Overlay(shape="faint line", name=f"Tree {index + 1}", label=None, path=path)
                for path in self._boundaries(tree, window)
            ]
        return overlays

    def _lister(self, index: int) -> NodeLister:
        def labels(counts: Ints) -> Ints:
            return np.asarray(self.model.classes_[counts.argmax(axis=1)])

        return NodeLister(self.fit, self.model.nodes_.trees(index, index + 1), gini, labels)

    def _out_of_bag(self) -> OutOfBag | None:
        votes = self.model.votes(self.preparation(self.problem.points), out_of_bag=True)
        if not (judged := votes.any(axis=1)).any():
            return None
        decision = self.fit.for_all_classes(self.model.decide_by_shares(shares(votes[judged])))
        is_decided = decision.labels < len(self.problem.classes)
        wrong = int(np.sum(is_decided & (decision.labels != self.problem.y[judged])))
        points, rejected = len(is_decided), float(np.mean(~is_decided))
        return OutOfBag(points=points, wrong=wrong, error=wrong / points, rejected=rejected)

    def _importances(self) -> Floats | None:
        by_column = self.model.feature_importances_
        return by_column if by_column.any() else None

    def _boundaries(self, tree: Nodes, window: Window) -> list[Floats]:
        """Where the class with the most points in the leaf changes."""
        majority, preparation = tree.counts.argmax(axis=1), self.preparation
        if (cuts := preparation.cuts(tree.thresholds(preparation.width))) is None:
            return self._traced_boundaries(tree, window)

        def classify(rows: Floats) -> Ints:
            return np.asarray(majority[tree.leaves(preparation(rows), tree.roots)[0]])

        if window.dimensions == 2:
            return [line.path for line in border_lines(classify, window, cuts=cuts)]
        (along,), (low,), ((length,),) = window.plane.cuts(cuts), window.low, window.sides
        places = np.unique(np.asarray(along))
        places = places[(low < places) & (places < low + length)]
        ends = np.r_[low, places, low + length]
        labels = classify(window.plane.rows((ends[:-1] + ends[1:])[:, None] / 2))
        return list(places[np.diff(labels) != 0, None, None])

    def _traced_boundaries(self, tree: Nodes, window: Window) -> list[Floats]:
        """Splits of principal components are slanted, so the tree is mapped as a fit of its own."""
        alone = self.model.after(1)
        alone.votes_ = Votes(tree, self.preparation.width)
        alone.priors_, alone.loss_ = alone.frequencies_, zero_one_loss(len(alone.classes_))
        fit = replace(self.fit, model=alone, problem=replace(self.problem, reject=None))
        if window.dimensions == 2:
            return [line.path for line in fit_lines(fit, window)]
        ends = RegionTracer(fit, window).intervals().ends
        return list(window.coordinates(ends[1:-1, None])[:, None])

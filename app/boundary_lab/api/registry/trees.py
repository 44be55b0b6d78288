"""The entries of the decision tree and the random forest."""

import math
from dataclasses import replace

import numpy as np

from boundary_lab.api.classifier_spec import ClassifierSpec, Option, Section, Slider, Training
from boundary_lab.arrays import Floats
from boundary_lab.explanations.forest import ForestExplanation
from boundary_lab.explanations.tree import TreeExplanation
from boundary_lab.features.table import has_categories
from boundary_lab.fit import fit_to_points
from boundary_lab.models.forest import RandomForestClassifier
from boundary_lab.models.tree import DecisionTreeClassifier
from boundary_lab.numerics.trees.forest_votes import MOST_TABLE_FEATURES
from boundary_lab.numerics.trees.nodes import Nodes
from boundary_lab.problem import Problem
from boundary_lab.refusal import OptionError

# To try one feature on one point, at one level of a tree. The first tries bear numpy's overheads.
_SECONDS_PER_TRY = 1.6e-8
_FIRST_TRIES, _OVERHEAD_PER_TRY = 1e6, 4.4e-8
# To take one query down one level.
_SECONDS_PER_LEVEL = 6e-9
_BYTES_PER_NODE = 22
# The share of the points that a bootstrap sample holds.
_DRAWN = 1 - 1 / math.e

MAX_DEPTH = Option(
    "max_depth",
    "Max depth",
    "The most questions that a tree may ask about a point. With none, it goes on until each leaf"
    " holds one class.",
    slider=Slider(1, 15, 1),
    caption="depth {}",
)


def _seconds(points: float, features: int, max_depth: int | None, trees: int = 1) -> float:
    """If the splits are even. Noise makes a tree deeper, which shows only as it grows."""
    levels = min(math.log2(points + 1), max_depth or math.inf)
    tries = trees * points * (features + 1) * (levels + 1)
    return _SECONDS_PER_TRY * tries + _OVERHEAD_PER_TRY * min(tries, _FIRST_TRIES)


def _forest_seconds(
    model: RandomForestClassifier, points: int, features: int, classes: int
) -> float:
    return _seconds(_DRAWN * points, math.isqrt(features), model.max_depth, model.trees)


def _first_tree(model: RandomForestClassifier, problem: Problem) -> Nodes:
    """The others are about as large, and as deep."""
    first = replace(model, trees=1, steps=None)
    fit_to_points(first, problem)
    return first.nodes_


def _forest_query_seconds(model: RandomForestClassifier, problem: Problem, queries: int) -> float:
    """With a few numbers, as `reduce` often leaves, a table may answer at once."""
    is_small = problem.features <= MOST_TABLE_FEATURES and not has_categories(problem.columns)
    if is_small or model.reduce:
        return 0
    try:
        nodes = _first_tree(model, problem)
    except OptionError:  # the fit itself will be refused, with the cause
        return 0
    is_leaf = nodes.is_leaf
    depth = np.average(nodes.depth[is_leaf], weights=nodes.counts[is_leaf].sum(axis=1))
    trees = model.trees if model.steps is None else min(model.steps, model.trees)
    return _SECONDS_PER_LEVEL * float(depth) * trees * queries


def _tree_bytes(points: int, leaves: float, mixed_leaves: float, classes: int) -> float:
    """Its sample, its nodes with their counts, and the shares of its mixed leaves."""
    return points + 2 * leaves * (_BYTES_PER_NODE + 2 * classes) + 8 * classes * mixed_leaves


def _forest_bytes(model: RandomForestClassifier, points: int, features: int, classes: int) -> float:
    """If every point that is drawn gets a leaf of its own."""
    leaves = min(_DRAWN * points, 2 ** min(model.max_depth or 30, 30))
    return model.trees * _tree_bytes(points, leaves, min(leaves, _DRAWN * points / 2), classes)


def _measured_forest_bytes(model: RandomForestClassifier, problem: Problem) -> float:
    nodes = _first_tree(model, problem)
    leaves = nodes.counts[nodes.is_leaf]
    mixed = int(np.sum(np.count_nonzero(leaves, axis=1) > 1))
    return model.trees * _tree_bytes(len(problem.points), len(leaves), mixed, leaves.shape[1])


def _thresholds(model: DecisionTreeClassifier | RandomForestClassifier) -> list[Floats]:
    return model.nodes_.thresholds(model.preparation_.width)


_ONE_TREE = [
    Section("diagram", "Diagram"),
    Section("node", "One split, worked out", shows_errors=True),
    Section("splits", "List of splits", shows_errors=True),
]

TREE = ClassifierSpec(
    type="tree",
    title="Decision tree",
    family="Trees",
    description="Asks about one feature at a time, such as whether it is below a threshold.",
    model=DecisionTreeClassifier,
    options=[
        MAX_DEPTH,
        Option(
            "criterion",
            "Impurity",
            "How it measures the mixing of the classes, which each split makes as small as it can.",
            choices={"gini": "Gini", "entropy": "Entropy"},
            caption={"entropy": "entropy"},
        ),
        Option(
            "branches",
            "Branches",
            "Of a feature with categories it asks “is it this one?”, or has a branch for each"
            " category, as ID3 does. Numbers always split in two.",
            choices={"two": "Yes or no", "each": "Each category"},
            with_categories=True,
            caption={"each": "a branch for each category"},
        ),
        Option(
            "min_leaf",
            "Min leaf",
            "The fewest training points that a split may leave in any branch.",
            slider=Slider(1, 30, 1),
            advanced=True,
            caption="leaves of {} or more",
        ),
    ],
    swept_option="max_depth",
    comparisons={"Depth 1, 2, 4, any": [{"max_depth": one} for one in (1, 2, 4, None)]},
    explanation=TreeExplanation,
    sections=_ONE_TREE,
    training=Training("split", "The leaves' mean impurity"),
    fit_seconds=lambda model, points, features, _: _seconds(points, features, model.max_depth),
    advice="set a lower maximum depth, or use fewer points or features",
    smooth=False,
    cuts=_thresholds,
)

FOREST = ClassifierSpec(
    type="forest",
    title="Random forest",
    family="Trees",
    description="Many decision trees vote, each grown on a random sample of the points.",
    model=RandomForestClassifier,
    options=[
        Option(
            "trees",
            "Trees",
            "How many trees vote. More of them make the boundary steadier.",
            slider=Slider(1, 200, 1),
            caption="trees {}",
        ),
        MAX_DEPTH,
        Option(
            "seed",
            "Seed",
            "Another seed draws other samples and features, and so grows other trees.",
            advanced=True,
            caption="seed {}",
        ),
    ],
    swept_option="max_depth",
    comparisons={"1, 5, 50 trees": [{"trees": one} for one in (1, 5, 50)]},
    explanation=ForestExplanation,
    sections=[
        *_ONE_TREE,
        Section("out_of_bag", "Out-of-bag error", shows_errors=True),
        Section("importances", "Importances"),
    ],
    training=Training("tree", "The squared error of the votes"),
    fit_seconds=_forest_seconds,
    fit_bytes=_forest_bytes,
    measured_bytes=_measured_forest_bytes,
    query_seconds=_forest_query_seconds,
    advice="use fewer trees, a lower maximum depth or fewer points",
    smooth=False,
    cuts=_thresholds,
)

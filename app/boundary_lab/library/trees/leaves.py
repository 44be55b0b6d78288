"""The leaves of someone else's trees, as boxes in a slice.

The model's pipeline transforms a line along each axis. That turns a threshold into a place, if its
input rises or falls along that axis alone.
"""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.trees.reading import (
    Ensemble,
    Tree,
    in_double_precision,
    last_step,
    read_ensemble,
)
from boundary_lab.maps.window import Window
from boundary_lab.numerics.logarithms import log

# The trees' inputs are found at so many places along each axis, and are straight in between.
_KNOTS = 513
_MOST_INPUTS = 4096
_VALUES_AT_ONCE = 2**21


@dataclass(frozen=True)
class Leaves:
    boxes: Floats  # (4, leaves): left, bottom, right and top, in the unit square
    scores: Floats  # (leaves, classes)

    @property
    def at_origin(self) -> Ints:
        """One of each tree."""
        return np.flatnonzero((self.boxes[:2] == 0).all(axis=0))


def leaves_in(predictor: Predictor, window: Window) -> Leaves:
    """Raises some exception unless the model has trees whose tests run along the axes."""
    transformers, model = last_step(predictor.model)
    ensemble = read_ensemble(model, len(predictor.labels))
    if getattr(model, "n_features_in_", len(predictor.table.columns)) > _MOST_INPUTS:
        raise ValueError("the trees have too many inputs")

    def transform(X: Any) -> Floats:
        inputs = reduce(lambda X, step: step.transform(X), transformers, X)
        return np.asarray(inputs.toarray() if hasattr(inputs, "toarray") else inputs, dtype=float)

    # Along the bottom of the window, and then up its left side.
    unit = np.zeros((2 * _KNOTS, 2))
    unit[:_KNOTS, 0] = unit[_KNOTS:, 1] = np.linspace(0, 1, _KNOTS)
    places = window.coordinates(unit)
    inputs = predictor.call(transform, window.plane.rows(places)).reshape(2, _KNOTS, -1)
    knots = np.array([places[:_KNOTS, 0], places[_KNOTS:, 1]])

    sizes = np.cumsum([tree.values.size for tree in ensemble.trees]) // _VALUES_AT_ONCE
    groups = pairwise([*np.unique(sizes, return_index=True)[1], len(sizes)])
    parts = [_leaves(ensemble, slice(*group), inputs, knots, window) for group in groups]
    boxes = np.hstack([part.boxes for part in parts])
    leaves = Leaves(boxes, np.vstack([part.scores for part in parts]))
    if not ensemble.has_offsets:
        return leaves
    # The offsets are one more leaf, which fills the square. Any place tells them.
    place = boxes[2:, leaves.at_origin].min(axis=1) / 2
    row = window.queries(place[None])
    scores = predictor.scores_by_label(row)
    totals = log(predictor.probabilities(row)) if scores is None else scores
    offsets = totals[0] - leaves.scores[leaves.at_origin].sum(axis=0)
    return Leaves(np.column_stack([boxes, [0, 0, 1, 1]]), np.vstack([leaves.scores, offsets]))


def _leaves(
    ensemble: Ensemble, some: slice, inputs: Floats, knots: Floats, window: Window
) -> Leaves:
    """Of `some` of the trees, which go down together, a level at a time."""
    trees = ensemble.trees[some]
    nodes = Tree._make(map(np.concatenate, zip(*trees, strict=True)))
    sizes = np.array([len(tree.left) for tree in trees])
    roots = sizes.cumsum() - sizes
    is_leaf, owners = nodes.left <= 0, np.arange(len(trees)).repeat(sizes)
    axes, cuts, is_falling = _cuts(nodes, ensemble.is_single, inputs, knots, window)
    left, right = nodes.left + roots[owners], nodes.right + roots[owners]
    lower, upper = np.where(is_falling, right, left), np.where(is_falling, left, right)

    level, boxes = roots, np.repeat([[0.0], [0], [1], [1]], len(roots), axis=1)
    found: list[tuple[Ints, Floats]] = []
    while len(level):
        ends = is_leaf[level]
        found.append((level[ends], boxes.compress(ends, axis=1)))
        level, boxes = level[~ends], boxes.compress(~ends, axis=1)
        along, cut = axes[level] == [[0], [1]], cuts[level]
        below, above = boxes.copy(), boxes
        np.minimum(below[2:], cut, out=below[2:], where=along)
        np.maximum(above[:2], cut, out=above[:2], where=along)
        level, boxes = np.append(lower[level], upper[level]), np.hstack([below, above])
        is_seen = (boxes[0] < boxes[2]) & (boxes[1] < boxes[3])
        level, boxes = level[is_seen], boxes.compress(is_seen, axis=1)
    leaves, boxes = (np.hstack(part) for part in zip(*found, strict=True))
    return Leaves(boxes, nodes.values[leaves] * ensemble.weights[some][owners[leaves]])


def _cuts(
    nodes: Tree, is_single: bool, inputs: Floats, knots: Floats, window: Window
) -> tuple[Ints, Floats, Bools]:
    """For each node: its axis, its place along that, and whether its left child lies above it.
    A test that all the window passes, or fails, has its place beyond an end of the first axis."""
    fixed = inputs[0, 0]
    moves = (inputs != fixed).any(axis=1) & ~np.isnan(fixed)  # (axes, inputs)
    feature, threshold = nodes.feature.clip(0), nodes.threshold
    threshold = in_double_precision(threshold) if is_single else threshold
    passes = np.where(np.isnan(fixed)[feature], nodes.gaps_go_left, fixed[feature] <= threshold)
    cuts, signs = np.where(passes, np.inf, -np.inf), np.ones(len(fixed))
    for axis, moving in zip(*moves.nonzero(), strict=True):
        values = inputs[axis, :, moving]
        signs[moving] = sign = np.sign(values[-1] - values[0])
        if moves[:, moving].all() or not (sign * np.diff(values) > 0).all():
            raise ValueError("an input neither rises nor falls along one axis alone")
        own = np.flatnonzero((feature == moving) & (nodes.left > 0))
        places = np.interp(sign * threshold[own], sign * values, knots[axis], -np.inf, np.inf)
        cuts[own] = window.unit_cuts([places, places])[axis]
    return moves[1].astype(np.intp)[feature], cuts, (signs < 0)[feature]

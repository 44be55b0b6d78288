"""A boundary that was drawn by hand, as a classifier, so that it is judged like any other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.models.base import Classifier, Rows
from boundary_lab.models.decision import Decision, from_labels, zero_one_loss


@dataclass(frozen=True)
class Line:
    path: Floats  # (vertices, 2)
    label: int
    takes_left: bool  # the side that gets `label`


@dataclass(eq=False)
class DrawnClassifier(Classifier):
    """A place gets the label of the first line that takes its side, or else `rest`."""

    lines: Sequence[Line]
    rest: int
    axes: Sequence[int]
    classes: int

    def __post_init__(self) -> None:
        self.classes_, self.loss_ = np.arange(self.classes), zero_one_loss(self.classes)

    def decide(self, X: Rows) -> Decision:
        return from_labels(self.labels_at(self._read(X)[:, list(self.axes)]), self.classes)

    def labels_at(self, places: Floats) -> Ints:
        labels = np.full(len(places), self.rest)
        for line in reversed(self.lines):
            checkpoint()
            labels[is_on_left(line.path, places) == line.takes_left] = line.label
        return labels


def is_on_left(path: Floats, places: Floats) -> Bools:
    """Of a path whose ends run straight on for ever. The inside of a loop counts as its left.

    From each place, look back parallel to the first edge. Far back, the side is that of the first
    edge's line, and it changes with every other edge that is crossed on the way there.
    """
    edges, is_loop = np.diff(path, axis=0), np.array_equal(path[0], path[-1])
    heights, levels = _cross(edges[0], path - path[0]), _cross(edges[0], places - path[0])
    if not is_loop:
        # A last edge that is parallel to the first is taken to veer away from it.
        heights[-1] = np.copysign(np.inf, _cross(edges[0], edges[-1]) or heights[-1] or 1)
    left = (levels > 0) & (not is_loop)
    for at, edge in enumerate(edges):
        ends_above = heights[at + 1] >= levels
        spanned = np.flatnonzero((heights[at] >= levels) != ends_above)
        left[spanned] ^= (_cross(edge, places[spanned] - path[at]) < 0) == ends_above[spanned]
    return left


def _cross(a: Floats, b: Floats) -> Floats:
    """Above 0 where `b` points to the left of `a`."""
    return np.asarray(a[0] * b[..., 1] - a[1] * b[..., 0])

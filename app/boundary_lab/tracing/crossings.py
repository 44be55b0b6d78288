"""A *crossing* is a point on an edge of the grid where the label changes."""

import math
from dataclasses import dataclass, field

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.tracing.grid import Grid
from boundary_lab.tracing.tiling import Labeller


@dataclass(frozen=True)
class Crossings:
    """An edge has one, or two if a band of a third label passes between its nodes."""

    nodes: Ints  # the left or lower end of each one's edge
    upright: Bools  # whether that edge runs up, and not to the right
    before: Ints  # the label on the side of that end
    after: Ints
    shares: Floats  # how far along the edge it is; never 0 or 1
    # The label at the centre of each *saddle*, a cell whose corners alternate between two labels.
    centres: dict[int, int] = field(default_factory=dict)

    def positions(self, grid: Grid) -> Floats:
        """Shape (2, crossings)."""
        steps = np.array([~self.upright, self.upright]) / grid.size
        positions: Floats = grid.positions(self.nodes).T + self.shares * steps
        return positions


def midpoints(grid: Grid) -> Crossings:
    """A crossing in the middle of each edge whose nodes disagree."""
    labels, stride = grid.labels, grid.stride
    to_right = labels[:-1] != labels[1:]
    to_right[grid.size :: stride] = False
    level, upright = to_right.nonzero()[0], (labels[:-stride] != labels[stride:]).nonzero()[0]
    nodes, ends = np.concatenate([level, upright]), np.concatenate([level + 1, upright + stride])
    before, after = labels[nodes].astype(np.intp), labels[ends].astype(np.intp)
    is_upright = np.arange(len(nodes)) >= len(level)
    return Crossings(nodes, is_upright, before, after, np.full(len(nodes), 0.5))


def saddles(grid: Grid, crossings: Crossings) -> tuple[Ints, Floats]:
    """The saddles' cells, and their centres, shaped (2, saddles)."""
    cells, labels = crossings.nodes, grid.labels
    alternate = ~crossings.upright & (cells < grid.size * grid.stride)
    alternate &= labels.take(cells + grid.stride, mode="clip") == crossings.after
    alternate &= labels.take(cells + (grid.stride + 1), mode="clip") == crossings.before
    return cells[alternate], grid.positions(cells[alternate]).T + 0.5 / grid.size


def locate(grid: Grid, found: Crossings, precision: float) -> Crossings:
    """From the `midpoints` to the true crossings, each to within `precision`."""
    cells, middles = saddles(grid, found)
    centres: dict[int, int] = {}

    def classify(points: Floats) -> Ints:
        """The saddles' centres go along with the first call, which saves one of their own."""
        if len(centres) == len(cells):
            return grid.classify(points)
        labels = grid.classify(np.concatenate([points.T, middles], axis=1).T)
        centres.update(zip(cells.tolist(), labels[len(points) :].tolist(), strict=True))
        return labels[: len(points)]

    starts, steps = grid.positions(found.nodes).T, np.array([~found.upright, found.upright])
    rounds = max(2, math.ceil(-math.log2(precision * grid.size)))
    edges, before, after, shares = bisect(
        classify, starts, steps / grid.size, found.before, found.after, rounds
    )
    return Crossings(found.nodes[edges], found.upright[edges], before, after, shares, centres)


def bisect(
    classify: Labeller, starts: Floats, steps: Floats, before: Ints, after: Ints, rounds: int
) -> tuple[Ints, Ints, Ints, Floats]:
    """Search edges whose two ends have the labels `before` and `after`. `starts` and `steps` are
    shaped (dimensions, edges). Gives each crossing's edge, its two labels, and its share.

    Where a third label turns up, the search splits in two, one for each side of its band. So a
    band between two regions stays whole even if it is far thinner than a cell.
    """
    count = len(before)
    edges, shares = np.arange(count), np.full(count, 0.5)
    for level in range(rounds if count else 0):
        labels, step = classify((starts + shares * steps).T), 0.25 / 2**level
        is_before = labels == before
        third = (~is_before & (labels != after)).nonzero()[0]
        # The searches that were added look for the far side of a band, whatever is in it.
        is_before[third[third >= count]] = True
        shares += (2 * step) * is_before - step
        split = third[np.bincount(edges)[edges[third]] == 1] if len(third) else third
        if len(split):
            added, rows = len(edges), np.concatenate([np.arange(len(edges)), split])
            edges, before, after, shares = edges[rows], before[rows], after[rows], shares[rows]
            starts, steps = starts.take(rows, axis=1), steps.take(rows, axis=1)
            after[split] = before[added:] = labels[split]
            shares[added:] += 2 * step
    return edges, before, after, shares

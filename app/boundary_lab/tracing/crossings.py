"""A *crossing* is a point on an edge of the grid where the label changes."""

from dataclasses import dataclass

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.tracing.grid import Grid


@dataclass(frozen=True)
class Crossings:
    """An edge has one, or two if a band of a third label passes between its nodes."""

    nodes: Ints  # the left or lower end of each one's edge
    upright: Bools  # whether that edge runs up, and not to the right
    before: Ints  # the label on the side of that end
    after: Ints
    shares: Floats  # how far along the edge it is; never 0 or 1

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


def bisect(grid: Grid, precision: float) -> Crossings:
    """The crossings, each to within `precision`.

    Where a third label turns up, the search splits in two, one for each side of its band. So a
    band between two regions stays whole even if it is far thinner than a cell.
    """
    found = midpoints(grid)
    nodes, upright, before, after, shares = vars(found).values()
    if not len(nodes):
        return found
    starts, steps = grid.positions(nodes).T, np.array([~upright, upright]) / grid.size
    # Which searches still have their edge to themselves, and which look for a band's far side.
    alone, is_far_side = np.ones(len(nodes), dtype=bool), np.zeros(len(nodes), dtype=bool)
    for level in range(max(2, int(np.ceil(-np.log2(precision * grid.size))))):
        labels = grid.classify((starts + shares * steps).T)
        is_before, is_third = labels == before, (labels != before) & (labels != after)
        step = 0.25 / 2**level
        shares += np.where(is_before | (is_third & is_far_side), step, -step)
        split = (is_third & alone).nonzero()[0]
        if len(split):
            # Each of these keeps its band's near side, and a copy of it takes the far side.
            alone[split] = False
            count, rows = len(nodes), np.concatenate([np.arange(len(nodes)), split])
            nodes, upright, before, after, shares, alone, is_far_side = (
                one[rows] for one in (nodes, upright, before, after, shares, alone, is_far_side)
            )
            starts, steps = starts.take(rows, axis=1), steps.take(rows, axis=1)
            after[split] = before[count:] = labels[split]
            shares[count:] += 2 * step
            is_far_side[count:] = True
    return Crossings(nodes, upright, before, after, shares)

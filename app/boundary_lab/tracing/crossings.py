"""A *crossing* is a point on an edge of the grid where the label changes."""

import math
from dataclasses import dataclass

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


def locate(grid: Grid, precision: float) -> Crossings:
    """The crossings, each to within `precision`."""
    found = midpoints(grid)
    starts, steps = grid.positions(found.nodes).T, np.array([~found.upright, found.upright])
    rounds = max(2, math.ceil(-math.log2(precision * grid.size)))
    edges, before, after, shares = bisect(
        grid.classify, starts, steps / grid.size, found.before, found.after, rounds
    )
    return Crossings(found.nodes[edges], found.upright[edges], before, after, shares)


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
        shares += np.where(is_before, step, -step)
        split = third[np.bincount(edges)[edges[third]] == 1] if len(third) else third
        if len(split):
            edges, shares = np.append(edges, split), np.append(shares, shares[split] + 2 * step)
            starts, steps = (np.hstack([one, one[:, split]]) for one in (starts, steps))
            before, after = np.append(before, labels[split]), np.append(after, after[split])
            after[split] = labels[split]
    return edges, before, after, shares

"""Drops the vertices that a border can do without, and never lets two borders meet.

A border moves by at most a sixth of a cell, and the grid shows where another one is that near.
Those stretches stay as they are, which is far quicker than searching for clashes afterwards.
"""

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.tracing.borders import Lines, find_borders
from boundary_lab.tracing.crossings import Crossings
from boundary_lab.tracing.grid import Grid


def simple_borders(grid: Grid, crossings: Crossings, tolerance: float) -> Lines:
    """No border moves by more than `tolerance`."""
    lines, numbers = find_borders(grid, crossings)
    tolerance = min(tolerance, 1 / (6 * grid.size))
    # Junctions and corners have the numbers after the crossings'.
    crowded = np.append(_crowded(grid, crossings, 3 * tolerance), False).take(numbers, mode="clip")
    # A segment stays if either of its ends is crowded, and so does the gap between two lines.
    stays = crowded[:-1] | crowded[1:] | lines.is_last[:-1]
    keep = np.ones(len(numbers), dtype=bool)
    keep[1:-1] = stays[:-1] | stays[1:]
    # A loop's two ends make no chord, so it is first cut in half.
    lasts = lines.is_last.nonzero()[0]
    firsts = np.append(0, lasts[:-1] + 1)
    keep[((firsts + lasts) // 2)[numbers[firsts] == numbers[lasts]]] = True
    _douglas_peucker(lines.points, keep, tolerance)
    return Lines(lines.points.compress(keep, axis=1), lines.is_last[keep], lines.links)


def _crowded(grid: Grid, crossings: Crossings, reach: float) -> Bools:
    """The crossings that may have another border within `reach`.

    That one is in the same cell, which then has more than two crossings. Or else it is just
    beyond the nearer node of the edge, and so crosses the next edge or is the edge of the square.
    """
    nodes, upright, shares = crossings.nodes, crossings.upright, crossings.shares
    cells = np.array([nodes, nodes - np.where(upright, 1, grid.stride)])
    counts = np.zeros(len(grid.labels) + grid.stride, dtype=np.uint8)  # also for cells outside
    np.add.at(counts, cells.ravel(), np.uint8(1))
    in_own_cell, in_other_cell = counts[cells] > 2

    step: Ints = np.where(upright, grid.stride, 1)
    is_far = shares > 0.5
    nearer = nodes + step * is_far
    beyond = grid.labels.take(nearer + np.where(is_far, step, -step), mode="clip")
    along = np.where(upright, nearer // grid.stride, nearer % grid.stride)
    is_squeezed = (beyond != grid.labels[nearer]) | (along == 0) | (along == grid.size)
    is_near = np.abs(shares - is_far) < reach * grid.size
    return np.asarray(in_own_cell | in_other_cell | (is_squeezed & is_near))


def _douglas_peucker(points: Floats, keep: Bools, tolerance: float) -> None:
    """Between each two kept vertices, also keep the furthest one, until none is too far."""
    x, y = points
    # Sharp corners would be kept anyway, and starting from them saves some rounds.
    dx, dy = x[2:] - x[:-2], y[2:] - y[:-2]
    bends = dx * (y[1:-1] - y[:-2]) - dy * (x[1:-1] - x[:-2])
    keep[1:-1] |= bends * bends > (2 * tolerance) ** 2 * (dx * dx + dy * dy)

    kept = keep.nonzero()[0]
    has_more = kept[1:] > kept[:-1] + 1
    starts, ends = kept[:-1][has_more], kept[1:][has_more]
    while len(starts):
        counts = ends - starts
        firsts = counts.cumsum() - counts
        between = (starts - firsts).repeat(counts)
        between += np.arange(len(between))
        x0, y0 = x[starts], y[starts]
        dx, dy = x[ends] - x0, y[ends] - y0
        # The distance from the chord, times the chord's length.
        a, b, c = np.array([dx, dy, dx * y0 - dy * x0]).repeat(counts, axis=1)
        offsets = np.abs(a * y[between] - b * x[between] - c)
        largest = np.maximum.reduceat(offsets, firsts)
        too_far = largest * largest > tolerance**2 * (dx * dx + dy * dy)
        at_largest = (offsets == largest.repeat(counts)).nonzero()[0]
        furthest = between[at_largest[at_largest.searchsorted(firsts[too_far])]]
        keep[furthest] = True
        starts = np.concatenate([starts[too_far], furthest])
        ends = np.concatenate([furthest, ends[too_far]])

"""How far to double the grid, and which of its cells to split."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace
from boundary_lab.tracing.grid import Grid
from boundary_lab.tracing.tiling import Labeller

# Small regions tend to lie near a jagged boundary, so a grid this coarse splits cells beside it.
SEARCHED_WIDELY = 64
# The grid gets this fine, and then goes on while it keeps finding more boundary. It stops one
# doubling short only for long facets, which bring next to nothing new.
USUAL = 256
# A resolved boundary crosses twice as many cells after a doubling. More means missed detail.
SETTLED_GROWTH = 2.12
# Facets bring a little more at any size, and what a finer grid misses covers less of the view.
SETTLED_GROWTH_IF_FACETED = {128: 2.05, 256: 2.2, 512: 2.35}
# For each size that the grid can reach, the most boundary cells that are worth splitting for it.
MOST_CELLS_TO_SPLIT = {256: 40_000, 512: 40_000, 1024: 30_000}
# Slivers are chased further, if the labels are cheap.
MOST_CELLS_TO_SPLIT_IF_SMOOTH = MOST_CELLS_TO_SPLIT | {2048: 8_000, 4096: 8_000}

# Finding a boundary cell, and then the crossing in it, takes at least so many labels.
LABELS_PER_CELL = 4


def refine(classify: Labeller, seeds: Floats, known: Ints | None, smooth: bool) -> Grid:
    """A grid in which every cell whose corners disagree has all four of them classified.

    `seeds`, shaped (seeds, 2), are points where a region too small for the coarse grid may be.
    Their labels may be `known`, and after them those of the `first_nodes`.
    """
    grid, pace = Grid(classify), Pace()
    return refine_further(grid, *grid.begin(seeds, known), smooth, pace)


def refine_fully(classify: Labeller, seeds: Floats, size: int) -> Grid:
    """The same, but with `size` cells a side, unless the boundary is far too long for that."""
    grid, pace = Grid(classify), Pace()
    seeds, seed_labels = grid.begin(seeds)
    while True:
        cells = grid.cells_to_split(seeds, seed_labels)
        is_last = 2 * grid.size == size or 2 * len(cells) > MOST_CELLS_TO_SPLIT[1024]
        pace.expect(grid.labels_asked, LABELS_PER_CELL * len(cells))
        # Neighbours are split too, but for the last two doublings.
        nodes = grid.split(cells, reach=3 if 8 * grid.size <= size else 1)
        if is_last:
            # Beyond the data a sliver runs on for ever, so it crosses the edge of the square.
            grid.follow(grid.visit(np.concatenate([nodes, grid.rim()])))
            return grid
        grid.visit(nodes)


def refine_further(grid: Grid, seeds: Floats, seed_labels: Ints, smooth: bool, pace: Pace) -> Grid:
    most_cells = MOST_CELLS_TO_SPLIT_IF_SMOOTH if smooth else MOST_CELLS_TO_SPLIT
    settled_growth = {} if smooth else SETTLED_GROWTH_IF_FACETED

    mixed, hiding = grid.mixed_cells(), grid.cells_hiding(seeds, seed_labels)
    unresolved, growth = True, 2.0
    while True:
        before = len(mixed)
        # The boundary cells at least double with the grid, which doubles at least once more. If
        # they grew by more last time, there is about that much more to find.
        final_cells = int(before * max(2, USUAL // grid.size) * growth / 2)
        pace.expect(grid.labels_asked, LABELS_PER_CELL * final_cells)
        reach = 3 if unresolved and grid.size <= SEARCHED_WIDELY else 1
        changed = grid.visit(grid.split(np.concatenate([mixed, hiding]), reach))
        settled = settled_growth.get(grid.size, SETTLED_GROWTH) * before
        may_stop = grid.size >= USUAL or (
            grid.size in settled_growth and len(grid.mixed_cells()) <= settled
        )
        if may_stop:
            grid.follow(changed)
        mixed, hiding = grid.mixed_cells(), grid.cells_hiding(seeds, seed_labels)
        unresolved = len(mixed) > settled
        growth = min(max(len(mixed) / max(before, 1), 2), 4)
        if not may_stop:
            continue
        if smooth or grid.size < USUAL or len(mixed) < 4 * USUAL:
            unresolved = unresolved or len(hiding) > 0 or grid.pinched(mixed)
        if not unresolved or len(mixed) >= most_cells.get(2 * grid.size, 0):
            return grid

"""The region tracer for a function with a high price on each call.

A forest spends as long on starting a call as on some thousands of labels, and following each of
its many slivers to the end would take dozens of calls. But they run along the axes, so one call
can look along them all.
"""

from dataclasses import replace

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace
from boundary_lab.tracing.crossings import Crossings, locate, midpoints, saddles
from boundary_lab.tracing.grid import COARSEST, Grid, nudged
from boundary_lab.tracing.polygons import FACETED_PRECISION, ROUGH_PRECISION, tile_smoothly
from boundary_lab.tracing.refining import SETTLED_GROWTH, refine_further
from boundary_lab.tracing.tiling import Labeller, Tiling

# A boundary that is shorter than this many sides of the square has few slivers to follow.
_LONG = 2.5
# A boundary with no favoured direction has a straight share of 0.41 on any grid. A forest's is
# higher, and rises on a finer grid, which resolves its small steps.
_MOSTLY_STRAIGHT, _STRAIGHTER_IF_FOREST = 0.5, 0.06
# A plain boundary needs no finer grid than this, unless it is as straight as a few boxes are, whose
# corners would be cut. Until then, it may hide a seed for so many of its cells.
_PLAIN_SIZE, _BOXES, _FEW_HIDDEN = 128, 0.7, 0.03
# Up to this many edges along a straight piece of boundary share one search for their crossing.
_RUN = 4
_DIRECTIONS = np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])


def trace_in_few_calls(
    classify: Labeller, seeds: Floats, known: Ints | None = None, *, is_rough: bool = False
) -> Tiling:
    """As `polygons.trace`. A rough one takes four calls, and follows no sliver to its end."""
    grid, pace = Grid(lambda points: classify(nudged(points))), Pace()
    seeds, seed_labels = grid.begin(seeds, known)

    def split(reach: int) -> Ints:
        return grid.split(grid.cells_to_split(seeds, seed_labels), reach)

    def is_plain(cells_before: float, hidden_share: float) -> bool:
        """Whether the boundary is a few curves, in which a finer grid finds nothing new."""
        cells = grid.mixed_cells()
        return (
            len(cells) <= SETTLED_GROWTH * cells_before
            and len(grid.cells_hiding(seeds, seed_labels)) <= hidden_share * len(cells)
            and not grid.pinched(cells)
            and _straight_share(grid) < _BOXES
        )

    coarse = grid.cells_to_split(seeds, seed_labels)
    cells_before = np.inf
    while not is_rough and is_plain(cells_before, _FEW_HIDDEN * (grid.size < _PLAIN_SIZE)):
        if grid.size == _PLAIN_SIZE:
            return _tile_closely(grid)
        cells_before = len(grid.mixed_cells())
        changed = grid.visit(split(reach=2 if grid.size == COARSEST else 1))
        if grid.size == _PLAIN_SIZE:
            grid.follow(changed)

    # Small regions tend to lie near a jagged boundary, so search all round its coarse cells.
    while grid.size < _PLAIN_SIZE:
        grid.double()
    rows, columns = 4 * np.array(np.divmod(coarse, COARSEST + 1)) + 2
    grid.visit(grid.around(rows * grid.stride + columns, reach=4))
    if is_rough:
        grid.visit(split(reach=2))
        return tile_smoothly(grid, _locate_in_one_call(grid, ROUGH_PRECISION, 1), ROUGH_PRECISION)
    straight = _straight_share(grid)
    if straight < _MOSTLY_STRAIGHT or len(grid.mixed_cells()) < _LONG * grid.size:
        refine_further(grid, seeds, seed_labels, False, pace)
        return _tile_closely(grid)

    # Beyond the data a tree's slivers run on for ever, so they cross the edge of the square.
    changed = grid.visit(np.concatenate([split(reach=1), grid.rim()]))
    grid.visit(_rays(grid, changed))
    changed = grid.visit(split(reach=1))
    # A forest has ever more slivers, each thinner than the last, so the search stops here.
    if _straight_share(grid) >= straight + _STRAIGHTER_IF_FOREST:
        # If some are so thin that they still hide a seed, those just found are worth a call.
        if len(grid.cells_hiding(seeds, seed_labels)):
            grid.visit(np.concatenate([_rays(grid, changed), grid.around(changed, 1)]))
        return tile_smoothly(grid, _locate_in_one_call(grid, ROUGH_PRECISION), ROUGH_PRECISION)
    # Among a few boxes or curves, a sliver that stopped short would stand out.
    while len(changed):
        changed = grid.visit(np.concatenate([_rays(grid, changed), grid.around(changed, 3)]))
    return _tile_closely(grid)


def _tile_closely(grid: Grid) -> Tiling:
    return tile_smoothly(grid, locate(grid, midpoints(grid), FACETED_PRECISION), FACETED_PRECISION)


def _straight_share(grid: Grid) -> float:
    """Of the cells on the boundary, those that it crosses from one side to the opposite one."""
    a, b, c, d = grid.labels[grid.corners(grid.mixed_cells())]
    return np.count_nonzero(((a == b) & (c == d)) | ((a == d) & (b == c))) / max(len(a), 1)


def _rays(grid: Grid, changed: Ints) -> Ints:
    """The nodes straight ahead, wherever a changed label runs on into one that was inherited."""

    def nodes_at(places: Ints) -> Ints:
        rows, columns = np.moveaxis(places.clip(0, grid.size), -1, 0)
        nodes: Ints = rows * grid.stride + columns
        return nodes

    places, labels = np.stack(np.divmod(changed, grid.stride), axis=1), grid.labels[changed]
    behind, ahead = (nodes_at(places + side * _DIRECTIONS[:, None]) for side in (-1, 1))
    runs_on = grid.classified[behind] & (grid.labels[behind] == labels)
    runs_on &= ~grid.classified[ahead] & (grid.labels[ahead] != labels)
    directions, starts = np.nonzero(runs_on)
    distances = np.arange(grid.stride)[:, None, None]
    return nodes_at(places[starts] + distances * _DIRECTIONS[directions]).ravel()


def _locate_in_one_call(grid: Grid, precision: float, run: int = _RUN) -> Crossings:
    """As `locate`, but it tries every place along an edge at once."""
    crossings = midpoints(grid)
    starts, along = crossings.nodes, np.where(crossings.upright, grid.stride, 1)
    ends = starts + along
    across = grid.stride + 1 - along
    # The parallel edge at the start of each run stands in, if its two labels are the same.
    firsts = starts - (starts // across % grid.stride) % run * across
    labels = grid.labels
    is_run = (labels[firsts] == labels[starts]) & (labels[firsts + along] == labels[ends])
    sources = np.where(is_run, firsts, starts)
    _, searched, search = np.unique(
        2 * sources + (along > 1), return_index=True, return_inverse=True
    )

    parts = round(1 / (precision * grid.size))
    step = (grid.positions(ends) - grid.positions(starts)) / parts
    places = grid.positions(sources[searched]) + np.arange(1, parts)[:, None, None] * step[searched]
    cells, middles = saddles(grid, crossings)
    central, found = np.split(
        grid.classify(np.concatenate([middles.T, places.reshape(-1, 2)])), [len(cells)]
    )
    passed = (found.reshape(parts - 1, -1) == labels[starts[searched]]).sum(axis=0)
    centres = dict(zip(cells.tolist(), central.tolist(), strict=True))
    return replace(crossings, shares=(passed[search] + 0.5) / parts, centres=centres)

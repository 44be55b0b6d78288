"""The region tracer for a function that may be far too slow for the others, as plain loops are."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import cpu_seconds
from boundary_lab.tracing.crossings import locate, midpoints
from boundary_lab.tracing.grid import Grid, nudged
from boundary_lab.tracing.polygons import ROUGH_PRECISION, tile_smoothly
from boundary_lab.tracing.tiling import Labeller, Tiling

_FIRST_SIZE, _LAST_SIZE = 12, 192
_MOST_SEEDS = 60
# About what the other tracers ask for.
_USUAL_LABELS = 15_000


def trace_if_slow(classify: Labeller, seeds: Floats, seconds: float) -> Tiling | None:
    """As fine as about so many `seconds` allow, or None if they will do for a usual tracer."""
    began, least_per_label = cpu_seconds(), np.inf

    def timed(points: Floats) -> Ints:
        """By the best call, since a first one is slow, and any may be held up."""
        nonlocal least_per_label
        start, labels = cpu_seconds(), classify(nudged(points))
        if len(points) > _MOST_SEEDS:
            least_per_label = min(least_per_label, (cpu_seconds() - start) / len(points))
        return labels

    grid = Grid(timed, _FIRST_SIZE)
    seeds, seed_labels = grid.begin(seeds[:: 1 + len(seeds) // _MOST_SEEDS])
    while least_per_label * _USUAL_LABELS > seconds:
        # A doubling costs about as much as all that came before it, and so do the crossings.
        if 3 * (cpu_seconds() - began) > seconds or grid.size == _LAST_SIZE:
            precision = max(1 / (4 * grid.size), ROUGH_PRECISION)
            return tile_smoothly(grid, locate(grid, midpoints(grid), precision), precision)
        changed = grid.visit(grid.split(grid.cells_to_split(seeds, seed_labels)))
        grid.visit(grid.around(changed, 1))
    return None

"""Dense grids, the usual way to draw regions, and how much of a map has the wrong colour."""

from collections.abc import Callable

import numpy as np
import shapely
from shapely.geometry import shape

from benchmarks.support.scenes import NAMES, REACH, Json
from boundary_lab.arrays import Floats, Ints

Predict = Callable[[Floats], Ints]

# An area of 0.05% gets 200 of these, so it is measured to within about 7%.
PROBES = np.random.default_rng(2024).uniform(-REACH, REACH, (400_000, 2))


def wrong_share(regions: Json, codes: Ints, probes: Floats = PROBES) -> float:
    """The share of `probes` that lie outside the region of their class, which is in `codes`."""
    right = 0
    for code, name in enumerate(NAMES):
        region = shape(regions[name])
        shapely.prepare(region)
        right += shapely.contains_xy(region, probes[codes == code]).sum()
    return float(1 - right / len(probes))


def grid_of(nodes: int) -> Floats:
    centres = REACH * ((2 * np.arange(nodes) + 1) / nodes - 1)
    return np.stack(np.meshgrid(centres, centres, indexing="ij"), axis=-1).reshape(-1, 2)


def in_pieces(predict: Predict, places: Floats) -> Ints:
    """That is quicker than all at once."""
    return np.concatenate([predict(part) for part in np.array_split(places, 16)])


def wrong_on_grid(labels: Ints, codes: Ints) -> float:
    """If each node colours its own pixel."""
    nodes = round(len(labels) ** 0.5)
    column, row = ((PROBES / REACH + 1) / 2 * nodes).astype(int).T
    return float(np.mean(labels[column * nodes + row] != codes))

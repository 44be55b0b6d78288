"""How much of a map has the wrong colour, judged at random places."""

import numpy as np
import shapely
from shapely.geometry import shape

from benchmarks.scenes import NAMES, REACH, Json
from boundary_lab.arrays import Floats, Ints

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

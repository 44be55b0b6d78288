"""How far apart some points are, from a sample of them."""

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.budget import batches
from boundary_lab.numerics.bits import Bits, are_bits

_MOST_PROBES = 64


def typical_radius(points: Floats, scale: Floats, held: int, p: float) -> float:
    """The median radius of the L2 or L∞ ball about a point that holds so many, over `scale`."""
    columns = np.ascontiguousarray(points.T)
    probes = columns[:, :: -(-len(points) // _MOST_PROBES)]
    is_bit, radii = are_bits(columns) & (scale == 1), np.empty(probes.shape[1])
    bits, every = Bits(columns, is_bit), np.arange(len(points))[None]
    for batch in batches(len(radii), 8 * len(points)):
        differing = bits.differing(probes[:, batch], every)
        totals = (differing if p == 2 else differing > 0).astype(float)
        for feature in np.flatnonzero(~is_bit):
            steps = probes[feature, batch, None] - columns[feature]
            steps /= scale[feature]
            if p == 2:
                totals += np.square(steps, out=steps)
            else:
                np.maximum(totals, np.abs(steps, out=steps), out=totals)
        # Halfway between the last point that it holds and the next.
        ends = np.sort(totals, axis=1)[:, held - 1 : held + 1]
        radii[batch] = (np.sqrt(ends) if p == 2 else ends).mean(axis=1)
    return float(np.median(radii))

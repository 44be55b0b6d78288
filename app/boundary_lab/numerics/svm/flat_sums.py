"""The radial kernel's sums at many queries that lie in one plane, as those of a flat map do.

With u and v along the plane, and a support vector at (u′, v′) and a height h above it,

    K = exp(−h²) exp(−(u − u′)²) exp(−(v − v′)²).

So one matrix product gives the sums on a whole grid. They are so smooth that a polynomial through
a few dozen Chebyshev nodes each way gives them everywhere else, to rounding error.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches, checkpoint
from boundary_lab.numerics.rounding import SAME_VALUE

# Along an axis that reaches r either way, so many nodes give the kernel to about 1e-15.
_FEWEST_NODES, _NODES_PER_REACH = 13, 12
# Costs, where one value of the kernel is 1: any call, a node's weight, and one term of a product.
_CALL, _WEIGHT, _TERM = 300_000, 3, 0.04


class Tile(NamedTuple):
    """Some support vectors, and their α y in each of the machines that use any of them."""

    points: Floats  # as the kernel has prepared them
    machines: Ints
    weights: Floats  # (machines, points)


def flat_sums(Z: Floats, tiles: Sequence[Tile], machines: int) -> Floats | None:
    """Σ α y exp(−‖z − z′‖²), with a row for each machine and a column for each z. None if those lie
    in no plane, or if the plain sums are about as quick. A tile's points begin with z′."""
    points = sum(len(tile.points) for tile in tiles)
    plain = len(Z) * points
    if plain < 2 * _CALL or (plane := _plane_of(Z)) is None:
        return None
    origin, axes, places = plane
    reaches = np.abs(places).max(axis=0)
    counts = np.ceil(_FEWEST_NODES + _NODES_PER_REACH * reaches)
    weights = counts.sum() * (len(Z) + points)
    products = len(Z) * machines + sum(tile.weights.size for tile in tiles)
    if _CALL + _WEIGHT * weights + _TERM * counts.prod() * products > plain / 2:
        return None

    us, vs = (_Nodes(int(count), reach) for count, reach in zip(counts, reaches, strict=True))
    grid = np.zeros((machines, len(us.places), len(vs.places)))
    for tile in tiles:
        checkpoint()
        offsets = tile.points[:, : len(origin)] - origin
        u, v = own = axes @ offsets.T
        heights = np.einsum("ij,ij->i", offsets, offsets) - np.square(own).sum(axis=0)
        weighted = (tile.weights * np.exp(-heights.clip(min=0)))[:, None] * us.kernel(u)
        grid[tile.machines] += weighted @ vs.kernel(v).T

    sums, rows = np.empty((machines, len(Z))), grid.reshape(-1, len(vs.places))
    for batch in batches(len(Z), 2 * len(rows)):
        along_u = (rows @ vs.weights(places[batch, 1])).reshape(machines, len(us.places), -1)
        sums[:, batch] = np.einsum("muq,uq->mq", along_u, us.weights(places[batch, 0]))
    return sums


def _plane_of(Z: Floats) -> tuple[Floats, Floats, Floats] | None:
    """A point in the rows' midst, two axes at right angles, and each row's place along them."""
    left, axes = Z - Z[0], np.zeros((2, Z.shape[1]))
    rounding = SAME_VALUE * (1 + np.abs(Z).max())
    for axis in axes:
        if np.abs(left).max() > rounding:
            direction = left[np.einsum("ij,ij->i", left, left).argmax()]
            direction = direction - (axes @ direction) @ axes
            axis[:] = direction / np.linalg.norm(direction)
            left = left - np.outer(left @ axis, axis)
    if np.abs(left).max() > rounding:
        return None
    places = (Z - Z[0]) @ axes.T
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    return Z[0] + middle @ axes, axes, places - middle


class _Nodes:
    """Chebyshev's, between −reach and reach."""

    def __init__(self, count: int, reach: float) -> None:
        angles = np.pi * (np.arange(count)[:, None] + 0.5) / count
        self.places, self.factors = max(reach, SAME_VALUE) * np.cos(angles), np.sin(angles)
        self.factors[1::2] *= -1

    def kernel(self, x: Floats) -> Floats:
        return np.asarray(np.exp(-np.square(self.places - x)))

    def weights(self, x: Floats) -> Floats:
        """Of each node's value in the polynomial's value at each x, by the barycentric formula."""
        gaps = x - self.places
        gaps[gaps == 0] = 1e-100
        weights = self.factors / gaps
        return np.asarray(weights / weights.sum(axis=0))

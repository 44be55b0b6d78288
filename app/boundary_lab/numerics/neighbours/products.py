"""Rough squared distances between all pairs, from one matrix product in single precision.

About any centre c,  ‖q − x‖² = ‖c − x‖² − 2 (q − c)·x + ‖q‖² − ‖c‖².  With the centre among some
queries, a feature that they all share has q − c = 0 and drops out. On a slice or among categories,
most do. Points and queries are shaped (features, points).
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints

Singles = NDArray[np.float32]

# A square below this may have lost its digits, and a value above its inverse root may overflow.
LEAST_POWER = 1e-30


def rounding_share(features: int) -> float:
    """Each step rounds by 6e-8 of the terms. With q and c within r of the origin, a point at d
    from q is within r + d of it, and the terms come to at most 6 d² + 24 r²."""
    return 6 * 6e-8 * (features + 8)


class Products:
    """Lengths are in the `unit`. A square d² is off by at most `rounding_share` × d² + `error`²."""

    def __init__(self, columns: Floats, origin: Floats, queries: Floats) -> None:
        """Its unit suits the points and these queries."""
        self.origin, offsets = origin, columns - origin
        self.unit = float(max(offsets.max(), -offsets.min(), np.abs(queries - origin).max())) or 1.0
        offsets /= self.unit
        self.values = offsets.astype(np.float32)
        self.squares = _squares(self.values)

    def can_hold(self, queries: Floats) -> bool:
        return bool(np.abs(queries - self.origin).max() * LEAST_POWER**0.5 < self.unit)

    def error(self, queries: Floats, centre: Floats) -> Floats:
        squares = np.maximum(_squares(self._scaled(queries)), _squares(self._scaled(centre)))
        return np.asarray(np.sqrt(4 * rounding_share(len(centre)) * squares + LEAST_POWER))

    def squares_to(self, centre: Floats) -> Singles:
        place = self._scaled(centre).astype(np.float32)
        return np.asarray(self.squares - 2 * place[:, 0] @ self.values + _squares(place))

    def of(
        self, queries: Floats, centre: Floats, to_centre: Singles, points: Ints
    ) -> Callable[[slice], Singles]:
        """For some of the queries at a time, their squared distances to the ascending `points`."""
        varying = np.flatnonzero((queries != centre).any(axis=1))
        own, place = self._scaled(queries), self._scaled(centre)
        rest = _squares(own) - _squares(place)
        left = np.vstack([2 * (place - own)[varying], np.ones_like(rest), rest], dtype=np.float32)
        right = np.empty((len(left), len(points)), np.float32)
        if len(points) == len(to_centre):
            self.values.take(varying, axis=0, out=right[:-2], mode="clip")
        else:
            self.values[varying].take(points, axis=1, out=right[:-2], mode="clip")
        right[-2], right[-1] = to_centre[points], 1
        return lambda batch: left[:, batch].T @ right

    def _scaled(self, places: Floats) -> Floats:
        return (places - self.origin) / self.unit


def _squares(columns: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(np.einsum("ij,ij->j", columns, columns))

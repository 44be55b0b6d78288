"""Each class's mean and spread, one feature at a time, and what a flat class borrows from them.

As in `covariance.py`, `...` in a shape stands for a stack of refits.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.numerics.covariance import (
    FLAT,
    SMALLEST_VARIANCE,
    WIDENING,
    borrowed_variances,
    widen,
)
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.weights import Weights, uneven, weighted


def count_mean_and_squares(X: Floats, weights: Weights = None) -> Floats:
    """n, μ and Σ (x − μ)² of each feature, without its gaps. Measured from one of its values, a
    constant feature's squares are exactly 0."""
    is_known = ~np.isnan(X)
    count, origin = is_known.sum(axis=0), np.zeros(X.shape[1])
    if len(X):
        origin = np.nan_to_num(X[is_known.argmax(axis=0), np.arange(X.shape[1])])
    if (weights := uneven(weights)) is not None:
        count = weights @ is_known
    offsets = np.where(is_known, X - origin, 0)
    mean = weighted(offsets, weights).sum(axis=0) / np.where(count > 0, count, 1)
    squares = np.sum(weighted((offsets - mean) ** 2, weights), axis=0, where=is_known)
    return np.array([count, zero_if_cancelled(origin + mean, np.abs(origin)), squares])


@dataclass(frozen=True)
class Spreads:
    """Each array is shaped (..., classes, features)."""

    count: Floats
    mean: Floats
    squares: Floats  # Σ (x − μ)²

    @classmethod
    def of(cls, X: Floats, y: Ints, weights: Weights = None) -> Self:
        weights = np.ones(len(X)) if weights is None else weights
        each = [count_mean_and_squares(X[y == i], weights[y == i]) for i in range(y.max() + 1)]
        return cls(*np.stack(each, axis=1))

    def overall(self) -> tuple[Floats, Floats]:
        """The mean and the variance over all classes. A feature with only gaps has no mean."""
        total = _over_classes(self.count)
        origin = np.take_along_axis(self.mean, self.count.argmax(axis=-2, keepdims=True), axis=-2)
        offsets = self.mean - origin
        mean = _over_classes(self.count * offsets) / np.maximum(total, 1)
        squares = _over_classes(self.squares + self.count * (offsets - mean) ** 2)
        return np.where(total > 0, origin + mean, np.nan), squares / np.maximum(total, 1)

    def pooled(self, lost: int) -> Floats:
        """The variance within the classes, each of whose means uses up `lost` points."""
        divisor = _over_classes(np.maximum(self.count - lost, 0))
        return np.asarray(_over_classes(self.squares) / np.maximum(divisor, 1))

    def borrowed(self, lost: int, scale: Floats) -> Floats:
        """The variances to widen by. Features are compared in units of their `scale`."""
        freedom = _over_classes(np.maximum(self.count - 1, 0)).max(axis=-1)
        pooled, overall = self.pooled(lost) / scale**2, self.overall()[1] / scale**2
        return borrowed_variances(pooled, overall, freedom) * scale**2


def widen_variances(
    variances: Floats, spreads: Spreads, lost: int, scale: Floats
) -> tuple[Floats, Bools]:
    """As `widen` would a diagonal Σ, without making the matrix. Also gives which were 0."""
    is_flat = variances <= SMALLEST_VARIANCE
    if not is_flat.any():
        return variances, is_flat
    borrowed = spreads.borrowed(lost, scale)
    floor = np.where(is_flat | (spreads.count < 3), WIDENING, 0)
    floor += FLAT * (variances / borrowed).max(axis=-1, keepdims=True)
    widened = np.maximum(variances, floor * borrowed)
    return np.where(is_flat.any(axis=-1, keepdims=True), widened, variances), is_flat


def widen_classes(
    covariances: Floats, spreads: Spreads, model: str, lost: int, scale: Floats
) -> tuple[Floats, Bools]:
    """Σ under a covariance `model`, for each class or one for all, and whether it was widened."""
    own = np.maximum(spreads.count[..., 0] - 1, 0)  # degrees of freedom
    freedom = own if model == "full" else own.sum(axis=-1, keepdims=True)
    too_few_points = freedom < (1 if model == "spherical" else len(scale))
    return widen(covariances, spreads.borrowed(lost, scale), too_few_points)


def _over_classes(values: Floats) -> Floats:
    return np.asarray(values.sum(axis=-2, keepdims=True))

"""The mean and the spread of some points, and standardising by them."""

import numpy as np

from boundary_lab.arrays import Bools, Floats
from boundary_lab.numerics.covariance import with_exact_zeros
from boundary_lab.numerics.rounding import SAME_VALUE, exact_offsets, mean_and_deviations
from boundary_lab.numerics.weights import Weights, average, products

# On one scale, no feature's range is more than so many times the median range.
_ONE_SCALE = 3


def mean_and_scatter(X: Floats, weights: Weights = None) -> tuple[Floats, Floats]:
    """μ = (1/n) Σ x, and S = Σ (x − μ)(x − μ)ᵀ. A covariance is S over n, or over n − 1."""
    mean, deviations = mean_and_deviations(X, weights)
    return mean, with_exact_zeros(products(deviations, weights))


def are_on_one_scale(points: Floats) -> bool:
    """As pixels are, whose spreads may then mean something."""
    low, high = np.fmin.reduce(points, initial=np.inf), np.fmax.reduce(points, initial=-np.inf)
    # A feature that varies only by rounding is constant, and has no scale.
    ranges = (high - low)[high - low > SAME_VALUE * np.abs(high)]
    return not len(ranges) or ranges.max() <= _ONE_SCALE * np.quantile(ranges, 0.5, method="lower")


class Standardizer:
    """z = (x − μ) / σ in each feature, with divisor n in σ. A constant feature is only centred."""

    def __init__(self, X: Floats, only: Bools | None = None, weights: Weights = None) -> None:
        """The features that `only` does not mark stay as they are."""
        self.own = own = slice(None) if only is None or only.all() else only
        self.mean: Floats = np.zeros(X.shape[1])
        self.scale: Floats = np.ones(X.shape[1])
        self.mean[own], deviations = mean_and_deviations(X[:, own], weights)
        sigma = np.sqrt(average(np.square(deviations, out=deviations), weights))
        self.scale[own] = np.where(sigma > 0, sigma, 1)

    def __call__(self, X: Floats) -> Floats:
        own = self.own
        scaled = exact_offsets(X[..., own], self.mean[own], self.scale[own])
        scaled /= self.scale[own]
        if isinstance(own, slice):
            return scaled
        Z = X.astype(float)
        Z[..., own] = scaled
        return Z

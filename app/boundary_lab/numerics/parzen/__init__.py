"""Sums of Parzen windows, without working out each one, and the points' spacing."""

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.parzen.box_counts import BoxCounts
from boundary_lab.numerics.parzen.gaussian_sums import GaussianSums, WeightedSums
from boundary_lab.numerics.weights import uneven


def quick_sums(
    kernel: str, X: Floats, y: Ints, widths: Floats, weights: Floats
) -> GaussianSums | BoxCounts | WeightedSums | None:
    """Boxes with weights have no quick way."""
    if uneven(weights) is None:
        return (GaussianSums if kernel == "gaussian" else BoxCounts)(X, y, widths)
    return WeightedSums(X, y, widths, weights) if kernel == "gaussian" else None

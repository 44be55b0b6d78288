"""Tells rounding error from data: 0.1 + 0.2 is meant to be 0.3, and 0.1 + 0.2 − 0.3 to be 0."""

import numpy as np

from boundary_lab.arrays import Bools, Floats
from boundary_lab.numerics.weights import Weights, average

# Two risks, or two distances, are equal when they differ by less than this share. Whole areas
# can be exactly tied, and a bare `<` would paint them with rounding noise.
TOLERANCE = 1e-9
# Two values that differ by less than this share of their size agree in about 14 digits.
SAME_VALUE = 1e-14
# A sum is 0 if it is less than this share of the size of its terms.
CANCELLED = 1e-13
# Values are merged only if that moves them by less than this share of their feature's range.
NEGLIGIBLE = 1e-9


def at_most(values: Floats, bound: Floats, slack: float = 0.0) -> Bools:
    """`values <= bound`, forgiving rounding error. Neither may be negative."""
    return values <= bound * (1 + TOLERANCE) + slack


def zero_if_cancelled(values: Floats | float, sizes: Floats | float) -> Floats:
    """`values`, with exactly 0 for what is left over from terms of the given `sizes`."""
    return np.where(np.abs(values) > CANCELLED * sizes, values, 0.0)


def mean_and_deviations(X: Floats, weights: Weights = None) -> tuple[Floats, Floats]:
    """μ, and x − μ for each row. Measured from one of the rows, a constant feature's deviations
    are exactly 0, and those of a feature far from 0 keep their digits."""
    offsets = np.subtract(X, X[0], dtype=float)
    mean_offset = average(offsets, weights)
    offsets -= mean_offset
    return zero_if_cancelled(X[0] + mean_offset, np.abs(X[0])), offsets


def exact_offsets(X: Floats, mean: Floats, spread: Floats) -> Floats:
    """X − mean. A row at the mean has no direction, and rounding must not give it one."""
    offsets = X - mean
    rounding = np.minimum(SAME_VALUE * np.abs(mean), NEGLIGIBLE * spread)
    offsets[~((offsets > rounding) | (offsets < -rounding))] = 0
    return offsets


def merge_rounded_values(points: Floats) -> Floats:
    """`points`, with the values of a feature that differ only by rounding made equal.

    A feature that is constant but for rounding, in all the points or in one class, would
    otherwise be scaled up until its noise decided the labels.
    """
    merged = points.copy(order="K")
    for feature, column in enumerate(points.T):
        values = np.sort(column)
        gaps = values[1:] - values[:-1]
        close = gaps <= SAME_VALUE * np.abs(values[1:])
        if not gaps[close].any():
            continue
        starts = np.flatnonzero(np.r_[True, ~close])
        ends = np.r_[starts[1:], len(values)] - 1
        widths = values[ends] - values[starts]
        # Whole numbers are exact, however large they are.
        noise = (widths <= SAME_VALUE * np.abs(values[ends])) & (widths < 1)
        if len(starts) > 1:
            noise &= widths <= NEGLIGIBLE * (np.nanmax(values) - values[0])
        run = np.searchsorted(values[starts], column, side="right") - 1
        medians = values[(starts + ends) // 2]
        merged[:, feature] = np.where(noise[run], medians[run], column)
    return merged

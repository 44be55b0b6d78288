"""Each class's means and spreads with each point left out in turn, for naive Bayes."""

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.spreads import Spreads, count_mean_and_squares

# If less than this share of a sum of squares is left, subtracting has lost its digits.
_LEAST_LEFT = 1e-5


def spreads_without_each(X: Floats, y: Ints, whole: Spreads, rows: Ints) -> Spreads:
    """A stack with an entry for each of `rows`."""
    own = y[rows]
    count, mean, squares = whole.count[own], whole.mean[own], whole.squares[own]
    offsets, left = np.nan_to_num(X[rows] - mean), count - ~np.isnan(X[rows])
    step = offsets / np.maximum(left, 1)
    rest = np.array([left, mean - step, squares - count * step * offsets])
    # That is at most two points for each class and feature.
    for at in np.flatnonzero((rest[2] < _LEAST_LEFT * squares).any(axis=1)):
        is_other = (y == own[at]) & (np.arange(len(y)) != rows[at])
        features = np.flatnonzero(rest[2, at] < _LEAST_LEFT * squares[at])
        rest[:, at, features] = count_mean_and_squares(X[np.ix_(is_other, features)])
    stack = np.array([whole.count, whole.mean, whole.squares])[:, None].repeat(len(rows), axis=1)
    stack[:, np.arange(len(rows)), own] = rest
    return Spreads(*stack)

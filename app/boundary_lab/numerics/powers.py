"""Keeps the powers of a far point finite."""

import numpy as np

from boundary_lab.arrays import Floats

# The product of two such monomials, summed over every update, still does not overflow.
LARGEST_MONOMIAL = 1e130


def would_overflow(X: Floats, degree: int) -> bool:
    return bool(np.abs(X).max(initial=0) > LARGEST_MONOMIAL ** (1 / degree))


def without_overflow(X: Floats, degree: int) -> Floats:
    """Brings a row that is too far in along its own direction, which alone decides out there."""
    if degree == 1 or not would_overflow(X, degree):
        return X
    excess = np.abs(X).max(axis=1, keepdims=True) / LARGEST_MONOMIAL ** (1 / degree)
    return np.asarray(X / np.maximum(excess, 1))

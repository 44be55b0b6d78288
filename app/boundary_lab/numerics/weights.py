"""Sums, means and medians of rows that have weights. With none, or only ones, they cost no more.

A row of weight 3 stands for three copies of itself. Where points are counted, as for k or n − 1,
any other weight stands for the nearest whole number of copies, and at least one, which share it.
So weights that sum to 1, as in boosting, still leave n points.
"""

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints

# One above 0 for each row. None stands for ones.
Weights = Floats | None
_MOST_COPIES, _MOST_COPIES_PER_ROW = 1_000_000, 10


def uneven(weights: Weights) -> Weights:
    """None if they are all 1."""
    return None if weights is None or (weights == 1).all() else weights


def copies(weights: Floats) -> NDArray[np.int64]:
    return np.maximum(np.rint(weights), 1).astype(np.int64)


def as_counts(weights: Floats) -> Floats:
    """In the same proportions, but summing to the number of copies."""
    return weights if uneven(weights) is None else weights * (copies(weights).sum() / weights.sum())


def each_copy(weights: Floats) -> tuple[Ints | slice, Floats]:
    """The row of each copy, and its share of that row's weight."""
    if uneven(weights) is None:
        return slice(None), weights
    count_copies(weights)
    rows = np.arange(len(weights)).repeat(copies(weights))
    return rows, (weights / copies(weights))[rows]


def count_copies(weights: Floats) -> int:
    """For a model that goes through them one by one, and so cannot take very many."""
    count = int(copies(weights).sum())
    if count > (most := max(_MOST_COPIES, _MOST_COPIES_PER_ROW * len(weights))):
        raise ValueError(
            f"sample_weight stands for {count:,} copies of the rows, and this model takes at most"
            f" {most:,}; divide the weights by their mean"
        )
    return count


def total(X: Floats, weights: Weights) -> float:
    return len(X) if weights is None else float(weights.sum())


def weighted(X: Floats, weights: Weights) -> Floats:
    """Each row times its weight."""
    weights = uneven(weights)
    return X if weights is None else np.asarray((X.T * weights).T)


def average(X: Floats, weights: Weights) -> Floats:
    return np.asarray(weighted(X, weights).sum(axis=0) / total(X, weights))


def variance(X: Floats, weights: Weights) -> Floats:
    return average((X - average(X, weights)) ** 2, weights)


def products(X: Floats, weights: Weights) -> Floats:
    """Σ weight × xxᵀ"""
    rooted = X if weights is None else weighted(X, np.sqrt(weights))
    return rooted.T @ rooted


def median(values: Floats, weights: Floats) -> float:
    """Of one column, leaving out its gaps. It is 0 if there is nothing else."""
    order = values.argsort()[: np.count_nonzero(~np.isnan(values))]
    if not len(order):
        return 0.0
    passed = weights[order].cumsum()
    halves = passed[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12])  # either side of rounding
    return float(values[order[passed.searchsorted(halves)]].mean())

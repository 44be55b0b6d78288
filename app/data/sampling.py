"""Drawing labelled points from known distributions."""

import numpy as np

from app.arrays import Floats, Ints
from app.classifiers.problem import Truth


def share_out(total: int, shares: Floats) -> list[int]:
    """Whole numbers that sum to `total`, as near to `shares` of it as can be."""
    edges = np.round(np.cumulative_sum(shares, include_initial=True) * total)
    counts: list[int] = np.diff(edges).astype(int).tolist()
    return counts


def draw(truth: Truth, size: int, seed: int) -> tuple[Floats, Ints]:
    """Points with the class sizes that the priors give, rounded to a thousandth of the spread."""
    points, codes = truth.densities.sample(share_out(size, truth.priors), seed)
    narrowest = 1 / np.linalg.norm(truth.densities.whitening, axis=1).max(axis=0)
    decimals = 2 - np.floor(np.log10(narrowest)).astype(int)
    rounded = [feature.round(places) for feature, places in zip(points.T, decimals, strict=True)]
    return np.column_stack(rounded) + 0.0, codes

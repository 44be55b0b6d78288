"""The six distances of k-NN. Each takes rows x and y, or stacks of them that broadcast."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.numerics.neighbours.embedding import norm
from boundary_lab.numerics.rounding import zero_if_cancelled

Metric = Literal["euclidean", "manhattan", "chebyshev", "minkowski", "cosine", "mahalanobis"]
Distance = Callable[[Floats, Floats], Floats]


def euclidean(x: Floats, y: Floats) -> Floats:
    """√Σ (xᵢ − yᵢ)²: as the crow flies."""
    return np.sqrt(np.sum((x - y) ** 2, axis=-1))


def manhattan(x: Floats, y: Floats) -> Floats:
    """Σ |xᵢ − yᵢ|: along a grid of streets."""
    return np.sum(np.abs(x - y), axis=-1)


def chebyshev(x: Floats, y: Floats) -> Floats:
    """max |xᵢ − yᵢ|: only the largest difference counts."""
    return np.max(np.abs(x - y), axis=-1)


def minkowski(x: Floats, y: Floats, p: float) -> Floats:
    """(Σ |xᵢ − yᵢ|ᵖ)^(1/p): Manhattan at p = 1, Euclidean at 2, and Chebyshev in the limit."""
    # In units of the largest difference, no power can overflow.
    unit = chebyshev(x, y)
    shares = np.abs(x - y) / np.where(unit > 0, unit, 1)[..., None]
    return unit * np.sum(shares**p, axis=-1) ** (1 / p)


def cosine_similarity(x: Floats, y: Floats) -> Floats:
    """cos θ = x·y / (‖x‖‖y‖), or 0 if either is the zero vector."""
    lengths = norm(x, 2) * norm(y, 2)
    return zero_if_cancelled(np.sum(x * y, axis=-1) / np.where(lengths > 0, lengths, 1), 1)


def cosine(x: Floats, y: Floats) -> Floats:
    """1 − cos θ: only the angle at the origin counts."""
    return zero_if_cancelled(1 - cosine_similarity(x, y), 1)


def mahalanobis(x: Floats, y: Floats, inverse_covariance: Floats) -> Floats:
    """√((x − y)ᵀ Σ⁻¹ (x − y)): a step counts for less along a direction of wide spread."""
    return np.sqrt(np.abs(np.sum((x - y) @ inverse_covariance * (x - y), axis=-1)))


def distance_function(metric: Metric, p: float, inverse_covariance: Floats) -> Distance:
    distances: dict[Metric, Distance] = {
        "euclidean": euclidean,
        "manhattan": manhattan,
        "chebyshev": chebyshev,
        "minkowski": partial(minkowski, p=p),
        "cosine": cosine,
        "mahalanobis": partial(mahalanobis, inverse_covariance=inverse_covariance),
    }
    return distances[metric]

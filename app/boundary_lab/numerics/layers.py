"""A network's weights as layers and as one vector, and its gradient over many points."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Floats

# Of one layer, so that the arrays of a pass stay in the cache.
_MOST_OUTPUTS = 2**16


class Layer(NamedTuple):
    W: Floats  # (units, inputs)
    b: Floats  # (units, 1)


def as_vector(layers: list[Layer]) -> Floats:
    """θ: every weight and bias in one row."""
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def as_layers(theta: Floats, sizes: list[int]) -> list[Layer]:
    """Views of θ, which change with it."""
    layers = []
    for inputs, units in pairwise(sizes):
        W, b, theta = np.split(theta, [units * inputs, units * (inputs + 1)])
        layers.append(Layer(W.reshape(units, inputs), b[:, None]))
    return layers


def in_batches(
    backpropagate: Callable[[Floats, Floats, Floats, float], tuple[float, list[Layer]]],
    Z: Floats,
    Y: Floats,
    weights: Floats,
    penalty: float,
    widest: int,
) -> tuple[float, Floats]:
    """J and ∇J are means over the points, so each batch of those adds its share."""
    size, count = _MOST_OUTPUTS // widest + 1, Y.shape[1]
    if count <= size:
        J, layers = backpropagate(Z, Y, weights, penalty)
        return J, as_vector(layers)
    J, gradient, total = 0.0, np.zeros(1), weights.sum()
    for first in range(0, count, size):
        batch = slice(first, first + size)
        share = weights[batch].sum() / total
        own, layers = backpropagate(Z[:, batch], Y[:, batch], weights[batch], share * penalty)
        J, gradient = J + share * own, gradient + share * as_vector(layers)
    return J, gradient

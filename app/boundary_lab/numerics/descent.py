"""The size of a step of gradient descent, and when to stop."""

from math import floor, log10

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.numerics.rounding import TOLERANCE
from boundary_lab.numerics.weights import Weights, products, total
from boundary_lab.refusal import OptionError

# On standardised features, a weight this large means that the descent has run away.
LARGEST_WEIGHT = 1e6
# Of all the steps together, so that a training takes no more than 20 MB.
_MOST_KEPT_WEIGHTS = 2_500_000


def most_steps(weights: int) -> int:
    return min(2000, _MOST_KEPT_WEIGHTS // weights)


def check_room(steps: int, weights: int) -> None:
    if steps * weights > _MOST_KEPT_WEIGHTS:
        most = f"use at most {_MOST_KEPT_WEIGHTS // weights:,} epochs, or fewer units"
        raise OptionError("steps", f"this training is too large to keep each epoch; {most}")


def has_arrived(gradient: Floats, penalty: float) -> bool:
    """The penalty curves the objective by at least itself, so the weights are then within about
    0.01 of the minimum's."""
    return bool(np.linalg.norm(gradient) < 0.01 * min(max(penalty, 1e-3), 1))


def overshoots(path: Floats) -> bool:
    """Whether any of the last steps turns back on the one before it."""
    moves = np.diff(path[-20:], axis=0).reshape(-1, path[0].size)
    return bool(((moves[1:] * moves[:-1]).sum(axis=1) < 0).any())


def has_run_away(weights: Floats) -> bool:
    return bool(np.abs(weights).max() > LARGEST_WEIGHT)


def largest_mean_square(X: Floats, weights: Weights = None) -> float:
    """Of the rows along any direction: the largest eigenvalue of XᵀX / n."""
    return float(np.linalg.eigvalsh(products(X, weights) / total(X, weights))[-1])


def two_digits(rate: float) -> float:
    """Rounded down, so that a step can be checked by hand."""
    rate *= 1 + TOLERANCE
    places = 1 - floor(log10(rate))
    return float(f"{floor(rate * 10**places)}e{-places}")

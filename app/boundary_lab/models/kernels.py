"""The SVM's kernels. Each is K(x, y) = φ(x) · φ(y) for some φ that need never be worked out.

They give K for each row x of A and each row y of B.
"""

from functools import partial

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.numerics.svm import kernels
from boundary_lab.numerics.weights import Weights, average, variance


def linear(A: Floats, B: Floats) -> Floats:
    """x · y"""
    return A @ B.T


def polynomial(A: Floats, B: Floats, gamma: float, degree: int) -> Floats:
    """(1 + γ x · y)^degree"""
    return (1 + gamma * A @ B.T) ** degree


def radial(A: Floats, B: Floats, gamma: float) -> Floats:
    """exp(−γ ‖x − y‖²)"""
    squared_distances = sum((x[:, None] - y) ** 2 for x, y in zip(A.T, B.T, strict=True))
    return np.exp(-gamma * squared_distances)


def usual_gamma(name: str, X: Floats, weights: Weights = None) -> float:
    """1 / (features × variance)"""
    # Distances ignore the origin, so there each feature has its own mean. Products do not, and the
    # variance of all the values keeps them in bounds.
    spread = float(variance(X - X[0], weights).mean())
    if name != "rbf":
        spread += float(average(X - X[0, 0], weights).var())
    return 1 / (X.shape[1] * spread) if spread > 1e-200 else 1.0


def kernel_named(name: str, gamma: float, degree: int, X: Floats) -> kernels.Kernel:
    """One of those formulas for the points X, with what the quick solver needs to know of it."""
    if name == "linear":
        return kernels.Linear(linear)
    if name == "rbf":
        return kernels.Radial(partial(radial, gamma=gamma), gamma, X)
    return kernels.Polynomial(partial(polynomial, gamma=gamma, degree=degree), gamma, degree, X)

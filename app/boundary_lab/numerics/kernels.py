"""The kernels of `models/svm.py`, quick and safe from overflow, and their φ where it is short.

Each also has `diagonal`, which is K(x, x) for each row; `features`, which is φ(x) or else None; and
`in_proportion`, which is the kernel with any row that would underflow scaled up.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod, sqrt

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.numerics.gaussian_sums import minus_squared_distances

# A longer φ is not written out, which is what the kernel is for.
MOST_FEATURES = 130
_LARGEST = 1e140
_FAINTEST = -600  # an exponent that does not underflow


class LinearKernel:
    """K(x, y) = x · y"""

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return A @ B.T

    in_proportion = __call__

    def diagonal(self, X: Floats) -> Floats:
        return np.asarray(np.square(X).sum(axis=1))

    def features(self, X: Floats) -> Floats:
        return X


@dataclass(frozen=True)
class PolynomialKernel:
    """K(x, y) = (1 + γ x · y)^degree"""

    gamma: float
    degree: int

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return np.asarray(prod([self._extended(A) @ self._extended(B).T] * self.degree))

    in_proportion = __call__

    def diagonal(self, X: Floats) -> Floats:
        return np.asarray(np.square(self._extended(X)).sum(axis=1) ** self.degree)

    def features(self, X: Floats) -> Floats | None:
        """Multiplying out (z · z′)^degree gives every product of so many entries of z."""
        if comb(X.shape[1] + self.degree, self.degree) > MOST_FEATURES:
            return None
        factors, weights = _products(X.shape[1] + 1, self.degree)
        entries = np.ascontiguousarray(self._extended(X).T)
        return np.asarray(prod((entries[one] for one in factors.T), start=weights[:, None])).T

    def _extended(self, X: Floats) -> Floats:
        """z = (1, √γ x), so that z · z′ = 1 + γ x · x′. A row whose powers would overflow is
        brought nearer, since the sign of f has long stopped changing there."""
        furthest = _LARGEST ** (1 / self.degree) / sqrt(self.gamma)
        beyond = np.maximum(np.abs(X).max(axis=1, keepdims=True) / furthest, 1)
        return np.column_stack([np.ones(len(X)), X / beyond * sqrt(self.gamma)])


@dataclass(frozen=True)
class RadialKernel:
    """K(x, y) = exp(−γ ‖x − y‖²)"""

    gamma: float
    centre: Floats  # of the points; measuring from there keeps the digits

    def __call__(self, A: Floats, B: Floats) -> Floats:
        exponents = self._exponents(A, B)
        return np.exp(exponents, out=exponents)

    def in_proportion(self, A: Floats, B: Floats) -> Floats:
        exponents = self._exponents(A, B)
        largest = exponents.max(axis=1, keepdims=True, initial=-np.inf)
        return np.asarray(np.exp(exponents - largest) * np.exp(np.maximum(largest, _FAINTEST)))

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def features(self, X: Floats) -> None:
        """Its φ has no end."""

    def _exponents(self, A: Floats, B: Floats) -> Floats:
        a, b = (((X - self.centre) * sqrt(self.gamma)).clip(-_LARGEST, _LARGEST) for X in (A, B))
        return minus_squared_distances(a, b)


Kernel = LinearKernel | PolynomialKernel | RadialKernel


@cache
def _products(entries: int, degree: int) -> tuple[Ints, Floats]:
    """Each product's factors, and the root of the number of times that it turns up."""
    products = list(combinations_with_replacement(range(entries), degree))
    repeats = [prod(map(factorial, Counter(factors).values())) for factors in products]
    return np.array(products), np.sqrt(factorial(degree) / np.array(repeats))

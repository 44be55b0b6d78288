"""Keeps the formulas of `models/kernels.py` safe from overflow and rounding, and writes out their φ
where it is short."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod, sqrt

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.numerics.parzen.gaussian_sums import minus_squared_distances, rounds_little
from boundary_lab.refusal import OptionError

# A longer φ is not written out, which is what the kernel is for.
MOST_FEATURES = 130
_LARGEST = 1e140
# Beyond this, the solver's products of kernel values could overflow.
_LARGEST_KERNEL = 1e100
_FAINTEST = -600  # an exponent that does not underflow
_BLOCK = 64
_MOST_FOR_SINGLE = 50  # C times the size of an exponent's terms
# A matrix product is quickest on a tile that is about square.
TILE = 512

Formula = Callable[[Floats, Floats], Floats]


def power(base: Floats, degree: int) -> Floats:
    """Several times quicker than `**`."""
    result = base * base if degree > 1 else base
    for _ in range(degree - 2):
        result *= base
    return result


def squared_distances(A: Floats, B: Floats, times: float) -> Floats:
    """Times a negative number, which is far cheaper to apply to the rows than to the distances."""
    a, b = ((X * sqrt(-times)).clip(-_LARGEST, _LARGEST) for X in (A, B))
    return minus_squared_distances(a, b)


class Kernel:
    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return self.formula(self._safe(A), self._safe(B))

    def prepared(self, X: Floats) -> Floats:
        """Rows in the form that the next five methods take, made once for many calls."""
        return self._safe(X)

    def between(self, A: Floats, B: Floats) -> Floats:
        return self.formula(A, B)

    def coarse(self, rows: Floats, C: float) -> Floats:
        """Prepared rows in single precision, which is twice as quick, if its rounding is small
        beside SMO's tolerance."""
        return rows

    def matrix(self, X: Floats) -> Floats:
        """K(X, X), with little memory beside its own."""
        if len(X) <= TILE:
            return self.between(X, X)
        K = np.empty((len(X), len(X)), X.dtype)
        for batch in batches(len(X), len(X)):
            K[batch] = self.between(X[batch], X)
        return K

    def times(self, A: Floats, B: Floats, weights: Floats) -> Floats:
        """K(A, B) @ weights, a tile at a time."""
        used, product = weights.nonzero()[0], np.zeros(len(A))
        B, weights = B[used], weights[used].astype(A.dtype)
        tiles = [slice(at, at + TILE) for at in range(0, len(B), TILE)]
        for batch in batches(len(A), min(len(B), TILE)):
            for tile in tiles:
                product[batch] += self.between(A[batch], B[tile]) @ weights[tile]
        return product

    def in_proportion(self, A: Floats, B: Floats) -> Floats:
        """As `between`, with any row that would underflow scaled up."""
        return self.between(A, B)

    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) for each row."""
        blocks = np.split(X, range(_BLOCK, len(X), _BLOCK))
        return np.concatenate([self(rows, rows).diagonal().copy() for rows in blocks])

    def features(self, X: Floats) -> Floats | None:
        """φ(x), if that is short."""
        return None

    def _safe(self, X: Floats) -> Floats:
        return X


class Linear(Kernel):
    def features(self, X: Floats) -> Floats:
        return X


class Polynomial(Kernel):
    def __init__(self, formula: Formula, gamma: float, degree: int, X: Floats) -> None:
        if 1 + gamma * float(np.square(X).sum(axis=1).max()) > _LARGEST_KERNEL ** (1 / degree):
            cause = "the kernel's values are too large; standardise, or lower the degree or gamma"
            raise OptionError("degree", cause)
        self.formula, self.gamma, self.degree = formula, gamma, degree

    def prepared(self, X: Floats) -> Floats:
        """With z = (1, √γ x) the kernel is (z · z′)^degree."""
        z = np.ones((len(X), X.shape[1] + 1))
        z[:, 1:] = self._safe(X) * sqrt(self.gamma)
        return z

    def between(self, A: Floats, B: Floats) -> Floats:
        return power(A @ B.T, self.degree)

    def features(self, X: Floats) -> Floats | None:
        """Multiplying out (z · z′)^degree gives every product of so many entries of z."""
        if comb(X.shape[1] + self.degree, self.degree) > MOST_FEATURES:
            return None
        factors, weights = _products(X.shape[1] + 1, self.degree)
        entries = np.ascontiguousarray(self.prepared(X).T)
        return np.asarray(prod((entries[one] for one in factors.T), start=weights[:, None])).T

    def _safe(self, X: Floats) -> Floats:
        """A row whose powers would overflow is brought nearer, since the sign of f has long stopped
        changing there."""
        furthest = _LARGEST ** (1 / self.degree) / sqrt(self.gamma)
        return np.asarray(X / np.maximum(np.abs(X).max(axis=1, keepdims=True) / furthest, 1))


class Radial(Kernel):
    def __init__(self, formula: Formula, gamma: float, X: Floats) -> None:
        self.formula, self.gamma, self.centre = formula, gamma, X.mean(axis=0)
        self.is_product = rounds_little(self.scaled(X))

    def scaled(self, X: Floats) -> Floats:
        """z = √γ x"""
        return (self._safe(X) * sqrt(self.gamma)).clip(-_LARGEST, _LARGEST)

    def prepared(self, X: Floats) -> Floats:
        """The exponent is the product (z, −‖z‖², 1) · (2 z′, 1, −‖z′‖²)."""
        if not self.is_product:
            return self._safe(X)
        z, rows = self.scaled(X), np.ones((len(X), X.shape[1] + 2))
        rows[:, :-2], rows[:, -2] = z, -np.einsum("ij,ij->i", z, z)
        return rows

    def between(self, A: Floats, B: Floats) -> Floats:
        exponents = self._exponents(A, B)
        return np.exp(exponents, out=exponents)

    def coarse(self, rows: Floats, C: float) -> Floats:
        is_safe = self.is_product and C * (1 - rows[:, -2].mean()) <= _MOST_FOR_SINGLE
        return rows.astype(np.float32) if is_safe else rows

    def in_proportion(self, A: Floats, B: Floats) -> Floats:
        exponents = self._exponents(A, B)
        largest = exponents.max(axis=1, keepdims=True, initial=-np.inf)
        return np.asarray(np.exp(exponents - largest) * np.exp(np.maximum(largest, _FAINTEST)))

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    def _safe(self, X: Floats) -> Floats:
        """Measuring from the midst of the points keeps the digits."""
        return np.asarray(X - self.centre)

    def _exponents(self, A: Floats, B: Floats) -> Floats:
        if not self.is_product:
            return squared_distances(A, B, times=-self.gamma)
        right = 2 * B
        right[:, -2:] = B[:, :-3:-1]
        return A @ right.T


@cache
def _products(entries: int, degree: int) -> tuple[Ints, Floats]:
    """Each product's factors, and the root of the number of times that it turns up."""
    products = list(combinations_with_replacement(range(entries), degree))
    repeats = [prod(map(factorial, Counter(factors).values())) for factors in products]
    return np.array(products), np.sqrt(factorial(degree) / np.array(repeats))

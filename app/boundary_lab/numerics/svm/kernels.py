"""The formulas of `models/kernels.py`, kept from overflow and rounding; quicker ways to many of
their values; and their φ, where it is short."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod, sqrt

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.refusal import OptionError

# A longer φ is not written out, which is what the kernel is for.
MOST_FEATURES = 130
_LARGEST = 1e140
# Beyond this, the solver's products of kernel values could overflow.
_LARGEST_KERNEL = 1e100
_FAINTEST = -600  # an exponent that does not underflow
# ‖x − y‖² = ‖x‖² − 2 x·y + ‖y‖² is one matrix product, but rounds in proportion to ‖y‖², and large
# alphas magnify that error.
_LARGEST_EXACT_SQUARE = 100
_MOST_FOR_SINGLE = 50  # C times the size of an exponent's terms
# A matrix product is quickest on a tile that is about square.
TILE = 512

Formula = Callable[[Floats, Floats], Floats]


class Kernel:
    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    def __call__(self, A: Floats, B: Floats) -> Floats:
        return self.formula(self._safe(A), self._safe(B))

    def prepared(self, X: Floats) -> Floats:
        """Rows in the form that `between` and its kin take, made once for many calls."""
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
        """K(x, x) for each row. Only a kernel without a short φ is asked."""
        raise NotImplementedError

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
        return _power(A @ B.T, self.degree)

    def diagonal(self, X: Floats) -> Floats:
        return _power(_squares(self.prepared(X)), self.degree)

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
        self.is_product = _rounds_little(self.scaled(X))

    def __call__(self, A: Floats, B: Floats) -> Floats:
        furthest = _LARGEST / max(sqrt(self.gamma), 1)  # so that the exponent cannot overflow
        return self.formula(*(self._safe(X).clip(-furthest, furthest) for X in (A, B)))

    def scaled(self, X: Floats) -> Floats:
        """z = √γ x"""
        return (self._safe(X) * sqrt(self.gamma)).clip(-_LARGEST, _LARGEST)

    def prepared(self, X: Floats) -> Floats:
        """The exponent is the product (z, −‖z‖², 1) · (2 z′, 1, −‖z′‖²)."""
        if not self.is_product:
            return self._safe(X)
        z, rows = self.scaled(X), np.ones((len(X), X.shape[1] + 2))
        rows[:, :-2], rows[:, -2] = z, -_squares(z)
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
            a, b = ((X * sqrt(self.gamma)).clip(-_LARGEST, _LARGEST) for X in (A, B))
            return _minus_squared_distances(a, b)
        right = 2 * B
        right[:, -2:] = B[:, :-3:-1]
        return A @ right.T


def _power(base: Floats, degree: int) -> Floats:
    """Several times quicker than `**`."""
    result = base * base if degree > 1 else base
    for _ in range(degree - 2):
        result *= base
    return result


def _squares(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))


def _rounds_little(B: Floats) -> bool:
    """Whether squared distances to these rows may be taken from a matrix product."""
    return bool(_squares(B).max(initial=0) <= _LARGEST_EXACT_SQUARE * B.shape[1])


def _minus_squared_distances(A: Floats, B: Floats) -> Floats:
    """−‖a − b‖², shaped (rows of A, rows of B). B should lie about the origin."""
    if _rounds_little(B):
        left = np.column_stack([2 * A, -_squares(A), np.full(len(A), -1.0)])
        return np.asarray(left @ np.vstack([B.T, np.ones(len(B)), _squares(B)]))
    exponents = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        steps = a[:, None] - b
        exponents -= np.square(steps, out=steps)
    return exponents


@cache
def _products(entries: int, degree: int) -> tuple[Ints, Floats]:
    """Each product's factors, and the root of the number of times that it turns up."""
    products = list(combinations_with_replacement(range(entries), degree))
    repeats = [prod(map(factorial, Counter(factors).values())) for factors in products]
    return np.array(products), np.sqrt(factorial(degree) / np.array(repeats))

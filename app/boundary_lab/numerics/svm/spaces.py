"""Two ways to hold an SVM's w while `dual.py` solves for it, and Newton's step in each."""

from typing import NamedTuple, Self

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint, expect
from boundary_lab.numerics.rounding import CANCELLED, SAME_VALUE, TOLERANCE, mean_and_deviations

# About ten more steps of this size are to come. It also bounds the memory of one.
SECONDS_PER_CUBE = 2e-10
_SMALLEST_SPREAD = 1e-130  # its square does not underflow
_LAST_DIGIT = 4e-16
_HARMLESS_ROUNDING = 1e-4  # as a share of a matrix's diagonal
_FIRM = 1e-8  # dividing by a weaker singular value would only magnify rounding errors
_MOST_MOVES = 12


class Bounds(NamedTuple):
    low: Floats
    high: Floats

    @classmethod
    def of(cls, y: Floats, C: Floats) -> Self:
        return cls(np.minimum(y * C, 0), np.maximum(y * C, 0))

    def clip(self, beta: Floats) -> Floats:
        return np.minimum(np.maximum(beta, self.low), self.high)

    def hold(self, beta: Floats) -> bool:
        return bool(np.abs(beta - self.clip(beta)).max() <= SAME_VALUE * np.abs(beta).max())

    def snap(self, beta: Floats, near: Floats) -> Floats:
        """Whatever is so near to a bound is put on it."""
        inner = np.where(self.high - beta <= near, self.high, beta)
        return np.where(beta - self.low <= near, self.low, inner)


class Step(NamedTuple):
    """The changes in w, in b, and in f at each point."""

    weights: Floats
    b: float
    f: Floats
    beta: Floats  # not a change, but β after the step if the same points stay free
    slope: float  # of the round's objective, at the start of the step
    curvature: float  # ‖the change in w‖²


class KernelSpace:
    """w = Σ uᵢ φ(xᵢ) is held as u, so that only the kernel is needed."""

    def __init__(self, K: Floats, rest: float = 0.0) -> None:
        """If the points are only a working set, `rest` is the others' Σ βᵢ."""
        self.K, self.rest, self.dimensions = K, rest, len(K)
        self.lengths = np.sqrt(K.diagonal())  # ‖φ(xᵢ)‖
        self.size = float(self.lengths.max() ** 2)  # the kernel's largest value

    def sums(self, weights: Floats) -> Floats:
        """w · φ(x) at each point."""
        return self.K @ weights

    def squared_norm(self, weights: Floats, sums: Floats) -> float:
        return max(float(weights @ sums), 0)

    def terms(self, weights: Floats) -> float:
        """The size of those that make up a sum, which its rounding error follows."""
        return float(self.size**0.5 * (np.abs(weights) @ self.lengths))

    def newton_step(self, weights: Floats, beta: Floats, free: Ints, ridge: float) -> Step:
        """u becomes β, while the free βᵢ change so as to follow f and to make Σ βᵢ = 0."""
        expect(SECONDS_PER_CUBE * len(free) ** 3)
        moved = self.K @ (beta - weights)
        total, change = float(beta.sum()) + self.rest, np.zeros(len(beta))
        if len(free):
            system = np.ones((len(free) + 1,) * 2)
            system[:-1, :-1] = self.K[free[:, None], free]
            system.flat[:: len(system) + 1] += ridge
            system[-1, -1] = 0
            solved = np.linalg.solve(system, -np.concatenate([moved[free], [total]]))
            change[free], b = solved[:-1], float(solved[-1])
            moved, gain = moved + self.K @ change, ridge * float(change @ change)
        else:  # nothing says how far b should go, so the line search will
            b, gain = ridge * total, ridge * total**2
        direction = beta + change - weights
        curvature = self.squared_norm(direction, moved)
        return Step(direction, b, moved + b, beta + change, -curvature - gain, curvature)

    def tidy(self, weights: Floats, beta: Floats, bounds: Bounds) -> tuple[Floats, Floats]:
        unnoticed = CANCELLED * (1 + self.terms(beta)) / (self.size**0.5 * self.lengths)
        beta = bounds.snap(beta, np.minimum(unnoticed, TOLERANCE * np.abs(beta).max()))
        return beta, beta


class FeatureSpace:
    """w itself is held, for a kernel φ(x) · φ(y) with a short φ. That is quick for any number of
    points, and keeps the digits that Σ βᵢ φ(xᵢ) would lose to a large C or to odd units.

    It is held along the principal axes of the φ(xᵢ), each scaled to a range of ±1.
    """

    rest = 0.0

    def __init__(self, features: Floats) -> None:
        self.mean, centred = mean_and_deviations(features)
        self.largest, self.ranges = np.abs(features).max(axis=0), np.abs(centred).max(axis=0)
        axes = np.linalg.svd(np.linalg.qr(centred, mode="r"), full_matrices=False)[2].T
        turned = centred @ axes
        spreads = np.abs(turned).max(axis=0)
        rounding = (_LAST_DIGIT * self.largest + SAME_VALUE * self.ranges) @ np.abs(axes)
        kept = spreads > np.maximum(rounding, _SMALLEST_SPREAD)
        spreads = spreads[kept]
        self.axes: Floats = axes[:, kept] / spreads  # from the weights to w
        # b is one more weight, on an input of 1, and has no penalty.
        self.inputs = np.column_stack([turned[:, kept] / spreads, np.ones(len(features))])
        self.penalties = np.append(spreads**-2.0, 0)
        self.size, self.dimensions = float(spreads @ spreads), len(spreads)

    def sums(self, weights: Floats) -> Floats:
        """w · (φ(x) − mean) at each point."""
        return self.inputs[:, :-1] @ weights

    def squared_norm(self, weights: Floats, sums: Floats) -> float:
        return float(self.penalties[:-1] @ weights**2)

    def terms(self, weights: Floats) -> float:
        return float(np.abs(weights).sum())

    def w(self, weights: Floats) -> Floats:
        w = self.axes @ weights
        return np.where(np.abs(w) * self.ranges > CANCELLED * self.terms(weights), w, 0)

    def newton_step(self, weights: Floats, beta: Floats, free: Ints, ridge: float) -> Step:
        """Towards w = Σ βᵢ φ(xᵢ) and Σ βᵢ = 0, while the free βᵢ follow f."""
        descent = self._descent(weights, beta)
        diagonal = ridge * self.penalties
        # Without free points nothing says how far b should go, so the line search will.
        diagonal[-1] = not len(free)
        solved = _solve_normal_equations(self.inputs[free], diagonal, ridge * descent)
        f, after = self.inputs @ solved, beta.copy()
        after[free] -= f[free] / ridge
        slope, curvature = -float(descent @ solved), float(self.penalties @ solved**2)
        return Step(solved[:-1], solved[-1], f, after, slope, curvature)

    def tidy(self, weights: Floats, beta: Floats, bounds: Bounds) -> tuple[Floats, Floats]:
        """Where more points lie on the margin than w needs, many β give it. This moves towards the
        shortest, which is the same on every machine, and has round numbers if the data has."""
        # The rounding error of Σ βᵢ φ(xᵢ) along each axis, and the βᵢ that would be lost in it.
        errors = CANCELLED * (np.abs(beta) @ np.abs(self.inputs))
        near = (errors / np.maximum(np.abs(self.inputs), CANCELLED)).min(axis=1)
        beta = bounds.snap(beta, near)
        # Each move but the last ends where one more βᵢ meets its bound.
        for _ in range(_MOST_MOVES):
            checkpoint()
            free = ((bounds.low < beta) & (beta < bounds.high)).nonzero()[0]
            if not len(free):
                break
            basis, strengths, directions = np.linalg.svd(self.inputs[free], full_matrices=False)
            spanned, firm = (strengths > share * strengths[0] for share in (CANCELLED, _FIRM))
            change = np.zeros(len(beta))
            if spanned.sum() < len(free):
                change[free] = basis[:, spanned] @ (beta[free] @ basis[:, spanned]) - beta[free]
            # It also makes up what Σ βᵢ φ(xᵢ) lacks of w, which is the last step's rounding error.
            lacking = directions[firm] @ -self._descent(weights, beta)
            change[free] += basis[:, firm] @ (lacking / strengths[firm])
            room = np.where(change > 0, bounds.high, bounds.low) - beta
            blocked = np.abs(change) > np.abs(room)
            length = (room[blocked] / change[blocked]).min(initial=1)
            beta = bounds.snap(beta + length * change, near)
            if length == 1:
                break
        # A weight is 0 if the terms of Σ βᵢ φ(xᵢ) cancel, and no f depends on it.
        sizes = np.abs(weights)
        is_noise = (sizes * self.penalties[:-1] <= errors[:-1]) & (sizes <= 10 * TOLERANCE)
        return np.where(is_noise, 0, weights), beta

    def _descent(self, weights: Floats, beta: Floats) -> Floats:
        """Σ βᵢ φ(xᵢ) − w, and then Σ βᵢ."""
        descent: Floats = beta @ self.inputs
        descent[:-1] -= self.penalties[:-1] * weights
        return descent


def _solve_normal_equations(A: Floats, diagonal: Floats, right: Floats) -> Floats:
    """(AᵀA + diagonal) x = right, also where the diagonal is lost in the rounding of AᵀA."""
    rounding = SAME_VALUE * len(A)
    if rounding <= _HARMLESS_ROUNDING * diagonal[:-1].min(initial=1):
        system = A.T @ A
        system.flat[:: len(system) + 1] += diagonal
        return np.asarray(np.linalg.solve(system, right), dtype=float)
    # The factor R keeps twice the digits of AᵀA = RᵀR.
    R = np.asarray(np.linalg.qr(np.vstack([A, np.diag(np.sqrt(diagonal + rounding**2))]), mode="r"))
    return np.asarray(np.linalg.solve(R, np.linalg.solve(R.T, right)), dtype=float)


Space = KernelSpace | FeatureSpace

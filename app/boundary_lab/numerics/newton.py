"""Newton's method for the weights of a softmax, whose Hessian is singular.

Weights are shaped (..., classes, inputs), where `...` is any stack of fits.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.numerics.weights import Weights, average, products, total, uneven

MOST_STEPS = 1000
# A fit is done when a step promises to lower the objective by less than this.
SETTLED = 1e-11
# Keeps the Hessian invertible where the objective is flat, as for a constant feature.
RIDGE = 1e-10
# Of more weights, a few copies of the Hessian would take too much memory.
MOST_WEIGHTS = 1800
# A step that takes longer than this is first tried without the Hessian.
SLOW_STEP_SECONDS = 0.0005
_MOST_DIRECTIONS = 500
_SOLVED = SETTLED / 1e6
_FEW_ROWS = 4

# From the gradient and the posteriors to H⁻¹ ∇E.
FindStep = Callable[[Floats, Floats], Floats]


def seconds_per_step(points: int, features: int, classes: int) -> float:
    """About the CPU time of one step with the Hessian."""
    unknowns = classes * (features + 1)
    return (2e-8 * classes + 5e-11 * unknowns**2) * points + 3e-11 * unknowns**3


def seconds_per_product(points: int, features: int, classes: int) -> float:
    """The same for one product H v."""
    row = 1.5e-9 * classes + features * (3e-10 + 6e-11 * classes)
    return 3e-5 + points * row + 2e-9 * features**2


def invertible(hessian: Floats) -> Floats:
    """From (..., classes, inputs, classes, inputs) to square matrices.

    Adding one vector to every class's weights changes no posterior. Curvature in that direction
    keeps the steps out of it, so that the classes' weights go on summing to 0.
    """
    *stack, classes, width = hessian.shape[:-2]
    size = classes * width
    square = (hessian + np.eye(width)[:, None, :]).reshape(*stack, size, size)
    square[..., range(size), range(size)] += RIDGE
    return square


def solve(hessian: Floats, gradient: Floats) -> Floats:
    """H⁻¹ ∇E"""
    column = gradient.reshape(*gradient.shape[:-2], -1, 1)
    return np.asarray(np.linalg.solve(invertible(hessian), column).reshape(gradient.shape))


class ConjugateGradients:
    """Solves H step = ∇E from products H v alone, each of which costs as much as a gradient. Single
    precision will do, since the next step makes up for any error in this one."""

    def __init__(
        self, X: Floats, weights: Weights, classes: int, penalties: Floats, by_hessian: FindStep
    ) -> None:
        """`by_hessian` takes over where that is quicker: H is small, or badly conditioned."""
        self.by_hessian = by_hessian
        sizes = len(X), X.shape[1] - 1, classes
        self.has_hessian = classes * X.shape[1] <= MOST_WEIGHTS
        self.is_worthwhile = not self.has_hessian or seconds_per_step(*sizes) > SLOW_STEP_SECONDS
        if self.is_worthwhile:
            self.X, self.weights = X.astype(np.float32), uneven(weights)
            self.axes, self.scatters = _principal_axes(X, self.weights)
            self.penalties, self.first_size = penalties + RIDGE, 0.0
            as_costly = round(seconds_per_step(*sizes) / seconds_per_product(*sizes))
            self.most_directions = 2 * as_costly if self.has_hessian else _MOST_DIRECTIONS

    def __call__(self, gradient: Floats, posteriors: Floats) -> Floats:
        step = self._step(gradient, posteriors) if self.is_worthwhile else None
        return self.by_hessian(gradient, posteriors) if step is None else step

    def _step(self, gradient: Floats, posteriors: Floats) -> Floats | None:
        # Numbers that are nearly too small to hold would slow the processor down.
        P = np.where(posteriors.T > 1e-15, posteriors.T, 0).astype(np.float32)
        # The preconditioner is H as it would be if every row were equally sure of its class.
        curvatures = np.mean(posteriors * (1 - posteriors)) * self.scatters + self.penalties

        def guess(left: Floats) -> tuple[Floats, float]:
            V = (left @ self.axes / curvatures) @ self.axes.T
            V -= V.mean(axis=0)  # the classes' weights go on summing to 0
            return V, float(np.vdot(left, V))

        found, left, (direction, size) = np.zeros_like(gradient), gradient, guess(gradient)
        self.first_size = self.first_size or size or 1
        # Far from the minimum, a rough step is as good as an exact one.
        enough = max(size * min(0.1, abs(size / self.first_size) ** 0.5), _SOLVED)
        for _ in range(self.most_directions):
            checkpoint()
            product = self._times_hessian(direction, P)
            if (curvature := np.vdot(direction, product)) <= 0:
                break
            found, left = found + size / curvature * direction, left - size / curvature * product
            before, (guessed, size) = size, guess(left)
            if size < enough:
                return np.asarray(found)
            direction = guessed + size / before * direction
        self.is_worthwhile = not self.has_hessian
        return found if self.is_worthwhile else None

    def _times_hessian(self, V: Floats, P: NDArray[np.float32]) -> Floats:
        """Σ pᵢ (vᵢ·x − Σⱼ pⱼ vⱼ·x) x + penalty vᵢ"""
        moves = _times(V.astype(np.float32), self.X.T)
        moves -= np.einsum("cn,cn->n", P, moves)
        moves *= P
        if self.weights is not None:
            moves *= self.weights
        return np.asarray(_times(moves, self.X) + self.penalties * V)


def _times(A: NDArray[np.float32], B: NDArray[np.float32]) -> NDArray[np.float32]:
    """A @ B. A matrix product first copies B, which a few rows do not repay."""
    return np.asarray(np.array([row @ B for row in A]) if len(A) <= _FEW_ROWS else A @ B)


def _principal_axes(X: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """Columns of weights whose sums over X are uncorrelated, the bias last; and their squares."""
    n, mean, axes = total(X, weights), average(X[:, :-1], weights), np.eye(X.shape[1])
    scatter = products(X[:, :-1], weights) - n * np.outer(mean, mean)
    scatters, axes[:-1, :-1] = np.linalg.eigh(scatter)
    axes[-1, :-1] = -mean @ axes[:-1, :-1]
    # Along an axis with next to no scatter, a long step would only follow rounding errors.
    return axes, np.r_[scatters.clip(min=1e-7 * n), n]


def overshot(reached: float, before: float) -> bool:
    """Whether a step raised the objective by more than rounding could."""
    return reached > before * (1 + 1e-15) + SETTLED


def without_noise(weights: Floats, penalties: Floats, points: float) -> Floats:
    """With exactly 0 where the points' pulls on a weight cancel."""
    pull = points / (points + penalties)
    return zero_if_cancelled(weights, np.abs(weights).max(axis=0) + pull)

"""Logistic regression: the posteriors are the softmax of one gᵢ(x) = wᵢ·x + bᵢ for each class.

It models no density. On standardised features, it minimises the cross-entropy

    E = −Σ ln P(label of x | x) + (penalty / 2) Σᵢ ‖wᵢ‖²

Newton's method gets there in a few steps. With `steps`, plain gradient descent goes there slowly
enough to be watched. Each row gets a last feature of 1, so that bᵢ is class i's last weight.
"""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches, checkpoint
from boundary_lab.models.base import DiscriminantClassifier, Steps, Stepwise
from boundary_lab.models.decision import softmax
from boundary_lab.models.moments import Standardizer
from boundary_lab.models.polynomial import Degree, Monomials
from boundary_lab.numerics.descent import (
    has_arrived,
    has_run_away,
    largest_mean_square,
    most_descent_steps,
    two_digits,
)
from boundary_lab.numerics.logarithms import log, log_sum_exp
from boundary_lab.numerics.newton import MOST_STEPS, SETTLED, newton_step, overshot, without_noise


@dataclass(eq=False)
class LogisticRegression(DiscriminantClassifier, Stepwise):
    penalty: Annotated[float, Field(gt=0, le=1e15)] = 1
    degree: Degree = 1
    rate: Annotated[float, Field(gt=0, le=1e6)] | None = None  # η, for gradient descent
    steps: Steps = None

    def _fit(self, X: Floats, y: Ints) -> None:
        self._learn_scaling(X)
        X, Y = self.inputs(X), self.targets(y)
        self.penalties_ = np.r_[np.full(X.shape[1] - 1, self.penalty), 0]  # none on bᵢ
        W = np.zeros((Y.shape[1], X.shape[1]))  # a row for each class
        self.rate_, self.steps_taken_ = self.rate, 0
        if self.steps is None:
            self.weights_ = without_noise(self._newton(W, X, Y), self.penalties_, len(X))
            return
        self.path_ = np.array(self._descend(W, X, Y, self.steps))
        self._go_to(len(self.path_) - 1)

    def _newton(self, W: Floats, X: Floats, Y: Floats) -> Floats:
        error = self._cross_entropy(W, X, Y)
        for _ in range(MOST_STEPS):
            P = softmax(_scores(W, X))
            gradient = self.gradient(W, X, Y)
            step = newton_step(gradient, self._hessian(X, P))  # H⁻¹ ∇E
            settled = np.sum(gradient * step) < SETTLED
            # Far from the minimum, a whole step can overshoot.
            while overshot(reached := self._cross_entropy(W - step, X, Y), error):
                step /= 2
            W, error = W - step, reached
            if settled:
                break
        return W

    def _descend(self, W: Floats, X: Floats, Y: Floats, steps: int) -> list[Floats]:
        """The weights after each step. It descends E / n, so that one rate suits any n."""
        # Along no direction does E / n curve more than this, so a rate of 1 over it is safe.
        curvature = largest_mean_square(X) / 2 + self.penalty / len(X)
        self.rate_ = rate = self.rate or two_digits(1 / curvature)
        path = [W]
        while True:
            checkpoint()
            gradient = self.gradient(W, X, Y)
            W = W - rate * gradient / len(X)  # w ← w − η ∇E / n
            self.arrived_, self.ran_away_ = has_arrived(gradient, self.penalty), has_run_away(W)
            if (
                self.arrived_
                or self.ran_away_
                or len(path) > min(steps, most_descent_steps(W.size))
            ):
                return path
            path.append(W)

    def gradient(self, W: Floats, X: Floats, Y: Floats) -> Floats:
        """∂E/∂wᵢ = Σ (pᵢ − yᵢ) x + penalty wᵢ"""
        return np.asarray((softmax(_scores(W, X)) - Y).T @ X + self.penalties_ * W)

    def discriminants(self, X: ArrayLike) -> Floats:
        X = self._queries(X)
        scores = np.empty((len(X), len(self.classes_)), order="F")
        for batch in batches(len(X), self.monomials_.width):
            scores[batch] = _scores(self.weights_, self.inputs(X[batch]))
        return scores + self.prior_shifts()

    def predict_proba(self, X: ArrayLike) -> Floats:
        return softmax(self.discriminants(X))

    def training_loss(self, X: Floats, y: Ints) -> float:
        return self._cross_entropy(self.weights_, self.inputs(X), self.targets(y)) / len(X)

    def inputs(self, X: Floats) -> Floats:
        rows = self.monomials_(self.standardizer_(X))
        if self.degree > 1:
            rows -= self.centres_
            rows /= self.spreads_
        return rows

    def targets(self, y: Ints) -> Floats:
        """Y: 1 for each row's own class, and otherwise 0."""
        return np.array([y == i for i in range(len(self.classes_))], dtype=float).T

    def prior_shifts(self) -> Floats:
        """The fit takes the frequencies for the priors. Other priors multiply each posterior by
        P(ωᵢ) / frequency, which adds its logarithm to the score."""
        return log(self.priors_ / self.frequencies_)

    def _learn_scaling(self, X: Floats) -> None:
        """High powers of standardised features are large, so they are centred and scaled down."""
        self.standardizer_ = Standardizer(X)
        self.monomials_ = Monomials(self.n_features_in_, self.degree)
        higher = self.monomials_(self.standardizer_(X))[:, self.n_features_in_ : -1]
        ends = (self.n_features_in_, 1)
        self.centres_ = np.pad(higher.mean(axis=0), ends)
        self.spreads_ = np.pad(higher.std(axis=0), ends).clip(min=1)

    def _go_to(self, steps: int) -> Self:
        self._need_steps()
        self.weights_ = without_noise(self.path_[steps], self.penalties_, self.class_counts_.sum())
        self.steps_taken_ = steps
        return self

    def _cross_entropy(self, W: Floats, X: Floats, Y: Floats) -> float:
        scores = _scores(W, X)
        log_posteriors = scores - log_sum_exp(scores)[:, None]
        return float(-np.sum(Y * log_posteriors) + np.sum(self.penalties_ * W**2) / 2)

    def _hessian(self, X: Floats, P: Floats) -> Floats:
        """H[i, :, j, :] = ∂²E/∂wᵢ∂wⱼ = Σ pᵢ (δᵢⱼ − pⱼ) xxᵀ, plus the penalty where i = j."""
        classes, width = P.shape[1], X.shape[1]
        H = np.zeros((classes, width, classes, width))
        for batch in batches(len(X), classes * width):
            px = (P[batch].T[:, None] * X[batch].T).reshape(classes * width, -1)
            H -= (px @ px.T).reshape(H.shape)
        for i in range(classes):
            H[i, :, i, :] += (P[:, i] * X.T) @ X + np.diag(self.penalties_)
        return H


def _scores(W: Floats, X: Floats) -> Floats:
    """wᵢ·x + bᵢ, shaped (rows, classes)."""
    return np.asarray((W @ X.T).T)

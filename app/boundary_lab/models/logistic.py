"""Logistic regression: the posteriors are the softmax of one gᵢ(x) = wᵢ·x + bᵢ for each class.

It models no density. On standardised features, Newton's method minimises the cross-entropy

    E = −Σ ln P(label of x | x) + (penalty / 2) Σᵢ ‖wᵢ‖²

Each row gets a last feature of 1, so that bᵢ is the last of class i's weights.
"""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from boundary_lab.arrays import Floats
from boundary_lab.budget import batches
from boundary_lab.models.base import DiscriminantClassifier
from boundary_lab.models.decision import softmax
from boundary_lab.models.moments import Standardizer
from boundary_lab.numerics.logarithms import log, log_sum_exp
from boundary_lab.numerics.newton import MOST_STEPS, SETTLED, newton_step, overshot, without_noise


@dataclass(eq=False)
class LogisticRegression(DiscriminantClassifier):
    penalty: Annotated[float, Field(gt=0, le=1e15)] = 1

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._start_fit(X, y)
        self.standardizer_ = Standardizer(X)
        X = self.inputs(X)
        Y = np.array([y == i for i in range(len(self.classes_))], dtype=float).T  # 1 if true
        self.penalties_ = np.r_[np.full(self.n_features_in_, self.penalty), 0]  # none on bᵢ
        self.weights_ = W = np.zeros((Y.shape[1], X.shape[1]))  # a row for each class

        error = self._cross_entropy(W, X, Y)
        for _ in range(MOST_STEPS):
            P = softmax(_scores(W, X))
            gradient = (P - Y).T @ X + self.penalties_ * W  # ∂E/∂wᵢ = Σ (pᵢ − yᵢ) x + penalty wᵢ
            step = newton_step(gradient, self._hessian(X, P))  # H⁻¹ ∇E
            settled = np.sum(gradient * step) < SETTLED
            # Far from the minimum, a whole step can overshoot.
            while overshot(reached := self._cross_entropy(W - step, X, Y), error):
                step /= 2
            W, error = W - step, reached
            self.weights_ = without_noise(W, self.penalties_, len(X))
            if settled:
                break
        return self

    def discriminants(self, X: ArrayLike) -> Floats:
        X = self.inputs(self._queries(X))
        return _scores(self.weights_, X) + self.prior_shifts()

    def predict_proba(self, X: ArrayLike) -> Floats:
        return softmax(self.discriminants(X))

    def inputs(self, X: Floats) -> Floats:
        return np.vstack([self.standardizer_(X).T, np.ones(len(X))]).T

    def prior_shifts(self) -> Floats:
        """The fit takes the frequencies for the priors. Other priors multiply each posterior by
        P(ωᵢ) / frequency, which adds its logarithm to the score."""
        return log(self.priors_ / self.frequencies_)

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

"""Logistic regression: the posteriors are the softmax of one gᵢ(x) = wᵢ·x + bᵢ for each class.

It models no density. On standardised features, it minimises the cross-entropy

    E = −Σ ln P(label of x | x) + (penalty / 2) Σᵢ ‖wᵢ‖²

Newton's method gets there in a few steps. With `steps`, plain gradient descent goes there slowly
enough to be watched. Each row gets a last feature of 1, so that bᵢ is class i's last weight. W has
a row for each class, and Y is 1 for each row's own class and otherwise 0.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches
from boundary_lab.features.monomials import Degree
from boundary_lab.features.preparation import Recipe
from boundary_lab.models.base import DiscriminantClassifier, ProbabilisticClassifier
from boundary_lab.models.decision import cross_entropy, softmax
from boundary_lab.models.stepwise import Steps, Stepwise
from boundary_lab.numerics import descent, newton


def sums(W: Floats, X: Floats) -> Floats:
    """wᵢ·x + bᵢ, shaped (rows, classes)."""
    return np.asarray((W @ X.T).T)


def cost(W: Floats, X: Floats, Y: Floats, penalties: Floats) -> tuple[float, Floats]:
    """E, and the posteriors P."""
    entropy, P = cross_entropy(sums(W, X), Y)
    return entropy + float(np.sum(penalties * W**2)) / 2, P


def gradient(W: Floats, X: Floats, Y: Floats, penalties: Floats, P: Floats | None = None) -> Floats:
    """∂E/∂wᵢ = Σ (pᵢ − yᵢ) x + penalty wᵢ"""
    P = softmax(sums(W, X)) if P is None else P
    return np.asarray((P - Y).T @ X + penalties * W)


def hessian(P: Floats, X: Floats, penalties: Floats) -> Floats:
    """H[i, :, j, :] = ∂²E/∂wᵢ∂wⱼ = Σ pᵢ (δᵢⱼ − pⱼ) xxᵀ, plus the penalty where i = j."""
    classes, width = P.shape[1], X.shape[1]
    H = np.zeros((classes, width, classes, width))
    for batch in batches(len(X), classes * width):
        px = (P[batch].T[:, None] * X[batch].T).reshape(classes * width, -1)
        H -= (px @ px.T).reshape(H.shape)
    for i in range(classes):
        H[i, :, i, :] += (P[:, i] * X.T) @ X + np.diag(penalties)
    return H


@dataclass(eq=False)
class LogisticRegression(DiscriminantClassifier, ProbabilisticClassifier, Stepwise):
    """Logistic regression. Beside the options of `Classifier`, it takes:

    penalty: the price of large weights.
    degree: of the monomials that the weights multiply.
    rate: η, for gradient descent. By default it is one that cannot overshoot.
    steps: take so many steps of gradient descent, in place of Newton's method.
    algorithm: "plain" always writes the Hessian out. "quick" does without a large one.
    """

    penalty: Annotated[float, Field(gt=0, le=1e15)] = 1
    degree: Degree = 1
    rate: Annotated[float, Field(gt=0, le=1e6)] | None = None
    steps: Steps = None
    algorithm: Literal["quick", "plain"] = "quick"

    def _recipe(self) -> Recipe:
        return Recipe(standardize=True, degree=self.degree, levels_powers=True)

    def _fit(self, X: Floats, y: Ints) -> None:
        self.penalties_ = np.r_[np.full(X.shape[1] - 1, self.penalty), 0]  # none on bᵢ
        W, Y = np.zeros((len(self.classes_), X.shape[1])), self.one_hot(y)
        self.rate_, self.steps_taken_ = self.rate, 0
        if self.steps is None:
            self.weights_ = newton.without_noise(self._newton(W, X, Y), self.penalties_, len(X))
        else:
            self.path_ = self._descend(W, X, Y, self.steps)
            self._go_to(len(self.path_) - 1)

    def _newton(self, W: Floats, X: Floats, Y: Floats) -> Floats:
        penalties = self.penalties_
        quick = self.algorithm == "quick" and newton.ConjugateGradients(X, len(W), penalties)
        E, P = cost(W, X, Y, penalties)
        for _ in range(newton.MOST_STEPS):
            slope = gradient(W, X, Y, penalties, P)
            if not quick or (step := quick.step(slope, P)) is None:
                step = newton.solve(hessian(P, X, penalties), slope)
            settled = np.sum(slope * step) < newton.SETTLED
            # Far from the minimum, a whole step can overshoot.
            while newton.overshot((reached := cost(W - step, X, Y, penalties))[0], E):
                step /= 2
            W, (E, P) = W - step, reached  # w ← w − H⁻¹ ∇E
            if settled:
                break
        return W

    def _descend(self, W: Floats, X: Floats, Y: Floats, steps: int) -> Floats:
        """The weights after each step. It descends E / n, so that one rate suits any n."""
        # Along no direction does E / n curve more than this, so a rate of 1 over it is safe.
        curvature = descent.largest_mean_square(X) / 2 + self.penalty / len(X)
        self.rate_ = rate = self.rate or descent.two_digits(1 / curvature)
        path = []
        for _ in descent.counted(min(steps, descent.most_steps(W.size))):
            path.append(W)
            slope = gradient(W, X, Y, self.penalties_)
            W = W - rate * slope / len(X)  # w ← w − η ∇E / n
            self.arrived_ = descent.has_arrived(slope, self.penalty)
            self.ran_away_ = descent.has_run_away(W)
            if self.arrived_ or self.ran_away_:
                break
        return np.array(path)

    def _scores(self, X: Floats) -> Floats:
        return sums(self.weights_, X) + self.prior_shifts()

    def training_loss(self, X: Floats, y: Ints) -> float:
        return cost(self.weights_, X, self.one_hot(y), self.penalties_)[0] / len(X)

    def one_hot(self, y: Ints) -> Floats:
        return np.array([y == i for i in range(len(self.classes_))], dtype=float).T

    def _go_to(self, steps: int) -> Self:
        self._need_steps()
        W, self.steps_taken_ = self.path_[steps], steps
        self.weights_ = newton.without_noise(W, self.penalties_, self.class_counts_.sum())
        return self

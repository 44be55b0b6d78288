"""Logistic regression: the posteriors are the softmax of one gᵢ(x) = wᵢ·x + bᵢ for each class.

It models no density. On standardised features, it minimises the cross-entropy

    E = −Σ m ln P(label of x | x) + (penalty / 2) Σᵢ ‖wᵢ‖²

Newton's method gets there in a few steps. With `steps`, plain gradient descent goes there slowly
enough to be watched. Each row gets a last feature of 1, so that bᵢ is class i's last weight. W has
a row for each class, and Y is 1 for each row's own class and otherwise 0. A row counts m times,
which is once unless it has a `sample_weight`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import batches, checkpoint
from boundary_lab.features.monomials import Degree
from boundary_lab.features.preparation import Recipe
from boundary_lab.models.base import DiscriminantClassifier, ProbabilisticClassifier
from boundary_lab.models.decision import Times, cross_entropy, one_hot, softmax
from boundary_lab.models.scikit_learn import Linear
from boundary_lab.models.stepwise import Steps, Stepwise
from boundary_lab.numerics import descent, newton


def sums(W: Floats, X: Floats) -> Floats:
    """wᵢ·x + bᵢ, shaped (rows, classes)."""
    return (W @ X.T).T


def cost(W: Floats, X: Floats, Y: Floats, penalties: Floats, m: Times = 1) -> tuple[float, Floats]:
    """E, and the posteriors P."""
    entropy, P = cross_entropy(sums(W, X), Y, m)
    return entropy + float(np.sum(penalties * W**2)) / 2, P


def gradient(
    W: Floats, X: Floats, Y: Floats, penalties: Floats, m: Times = 1, P: Floats | None = None
) -> Floats:
    """∂E/∂wᵢ = Σ m (pᵢ − yᵢ) x + penalty wᵢ. The posteriors P may be known already."""
    P = softmax(sums(W, X)) if P is None else P
    return (m * (P - Y).T) @ X + penalties * W


def hessian(P: Floats, X: Floats, penalties: Floats, m: Times = 1) -> Floats:
    """H[i, :, j, :] = ∂²E/∂wᵢ∂wⱼ = Σ m pᵢ (δᵢⱼ − pⱼ) xxᵀ, plus the penalty where i = j."""
    classes, width = P.shape[1], X.shape[1]
    H = np.zeros((classes, width, classes, width))
    rooted = np.sqrt(m) * P.T
    for batch in batches(len(X), classes * width):
        px = (rooted[:, None, batch] * X[batch].T).reshape(classes * width, -1)
        H -= (px @ px.T).reshape(H.shape)
    for i in range(classes):
        H[i, :, i, :] += (m * P[:, i] * X.T) @ X + np.diag(penalties)
    return H


@dataclass(eq=False)
class LogisticRegression(DiscriminantClassifier, ProbabilisticClassifier, Stepwise, Linear):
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
        W, Y = np.zeros((len(self.classes_), X.shape[1])), one_hot(y, len(self.classes_))
        self.rate_, self.steps_taken_ = self.rate, 0
        if self.steps is None:
            W = self._newton(W, X, Y)
            self.weights_ = newton.without_noise(W, self.penalties_, self.class_weights_.sum())
        else:
            self.path_ = self._descend(W, X, Y, self.steps)
            self._go_to(len(self.path_) - 1)

    def _newton(self, W: Floats, X: Floats, Y: Floats) -> Floats:
        m, penalties = self.sample_weight_, self.penalties_

        def newton_step(slope: Floats, P: Floats) -> Floats:
            return newton.solve(hessian(P, X, penalties, m), slope)  # H⁻¹ ∇E

        find_step: newton.FindStep = newton_step
        if self.algorithm == "quick":
            find_step = newton.ConjugateGradients(X, m, len(W), penalties, newton_step)

        E, P = cost(W, X, Y, penalties, m)
        for _ in range(newton.MOST_STEPS):
            slope = gradient(W, X, Y, penalties, m, P)
            step, before = find_step(slope, P), E
            settled = np.sum(slope * step) < newton.SETTLED
            E, P = cost(W - step, X, Y, penalties, m)
            while newton.overshot(E, before):  # as a whole step can, far from the minimum
                step /= 2
                E, P = cost(W - step, X, Y, penalties, m)
            W = W - step  # w ← w − H⁻¹ ∇E
            if settled:
                break
        return W

    def _descend(self, W: Floats, X: Floats, Y: Floats, steps: int) -> Floats:
        """The weights after each step. It descends E / n, so that one rate suits any n."""
        m, n = self.sample_weight_, self.class_weights_.sum()
        # Along no direction does E / n curve more than this, so a rate of 1 over it is safe.
        curvature = descent.largest_mean_square(X, m) / 2 + self.penalty / n
        self.rate_ = rate = self.rate or descent.two_digits(1 / curvature)
        path = []
        for _ in range(min(steps, descent.most_steps(W.size)) + 1):
            checkpoint()
            path.append(W)
            slope = gradient(W, X, Y, self.penalties_, m)
            W = W - rate * slope / n  # w ← w − η ∇E / n
            self.arrived_ = descent.has_arrived(slope, self.penalty)
            self.ran_away_ = descent.has_run_away(W)
            if self.arrived_ or self.ran_away_:
                break
        return np.array(path)

    def _scores(self, X: Floats) -> Floats:
        return sums(self.weights_, X) + self.prior_shifts()

    def _linear(self) -> Floats:
        return np.column_stack([self.weights_[:, :-1], self.weights_[:, -1] + self.prior_shifts()])

    def training_loss(self, X: Floats, y: Ints) -> float:
        Y = one_hot(y, len(self.classes_))
        return cost(self.weights_, X, Y, self.penalties_)[0] / len(X)

    def _go_to(self, steps: int) -> Self:
        self._need_steps()
        W, self.steps_taken_ = self.path_[steps], steps
        self.weights_ = newton.without_noise(W, self.penalties_, self.class_weights_.sum())
        return self

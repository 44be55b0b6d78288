"""The support vector machine: the widest margin between two classes, labelled y = −1 and +1.

    minimise ½ ‖w‖² + C Σ ξᵢ, where yᵢ (w · φ(xᵢ) + b) ≥ 1 − ξᵢ and ξᵢ ≥ 0

The slack ξᵢ is how far a point falls short of its margin. The dual problem needs only the kernel:

    maximise Σ αᵢ − ½ Σᵢ Σⱼ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ), where 0 ≤ αᵢ ≤ C and Σ αᵢ yᵢ = 0

Then w = Σ αᵢ yᵢ φ(xᵢ), and the sign of f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b decides. A point is beyond its
margin if αᵢ = 0, and on it if 0 < αᵢ < C. Those with αᵢ > 0 are the support vectors.

Priors and loss give each class its own C, in proportion to the price of its mistakes. A row's
`sample_weight` multiplies its C too.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import paced
from boundary_lab.models.kernels import kernel_named, usual_gamma
from boundary_lab.models.scikit_learn import Linear
from boundary_lab.models.signs import SignClassifier
from boundary_lab.numerics.svm.machine import Machine, solve_machine
from boundary_lab.numerics.svm.sums import PairSums, level_with_largest
from boundary_lab.refusal import OptionError


def smo(K: Floats, y: Floats, C: Floats) -> tuple[Floats, float]:
    """α and b, by sequential minimal optimisation. With β = α y, each step moves some of one
    point's β to another's, so that Σ α y stays 0."""
    beta, low, high = np.zeros(len(y)), np.minimum(y * C, 0), np.maximum(y * C, 0)
    wanted = y.copy()  # y − Σ β K: the b that would put each point on its margin
    for _ in range(1_000_000):
        # The two that disagree most about b, of those whose β can still rise, and fall.
        i = np.where(beta < high, wanted, -np.inf).argmax()
        j = np.where(beta > low, wanted, np.inf).argmin()
        if wanted[i] - wanted[j] < 1e-9:
            return np.abs(beta), (wanted[i] + wanted[j]) / 2
        # Along this move the dual is a parabola. Go to its top, or until a β meets its bound.
        top = (wanted[i] - wanted[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-30)
        step = min(top, high[i] - beta[i], beta[j] - low[j])
        beta[i], beta[j] = min(beta[i] + step, high[i]), max(beta[j] - step, low[j])
        wanted -= step * (K[i] - K[j])
    raise OptionError("algorithm", "SMO has not settled in a million steps; lower C or use 'quick'")


@dataclass(eq=False)
class SupportVectorClassifier(SignClassifier, Linear):
    """The SVM. Beside the options of `SignClassifier` and `Classifier`, it takes:

    kernel: "rbf", "linear" or "polynomial", as in `kernels.py`.
    C: the price of a unit of slack.
    gamma: γ in the kernel. By default it is 1 / (features × variance).
    degree: the polynomial kernel's power.
    standardize: whether numbers get mean 0 and deviation 1. By default only beside categories.
    algorithm: "plain" finds α by `smo`, and sums f as it is written. "quick" gives the same f.
    """

    kernel: Literal["rbf", "linear", "polynomial"] = "rbf"
    C: Annotated[float, Field(ge=1e-15, le=1e15)] = 1
    gamma: Annotated[float, Field(ge=1e-100, le=1e200)] | None = None
    degree: Annotated[int, Field(ge=1, le=10)] = 3
    standardize: bool | None = None
    algorithm: Literal["quick", "plain"] = "quick"

    def _fit(self, X: Floats, y: Ints) -> None:
        """One against one: a machine for each pair of classes, on the points of those two."""
        self.X_, self.y_ = X, y
        self.gamma_: float = self.gamma or usual_gamma(self.kernel, X, self.sample_weight_)
        self.K_ = kernel_named(self.kernel, self.gamma_, self.degree, X)
        self.pairs_ = list(combinations(range(len(self.classes_)), 2))
        if self.positive_ == 0:
            self.pairs_ = [(1, 0)]
        prices = self.prices()
        self.machines_: list[Machine] = []
        # A row for each machine, with −1 for its first class and +1 for its second.
        self.sides_ = np.zeros((len(self.pairs_), len(self.classes_)))
        for pair, sides in zip(paced(self.pairs_), self.sides_, strict=True):
            sides[list(pair)] = -1, 1
            rows = np.flatnonzero(sides[y])
            C = self.C * prices[pair, pair[::-1]]  # for y = −1 and for +1
            self.machines_.append(self._machine(rows, sides[y[rows]], C))
        supports = [one.support for one in self.machines_]
        self.support_: Ints = np.unique(np.concatenate([np.empty(0, np.intp), *supports]))
        self.sums_ = PairSums(self.K_, X, y, self.machines_)

    def _machine(self, rows: Ints, y: Floats, C: Floats) -> Machine:
        weights = self.sample_weight_[rows]
        if self.algorithm == "quick" or not C.all():
            return solve_machine(self.K_, self.X_, rows, y, C, weights)
        K = self.K_(self.X_[rows], self.X_[rows])
        alphas, b = smo(K, y, weights * np.where(y > 0, C[1], C[0]))
        return Machine.of(rows, alphas, y, C, weights, b, float(alphas * y @ K @ (alphas * y)))

    def pair_values(self, X: Floats) -> Floats:
        """f(x) = Σ αᵢ yᵢ K(xᵢ, x) + b, shaped (queries, machines)."""
        if self.algorithm == "quick":
            return self.sums_(X)
        f = np.empty((len(X), len(self.machines_)))
        for at, one in enumerate(self.machines_):
            f[:, at] = self.K_(X, self.X_[one.support]) @ (one.alphas * one.signs) + one.b
        return f

    def _linear(self) -> Floats | None:
        """w = Σ αᵢ yᵢ xᵢ. Of over two classes, scikit-learn has each pair's f favour the first."""
        if self.kernel != "linear":
            return None
        W = [[*(one.alphas * one.signs @ self.X_[one.support]), one.b] for one in self.machines_]
        sign = 1 if len(self.classes_) == 2 and self.positive_ == 1 else -1
        return sign * np.reshape(W, (-1, self.X_.shape[1] + 1))

    def votes(self, f: Floats) -> Floats:
        """Each machine votes for its second class if f > 0, and otherwise for its first."""
        if_all_first = (self.sides_ < 0).sum(axis=0)
        return if_all_first + np.matmul(f > 0, self.sides_, order="F")

    def leads(self, f: Floats) -> Floats:
        """For each class, the sum of the f in its favour less those against it."""
        return np.matmul(f, self.sides_, order="F")

    def _values_per_query(self) -> int:
        return len(self.machines_) + self.preparation_.width // 8

    def _scores(self, X: Floats) -> Floats:
        """0 and f(x) for two classes. For more, the votes, and a fraction that settles a tie."""
        f = self.pair_values(X)
        if len(self.classes_) == 2:
            return self.scores_of_two(f[:, 0])
        leads = self.leads(f)
        # The fraction is within ±⅓, so it never outweighs a vote.
        return level_with_largest(self.votes(f) + leads / (3 * (np.abs(leads) + 1)))

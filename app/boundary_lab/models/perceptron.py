"""Rosenblatt's perceptron: visit the rows in turn, and move the weights at each mistake.

With two classes, y is +1 for the positive one and −1 for the other:

    if y (w·x + b) ≤ 0:   w ← w + η y x,   b ← b + η y

With more, each class has a score gᵢ(x) = wᵢ·x + bᵢ. Unless the true class's is the highest, its
weights gain η x and the best rival's lose it. If lines can separate the classes, there comes an
epoch without a mistake. If not, it never settles, and `pocket.py` picks its weights.

Each row gets a last feature of 1, so that b is the last of the weights. No decision depends on the
weights' scale, so the rule keeps w / η, and moves that by x. A score is linear in the weights, so
the next rows' scores are kept beside them and move with them: a row's `g` always shows its own.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.monomials import Degree
from boundary_lab.features.preparation import Recipe
from boundary_lab.models.perceptron_start import Weights, first_weights, listed
from boundary_lab.models.pocket import pocket
from boundary_lab.models.scikit_learn import Linear
from boundary_lab.models.signs import SignClassifier
from boundary_lab.models.stepwise import Steps, Stepwise
from boundary_lab.numerics.perceptron import Updates, Visit, exact_scores
from boundary_lab.numerics.weights import as_counts, each_copy, weighted

# A training of no more visits than this may be an exercise, which asks for its last weights.
BY_HAND = 200


def epoch_of_two_classes(W: Floats, visits: Iterable[Visit], mistakes: list[int]) -> None:
    """Notes the row of each update. `zero` is 0, but for an allowance for rounding."""
    (w,) = W
    for row, yx, _, g, zero in visits:
        if g[0] <= zero:  # y (w·x + b) ≤ 0
            w += yx
            mistakes.append(row)


def epoch_of_many_classes(W: Floats, visits: Iterable[Visit], mistakes: list[int]) -> None:
    """Notes the row and then the rival of each update."""
    w = list(W)
    others = [[j for j in reversed(range(len(W))) if j != i] for i in range(len(W))]
    for row, x, label, g, zero in visits:
        rival, to_beat = label, g[label] - zero
        for other in others[label]:  # from the last, so that the first takes a tie
            if g[other] >= to_beat:
                rival, to_beat = other, g[other] - zero
        if rival != label:
            w[label] += x
            w[rival] -= x
            mistakes += row, rival


@dataclass(eq=False)
class Perceptron(SignClassifier, Stepwise, Linear):
    """The perceptron. Beside the options of `SignClassifier` and `Classifier`, it takes:

    rate: η, the size of an update.
    start: the weights and then the bias; of over two classes, each in turn. By default zeros.
    epochs: the most passes over the rows.
    degree: of the monomials that the weights multiply.
    standardize: whether numbers get mean 0 and deviation 1. By default only beside categories.
    steps: stop after so many updates.
    zero: with two classes, a score of 0 is a "mistake", or decides "positive" or "negative".
    keep: if it does not settle, the "best" weights or the "last". "auto" is "last" in an exercise.
    """

    rate: Annotated[float, Field(ge=1e-6, le=1e6)] = 1
    start: Weights | None = None
    epochs: Annotated[int, Field(ge=1, le=10_000)] = 100
    degree: Degree = 1
    standardize: bool | None = None
    steps: Steps = None
    zero: Literal["mistake", "positive", "negative"] = "mistake"
    keep: Literal["auto", "best", "last"] = "auto"

    visits_rows_in_order = True

    def _recipe(self) -> Recipe:
        return Recipe(self.standardize, degree=self.degree)

    def _fit(self, X: Floats, y: Ints) -> None:
        # A row of weight 2 is visited twice running, and one of weight ½ makes half an update.
        rows, shares = each_copy(self.sample_weight_)
        X, y = X[rows], y[rows]
        start = first_weights(self.start, len(self.classes_), self.preparation_)
        self.start_ = listed(start)
        self.updates_ = updates = Updates(weighted(X, shares), y, start, self.rate, self.positive_)
        epoch = epoch_of_two_classes if len(self.classes_) == 2 else epoch_of_many_classes
        updates.record(epoch, self.epochs, None if self.zero == "mistake" else self.class_at_zero())

        self.keep_ = self.keep_for(len(X))
        self.pocket_: Floats | None = None
        self._go_to(len(updates) if self.steps is None else min(self.steps, len(updates)))
        if self.keep_ == "best" and not updates.settled and self.steps_taken_ == len(updates):
            self._try_pocket(X, y, shares)

    def keep_for(self, points: int) -> str:
        usual = "last" if self.epochs * points <= BY_HAND else "best"
        return usual if self.keep == "auto" else self.keep

    def _try_pocket(self, X: Floats, y: Ints, shares: Floats) -> None:
        """The last weights stay unless the pocket's mistakes cost less."""
        assert self.preparation_.monomials
        prices, other = self.prices(), copy(self)
        W = pocket(X, y, prices, self.preparation_.monomials.is_number, shares)
        other.pocket_ = W[[self.positive_]] - W[1 - self.positive_] if len(W) == 2 else W
        costs = [
            np.dot(as_counts(shares), prices[y, one.decide_prepared(X).labels])
            for one in (other, self)
        ]
        if round(costs[0], 6) < round(costs[1], 6):
            self.pocket_ = other.pocket_

    @property
    def is_pocketed(self) -> bool:
        return self.pocket_ is not None and self.steps_taken_ == len(self.updates_)

    @property
    def weights_(self) -> Floats:
        """A row for each class, or one row for two."""
        pocketed = self.pocket_ if self.is_pocketed else None
        return self.updated_weights_ if pocketed is None else pocketed

    def _scores(self, X: Floats) -> Floats:
        """wᵢ·x + bᵢ. With two classes, 0 and w·x + b."""
        scores = exact_scores(self.weights_, self.updates_.drift * (not self.is_pocketed), X)
        return self.scores_of_two(scores[0]) if len(self.classes_) == 2 else scores.T

    def _linear(self) -> Floats:
        return -self.weights_ if self.positive_ == 0 else self.weights_

    def class_at_zero(self) -> int:
        return self.positive_ if self.zero == "positive" else 1 - self.positive_

    def training_loss(self, X: Floats, y: Ints) -> float:
        """The perceptron criterion: the mean of max(0, −y (w·x + b))."""
        scores = self._scores(X)
        return float(np.mean(scores.max(axis=1) - scores[np.arange(len(y)), y]))

    def _go_to(self, steps: int) -> Self:
        self.steps_taken_, (self.updated_weights_,) = steps, self.updates_.weights([steps])
        return self

    def after_each(self, steps: list[int]) -> Iterator[Self]:
        for step, W in zip(steps, self.updates_.weights(steps), strict=True):
            earlier = copy(self)
            earlier.steps_taken_, earlier.updated_weights_ = step, W
            yield earlier

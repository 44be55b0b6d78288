"""Rosenblatt's perceptron: visit the rows in turn, and move the weights at each mistake.

With two classes, y is −1 for the first and +1 for the second:

    if y (w·x + b) ≤ 0:   w ← w + η y x,   b ← b + η y

With more, each class has a score gᵢ(x) = wᵢ·x + bᵢ. Unless the true class's is the highest, its
weights gain η x and the best rival's lose it. If lines can separate the classes, there comes a
pass without a mistake. If not, it never settles.

Each row gets a last feature of 1, so that b is the last of the weights.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import Pace, batches, checkpoint
from boundary_lab.models.base import DiscriminantClassifier, OptionError, Steps, Stepwise
from boundary_lab.models.decision import Decision
from boundary_lab.models.moments import Standardizer
from boundary_lab.models.polynomial import Degree, Monomials, count_monomials
from boundary_lab.numerics.perceptron import (
    Passes,
    drift,
    exact_scores,
    exact_weights,
    passes_on_a_plane,
)
from boundary_lab.numerics.powers import would_overflow

Weight = Annotated[float, Field(ge=-1e15, le=1e15)]
# Enough for 20 classes with the most monomials.
Weights = Annotated[list[Weight], Field(min_length=2, max_length=10_020, strict=False)]


# Only the signs of the scores' differences count, so these two keep w / η, and move it by x.
# `slack` is each row's allowance for rounding error, and would be 0 by hand.
def passes_of_two_classes(W: Floats, X: Floats, y: Ints, slack: Floats) -> Passes:
    (w,) = W
    signed_rows = list(X * (2 * y - 1)[:, None])  # y x
    while True:
        mistakes: list[int] = []
        for row, yx in enumerate(signed_rows):
            if w.dot(yx) <= slack[row]:  # y (w·x + b) ≤ 0
                w += yx
                mistakes += row, 1 - y[row]
        yield mistakes


def passes_of_many_classes(W: Floats, X: Floats, y: Ints, slack: Floats) -> Passes:
    w, rows = list(W), list(zip(X, y.tolist(), slack.tolist(), strict=True))
    while True:
        mistakes: list[int] = []
        for row, (x, label, tiny) in enumerate(rows):
            scores = W.dot(x).tolist()
            own, scores[label] = scores[label], -np.inf
            best = max(scores) + tiny
            if own <= best:
                rival = [score + 2 * tiny >= best for score in scores].index(True)
                w[label] += x
                w[rival] -= x
                mistakes += row, rival
        yield mistakes


@dataclass(eq=False)
class Perceptron(DiscriminantClassifier, Stepwise):
    rate: Annotated[float, Field(ge=1e-6, le=1e6)] = 1  # η
    start: Weights | None = None
    epochs: Annotated[int, Field(ge=1, le=10_000)] = 100
    degree: Degree = 1
    standardize: bool = False
    steps: Steps = None

    visits_rows_in_order = True

    def _fit(self, X: Floats, y: Ints) -> None:
        self.y_ = y
        self.standardizer_ = Standardizer(X) if self.standardize else None
        if not self.standardize and would_overflow(X, self.degree):
            raise OptionError("degree", "the features' powers are too large; standardise them")
        self.monomials_ = Monomials(self.n_features_in_, self.degree)
        self.X_ = X = self.inputs(X)
        self.first_weights_ = self._first_weights()
        self.start_ = self.first_weights_.ravel().tolist()

        W = self.first_weights_ / self.rate
        self.drift_ = drift(W, X)
        rule = passes_of_two_classes if len(self.classes_) == 2 else passes_of_many_classes
        if X.shape[1] <= 3 and len(self.classes_) > 1:
            rule = passes_on_a_plane  # the same updates, sooner
        passes = rule(W, np.ascontiguousarray(X), self.y_, np.abs(X) @ self.drift_)
        epochs: list[Ints] = []
        while (mistakes := next(passes)) and len(epochs) < self.epochs:
            checkpoint()
            epochs.append(np.array(mistakes, dtype=np.int32))
        self.settled_ = not mistakes
        # For each update, its row and its rival; and how many there are by each epoch's end.
        self.updates_ = np.concatenate([np.empty(0, np.int32), *epochs]).reshape(-1, 2)
        self.epoch_ends_ = np.cumsum([len(one) // 2 for one in epochs], dtype=np.int64)
        self._go_to(len(self.updates_) if self.steps is None else self.steps)

    def discriminants(self, X: ArrayLike) -> Floats:
        """With two classes, 0 and w·x + b."""
        X = self._queries(X)
        scores = np.empty((len(X), len(self.classes_)), order="F")
        for batch in batches(len(X), self.monomials_.width):
            scores[batch] = self.scores(self.inputs(X[batch]))
        return scores

    def training_loss(self, X: Floats, y: Ints) -> float:
        """The perceptron criterion: the mean of max(0, −y (w·x + b))."""
        scores = self.discriminants(X)
        return float(np.mean(scores.max(axis=1) - scores[np.arange(len(y)), y]))

    def inputs(self, X: Floats) -> Floats:
        return self.monomials_(self.standardizer_(X) if self.standardizer_ else X)

    def scores(self, inputs: Floats) -> Floats:
        own = exact_scores(self.weights_, self.rate * self.drift_, inputs)
        return np.vstack([np.zeros_like(own), own]).T if len(self.classes_) == 2 else own.T

    def stages(self, X: Floats, y: Ints, steps: list[int]) -> Iterator[tuple[Decision, float]]:
        """α is a running total, so one pass over the updates gives them all."""
        earlier, alphas, pace = copy(self), self._alphas(0, 0), Pace()
        for done, (last, step) in enumerate(pairwise([0, *steps])):
            pace.expect(done, len(steps) - done)
            alphas += self._alphas(last, step)
            earlier.weights_ = self._weights(alphas)
            yield earlier.decide(X), earlier.training_loss(X, y)

    def _go_to(self, steps: int) -> Self:
        self.steps_taken_ = min(steps, len(self.updates_))
        self.weights_ = self._weights(self._alphas(0, steps))
        return self

    def _alphas(self, start: int, stop: int) -> Ints:
        """How often those updates added each row, less how often they took it away."""
        rows, rivals = self.updates_[start:stop].T
        classes, count = len(self.classes_), len(self.X_)
        added = np.bincount(self.y_[rows] * count + rows, minlength=classes * count)
        taken = np.bincount(rivals * count + rows, minlength=classes * count)
        return (added - taken).reshape(classes, count)[-len(self.first_weights_) :]

    def _weights(self, alphas: Ints) -> Floats:
        """w = start + η Σ α x"""
        W = self.first_weights_ + self.rate * (alphas @ self.X_)
        return exact_weights(W, self.rate * self.drift_)

    def _first_weights(self) -> Floats:
        """A row for each class, or one for two. Monomials that `start` leaves out begin at 0."""
        classes, width = len(self.classes_), self.monomials_.width
        W = np.zeros((1 if classes == 2 else classes, width))
        if self.start is None:
            return W
        degrees = range(1, self.degree + 1)
        widths = [count_monomials(self.n_features_in_, degree) + 1 for degree in degrees]
        if len(self.start) / len(W) not in widths:
            each = f" of each of the {classes} classes in turn" if classes > 2 else ""
            need = f"{W.size} numbers here: the weights and then the bias{each}"
            raise OptionError("start", f"it has {len(self.start)}, but needs {need}")
        given = np.reshape(self.start, (len(W), -1))
        W[:, : given.shape[1] - 1], W[:, -1] = given[:, :-1], given[:, -1]
        return W

"""Logistic regression: the posteriors are the softmax of one wᵢ·x + bᵢ per class.

It models no density. The weights minimise the cross-entropy of the training labels plus
(penalty / 2) Σ‖wᵢ‖², on standardised features, and Newton's method finds them.
"""

import numpy as np

from app.arrays import Bools, Floats
from app.budget import batches, checkpoint, expect
from app.classifiers.base import Classifier, Facts, Question
from app.classifiers.covariance import standard_scale
from app.classifiers.decision import Belief, log, softmax
from app.classifiers.problem import Problem
from app.classifiers.quadratic import Quadratic

MOST_STEPS = 100
MOST_HALVINGS = 40
# The fit is done when a step promises to lower the objective by less than this.
SETTLED = 1e-11
# Adding one number to every bᵢ changes nothing, so the Hessian needs a little help to be inverted.
RIDGE = 1e-10


class CrossEntropy:
    """The objective of several fits at once, each on the points that its row of `used` marks.

    Weights have the shape (fits, classes, features + 1), with bᵢ last.
    """

    def __init__(self, inputs: Floats, targets: Bools, used: Bools, penalty: float) -> None:
        self.inputs = inputs  # (features + 1, n), the last row all ones
        self.used = used[:, None, :]  # (fits, 1, n)
        self.targets = targets & self.used  # (fits, classes, n) whether the point has that class
        # A class whose only point is left out takes no part in that fit.
        self.barred = np.where(self.targets.any(axis=2, keepdims=True), 0, -np.inf)
        self.penalties = np.r_[np.full(len(inputs) - 1, penalty), 0]

    def _evaluate(self, weights: Floats) -> tuple[Floats, Floats]:
        """The objective of each fit, and the posteriors at the points that it uses."""
        scores = weights @ self.inputs + self.barred
        scores -= scores.max(axis=1, keepdims=True)
        powers = np.exp(scores)
        totals = powers.sum(axis=1, keepdims=True)
        surprise = np.where(self.targets, np.log(totals) - scores, 0).sum(axis=(1, 2))
        objective = surprise + (self.penalties * weights**2).sum(axis=(1, 2)) / 2
        return objective, powers * (self.used / totals)

    def _hessian(self, posteriors: Floats) -> Floats:
        """Σ (diag(p) − ppᵀ) ⊗ xxᵀ over the points, plus the penalty."""
        fits, classes, count = posteriors.shape
        width = len(self.inputs)
        hessian = np.zeros((fits, classes * width, classes * width))
        blocks = hessian.reshape(fits, classes, width, classes, width)
        for batch in batches(count, classes * width):
            weighted = posteriors[:, :, None, batch] * self.inputs[:, batch]
            flat = weighted.reshape(fits, classes * width, -1)
            hessian -= flat @ flat.swapaxes(1, 2)
            for own in range(classes):
                blocks[:, own, :, own] += weighted[:, own] @ self.inputs[:, batch].T
        hessian += np.diag(np.tile(self.penalties + RIDGE, classes))
        return hessian

    def minimise(self, start: Floats) -> Floats:
        weights = np.repeat(start[None], len(self.used), axis=0)
        objective, posteriors = self._evaluate(weights)
        for _ in range(MOST_STEPS):
            gradient = (posteriors - self.targets) @ self.inputs.T + self.penalties * weights
            step = np.linalg.solve(
                self._hessian(posteriors), gradient.reshape(len(weights), -1, 1)
            ).reshape(weights.shape)
            if (gradient * step).sum(axis=(1, 2)).max() < SETTLED:
                return np.asarray(weights - step)
            # Far from the minimum a whole step can overshoot.
            for _ in range(MOST_HALVINGS):
                checkpoint()
                reached, posteriors = self._evaluate(weights - step)
                overshot = reached > objective + SETTLED
                if not overshot.any():
                    break
                step[overshot] /= 2
            weights, objective = weights - step, reached
        return weights


class LogisticRegression(Classifier):
    def __init__(self, problem: Problem, penalty: float) -> None:
        super().__init__(problem, problem.fitted_priors())
        self.penalty = penalty
        self.owners = np.flatnonzero(problem.counts)  # the classes that have points
        self.centre, self.scale = standard_scale(problem.points)
        self.inputs = self._inputs(problem.points)
        self.targets = problem.codes == self.owners[:, None]
        # Multiplying a posterior by P(ωᵢ) / its frequency adds the logarithm of that to its score.
        self.shifts = log(problem.prior_ratios())[self.owners]

        self._expect(fits=1, steps=8)
        everyone = np.ones((1, len(problem.points)), dtype=bool)
        zeros = np.zeros((len(self.owners), len(self.inputs)))
        self.weights = CrossEntropy(self.inputs, self.targets, everyone, penalty).minimise(zeros)[0]

    def _inputs(self, rows: Floats) -> Floats:
        return np.vstack([((rows - self.centre) / self.scale).T, np.ones(len(rows))])

    def _expect(self, fits: int, steps: int) -> None:
        unknowns = len(self.owners) * len(self.inputs)
        per_point = 2e-8 * len(self.owners) + 5e-11 * unknowns**2
        per_step = per_point * len(self.problem.points) + 3e-11 * unknowns**3
        expect(fits * steps * per_step, "use fewer points, features or classes")

    def _belief(self, own_scores: Floats) -> Belief:
        """From a row of scores for each class that has points."""
        scores = np.full((len(self.priors), own_scores.shape[1]), -np.inf)
        scores[self.owners] = own_scores + self.shifts[:, None]
        # If the point left out was the only one of the only class with a prior, none can win.
        scores[:, np.isneginf(scores).all(axis=0)] = log(self.priors)[:, None]
        return Belief(softmax(scores))

    def believe(self, queries: Floats) -> Belief:
        return self._belief(self.weights @ self._inputs(queries))

    def leave_one_out(self) -> Belief:
        """Each refit starts from the whole fit, which is only a few steps away."""
        count = len(self.problem.points)
        self._expect(fits=count, steps=3)
        scores = np.empty((len(self.owners), count))
        everyone = np.arange(count)
        for batch in batches(count, self.weights.size * max(count, self.weights.size)):
            others = everyone != everyone[batch, None]
            refits = CrossEntropy(self.inputs, self.targets, others, self.penalty)
            own_inputs = self.inputs.T[batch, :, None]
            scores[:, batch] = (refits.minimise(self.weights) @ own_inputs + refits.barred)[
                ..., 0
            ].T
        return self._belief(scores)

    def discriminants(self) -> list[Quadratic | None]:
        flat = np.zeros((self.problem.features,) * 2)
        discriminants: list[Quadratic | None] = [None] * len(self.priors)
        for owner, weights, shift in zip(self.owners, self.weights, self.shifts, strict=True):
            if np.isfinite(shift):
                linear = weights[:-1] / self.scale
                discriminants[owner] = Quadratic(self.centre, flat, linear, weights[-1] + shift)
        return discriminants

    def parameters(self) -> Facts:
        """wᵢ and bᵢ in the user's own units, with the priors' share in bᵢ."""
        origin = np.zeros(self.problem.features)
        plain = [g and g.about(origin) for g in self.discriminants()]
        return {"lines": [g and {"w": g.linear, "b": g.constant} for g in plain]}

    def working(self, question: Question) -> Facts:
        scores = [g and g.about(question.query).constant for g in self.discriminants()]
        return self.parameters() | {"scores": scores}

"""The weights and scores of logistic regression, and the last step of its descent."""

from collections.abc import Mapping
from typing import TypedDict, TypeVar

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation, Question
from boundary_lab.explanations.polynomial import Quadratic, Terms, as_quadratic, terms
from boundary_lab.features.monomials import Monomials
from boundary_lab.models.decision import one_hot
from boundary_lab.models.logistic import LogisticRegression, gradient
from boundary_lab.numerics.descent import overshoots
from boundary_lab.numerics.rounding import zero_if_cancelled

Entry = TypeVar("Entry")


class Line(TypedDict):
    w: Floats  #: A weight for each of `monomials`
    b: float  #: The bias, which includes the priors


class Step(TypedDict):
    """`after` = `before` − rate × `gradient`, for one class. Each holds the weights of the
    standardised inputs, and then the bias."""

    before: Floats
    gradient: Floats  #: Of E / n
    after: Floats


class Parameters(Terms):
    lines: list[Line | None]  #: Per class; null if its prior is 0
    descent: list[Step | None] | None  #: With `steps`: the last one, per class


class Working(Parameters):
    inputs: Floats  #: What the weights multiply at the query
    scores: list[float | None]  #: Per class, w · inputs + b


class LogisticExplanation(Explanation[LogisticRegression]):
    overlay_titles = (None, "w, and the test point's projection on it")

    def notes(self) -> list[str]:
        model = self.model
        if model.steps is None or model.arrived_:
            return []
        last = len(model.path_) - 1
        too_high = f"The rate {model.rate_:g} is too high"
        if model.ran_away_:
            return [f"{too_high}: the descent diverges, and is stopped at step {last}."]
        if overshoots(model.path_):
            return [f"{too_high}: the steps overshoot the minimum, so the descent never settles."]
        if model.steps_taken_ < last:
            return []
        return [
            f"The descent has not reached the minimum in {last:,} steps, so it may differ from the"
            " fit without steps, which Newton's method finds."
        ]

    def polynomials(self) -> dict[int, Quadratic] | None:
        model = self.model
        if model.degree > 2:
            return None
        own = terms(self.preparation)
        unit = self.preparation.scale if model.degree == 2 else None
        return {code: as_quadratic(weights, own, unit) for code, weights in self._weights().items()}

    def parameters(self) -> Parameters:
        model = self.model
        own = terms(self.preparation)
        if model.degree == 1:
            own["scaling"] = None
            plain = self._about(np.zeros(len(self.preparation.inputs)))
            lines = {code: Line(w=g.linear, b=g.constant) for code, g in plain.items()}
        else:
            lines = {code: Line(w=w[:-1], b=w[-1]) for code, w in self._weights().items()}
        return {**own, "lines": self._listed(lines), "descent": self._descent()}

    def working(self, question: Question) -> Working:
        model, inputs = self.model, self.preparation.inputs_of(question.query[None])[0]
        if model.degree == 1:
            scores = {code: g.constant for code, g in self._about(inputs).items()}
        else:
            (row,) = self._monomials.plain(self.preparation.scaled(inputs[None]))
            inputs = row[:-1]
            scores = {
                code: float(zero_if_cancelled(w @ row, np.abs(w) @ np.abs(row)))
                for code, w in self._weights().items()
            }
        return {**self.parameters(), "inputs": inputs, "scores": self._listed(scores)}

    @property
    def _monomials(self) -> Monomials:
        assert self.preparation.monomials
        return self.preparation.monomials

    def _weights(self) -> dict[int, Floats]:
        """For each class that can win: those of the standardised features' monomials, and b."""
        model = self.model
        W = model.weights_ / self._monomials.spreads
        moved, size = W @ self._monomials.centres, np.abs(W) @ np.abs(self._monomials.centres)
        W[:, -1] = zero_if_cancelled(W[:, -1] - moved, size) + model.prior_shifts()
        rows = zip(model.classes_.tolist(), W, strict=True)
        return {code: weights for code, weights in rows if np.isfinite(weights[-1])}

    def _about(self, origin: Floats) -> dict[int, Quadratic]:
        return {code: g.about(origin) for code, g in (self.polynomials() or {}).items()}

    def _descent(self) -> list[Step | None] | None:
        """The step that was just made."""
        model, problem = self.model, self.problem
        if not model.steps_taken_:
            return None
        before = model.after(model.steps_taken_ - 1).weights_
        X, Y = self.preparation(problem.points), one_hot(self.fit.own_y, len(model.classes_))
        gradients = zero_if_cancelled(gradient(before, X, Y, model.penalties_) / len(X), 1)
        rows = zip(model.classes_.tolist(), before, gradients, model.weights_, strict=True)
        return self._listed({code: Step(before=w, gradient=g, after=to) for code, w, g, to in rows})

    def _listed(self, by_code: Mapping[int, Entry]) -> list[Entry | None]:
        return [by_code.get(code) for code in range(len(self.problem.classes))]

"""The weights and scores of logistic regression, in the features' own units."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations.base import Explanation, Question
from boundary_lab.explanations.quadratic import Quadratic
from boundary_lab.models import LogisticRegression


class Line(TypedDict):
    w: Floats
    b: float  # with the prior's share


class LogisticExplanation(Explanation[LogisticRegression]):
    drawn = (None, "w, and the test point's projection on it")

    def polynomials(self) -> dict[int, Quadratic]:
        model, flat = self.model, np.zeros((self.problem.features,) * 2)
        mean, scale = model.standardizer_.mean, model.standardizer_.scale
        return {
            code: Quadratic(mean, flat, weights[:-1] / scale, weights[-1] + shift)
            for code, weights, shift in zip(
                model.classes_.tolist(), model.weights_, model.prior_shifts(), strict=True
            )
            if np.isfinite(shift)
        }

    def parameters(self) -> Mapping[str, list[Line | None]]:
        plain = self._about(np.zeros(self.problem.features))
        return {"lines": [Line(w=g.linear, b=g.constant) if g else None for g in plain]}

    def working(self, question: Question) -> Mapping[str, object]:
        scores = [g.constant if g else None for g in self._about(question.query)]
        return {**self.parameters(), "scores": scores}

    def _about(self, origin: Floats) -> list[Quadratic | None]:
        expanded = {code: g.about(origin) for code, g in self.polynomials().items()}
        return [expanded.get(code) for code in range(len(self.problem.classes))]

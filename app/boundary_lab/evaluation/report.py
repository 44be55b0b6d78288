"""One classifier's error and risk, on points and in theory. None means "does not apply"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

import numpy as np

from boundary_lab.arrays import Floats, Ints
from boundary_lab.data.sampling import sample
from boundary_lab.evaluation.integrals import (
    Rule,
    outcome_probabilities,
    reference_densities,
    rule_probabilities,
    same_densities,
    whole_rule,
)
from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.evaluation.roc import Curve, roc_curve
from boundary_lab.fit import Fit, bayes_classifier
from boundary_lab.models.decision import Decision
from boundary_lab.numerics.rounding import zero_if_cancelled
from boundary_lab.problem import Problem, Truth
from boundary_lab.refusal import Refusal

SIMULATED_PER_CLASS = 5000


@dataclass(frozen=True)
class Labelled:
    points: Floats
    y: Ints


class Outcomes(TypedDict):
    confusion: Floats | Ints
    error: float
    risk: float
    rejected: float
    rejections: Floats | Ints  # of each true class


class Theory(Outcomes):
    densities: Literal["truth", "fitted"]
    bayes: dict[Literal["error", "risk"], float]
    rule: dict[Literal["thresholds", "labels"], Floats | list[str | None]] | None


class Roc(Curve):
    positive: str
    source: str


def outcomes(decided: Floats | Ints, problem: Problem) -> Outcomes:
    """From the count or probability of each truth (row) and decision (column), of which the last
    is to reject: the share of wrong decisions, and the mean loss."""
    classes = len(problem.classes)
    shares = decided / decided.sum()
    loss = np.column_stack([problem.loss, np.full(classes, problem.reject or 0)])
    return {
        "confusion": decided[:, :classes],
        "error": float(shares[:, :classes][~np.eye(classes, dtype=bool)].sum()),
        "risk": float(zero_if_cancelled((shares * loss).sum(), (shares * np.abs(loss)).sum())),
        "rejected": float(shares[:, classes].sum()),
        "rejections": decided[:, classes],
    }


def counted(labels: Ints, y: Ints, problem: Problem) -> Outcomes:
    classes, decisions = len(problem.classes), len(problem.decisions)
    decided = np.bincount(y * decisions + labels, minlength=classes * decisions)
    return outcomes(decided.reshape(classes, decisions), problem)


class Report:
    def __init__(
        self,
        fit: Fit[Any],
        test: Labelled | None,
        leave_out: Callable[[Fit[Any]], LeftOut] | None,
    ) -> None:
        self.fit, self.problem = fit, fit.problem
        self.notes: list[str] = []
        self._test = test if test and len(test.points) else None
        self._leave_out = leave_out if len(fit.problem.points) > 1 else None
        # The ROC curve needs one of these again, and must not pay for it twice.
        self._decided: dict[str, Decision] = {}
        self._left_out: Decision | Refusal | None = None

    def training(self) -> Outcomes | None:
        if not len(self.problem.points):
            return None
        labels = self._decide("training", self.problem.points).labels
        return counted(labels, self.problem.y, self.problem)

    def test(self) -> Outcomes | None:
        if self._test is None:
            return None
        return counted(self._decide("test", self._test.points).labels, self._test.y, self.problem)

    def leave_one_out(self) -> Outcomes | None:
        left_out = self._leave_one_out()
        if isinstance(left_out, Refusal):
            raise left_out
        return counted(left_out.labels, self.problem.y, self.problem) if left_out else None

    def theoretical(self) -> Theory | None:
        problem, truth = self.problem, reference_densities(self.fit)
        if truth is None or problem.features > 2:
            return None
        rule = whole_rule(self.fit, truth.densities) if problem.features == 1 else None
        confusion = (
            rule_probabilities(rule, truth) if rule else outcome_probabilities(self.fit, truth)
        )
        own, right_or_wrong = outcomes(confusion, problem), 1 - np.eye(len(problem.classes))
        densities = self.fit.densities
        is_best = densities is not None and same_densities(densities, truth.densities)
        least_risk = own if is_best else _best(truth, problem)
        is_plain = (problem.loss == right_or_wrong).all() and problem.reject is None
        plain = replace(problem, loss=right_or_wrong, reject=None)
        least_error = least_risk if is_plain else _best(truth, plain)
        labels = [problem.decisions[code] for code in rule.labels.tolist()] if rule else []
        return {
            **own,
            "densities": "truth" if problem.truth else "fitted",
            "bayes": {"error": least_error["error"], "risk": least_risk["risk"]},
            "rule": {"thresholds": rule.thresholds, "labels": labels} if rule else None,
        }

    def trial(self, rule: Rule) -> Outcomes | None:
        truth = reference_densities(self.fit)
        return outcomes(rule_probabilities(rule, truth), self.problem) if truth else None

    def roc(self, positive_class: int) -> Roc | None:
        """From the test set if there is one, or else leave-one-out, the points, or draws."""
        if len(self.problem.classes) != 2:
            return None
        decide, problem = self._decide, self.problem
        if self._test:
            source, decision, y = "test", decide("test", self._test.points), self._test.y
        elif isinstance(left_out := self._leave_one_out(), Decision):
            source, decision, y = "leave_one_out", left_out, problem.y
        elif len(problem.points) or problem.truth is None:
            source, decision, y = "training", decide("training", problem.points), problem.y
        else:
            points, y = sample(problem.truth.densities, [SIMULATED_PER_CLASS] * 2, seed=0)
            source, decision = "simulated", decide("simulated", points)
        curve, positive = roc_curve(decision, y, positive_class), problem.classes[positive_class]
        return {**curve, "positive": positive, "source": source} if curve else None

    def _decide(self, source: str, points: Floats) -> Decision:
        if source not in self._decided:
            self._decided[source] = self.fit.decide(points)
        return self._decided[source]

    def _leave_one_out(self) -> Decision | Refusal | None:
        if self._left_out is None and self._leave_out:
            try:
                left_out = self._leave_out(self.fit)
                self._left_out = self.fit.for_all_classes(left_out.decision)
                self.notes += left_out.notes
            except Refusal as refusal:
                self._left_out = Refusal(refusal.field, refusal.cause)
        return self._left_out


def _best(truth: Truth, problem: Problem) -> Outcomes:
    bayes = Fit(problem, bayes_classifier(truth, None, problem.loss))
    return outcomes(outcome_probabilities(bayes, truth), problem)

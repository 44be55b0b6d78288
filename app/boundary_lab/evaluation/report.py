"""One classifier's error and risk, on points and in theory. None means "does not apply"."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, TypedDict

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.data.sampling import sample
from boundary_lab.evaluation.cross_validation import CrossValidated, OutOfFold, summary
from boundary_lab.evaluation.drawn import DrawnClassifier
from boundary_lab.evaluation.integrals import (
    Rule,
    outcome_probabilities,
    reference_densities,
    rule_probabilities,
    same_densities,
    whole_rule,
)
from boundary_lab.evaluation.leave_one_out import LeftOut
from boundary_lab.evaluation.outcomes import Labelled, Outcomes, counted, outcomes
from boundary_lab.evaluation.roc import Curve, roc_curve
from boundary_lab.fit import Fit, bayes_classifier
from boundary_lab.models.decision import Decision, is_zero_one, joined, zero_one_loss
from boundary_lab.planes.choosing import Plane
from boundary_lab.problem import Problem, Truth
from boundary_lab.refusal import Refusal

SIMULATED_PER_CLASS = 5000

RocSource = Literal["test", "cross_validation", "training", "simulated"]


class Baseline(TypedDict):
    label: str  #: The commonest class of the points
    training: float  #: The error of always deciding it
    test: float | None  #: The same on the test set


class Least(TypedDict):
    """The least `error` and the least `risk` that any rule can have."""

    error: float
    risk: float


class WholeRule(TypedDict):
    thresholds: Floats  #: From left to right
    labels: list[str | None]  #: One more than those. Null is to reject.


class Theory(Outcomes):
    densities: Literal["truth", "fitted"]  #: Those that it is integrated over
    bayes: Least  #: Under the same densities
    rule: WholeRule | None  #: With one feature: the classifier, in the form of a `trial`


class Roc(Curve):
    positive: str  #: The class that counts as positive
    source: RocSource  #: Of its points
    folds: int | None  #: Under cross-validation, it is the mean of so many curves


class Report:
    def __init__(
        self,
        fit: Fit[Any],
        test: Labelled | None,
        leave_out: Callable[[Fit[Any]], LeftOut | None] | None,
        cross_validate: Callable[[], OutOfFold] | None = None,
    ) -> None:
        self.fit, self.problem = fit, fit.problem
        self.notes: list[str] = []
        self._test = test
        has_others = len(fit.problem.points) > 1
        self._leave_out = leave_out if has_others else None
        self._cross_validate = cross_validate if has_others else None
        # The ROC curve needs one of these again, and must not pay for it twice.
        self._tested: Decision | None = None
        self._folded: OutOfFold | Refusal | None = None

    def baseline(self) -> Baseline | None:
        problem, test = self.problem, self._test
        if not len(problem.points):
            return None
        commonest = int(problem.counts.argmax())
        return {
            "label": problem.classes[commonest],
            "training": float(np.mean(problem.y != commonest)),
            "test": float(np.mean(test.y != commonest)) if test else None,
        }

    def training(self) -> Outcomes | None:
        if not len(self.problem.points):
            return None
        return counted(self.fit.labels, self.problem.y, self.problem)

    def test(self) -> Outcomes | None:
        if self._test is None:
            return None
        return counted(self._decide_test(self._test).labels, self._test.y, self.problem)

    def leave_one_out(self) -> Outcomes | None:
        if not (self._leave_out and (left_out := self._leave_out(self.fit))):
            return None
        self.notes += left_out.notes
        labels = self.fit.for_all_classes(left_out.decision).labels
        return counted(labels, self.problem.y, self.problem)

    def cross_validation(self) -> CrossValidated | None:
        folded = self._out_of_fold()
        if isinstance(folded, Refusal):
            raise folded
        return summary(folded, self.problem) if folded else None

    def theoretical(self) -> Theory | None:
        problem, truth = self.problem, reference_densities(self.fit)
        if truth is None or problem.features > 2:
            return None
        rule = whole_rule(self.fit, truth.densities) if problem.features == 1 else None
        confusion = (
            rule_probabilities(rule, truth) if rule else outcome_probabilities(self.fit, truth)
        )
        own, densities = outcomes(confusion, problem), self.fit.densities
        is_best = densities is not None and same_densities(densities, truth.densities)
        least_risk = own if is_best else _best(truth, problem)
        is_plain = is_zero_one(problem.loss) and problem.reject is None
        least_error = least_risk["error"] if is_plain else bayes_error(truth, problem)
        labels = [problem.decisions[code] for code in rule.labels.tolist()] if rule else []
        return {
            **own,
            "densities": "truth" if problem.truth else "fitted",
            "bayes": {"error": least_error, "risk": least_risk["risk"]},
            "rule": {"thresholds": rule.thresholds, "labels": labels} if rule else None,
        }

    def trial(self, rule: Rule | DrawnClassifier, axes: list[int]) -> Outcomes | None:
        """A rule of the user's own, over the same densities as `theoretical`."""
        problem, truth = self.problem, reference_densities(self.fit)
        if truth is None or len(axes) < problem.features:
            return None
        if isinstance(rule, Rule):
            return outcomes(rule_probabilities(rule, truth), problem)
        try:
            drawn = Fit(replace(problem, reject=None), rule)
            return outcomes(outcome_probabilities(drawn, truth), problem)
        except Refusal as refusal:
            self.notes.append(f"The trial's probability of error was left out: {refusal.cause}.")
            return None

    def trial_on(
        self, rows: Labelled | None, rule: Rule | DrawnClassifier, plane: Plane
    ) -> Outcomes | None:
        if rows is None or not len(rows.points):
            return None
        places = plane.places(rows.points)
        if isinstance(rule, Rule):
            labels = rule.labels[np.searchsorted(rule.thresholds, places[:, 0])]
        else:
            labels = rule.labels_at(places)
        return counted(labels, rows.y, self.problem)

    def roc(self) -> Roc | None:
        """From the test set, or else the folds. What learns nothing takes the points, or draws."""
        positive_class = self.problem.positive
        if positive_class is None or len(self.problem.classes) != 2:
            return None
        decide, problem, fold, folds = self.fit.decide, self.problem, None, None
        source: RocSource
        if self._test:
            source, decision, y = "test", self._decide_test(self._test), self._test.y
        elif self._cross_validate:
            if problem.counts.min() < 2:
                return None  # a lone point is ranked by a fit that does not know its class
            # The training points would flatter it, so it is fewer folds or no curve.
            if isinstance(folded := self._out_of_fold(), Refusal):
                raise folded
            assert folded
            if any(not np.ptp(folded.fold[problem.y == code]) for code in (0, 1)):
                return None  # and so is a lone group
            rows = np.concatenate([np.flatnonzero(folded.fold == one) for one in folded.decisions])
            source, decision = "cross_validation", joined([*folded.decisions.values()])
            y, fold, folds = problem.y[rows], folded.fold[rows], int(folded.fold.max()) + 1
        elif len(problem.points) or problem.truth is None:
            source, decision, y = "training", decide(problem.points), problem.y
        else:
            points, y = sample(problem.truth.densities, [SIMULATED_PER_CLASS] * 2, seed=0)
            source, decision = "simulated", decide(points)
        if not (curve := roc_curve(decision, y, positive_class, fold)):
            return None
        positive = problem.classes[positive_class]
        return {**curve, "positive": positive, "source": source, "folds": folds}

    def _decide_test(self, test: Labelled) -> Decision:
        self._tested = self._tested or self.fit.decide(test.points)
        return self._tested

    @property
    def judged_folds(self) -> int | None:
        return len(self._folded.tallies) if isinstance(self._folded, OutOfFold) else None

    def _out_of_fold(self) -> OutOfFold | Refusal | None:
        if self._folded is None and self._cross_validate:
            try:
                self._folded = self._cross_validate()
                self.notes += self._folded.notes
            except Refusal as refusal:
                self._folded = type(refusal)(refusal.field, refusal.cause)
        return self._folded


def bayes_error(truth: Truth, problem: Problem) -> float:
    """The least error of any rule that always decides, in one feature or two."""
    plain = replace(problem, loss=zero_one_loss(len(problem.classes)), reject=None)
    return _best(truth, plain)["error"]


def _best(truth: Truth, problem: Problem) -> Outcomes:
    bayes = Fit(problem, bayes_classifier(truth, None, problem.loss))
    return outcomes(outcome_probabilities(bayes, truth), problem)

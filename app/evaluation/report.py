"""One classifier's error and risk, on points and in theory. None means "does not apply"."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.arrays import Floats, Ints
from app.classifiers.base import Classifier, Facts
from app.classifiers.bayes import BayesRule
from app.classifiers.decision import Decision, decide
from app.classifiers.knn import NearestNeighbours
from app.classifiers.problem import Truth
from app.evaluation.curves import errors_by_k, roc
from app.evaluation.integrals import (
    outcome_probabilities,
    reference_densities,
    threshold_probabilities,
)

SIMULATED_PER_CLASS = 5000


@dataclass(frozen=True)
class Labelled:
    points: Floats
    codes: Ints


@dataclass(frozen=True)
class Trial:
    thresholds: Floats
    labels: Ints


def costs(outcomes: Floats | Ints, loss: Floats) -> Facts:
    """From the count or probability of each truth (row) and decision (column): the share that is
    off the diagonal, and the mean loss."""
    shares = outcomes / outcomes.sum()
    error = shares[~np.eye(len(loss), dtype=bool)].sum()
    return {"confusion": outcomes, "error": error, "risk": (shares * loss).sum()}


class Report:
    def __init__(self, classifier: Classifier, test: Labelled | None) -> None:
        self.classifier = classifier
        self.problem = classifier.problem
        self._test = test

    def training(self) -> Facts | None:
        return self._counted(self.classifier.decide(self.problem.points), self.problem.codes)

    def test(self) -> Facts | None:
        test = self._test
        return self._counted(self.classifier.decide(test.points), test.codes) if test else None

    def leave_one_out(self) -> Facts | None:
        return self._counted(self._left_out, self.problem.codes) if self._left_out else None

    def theoretical(self) -> Facts | None:
        truth = reference_densities(self.classifier)
        if truth is None or self.problem.features > 2:
            return None
        loss, right_or_wrong = self.problem.loss, 1 - np.eye(len(self.problem.classes))
        own = costs(outcome_probabilities(self.classifier, truth), loss)
        is_best = self.classifier.densities is truth.densities
        least_risk = own if is_best else self._best(truth, loss)
        plain_loss = (loss == right_or_wrong).all()
        least_error = least_risk if plain_loss else self._best(truth, right_or_wrong)
        return own | {
            "densities": "truth" if self.problem.truth else "fitted",
            "bayes": {"error": least_error["error"], "risk": least_risk["risk"]},
        }

    def trial(self, trial: Trial) -> Facts | None:
        truth = reference_densities(self.classifier)
        if truth is None:
            return None
        outcomes = threshold_probabilities(trial.thresholds, trial.labels, truth)
        return costs(outcomes, self.problem.loss)

    def by_k(self) -> Facts | None:
        if isinstance(self.classifier, NearestNeighbours) and len(self.problem.points) > 1:
            return errors_by_k(self.classifier)
        return None

    def roc(self) -> Facts | None:
        """From the fairest points that there are. The second class is the positive one."""
        if len(self.problem.classes) != 2:
            return None
        classify, problem = self.classifier.decide, self.problem
        if self._test and len(self._test.points):
            source, curve = "test", roc(classify(self._test.points), self._test.codes)
        elif self._left_out:
            source, curve = "leave_one_out", roc(self._left_out, problem.codes)
        elif len(problem.points) or problem.truth is None:
            source, curve = "training", roc(classify(problem.points), problem.codes)
        else:
            points, codes = problem.truth.densities.sample([SIMULATED_PER_CLASS] * 2, seed=0)
            source, curve = "simulated", roc(classify(points), codes)
        return curve and curve | {"positive": problem.classes[1], "source": source}

    @cached_property
    def _left_out(self) -> Decision | None:
        belief = self.classifier.leave_one_out() if len(self.problem.points) > 1 else None
        return decide(belief, self.problem.loss) if belief else None

    def _counted(self, decision: Decision, codes: Ints) -> Facts | None:
        if not len(codes):
            return None
        classes = len(self.problem.classes)
        confusion = np.bincount(codes * classes + decision.labels, minlength=classes**2)
        return costs(confusion.reshape(classes, classes), self.problem.loss)

    def _best(self, truth: Truth, loss: Floats) -> Facts:
        bayes = BayesRule(replace(self.problem, loss=loss), truth.priors, truth.densities)
        return costs(outcome_probabilities(bayes, truth), loss)

"""evaluate: how often the classifier is wrong, and what that costs."""

from collections.abc import Callable
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.schemas.fields import (
    Labels,
    Name,
    Number,
    Points,
    Strict,
    one_label_each,
    with_features,
)
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.evaluation.integrals import Rule
from boundary_lab.evaluation.report import Labelled, Report
from boundary_lab.problem import Problem, class_codes
from boundary_lab.refusal import Refusal

Part = Literal["training", "test", "leave_one_out", "theoretical", "by_k", "roc"]
_TITLES = {
    "training": "training error",
    "test": "test error",
    "leave_one_out": "leave-one-out error",
    "theoretical": "probability of error",
    "by_k": "error against k",
    "roc": "ROC curve",
}


class TestSet(Strict):
    points: Points
    labels: Labels

    def labelled(self, problem: Problem) -> Labelled:
        one_label_each("test.labels", self.points, self.labels)
        points = with_features("test.points", self.points, problem.features)
        return Labelled(points, class_codes(self.labels, problem.classes, "test.labels"))


class TrialRule(Strict):
    """A rule of your own for one feature: the labels from left to right, and where they change."""

    thresholds: Annotated[list[Number], Field(fail_fast=True)]
    labels: Annotated[list[Name | None], Field(fail_fast=True, description="Null is to reject.")]

    def trial(self, problem: Problem) -> Rule:
        if problem.features != 1:
            raise Refusal("trial", "thresholds need a scene with one feature")
        if len(self.labels) != len(self.thresholds) + 1:
            raise Refusal("trial.labels", "there must be one more than there are thresholds")
        if self.thresholds != sorted(self.thresholds):
            raise Refusal("trial.thresholds", "they must go from left to right")
        if None in self.labels and problem.reject is None:
            raise Refusal("trial.labels", "null is to reject, which needs the scene's `reject`")
        codes = np.full(len(self.labels), len(problem.classes))
        named = [label for label in self.labels if label is not None]
        decides = [label is not None for label in self.labels]
        codes[decides] = class_codes(named, problem.classes, "trial.labels")
        return Rule(np.array(self.thresholds), codes)


class EvaluateRequest(Scene):
    model_config = example(
        EXAMPLE_SCENE,
        classifier={"type": "gaussian", "covariance": "shared"},
        test={"points": [[2, 2], [4, 4]], "labels": ["cat", "dog"]},
    )

    test: TestSet | None = None
    trial: TrialRule | None = None
    positive: Name | None = Field(None, description="For `roc`; by default the second class.")
    parts: Annotated[list[Part], Field(fail_fast=True)] = Field(
        ["training", "test", "leave_one_out", "theoretical"],
        description="What to compute. The other parts are null.",
    )


class Counted(BaseModel):
    confusion: list[list[int]] = Field(description="Rows are the truth, columns the decision.")
    error: float = Field(description="The share of all the points that is decided wrongly.")
    risk: float
    rejected: float = Field(description="The share that is not decided.")
    rejections: list[int] = Field(description="How many of each true class that is.")


class Cost(BaseModel):
    error: float
    risk: float


class Integrated(Cost):
    confusion: list[list[float]] = Field(description="P(truth i and decision j).")
    rejected: float
    rejections: list[float]


class WholeRule(BaseModel):
    thresholds: list[float]
    labels: list[str | None]


class Theoretical(Integrated):
    rule: WholeRule | None = Field(description="With one feature: the classifier, as a `trial`.")
    densities: Literal["truth", "fitted"]
    bayes: Cost = Field(description="The least error and the least risk under those densities.")


class ByK(BaseModel):
    k: list[int]
    training: list[float]
    leave_one_out: list[float]


class Roc(BaseModel):
    positive: str
    source: Literal["test", "leave_one_out", "training", "simulated"]
    curve: list[tuple[float, float]] = Field(description="False and true positive rates.")
    operating_point: tuple[float, float]
    area: float


class EvaluateAnswer(FitAnswer):
    training: Counted | None
    test: Counted | None
    leave_one_out: Counted | None
    theoretical: Theoretical | None
    by_k: ByK | None
    roc: Roc | None
    trial: Integrated | None


def evaluate(request: EvaluateRequest, context: Context) -> Json:
    """Count the errors on points, and integrate them over the class densities."""
    fitted = request.fitted(request.classifier, context)
    kind, problem = fitted.kind, fitted.fit.problem
    test = request.test.labelled(problem) if request.test else None
    (positive,) = class_codes(
        [request.positive or problem.classes[-1]], problem.classes, "positive"
    )
    report = Report(fitted.fit, test, kind.leave_one_out)
    errors_by_k = kind.errors_by_k if len(problem.points) > 1 else None
    # The costly ones come last, so that they cannot use up the time of the others.
    parts: dict[Part, Callable[[], object]] = {
        "training": report.training,
        "test": report.test,
        "leave_one_out": report.leave_one_out,
        "roc": lambda: report.roc(int(positive)),
        "theoretical": report.theoretical,
        "by_k": lambda: errors_by_k(fitted.fit) if errors_by_k else None,
    }
    answer: Json = {"trial": report.trial(request.trial.trial(problem)) if request.trial else None}
    left_out = []
    for part, compute in parts.items():
        answer[part] = None
        if part in request.parts:
            try:
                answer[part] = compute()
            except Refusal as refusal:
                left_out.append(f"The {_TITLES[part]} was left out: {refusal.cause}.")
    return fitted.answer(*report.notes, *left_out) | answer

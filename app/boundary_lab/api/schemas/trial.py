"""A rule of the user's own: thresholds on one feature, or lines on two."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from boundary_lab.api.schemas.fields import Name, Number, Strict
from boundary_lab.api.schemas.planes import Axes, PlaneOrKind, chosen_axes
from boundary_lab.evaluation.drawn import DrawnClassifier, Line
from boundary_lab.evaluation.integrals import Rule
from boundary_lab.problem import Problem, class_codes
from boundary_lab.refusal import Refusal

MOST_LINES = 8
MOST_VERTICES = 100

Vertex = Annotated[list[Number], Field(min_length=2, max_length=2)]


class TrialLine(Strict):
    path: Annotated[list[Vertex], Field(fail_fast=True, min_length=2, max_length=MOST_VERTICES)] = (
        Field(description="Its ends run straight on, unless they are the same place.")
    )
    label: Name = Field(description="What it decides on its `side`.")
    side: Literal["left", "right"] = Field(
        "left", description="Which gets the label, seen along the path. A loop's inside is left."
    )

    def line(self, problem: Problem, field: str) -> Line:
        path = np.array(self.path)
        if not np.diff(path, axis=0).any(axis=1).all():
            raise Refusal(f"{field}.path", "each place must differ from the one before")
        (label,) = class_codes([self.label], problem.classes, f"{field}.label")
        return Line(path, int(label), self.side == "left")


class Trial(Strict):
    """Give `thresholds` and `labels`, or else `lines` and `rest`."""

    thresholds: Annotated[list[Number], Field(fail_fast=True)] | None = Field(
        None, description="On one feature, rising."
    )
    labels: Annotated[list[Name | None], Field(fail_fast=True)] | None = Field(
        None, description="One more than those, from left to right. Null is to reject."
    )
    lines: Annotated[list[TrialLine], Field(fail_fast=True, max_length=MOST_LINES)] | None = Field(
        None, description="On two features. A place goes to the first line that takes its side."
    )
    rest: Name | None = Field(None, description="The label of what no line takes.")
    axes: Axes | None = Field(None, description="The features it is on, if the scene has others.")
    plane: PlaneOrKind | None = Field(None, description="For `lines`, in place of `axes`.")

    def rule(self, problem: Problem) -> tuple[Rule | DrawnClassifier, list[int]]:
        """The rule, and the features that it is on, which on a tilted plane are none."""
        if self.plane and (self.axes or self.lines is None or self.plane.kind == "columns"):
            raise Refusal("trial.plane", "it is a tilted plane for `lines`, in place of `axes`")
        match self.thresholds, self.labels, self.lines, self.rest:
            case list(thresholds), list(labels), None, None:
                axes = self._axes(problem, 1, "thresholds need a scene with one feature")
                return _threshold_rule(thresholds, labels, problem), axes
            case None, None, list(given), str(rest):
                need = "lines need a scene with two features"
                axes = [] if self.plane else self._axes(problem, 2, need)
                lines = [one.line(problem, f"trial.lines[{at}]") for at, one in enumerate(given)]
                (code,) = class_codes([rest], problem.classes, "trial.rest")
                return DrawnClassifier(lines, int(code), axes, len(problem.classes)), axes
        raise Refusal("trial", "give `thresholds` and `labels`, or else `lines` and `rest`")

    def _axes(self, problem: Problem, count: int, need: str) -> list[int]:
        if self.axes is None and problem.features != count:
            raise Refusal("trial", f"{need}, or else `axes`")
        try:
            return chosen_axes(self.axes, problem.features, [count])
        except Refusal as refusal:
            raise Refusal("trial.axes", refusal.cause) from None


def _threshold_rule(thresholds: list[float], labels: list[str | None], problem: Problem) -> Rule:
    if len(labels) != len(thresholds) + 1:
        raise Refusal("trial.labels", "there must be one more than there are thresholds")
    if thresholds != sorted(thresholds):
        raise Refusal("trial.thresholds", "they must go from left to right")
    if None in labels and problem.reject is None:
        raise Refusal("trial.labels", "null is to reject, which needs the scene's `reject`")
    codes = np.full(len(labels), len(problem.classes))
    named = [label for label in labels if label is not None]
    decides = [label is not None for label in labels]
    codes[decides] = class_codes(named, problem.classes, "trial.labels")
    return Rule(np.array(thresholds), codes)

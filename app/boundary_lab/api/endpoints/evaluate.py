"""evaluate: how often the classifier is wrong, and what that costs."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypedDict

from pydantic import Field

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import Json
from boundary_lab.api.learners import SpecLearner, refits_of
from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.fields import Name, Seed, Strict, one_label_each
from boundary_lab.api.schemas.resume import Resumable, Resume
from boundary_lab.api.schemas.rows import GroupsOrKept, LabelsOrKept, Points, read_rows
from boundary_lab.api.schemas.scene import EXAMPLE_SCENE, FitAnswer, Scene, example
from boundary_lab.api.schemas.trial import Trial
from boundary_lab.api.swept_options import swept_option_of
from boundary_lab.budget import TooCostly, cpu_seconds
from boundary_lab.data.resampling import deal_folds
from boundary_lab.evaluation.bias_variance import BiasVariance, few_refits, split_error
from boundary_lab.evaluation.cross_validation import CrossValidated, out_of_fold
from boundary_lab.evaluation.curves import lacks_time
from boundary_lab.evaluation.folds import (
    copies_across,
    copies_in_test,
    copies_left_in,
    possible_folds,
)
from boundary_lab.evaluation.integrals import reference_densities
from boundary_lab.evaluation.learning_curve import LearningCurve, learning_curve
from boundary_lab.evaluation.outcomes import Labelled, Outcomes
from boundary_lab.evaluation.pieces import Pieces
from boundary_lab.evaluation.report import Baseline, Report, Roc, Theory
from boundary_lab.evaluation.sweep import Sweep, sweep, sweep_of_k
from boundary_lab.maps.window import default_slice
from boundary_lab.planes.slice import Slice
from boundary_lab.problem import Problem, class_codes, with_groups
from boundary_lab.refusal import Refusal

Part = Literal[
    "training",
    "test",
    "leave_one_out",
    "theoretical",
    "by_k",
    "roc",
    "cross_validation",
    "sweep",
    "learning_curve",
    "bias_variance",
]
_TITLES = {
    "training": "training error",
    "test": "test error",
    "leave_one_out": "leave-one-out error",
    "theoretical": "probability of error",
    "by_k": "error against k",
    "roc": "ROC curve",
    "cross_validation": "cross-validation",
    "sweep": "error curve",
    "learning_curve": "learning curve",
    "bias_variance": "split into bias and variance",
}
_IN_PIECES = ("cross_validation", "sweep", "learning_curve", "bias_variance")


class TestSet(Strict):
    """`points` and `labels`, as in the scene."""

    points: Points
    labels: LabelsOrKept

    def labelled(self, problem: Problem, limits: Limits) -> Labelled:
        one_label_each("test.labels", self.points, self.labels)
        points = read_rows("test.points", self.points, problem.columns, limits)
        return Labelled(points, class_codes(self.labels, problem.classes, "test.labels"))


class EvaluateRequest(Resumable, Scene):
    model_config = example(
        EXAMPLE_SCENE,
        classifier={"type": "gaussian", "covariance": "shared"},
        test={"points": [[2, 2], [4, 4]], "labels": ["cat", "dog"]},
    )

    test: TestSet | None = Field(None, description="Held out from the fit.")
    groups: GroupsOrKept | None = Field(
        None,
        description="For each point, whose row it is, such as a patient's id, or null. No fold"
        " parts a group, and there is no leave-one-out.",
    )
    trial: Trial | None = Field(None, description="A rule of your own, to judge as well.")
    folds: int = Field(10, ge=2, le=100, description="For validation; fewer if a class is small.")
    seed: Seed = 1
    knob: Name | None = Field(
        None, description="For `sweep`: any option that has a slider, by default the main one."
    )
    by_folds: bool = Field(False, description="For `sweep`: use folds, and never leave-one-out.")
    parts: Annotated[list[Part], Field(fail_fast=True)] = Field(
        ["training", "test", "leave_one_out", "theoretical"],
        description="What to compute. The other parts are null.",
    )


class ByK(TypedDict):
    """The `training` and `leave_one_out` error at each `k`."""

    k: list[int]
    training: list[float]
    leave_one_out: list[float]


class EvaluateAnswer(FitAnswer):
    """A part is null if it was not asked for, does not apply or, with a note, is too costly."""

    baseline: Baseline | None  #: Always, if there are points
    training: Outcomes | None  #: On the points
    test: Outcomes | None  #: On the test set
    leave_one_out: Outcomes | None  #: With each point left out of its own fit
    theoretical: Theory | None  #: Integrated over the classes' densities, on one feature or two
    by_k: ByK | None  #: For k-NN
    roc: Roc | None  #: For two classes
    cross_validation: CrossValidated | None  #: With each fold classified by a fit to the others
    sweep: Sweep | None  #: The errors against one option
    learning_curve: LearningCurve | None  #: The errors against the number of points
    bias_variance: BiasVariance | None  #: With `truth`
    trial: Outcomes | None  #: Your rule in theory, given densities, if it is on all the features
    trial_training: Outcomes | None  #: Your rule on the points
    trial_test: Outcomes | None  #: Your rule on the test set
    resume: Resume | None  #: If there is more to do, send it back


def evaluate(request: EvaluateRequest, context: Context) -> Json:
    """Count the errors on points, validate them, and integrate them over the class densities."""
    evaluation = _Evaluation(request, context)
    report = evaluation.report
    # The costly ones come last, so that they cannot use up the time of the others.
    parts: dict[Part, Callable[[], object]] = {
        "training": report.training,
        "test": report.test,
        "leave_one_out": report.leave_one_out,
        "roc": report.roc,
        "theoretical": report.theoretical,
        "by_k": evaluation.by_k,
        "cross_validation": report.cross_validation,
        "bias_variance": evaluation.bias_variance,
        "learning_curve": evaluation.learning_curve,
        "sweep": evaluation.sweep,
    }
    answer: Json = {"baseline": report.baseline(), **evaluation.trial()}
    left_out, resumed, was_too_costly = [], evaluation.resumed, False
    for part, compute in parts.items():
        answer[part] = None
        if part in request.parts:
            try:
                answer[part] = compute()
            except Refusal as refusal:
                left_out.append(f"The {_TITLES[part]} was left out: {refusal.cause}.")
                was_too_costly = isinstance(refusal, TooCostly)
    was_too_costly |= not request.resume and lacks_time(report.notes)
    can_go_on = was_too_costly or not left_out
    answer["resume"] = resumed.rest(was_too_costly) if resumed and can_go_on else None
    notes = [*report.notes, *evaluation.notes_on(answer), *evaluation.learner.notes, *left_out]
    return evaluation.fitted.answer(*dict.fromkeys(notes)) | answer


class _Evaluation:
    """The parts that need the registry, beside a `Report`. None means "does not apply"."""

    def __init__(self, request: EvaluateRequest, context: Context) -> None:
        self.request, self.context, began = request, context, cpu_seconds()
        is_resumable = len(request.parts) == 1 and request.parts[0] in _IN_PIECES
        if request.resume and not is_resumable:
            raise Refusal("resume", f"it needs `parts` to be just one of {', '.join(_IN_PIECES)}")
        self.fitted = fitted = request.fitted(request.classifier, context)
        spec, problem = fitted.spec, fitted.fit.problem
        if request.groups is not None:
            one_label_each("groups", problem.points, request.groups)
            problem = with_groups(problem, request.groups)
        self.spec, self.problem = spec, problem
        test = request.test.labelled(problem, context.limits) if request.test else None
        self.test = test if test and len(test.points) else None
        self.learner = SpecLearner.of(fitted)
        self.swept_option = swept_option_of(fitted, request.knob, self.learner)
        self.can_refit = spec.refittable and len(problem.points) > 1
        self.folds, self.fewer_folds = possible_folds(problem, request.folds)
        self.resumed = None
        if is_resumable:
            asked = [request.parts, request.folds, request.seed, request.knob, test and vars(test)]
            self.resumed = request.resumed(began, fitted, *asked, problem.groups)
        folded = partial(
            out_of_fold, self.learner, problem, self.folds, request.seed, self.pieces()
        )
        # What learns nothing from the points needs no folds for its ROC curve.
        has_folds = self.can_refit and (not spec.from_truth or "cross_validation" in request.parts)
        # A quick leave-one-out keeps the preparation of all the points, which a reduction must not.
        # It also keeps the other rows of a group.
        is_reduced = getattr(fitted.options, "reduce", None) is not None
        self.has_shortcuts = not is_reduced and problem.groups is None
        self.leave_out = spec.leave_one_out if self.has_shortcuts else None
        self.report = Report(fitted.fit, self.test, self.leave_out, folded if has_folds else None)

    def pieces(self) -> Pieces:
        return self.resumed.pieces if self.resumed else Pieces()

    def notes_on(self, answer: Json) -> list[str]:
        """About the folds and the copies of rows, if a part of the answer rests on them."""
        if self.spec.from_truth:
            return []
        problem, parts = self.problem, [part for part in answer.values() if isinstance(part, dict)]
        folds = max((part.get("folds") or 0 for part in parts), default=0)
        copies = []
        if answer["leave_one_out"] or answer["by_k"] or (answer["sweep"] and not folds):
            copies = copies_left_in(problem)
        if folds and not copies:
            fold = deal_folds(problem, folds, self.request.seed)
            copies = copies_across(problem, fold, self.report.judged_folds or folds)
        if self.test and answer["test"]:
            copies += copies_in_test(problem, self.test)
        return [*(self.fewer_folds if folds else []), *copies]

    def trial(self) -> Json:
        if self.request.trial is None:
            return dict.fromkeys(["trial", "trial_training", "trial_test"])
        rule, axes = self.request.trial.rule(self.problem)
        plane = (
            tilted.plane(self.fitted.fit, self.context.limits)
            if (tilted := self.request.trial.plane)
            else Slice.through(default_slice(self.problem), axes, self.problem.table)
        )
        training = Labelled(self.problem.points, self.problem.y)
        return {
            "trial": self.report.trial(rule, axes),
            "trial_training": self.report.trial_on(training, rule, plane),
            "trial_test": self.report.trial_on(self.test, rule, plane),
        }

    def by_k(self) -> ByK | None:
        if not (self.spec.errors_by_k and self.can_refit and self.has_shortcuts):
            return None
        errors = self.spec.errors_by_k(self.fitted.fit, None)
        found = sweep_of_k("k", errors)
        return ByK(k=errors["k"], training=found["training"], leave_one_out=found["validated"])

    def sweep(self) -> Sweep | None:
        spec, swept, request = self.spec, self.swept_option, self.request
        if not (swept and self.can_refit):
            return None
        by_folds = request.by_folds or request.resume or not self.has_shortcuts
        if spec.errors_by_k and swept.name == spec.swept_option and not by_folds:
            return sweep_of_k(swept.name, spec.errors_by_k(self.fitted.fit, self.test))
        leave_out = None if by_folds else self.leave_out
        found = sweep(
            swept, self.problem, self.test, leave_out, self.folds, request.seed, self.pieces()
        )
        self.report.notes += found["notes"]
        return found

    def learning_curve(self) -> LearningCurve | None:
        if not self.can_refit:
            return None
        found = learning_curve(
            self.learner, self.problem, self.test, self.folds, self.request.seed, self.pieces()
        )
        self.report.notes += found["notes"]
        return found

    def bias_variance(self) -> BiasVariance | None:
        truth = reference_densities(self.fitted.fit)
        if not (self.can_refit and self.problem.truth and truth):
            return None
        seed = self.request.seed
        refit = refits_of(self.request, self.learner, seed, self.context)
        found = split_error(self.learner, refit, truth, self.problem, seed, self.pieces())
        self.report.notes += few_refits(found["refits"])
        return found

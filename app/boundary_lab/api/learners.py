"""A request's classifier as something to fit again: to other points, or with another option."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from boundary_lab.api.classifier_spec import ClassifierSpec, Options
from boundary_lab.api.context import Context
from boundary_lab.api.limits import Limits
from boundary_lab.api.schemas.scene import Fitted, Scene
from boundary_lab.evaluation.bias_variance import other_sample
from boundary_lab.fit import Fit
from boundary_lab.problem import Problem

# What any fit costs beside its own estimate, and what it costs to classify a point. The first
# points bear numpy's overheads.
_SECONDS_PER_FIT = 1e-3
_SECONDS_PER_POINT = 1e-6
_FIRST_POINTS, _OVERHEAD_PER_POINT = 2000, 3e-6


@dataclass(frozen=True)
class SpecLearner:
    spec: ClassifierSpec
    options: Options
    whole: Fit[Any]  # to all the points
    limits: Limits
    # The labels of the options that some fit had too few points for.
    lowered: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, fitted: Fitted) -> Self:
        return cls(fitted.spec, fitted.options, fitted.fit, fitted.limits)

    @property
    def advice(self) -> str:
        return self.spec.advice

    @property
    def notes(self) -> list[str]:
        return [
            f"Where a fit had too few points, {label} was lowered to their number."
            for label in sorted(self.lowered)
        ]

    def with_option(self, name: str, value: object) -> Self:
        return replace(self, options=self.options.model_copy(update={name: value}))

    def fit(self, problem: Problem) -> Fit[Any]:
        points, options = len(problem.points), self.options
        if self.spec.refit_options:
            model = self.spec.unfitted(options)
            kept = problem.counts[self.whole.problem.counts > 0] > 0
            changes = self.spec.refit_options(model, self.whole.model, kept)
            options = options.model_copy(update=changes)
        for option in self.spec.options:
            value = getattr(options, option.name)
            if option.at_most_points and isinstance(value, int) and value > points:
                options = options.model_copy(update={option.name: points})
                self.lowered.add(option.label)
        return self.spec.fit(options, problem, self.limits)

    def seconds(self, points: int, queries: int | None = None) -> float:
        problem = self.whole.problem
        classes = int(np.count_nonzero(problem.counts))
        inputs = self.spec.inputs(self.options, problem)
        own = self.spec.seconds(self.options, points, inputs, classes)
        if self.spec.pair_seconds:
            own += self.spec.pair_seconds(self.options, inputs) * points * (queries or points)
        own += _SECONDS_PER_POINT * points + _OVERHEAD_PER_POINT * min(points, _FIRST_POINTS)
        return own + _SECONDS_PER_FIT


def refits_of(
    scene: Scene, learner: SpecLearner, seed: int, context: Context
) -> Callable[[int], Fit[Any]]:
    """Gives each by its number. They are kept, so that a pan costs no fits."""
    digest, problem = scene.digest(learner.options), learner.whole.problem
    return lambda at: context.fit_cache.get(
        (digest, seed, at), lambda: learner.fit(other_sample(problem, seed, at))
    )

"""A user's classifier as an entry of the registry. It gets rows as any other model does."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from boundary_lab.api.classifier_spec import ClassifierSpec, Options
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry.your_code import YOUR_CODE, CodeOptions
from boundary_lab.arrays import Floats, Ints
from boundary_lab.budget import checkpoint, cpu_seconds, expect
from boundary_lab.explanations.base import Explanation
from boundary_lab.fit import Fit, fit_to_points
from boundary_lab.foreign import Adapter
from boundary_lab.models.decision import Decision, from_labels, is_zero_one
from boundary_lab.problem import Problem
from boundary_lab.sandbox.program import CodeFault, as_fault, seed
from boundary_lab.wording import listed

_WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d{0,8}")
# Work is counted in queries × values in X, since code may well hold a number for each such pair.
_USUAL_BATCH, _GROWTH = 2**14, 4


class Costs:
    """What the code has been seen to cost, and so how much work it gets in one call."""

    def __init__(self) -> None:
        self.batch, self.largest_batch = _USUAL_BATCH, np.inf
        self.fit_seconds_per_point = 0.0
        self._least_seconds: dict[int, float] = {}  # by batch

    @property
    def seconds_per_work(self) -> float:
        return min((own / batch for batch, own in self._least_seconds.items()), default=0)

    def note_batch(self, seconds: float) -> bool:
        """Gives whether the next is larger. They grow for as long as that more than halves the
        cost of a query, as it does for a function that trains at every call."""
        least = self._least_seconds
        least[self.batch] = seconds = min(seconds, least.get(self.batch, np.inf))
        gains = 2 * seconds < _GROWTH * least.get(self.batch // _GROWTH, np.inf)
        if grows := gains and _GROWTH * self.batch <= self.largest_batch:
            self.batch *= _GROWTH
        return grows


@dataclass(eq=False, kw_only=True)
class CodeModel(CodeOptions):
    template: Adapter
    names: tuple[str, ...]  # of the problem's classes
    costs: Costs

    visits_rows_in_order: ClassVar[bool] = True

    def _fit(self, X: Floats, y: Ints) -> None:
        """Classes that are all named by whole numbers, such as −1 and 1, are given as those."""
        names = [self.names[code] for code in self.classes_]
        are_numbers = all(map(_WHOLE_NUMBER.fullmatch, names))
        self._labels = np.array([int(name) for name in names] if are_numbers else range(len(names)))
        self._values = X.size
        began = cpu_seconds()
        seed()
        with as_fault():
            self._fitted = self.template.fresh().fit(np.ascontiguousarray(X), self._labels[y])
        self.costs.fit_seconds_per_point = (cpu_seconds() - began) / len(X)

    def _decide(self, X: Floats) -> Decision:
        labels, costs, done = np.empty(len(X), np.intp), self.costs, 0
        while done < len(X):
            checkpoint(YOUR_CODE.advice)
            size, began = max(costs.batch // self._values, 1), cpu_seconds()
            with as_fault():
                try:
                    given = self._fitted.predict(X[done : done + size].copy())
                except MemoryError:
                    if costs.batch <= _USUAL_BATCH:
                        raise
                    costs.batch = costs.largest_batch = costs.batch // _GROWTH
                    continue
                labels[done : done + size] = self._positions(given)
            done += size
            if done < len(X) and not costs.note_batch(cpu_seconds() - began):
                expect(costs.seconds_per_work * self._values * (len(X) - done))
        return from_labels(labels, len(self.classes_))

    def _positions(self, given: NDArray[Any]) -> Ints:
        matches = given[:, None] == self._labels
        if (is_known := matches.any(axis=1)).all():
            return np.asarray(matches.argmax(axis=1))
        wrong, labels = given[~is_known].tolist()[0], self._labels.tolist()
        hint = "; a return may be missing" if wrong is None else ""
        known = listed(labels, most=6)
        raise CodeFault(f"The code gave {wrong!r:.40}, but the labels in y are {known}{hint}")


class CodeExplanation(Explanation[CodeModel]):
    def notes(self) -> list[str]:
        problem = self.problem
        is_weighted = problem.priors is not None or problem.reject is not None
        if is_weighted or not is_zero_one(problem.loss):
            return ["Your code gets only the points, so priors and losses do not move it."]
        return []


@dataclass(frozen=True)
class CodeSpec(ClassifierSpec):
    template: Adapter = field(kw_only=True)
    costs: Costs = field(kw_only=True)

    def fit(self, options: Options, problem: Problem, limits: Limits) -> Fit[Any]:
        model = CodeModel(
            **options.for_model(), template=self.template, names=problem.classes, costs=self.costs
        )
        return replace(self.as_fit(fit_to_points(model, problem), problem), may_be_slow=True)


def code_spec(template: Adapter) -> CodeSpec:
    costs = Costs()
    return replace(
        CodeSpec(**YOUR_CODE.arguments(), template=template, costs=costs),
        explanation=CodeExplanation,
        fit_seconds=lambda _, points, *sizes: costs.fit_seconds_per_point * points,
        pair_seconds=lambda _, inputs: costs.seconds_per_work * inputs,
    )

"""Imports a real table, and validates each classifier on it as the page would."""

import json
from dataclasses import dataclass

import numpy as np
from sklearn import datasets

from boundary_lab.api.context import Context
from boundary_lab.api.endpoints.tables import ImportOptions, import_file
from boundary_lab.api.learners import SpecLearner
from boundary_lab.api.limits import Limits
from boundary_lab.api.registry import SPECS
from boundary_lab.evaluation.cross_validation import out_of_fold, summary
from boundary_lab.evaluation.folds import possible_folds
from boundary_lab.features.reading import read_table
from boundary_lab.problem import make_problem
from tests.support.shared import DATA, shared_file

# By how much an opening error may be worse than the better of scaled and unscaled.
BOUND = 0.02
FOLDS, SEED = 10, 1


@dataclass(frozen=True)
class Errors:
    type: str
    title: str
    opening: float
    scaled: float | None  # None if the classifier has no such option
    unscaled: float | None
    baseline: float

    @property
    def excess(self):
        return 0 if self.scaled is None else self.opening - min(self.scaled, self.unscaled)


def expected_errors():
    listed = json.loads((DATA / "tables" / "expected.json").read_bytes())
    return {one["file"]: one["errors"] or {} for one in listed}


def as_csv(X, y):
    header = [*(f"x{at}" for at in range(len(X[0]))), "class"]
    rows = (
        [*row, f"c{label}"] for row, label in zip(np.asarray(X, object).tolist(), y, strict=True)
    )
    return "".join(",".join(map(str, row)) + "\n" for row in (header, *rows)).encode()


def import_bytes(content, **options):
    return import_file(content, ImportOptions(**options), Context())


def imported(name, rows=None):
    """A file in ../shared/data, or one of scikit-learn's data sets."""
    load = getattr(datasets, f"load_{name}", None)
    content = as_csv(*load(return_X_y=True)) if load else shared_file(name).read_bytes()
    return import_bytes(content, sample=rows)


def validated(answer, specs=SPECS):
    """For each classifier and variant."""
    table = read_table(answer.points, list(map(vars, answer.columns)))
    problem = make_problem(table.values, answer.labels, columns=table.columns)
    baseline = 1 - problem.counts.max() / len(problem.y)
    for spec in (spec for spec in specs if not spec.from_truth):
        opening = answer.opening.get(spec.type, {})
        starts = {one.name: one.start for one in spec.options if one.start and not one.only_if}
        variants = [(one.title, one.options) for one in spec.variants] or [(spec.title, {})]
        for title, variant in variants:
            options = {"type": spec.type, **starts, **variant, **opening}
            error, is_scaled = _error(spec, options, problem)
            both = {True: None, False: None}
            if "standardize" in spec.schema.model_fields:
                other, _ = _error(spec, options | {"standardize": not is_scaled}, problem)
                both = {is_scaled: error, not is_scaled: other}
            yield Errors(spec.type, title, error, both[True], both[False], baseline)


def _error(spec, given, problem):
    """And whether the classifier standardised."""
    options, limits = spec.schema.model_validate(given), Limits(max_memory_bytes=4_000_000_000)
    whole = spec.fit(options, problem, limits)
    folds, _ = possible_folds(problem, FOLDS)
    found = out_of_fold(SpecLearner(spec, options, whole, limits), problem, folds, SEED)
    return summary(found, problem)["error"], whole.model.standardize_

"""Which model answers for the points that the page sends: the user's own, or a fresh fit."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.features.table import Table
from boundary_lab.library.inputs.labels import Classes
from boundary_lab.library.inputs.predictor import Predictor
from boundary_lab.library.inputs.table import other_table
from boundary_lab.library.scenes import Points
from boundary_lab.numerics.rounding import merge_rounded_values
from boundary_lab.refusal import Refusal

_COMPARED_ROWS = 2000
# With the rows in another order a solver stops elsewhere, and so many labels, and probabilities by
# so much, may then differ.
_SOLVERS_SHARE, _SOLVERS_GAP = 0.001, 0.01


class Refitter:
    def __init__(self, given: Predictor, points: Points, refit: bool | None) -> None:
        """With `refit` left open, a fitted model is refitted only if that gives it back."""
        adapter = given.unprepared
        lacks_fit = given.lacks_fit(points.rows)
        self.came_fitted = not lacks_fit and (refit is False or adapter.looks_fitted)
        if self.came_fitted and not adapter.is_ready:
            given.prepare(points.rows, points.labels)
        # Copied now, so that later changes to the user's own object do not reach the refits.
        self._template = (
            adapter.fresh() if adapter.can_fit and (lacks_fit or refit is not False) else adapter
        )
        # A frozen estimator gives itself for a copy.
        self.refits = refit is not False and self._template.model is not adapter.model
        self._classes = Classes([*points.labels, *(given.labels if self.came_fitted else ())])
        self._rows = merge_rounded_values(points.rows)
        self.names = [self._classes.names[code] for code in self._classes.encode(points.labels)]
        self.first = given if self.came_fitted else self._fit(given, points.rows, self.names)
        # The page can put any feature on an axis, and tilt its plane.
        self.first.find_codes(range(len(given.table.columns)))
        self.first.find_reach()
        # Whether it could be refitted, but these points and its options make another model.
        self.is_from_elsewhere = self.refits and self.came_fitted and not self._comes_back(points)
        if refit is None and self.is_from_elsewhere:
            self.refits = False

    def _are_first(self, points: Table, names: list[str]) -> bool:
        """Whether the first model answers for these points."""
        own = self.first.table
        if not self.refits:
            return True
        if names != self.names or not own.is_like(points.columns):
            return False
        rows = own.with_categories_of(points.columns).rows_of(points)
        return np.array_equal(rows, self._rows, equal_nan=True)

    def predictor_for(
        self, points: Table, names: list[str], options: Mapping[str, Any]
    ) -> Predictor:
        """With these `options` changed. Its table has every category of `points`."""
        own, is_first = self.first.table, self._are_first(points, names)
        if own.is_like(points.columns):
            given = self.first.on(own.with_categories_of(points.columns))
        elif is_first:
            width, count = len(own.columns), len(points.columns)
            fault = (
                "other types of features" if width == count else f"{width} features, not {count}"
            )
            advice = "fit on every feature of its table, or choose another classifier"
            raise Refusal("classifier", f"your model stays fixed, and takes {fault}; {advice}")
        else:
            given = Predictor(self._template, other_table(own, points))
        if is_first and not options:
            return given
        if not self.refits:  # a function, whose answers are read by the first points as before
            return self._fit(given, self._rows, self.names, **options)
        return self._fit(given, given.table.rows_of(points), names, **options)

    def _comes_back(self, points: Points) -> bool:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # nobody asked for this fit
            try:
                return _are_alike(
                    self.first, self._fit(self.first, points.rows, self.names), points.rows
                )
            except Exception:  # a model that cannot be fitted to these points was not
                return False

    def _fit(
        self, given: Predictor, rows: Floats, names: list[str], /, **options: Any
    ) -> Predictor:
        """The rows take the form that they have for `given`."""
        model = self._template.with_options(**options) if options else self._template.fresh()
        # Options such as class weights may name the labels, so these keep their type.
        model.fit(given.as_input(rows), self._classes.labels_named(names))
        return Predictor(model, given.table)


def _are_alike(one: Predictor, other: Predictor, points: Floats) -> bool:
    """Whether two models answer alike, at the points and at rows that mix their values."""
    random, classes = np.random.default_rng(0), Classes()
    sample = points[:: 1 + len(points) // _COMPARED_ROWS]
    mixed = np.column_stack([random.choice(values, _COMPARED_ROWS) for values in points.T])
    # Between two classes there may be no points, and yet the boundary is there.
    for at, column in enumerate(one.table.columns):
        low, high = np.fmin.reduce(points[:, at]), np.fmax.reduce(points[:, at])
        if not column.categories and low < high:
            mixed[::2, at] = random.uniform(low, high, _COMPARED_ROWS // 2)
    rows = np.concatenate([sample, mixed])
    differ = one.predict(rows, classes) != other.predict(rows, classes)
    if differ[: len(sample)].any() or differ.mean() > _SOLVERS_SHARE:
        return False
    if not one.has_probabilities:
        return True
    return np.allclose(one.probabilities(rows), other.probabilities(rows), atol=_SOLVERS_GAP)

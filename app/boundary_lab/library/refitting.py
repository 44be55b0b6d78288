"""Which model answers for the points that the page sends: the user's own, or a fresh fit."""

import warnings
from copy import deepcopy
from typing import Any

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.library.labels import Classes, name_of
from boundary_lab.library.predictor import Predictor
from boundary_lab.library.scenes import Points
from boundary_lab.library.table import read_table
from boundary_lab.numerics.rounding import merge_rounded_values
from boundary_lab.refusal import Refusal

_COMPARED_ROWS = 2000
# With the rows in another order a solver stops elsewhere, and so many labels, and probabilities by
# so much, may then differ.
_SOLVERS_SHARE, _SOLVERS_GAP = 0.001, 0.01


class Refitter:
    def __init__(self, given: Predictor, points: Points, refit: bool | None) -> None:
        """With `refit` left open, a fitted model is refitted only if that gives it back."""
        model = given.model
        can_copy = refit is not False and hasattr(model, "fit") and hasattr(model, "get_params")
        # Copied now, so that later changes to the user's own object do not reach the refits.
        self._template = _unfitted_copy(model) if can_copy else model
        # A frozen estimator gives itself for a copy.
        self.refits = self._template is not model
        self._classes = Classes([*points.labels, *given.labels])
        self._rows = merge_rounded_values(points.rows)
        self.names = [self._classes.names[code] for code in self._classes.encode(points.labels)]
        self.came_fitted = not self.refits or _is_fitted(model)
        self.first = given
        if not self.came_fitted:
            self.first = self._fit(points.rows, self.names)
        # The page can put any feature on an axis.
        self.first.find_codes(range(len(given.table.columns)))
        # Whether it could be refitted, but these points and its options make another model.
        self.is_from_elsewhere = self.refits and self.came_fitted and not self._comes_back(points)
        if refit is None and self.is_from_elsewhere:
            self.refits = False

    def predictor_for(self, rows: Floats, names: list[str]) -> Predictor:
        if self.refits and not (names == self.names and np.array_equal(rows, self._rows)):
            return self._fit(rows, names)
        if rows.shape[1] != self._rows.shape[1]:
            raise Refusal(
                "classifier",
                f"your model stays fixed, and takes {self._rows.shape[1]} features, not"
                f" {rows.shape[1]}; fit on every feature, or choose another classifier",
            )
        return self.first

    def _comes_back(self, points: Points) -> bool:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # nobody asked for this fit
            try:
                return _are_alike(self.first, self._fit(points.rows, self.names), points.rows)
            except Exception:  # a model that cannot be fitted to these points was not
                return False

    def _fit(self, rows: Floats, names: list[str]) -> Predictor:
        given, model = self.first, _unfitted_copy(self._template)
        # Options such as class weights may name the labels, so these keep their type.
        label_of = {name_of(label): label for label in self._classes.labels}
        y = np.array([label_of[name] for name in names] if label_of.keys() >= set(names) else names)
        if rows.shape[1] == len(given.table.columns):
            X, table = given.as_input(rows), given.table
        else:
            X, table = rows.copy(), read_table(rows)
        model.fit(X, y)
        return Predictor(model, table)


def _are_alike(one: Predictor, other: Predictor, points: Floats) -> bool:
    """Whether two models answer alike, at the points and at rows that mix their values."""
    random, classes = np.random.default_rng(0), Classes()
    sample = points[:: 1 + len(points) // _COMPARED_ROWS]
    mixed = np.column_stack([random.choice(values, _COMPARED_ROWS) for values in points.T])
    # Between two classes there may be no points, and yet the boundary is there.
    for at, column in enumerate(one.table.columns):
        if not column.categories:
            low, high = points[:, at].min(), points[:, at].max()
            mixed[::2, at] = random.uniform(low, high, _COMPARED_ROWS // 2)
    rows = np.concatenate([sample, mixed])
    differ = one.predict(rows, classes) != other.predict(rows, classes)
    if differ[: len(sample)].any() or differ.mean() > _SOLVERS_SHARE:
        return False
    if not one.has_probabilities:
        return True
    return np.allclose(one.probabilities(rows), other.probabilities(rows), atol=_SOLVERS_GAP)


def _unfitted_copy(model: Any) -> Any:
    if hasattr(model, "__sklearn_clone__"):
        copy = model.__sklearn_clone__()
    else:
        copy = type(model)(**deepcopy(model.get_params(deep=False)))
    # The same points must give the same fit, or the map and the errors would be of two models.
    options = copy.get_params()
    if unseeded := [
        key for key in options if key.endswith("random_state") and options[key] is None
    ]:
        copy.set_params(**dict.fromkeys(unseeded, 0))
    return copy


def _is_fitted(model: Any) -> bool:
    """By scikit-learn's convention."""
    if hasattr(model, "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    return any(name.endswith("_") and not name.startswith("__") for name in vars(model))

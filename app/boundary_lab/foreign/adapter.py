"""One shape for every model, fitted or not."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.foreign.calling import copy_of, frame_or_array, take
from boundary_lab.foreign.copying import (
    can_be_remade,
    looks_fitted,
    options_of,
    unfitted_copy,
    with_options,
)
from boundary_lab.foreign.matching import Names, distinct
from boundary_lab.foreign.outputs import Output, UnclearError
from boundary_lab.foreign.reader import Reader, as_rows
from boundary_lab.foreign.recognising import FunctionOfData, takes_data

_ROWS_AFTER_FIT = 24
# Code may well hold a number for each query and each value in X.
_PAIRS_AT_ONCE = 2**23


def adapt(thing: Any) -> "Adapter":
    """A classifier of any framework, a plain class or one of its objects, f(X, y, queries), or a
    function of rows or of one row. `thing` is never changed, and its exceptions pass through."""
    if isinstance(thing, Adapter):
        return thing
    return Adapter(thing() if isinstance(thing, type) else thing)


class Adapter(Reader):
    """It can also be copied and fitted, and then reads the fitted copy."""

    def __init__(self, thing: Any) -> None:
        self.name = title_of(thing)
        self._given = FunctionOfData(thing) if takes_data(thing) else thing
        self._is_trained = False  # whether the given object has answered for itself
        self._use(self._given)
        self.is_ready = False  # whether it has been fitted or studied

    def __repr__(self) -> str:
        return f"<{self.name}, in scikit-learn's shape>"

    @property
    def can_fit(self) -> bool:
        return self.interface.can_fit

    @property
    def looks_fitted(self) -> bool:
        return not self.can_fit or looks_fitted(self.model)

    def lacks_fit(self, X: Any) -> bool:
        """Whether it fails on these rows because it has not been fitted."""
        if not self.can_fit or (hasattr(self.model, "get_params") and self.looks_fitted):
            return False
        try:
            self.interface.ask(X)
        except Exception as error:
            lacks_state = getattr(error, "obj", None) is self.model or "NoneType" in str(error)
            return lacks_state or not self.looks_fitted
        return False

    def fresh(self) -> "Adapter":
        """An unfitted copy, which later changes to the given object do not reach."""
        return self._like(self._unfitted() if self.can_fit else self._given)

    @property
    def options(self) -> dict[str, Any]:
        given = _unwrapped(self._given)
        return options_of(given) if self.can_fit or can_be_remade(given) else {}

    def with_options(self, **values: Any) -> "Adapter":
        """An unfitted copy with other values for some of its `options`."""
        return self._like(with_options(_unwrapped(self.fresh()._given), values))

    def _like(self, thing: Any) -> "Adapter":
        other = Adapter(thing)
        other.name, other._names, other.note = self.name, self._names, self.note
        return other

    def _unfitted(self) -> Any:
        return unfitted_copy(self._given, self._is_trained)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Fits a copy of the model. One that cannot be fitted is only studied."""
        X, y = as_rows(X), None if y is None else np.asarray(y)
        if self.can_fit and y is None and not self.is_clusterer:
            raise UnclearError(f"{self.name} is not fitted yet; fit it first, or pass y too")
        if hasattr(self.model, "get_params") or not self.can_fit:
            self._fit_any_labels(X, y, takes_arrays=False)
        else:
            frame_or_array(partial(self._fit_any_labels, X, y), X)
        self.is_ready = True
        return self

    def _fit_any_labels(self, X: Any, y: NDArray[Any] | None, takes_arrays: bool) -> None:
        """Many models take only the labels 0, 1, 2 and so on."""
        errors = []
        for names in self._namings(y):
            try:
                return self._fit(X, y, names, takes_arrays)
            except Exception as error:
                errors.append(error)
        raise errors[0]

    def _namings(self, y: NDArray[Any] | None) -> list[Names]:
        """The labels to try a fit with: those it had before, y's own, and then positions."""
        if y is None or self.is_clusterer or not self.can_fit:
            return [{}]
        classes = distinct(y.tolist())
        before = [self._names] if set(classes) <= set(self._names.values()) else []
        positions = dict(enumerate(classes))
        return [*before, {}, *([] if classes == list(positions) else [positions])]

    def _fit(self, X: Any, y: NDArray[Any] | None, names: Names, takes_arrays: bool) -> None:
        if self.can_fit:
            model, code_of = self._unfitted(), {name: code for code, name in names.items()}
            own = y if y is None or not names else np.array([code_of[one] for one in y.tolist()])
            rows = np.array(X) if takes_arrays else copy_of(X)
            model.fit(*([rows] if own is None or self.is_clusterer else [rows, own.copy()]))
            self._use(model, names, takes_arrays)
        if not self.can_fit or own is None or self.is_clusterer:
            self.study(X, None if y is None else y.tolist())
        elif not (self._output is Output.LABELS and self._labels):
            self._find_labels(X, own)

    def study(self, X: Any, y: Sequence[Any] | None = None) -> Self:
        super().study(X, y)
        self.is_ready, self._is_trained = True, self._is_trained or self.model is self._given
        return self

    def _find_labels(self, X: Any, y: NDArray[Any]) -> None:
        """Of a model that was just fitted to these."""
        some = np.arange(0, len(y), 1 + len(y) // _ROWS_AFTER_FIT)
        is_listed, classes = bool(self._labels), distinct(y.tolist())
        calls = 1 + min(len(some) * prod(X.shape) // _PAIRS_AT_ONCE, len(some) // 3)
        parts = [self._rows(take(X, rows)) for rows in np.array_split(some, calls)]
        answers = np.concatenate([self.interface.ask(part) for part in parts])
        self._learn_from(answers, y[some].tolist())
        if self._output is not Output.LABELS:
            if not is_listed:
                self._labels = _column_labels(len(self._labels), classes)
            return
        given, positions = set(distinct(answers.ravel().tolist())), range(len(classes))
        # Between the signs, 0 is what np.sign gives on the boundary.
        if not given <= set(classes) and given <= set(positions) and classes != [-1, 1]:
            raise UnclearError(f"{self.name} gave the positions of y's labels, not the labels")
        self._labels = self._labels or distinct([*classes, *given])


def title_of(thing: Any) -> str:
    if isinstance(thing, Adapter):
        return thing.name
    return str(getattr(thing, "__name__", type(thing).__name__))


def _unwrapped(model: Any) -> Any:
    return model.function if isinstance(model, FunctionOfData) else model


def _column_labels(count: int, classes: list[Any]) -> list[Any]:
    """The columns are y's classes, unless y is codes and lacks some below its highest."""
    if count == len(classes):
        return classes
    if classes[-1] == count - 1 or (classes == [0] and count == 2):
        return list(range(count))
    raise UnclearError(
        f"y has {len(classes)} classes, but the model gave {count} columns; it must give a column"
        " for each class"
    )

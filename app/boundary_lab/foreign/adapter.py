"""One shape for every model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.foreign import matching
from boundary_lab.foreign.calling import Ask, copy_of, frame_or_array, is_frame, take
from boundary_lab.foreign.copying import (
    can_be_remade,
    looks_fitted,
    options_of,
    unfitted_copy,
    with_options,
)
from boundary_lab.foreign.matching import Names, distinct
from boundary_lab.foreign.outputs import (
    Output,
    UnclearError,
    as_margins,
    by_class,
    softmax,
)
from boundary_lab.foreign.recognising import (
    FunctionOfData,
    asking,
    interface_of,
    is_clusterer,
    scores_pairs,
    takes_data,
)

_ROWS_AFTER_FIT = 24


def adapt(thing: Any) -> "Adapter":
    """A classifier of any framework, a plain class or one of its objects, f(X, y, queries), or a
    function of rows or of one row. `thing` is never changed, and its exceptions pass through."""
    if isinstance(thing, Adapter):
        return thing
    return Adapter(thing() if isinstance(thing, type) else thing)


class Adapter:
    """It has `predict_proba`, `decision_function` and `classes_` only if the model gives them,
    which may be known only after `fit` or `study`."""

    def __init__(self, thing: Any) -> None:
        self.name: str = getattr(thing, "__name__", type(thing).__name__)
        self._given = FunctionOfData(thing) if takes_data(thing) else thing
        self._is_trained = False  # whether the given object has answered for itself
        self._use(self._given)
        self.is_ready = False  # whether it has been fitted or studied

    def _use(self, model: Any, names: Names | None = None, takes_arrays: bool = False) -> None:
        self.model, self.interface = model, interface_of(model)
        self._names, self._takes_arrays = names or {}, takes_arrays
        self._output = self.interface.output
        listed = getattr(model, "classes_", self.interface.labels)
        self._labels: list[Any] = [] if listed is None else np.asarray(listed, object).tolist()
        self._methods: dict[str, Ask] = {}
        self._gave_only_bits = False
        self.note: str | None = None  # says how its labels were matched with y's

    def __repr__(self) -> str:
        return f"<{self.name}, in scikit-learn's shape>"

    @property
    def can_fit(self) -> bool:
        return self.interface.can_fit

    @property
    def looks_fitted(self) -> bool:
        return not self.can_fit or looks_fitted(self.model)

    @property
    def is_clusterer(self) -> bool:
        return self.can_fit and is_clusterer(self.model)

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
        X, y = _as_rows(X), None if y is None else np.asarray(y)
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

    def _find_labels(self, X: Any, y: NDArray[Any]) -> None:
        """Of a model that was just fitted to these."""
        some = np.arange(0, len(y), 1 + len(y) // _ROWS_AFTER_FIT)
        is_listed, classes = bool(self._labels), distinct(y.tolist())
        answers = self._read(take(X, some), y[some].tolist())
        if self._output is not Output.LABELS:
            if not is_listed:
                self._labels = _column_labels(len(self._labels), classes)
            return
        given, positions = set(distinct(answers.ravel().tolist())), range(len(classes))
        # Between the signs, 0 is what np.sign gives on the boundary.
        if not given <= set(classes) and given <= set(positions) and classes != [-1, 1]:
            raise UnclearError(f"{self.name} gave the positions of y's labels, not the labels")
        self._labels = self._labels or distinct([*classes, *given])

    def study(self, X: Any, y: Sequence[Any] | None = None) -> Self:
        """Asks a fitted model about some rows, to learn what it gives, and which of the classes
        in `y` its codes, columns or clusters stand for."""
        X, classes = _as_rows(X), [] if y is None else distinct(y)
        is_known = self._output is Output.LABELS and bool(self._labels)
        if not is_known or matching.may_be_codes_of(self._labels, classes):
            answers = self._read(X, y)
            is_listed = bool(self._labels)
            seen = self._labels or self._all_labels(X, answers)
            needs_names = self.is_clusterer or matching.may_be_codes_of(seen, classes)
            if y is not None and needs_names and not self._names:
                counts = matching.count_pairs(y, self._own_labels(answers), seen)
                self._match(counts, seen, classes, is_listed)
        self.is_ready, self._is_trained = True, self._is_trained or self.model is self._given
        return self

    def _read(self, X: Any, y: Sequence[Any] | None) -> NDArray[Any]:
        answers = self.interface.ask(self._rows(X))
        self._output = self._output or self.interface.kind_of(answers, y)
        if self._output is Output.LABELS:
            self._gave_only_bits = answers.dtype.kind == "f" and set(answers.flat) <= {0, 1}
            return answers
        count = by_class(answers, self._output).shape[1]
        self._labels = self._labels or list(range(count))
        if count != len(self._labels):
            raise UnclearError(
                f"the model has {len(self._labels)} classes, but gave {self._output.value} for"
                f" {count}; it must give a column for each class"
            )
        return answers

    def _all_labels(self, X: Any, answers: NDArray[Any]) -> list[Any]:
        """Of a model that lists none: those it gave. They count as its list if they are those of
        its columns of probabilities or scores, or its clusters."""
        decided = self._own_labels(answers)
        seen = distinct(decided.tolist())
        if self.is_clusterer and all(isinstance(one, int) for one in seen):
            count = getattr(self.model, "n_components", getattr(self.model, "n_clusters", None))
            self._labels = distinct([*seen, *range(count if isinstance(count, int) else 0)])
        for name in ("decision_function", "predict_proba"):
            with suppress(Exception):
                scores = by_class(self._method(name)(X), Output.SCORES)
                best = np.array(seen, object)[scores.argmax(axis=1)]
                if scores.shape[1] == len(seen) and (best == decided).mean() > 0.5:
                    self._labels = seen
        return self._labels or seen

    def _match(
        self, counts: Floats, labels: list[Any], classes: list[Any], is_listed: bool
    ) -> None:
        """Labels that the model does not list, as a rule's True and False, may be no codes."""
        if self.is_clusterer:
            self._names = matching.match_clusters(counts, labels, classes)
        else:
            self._names = matching.match_codes(counts, labels, classes, is_listed)
        self.note = matching.describe(self._names, "cluster" if self.is_clusterer else "code")
        must_match = len(labels) == len(classes) or self._output is not Output.LABELS
        if is_listed and must_match and not self._names:
            raise UnclearError(
                f"the model's classes are {labels}, but y's are {classes}, and its answers do not"
                " show which is which; pass y as the codes that the model was fitted on"
            )

    @property
    def classes_(self) -> NDArray[Any]:
        """In the order of the columns of its probabilities and scores."""
        if not self._labels:
            raise AttributeError("classes_")
        return self._named(np.array(self._labels, object))

    def predict(self, X: Any) -> NDArray[Any]:
        is_known = self._output is Output.LABELS or (self._output and self._labels)
        answers = self.interface.ask(self._rows(X)) if is_known else self._read(X, None)
        return self._named(self._own_labels(answers))

    def _rows(self, X: Any) -> Any:
        return np.asarray(X) if self._takes_arrays else _as_rows(X)

    def _own_labels(self, answers: NDArray[Any]) -> NDArray[Any]:
        if self._output and self._output is not Output.LABELS:
            best = by_class(answers, self._output).argmax(axis=1)
            return np.asarray(np.array(self._labels)[best])
        if answers.size != len(answers):
            raise UnclearError(
                f"the model gave {answers[0].size} values for each row, not one label"
            )
        if self._gave_only_bits and answers.dtype.kind == "f":
            # They were probabilities after all, of a model that is sure of every row of X.
            answers = np.where((answers > 0) & (answers < 1), answers.round(), answers)
        return answers.ravel()

    def _named(self, labels: NDArray[Any]) -> NDArray[Any]:
        if not self._names:
            return labels
        return np.array([self._names.get(one, one) for one in labels.tolist()], object)

    @property
    def predict_proba(self) -> Callable[[Any], Floats]:
        if self._output is Output.PROBABILITIES:
            return self._by_class
        if self._output is Output.LOGITS:
            return lambda X: softmax(self._by_class(X))
        method = self._method("predict_proba")
        return lambda X: by_class(method(X), Output.PROBABILITIES)

    @property
    def decision_function(self) -> Callable[[Any], Floats]:
        """As in scikit-learn, two classes have one score, which is positive for the second."""
        if self._output in (Output.LOGITS, Output.SCORES):
            return lambda X: as_margins(self._by_class(X))
        method = self._method("decision_function")
        return lambda X: as_margins(method(X))

    def _by_class(self, X: Any) -> Floats:
        assert self._output
        return by_class(self.interface.ask(self._rows(X)), self._output)

    def _method(self, name: str) -> Ask:
        if name not in self._methods:
            method = getattr(self.model, name)
            # A network's own methods take tensors, and would run in its training mode.
            if hasattr(self.model, "forward") and hasattr(self.model, "eval"):
                raise AttributeError(name)
            if name == "decision_function" and scores_pairs(self.model):
                raise AttributeError(name)
            self._methods[name] = asking(self.model, method)
        return lambda X: self._methods[name](self._rows(X))


def _unwrapped(model: Any) -> Any:
    return model.function if isinstance(model, FunctionOfData) else model


def _as_rows(X: Any) -> Any:
    return X if is_frame(X) else np.asarray(X)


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

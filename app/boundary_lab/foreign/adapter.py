"""One shape for every model."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.foreign.calling import AnyForm, is_frame, required, take
from boundary_lab.foreign.copying import looks_fitted, unfitted_copy
from boundary_lab.foreign.matching import are_codes, match_clusters, match_codes
from boundary_lab.foreign.outputs import Output, by_class, kind_of, softmax
from boundary_lab.foreign.recognising import FunctionOfData, interface_of, role, takes_data

_ROWS_AFTER_FIT = 24
_MOST_IN_NOTE = 4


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

    def _use(self, model: Any) -> None:
        self.model, self.interface = model, interface_of(model)
        self._output = self.interface.output
        self._labels = _listed(getattr(model, "classes_", self.interface.labels))
        self._names: dict[Any, Any] = {}  # the class that each of the model's own labels stands for
        self._methods: dict[str, AnyForm] = {}
        self._gave_only_bits = False
        self.note: str | None = None  # says how its labels were matched with y

    @property
    def can_fit(self) -> bool:
        return self.interface.can_fit

    @property
    def needs_data(self) -> bool:
        """Whether it is f(X, y, queries), and has not been given X and y."""
        return isinstance(self.model, FunctionOfData) and not hasattr(self.model, "X")

    @property
    def looks_fitted(self) -> bool:
        return not self.needs_data and (not self.can_fit or looks_fitted(self.model))

    @property
    def is_clusterer(self) -> bool:
        return role(self.model) != "outlier_detector" and hasattr(self.model, "fit_predict")

    def fresh(self) -> "Adapter":
        """An unfitted copy, which later changes to the given object do not reach."""
        other = Adapter(self._unfitted() if self.can_fit else self._given)
        other.name, other._names = self.name, {} if self.is_clusterer else self._names
        return other

    def _unfitted(self) -> Any:
        return unfitted_copy(self._given, self._is_trained)

    def fit(self, X: Any, y: Any) -> Self:
        """Fits a copy of the model. One that cannot be fitted is only studied."""
        X, y = _as_rows(X), np.asarray(y)
        if not self.can_fit:
            return self.study(X, y.tolist())
        if self.is_clusterer:
            self._use(self._unfitted().fit(X))
            return self.study(X, y.tolist())
        classes = _sorted(y.tolist())
        codes, as_before = dict(enumerate(classes)), self._names
        # Many models take only the labels 0, 1, 2 and so on, and many of students only arrays.
        namings = [as_before if set(as_before.values()) == set(classes) else {}]
        namings += [codes] * (classes != list(codes))
        tables = [X, X.to_numpy()] if is_frame(X) and not hasattr(self.model, "get_params") else [X]
        errors = []
        for table in tables:
            for names in namings:
                try:
                    self._fit(table, y, names)
                except Exception as error:
                    errors.append(error)
                else:
                    if names is namings[-1] or set(self._labels or ()) <= set(names or classes):
                        return self
        raise errors[0]

    def _fit(self, X: Any, y: NDArray[Any], names: dict[Any, Any]) -> None:
        model, code_of = self._unfitted(), {name: code for code, name in names.items()}
        own = np.array([code_of[label] for label in y.tolist()]) if names else y
        # On copies, since a model may sort or scale them in place.
        model.fit(X if is_frame(X) else X.copy(), own.copy())
        self._use(model)
        self._names, is_listed = names, self._labels is not None
        if self._output is not Output.LABELS or not is_listed:
            rows = np.arange(0, len(y), 1 + len(y) // _ROWS_AFTER_FIT)
            answers, classes = self._read(take(X, rows), own[rows].tolist()), _sorted(own.tolist())
            if self._output is Output.LABELS and not is_listed:
                self._labels = _sorted([*classes, *answers.ravel().tolist()])
            elif not is_listed and len(self._labels or ()) == len(classes):
                self._labels = classes

    def study(self, X: Any, y: Sequence[Any] | None = None) -> Self:
        """Asks a fitted model about some rows, to learn what it gives, and which of the classes
        in `y` its codes, columns or clusters stand for. Every row has a class, or none has."""
        X, classes = _as_rows(X), [] if y is None else _sorted(y)
        is_listed = self._labels is not None
        is_plain = not classes or not are_codes(self._labels or ()) or _among(classes, self._labels)
        if is_listed and self._output is Output.LABELS and is_plain:
            return self
        answers = self._read(X, y)
        self._is_trained = self._is_trained or self.model is self._given
        labels = self._labels or _sorted(answers.ravel().tolist())
        if self._labels is None and (self.is_clusterer or self._has_columns_for(X, labels)):
            self._labels = labels = self._labels or labels
        if y is not None and classes:
            self._match(answers, y, classes, labels)
        return self

    def _read(self, X: Any, y: Sequence[Any] | None) -> NDArray[Any]:
        answers = self.interface.ask(X)
        self._output = self._output or kind_of(answers, y)
        if self._output is Output.LABELS:
            self._gave_only_bits = (
                answers.dtype.kind == "f" and np.isin(answers, (0, 1)).all().item()
            )
            return answers
        count = by_class(answers, self._output).shape[1]
        self._labels = self._labels or list(range(count))
        if count != len(self._labels):
            raise ValueError(
                f"the model has {len(self._labels)} classes, but gave {self._output.value} for"
                f" {count}; it must give a column for each class"
            )
        return answers

    def _has_columns_for(self, X: Any, labels: list[Any]) -> bool:
        """Whether a model that lists no classes has probabilities or scores for just these."""
        for name in ("predict_proba", "decision_function"):
            with suppress(Exception):
                scores = by_class(self._method(name)(X), Output.SCORES)
                best = np.array(labels, object)[scores.argmax(axis=1)]
                agrees = (best == self.interface.ask(X).ravel()).mean() > 0.5
                return bool(agrees and scores.shape[1] == len(labels))
        return False

    def _match(
        self, answers: NDArray[Any], y: Sequence[Any], classes: list[Any], labels: list[Any]
    ) -> None:
        if not self.is_clusterer and (_among(classes, labels) or not are_codes(labels)):
            return
        is_decided = self._own_labels(answers)[:, None] == np.array(labels, object)
        counts = (np.array(classes, object)[:, None] == np.array(y, object)) @ (1.0 * is_decided)
        if self.is_clusterer:
            matched = {labels[at]: classes[own] for at, own in match_clusters(counts).items()}
            self._names = {label: matched.get(label, f"cluster {label}") for label in labels}
        elif len(classes) != len(labels) and any(_among([one], labels) for one in classes):
            return
        elif counts.any(axis=1).all() and (codes := match_codes(counts)):
            matched = self._names = {
                labels[at]: one for at, one in zip(codes, classes, strict=True)
            }
        elif self._labels is None or (
            self._output is Output.LABELS and len(classes) != len(labels)
        ):
            return
        else:
            raise ValueError(
                f"the model's classes are {labels}, but y's are {classes}, and its answers do not"
                " show which is which; pass y as the codes that the model was fitted on"
            )
        if pairs := [f"{code} is {name}" for code, name in matched.items() if code != name]:
            listed = ", ".join(pairs[:_MOST_IN_NOTE]) + ", …" * (len(pairs) > _MOST_IN_NOTE)
            self.note = (
                f"Matched by the points: {'cluster' if self.is_clusterer else 'code'} {listed}."
            )

    @property
    def classes_(self) -> NDArray[Any]:
        """In the order of the columns of its probabilities and scores."""
        if self._labels is None:
            raise AttributeError("classes_")
        return self._named(np.array(self._labels, object))

    def predict(self, X: Any) -> NDArray[Any]:
        X = _as_rows(X)
        is_known = self._output is Output.LABELS or (self._output and self._labels)
        return self._named(
            self._own_labels(self.interface.ask(X) if is_known else self._read(X, None))
        )

    def _own_labels(self, answers: NDArray[Any]) -> NDArray[Any]:
        if self._output and self._output is not Output.LABELS:
            return np.array(self._labels)[by_class(answers, self._output).argmax(axis=1)]
        if answers.size != len(answers):
            raise ValueError(f"the model gave {answers[0].size} values for each row, not one label")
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
        return lambda X: by_class(method(_as_rows(X)), Output.PROBABILITIES)

    @property
    def decision_function(self) -> Callable[[Any], Floats]:
        """As in scikit-learn, two classes have one score, which is positive for the second."""
        if self._output not in (Output.LOGITS, Output.SCORES):
            method = self._method("decision_function")
            return lambda X: _as_margins(method(_as_rows(X)))
        return lambda X: _as_margins(self._by_class(X))

    def _by_class(self, X: Any) -> Floats:
        assert self._output
        return by_class(self.interface.ask(_as_rows(X)), self._output)

    def _method(self, name: str) -> Callable[[Any], NDArray[Any]]:
        method = getattr(self.model, name)
        if hasattr(self.model, "__sklearn_clone__"):
            return lambda X: np.asarray(method(X))
        if name not in self._methods:
            self._methods[name] = AnyForm(method, "".join(required(method)))
        return self._methods[name]


def _as_margins(scores: NDArray[Any]) -> Floats:
    values = scores.astype(np.float64).reshape(len(scores), -1)
    if values.shape[1] > 2:
        return values
    return values[:, 1] - values[:, 0] if values.shape[1] == 2 else values[:, 0]


def _as_rows(X: Any) -> Any:
    return X if is_frame(X) else np.asarray(X)


def _listed(labels: Any) -> list[Any] | None:
    return None if labels is None else list(np.asarray(labels, dtype=object).tolist())


def _sorted(labels: Sequence[Any]) -> list[Any]:
    """The distinct ones, numbers before text. None and NaN are no labels."""
    distinct = {one for one in labels if one is not None and one == one}
    return sorted(
        distinct, key=lambda one: (0, one) if isinstance(one, int | float) else (1, str(one))
    )


def _among(classes: Sequence[Any], labels: Sequence[Any] | None) -> bool:
    """1 and "1" are one class."""
    return set(classes) <= {*(labels or ()), *map(str, labels or ())}

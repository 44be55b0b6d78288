"""Reads a fitted model's answers as labels, probabilities and scores."""

import reprlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.foreign import matching
from boundary_lab.foreign.calling import Ask, is_frame
from boundary_lab.foreign.matching import Names, distinct
from boundary_lab.foreign.outputs import Output, UnclearError, as_margins, by_class
from boundary_lab.foreign.recognising import asking, interface_of, is_clusterer, scores_pairs
from boundary_lab.models.decision import softmax


class Reader:
    """It has `predict_proba`, `decision_function` and `classes_` only if the model gives them,
    which may be known only after `fit` or `study`."""

    def _use(self, model: Any, names: Names | None = None, takes_arrays: bool = False) -> None:
        self.model, self.interface = model, interface_of(model)
        self._names, self._takes_arrays = names or {}, takes_arrays
        self._output = self.interface.output
        listed = getattr(model, "classes_", self.interface.labels)
        self._labels: list[Any] = [] if listed is None else np.asarray(listed, object).tolist()
        self._methods: dict[str, Ask] = {}
        self._gave_only_bits = False
        self.note: str | None = None  # says how its labels were matched with y's

    @property
    def is_clusterer(self) -> bool:
        return self.interface.can_fit and is_clusterer(self.model)

    def study(self, X: Any, y: Sequence[Any] | None = None) -> Self:
        """Asks a fitted model about some rows, to learn what it gives, and which of the classes
        in `y` its labels, columns or clusters stand for."""
        X, classes = as_rows(X), [] if y is None else distinct(y)
        is_known = self._output is Output.LABELS and bool(self._labels)
        if not is_known or matching.may_be_coded(self._labels, classes):
            answers = self._read(X, y)
            is_listed = bool(self._labels)
            seen = self._labels or self._all_labels(X, answers)
            needs_names = self.is_clusterer or matching.may_be_coded(seen, classes)
            if y is not None and needs_names and not self._names:
                self._match(X, y, self._own_labels(answers), seen, is_listed)
        return self

    def _read(self, X: Any, y: Sequence[Any] | None) -> NDArray[Any]:
        return self._learn_from(self.interface.ask(self._rows(X)), y)

    def _learn_from(self, answers: NDArray[Any], y: Sequence[Any] | None) -> NDArray[Any]:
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
        self, X: Any, y: Sequence[Any], decided: NDArray[Any], labels: list[Any], is_listed: bool
    ) -> None:
        """Labels that the model does not list, as a rule's True and False, may be no codes."""
        by_row = matching.one_hot(y, classes := distinct(y))
        counts = by_row.T @ matching.one_hot(decided, labels)  # how often a class gets each label
        if self.is_clusterer:
            self._names = matching.match_clusters(counts, labels, classes)
        else:
            self._names = matching.match_codes(counts, labels, classes)
        if not self._names and is_listed and len(labels) == len(classes):
            # A rare class may never be decided, and yet be more probable at its own rows.
            if hasattr(self, "predict_proba"):
                counts = by_row.T @ self.predict_proba(X)
            if matching.fits_in_order(counts):
                self._names = dict(zip(labels, classes, strict=True))
        prefix = "cluster " if self.is_clusterer else "" if isinstance(labels[0], str) else "code "
        self.note = matching.describe(self._names, prefix)
        must_match = len(labels) == len(classes) or self._output is not Output.LABELS
        if is_listed and must_match and not self._names:
            raise UnclearError(
                f"the model's classes are {reprlib.repr(labels)}, but y's are"
                f" {reprlib.repr(classes)}, and its answers do not show which is which; pass y as"
                " the labels that the model was fitted on"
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

    def score(self, X: Any, y: Any) -> float:
        return float(np.mean(self.predict(X) == np.asarray(y, object).ravel()))

    @property
    def translates(self) -> bool:
        """Whether the model itself gives other labels, or cannot take a data frame."""
        takes_arrays = self._takes_arrays or getattr(self.interface.ask, "takes_arrays", False)
        return takes_arrays or any(code != name for code, name in self._names.items())

    def _rows(self, X: Any) -> Any:
        return np.asarray(X) if self._takes_arrays else as_rows(X)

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


def as_rows(X: Any) -> Any:
    return X if is_frame(X) else np.asarray(X)

"""Calls anyone's model on rows of numbers, in the form that it was fitted on."""

from collections.abc import Callable, Container, Iterable, Sequence
from copy import copy
from dataclasses import replace
from importlib.util import find_spec
from itertools import compress
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.reading import by_feature
from boundary_lab.foreign import Adapter, adapt
from boundary_lab.foreign.outputs import MOST_CLASSES, Output, by_class
from boundary_lab.library.inputs.category_codes import (
    attempt,
    possible_codes,
    probed_levels,
    suspected_codes,
    with_named_levels,
)
from boundary_lab.library.inputs.labels import MISSING, Classes, read_labels
from boundary_lab.library.inputs.table import Columns, UserTable, read_table
from boundary_lab.models.base import Classifier
from boundary_lab.planes.slice import median_row
from boundary_lab.wording import listed

# The tracer's grid keeps a label in a byte.
REJECTED = 255
_MOST_VALUES_PER_CALL = 2**22
# Further than any view of a plane goes, in ranges of the data.
_FAR = 10
_CORNERS = 32
# Each column that is probed for codes costs some hundreds of rows.
MOST_PROBED = 40
_STUDIED_ROWS = 256
# In a small sample, a weak model's codes may seem to be the other way round.
_MATCHED_ROWS = 20_000
_RARE_SHARE = 16
Each = TypeVar("Each")


class Predictor:
    """At its first use it learns how the model's answers stand to `y`, or fits a copy to it."""

    def __init__(self, model: Any, table: UserTable, y: Any = None) -> None:
        if isinstance(model, type):
            raise TypeError(
                f"pass a fitted model, such as {model.__name__}().fit(X, y), not its class"
            )
        self._adapter = adapt(model)
        self._y = None if y is None else read_labels(y, len(table))
        interface = self._adapter.interface
        names = interface.features
        width = interface.width if names is None else len(names)
        is_named = any(isinstance(source.name, str) for source in table.sources)
        if interface.needs_names and not is_named:
            raise ValueError(f"pass X as a data frame, with the columns {listed(names or ())}")
        if not (is_named and names is not None):
            table = _of_width(table, width, interface.constant)
        if names is not None:
            table, self._order = table.with_names(names)
            self._backend = table.backend or ("pandas" if find_spec("pandas") else "polars")
        else:
            self._order = [source.name for source in table.sources]
            # With a width and no names it was fitted on an array, and would warn of a frame.
            self._backend = None if width and is_named else table.backend
        self.table = with_named_levels(table, self.model)
        positions = self.by_column(range(len(table.columns)))
        self.table = _with_levels(
            self.table, [at for at, own in enumerate(positions) if own in interface.categorical]
        )

    @classmethod
    def of(cls, model: Any, X: Any, columns: Columns = None, y: Any = None) -> Self:
        """By default X is read by the `columns` of one of our own models."""
        self = cls(model, read_table(X, columns), y)
        model = self.model
        if columns is None and isinstance(model, Classifier) and model.columns is not None:
            table = self.table
            own = self.by_column(by_feature(model.columns, len(table.columns)))
            self.table = replace(
                UserTable.of(table.sources, own, table.backend), unused=table.unused
            )
        return self

    @property
    def model(self) -> Any:
        """The user's own object, or the copy of it that was fitted."""
        return self._adapter.model

    @property
    def adapter(self) -> Adapter:
        if not self._adapter.is_ready:
            self.prepare(self.table.values, self._y)
        return self._adapter

    @property
    def unprepared(self) -> Adapter:
        return self._adapter

    def prepare(self, rows: Floats, y: list[Any] | None) -> None:
        adapter = self._adapter
        if y is not None:
            has_label = Classes().encode(y) != MISSING
            kept = rows[has_label], list(compress(y, has_label))
            rows, y = kept if has_label.any() else (rows, None)
        if self.lacks_fit(rows):
            adapter.fit(self.as_input(rows), y)
            return
        given = set(y or ())
        own = getattr(adapter, "classes_", range(len(given)))
        some = _sample(len(rows), y, _STUDIED_ROWS if given <= set(own) else _MATCHED_ROWS)
        studied = self.as_input(_filled(rows[some]))
        try:
            adapter.study(studied, y and [y[at] for at in some])
        except Exception:
            if attempt(adapter.interface.ask, studied) is not None:
                raise
            adapter.is_ready = True  # a model that fails on rows of X may still answer on a slice

    def lacks_fit(self, rows: Floats) -> bool:
        return self._adapter.lacks_fit(self.as_input(_filled(rows[:_STUDIED_ROWS])[:4]))

    def find_codes(self, features: Iterable[int]) -> None:
        """Ask the model which of these features it takes as categories, and note their levels."""
        sources = list(self.table.sources)
        for at in possible_codes(self.table, features, self.answer):
            if (levels := probed_levels(self.table, at, self.answer)) is not None:
                sources[at] = replace(sources[at], levels=levels)
        self.table = replace(self.table, sources=sources)

    def between_rows(self) -> Self:
        """For a tilted plane, where every number varies: a copy that knows all codes, and reach."""
        other, table = copy(self), self.table
        suspects = [] if isinstance(self.model, Classifier) else suspected_codes(table, self.answer)
        if len(suspects) <= MOST_PROBED:
            other.find_codes(suspects)
        else:  # the values of X are safe, whether or not they are codes
            other.table = _with_levels(table, suspects)
        other.find_reach()
        return other

    def find_reach(self) -> None:
        """If the model fails far beyond X, as one that takes a logarithm does, tilted planes stop
        at each number's least value in X; and if that does not help, at its greatest too."""
        table = self.table
        if any(column.reach for column in table.columns):
            return
        low, high = np.fmin.reduce(table.values), np.fmax.reduce(table.values)
        is_number = ~np.isnan(low) & [not column.categories for column in table.columns]
        far, usual = _FAR * (high - low) + np.abs(low), median_row(table)

        # The lowest corner, the highest, and some others.
        is_low = np.random.default_rng(0).random((_CORNERS, len(low))) < 0.5
        is_low[:2] = [[True], [False]]

        def takes(lows: Floats, highs: Floats) -> bool:
            corners = np.where(is_number, np.where(is_low, lows, highs), usual)
            with np.errstate(divide="raise", invalid="raise"):
                return attempt(self._predict, corners) is not None

        if not is_number.any() or takes(low - far, high + far):
            return
        tops = np.full_like(high, np.inf) if takes(low, high + far) else high
        columns = [
            replace(column, reach=(low[at], tops[at])) if is_number[at] else column
            for at, column in enumerate(table.columns)
        ]
        self.table = replace(table, columns=columns)

    def on(self, table: UserTable) -> Self:
        """For a table with the same columns, which may have more categories."""
        other = copy(self)
        other.table = table
        return other

    def fails_on_gap(self, feature: int, row: Floats) -> bool:
        with_gap = np.where(np.arange(len(row)) == feature, np.nan, row)[None]
        return attempt(lambda: self.predict(with_gap, Classes(), may_reject=True)) is None

    def without_gaps(self, features: Container[int] | None = None) -> Self:
        """Its maps then have no band for them, in these features or else in any."""
        columns = [
            replace(column, takes_gaps=False) if features is None or at in features else column
            for at, column in enumerate(self.table.columns)
        ]
        return self.on(replace(self.table, columns=columns))

    @property
    def labels(self) -> list[Any]:
        """Those that the model lists, in the order of its probabilities."""
        labels: list[Any] = np.asarray(getattr(self.adapter, "classes_", [])).tolist()
        return labels

    @property
    def has_probabilities(self) -> bool:
        return hasattr(self.adapter, "predict_proba")

    @property
    def has_scores(self) -> bool:
        return hasattr(self.adapter, "decision_function")

    def as_input(self, rows: Floats) -> Any:
        if self._backend:
            return self.table.as_frame(rows, self._order, self._backend)
        return self.table.as_array(rows)

    def as_given(self, rows: Floats) -> Any:
        """In the form of X, and the order of the model's features."""
        if backend := self.table.backend:
            return self.table.as_frame(rows, self._order, backend)
        return self.table.as_array(rows)

    def own_columns(self, X: Any) -> Any:
        """Of a data frame that has them all, the model's columns in the model's order."""
        return X[self._order] if set(self._order) <= set(getattr(X, "columns", ())) else X

    def by_column(self, own: Sequence[Each]) -> list[Each]:
        """From the order of the model's features to that of the table's."""
        if self._adapter.interface.features is None:
            return list(own)
        return [own[self._order.index(source.name)] for source in self.table.sources]

    def predict(self, rows: Floats, classes: Classes, *, may_reject: bool = False) -> Ints:
        """Positions in `classes`, which gains any label that is new. `REJECTED` stands for None."""
        if not len(rows):
            return np.empty(0, dtype=np.intp)
        labels = self._predict(rows)
        codes = classes.encode(labels.tolist())
        is_missing = codes == MISSING
        if any(label is not None for label in labels[is_missing]):
            raise ValueError("the model gave NaN for some rows; give a label, or None to reject")
        if is_missing.any() and not may_reject:
            raise ValueError(
                "the model gave None for some rows; have it give a label, and let the page reject"
            )
        codes[is_missing] = REJECTED
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"the model gave over {MOST_CLASSES} different labels, as a regressor would; turn"
                " its numbers into classes, as in lambda X: model.predict(X) > 0.5"
            )
        return codes

    def _predict(self, rows: Floats) -> NDArray[Any]:
        return self.call(self.adapter.predict, rows)

    def answer(self, rows: Floats) -> NDArray[Any]:
        """The most that the model tells of each row: probabilities, scores, or else a label."""
        if self.has_probabilities:
            return self.probabilities(rows)
        return self.scores(rows) if self.has_scores else self._predict(rows)

    def probabilities(self, rows: Floats) -> Floats:
        return self.call(self.adapter.predict_proba, rows)

    def scores(self, rows: Floats) -> Floats:
        """A column for each label. Two labels have one score, which is positive for the second."""
        return self.call(self.adapter.decision_function, rows)

    def scores_by_label(self, rows: Floats) -> Floats | None:
        """A column for each of `labels`, if it has such scores."""
        if not self.has_scores:
            return None
        scores = by_class(self.scores(rows), Output.SCORES)
        return scores if scores.shape[1] == len(self.labels) else None

    def call(self, method: Callable[[Any], Any], rows: Floats) -> NDArray[Any]:
        size = max(1, _MOST_VALUES_PER_CALL // rows.shape[1])
        batches = (rows[start : start + size] for start in range(0, len(rows), size))
        return np.concatenate([method(self.as_input(batch)) for batch in batches])


def _of_width(table: UserTable, width: int | None, constant: int | None) -> UserTable:
    """Without a column of ones that X has where the model's data had it."""
    count = len(table.columns)
    if constant is not None and count - 1 == width and np.ptp(table.values[:, constant]) == 0:
        return table.only([at for at in range(count) if at != constant])
    if width and width != count:
        raise ValueError(
            f"the model was fitted on {width} features, but X has {count}; pass them all, and"
            " choose the two to draw with `features`"
        )
    return table


def _with_levels(table: UserTable, features: Iterable[int]) -> UserTable:
    """The model gets only the numbers that X has in these."""
    sources = list(table.sources)
    for at in features:
        if not sources[at].labels and len(known := table.known(at)):
            sources[at] = replace(sources[at], levels=np.unique(known))
    return replace(table, sources=sources)


def _sample(count: int, y: list[Any] | None, size: int) -> Ints:
    """Positions of so many rows, and of some more of each rare class."""
    shuffled = np.random.default_rng(0).permutation(count)
    codes = np.zeros(count, np.intp) if y is None else Classes().encode(y)[shuffled]
    found = np.unique(codes)[: MOST_CLASSES + 1]
    firsts = [shuffled[codes == code][: size // _RARE_SHARE] for code in found]
    return np.unique(np.concatenate([shuffled[:size], *firsts]))


def _filled(rows: Floats) -> Floats:
    """Each gap gets a value that its column has."""
    rows = rows.copy()
    is_gap = np.isnan(rows)
    for at in np.flatnonzero(is_gap.any(axis=0) & ~is_gap.all(axis=0)):
        rows[is_gap[:, at], at] = np.nanquantile(rows[:, at], 0.5, method="lower")
    return rows

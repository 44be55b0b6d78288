"""`nearest_change`: what would make a model decide one row otherwise."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import narwhals as nw
import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.explanations import nearest_change as search
from boundary_lab.explanations.changes import Change, Judge
from boundary_lab.features.table import Table, as_positions
from boundary_lab.foreign.outputs import Output, by_class
from boundary_lab.library.inputs.labels import Classes, is_blank, name_of
from boundary_lab.library.inputs.predictor import MOST_PROBED, REJECTED, Predictor
from boundary_lab.library.inputs.table import Columns, UserTable
from boundary_lab.models.base import Classifier
from boundary_lab.numerics.logarithms import log
from boundary_lab.wording import listed


@dataclass(frozen=True, eq=False)
class NearestChange:
    """
    row: as the model takes it: a data frame of one row, or else a flat array.
    label: what the model decides there. None is a rejection.
    distance: numbers count in standard deviations of X, and a changed category counts 1.
    changes: {feature: (old, new)}, the largest first.
    exact: whether it is known to be the nearest there is.
    single: the least change of one feature alone, within its range in X, if there is one.
    """

    row: Any = field(repr=False)
    label: Any
    distance: float
    changes: dict[Any, tuple[Any, Any]]
    exact: bool = False
    single: "NearestChange | None" = None


def nearest_change(
    model: Any, X: Any, row: Any, *, y: Any = None, columns: Columns = None
) -> NearestChange | None:
    """The nearest row that `model` decides otherwise than `row`, or None if none is found.

    It is exact for a linear model of two classes. For any other it is the nearest found: the model
    has decided it, and no row of X that is decided otherwise is nearer.

    Args:
        model: a classifier of any framework, or a function from rows to labels or probabilities.
        X: an array, a list of rows or a data frame. It gives the spreads and the categories.
        row: a list, an array, a dict, a series, or a data frame of one row.
        y: a label for each row, to name a model's codes, or to fit one that is not fitted yet.
        columns: what each column is, as for `link`.
    """
    predictor = Predictor.of(model, X, columns, y)
    if not isinstance(predictor.model, Classifier):  # whose `columns` say it
        counts = [len(np.unique(values)) for values in predictor.table.values.T]
        probed = [at for at in np.argsort(counts, kind="stable").tolist() if counts[at] > 1]
        predictor.find_codes(probed[:MOST_PROBED])
    own, start = _with_row(predictor.table, _cells(predictor.table, row))
    predictor, classes = predictor.on(own), Classes(predictor.labels)

    # Numbers that the model takes as codes are categories to the search.
    levels = {at: one.levels for at, one in enumerate(own.sources) if one.levels is not None}
    coded, values = list(own.columns), np.vstack([own.values, start])
    for at, known in levels.items():
        coded[at] = replace(coded[at], categories=tuple(map(str, known)), is_declared=True)
        codes = np.searchsorted(known, own.sources[at].nearest(values[:, at]))
        values[:, at] = np.where(np.isnan(values[:, at]), np.nan, codes)

    def decoded(rows: Floats) -> Floats:
        rows = rows.copy()
        for at, known in levels.items():
            rows[:, at] = np.append(known, np.nan)[as_positions(rows[:, at])]
        return rows

    scores = _scores(predictor, start)
    judge = Judge(
        lambda rows: predictor.predict(decoded(rows), classes, may_reject=True),
        scores and (lambda rows: scores(decoded(rows))),
    )
    table = Table(values[:-1], coded)
    try:
        with np.errstate(invalid="raise"):
            found = search.nearest_change(judge, table, values[-1])
    except Exception:  # if leaving the range of X is not the cause, this raises it again
        found = search.nearest_change(replace(judge, needs_range=True), table, values[-1])

    def described(change: Change) -> NearestChange:
        rows = decoded(change.row[None])
        given = predictor.as_input(rows)
        changes = {
            own.sources[at].key: (_cell(own, at, start[at]), _cell(own, at, rows[0, at]))
            for at in change.features
        }
        label = None if change.label == REJECTED else classes.labels[change.label]
        new = given[0] if isinstance(given, np.ndarray) else given
        return NearestChange(new, label, change.distance, changes)

    if not found.nearest:
        return None
    single = described(found.single) if found.single else None
    return replace(described(found.nearest), exact=found.is_exact, single=single)


def _cells(table: UserTable, row: Any) -> list[Any]:
    """One for each of the model's features."""
    frame = nw.from_native(row, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        if len(frame) != 1:
            raise ValueError(f"row must be one row, but it has {len(frame):,}")
        row = frame.rows(named=True)[0]
    if hasattr(row, "items"):
        named = dict(row.items())
        keys = [one.key for one in table.sources]
        if not (lacking := [key for key in keys if key not in named]):
            return [named[key] for key in keys]
        if isinstance(row, dict) and table.sources[0].name is not None:
            raise ValueError(f"row lacks {listed(lacking)}")
        row = list(named.values())
    cells, width = np.asarray(row, dtype=object), table.given_width
    if cells.shape not in ((width,), (1, width)):
        raise ValueError(
            f"row must have a value for each of X's {width} columns, but its shape is {cells.shape}"
        )
    return [cells.ravel()[source.position] for source in table.sources]


def _with_row(table: UserTable, cells: list[Any]) -> tuple[UserTable, Floats]:
    """The table, with any category or code that only the row has; and the row's values."""
    seen = [
        replace(column, categories=(name_of(cell),))
        if source.labels and not is_blank(cell) and name_of(cell) not in map(name_of, source.labels)
        else column
        for column, source, cell in zip(table.columns, table.sources, cells, strict=True)
    ]
    table = table.with_categories_of(seen)
    values = np.array([table.value(at, cell) for at, cell in enumerate(cells)])
    if np.isinf(values).any():
        raise ValueError(f"row's {table.columns[np.isinf(values).argmax()].name} is infinite")
    sources = [
        one
        if one.levels is None or np.isnan(value)
        else replace(one, levels=np.union1d(one.levels, value))
        for one, value in zip(table.sources, values, strict=True)
    ]
    return replace(table, sources=sources), values


def _cell(table: UserTable, at: int, value: float) -> Any:
    labels = table.sources[at].labels
    return None if np.isnan(value) else labels[int(value)] if labels else float(value)


def _scores(predictor: Predictor, row: Floats) -> Callable[[Floats], Floats] | None:
    """Its own scores come first: probabilities round to 0 and 1, and then show no direction."""
    shape = (1, len(predictor.labels))
    if predictor.scores_by_label(row[None]) is not None:
        return lambda rows: by_class(predictor.scores(rows), Output.SCORES)
    if predictor.has_probabilities and predictor.probabilities(row[None]).shape == shape:
        return lambda rows: log(predictor.probabilities(rows))
    return None

"""A user's X as rows of numbers, and such rows back in the form that their model takes.

A column of text, booleans or categories is held as each value's position among its categories.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats
from boundary_lab.library.labels import MISSING, Classes, is_missing

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A column with no more whole numbers than this may be codes, which have nothing between them.
MOST_CODES = 20
ARGUMENT_ORDER = "the order is plot(model, X, y), but explore(X, y, model)"


@dataclass(frozen=True)
class Column:
    position: int  # in X
    name: Any  # None if X has no names
    values: Floats  # NaN where one is missing or infinite
    dtype: type = np.float64  # what the model gets, if these are numbers
    categories: Classes | None = None
    examples: Any = None  # one of each category, in an array or a series of X's own type
    levels: Floats | None = None  # the only numbers that the model takes, if it encodes them

    @property
    def title(self) -> str:
        symbol = f"x{self.position + 1}".translate(_SUBSCRIPTS)
        return symbol if self.name in (None, "") else str(self.name)

    @property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def is_discrete(self) -> bool:
        """Whether the model gets only the nearest of some values."""
        return bool(self.categories) or self.levels is not None

    def typical(self) -> float:
        """The median, or the commonest category."""
        known = self.known
        if not len(known):
            return np.nan
        if self.categories:
            return float(np.bincount(known.astype(np.intp)).argmax())
        may_be_codes = (known == known.round()).all() and len(np.unique(known)) <= MOST_CODES
        if may_be_codes or self.levels is not None:
            return float(np.quantile(known, 0.5, method="lower"))
        return float(np.median(known))

    def number(self, value: Any) -> float:
        """One of the user's values, as it is held here."""
        if self.categories:
            code = Classes(self.categories.labels).encode([value])[0]
            if not 0 <= code < len(self.categories):
                raise ValueError(
                    f"{self.title} has no {value!r}; use {listed(self.categories.labels)}"
                )
            return float(code)
        if not (is_missing(value) or isinstance(value, Real)):
            raise ValueError(f"{self.title} holds numbers, so it cannot be {value!r}")
        return np.nan if is_missing(value) else float(value)

    def text(self, number: float) -> str:
        if self.categories:
            return self.categories.names[int(number)]
        return f"{number:.0f}" if 1e4 <= abs(number) < 1e9 else f"{number:.4g}"

    def restore(self, numbers: Floats) -> Any:
        if self.categories:
            return self.examples[numbers.round().clip(0, len(self.categories) - 1).astype(np.intp)]
        if self.levels is not None:
            nearest = np.searchsorted((self.levels[:-1] + self.levels[1:]) / 2, numbers)
            numbers = np.where(np.isnan(numbers), np.nan, self.levels[nearest])
        is_between = self.dtype is np.int64 and (numbers != numbers.round()).any()
        return numbers.astype(np.float64 if is_between else self.dtype)


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    backend: Any = None  # the library of X, if it is a data frame
    unused: Sequence[Any] = ()  # the names of X's columns that the model does not take

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def rows(self, features: Sequence[int] | None = None) -> Floats:
        chosen = self.columns if features is None else [self.columns[at] for at in features]
        return np.column_stack([column.values for column in chosen])

    def find(self, feature: Any) -> int:
        """Where in `columns` a name, or else a position in X, is."""
        for at, column in enumerate(self.columns):
            if column.name is not None and column.name == feature:
                return at
        width = len(self.columns) + len(self.unused)
        for at, column in enumerate(self.columns):
            if feature in (column.position, column.position - width):
                return at
        known = [one.position if one.name is None else one.name for one in self.columns]
        raise ValueError(f"{feature!r} is not one of the model's features; use {listed(known)}")

    def with_names(self, names: Sequence[str]) -> tuple["Table", list[str]]:
        """Only the columns of these names, and what X calls them, in the order of `names`.

        Columns with no names of their own are given these.
        """
        own = [column.name for column in self.columns]
        if not any(isinstance(name, str) for name in own):
            named = zip(self.columns, names, strict=True)
            return replace(self, columns=[replace(one, name=name) for one, name in named]), [*names]
        # LightGBM lists a name with underscores in place of its spaces.
        spelling = {str(name).replace(" ", "_"): name for name in own} | {
            name: name for name in own
        }
        if lacking := [name for name in names if name not in spelling]:
            raise ValueError(
                f"X lacks {listed(lacking)}; pass the columns that the model was fitted on"
            )
        order = [spelling[name] for name in names]
        columns = [column for column in self.columns if column.name in order]
        return Table(columns, self.backend, [name for name in own if name not in order]), order

    def as_frame(self, rows: Floats, order: Sequence[Any], backend: Any) -> Any:
        restored = {one.name: one.restore(rows[:, at]) for at, one in enumerate(self.columns)}
        native = {name: nw.to_native(restored[name], pass_through=True) for name in order}
        return nw.maybe_reset_index(nw.from_dict(native, backend=backend)).to_native()

    def as_array(self, rows: Floats) -> NDArray[Any]:
        has_text = any(column.categories for column in self.columns)
        is_single = all(column.dtype is np.float32 for column in self.columns)
        array = np.empty(rows.shape, object if has_text else np.float32 if is_single else float)
        for at, column in enumerate(self.columns):
            array[:, at] = np.asarray(column.restore(rows[:, at]))
        return array


def read_table(X: Any) -> Table:
    frame = nw.from_native(X, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        _check_shape(frame.shape)
        columns = [_from_series(at, series) for at, series in enumerate(frame.iter_columns())]
        return Table(columns, frame.implementation)
    if hasattr(X, "predict"):
        raise TypeError(f"X is a model; {ARGUMENT_ORDER}")
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix; pass X.toarray()")
    # Left to itself, numpy would turn the numbers in a row with text into text.
    array = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if array.ndim == 1 and len(array) and np.ndim(array[0]):
        raise ValueError("X's rows differ in length; give each a value for every feature")
    _check_shape(array.shape)
    return Table([_from_array(at, None, values) for at, values in enumerate(array.T)])


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        is_flat = len(shape) == 1 and shape[0]
        advice = "; for one feature, pass np.reshape(X, (-1, 1))" if is_flat else ""
        raise ValueError(
            f"X must have a row for each point and a column for each feature, but its shape is"
            f" {shape}{advice}"
        )


def _from_series(position: int, series: nw.Series[Any]) -> Column:
    if series.dtype.is_numeric() or series.dtype == nw.Object:
        column = _from_array(position, series.name, series.to_numpy())
        if not column.categories:
            return column
    return _of_categories(position, series.name, series.to_list(), series)


def _from_array(position: int, name: Any, values: NDArray[Any]) -> Column:
    if values.dtype.kind not in "biuf":
        given = values.tolist()
        if not all(isinstance(one, Real | Decimal) or is_missing(one) for one in given):
            return _of_categories(position, name, given, values)
        values = np.array([np.nan if is_missing(one) else one for one in given])
    numbers = values.astype(np.float64)
    numbers[np.isinf(numbers)] = np.nan
    if values.dtype.kind in "iu":
        return Column(position, name, numbers, np.int64)
    return Column(position, name, numbers, np.float32 if values.dtype == np.float32 else np.float64)


def _of_categories(position: int, name: Any, given: list[Any], source: Any) -> Column:
    categories = Classes(given).in_order()
    codes = categories.encode(given)
    found, first = np.unique(codes, return_index=True)
    values = np.where(codes == MISSING, np.nan, codes)
    return Column(position, name, values, np.float64, categories, source[first[found != MISSING]])


def listed(things: Sequence[Any], most: int = 15) -> str:
    return ", ".join(map(repr, things[:most])) + (", …" if len(things) > most else "")

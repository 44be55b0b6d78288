"""One column of a user's X: reading it, and giving values back in the form that it has there."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Any, Self

import narwhals as nw
import numpy as np
from numpy.typing import NDArray

from boundary_lab.arrays import Floats, Ints
from boundary_lab.features.reading import CellError, Declared, read_table
from boundary_lab.features.table import Column
from boundary_lab.library.inputs.labels import MISSING, Classes, category_order, is_blank, name_of
from boundary_lab.names import NUMBER
from boundary_lab.wording import symbol_of

_LONGEST_CATEGORY = 900  # in a scene, even if each character counts twice
_ABSENT = -1


@dataclass(frozen=True)
class Source:
    position: int  # in X
    name: Any  # None if X has no names
    cells: Any  # an array, or a series of X's own library
    dtype: type = np.float64  # what the model gets; `object` for anything but numbers
    labels: Sequence[Any] = ()  # X's own value for each category
    # For each category, and then for a gap, a row of X that has it.
    examples: Ints = field(default_factory=lambda: np.array([_ABSENT]))
    levels: Floats | None = None  # the only numbers that the model takes, if it encodes them
    is_nullable: bool = False  # whether its numbers have a mark for a gap that is not NaN

    @property
    def key(self) -> Any:
        """What the user calls it."""
        return self.position if self.name is None else self.name

    @property
    def title(self) -> str:
        if self.name in (None, ""):
            return symbol_of(self.position)
        # A bare number would read as an amount, as in "more 12".
        return f"column {self.name}" if isinstance(self.name, Real) else str(self.name)

    @property
    def gap(self) -> Any:
        """As an array of objects marks one."""
        is_own = self.examples[-1] != _ABSENT and isinstance(self.cells, np.ndarray)
        return self.cells[self.examples[-1]] if is_own else np.nan

    def read(self, declared: Declared) -> tuple[Self, Column, Floats]:
        """Whatever is not numbers is categories, unless it is declared otherwise."""
        declared = {"name": self.title, **declared, "feature": 0}
        listed, is_number = declared.get("categories"), declared.get("type") == "number"
        cells, dtype = _numbers(self.cells, is_number)
        if cells is None:
            given = _as_list(self.cells)
            cells = _names(given, is_number)
            declared["type"] = declared.get("type") or "text"
            declared["categories"] = None if listed is None else list(map(name_of, listed))
            if listed is None and not is_number and (order := category_order(self.cells)):
                # Only those that X has, since a model may fail on any other.
                name = dict(zip(given, cells.tolist(), strict=True))
                declared["categories"] = [name[one] for one in order if not is_blank(name.get(one))]
        try:
            table = read_table(cells[:, None], [declared])
        except CellError as error:
            raise CellError(error.row, self.position, error.cause) from None
        (column,), values = table.columns, table.values[:, 0]

        count, is_gap = len(column.categories or ()), np.isnan(values)
        codes = np.where(is_gap, count, values if count else count + 1).astype(np.intp)
        examples, (found, firsts) = np.full(count + 2, _ABSENT), np.unique(codes, return_index=True)
        examples[found] = firsts
        labels = _as_list(self.cells[examples[:count]]) if listed is None else list(listed)
        dtype = np.float64 if dtype is object and not count else dtype
        source = replace(self, dtype=dtype, labels=labels, examples=examples[:-1])
        source = replace(source, is_nullable=_is_nullable(self.cells))
        categories = column.categories or None  # a column of gaps alone is numbers
        return source, replace(column, categories=categories, takes_gaps=bool(is_gap.any())), values

    def with_categories(self, names: Sequence[str]) -> Self:
        """With further ones, which X does not have."""
        is_text = self.dtype is object
        more = [name if is_text or not NUMBER.fullmatch(name) else float(name) for name in names]
        return self.with_labels(more)

    def with_labels(self, more: Sequence[Any]) -> Self:
        examples = np.insert(self.examples, -1, np.full(len(more), _ABSENT))
        return replace(self, labels=[*self.labels, *more], examples=examples)

    def nearest(self, numbers: Floats) -> Floats:
        """Of the numbers that the model takes."""
        if self.levels is None:
            return numbers
        nearest = np.searchsorted((self.levels[:-1] + self.levels[1:]) / 2, numbers)
        return np.where(np.isnan(numbers), np.nan, self.levels[nearest])

    def restore(self, values: Floats) -> Any:
        """As an array, or else a series of the library of X."""
        return self._categories(values) if self.labels else self._numbers(self.nearest(values))

    def _categories(self, values: Floats) -> Any:
        codes = np.nan_to_num(values, nan=len(self.labels)).astype(np.intp)
        if (rows := self.examples[codes]).min() != _ABSENT:
            return self.cells[rows]
        is_series = isinstance(self.cells, nw.Series)
        labels = np.array([*self.labels, None if is_series else self.gap], object)[codes]
        if not is_series:
            return labels
        series = self._series(labels)
        is_categorical = self.cells.dtype in (nw.Categorical, nw.Enum)
        return series.cast(nw.Categorical) if is_categorical else series

    def _numbers(self, values: Floats) -> Any:
        is_gap, is_integer = np.isnan(values), self.dtype is np.int64
        is_whole = is_integer and not (values > np.floor(values)).any()
        must_widen = is_integer and (is_gap.any() or not is_whole)
        numbers: NDArray[Any] = values.astype(np.float64 if must_widen else self.dtype)
        is_series = isinstance(self.cells, nw.Series)
        if self.levels is not None and is_series and self.cells.dtype == nw.Object:
            # An encoder that was fitted on objects fails on floats.
            has_none = any(cell is None for cell in _as_list(self.cells[self.examples[-1:]]))
            return np.where(is_gap, np.array(None if has_none else np.nan, object), numbers)
        if not self.is_nullable:
            return numbers
        if self.cells.implementation.is_pandas_like():
            native = self.cells.to_native()
            nullable = "Int64" if is_whole else "Float64" if is_integer else native.dtype
            return nw.from_native(type(native)(numbers).astype(nullable), series_only=True)
        if not is_gap.any():
            return numbers
        series = self._series(np.where(is_gap, np.array(None), numbers))
        return series.cast(nw.Int64 if is_whole else nw.Float64 if is_integer else self.cells.dtype)

    def _series(self, cells: NDArray[Any]) -> Any:
        return nw.from_dict({"cells": cells.tolist()}, backend=self.cells.implementation)["cells"]


def _is_nullable(cells: Any) -> bool:
    if not (isinstance(cells, nw.Series) and cells.dtype.is_numeric()):
        return False
    if cells.implementation.is_pandas_like():
        return not isinstance(getattr(cells.to_native().dtype, "na_value", np.nan), float)
    return bool(cells.null_count())


def _as_list(cells: Any) -> list[Any]:
    given: list[Any] = cells.to_list() if isinstance(cells, nw.Series) else cells.tolist()
    return given


def _numbers(cells: Any, is_declared: bool) -> tuple[Floats | None, type]:
    """With NaN for a gap or an infinite value, and their type. None if they are not all numbers."""
    is_integer, is_series = False, isinstance(cells, nw.Series)
    if is_series:
        if not (cells.dtype.is_numeric() or cells.dtype == nw.Object or is_declared):
            return None, object
        is_integer, cells = cells.dtype.is_integer(), cells.to_numpy()
    if cells.dtype.kind not in "biuf":
        given = [np.nan if is_blank(one) else one for one in cells.tolist()]
        if not all(isinstance(one, Real | Decimal | np.bool_) for one in given):
            return None, object
        # pandas holds booleans as objects if there is a gap among them.
        if is_series and not is_declared and any(isinstance(one, bool | np.bool_) for one in given):
            return None, object
        cells = np.array(given)
    numbers = cells.astype(np.float64)
    numbers[np.isinf(numbers)] = np.nan
    if is_integer or cells.dtype.kind in "iu":
        return numbers, np.int64
    return numbers, np.float32 if cells.dtype == np.float32 else np.float64


def _names(cells: list[Any], is_number: bool) -> NDArray[Any]:
    """As text, whatever their type, and None for a gap."""
    found = Classes(cells)
    codes, names = found.encode(cells), found.names
    # Blank text is a gap, unless there are other kinds, which a model may tell from it.
    if not is_number and sum(map(is_blank, names)) + int(MISSING in codes) > 1:
        names = [repr(name) if is_blank(name) else name for name in names]
    names = [
        name if len(name) <= _LONGEST_CATEGORY else f"{name[:_LONGEST_CATEGORY]}… ({code + 1})"
        for code, name in enumerate(names)
    ]
    return np.array([*names, None], object)[codes]

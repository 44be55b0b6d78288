"""Reads a user's cells, which are numbers, text or gaps, into a `Table`."""

import math
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boundary_lab.arrays import Floats
from boundary_lab.budget import checkpoint
from boundary_lab.features.table import UNKNOWN, Column, Table, unnamed
from boundary_lab.names import NUMBER, name_order
from boundary_lab.refusal import OptionError

Cell = float | str | None
# What is known of a column beforehand: any of `name`, `type` and `categories`.
Declared = Mapping[str, Any]

_PLAIN_TYPES = {float, int, type(None)}
_LONGEST_QUOTED = 60
# A sparse matrix is written out in full, and so many cells take 1 GB.
_MOST_SPARSE_CELLS = 125_000_000


class CellError(ValueError):
    def __init__(self, row: int, feature: int, cause: str) -> None:
        super().__init__(row, feature, cause)
        self.row, self.feature, self.cause = row, feature, cause

    def __str__(self) -> str:
        return f"X[{self.row}][{self.feature}]: {self.cause}"


def read_table(X: ArrayLike, declared: Sequence[Declared | None] | None = None) -> Table:
    """A column is numbers or categories, as `declared` or a data frame says, or else its cells."""
    cells = _as_cells(X)
    given = by_feature(declared, cells.shape[1])
    names = frame_names(X) or [unnamed(feature) for feature in range(len(given))]
    for feature, dtype in enumerate(getattr(X, "dtypes", ())):
        own = given[feature]
        is_open = own.get("categories") is None and own.get("type") != "number"
        if hasattr(dtype, "ordered") and is_open:  # a pandas categorical
            given[feature] = {**own, "categories": list(dtype.categories)}
    columns = [
        _column(cells[:, feature], feature, {"name": names[feature], **own})
        for feature, own in enumerate(given)
    ]
    values = _values(cells, columns, may_be_unknown=False)
    for feature in np.flatnonzero(np.isnan(values).all(axis=0)).tolist():
        columns[feature] = replace(columns[feature], is_empty=not columns[feature].is_declared)
    return Table(values, tuple(columns))


def read_rows(X: ArrayLike, columns: Sequence[Column], reader: str = "the fit") -> Floats:
    """More rows of a table that has been read. They may hold categories that it did not."""
    cells = _as_cells(X)
    if cells.shape[1] != len(columns):
        expected = f"{reader} is expecting {len(columns)} features as input"
        raise ValueError(f"X has {cells.shape[1]} features, but {expected}")
    return _values(cells, columns, may_be_unknown=True)


def frame_names(X: object) -> list[str]:
    """Those of a data frame's columns, if they are text."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def _as_cells(X: ArrayLike) -> NDArray[Any]:
    if hasattr(type(X), "toarray"):
        X = _dense(X)
    cells = np.asarray(X)
    if cells.dtype.kind == "c":
        raise ValueError("Complex data not supported: X must hold real numbers, text or gaps")
    if cells.dtype.kind not in "biuf":
        cells = np.asarray(X, dtype=object)  # or numbers beside text would become text
    if cells.ndim != 2:
        advice = ". Reshape your data: one row is [[1, 2]], and one feature is [[1], [2]]"
        raise ValueError(f"X must have the shape (rows, features), not {cells.shape}{advice}")
    if not cells.shape[1]:
        raise ValueError(
            f"X has 0 feature(s) (shape={cells.shape}) while a minimum of 1 is required."
        )
    return cells


def _dense(sparse: Any) -> NDArray[Any]:  # noqa: ANN401
    if math.prod(sparse.shape) > _MOST_SPARSE_CELLS:
        raise ValueError(
            f"X is sparse with the shape {sparse.shape}, and at most {_MOST_SPARSE_CELLS:,} cells"
            " can be written out in full; use fewer rows or columns"
        )
    return np.asarray(sparse.toarray())


def by_feature(declared: Sequence[Declared | None] | None, features: int) -> list[Declared]:
    """An entry with `feature` says which it is about, if any, as those of an import do."""
    if declared is None:
        return [{}] * features
    if not isinstance(declared, Sequence) or not all(
        isinstance(one, Mapping | None) for one in declared
    ):
        raise OptionError("columns", "give a list of dicts with any of name, type and categories")
    placed = [((one or {}).get("feature", at), one or {}) for at, one in enumerate(declared)]
    placed = [(feature, one) for feature, one in placed if feature is not None]
    if sorted(feature for feature, _ in placed) != list(range(features)):
        raise OptionError("columns", f"they must describe each of the {features} features once")
    return [one for _, one in sorted(placed, key=lambda pair: pair[0])]


def _column(cells: NDArray[Any], feature: int, declared: Declared) -> Column:
    kind, listed = declared.get("type"), declared.get("categories")
    column = Column(declared["name"], is_declared=True)
    if kind not in (None, "number", "category", "text"):
        cause = f"the type of “{column.name}” must be 'number', 'category' or 'text'"
        raise OptionError("columns", cause)
    if listed is not None:
        names = tuple(_category(_plain(one)) for one in listed)
        if kind == "number" or "" in names or len(set(names)) < len(names):
            cause = f"the categories of “{column.name}” must all differ, and it cannot be numbers"
            raise OptionError("columns", cause)
        return replace(column, categories=names)
    if kind == "number" or (kind is None and _is_plain(cells)):
        return replace(column, is_declared=kind is not None)

    rows = cells.tolist()
    found = _distinct(rows, feature)
    if kind is None:
        if not any(isinstance(one, str) for one in found.values()):
            return Column(column.name)
        _check_text(rows, feature, found)
    categories = name_order({_category(one) for one in found.values()} - {""})
    return Column(column.name, categories, is_declared=kind == "category")


def _check_text(cells: list[Any], feature: int, found: Mapping[Any, Cell]) -> None:
    """A number that was written as text by mistake must not become a category."""
    texts = [one for one in found.values() if isinstance(one, str)]
    has_numbers = any(isinstance(one, float) for one in found.values())
    if not has_numbers and not all(NUMBER.fullmatch(one.strip()) for one in texts):
        return
    types = [type(found[cell]) for cell in cells]
    odd: type
    if not has_numbers:
        odd, fault = str, "is a number in quotes; give numbers"
    elif types.count(str) <= types.count(float):
        odd, fault = str, "is text among numbers; mend it"
    else:
        odd, fault = float, "is a number among text; mend it"
    _refuse(cells, types.index(odd), feature, f"{fault}, or declare the column's type in `columns`")


def _values(cells: NDArray[Any], columns: Sequence[Column], may_be_unknown: bool) -> Floats:
    # Stored column by column, since numpy is slow along short rows.
    if cells.dtype != object and all(column.categories is None for column in columns):
        values = np.asarray(cells, dtype=float, order="F")
    else:
        values = np.empty(cells.shape, order="F")
        for feature, column in enumerate(columns):
            values[:, feature] = _codes(cells[:, feature], feature, column, may_be_unknown)
    if np.isinf(values).any():
        row, feature = np.argwhere(np.isinf(values))[0].tolist()
        raise CellError(row, feature, "it is infinite")
    return values


def _codes(cells: NDArray[Any], feature: int, column: Column, may_be_unknown: bool) -> Floats:
    if column.categories is None and _is_plain(cells):
        with suppress(OverflowError):
            return cells.astype(float)
    position = {name: float(at) for at, name in enumerate(column.categories or ())}
    rows = cells.tolist()

    def code(cell: object, plain: Cell) -> float:
        # Gaps alone do not show a column's type, and nothing was learnt from them.
        if plain is None or (column.is_empty and isinstance(plain, str)):
            return math.nan
        if column.categories is None:
            if isinstance(plain, float) or (column.is_declared and NUMBER.fullmatch(plain.strip())):
                return float(plain)
            fault = "is text, but its column is numbers"
        elif (name := _category(plain)) in position:
            return position[name]
        elif isinstance(plain, float) and not column.is_declared:
            fault = "is a number, but its column is text"
        elif may_be_unknown:
            return UNKNOWN
        else:
            fault = "is not one of the categories in `columns`"
        _refuse(rows, next(row for row, one in enumerate(rows) if one is cell), feature, fault)

    codes = {cell: code(cell, plain) for cell, plain in _distinct(rows, feature).items()}
    return np.fromiter(map(codes.__getitem__, rows), float, len(rows))


def _is_plain(cells: NDArray[Any]) -> bool:
    return cells.dtype != object or set(map(type, cells)) <= _PLAIN_TYPES


def _distinct(cells: list[Any], feature: int) -> dict[Any, Cell]:
    checkpoint()
    try:
        return {cell: _plain(cell) for cell in dict.fromkeys(cells)}
    except TypeError:
        for row, cell in enumerate(cells):
            try:
                _plain(cell)
            except TypeError as error:
                raise CellError(row, feature, str(error)) from None
        raise


def _plain(cell: object) -> Cell:
    """NaN, blank text and pandas's own marks are gaps."""
    if isinstance(cell, str):
        return str(cell) if cell.strip() else None
    if isinstance(cell, Real | np.bool_):
        if isinstance(cell, int) and abs(cell) > sys.float_info.max:
            return math.inf
        return None if math.isnan(cell) else float(cell)
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if type(cell).__name__ == "Interval":  # of `pandas.cut`; beside a gap its ends become floats
        return re.sub(r"\.0\b", "", str(cell))
    raise TypeError(f"it is a {type(cell).__name__}, and must be a number, text or a gap")


def _category(cell: Cell) -> str:
    """Empty for a gap. The code 1 is the category "1"."""
    return repr(cell + 0.0).removesuffix(".0") if isinstance(cell, float) else cell or ""


def _refuse(cells: list[Any], row: int, feature: int, fault: str) -> NoReturn:
    cell = _plain(cells[row])
    shown = f"“{cell[:_LONGEST_QUOTED]}”" if isinstance(cell, str) else _category(cell)
    raise CellError(row, feature, f"{shown} {fault}")

"""Rows of numbers, categories and gaps, held as one matrix of floats.

A category is its position in its column's list, and a gap is NaN.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from boundary_lab.arrays import Floats, Ints

# Stands for a category that is not in its column's list.
UNKNOWN = -1.0
_FEWEST_IDENTIFIERS, _MOST_CATEGORIES = 10, 200


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # None for numbers
    is_declared: bool = False  # its type was given, and not read from its cells
    takes_gaps: bool = True  # False where someone else's model may fail on one
    reach: tuple[float, float] | None = None  # the numbers beyond which such a model may fail
    is_empty: bool = False  # it had nothing but gaps, and no declared type
    is_id: bool | None = None  # as a larger table has settled it; by default its own rows tell

    def inputs(self, rows: int) -> int:
        """About how many it gives a model, in a table of so many rows."""
        if self.categories is None:
            return 1
        count = len(self.categories)
        is_id = is_identifier(count, rows) if self.is_id is None else self.is_id
        return 0 if is_id and not self.is_declared else min(count, rows)

    def cell(self, value: float) -> float | str | None:
        """A cell that is read as this value. Any name that it lacks will do for `UNKNOWN`."""
        if isnan(value):
            return None
        if not self.categories:
            return float(value)
        if value != UNKNOWN:
            return self.categories[int(value)]
        name = "(unknown)"
        while name in self.categories:
            name = f"({name})"
        return name


@dataclass(frozen=True)
class Table:
    values: Floats  # (rows, features)
    columns: Sequence[Column]


def number_columns(features: int) -> tuple[Column, ...]:
    return tuple(Column(unnamed(feature)) for feature in range(features))


def unnamed(feature: int) -> str:
    return f"column {feature + 1}"


def has_categories(columns: Sequence[Column]) -> bool:
    return any(column.categories is not None for column in columns)


def is_identifier(distinct: int, present: int) -> bool:
    """Whether text has too many different values to learn from, as names and ids do."""
    return distinct > _MOST_CATEGORIES or (
        distinct >= _FEWEST_IDENTIFIERS and 2 * distinct > present
    )


def as_positions(codes: Floats) -> Ints:
    """A column of categories as an index into a list whose last entry is for a gap."""
    return np.nan_to_num(codes, nan=-1).astype(np.intp)

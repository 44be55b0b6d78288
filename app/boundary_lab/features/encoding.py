"""Fills the gaps, and gives each category an input of its own, which is 1 or 0 (one-hot)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.features.table import Column, Table, is_identifier
from boundary_lab.numerics.weights import Weights, median, weighted


@dataclass(frozen=True)
class Input:
    """One of the numbers that a model gets for each row."""

    name: str  #: As in "Age" or "Sex is female"
    kind: Literal["number", "category", "gap", "component"]  #: What it measures
    feature: int | None = None  #: The column that it comes from
    category: str | None = None  #: The category for which it is 1

    @property
    def is_category(self) -> bool:
        """Whether it is only ever 1 or 0. A gap among categories is one of them."""
        return self.kind in ("category", "gap")


def medians(values: Floats, weights: Weights = None) -> Floats:
    """Of each column, leaving out its gaps. A column of nothing but gaps has 0."""
    if weights is not None:
        return np.array([median(column, weights) for column in values.T])
    if (count := len(values)) and not np.isnan(values).any():
        parted = np.partition(values, count // 2, axis=0)  # in a third of a sort's time
        return np.asarray((parted[: (count + 1) // 2].max(axis=0) + parted[count // 2]) / 2)
    ordered, known = np.sort(values, axis=0), (~np.isnan(values)).sum(axis=0)
    low, high = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
    return np.where(known > 0, (low + high) / 2, 0)


class Encoding:
    """A gap in numbers becomes the median of the fit's rows, and a gap in categories is a category
    of its own. A category that those rows did not have sets none of the inputs."""

    def __init__(
        self,
        columns: Sequence[Column],
        inputs: list[Input],
        medians: Floats,
        keeps_gaps: bool = False,
    ) -> None:
        """With `keeps_gaps`, a missing number stays NaN, and a missing category sets no input."""
        self.columns, self.inputs = columns, inputs
        self.medians, self.keeps_gaps = medians, keeps_gaps
        self.features = np.array([one.feature for one in self.inputs], dtype=np.intp)
        self.is_number = np.array([one.kind == "number" for one in self.inputs], dtype=bool)
        # The category that sets each input.
        self.codes = np.array([_code(one, columns) for one in inputs], dtype=float)
        self.firsts = np.unique(self.features, return_index=True)[1]  # each column's first input
        # Whether the inputs are the table's own columns.
        self.is_plain = len(inputs) == len(columns) and bool(self.is_number.all())

    @classmethod
    def fit(
        cls, table: Table, features: list[int], keeps_gaps: bool = False, weights: Weights = None
    ) -> Self:
        inputs: list[Input] = []
        for feature in features:
            name, categories = table.columns[feature].name, table.columns[feature].categories
            if categories is None:
                inputs.append(Input(name, "number", feature))
                continue
            for code in np.unique(table.values[:, feature]).tolist():
                if code >= 0:
                    category = categories[int(code)]
                    shown = "“missing”" if category == "missing" else category  # unlike a gap
                    inputs.append(Input(f"{name} is {shown}", "category", feature, category))
                elif np.isnan(code) and not keeps_gaps:
                    inputs.append(Input(f"{name} is missing", "gap", feature))
        self = cls(table.columns, inputs, np.zeros(len(inputs)), keeps_gaps)
        numbers = slice(None) if self.is_plain else self.features[self.is_number]
        self.medians[self.is_number] = medians(table.values[:, numbers], weights)
        return self

    def __call__(self, rows: Floats) -> Floats:
        if self.is_plain and not np.isnan(rows).any():
            return rows
        X = rows.T[self.features].T  # a copy, stored column by column
        for column, one, code, middle in zip(
            X.T, self.inputs, self.codes, self.medians, strict=True
        ):
            if one.kind != "number":
                column[:] = np.isnan(column) if one.kind == "gap" else column == code
            elif not self.keeps_gaps:
                column[np.isnan(column)] = middle
        return X

    def by_column(self, rows: Floats) -> Floats:
        """Without one-hot: a column of categories says which input is 1, or −1 if none is."""
        if self.is_plain:
            return self(rows)
        X = rows.T[self.features[self.firsts]].T
        ends = [*self.firsts[1:], len(self.inputs)]
        for column, first, end in zip(X.T, self.firsts, ends, strict=True):
            if self.is_number[first]:
                column[np.isnan(column)] = self.medians[first]
            else:
                at = first + self.codes[first : end - 1].searchsorted(column)
                column[:] = np.where(np.isclose(self.codes[at], column, 0, 0, True), at, -1)
        return X


def _code(one: Input, columns: Sequence[Column]) -> float:
    if one.feature is None or one.category is None:
        return np.nan
    return (columns[one.feature].categories or ()).index(one.category)


def identifiers(table: Table, weights: Weights = None) -> list[int]:
    """The columns of text that is nearly all different. They could only be learnt by heart."""
    found = []
    for feature, column in enumerate(table.columns):
        if _may_be_id(column):
            values = table.values[:, feature]
            is_known = ~np.isnan(values)
            present = round(float(weighted(is_known * 1.0, weights).sum()))
            is_id = is_identifier(len(np.unique(values[is_known])), present)
            if is_id if column.is_id is None else column.is_id:
                found.append(feature)
    return found


def columns_for_parts(table: Table) -> list[Column]:
    """With these, any part of the rows has the same ids. Among fewer rows more values are
    different, so a fold could otherwise lose a feature of the model that it is to judge."""
    ids = identifiers(table)
    return [
        replace(column, is_id=feature in ids) if _may_be_id(column) else column
        for feature, column in enumerate(table.columns)
    ]


def _may_be_id(column: Column) -> bool:
    return column.categories is not None and not column.is_declared

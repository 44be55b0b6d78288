"""Whose each of X's rows is: as the user gives it, or else as a column of X shows."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from boundary_lab.arrays import Ints
from boundary_lab.data.tables.groups import Candidate, guess_groups, numbered
from boundary_lab.library.inputs.labels import Classes, is_blank, read_labels
from boundary_lab.library.inputs.table import UserTable


@dataclass(frozen=True)
class Groups:
    name: str = ""
    ids: list[Any] | None = None  # one for each row of X
    column: int | None = None  # in the table, if they were found there

    def of(self, rows: Ints | None) -> list[int | None]:
        """As a scene holds them."""
        if self.ids is None or rows is None:
            return []
        own = (self.ids[row] for row in rows.tolist())
        return numbered(None if is_blank(one) else one for one in own)


def groups_in(table: UserTable, y: Any, given: Any) -> Groups:
    if given is not None:
        if np.shape(given) != (len(table),):
            raise ValueError(
                f"groups must have one entry for each of X's {len(table):,} rows, as a column of"
                f" ids has, but its shape is {np.shape(given)}"
            )
        return Groups(str(getattr(given, "name", None) or "group"), read_labels(given, len(table)))
    free = {
        column.name: at
        for at, column in enumerate(table.columns)
        if not column.is_declared and len(table.columns) > 1
    }
    candidates = [
        Candidate(name, table.values[:, at], table.columns[at].categories)
        for name, at in free.items()
    ]
    if (name := guess_groups(candidates, Classes().encode(read_labels(y, len(table))))) is None:
        return Groups()
    warnings.warn(
        f"Validation keeps the rows of each {name!r} together. If that column is an ordinary"
        " feature, give it the type 'category' or 'number' in `columns`.",
        stacklevel=3,
    )
    return Groups(name, read_labels(table.sources[free[name]].cells, len(table)), free[name])

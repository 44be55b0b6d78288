"""Finds the column that says whose row each is, as a patient's id does among their visits.

Such rows are alike, so a model that has seen one of them has an easy time with the others.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boundary_lab.arrays import Bools, Floats, Ints
from boundary_lab.budget import checkpoint
from boundary_lab.data.tables.cells import fold
from boundary_lab.data.tables.columns import GAP, Column
from boundary_lab.data.tables.identifiers import names_a_measurement, words_of

_SUBJECT = {"subject", "subj", "patient", "participant", "person", "speaker", "animal"}
_SUBJECT |= {"individual", "respondent", "customer", "client", "user", "student"}
_AFTER_SUBJECT = {"id", "#", "no", "nr", "nbr", "num", "number", "code", "name"}
# Fewer values are more likely kinds than subjects.
_FEWEST_NAMED, _FEWEST_UNNAMED = 5, 10
_ROWS_EACH_UNNAMED = 3
# As a share of the rows. Fewer can hardly move the error.
_FEWEST_REPEATS = 0.02


class Candidate(NamedTuple):
    name: str
    values: Floats  # numbers, or positions in `texts`, and NaN for a gap
    texts: Sequence[str] | None


def guess_groups(columns: Sequence[Candidate], y: Ints) -> str | None:
    """The column's name. Of patients and their hospitals, it is that of the patients."""
    changes = np.array([_changes(y), *(_changes(one.values) for one in columns)])
    changes = changes[changes.any(axis=1)]
    counts = {one.name: count for one in columns if (count := _count_groups(one, y, changes))}
    return max(counts, key=counts.__getitem__, default=None)


def _changes(values: Floats | Ints) -> Bools:
    """Whether each row differs from the next."""
    filled = np.where(np.isnan(values), np.inf, values)
    return np.asarray(filled[1:] != filled[:-1])


def _count_groups(column: Candidate, y: Ints, changes: Bools) -> int:
    """0 unless it holds groups. `changes` are those of the label and of every column."""
    checkpoint()
    is_known = ~np.isnan(column.values) & (y != GAP)
    values, is_named = column.values[is_known], _names_subjects(column)
    runs = np.count_nonzero(np.diff(values)) + 1
    is_in_runs = _FEWEST_UNNAMED <= runs <= len(values) / _ROWS_EACH_UNNAMED
    if not (is_named or is_in_runs) or 2 * len(values) < len(y):
        return 0
    ids, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    if np.any(ids % 1) or len(ids) > (1 - _FEWEST_REPEATS) * len(values):
        return 0
    pairs = np.unique(y[is_known] * len(ids) + group)
    # Or else it is the label again, and no fit would know the classes that it is tested on.
    is_spread = np.unique(pairs // len(ids), return_counts=True)[1] > 1  # for each class
    if len(ids) < _FEWEST_NAMED or 3 * sizes.max() > len(values) or is_spread.sum() < 2:
        return 0
    if is_named:
        return len(ids)
    if runs > len(ids) or not is_spread.all() or names_a_measurement(column.name):
        return 0
    # Under any other name, each run of rows must have facts of its own, as a pig has its litter.
    facts = np.count_nonzero(~changes[:, ~_changes(column.values)].any(axis=1)) - 1
    are_codes = column.texts is not None or (ids[0] in (0, 1) and ids[-1] <= len(ids))
    return len(ids) if facts > 1 or (are_codes and len(pairs) == len(ids)) else 0


def _names_subjects(column: Candidate) -> bool:
    first, *rest = words = words_of(column.name)
    if words == ["subject"] and column.texts is not None:  # it may be Maths, or a letter's
        return any(map(str.isdigit, "".join(column.texts[:_FEWEST_NAMED])))
    is_subject = first.removesuffix("id") in _SUBJECT and _AFTER_SUBJECT.issuperset(rest)
    return is_subject or words[-1] in ("id", "uid")


def guess_group_column(columns: list[Column], label: Column) -> Column | None:
    def candidate(column: Column) -> Candidate:
        if column.is_numeric:
            return Candidate(column.name, column.values, None)
        texts, codes = column.names(as_label=False)
        return Candidate(column.name, np.where(codes == GAP, np.nan, codes), texts)

    repeating = {one.name: one for one in columns if one.class_count < one.label_count}
    free = (one for one in repeating.values() if one.heading.role != "feature" and not one.unit)
    name = guess_groups([*map(candidate, free)], label.names(as_label=True)[1])
    return None if name is None else repeating[name]


def read_groups(column: Column, rows: Ints) -> list[int | None]:
    """By the cells' text, since a long id has more digits than a float."""
    texts, codes = column.names(as_label=False)
    return numbered(None if code == GAP else fold(texts[code]) for code in codes[rows].tolist())


def numbered(ids: Iterable[object]) -> list[int | None]:
    """From 0, in the order in which they come, so that a link does not give the ids away."""
    number: dict[object, int] = {}
    return [None if one is None else number.setdefault(one, len(number)) for one in ids]

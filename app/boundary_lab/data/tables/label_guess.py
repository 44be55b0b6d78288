"""Guesses the label, from the columns' names, their places and what they hold."""

import re

import numpy as np

from boundary_lab.data.tables.columns import MOST_LEVELS, Column
from boundary_lab.data.tables.identifiers import (
    holds_dates,
    holds_identifiers,
    holds_years,
    words_of,
)
from boundary_lab.data.tables.records import ImportedTable
from boundary_lab.refusal import Refusal
from boundary_lab.wording import quote, quote_all

_LABEL = {"class", "classes", "label", "labels", "target", "species"}
_LIKELY_LABEL = {"category", "outcome", "diagnosis", "variety", "group", "type", "kind", "cluster"}
_LIKELY_LABEL |= {"classification", "survived", "churn", "attrition"}
# These name what came of a case, if the column has two values.
_OUTCOME = {"default", "fraud", "spam", "died", "death", "survival", "passed", "result", "response"}
_OUTCOME |= {"purchased", "bought", "approved", "admit", "admitted"}
# Most tables of people or animals have this column, and it is seldom the label.
_SEX = {"sex", "gender"}
_FEW_CLASSES = 5
_MEASUREMENT = " (to predict a measurement, first cut it into a few ranges)"


def choose_from(field: str, cause: str, columns: list[Column]) -> Refusal:
    return Refusal(field, f"{cause}; choose from {quote_all([column.name for column in columns])}")


def means_label(name: str) -> bool:
    return words_of(re.sub(r"(?i)[ _]?(?:id|name)$", "", name))[-1] in _LABEL


def guess_label(
    columns: list[Column], free: list[Column], most: int, table: ImportedTable
) -> Column:
    """The likeliest of the `free` columns. It must have at `most` so many classes."""
    signs = _Signs(columns)
    candidates = [one for one in free if holds_classes(one) and not signs.is_needed(one)]
    ranked = sorted(candidates, key=signs.merit, reverse=True)
    fitting = [column for column in ranked if column.class_count <= most]
    too_varied = [
        column
        for column in ranked
        if column.class_count > most and (_is_called_label(column) or _is_text(column))
    ]
    causes = [
        f"{quote(column.name)} has {column.class_count:,} different values, "
        f"and the limit is {most} classes" + (_MEASUREMENT if column.is_numeric else "")
        for column in too_varied
    ]
    if too_varied and (not fitting or signs.outranks(too_varied[0], fitting[0])):
        raise choose_from("label", causes[0], columns)
    if not fitting:
        called = filter(_is_called_label, free)
        empty = [f"{quote(column.name)} is empty" for column in called if not column.label_count]
        advice = _MEASUREMENT if any(column.is_numeric for column in free) else ""
        cause = empty[-1] if empty else f"no column looks like a class label{advice}"
        raise choose_from("label", cause, columns)

    label = fitting[0]
    others = [column for column in fitting[1:] if column.class_count > 1]
    rivals = [column for column in others if signs.is_rival(column, label)][:3]
    table.label_choices = [column.name for column in [label, *rivals]] if rivals else []
    if rivals or not _is_called_label(label):
        table.notes.append(f"{quote(label.name)} was taken as the label.")
        # With one other column of classes, it is worth naming even if it is unlikely.
        if named := rivals or (others if len(others) == 1 else []):
            names = " or ".join(quote(column.name) for column in named)
            table.notes.append(f"The label could also be {names}.")
        pairs = zip(too_varied, causes, strict=True)
        table.notes.extend(f"{cause}." for one, cause in pairs if signs.stands_out(one))
        if label.is_numeric and label.class_count > MOST_LEVELS:
            each = f"Each of the {label.class_count} numbers in {quote(label.name)}"
            table.notes.append(f"{each} is a class of its own{_MEASUREMENT}.")
    return label


def _is_called_label(column: Column) -> bool:
    return column.heading.role == "label" or means_label(column.name)


def _is_text(column: Column) -> bool:
    return column.heading.categorical or 2 * len(column.numbers) < column.label_count


def _repeats(column: Column) -> bool:
    return 2 * column.class_count <= column.label_count


def _is_binary(column: Column) -> bool:
    """Whether it holds 0 and 1, or −1 and 1, but for a slip or two."""
    ones, zeros, minus_ones = (int(np.sum(column.values == value)) for value in (1, 0, -1))
    others = max(zeros, minus_ones)
    slips = column.label_count - ones - others
    return min(ones, others) > slips and slips <= max(1, column.label_count // 100)


def _has_two_values(column: Column) -> bool:
    """Two words, or 0 and 1, or in ten rows or more 1 and 2."""
    if _is_text(column) or column.class_count != 2:
        return column.class_count == 2 or _is_binary(column)
    return _is_binary(column) or (set(column.numbers) == {1, 2} and column.label_count >= 10)


def holds_classes(column: Column) -> bool:
    if column.heading.role is not None:
        return column.heading.role == "label"
    if means_label(column.name):
        return column.label_count > 0
    if 2 * column.label_count < len(column.lines) or holds_identifiers(column):
        return False
    # A handful of rows need not repeat any class.
    if _is_text(column):
        return (_repeats(column) or len(column.lines) < 10) and not holds_dates(column)
    return _is_binary(column) or (column.is_whole and (_repeats(column) or column.class_count <= 3))


class _Signs:
    """What speaks for a column as the label, in the light of the others."""

    def __init__(self, columns: list[Column]) -> None:
        self.first = next((column for column in columns if not holds_identifiers(column)), None)
        # Remarks and the like may follow the label.
        useful = [
            one for one in columns if one.is_numeric or (holds_classes(one) and one.class_count > 1)
        ]
        self.last = (useful or columns)[-1]
        self.numeric = [column for column in columns if column.is_numeric]
        self.texts = [column for column in columns if _is_text(column) and _repeats(column)]

    def is_needed(self, column: Column) -> bool:
        """The only column of numbers is a feature, unless there are categories to learn from."""
        if self.numeric != [column]:
            return False
        is_plain = _is_called_label(column) or self.is_outcome(column)
        return not self.texts or not (is_plain or len(self.texts) > 1)

    def is_at_an_end(self, column: Column) -> bool:
        return column in (self.first, self.last)

    def stands_out(self, column: Column) -> bool:
        return self.is_at_an_end(column) or _is_called_label(column)

    def is_named(self, column: Column) -> bool:
        """Amid the features, “work type” and “age group” are more of them."""
        *before, word = words_of(column.name)
        is_likely = word in _LIKELY_LABEL and (not before or self.is_at_an_end(column))
        return is_likely or _is_called_label(column)

    def is_outcome(self, column: Column) -> bool:
        if column is self.last or words_of(column.name)[-1] in _OUTCOME:
            return _has_two_values(column)
        if column is not self.first or not _is_binary(column):
            return False
        return not (self.last.is_numeric and holds_classes(self.last))

    def merit(self, column: Column) -> tuple[int, ...]:
        """The signs of a label, strongest first."""
        classes, is_outcome = column.class_count, self.is_outcome(column)
        return (
            column.heading.role == "label",
            means_label(column.name) and not 10 <= classes == column.label_count,
            classes > 1 and (_is_text(column) or _repeats(column) or is_outcome),
            self.is_named(column) and not means_label(column.name),
            classes < column.label_count,
            is_outcome,
            _is_text(column) and not (column is not self.last and self._ends_in_codes()),
            self.is_at_an_end(column),
            classes <= 10,
            column.position,
        )

    def _ends_in_codes(self) -> bool:
        """After several columns of categories, a last one of a few codes is the label."""
        last = self.last
        are_codes = last.is_whole and last.class_count <= _FEW_CLASSES and not holds_years(last)
        return len(self.texts) > 1 and last.is_numeric and are_codes

    def outranks(self, varied: Column, other: Column) -> bool:
        """Whether a column with too many classes is still the label, rather than `other`."""
        is_target = varied.is_numeric and _is_called_label(varied) and not holds_identifiers(varied)
        if self.is_named(other) or not (
            is_target or (_repeats(varied) and self.stands_out(varied))
        ):
            return False
        has_few = self.is_at_an_end(other) and other.class_count <= _FEW_CLASSES
        return self.is_named(varied) or not (_is_text(other) or self.is_outcome(other) or has_few)

    def _is_plain(self, column: Column) -> bool:
        """Whether both its name and its place are a label's."""
        is_outcome = words_of(column.name)[-1] in _OUTCOME and _has_two_values(column)
        return self.is_at_an_end(column) and (is_outcome or self.is_named(column))

    def is_rival(self, other: Column, label: Column) -> bool:
        """Whether it is a toss-up between `other` and the likeliest column."""
        if label.heading.role or words_of(other.name)[-1] in _SEX:
            return False
        if _is_text(other) and not _repeats(other) and not self.is_named(other):
            return False
        if self._is_plain(label):
            return self._is_plain(other)
        if self.is_named(other) or self.is_outcome(other):
            return True
        leads = label is self.first and self.is_outcome(label)
        if self.is_named(label) or (leads and not _is_text(other)):
            return False
        if label is not self.last or words_of(label.name)[-1] in _SEX:
            has_few = other is self.last and other.class_count <= _FEW_CLASSES
            return _is_text(other) or _has_two_values(other) or has_few
        # The label is the last column, as is usual, but another may be the only one of its kind.
        if _is_binary(other) and not self.is_outcome(label):
            return sum(map(_is_binary, self.numeric)) == 1
        is_weak = not self.is_outcome(label) or label.gaps > max(other.gaps, len(label.lines) / 20)
        is_strong = _is_text(other) and (_has_two_values(other) or label.is_numeric)
        return other is self.first and ((is_weak and is_strong) or self.texts == [other])


def check_orientation(columns: list[Column]) -> None:
    """Refuse a table whose first column names its rows, of which the first or last has classes."""
    first, *others = columns
    rows = len(first.lines)
    if not (first.class_count == first.word_count == rows <= 100 and len(others) > 2):
        return
    names = list(first.cells())
    above = {column.heading.name for column in others}
    top, bottom = ({column.cell(row) for column in others} for row in (0, rows - 1))
    is_wide = rows < len(others) and all(column.is_numeric for column in others)
    if (
        (is_wide and 2 * len(bottom) <= len(others) < 2 * len(top))
        or (means_label(names[-1]) and len(bottom) < len(others))
        or (means_label(first.name) and "" not in above and 2 * len(above) <= len(others))
    ):
        raise Refusal(
            "transpose",
            f"the features seem to be in rows ({quote_all(names, 3)}), with a column for each "
            "point; transpose the table, or else choose the label",
        )

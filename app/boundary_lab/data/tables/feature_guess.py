"""Guesses which columns are no features, and says why."""

from collections.abc import Collection

from boundary_lab.data.tables.cells import split_unit
from boundary_lab.data.tables.columns import GAP, MOST_LEVELS, MOST_TEXTS, Column, occurring
from boundary_lab.data.tables.identifiers import (
    has_identifier_name,
    holds_dates,
    holds_identifiers,
    holds_years,
)
from boundary_lab.data.tables.label_guess import choose_from, means_label
from boundary_lab.data.tables.records import ColumnSummary
from boundary_lab.features.table import is_identifier
from boundary_lab.refusal import Refusal
from boundary_lab.wording import quote


def guess_features(
    columns: dict[Column, ColumnSummary],
    wanted: Collection[Column],
    label: Column | None,
    longest_name: int,
    notes: list[str],
) -> list[Column]:
    """All the `wanted` columns, and any other for which there is no reason against."""
    features, reasons = [], []
    for column, summary in columns.items():
        is_wanted = column in wanted or column.heading.role == "feature"
        if reason := not is_wanted and _reason_to_leave_out(column, label, longest_name):
            summary.fate = f"left out: {reason}"
            reasons.append(f"{quote(column.name)} is not a feature: {reason}")
        else:
            features.append(column)
    if not features:
        cause = "; ".join(["no column is left to be a feature", *reasons[:3]])
        raise choose_from("feature", cause, list(columns)) if columns else Refusal("feature", cause)
    notes.extend(f"{reason}." for reason in reasons)
    return features


def _reason_to_leave_out(column: Column, label: Column | None, longest: int) -> str | None:
    if holds_identifiers(column):
        return "it looks like row numbers or identifiers"
    if column.heading.role is not None:
        return "the file says so"
    if not len(column.numbers) and not column.word_count:
        return "it has no values"
    if means_label(column.name) and (column.is_whole if column.is_numeric else not label):
        return "it looks like a label"
    if 2 * column.gaps > len(column.lines):
        return "most of its values are missing"
    if not column.is_numeric:
        return _why_no_categories(column, label, longest)
    return "it holds years" if holds_years(column) else None


def _why_no_categories(column: Column, label: Column | None, longest: int) -> str | None:
    if holds_dates(column):
        return "it holds dates or times"
    if has_identifier_name(column):
        return "it looks like row numbers or identifiers"
    texts, _ = column.distinct()
    measures = column.different_numbers + sum(bool(split_unit(one)[1]) for one in texts[:100])
    if measures > MOST_LEVELS and column.word_count and not column.heading.categorical:
        row = column.first_word_row
        return (
            f"{column.word_count:,} of its values are not numbers, "
            f"such as {quote(column.cell(row))} on line {column.lines[row]}"
        )
    if column.spelling_count == column.label_count:
        return "its texts all differ, as names and identifiers do"
    if is_identifier(column.class_count, column.label_count):
        return f"it has {column.class_count:,} different texts, too many to be categories"
    if column.spelling_count == 1 and not column.gaps:
        return "it is the same in every row"
    if max(map(len, texts)) > longest:
        return f"it has texts of more than {longest} characters"
    # With two classes, a true feature may match them by chance.
    if label and column.class_count == label.class_count > 2 and gives_away(column, label):
        return "it is the label under other names"
    return None


def gives_away(column: Column, label: Column) -> bool:
    """Whether each of its categories has one class, and there are enough rows to show that."""
    (texts, own), (classes, labels) = column.names(as_label=False), label.names(as_label=True)
    if max(len(texts), len(classes)) > MOST_TEXTS:
        return False
    known = (own != GAP) & (labels != GAP)
    categories = len(occurring(own[known]))
    pairs = len(occurring(own[known] * len(classes) + labels[known]))
    return 1 < label.class_count <= pairs == categories <= int(known.sum()) / 5

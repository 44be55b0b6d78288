"""Guesses which columns are no features, and says why."""

from collections.abc import Collection

from boundary_lab.data.tables.cells import split_unit
from boundary_lab.data.tables.columns import MOST_LEVELS, Column
from boundary_lab.data.tables.identifiers import (
    has_identifier_name,
    holds_dates,
    holds_identifiers,
    holds_years,
)
from boundary_lab.data.tables.label_guess import choose_from, means_label
from boundary_lab.data.tables.leaks import Leaks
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
    leaks = Leaks(label, len(columns)) if label else None
    for column, summary in columns.items():
        is_wanted = column in wanted or column.heading.role == "feature"
        if reason := not is_wanted and _reason_to_leave_out(column, leaks, longest_name):
            summary.fate = f"left out: {reason}"
            reasons.append(f"{quote(column.name)} is not a feature: {reason}")
        else:
            features.append(column)
    if not features:
        cause = "; ".join(["no column is left to be a feature", *reasons[:3]])
        raise choose_from("feature", cause, list(columns)) if columns else Refusal("feature", cause)
    notes.extend(f"{reason}." for reason in reasons)
    return features


def _reason_to_leave_out(column: Column, leaks: Leaks | None, longest: int) -> str | None:
    if holds_identifiers(column):
        return "it looks like row numbers or identifiers"
    if column.heading.role is not None:
        return "the file says so"
    if not len(column.numbers) and not column.word_count:
        return "it has no values"
    if means_label(column.name) and (column.is_whole if column.is_numeric else not leaks):
        return "it looks like a label"
    if 2 * column.gaps > len(column.lines):
        return "most of its values are missing"
    if holds_dates(column):
        return "it holds dates or times"
    if column.is_numeric and holds_years(column):
        return "it holds years"
    if not column.is_numeric and (reason := _why_no_categories(column, longest)):
        return reason
    return leaks.why_left_out(column) if leaks else None


def _why_no_categories(column: Column, longest: int) -> str | None:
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
    return None

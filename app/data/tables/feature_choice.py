"""Guesses which columns are features."""

import re

import numpy as np

from app.data.tables import names
from app.data.tables.columns import Column
from app.data.tables.wording import quote, quote_all
from app.refusal import Refusal


def guess_features(columns: list[Column], label: Column | None, notes: list[str]) -> list[Column]:
    features = []
    reasons = []
    for column in columns:
        if column is label:
            continue
        if reason := _reason_to_leave_out(column):
            reasons.append(f"{quote(column.name)} is not a feature: {reason}")
        elif column.is_numeric:
            features.append(column)
    if not features:
        why = "; ".join(["no column is left to be a feature", *reasons[:3]])
        raise Refusal("feature", f"{why}; choose from {quote_all([c.name for c in columns])}")
    notes.extend(f"{reason}." for reason in reasons)
    return features


def _reason_to_leave_out(column: Column) -> str | None:
    """None for a feature, and for plain text, which nobody expects to be one."""
    if column.heading.role == "feature" or column.heading.categorical:
        return None
    if not column.is_numeric:
        return _why_not_numeric(column)
    if column.heading.role == "identifier" or is_identifier(column):
        return "it looks like row numbers or identifiers"
    if column.heading.role is not None:
        return "the file says so"
    if column.is_whole and names.means_year(column.name):
        return "it holds years"
    if column.is_whole and names.means_label(column.name):
        return "it looks like a label"
    if 2 * len(column.numbers) < len(column.cells):
        return "most of its values are missing"
    return None


def _why_not_numeric(column: Column) -> str | None:
    if not column.words:
        return "it has no values"
    example = column.words[0]
    if len(column.numbers) == 0 and not re.match(r"\W*\d", example):
        return None
    line = column.lines[column.cells.index(example)]
    return (
        f"{len(column.words):,} of its values are not numbers, "
        f"such as {quote(example)} on line {line}"
    )


def is_identifier(column: Column) -> bool:
    numbers = column.numbers
    if not column.is_whole or names.means_coordinate(column.name):
        return False
    if names.means_identifier(column.name):
        return True
    # Real identifiers repeat now and then, as when a patient returns.
    if len(np.unique(numbers)) < 0.9 * len(numbers):
        return False
    if names.may_mean_identifier(column.name):
        return True
    counts_up = bool(np.all(numbers[1:] == numbers[:-1] + 1))
    if column.position == 0 and not column.heading.name:
        from_the_start = counts_up and numbers[0] in (0, 1) and len(numbers) >= 5
        # Long and not round, unlike a sum of money.
        serial = np.mean((numbers >= 100_000) & (numbers % 10 != 0)) > 0.5
        if from_the_start or serial:
            return True
    # A short run may be typed coordinates; a long one is no accident.
    return counts_up and len(numbers) >= 10

"""Guesses the label and the features, from the columns' names and what they hold."""

import re
import unicodedata

import numpy as np

from boundary_lab.data.tables.cells import quote, quote_all
from boundary_lab.data.tables.columns import Column
from boundary_lab.refusal import Refusal

_LABEL = {"class", "classes", "label", "labels", "target", "species"}
_LIKELY_LABEL = {"category", "outcome", "diagnosis", "variety", "group", "type", "kind", "cluster"}
_IDENTIFIER = {"id", "uid", "idx", "zip", "zipcode", "postcode", "rowname", "rownames", "rowid"}
# These also name counts and measures: "number", "body mass index".
_LIKELY_IDENTIFIER = {"#", "no", "nr", "num", "number", "index", "row", "code", "key", "unnamed"}
_LIKELY_IDENTIFIER |= {"obs", "sample", "subject", "case", "record", "patient", "participant"}


def choose_from(field: str, cause: str, columns: list[Column]) -> Refusal:
    return Refusal(field, f"{cause}; choose from {quote_all([column.name for column in columns])}")


def _last_word(name: str) -> str:
    """The noun of a name: id in "PassengerId", "sample_id" and "ID 2"."""
    words = re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return words[-1] if words else ""


def means_label(name: str) -> bool:
    return _last_word(re.sub(r"(?i)[ _]?(?:id|name)$", "", name)) in _LABEL


def _means_coordinate(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name).lower()
    return re.fullmatch(r"(?:[xyz]|feature)[ _]?\d*", plain) is not None


def guess_label(columns: list[Column], free: list[Column], most: int, notes: list[str]) -> Column:
    """The likeliest of the `free` columns that have at `most` so many classes."""
    numeric = [column for column in columns if column.is_numeric]
    # The only column of numbers is needed as a feature.
    candidates = [column for column in free if holds_classes(column) and numeric != [column]]
    too_varied = [
        f"{quote(column.name)} has {column.class_count:,} different values, "
        f"and the limit is {most} classes"
        for column in free
        if _is_called_label(column) or (column in candidates and _is_text(column))
        if column.class_count > most
    ]
    candidates = [column for column in candidates if column.class_count <= most]
    if not candidates:
        called = filter(_is_called_label, free)
        empty = [f"{quote(column.name)} is empty" for column in called if not column.label_count]
        why = ["no column looks like a class label", *empty, *too_varied][-1]
        raise choose_from("label", why, columns)

    first = next((column for column in columns if not _is_identifier(column)), None)
    label, *others = sorted(
        candidates, key=lambda column: _merit(column, first, columns[-1]), reverse=True
    )
    if not _is_called_label(label):
        notes.append(f"{quote(label.name)} was taken as the label.")
        if names := [column.name for column in others if column.class_count > 1][:3]:
            notes.append(f"The label could also be {' or '.join(map(quote, names))}.")
        notes.extend(f"{reason}." for reason in too_varied[:3])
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


def holds_classes(column: Column) -> bool:
    if column.heading.role is not None:
        return column.heading.role == "label"
    if means_label(column.name):
        return column.label_count > 0
    if 2 * column.label_count < len(column.lines) or _is_identifier(column):
        return False
    # A handful of rows need not repeat any class.
    if _is_text(column):
        return _repeats(column) or len(column.lines) < 10
    return _is_binary(column) or (column.is_whole and (_repeats(column) or column.class_count <= 3))


def _merit(column: Column, first: Column | None, last: Column) -> tuple[int, ...]:
    """The signs of a label, strongest first."""
    classes, at_an_end = column.class_count, column in (first, last)
    if column is last:
        is_outcome = _is_binary(column) or bool(column.two_values)
    else:
        last_has_codes = last.is_numeric and holds_classes(last)
        is_outcome = column is first and _is_binary(column) and not last_has_codes
    return (
        column.heading.role == "label",
        means_label(column.name),
        classes > 1 and (_is_text(column) or _repeats(column) or is_outcome),
        _last_word(column.name) in _LIKELY_LABEL,
        classes < column.label_count,
        is_outcome,
        _is_text(column),
        at_an_end,
        classes <= 10,
        column.position,
    )


def check_orientation(columns: list[Column]) -> None:
    """Refuse a table whose first column names its rows, of which the first or last has classes."""
    first, *others = columns
    rows = len(first.lines)
    if not (first.class_count == len(first.word_rows) == rows <= 100 and len(others) > 2):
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
        raise choose_from("feature", why, columns)
    notes.extend(f"{reason}." for reason in reasons)
    return features


def _reason_to_leave_out(column: Column) -> str | None:
    """None for a feature, and for plain text, which nobody expects to be one."""
    if column.heading.role == "feature" or column.heading.categorical:
        return None
    if not column.is_numeric:
        return _why_not_numeric(column)
    if _is_identifier(column):
        return "it looks like row numbers or identifiers"
    if column.heading.role is not None:
        return "the file says so"
    if column.is_whole and column.name.lower() in ("year", "yr"):
        return "it holds years"
    if column.is_whole and means_label(column.name):
        return "it looks like a label"
    if 2 * len(column.numbers) < len(column.lines):
        return "most of its values are missing"
    return None


def _why_not_numeric(column: Column) -> str | None:
    if not len(column.word_rows):
        return "it has no values"
    row = int(column.word_rows[0])
    if len(column.numbers) == 0 and not re.match(r"\W*\d", column.cell(row)):
        return None
    return (
        f"{len(column.word_rows):,} of its values are not numbers, "
        f"such as {quote(column.cell(row))} on line {column.lines[row]}"
    )


def _is_identifier(column: Column) -> bool:
    numbers, word = column.numbers, _last_word(column.name)
    if column.heading.role is not None:
        return column.heading.role == "identifier"
    if not column.is_whole or column.unit or _means_coordinate(column.name):
        return False
    steps = np.diff(numbers)
    # Rows may have been removed, or the count may start again in each class.
    mostly_counts = len(numbers) >= 10 and np.count_nonzero(steps == 1) >= 0.75 * len(steps)
    # Real identifiers repeat now and then, as when a patient returns.
    is_distinct = len(np.unique(numbers)) >= 0.9 * len(numbers)
    if word in _IDENTIFIER or (word in _LIKELY_IDENTIFIER and (is_distinct or mostly_counts)):
        return True
    counts = bool(np.all(steps == 1))
    if column.position == 0 and is_distinct:
        if numbers[0] in (0, 1) and mostly_counts:
            return True
        # Long and not round, unlike a sum of money.
        is_serial = np.mean((numbers >= 100_000) & (numbers % 10 != 0)) > 0.5
        from_the_start = counts and numbers[0] in (0, 1) and len(numbers) >= 5
        if not column.heading.name and (is_serial or from_the_start):
            return True
    # A short run may be typed coordinates; a long one is no accident.
    return counts and len(numbers) >= 10

"""Columns that say which row it is, or when: identifiers, row numbers and dates."""

import re
import unicodedata
from itertools import islice

import numpy as np

from boundary_lab.data.tables.cells import is_date, is_word
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.records import SAMPLE_ROWS

_IDENTIFIER = {"id", "uid", "idx", "zip", "zipcode", "postcode", "rowname", "rownames", "rowid"}
# These also name counts and measures: "number", "body mass index".
_LIKELY_IDENTIFIER = {"#", "no", "nr", "num", "number", "index", "row", "code", "key", "unnamed"}
_LIKELY_IDENTIFIER |= {"obs", "sample", "subject", "case", "record", "patient", "participant"}
_LIKELY_IDENTIFIER |= {"phone", "telephone", "serial"}
_YEAR_MONTH_DAY = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d")


def words_of(name: str) -> list[str]:
    """At least one. The last is the noun: id in "PassengerId", "sample_id" and "ID 2"."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def means_coordinate(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name).lower()
    return re.fullmatch(r"(?:[xyz]|feature)[ _]?\d*", plain) is not None


def has_identifier_name(column: Column) -> bool:
    return words_of(column.name)[-1] in _IDENTIFIER


def holds_years(column: Column) -> bool:
    return column.is_whole and column.name.lower() in ("year", "yr")


def holds_dates(column: Column) -> bool:
    if column.is_numeric:
        # As 20240131, or as the days or seconds since an epoch.
        is_named = words_of(column.name)[-1] in ("date", "datetime", "timestamp")
        numbers = column.numbers[:SAMPLE_ROWS].tolist()
        are_written = all(_YEAR_MONTH_DAY.fullmatch(f"{number:.15g}") for number in numbers)
        return min(numbers, default=0) > 10_000 and (is_named or are_written)
    words = list(islice(filter(is_word, column.cells()), 20))
    return 2 * sum(map(is_date, words)) > len(words)


def holds_identifiers(column: Column) -> bool:
    """Whether the file says so, or its numbers look like it."""
    if column.heading.role is not None:
        return column.heading.role == "identifier"
    if not column.is_whole or column.unit or means_coordinate(column.name):
        return False
    numbers, word = column.numbers, words_of(column.name)[-1]
    steps = np.diff(numbers)
    # Rows may have been removed, or the count may start again in each class.
    mostly_counts = len(numbers) >= 10 and np.count_nonzero(steps == 1) >= 0.75 * len(steps)
    # Real identifiers repeat now and then, as when a patient returns.
    is_distinct = column.different_numbers >= 0.9 * len(numbers)
    if word in _IDENTIFIER or (word in _LIKELY_IDENTIFIER and (is_distinct or mostly_counts)):
        return True
    counts = bool(np.all(steps == 1))
    if column.position == 0 and is_distinct:
        # In PASSENGERID no capital shows where the last word starts.
        if word.endswith("id") or (numbers[0] in (0, 1) and mostly_counts):
            return True
        # Long and not round, unlike a sum of money.
        is_serial = np.mean((numbers >= 100_000) & (numbers % 10 != 0)) > 0.5
        from_the_start = counts and numbers[0] in (0, 1) and len(numbers) >= 5
        if not column.heading.name and (is_serial or from_the_start):
            return True
    # A short run may be typed coordinates; a long one is no accident.
    return counts and len(numbers) >= 10

"""Columns that say which row it is, or when: identifiers, row numbers and dates."""

import re
import unicodedata
from itertools import islice

import numpy as np

from boundary_lab.arrays import Floats
from boundary_lab.data.tables.cells import is_date, is_word
from boundary_lab.data.tables.columns import Column
from boundary_lab.data.tables.records import SAMPLE_ROWS

_IDENTIFIER = {"id", "uid", "idx", "zip", "zipcode", "postcode", "rowname", "rownames", "rowid"}
# These also name counts and measures: "number", "body mass index".
_LIKELY_IDENTIFIER = {"#", "no", "nr", "num", "number", "index", "row", "code", "key", "unnamed"}
_LIKELY_IDENTIFIER |= {"obs", "sample", "subject", "case", "record", "patient", "participant"}
_LIKELY_IDENTIFIER |= {"phone", "telephone", "serial"}
# In PASSENGERID no capital shows where "id" starts, and "lipid" and "paid" end alike.
_BEFORE_ID = _LIKELY_IDENTIFIER | {"passenger", "customer", "cust", "client", "user", "person"}
_BEFORE_ID |= {"student", "employee", "emp", "member", "account", "order", "product", "item"}
# Only its name tells a measurement that the table is sorted by from a serial number.
_MEASURE = {"age", "years", "months", "weeks", "days", "hours", "minutes", "seconds", "duration"}
_MEASURE |= {"dose", "dosage", "score", "marks", "temperature", "temp", "pressure"}
_MEASURE |= {"height", "weight", "mass", "length", "width", "depth", "size", "area", "volume"}
_MEASURE |= {"distance", "speed", "income", "salary", "price", "cost", "amount", "revenue"}
_YEAR_MONTH_DAY = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")


def words_of(name: str) -> list[str]:
    """At least one. The last is the noun: id in "PassengerId", "sample_id" and "ID 2"."""
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def _means_coordinate(name: str) -> bool:
    plain = unicodedata.normalize("NFKC", name).lower()
    return re.fullmatch(r"(?:[xyz]|feature)[ _]?\d*", plain) is not None


def _means_measurement(name: str) -> bool:
    """An "area code" is none, but a "body mass index" is, and so are "hours on the phone"."""
    words = words_of(name)
    is_identifier = words[-1] in _IDENTIFIER | (_LIKELY_IDENTIFIER - {"index", "phone"})
    return not (is_identifier or _MEASURE.isdisjoint(words))


def names_a_measurement(name: str) -> bool:
    return _means_coordinate(name) or _means_measurement(name)


def is_measurement(column: Column) -> bool:
    return bool(column.unit) or names_a_measurement(column.name)


def has_identifier_name(column: Column) -> bool:
    return words_of(column.name)[-1] in _IDENTIFIER


def holds_years(column: Column) -> bool:
    return column.is_whole and column.name.lower() in ("year", "yr")


def holds_dates(column: Column) -> bool:
    if column.is_numeric:
        # As 20240131, or as the days or seconds since an epoch.
        *others, last = words_of(column.name)
        is_a_sum = others[1:][-1:] == ["to"]  # as in "sales to date"
        is_named = last in ("date", "datetime", "timestamp") and not is_a_sum
        numbers = column.numbers[:SAMPLE_ROWS].tolist()
        are_written = all(_YEAR_MONTH_DAY.fullmatch(f"{number:.15g}") for number in numbers)
        is_dated = is_named or (are_written and not is_measurement(column))
        return min(numbers, default=0) > 10_000 and is_dated
    words = list(islice(filter(is_word, column.cells()), 20))
    return 2 * sum(map(is_date, words)) > len(words)


def _mostly_count(numbers: Floats) -> bool:
    """Rows may have been removed, or the count may start again in each class."""
    return len(numbers) >= 10 and bool(np.mean(np.diff(numbers) == 1) >= 0.75)


def _are_distinct(numbers: Floats) -> bool:
    """Real identifiers repeat now and then, as when a patient returns."""
    return len(np.unique(numbers)) >= 0.9 * len(numbers)


def are_named_identifiers(name: str, numbers: Floats) -> bool:
    """Whether whole numbers are identifiers, going by their column's name."""
    word = words_of(name)[-1]
    is_likely = word in _LIKELY_IDENTIFIER or (word.endswith("id") and word[:-2] in _BEFORE_ID)
    if is_likely and not _means_measurement(name):
        return _are_distinct(numbers) or _mostly_count(numbers)
    return word in _IDENTIFIER


def holds_identifiers(column: Column) -> bool:
    """Whether the file says so, or its numbers look like it."""
    if column.heading.role is not None:
        return column.heading.role == "identifier"
    if not column.is_whole or is_measurement(column):
        return False
    numbers = column.numbers
    if are_named_identifiers(column.name, numbers):
        return True
    counts = bool(np.all(np.diff(numbers) == 1))
    if column.position == 0 and _are_distinct(numbers):
        if numbers[0] in (0, 1) and _mostly_count(numbers):
            return True
        # Long and not round, unlike a sum of money.
        is_serial = np.mean((numbers >= 100_000) & (numbers % 10 != 0)) > 0.5
        from_the_start = counts and numbers[0] in (0, 1) and len(numbers) >= 5
        if not column.heading.name and (is_serial or from_the_start):
            return True
    # A short run may be typed coordinates; a long one is no accident.
    return counts and len(numbers) >= 10

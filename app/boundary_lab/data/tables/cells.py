"""What the text of one cell means: a number, a name, a date or a gap."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Literal

import numpy as np

from boundary_lab.arrays import Floats

DecimalMark = Literal["point", "comma"]

MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
DASHES = frozenset({"-", "--", "–", "—", ".", "~"})
# In any case of letters, these are gaps in a feature, but they may name a class.
MISSING_IN_ANY_CASE = {marker.lower() for marker in MISSING} | {"n.a.", "n.a"}
# Among numbers these are gaps too, but they are fair names for a category.
_MISSING_NUMBER = MISSING_IN_ANY_CASE | DASHES | {"none", "unknown", "missing"}
_GAP_AS_NAN = dict.fromkeys(MISSING, "nan")

_TYPESET = str.maketrans("−－．，’\u00a0\u202f", "--.,'  ")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+|\d++|(?=[{decimal}]\d))"
        rf"(?:[{decimal}]\d*+)?(?:[eE][+-]?\d+)?"
    )
    for mark, decimal, thousands in [("point", ".", ","), ("comma", ",", ".")]
}
_PLAIN = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}
_ESCAPED_FORMULA = re.compile(r"""(?<![^;\t\r\n])'(?=['"]*[=+\-@\t\r]|['" ]*=)""")
PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_IN_BRACKETS = re.compile(r"([$€£¥]?)\s?\(([$€£¥]?[\d.,][^()]*)\)")
_WITH_UNIT = re.compile(
    r"([+−-]?)([$€£¥]?)\s?([+−-]?[\d.,'\s]{0,30}\d(?:[eE][+-]?\d+)?)\s?"
    # An ordinal such as 3rd has no unit.
    r"(?!(?i:st|nd|rd|th)$)((?:[^\W\d_]|[%‰°$€£¥])(?:[^\W\d_]|[/.·°%]|(?<=[ms^])[23]|\^){0,15})?"
)
_BOUND = re.compile(r"^[<>≤≥~≈]=? ?| ?\+$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\d\d?:\d\d\b|(?:19|20)\d\d-[01]\d$"
    rf"|(?:[a-z]+, )?(?:\d\d?[ -]{_MONTH}[ -]\d\d|{_MONTH} \d\d?,? \d{{4}})",
    re.IGNORECASE,
)


def read_number(cell: str) -> float | None:
    """The finite number in `cell`. A lone point or comma is taken for the decimal mark."""
    if not cell or cell[0].isalpha():
        return None
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        with_point = read_with_mark(cell, "point")
        return read_with_mark(cell, "comma") if with_point is None else with_point
    # Python also takes "nan", "inf" and "1_2" for numbers.
    return number if math.isfinite(number) and "_" not in cell else None


def read_numbers(cells: Sequence[str]) -> Floats:
    """The same for many cells, with NaN for None. Plain numbers are read all at once."""
    with suppress(ValueError):
        plain = map(_GAP_AS_NAN.get, cells, cells)
        numbers = np.fromiter(map(float, plain), float, len(cells))
        if not np.isinf(numbers).any() and "_" not in "".join(cells):
            return numbers
    return np.array(list(map(read_number, cells)), dtype=float)


def read_with_mark(cell: str, mark: DecimalMark) -> float | None:
    """The number in `cell`, if it is written with this decimal mark. Thousands may be grouped."""
    if not cell.isascii():
        cell = cell.translate(_TYPESET)
    if not _WRITTEN_WITH[mark].fullmatch(cell):
        return None
    number = float(cell.translate(_PLAIN[mark]))
    return number if math.isfinite(number) else None


def is_number(cell: str) -> bool:
    return read_number(cell) is not None


def is_missing_number(cell: str) -> bool:
    return cell.lower() in _MISSING_NUMBER


def is_word(cell: str) -> bool:
    return not is_missing_number(cell) and not is_number(cell)


def is_date(cell: str) -> bool:
    """Or a time of day."""
    return _DATE.match(cell) is not None


def without_bound(cell: str) -> str:
    """4 for 4+, and 5 for <5."""
    return _BOUND.sub("", cell)


def with_minus(cell: str) -> str:
    """-5 for an accountant's (5)."""
    match = _IN_BRACKETS.fullmatch(cell)
    return f"-{match[1]}{match[2]}" if match else cell


def unit_of(cells: Iterable[str]) -> str:
    """The unit or currency that nearly all the cells carry, if there is one."""
    units: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        if not is_missing_number(cell):
            units["" if cell.replace(".", "").isdigit() else split_unit(cell)[1]] += count
    return next((unit for unit, count in units.items() if 4 * count >= 3 * units.total()), "")


def without_unit(cell: str, unit: str) -> str:
    """The number in a cell such as 39.1 mm, and nothing if the cell has another unit or none."""
    if cell.endswith(unit):
        return cell.removesuffix(unit).rstrip()
    number, own = split_unit(cell)
    return number if own == unit else ""


def split_unit(cell: str) -> tuple[str, str]:
    match = _WITH_UNIT.fullmatch(cell)
    return (match[1] + match[3], match[2] + (match[4] or "")) if match else (cell, "")


def read_name(cell: str) -> str:
    """A label or other name, less the apostrophes that stop a spreadsheet running it."""
    return cell if PLAIN_NUMBER.fullmatch(cell.lstrip("'")) else _ESCAPED_FORMULA.sub("", cell)


def tidy(name: str) -> str:
    """The same text for names that differ only in spacing or how accents are stored."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def fold(name: str) -> str:
    """The same, also for letter case, the width of letters, and a full stop at the end."""
    return tidy(unicodedata.normalize("NFKC", name).casefold()).removesuffix(".") or name


def commonest(counts: Iterable[int]) -> int:
    """The most frequent count, the largest of a tie, and 0 if there is none."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)

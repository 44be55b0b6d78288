"""What the text of one cell means: a number, a name or a missing value."""

import math
import re
import unicodedata
from typing import Literal

DecimalMark = Literal["point", "comma"]


class StoredNumber(str):
    """A workbook's own number, which no decimal mark can change."""


class Verbatim(str):
    """Text that the file marks as text: here NA is a name, and 1.0 is not 1."""


MISSING = frozenset(
    {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Among numbers these are gaps too, but "None", "Na" and "-" are fair names for a class.
_MISSING_NUMBER = {marker.lower() for marker in MISSING} | {"none", "-", "--", "–", "—", ".", "~"}

_TYPESET = str.maketrans("−－．，’\u00a0\u202f", "--.,'  ")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+|\d++|(?=[{decimal}]\d))"
        rf"(?:[{decimal}]\d*+)?(?:[eE][+-]?\d+)?"
    )
    for mark, decimal, thousands in [("point", ".", ","), ("comma", ",", ".")]
}
_PLAIN = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}
_ESCAPED_FORMULA = re.compile(r"'+[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")


def read_number(cell: str) -> float | None:
    """The finite number in `cell`. A lone point or comma is taken for the decimal mark."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        with_point = read_with_mark(cell, "point")
        return read_with_mark(cell, "comma") if with_point is None else with_point
    # Python also takes "nan", "inf" and "1_2" for numbers.
    return number if math.isfinite(number) and "_" not in cell else None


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


def read_name(cell: str) -> str:
    """A label or column name, less the apostrophe that keeps a spreadsheet from running it."""
    if _ESCAPED_FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell[1:]):
        return cell[1:]
    return str(cell)


def fold(name: str) -> str:
    """The same text for names that differ only in case, spacing or how accents are stored."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())

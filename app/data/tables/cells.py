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

_WRITTEN_WITH = {
    mark: re.compile(
        rf"[+-]?(?:[1-9]\d{{0,2}}(?:[{thousands} '’\u00a0\u202f]\d{{3}})+|\d+|(?=[{decimal}]\d))"
        rf"(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for mark, decimal, thousands in [("point", ".", ","), ("comma", ",", ".")]
}
_PLAIN = {
    "point": str.maketrans("", "", ", '’\u00a0\u202f"),
    "comma": str.maketrans(",", ".", ". '’\u00a0\u202f"),
}
_AMBIGUOUS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_ESCAPED_FORMULA = re.compile(r"'+[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")


def read_number(cell: str, mark: DecimalMark = "point") -> float | None:
    """The finite number in `cell`. `mark` matters only where both marks fit, as in 1,234."""
    if mark == "comma" and is_ambiguous(cell):
        return _read_formatted(cell, "comma")
    try:
        number = float(cell)
    except ValueError:
        formatted = _read_formatted(cell, "point")
        return _read_formatted(cell, "comma") if formatted is None else formatted
    # Python also takes "nan", "inf" and "1_2" for numbers.
    return number if math.isfinite(number) and "_" not in cell else None


def _read_formatted(cell: str, mark: DecimalMark) -> float | None:
    cell = cell.replace("−", "-")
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


def is_ambiguous(cell: str) -> bool:
    return _AMBIGUOUS.fullmatch(cell) is not None and not isinstance(cell, StoredNumber)


def mark_shown_by(cell: str) -> DecimalMark | None:
    """The decimal mark that `cell` proves: 1,5 and 1.234.567 prove a comma, 1,234 nothing."""
    if isinstance(cell, StoredNumber):
        return None
    fits_point = _read_formatted(cell, "point") is not None
    fits_comma = _read_formatted(cell, "comma") is not None
    if fits_point == fits_comma:
        return None
    return "point" if fits_point else "comma"


def read_name(cell: str) -> str:
    """A label or column name, less the apostrophe that keeps a spreadsheet from running it."""
    if _ESCAPED_FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell[1:]):
        return cell[1:]
    return str(cell)


def fold(name: str) -> str:
    """The same text for names that differ only in case, spacing or how accents are stored."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())

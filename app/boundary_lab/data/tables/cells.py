"""What the text of one cell means: a number, a name or a missing value."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

DecimalMark = Literal["point", "comma"]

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
_ESCAPED_FORMULA = re.compile(r"""(?<![^;\t\r\n])'(?=['"]*[=+\-@\t\r]|['" ]*=)""")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_IN_BRACKETS = re.compile(r"([$€£¥]?)\s?\(([$€£¥]?[\d.,][^()]*)\)")
_WITH_UNIT = re.compile(
    r"([+−-]?)([$€£¥]?)\s?([+−-]?[\d.,'\s]{0,30}\d(?:[eE][+-]?\d+)?)\s?"
    # An ordinal such as 3rd has no unit.
    r"(?!(?i:st|nd|rd|th)$)((?:[^\W\d_]|[%‰°$€£¥])(?:[^\W\d_]|[/.·°%]|(?<=[ms^])[23]|\^){0,15})?"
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


def with_minus(cell: str) -> str:
    """-5 for an accountant's (5)."""
    match = _IN_BRACKETS.fullmatch(cell)
    return f"-{match[1]}{match[2]}" if match else cell


def unit_of(cells: Iterable[str]) -> str:
    """The unit or currency that nearly all the cells carry, if there is one."""
    units = Counter(_split_unit(cell)[1] for cell in cells if not is_missing_number(cell))
    return next((unit for unit, count in units.items() if 4 * count >= 3 * units.total()), "")


def without_unit(cell: str, unit: str) -> str:
    """The number in a cell such as 39.1 mm, and nothing if the cell has another unit or none."""
    if cell.endswith(unit):
        return cell.removesuffix(unit).rstrip()
    number, own = _split_unit(cell)
    return number if own == unit else ""


def _split_unit(cell: str) -> tuple[str, str]:
    match = _WITH_UNIT.fullmatch(cell)
    return (match[1] + match[3], match[2] + (match[4] or "")) if match else (cell, "")


def read_name(cell: str) -> str:
    """A label or column name, less the apostrophes that keep a spreadsheet from running it."""
    return cell if _PLAIN_NUMBER.fullmatch(cell.lstrip("'")) else _ESCAPED_FORMULA.sub("", cell)


def tidy(name: str) -> str:
    """The same text for names that differ only in spacing or how accents are stored."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def fold(name: str) -> str:
    """The same, also for letter case, the width of letters, and a full stop at the end."""
    return tidy(unicodedata.normalize("NFKC", name).casefold()).removesuffix(".") or name


def quote(text: str) -> str:
    """A file's own text for a message, at a length that can be read."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def quote_all(texts: Sequence[str], most: int = 30) -> str:
    listed = ", ".join(map(quote, texts[:most]))
    return listed if len(texts) <= most else f"{listed} and {len(texts) - most} more"


def commonest(counts: Iterable[int]) -> int:
    """The most frequent count, the largest of a tie, and 0 if there is none."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)
